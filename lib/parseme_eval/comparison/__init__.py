"""Systems against a baseline on one test set."""
