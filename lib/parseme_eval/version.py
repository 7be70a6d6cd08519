"""The version of the package and of its JSON documents."""

VERSION = "1.3.0"
JSON_FORMAT = 1
