"""Do bars, histograms, intervals and images show these amounts?"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from embank.grader.figures.geometry import Frame, finite, near_points, segments_of
from embank.grader.figures.model import Plot, Series, paired, stacked


class Bar(NamedTuple):
    centre: float
    width: float
    length: float
    series: Series


def _bars(series: list[Series]) -> list[Bar]:
    bars = []
    for item in series:
        across, along = item.corners.T[:: -1 if item.horizontal else 1]
        sizes = across.mean(axis=0), np.abs(across[2] - across[1]), along[1] - along[0]
        bars += [Bar._make([*size, item]) for size in np.column_stack(sizes).tolist()]
    return bars


def has_bars(plot: Plot, values: Any, labels: Sequence[Any] | None, tol: float) -> bool:
    values = np.asarray(values, dtype=float).ravel()
    size = np.abs(values).max(initial=0) or 1
    free = sorted(_bars(plot.of_kind("bars")), key=lambda bar: bar.length)
    names = None if labels is None else [_plain(label) for label in labels]
    # Giving each value, from the smallest up, the shortest bar that fits finds a matching if any.
    for index in np.argsort(values):
        for bar in free:
            scale = plot.xscale if bar.series.horizontal else plot.yscale
            slack = tol * (abs(values[index]) if scale == "log" else size)
            if abs(bar.length - values[index]) <= slack and (
                names is None or _stands_at(plot, bar, names[index], names)
            ):
                free.remove(bar)
                break
        else:
            return False
    return True


def _stands_at(plot: Plot, bar: Bar, label: str, labels: list[str]) -> bool:
    ticks = plot.yticks if bar.series.horizontal else plot.xticks
    if ticks:
        tick = ticks[min(ticks, key=lambda position: abs(position - bar.centre))]
    else:
        tick = f"{round(bar.centre)}"
    for name in map(_plain, (tick, bar.series.label)):
        # "Fe-L3 (708 eV)" names "Fe-L3", unless a longer label fits it too.
        fitting = [own for own in labels if re.search(rf"(?<!\w){re.escape(own)}(?!\w)", name)]
        if label == max(fitting, key=len, default=None):
            return True
    return False


def _plain(label: Any) -> str:
    return " ".join(str(label).casefold().split())


def has_histogram(plot: Plot, samples: Any, tol: float) -> bool:
    samples = np.sort(np.asarray(samples, dtype=float).ravel())
    return any(
        len(heights) >= 3 and _counts(samples, edges, heights, tol)
        for edges, heights in _candidate_histograms(plot)
    )


def _candidate_histograms(plot: Plot) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    series = plot.of_kind("bars")
    for family in [[item] for item in series] + [series] * (len(series) > 1):
        bars = sorted(bar[:3] for bar in _bars(family))
        if len(bars) >= 3:
            centres, widths, heights = np.array(bars).T
            yield from ((edges, heights) for edges in _candidate_edges(centres, widths))
    for item in plot.of_kind("line", "area"):
        for ends in (segments_of(item.stroke), segments_of(item.stroke[:, ::-1])):
            treads = ends[(ends[:, 0, 1] == ends[:, 1, 1]) & (ends[:, 1, 0] > ends[:, 0, 0])]
            if len(treads):
                yield np.r_[treads[:, 0, 0], treads[-1, 1, 0]], treads[:, 0, 1]


def _candidate_edges(centres: np.ndarray, widths: np.ndarray) -> Iterator[np.ndarray]:
    lefts = centres - widths / 2
    yield np.r_[lefts, lefts[-1] + widths[-1]]
    pitch = np.diff(centres).min()
    around = np.r_[centres - pitch / 2, centres[-1] + pitch / 2]
    yield around
    # `hist` sets several samples side by side in the middle 80% of each bin.
    sharing = np.round(0.8 * pitch / widths[0])
    if 2 <= sharing <= 10:
        for place in np.arange(sharing) - (sharing - 1) / 2:
            yield around - place * widths[0]


def _counts(samples: np.ndarray, edges: np.ndarray, heights: np.ndarray, tol: float) -> bool:
    """Compare running totals, in which a sample on an edge may fall to either side."""
    blur = 1e-6 * (edges[-1] - edges[0])
    fewest, most = np.searchsorted(samples, edges - blur), np.searchsorted(samples, edges + blur)
    inside = most[-1] - fewest[0]
    if inside < max(1, 0.9 * len(samples)):
        return False
    as_counts = [heights, heights * inside, heights * inside / 100]
    for counts in [*as_counts, heights * np.diff(edges) * inside]:
        running = fewest[0] + np.r_[0, np.cumsum(counts)]
        if ((running >= fewest - tol * inside) & (running <= most + tol * inside)).all():
            return True
    return False


def has_spread(plot: Plot, x: Any, low: Any, high: Any, tol: float) -> bool:
    bottoms, tops = paired(x, low), paired(x, high)
    frame = Frame.around(plot, stacked([bottoms, tops]))
    bottoms, tops = frame(bottoms), frame(tops)
    strokes = frame.segments([series.stroke for series in plot.of_kind("line")])
    spans = [_spans(strokes[np.abs(strokes[:, 0, 0] - strokes[:, 1, 0]) < 1e-9])]
    for series in plot.of_kind("bars"):
        corners = frame(series.corners)
        spans.append(_spans(np.stack([corners[:, ::3].mean(1), corners[:, 1:3].mean(1)], axis=1)))
    for series in plot.of_kind("area"):
        spans.append(_cross_sections(frame.segments([series.stroke]), bottoms[:, 0]))
    drawn = np.concatenate(spans)
    wanted = np.column_stack([bottoms, tops[:, 1]])
    # An end below zero has no place on a logarithmic axis, whatever the student passed.
    is_met = [
        ((np.abs(drawn - span) <= tol) | (np.isnan(span) & [False, True, False])).all(axis=1).any()
        for span in wanted
    ]
    return all(is_met) or _has_both_bounds(frame, bottoms, tops, tol)


def _spans(ends: np.ndarray) -> np.ndarray:
    return np.column_stack([ends[:, 0, 0], ends[:, :, 1].min(axis=1), ends[:, :, 1].max(axis=1)])


def _cross_sections(edges: np.ndarray, positions: np.ndarray) -> np.ndarray:
    (x0, y0), (x1, y1) = edges[edges[:, 0, 0] != edges[:, 1, 0]].transpose(1, 2, 0)
    sections = []
    for x in positions:
        share = (x - x0) / (x1 - x0)
        heights = (y0 + share * (y1 - y0))[np.abs(share - 0.5) <= 0.5 + 1e-4]
        if len(heights):
            sections.append((x, heights.min(), heights.max()))
    return np.reshape(sections, (-1, 3))


def _has_both_bounds(frame: Frame, bottoms: np.ndarray, tops: np.ndarray, tol: float) -> bool:
    """Two separate lines may bound the band."""
    lines = [finite(frame(s.points)) for s in frame.plot.of_kind("line") if not s.whisker]
    lower, upper = (
        {index for index, line in enumerate(lines) if near_points(bound, line, tol).all()}
        for bound in (bottoms, tops)
    )
    return bool(lower - upper and upper - lower)


def has_image(plot: Plot, values: Any, tol: float) -> bool:
    values = np.asarray(values, dtype=float)
    slack = tol * (np.nanmax(values) - np.nanmin(values))
    for series in plot.of_kind("image"):
        for upright in (values, values[::-1]):
            wanted, drawn = upright[:: series.stride, :: series.stride], np.asarray(series.values)
            if drawn.shape == wanted.shape and np.allclose(drawn, wanted, 1e-6, slack, True):
                return True
    return False
