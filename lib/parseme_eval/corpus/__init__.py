"""Corpora of any kind, from files or from Python objects, as checked sentences."""
