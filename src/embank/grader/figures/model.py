"""The content of a drawing: series, and the axes that hold them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

KINDS = ("line", "points", "area", "bars", "contour", "image")


@dataclass(frozen=True, eq=False)
class Series:
    """One thing that is drawn in one style. A row of NaN in `xy` separates its pieces."""

    kind: str
    xy: np.ndarray
    label: str = ""
    colour: str = "#000000"
    marker: str | None = None
    hollow: bool = False
    dashed: bool = False
    steps: str | None = None
    whisker: bool = False
    horizontal: bool = False
    level: float | None = None
    values: np.ndarray | None = None
    stride: int = 1
    low_colour: str = "#ffffff"

    @property
    def x(self) -> np.ndarray:
        return self.xy[:, 0]

    @property
    def y(self) -> np.ndarray:
        return self.xy[:, 1]

    @cached_property
    def corners(self) -> np.ndarray:
        """Of bars, (bars, 4, 2): each runs base, tip, tip, base."""
        corners = np.vstack([self.xy, [np.nan, np.nan]]).reshape(-1, 5, 2)[:, :4]
        return corners[np.isfinite(corners).all(axis=(1, 2))]

    @cached_property
    def points(self) -> np.ndarray:
        """The data points: vertices, markers or the tips of bars."""
        if self.kind == "bars":
            return self.corners[:, 1:3].mean(axis=1)
        if self.kind in ("line", "points"):
            return self.xy[np.isfinite(self.xy).all(axis=1)]
        return self.xy[:0]

    @cached_property
    def stroke(self) -> np.ndarray:
        """The vertices that the pen joins, with the corners of a staircase put in."""
        if self.kind in ("points", "image"):
            return self.xy[:0]
        if self.steps is None:
            return self.xy
        x, y = np.repeat(self.x, 2), np.repeat(self.y, 2)
        if self.steps == "mid":
            middles = np.repeat((self.x[:-1] + self.x[1:]) / 2, 2)
            return np.column_stack([np.r_[x[:1], middles, x[-1:]], y])
        return np.column_stack([x[:-1], y[1:]] if self.steps == "pre" else [x[1:], y[:-1]])

    @cached_property
    def pieces(self) -> list[np.ndarray]:
        """The unbroken runs of the stroke."""
        is_drawn = np.r_[False, np.isfinite(self.stroke).all(axis=1), False]
        bounds = np.flatnonzero(is_drawn[1:] != is_drawn[:-1]).reshape(-1, 2)
        return [self.stroke[start:end] for start, end in bounds if end - start > 1]


@dataclass(frozen=True, eq=False)
class Plot:
    """A pair of axes and what they hold."""

    series: list[Series]
    title: str
    xlabel: str
    ylabel: str
    xscale: str
    yscale: str
    xthreshold: float
    ythreshold: float
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xticks: dict[float, str]
    yticks: dict[float, str]
    legend: list[str]
    texts: list[str]
    labelled: str
    equal_aspect: bool
    figure: int
    box: tuple[float, ...]

    @cached_property
    def markers(self) -> np.ndarray:
        """The positions of all markers, (N, 2)."""
        return stacked([series.points for series in self.series if series.marker])

    def of_kind(self, *kinds: str) -> list[Series]:
        return [series for series in self.series if series.kind in kinds]


def stacked(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty((0, 2)), *arrays])


def paired(x: Any, y: Any) -> np.ndarray:
    """Coordinates, of which one may be a single number, as (N, 2)."""
    columns = np.broadcast_arrays(np.asarray(x, dtype=float), np.asarray(y, dtype=float))
    return np.column_stack([column.ravel() for column in columns])
