"""Tests that need Chromium. Run them with `python3 -m unittest tests.browser.pages`."""
