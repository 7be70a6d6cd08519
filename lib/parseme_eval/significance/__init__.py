"""Confidence intervals and paired tests, by resampling sentences or runs."""
