#!/usr/bin/env python3
"""Macro-average the reports of several languages. Run with --help."""

import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "lib"))
    from parseme_eval.cli import average_main

    sys.exit(average_main())
