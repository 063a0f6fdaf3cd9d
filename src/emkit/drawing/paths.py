"""Turn matplotlib's paths and transforms into rows of (x, y) in data coordinates."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.path import Path

_GAP = np.full((1, 2), np.nan)
_T = np.linspace(0, 1, 9)[1:, None]
_BEZIER_WEIGHTS = {
    Path.CURVE3: np.hstack([(1 - _T) ** 2, 2 * _T * (1 - _T), _T**2]),
    Path.CURVE4: np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3]),
}


def floats(values: Any) -> np.ndarray:
    """A float array of its own, in which masked entries are NaN."""
    return np.ma.filled(np.ma.array(values, dtype=float, copy=True), np.nan)


def in_data(xy: Any, transform: Any, ax: Any) -> np.ndarray:
    """Points given in the coordinates of `transform`, in the data coordinates of `ax`."""
    points = floats(xy).reshape(-1, 2)
    if transform is ax.transData or not len(points):
        return points
    return floats((transform - ax.transData).transform(points))


def pieces_of(path: Any) -> list[np.ndarray]:
    """The unbroken runs of a path, with its curves flattened and its polygons closed."""
    vertices, codes = floats(path.vertices), path.codes
    if codes is None or not len(vertices):
        return [vertices] if len(vertices) else []
    starts = np.flatnonzero(codes[1:] == Path.MOVETO) + 1
    return list(map(_flattened, np.split(vertices, starts), np.split(codes, starts)))


def joined(pieces: Iterable[np.ndarray]) -> np.ndarray:
    """The pieces as one array, with a row of NaN between neighbours."""
    rows = [part for piece in pieces for part in (_GAP, piece)][1:]
    return np.concatenate(rows) if rows else np.empty((0, 2))


def _flattened(vertices: np.ndarray, codes: np.ndarray) -> np.ndarray:
    vertices[codes == Path.CLOSEPOLY] = vertices[0]
    if not ((codes == Path.CURVE3) | (codes == Path.CURVE4)).any():
        return vertices
    runs, index = [vertices[:1]], 1
    while index < len(vertices):
        weights = _BEZIER_WEIGHTS.get(codes[index], np.array([[0.0, 1.0]]))
        used = weights.shape[1] - 1
        runs.append(weights @ vertices[index - 1 : index + used])
        index += used
    return np.concatenate(runs)
