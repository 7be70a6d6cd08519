"""Whole submissions of many languages, scored and ranked."""
