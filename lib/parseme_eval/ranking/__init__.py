"""Rankings of many systems on many languages."""
