"""The version of the package and of its JSON documents."""

VERSION = "1.2.0"
JSON_FORMAT = 1
