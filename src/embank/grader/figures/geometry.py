"""Distances as the eye sees them: on the panel's scales, in shares of a stated size."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from embank.grader.figures.model import Plot, stacked

_PAIRS_AT_ONCE = 200_000


def scaled(plot: Plot, values: np.ndarray, axis: int) -> np.ndarray:
    """Positions along axis 0 or 1 on its scale; NaN for what a logarithmic axis cannot show."""
    scale = (plot.xscale, plot.yscale)[axis]
    if scale == "log":
        return np.log10(np.where(values > 0, values, np.nan))
    if scale == "symlog":
        return np.arcsinh(values / (plot.xthreshold, plot.ythreshold)[axis])
    return values


def unscaled(plot: Plot, positions: np.ndarray, axis: int) -> np.ndarray:
    """The inverse of `scaled`."""
    scale = (plot.xscale, plot.yscale)[axis]
    if scale == "log":
        return 10.0**positions
    if scale == "symlog":
        return np.sinh(positions) * (plot.xthreshold, plot.ythreshold)[axis]
    return positions


@dataclass(frozen=True)
class Frame:
    """Maps data to coordinates in which a chosen size is 1 along each axis."""

    plot: Plot
    size: np.ndarray

    @classmethod
    def of_view(cls, plot: Plot) -> "Frame":
        limits = cls(plot, np.ones(2))(np.column_stack([plot.xlim, plot.ylim]))
        size = np.abs(limits[1] - limits[0])
        return cls(plot, np.where(size > 0, size, 1))

    @classmethod
    def around(cls, plot: Plot, expected: np.ndarray) -> "Frame":
        """Sized by the expected data, or by the view along an axis where that has no size."""
        view, shown = cls.of_view(plot), finite(cls(plot, np.ones(2))(expected))
        if not len(shown):
            return view
        size = np.ptp(shown, axis=0)
        return cls(plot, np.where(size > 1e-9 * np.abs(shown).max(axis=0), size, view.size))

    def __call__(self, xy: np.ndarray) -> np.ndarray:
        if self.plot.xscale == self.plot.yscale == "linear":
            return xy / self.size
        return np.stack([self.along(xy[..., axis], axis) for axis in (0, 1)], axis=-1)

    def along(self, values: np.ndarray, axis: int) -> np.ndarray:
        return scaled(self.plot, values, axis) / self.size[axis]

    def segments(self, strokes: list[np.ndarray]) -> np.ndarray:
        """The straight segments of these strokes, as (segments, 2 ends, 2)."""
        gap = np.full((1, 2), np.nan)
        return segments_of(self(stacked([part for stroke in strokes for part in (stroke, gap)])))


def finite(xy: np.ndarray) -> np.ndarray:
    is_finite = np.isfinite(xy)
    return xy if is_finite.all() else xy[is_finite.all(axis=1)]


def segments_of(stroke: np.ndarray) -> np.ndarray:
    ends = np.stack([stroke[:-1], stroke[1:]], axis=1)
    return ends[np.isfinite(ends).all(axis=(1, 2))]


def near_points(points: np.ndarray, others: np.ndarray, tol: float) -> np.ndarray:
    """For each point, whether one of the others is within `tol`."""

    def distances(block: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return np.hypot(block[:, :1] - ends[:, 0, 0], block[:, 1:] - ends[:, 0, 1])

    return _near(points, others[:, None], tol, distances)


def near_segments(points: np.ndarray, segments: np.ndarray, tol: float) -> np.ndarray:
    """For each point, whether a segment passes within `tol`."""

    def distances(block: np.ndarray, ends: np.ndarray) -> np.ndarray:
        run, rise = (ends[:, 1] - ends[:, 0]).T
        dx, dy = block[:, :1] - ends[:, 0, 0], block[:, 1:] - ends[:, 0, 1]
        share = np.clip((dx * run + dy * rise) / np.maximum(run**2 + rise**2, 1e-300), 0, 1)
        return np.hypot(dx - share * run, dy - share * rise)

    return _near(points, segments, tol, distances)


def _near(
    points: np.ndarray,
    shapes: np.ndarray,
    tol: float,
    distances: Callable[[np.ndarray, np.ndarray], np.ndarray],
) -> np.ndarray:
    """Compare in blocks along x, each with only the shapes that its bounding box can reach."""
    is_near = np.zeros(len(points), dtype=bool)
    if not len(shapes):
        return is_near
    low, high = shapes.min(axis=1) - tol, shapes.max(axis=1) + tol
    order = np.argsort(points[:, 0])
    step = int(np.clip(_PAIRS_AT_ONCE // len(shapes), 8, 64 + len(points) // 16))
    for start in range(0, len(points), step):
        rows = order[start : start + step]
        block = points[rows]
        reachable = ((low <= np.fmax.reduce(block)) & (high >= np.fmin.reduce(block))).all(axis=1)
        is_near[rows] = (distances(block, shapes[reachable]) <= tol).any(axis=1)
    return is_near
