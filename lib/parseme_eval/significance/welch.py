"""The difference between two systems' mean F, and how other runs would move it (Welch's t)."""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple


class MeanDifference(NamedTuple):
    value: float
    standard_error: float
    degrees_of_freedom: float

    def noise(self, generator: random.Random) -> float:
        """A draw from Student's t, times the standard error."""
        chi_squared = generator.gammavariate(self.degrees_of_freedom / 2, 2)
        t = generator.gauss(0, 1) / math.sqrt(chi_squared / self.degrees_of_freedom)
        return t * self.standard_error


def mean_difference(first: Sequence[float], second: Sequence[float]) -> MeanDifference | None:
    """Compare the F of two systems' runs. Gives None if neither system's runs differ in F."""
    if len(set(first)) == len(set(second)) == 1:
        return None
    variance = uncertainty = 0.0
    for own, other in ((first, second), (second, first)):
        # One run shows no variance, so it is taken to vary as the other system's runs do.
        sample = own if len(own) > 1 else other
        variance_of_mean = statistics.variance(sample) / len(own)
        variance += variance_of_mean
        uncertainty += variance_of_mean**2 / (len(sample) - 1)
    value = statistics.fmean(first) - statistics.fmean(second)
    return MeanDifference(value, math.sqrt(variance), variance**2 / uncertainty)
