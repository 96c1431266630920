"""Scales that are robust to outliers. They measure the gaps between a feature's sorted values.

No value is clipped or dropped. A rare class far from the rest and a sentinel such as -999 look
the same in the data, so only the user can tell which one it is.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from course_utils.models.arrays import Bools, Floats

# A gap of this many robust ranges separates outliers from the bulk of a feature.
OUTLIER_GAP = 10
MIN_CONTINUOUS_VALUES = 20


def _find_gaps(values: Floats) -> tuple[Floats, Floats, float]:
    """Return the distinct values, the gaps between them, and the robust range."""
    distinct = np.sort(values)
    if not (gaps := np.diff(distinct)).all():
        distinct, gaps = distinct[np.append(True, gaps > 0)], gaps[gaps > 0]
    real_gaps = gaps[gaps > 1e-15 * np.abs(distinct[1:])]  # not 0.3 against 0.1 + 0.2
    if not real_gaps.size:
        return distinct, gaps, np.inf
    middle = (len(real_gaps) - 1) // 2
    return distinct, gaps, float(np.partition(real_gaps, middle)[middle] * (len(real_gaps) + 1))


def compute_robust_ranges(X: Floats) -> Floats:
    """Return each feature's range if every gap had the median size, or inf if it is constant.

    That is about 2.3 standard deviations for a Gaussian, however many rows hold a sentinel.
    """
    return np.array([_find_gaps(column)[2] for column in X.T])


def sample_rows(X: Floats, count: int = 200) -> Floats:
    """Return a fixed random sample. Evenly spaced rows could all hold a periodic sentinel."""
    return X if len(X) <= count else X[np.random.default_rng(0).integers(len(X), size=count)]


def compute_distinct_medians(X: Floats) -> Floats:
    """Return the lower median of each column's distinct values, so a sentinel counts once."""
    ordered = np.sort(X, axis=0)
    ranks = np.cumsum(np.diff(ordered, axis=0, prepend=ordered[:1]) > 0, axis=0)
    return ordered[(ranks >= ranks[-1] // 2).argmax(axis=0), np.arange(X.shape[1])]


def find_outliers(values: Floats) -> Bools:
    """Mark `GapScale`'s outliers, or else an isolated repeated extreme, as -999 below 2,700."""
    if scale := GapScale.fit(values):
        return scale.find_outliers(values)
    distinct, gaps, robust_range = _find_gaps(values)
    is_outlier = np.zeros(len(values), dtype=bool)
    for end in (0, -1) if len(distinct) >= MIN_CONTINUOUS_VALUES else ():
        is_extreme = values == distinct[end]
        is_outlier |= is_extreme & (is_extreme.sum() > 1 and gaps[end] > robust_range)
    return is_outlier


@dataclass(frozen=True)
class GapScale:
    """An invertible, piecewise linear scale that shortens the gaps around outliers.

    It is the identity on the bulk of the values. Distances within any cluster stay as they are.
    """

    knots: Floats
    positions: Floats  # of the knots, on this scale
    bulk: tuple[float, float]  # the smallest and the largest value that is no outlier

    @classmethod
    def fit(cls, values: Floats) -> Self | None:
        """Return None if there is no outlier."""
        distinct, gaps, robust_range = _find_gaps(values)
        if not (is_separator := gaps > OUTLIER_GAP * robust_range).any():
            return None
        bulk = max(np.split(distinct, np.flatnonzero(is_separator) + 1), key=len)
        low, high = float(bulk[0]), float(bulk[-1])
        # Both ends of a long gap keep slope 1, so a value just beyond a cluster is undistorted.
        margin = robust_range / 4
        is_long = gaps > 2 * margin
        margin_ends = [distinct[:-1][is_long] + margin, distinct[1:][is_long] - margin]
        knots = np.union1d(distinct, np.concatenate(margin_ends))
        lengths, in_bulk = np.diff(knots), (low <= knots[:-1]) & (knots[1:] <= high)
        positions = np.append(
            0, np.where(in_bulk, lengths, np.minimum(lengths, 2 * margin)).cumsum()
        )
        positions += low - positions[np.searchsorted(knots, low)]
        return cls(knots, positions, (low, high))

    def transform(self, values: Floats) -> Floats:
        return _interpolate(values, self.knots, self.positions)

    def inverse_transform(self, positions: Floats) -> Floats:
        return _interpolate(positions, self.positions, self.knots)

    def find_outliers(self, values: Floats) -> Bools:
        return (values < self.bulk[0]) | (values > self.bulk[1])


def _interpolate(values: Floats, inputs: Floats, outputs: Floats) -> Floats:
    """Interpolate linearly, and continue with slope 1 beyond both ends."""
    inside = np.clip(values, inputs[0], inputs[-1])
    return np.interp(inside, inputs, outputs) + (values - inside)


def fit_gap_scales(X: Floats) -> dict[int, GapScale]:
    """Return a scale for each feature that has an outlier, by column index."""
    return {index: scale for index, column in enumerate(X.T) if (scale := GapScale.fit(column))}


def apply_gap_scales(X: Floats, scales: dict[int, GapScale], *, inverse: bool = False) -> Floats:
    scaled = X.copy() if scales else X
    for index, scale in scales.items():
        scaled[:, index] = (scale.inverse_transform if inverse else scale.transform)(X[:, index])
    return scaled
