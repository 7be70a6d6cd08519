"""Files checked without being scored."""
