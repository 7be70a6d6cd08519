#!/usr/bin/env python3
"""Score predicted multiword expressions against a gold file. Run with --help."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("parseme-eval needs Python 3.9 or later, but this is " + sys.version.split()[0])
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "lib"))
    from parseme_eval.cli import evaluate_main

    sys.exit(evaluate_main())
