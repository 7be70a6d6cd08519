"""Compare gold and predicted sentences, and count what the report shows."""
