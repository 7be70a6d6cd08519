"""Read any source as UTF-8 with LF line ends, once and without seeking; write whole files."""

from .compression import COMPRESSED_SUFFIXES
from .reading import decode_line, read_chunks, read_lines
from .sources import Packed, Source, Stamp, identity, is_folder, name_of, stamp

__all__ = [
    "COMPRESSED_SUFFIXES",
    "Packed",
    "Source",
    "Stamp",
    "decode_line",
    "identity",
    "is_folder",
    "name_of",
    "read_chunks",
    "read_lines",
    "stamp",
]
