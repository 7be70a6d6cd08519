"""The version of the package and of its JSON documents."""

VERSION = "2.0.0"
JSON_FORMAT = 1
