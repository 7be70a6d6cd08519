"""Comparisons of systems with a baseline, on one test set or on many languages."""
