"""The lines, markers, areas and pixels inside a sketched panel, as SVG elements."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from embank.grader.figures import Panel, Series
from embank.grader.figures.geometry import finite, scaled

MOST_SERIES = 300
MOST_VERTICES = 6_000  # in a panel, shared among its series
MOST_PIXELS = 40  # along an image's side
SHADES = 16
_CIRCLE = "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0"
_RING = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
_MARKERS = {
    ".": "m-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "s": "m-2.5-2.5h5v5h-5z",
    "^": "m0-3l3 6h-6z",
    "v": "m0 3l3-6h-6z",
    "D": "m0-4l4 4l-4 4l-4-4z",
    "x": "m-3-3l6 6m0-6l-6 6",
    "+": "m-4 0h8m-4-4v8",
    "*": "m0-5l3 9l-8-6h10l-8 6z",
}


@dataclass(frozen=True)
class Canvas:
    """A panel's view, mapped to pixels with y running down."""

    panel: Panel
    width: int
    height: int

    @classmethod
    def fitting(cls, panel: Panel, width: int, height: int) -> "Canvas":
        shape = np.ptp(panel.xlim) / np.ptp(panel.ylim)
        if panel.equal_aspect and 0.3 < shape < 4:
            return cls(panel, int(min(width, height * shape)), int(min(height, width / shape)))
        return cls(panel, width, height)

    def along(self, values: np.ndarray, axis: int) -> np.ndarray:
        start, end = scaled(self.panel, np.array((self.panel.xlim, self.panel.ylim)[axis]), axis)
        share = (scaled(self.panel, values, axis) - start) / (end - start)
        return np.clip(self.height * (1 - share) if axis else self.width * share, -1e6, 1e6)

    def __call__(self, xy: np.ndarray) -> np.ndarray:
        # On a logarithmic axis, bars and bands reach down out of the view.
        is_log = [scale == "log" for scale in (self.panel.xscale, self.panel.yscale)]
        xy = np.where(is_log & (xy <= 0), 1e-300, xy)
        return np.column_stack([self.along(xy[:, axis], axis) for axis in (0, 1)])


def marks(canvas: Canvas) -> str:
    """Everything in the panel, with images and areas at the back."""
    layers = {"image": 0, "area": 1, "bars": 1, "contour": 2}
    series = sorted(canvas.panel.series[:MOST_SERIES], key=lambda s: layers.get(s.kind, 3))
    most = max(40, min(1500, MOST_VERTICES // max(1, len(series))))
    return "".join(_series(canvas, item, most) for item in series)


def key(series: Series, x: float, y: float) -> str:
    """The sample of a series that stands beside its name in a legend."""
    if series.kind in ("area", "bars", "image"):
        return _filled(series, f"M{x + 2:.0f} {y - 4}h14v8h-14z")
    line = "" if series.kind == "points" else _stroked(series, f"M{x:.0f} {y}h18")
    return line + _marked(series, np.array([[x + 9, y]]))


def _series(canvas: Canvas, series: Series, most: int) -> str:
    if series.kind == "image":
        return _image(canvas, series)
    stride = 1 + len(series.stroke) // most
    pieces = [finite(canvas(_thinned(piece, stride))) for piece in series.pieces[: most // 2]]
    path = "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in piece.tolist())
        for piece in pieces
        if len(piece)
    )
    outline = _filled if series.kind in ("area", "bars") else _stroked
    markers = canvas(series.points[:: 1 + len(series.points) // most])
    return (outline(series, path) if path else "") + _marked(series, finite(markers))


def _thinned(piece: np.ndarray, stride: int) -> np.ndarray:
    return piece if len(piece) < 20 or stride == 1 else np.vstack([piece[::stride], piece[-1:]])


def _stroked(series: Series, path: str) -> str:
    width = 1 if series.kind == "contour" or series.whisker else 1.6
    dashes = ' stroke-dasharray="5 3"' * series.dashed
    return (
        f'<path d="{path}" fill="none" stroke="{series.colour}" stroke-width="{width}" '
        f'stroke-linejoin="round"{dashes}/>'
    )


def _filled(series: Series, path: str) -> str:
    opacity = 0.7 if series.kind == "bars" else 0.25
    return f'<path d="{path}" fill="{series.colour}" fill-opacity="{opacity}"/>'


def _marked(series: Series, places: np.ndarray) -> str:
    if series.marker is None:
        return ""
    shape = _MARKERS.get(series.marker, _RING if series.hollow else _CIRCLE)
    path = "".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in places.tolist())
    fill = "none" if series.hollow else series.colour
    return f'<path d="{path}" fill="{fill}" fill-opacity=".7" stroke="{series.colour}"/>'


def _image(canvas: Canvas, series: Series) -> str:
    """Runs of equal shade, blended between the two ends of the colour map."""
    values, corners = np.asarray(series.values), canvas(series.xy)
    values = values[:: 1 + (len(values) - 1) // MOST_PIXELS]
    values = values[:, :: 1 + (values.shape[1] - 1) // MOST_PIXELS]
    if np.isnan(values).all() or np.isnan(corners).any():
        return ""
    share = (values - np.nanmin(values)) / (np.nanmax(values) - np.nanmin(values) or 1)
    paths: dict[int, str] = {}
    for row, shades in enumerate(
        np.nan_to_num(share * SHADES, nan=-1).round().astype(int).tolist()
    ):
        column = 0
        for shade, run in groupby(shades):
            length = len(list(run))
            paths[shade] = paths.get(shade, "") + f"M{column} {row}h{length}v1h-{length}z"
            column += length
    low, high = (np.array(list(bytes.fromhex(c[1:]))) for c in (series.low_colour, series.colour))
    fills = {
        shade: (low + (high - low) * shade // SHADES).tolist() for shade in paths if shade >= 0
    }
    body = "".join(f'<path d="{paths[s]}" fill="#{bytes(rgb).hex()}"/>' for s, rgb in fills.items())
    (x, y), (across, down) = corners[0], (corners[1] - corners[0]) / values.shape[::-1]
    place = f"matrix({across:.3f} 0 0 {down:.3f} {x:.1f} {y:.1f})"
    return f'<g transform="{place}" shape-rendering="crispEdges">{body}</g>'
