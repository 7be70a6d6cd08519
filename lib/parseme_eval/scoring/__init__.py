"""From gold and predicted sentences to the counts of a report."""
