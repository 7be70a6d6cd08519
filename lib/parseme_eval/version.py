"""The version of the package and of its JSON documents."""

VERSION = "2.1.1"
JSON_FORMAT = 1
