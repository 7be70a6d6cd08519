"""The .cupt and .parsemetsv formats."""
