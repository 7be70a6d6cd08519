"""A shared task of many languages: where its files are, and what each submission scores."""
