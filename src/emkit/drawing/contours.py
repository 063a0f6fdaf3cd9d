"""Read contour sets, filled or not, as the lines of their levels."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from emkit.drawing.paths import pieces_of

Level = tuple[int, float, list[np.ndarray]]


def level_lines(contours: Any) -> Iterator[Level]:
    """For each level: the index of its colour, its value and its pieces."""
    paths = [pieces_of(path) for path in contours.get_paths()]
    if not contours.filled:
        for index, (level, pieces) in enumerate(zip(contours.levels, paths, strict=False)):
            yield index, float(level), pieces
    elif any(paths):
        yield from _between_bands(contours, paths)


def _between_bands(contours: Any, bands: list[list[np.ndarray]]) -> Iterator[Level]:
    """A band's edge is its lower level, its upper level and parts of the grid's frame."""
    low, high = np.array(contours._mins), np.array(contours._maxs)
    size = np.where(high > low, high - low, 1)
    below = np.empty(0, dtype=complex)
    for index, band in enumerate(bands):
        lower, upper = contours._levels[index : index + 2]
        runs = [run for ring in band for run in _off_frame(ring, low, high)]
        keys = [((run - low) / size).round(9) @ (1, 1j) for run in runs]
        new = [run for run, key in zip(runs, keys, strict=True) if key[len(key) // 2] not in below]
        below = np.concatenate(keys) if keys else below[:0]
        if index == 0 and lower > contours.zmin and len(bands) > 1:
            yield from _first_band(new, bands[1], float(lower), float(upper), size)
        else:
            yield index, float(upper if upper < contours.zmax else lower), new


def _first_band(
    runs: list[np.ndarray], above: list[np.ndarray], lower: float, upper: float, size: np.ndarray
) -> Iterator[Level]:
    """Where the levels start above the data's minimum, no band lies under the first edge."""
    next_edge = np.concatenate([np.empty((0, 2)), *above])
    for run in runs:
        is_shared = (np.abs(next_edge - run[len(run) // 2]) < 1e-9 * size).all(axis=1).any()
        yield 0, upper if is_shared else lower, [run]


def _off_frame(ring: np.ndarray, low: np.ndarray, high: np.ndarray) -> list[np.ndarray]:
    slack = 1e-9 * (high - low)
    sides = np.hstack([ring <= low + slack, ring >= high - slack])
    cuts = np.flatnonzero((sides[:-1] & sides[1:]).any(axis=1)) + 1
    runs = np.split(ring, cuts)
    if len(runs) > 1:  # the ring's start is no break in the line
        runs = [np.concatenate([runs[-1], runs[0][1:]]), *runs[1:-1]]
    return [run for run in runs if len(run) > 1]
