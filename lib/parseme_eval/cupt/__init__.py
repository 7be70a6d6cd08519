"""Sentences from .cupt and .parsemetsv files."""

from .builder import Role
from .reader import read_sentences

__all__ = ["Role", "read_sentences"]
