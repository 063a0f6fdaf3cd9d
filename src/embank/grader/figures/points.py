"""Are these points drawn, and can their groups be told apart?"""

from collections import defaultdict
from typing import Any

import numpy as np

from embank.grader.figures.geometry import Frame, finite, near_points
from embank.grader.figures.model import Plot, Series, stacked


def has_points(
    plot: Plot, series: list[Series], expected: np.ndarray, only: bool, tol: float
) -> bool:
    frame = Frame.around(plot, expected)
    wanted = finite(frame(expected))
    drawn = [item.points for item in series if not item.whisker]
    if only:
        drawn = [xy for xy in drawn if near_points(finite(frame(xy)), wanted, tol).all()]
    return _shows_all(expected, wanted) and bool(
        near_points(wanted, finite(frame(stacked(drawn))), tol).all()
    )


def tells_apart(plot: Plot, groups: list[np.ndarray], tol: float) -> bool:
    frame = Frame.around(plot, stacked(groups))
    wanted = [finite(frame(group)) for group in groups]
    if not len(stacked(wanted)):
        return False
    by_style: dict[Any, list[np.ndarray]] = defaultdict(list)
    for series in plot.series:
        if not series.whisker:
            by_style[series.colour, series.marker, series.hollow, series.dashed].append(
                series.points
            )
    styles = [finite(frame(stacked(parts))) for parts in by_style.values()]
    for index, group in enumerate(wanted):
        others = stacked(wanted[:index] + wanted[index + 1 :])
        # Where two groups share a position, a marker there is no evidence against either.
        others = others[~near_points(others, group, 2 * tol)]
        own = [xy for xy in styles if not near_points(others, xy, tol).any()]
        if not near_points(group, stacked(own), tol).all():
            return False
    return True


def _shows_all(expected: np.ndarray, wanted: np.ndarray) -> bool:
    """A logarithmic axis may drop a few zeros, but not the better part of the data."""
    return 2 * len(wanted) >= len(finite(expected))
