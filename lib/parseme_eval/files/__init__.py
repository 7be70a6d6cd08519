"""Read any source as UTF-8 with LF line ends, once and without seeking."""

from .reading import Source, decode_line, name_of, read_chunks, read_lines

__all__ = ["Source", "decode_line", "name_of", "read_chunks", "read_lines"]
