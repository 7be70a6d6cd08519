"""`python -m parseme_eval` is evaluate.py."""

import sys

from .cli import evaluate_main

if __name__ == "__main__":
    sys.exit(evaluate_main())
