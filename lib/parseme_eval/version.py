"""The version of the package and of its JSON documents."""

VERSION = "2.1.5"
JSON_FORMAT = 1
