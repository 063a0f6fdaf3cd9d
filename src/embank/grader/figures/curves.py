"""Do the drawn lines follow a curve, a path, an outline, a straight line or level sets?"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from embank.grader.figures.geometry import (
    Frame,
    finite,
    near_segments,
    scaled,
    segments_of,
    unscaled,
)
from embank.grader.figures.model import Plot, Series, paired, stacked

# Between its vertices, a coarse grid may cut corners by this many tolerances.
CORNER_CUTTING = 4
# So many of an outline's points may lie in the corners that are cut.
SHARE_IN_CORNERS = 0.25
# A straight line or a contour that spans less of the view than this is only a mark.
SHORTEST_LINE = 0.05
SHORTEST_EDGE = 0.4


def has_curve(plot: Plot, x: Any, y: Any, cover: float, tol: float) -> bool:
    x = np.asarray(x, dtype=float).ravel()
    expected = paired(x, y(x) if callable(y) else y)
    shown = finite(Frame(plot, np.ones(2))(expected))
    if len(shown) < max(2, len(finite(expected)) / 2):
        return False
    exact = expected
    if callable(y):
        grid = unscaled(plot, np.linspace(shown[:, 0].min(), shown[:, 0].max(), 257), 0)
        grid = np.union1d(np.clip(grid, x.min(), x.max()), x)
        exact = paired(grid, y(grid))
    frame = Frame.around(plot, exact)
    truth = _left_to_right(frame(exact))
    given = _left_to_right(frame(expected)) if len(shown) > 2 else truth
    return any(
        _follows(_left_to_right(frame(xy)), given, truth, callable(y), cover, tol)
        for xy in _candidate_curves(plot)
    )


def _candidate_curves(plot: Plot) -> Iterator[np.ndarray]:
    series = [item for item in plot.of_kind("line", "points", "contour") if not item.whisker]
    for item in series:
        yield item.xy
        if item.steps:
            yield item.stroke
    # One curve may come from a call for each point or branch, or be coloured point by point.
    dots = plot.of_kind("points")
    families = [dots, [item for item in dots if len(item.xy) == 1]]
    colours = dict.fromkeys(item.colour for item in series)
    families += [[item for item in series if item.colour == colour] for colour in colours]
    yield from (stacked([item.xy for item in family]) for family in families if len(family) > 1)


def _left_to_right(xy: np.ndarray) -> np.ndarray:
    xy = finite(xy)
    if len(xy) and xy[0, 0] > xy[-1, 0]:
        xy = xy[::-1]  # so that the stable sort keeps vertical runs in order
    return xy[np.argsort(xy[:, 0], kind="stable")]


def _follows(
    drawn: np.ndarray,
    given: np.ndarray,
    truth: np.ndarray,
    is_exact: bool,
    cover: float,
    tol: float,
) -> bool:
    if len(drawn) < 2:
        return False
    start, end = max(drawn[0, 0], truth[0, 0]) - 1e-6, min(drawn[-1, 0], truth[-1, 0]) + 1e-6
    if end - start < cover * (truth[-1, 0] - truth[0, 0]):
        return False
    vertices, given = (xy[(xy[:, 0] >= start) & (xy[:, 0] <= end)] for xy in (drawn, given))
    misses = np.abs(np.interp(given[:, 0], drawn[:, 0], drawn[:, 1]) - given[:, 1])
    hits_given = len(given) > 0 and bool((misses <= tol).all())
    if hits_given and not is_exact:
        return True  # between the given values, any way of joining them is right
    slack = tol * (CORNER_CUTTING if len(vertices) > 2 else 1)
    pairs = (vertices, truth, tol), (given, drawn, slack)
    return (
        len(given) > 0
        and all(_within_height_of(*pair) for pair in pairs)  # quick, and most other curves fail it
        and all(near_segments(xy, segments_of(line), gap).all() for xy, line, gap in pairs)
    )


def _within_height_of(xy: np.ndarray, line: np.ndarray, tol: float) -> bool:
    return bool(((xy[:, 1] >= line[:, 1].min() - tol) & (xy[:, 1] <= line[:, 1].max() + tol)).all())


def has_path(plot: Plot, expected: np.ndarray, tol: float) -> bool:
    frame = Frame.around(plot, expected)
    steps = segments_of(frame(expected))
    if not len(steps) or 2 * len(steps) < len(segments_of(expected)):
        return False
    shares = np.array([0, 0.3, 0.5, 0.7, 1])[:, None, None]
    along = (steps[:, 0] + shares * (steps[:, 1] - steps[:, 0])).reshape(-1, 2)
    lines = [series for series in plot.of_kind("line") if not series.whisker]
    strokes = [series.xy for series in lines] + [series.stroke for series in lines if series.steps]
    return bool(near_segments(along, frame.segments(strokes), tol).all())


def has_outline(plot: Plot, expected: np.ndarray, tol: float) -> bool:
    frame = Frame.around(plot, expected)
    wanted = frame(finite(expected))
    edges = frame.segments([series.stroke for series in plot.series])
    missed = wanted[~near_segments(wanted, edges, tol)]
    is_few = len(missed) <= SHARE_IN_CORNERS * len(wanted)
    return is_few and bool(near_segments(missed, edges, CORNER_CUTTING * tol).all())


def has_line(plot: Plot, w: Any, b: float, tol: float) -> bool:
    frame = Frame.of_view(plot)
    w = np.asarray(w, dtype=float).ravel()
    for series in plot.of_kind("line", "contour"):
        for piece in [] if series.whisker else series.pieces:
            shown = frame(piece)
            is_shown = np.isfinite(shown).all(axis=1)
            if is_shown.sum() < 2 or np.ptp(shown[is_shown], axis=0).max() < SHORTEST_LINE:
                continue
            # A line drawn far past the view magnifies a rounding of its slope.
            reach = max(1, np.ptp(shown[is_shown], axis=0).max() / 20)
            if (_distance_to_line(frame, piece[is_shown], w, b) <= tol * reach).all():
                return True
    return any(_has_edge(frame, area.xy, w, b, tol) for area in plot.of_kind("area"))


def _has_edge(frame: Frame, outline: np.ndarray, w: np.ndarray, b: float, tol: float) -> bool:
    """Whether a filled band has the line as an edge. One that only crosses it is too short."""
    is_on_line = _distance_to_line(frame, outline, w, b) <= tol
    edges = segments_of(np.where(is_on_line[:, None], frame(outline), np.nan))
    return bool(np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1).sum() > SHORTEST_EDGE)


def _distance_to_line(frame: Frame, xy: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """From the gaps along each axis, which can be measured on any scale."""
    inverse_square = np.zeros(len(xy))
    for axis in np.flatnonzero(w).tolist():
        on_line = -(b + w[1 - axis] * xy[:, 1 - axis]) / w[axis]
        gap = frame.along(on_line, axis) - frame.along(xy[:, axis], axis)
        inverse_square += np.nan_to_num(1 / np.maximum(gap**2, 1e-30))
    return inverse_square**-0.5


def has_contours(plot: Plot, f: Callable[..., Any], at_least: int, tol: float) -> bool:
    frame = Frame.of_view(plot)
    levels: list[tuple[float, float]] = []
    fitting, strays, has_ring = 0, 0, False
    for series in plot.of_kind("contour", "line", "area"):
        for piece in series.pieces:
            shown = frame(piece)
            if not _is_mark(shown) and (series.kind == "contour" or _is_closed(shown)):
                found = _level_of(frame, piece, f, tol * np.clip(_size(shown), 0.25, 1))
                fitting += bool(found)
                strays += series.kind == "contour" and not found
                has_ring |= bool(found) and _is_closed(shown)
                if found and all(abs(found[0] - level) > blur for level, blur in levels):
                    levels.append(found)
            if len(levels) >= at_least and has_ring:
                return True
    if len(levels) >= at_least:
        return strays <= fitting  # Among many wrong contours, some short arcs fit by chance.
    # The lowest level may be a dot, or fall between the grid's points, and so cannot be checked.
    # It counts if the contours that can be checked are mostly right.
    has_dot = any(_has_dot(frame, series) for series in plot.of_kind("contour"))
    return has_dot and strays < len(levels) == at_least - 1


def _has_dot(frame: Frame, contour: Series) -> bool:
    pieces = [frame(piece) for piece in contour.pieces]
    return contour.floored or all(_is_mark(shown) and _is_closed(shown) for shown in pieces)


def _size(shown: np.ndarray) -> float:
    return float(np.ptp(shown, axis=0).max())


def _is_mark(shown: np.ndarray) -> bool:
    return len(shown) < 5 or not _size(shown) >= SHORTEST_LINE


def _is_closed(shown: np.ndarray) -> bool:
    return bool(np.hypot(*(shown[0] - shown[-1])) <= 0.1 * _size(shown))


def _level_of(
    frame: Frame, piece: np.ndarray, f: Callable[..., Any], tol: float
) -> tuple[float, float] | None:
    """The value of f along the piece and its uncertainty, if f is level there."""
    piece = piece[:: 1 + len(piece) // 100]
    values = np.asarray(f(*piece.T), dtype=float)
    slopes = []
    for axis in (0, 1):
        moved = piece.copy()
        position = scaled(frame.plot, piece[:, axis], axis) + 1e-6 * frame.size[axis]
        moved[:, axis] = unscaled(frame.plot, position, axis)
        slopes.append((np.asarray(f(*moved.T), dtype=float) - values) / 1e-6)
    steepness, level = np.hypot(*slopes), float(np.median(values))
    if np.mean(np.abs(values - level) < tol * steepness) < 0.95:
        return None
    return level, float(np.median(steepness)) * tol / 4
