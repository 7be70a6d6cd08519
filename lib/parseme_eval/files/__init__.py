"""Read any source as UTF-8 with LF line ends, once and without seeking."""

from .compression import COMPRESSED_SUFFIXES
from .reading import Source, decode_line, name_of, read_chunks, read_lines

__all__ = ["COMPRESSED_SUFFIXES", "Source", "decode_line", "name_of", "read_chunks", "read_lines"]
