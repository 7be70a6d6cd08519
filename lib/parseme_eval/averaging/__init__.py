"""One system's reports of several languages, macro-averaged."""
