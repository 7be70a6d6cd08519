"""Several counts side by side in one integer, so that one addition adds them all."""

from __future__ import annotations

from collections.abc import Iterable


class Packing:
    """Gives each count enough bits to hold any sum up to `largest_sum`."""

    def __init__(self, largest_sum: int) -> None:
        self._width = max(1, largest_sum).bit_length()

    def pack(self, counts: Iterable[int]) -> int:
        return sum(count << (self._width * place) for place, count in enumerate(counts) if count)

    def counts_at(self, place: int, packed: Iterable[int]) -> list[int]:
        """Take the count at one place out of each of the integers."""
        shift = self._width * place
        mask = (1 << self._width) - 1
        return [(each >> shift) & mask for each in packed]
