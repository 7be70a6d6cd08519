"""Expressions that are given as words, as language models give them, placed in their sentence."""
