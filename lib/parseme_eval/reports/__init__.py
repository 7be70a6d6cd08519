"""The scorer's report as text, JSON or a trace, and saved reports back to counts."""
