"""SemEval-2010 Task 11: event detection in Chinese news sentences."""
