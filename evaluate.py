#!/usr/bin/env python3
"""Score predicted multiword expressions against a gold file. Run with --help."""

import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "lib"))
    from parseme_eval.cli import evaluate_main

    sys.exit(evaluate_main())
