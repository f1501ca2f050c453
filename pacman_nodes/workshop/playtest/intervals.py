"""95% confidence intervals of a share and of a mean."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)
_STUDENTS_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447}  # by degrees of freedom


def share_interval(hits: int, tries: int) -> tuple[float, float]:
    """Wilson's, which stays sound when all tries hit or none does."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    half = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's. A single value has none."""
    if len(values) < 2:
        return None
    half = _students_t(len(values) - 1) * stdev(values) / sqrt(len(values))
    return fmean(values) - half, fmean(values) + half


def _students_t(degrees: int) -> float:
    """Beyond the table, Fisher's series is right to within 0.01."""
    series = _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
    return _STUDENTS_T.get(degrees, series)
