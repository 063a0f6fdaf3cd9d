"""Name the colours and markers of artists, so that equal looks compare equal."""

from collections.abc import Iterator
from functools import cache
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.colors import to_hex, to_rgba
from matplotlib.markers import MarkerStyle

# More looks than this are a colour scale or a size scale, not groups.
MOST_GROUPS = 32


def colour_of(*candidates: Any) -> str | None:
    """The first of these colours that is not transparent, as #rrggbb."""
    for candidate in candidates:
        rgba = to_rgba(candidate)
        if rgba[3] > 0:
            return to_hex(rgba)
    return None


def cycled(colours: Any, count: int) -> np.ndarray:
    """One RGBA row for each of a collection's `count` members."""
    return np.resize(np.asarray(colours, dtype=float), (count, 4))


def groups_of(*looks: np.ndarray) -> Iterator[np.ndarray]:
    """The indices of members that look alike, by each look that takes only a few values."""
    key = np.zeros(len(looks[0]), dtype=int)
    for look in looks:
        if (look != look[:1]).any():
            codes = np.unique(look, axis=0, return_inverse=True)[1].ravel()
            finer = np.unique(key * len(key) + codes, return_inverse=True)[1]
            if finer.max() < MOST_GROUPS:
                key = finer
    for value in dict.fromkeys(key.tolist()):
        yield np.flatnonzero(key == value)


def line_marker(marker: Any) -> str | None:
    """The name of a `plot` marker, or None if there is none."""
    if not isinstance(marker, str):
        return "other"
    return None if marker.strip().lower() in ("", "none") else marker


def scatter_marker(path: Any) -> str:
    """The name of the marker with this outline, of which `scatter` keeps only the path."""
    outline = crc32(path.vertices.tobytes())
    return _marker_names().get(outline, f"other {outline}")


@cache
def _marker_names() -> dict[int, str]:
    styles = {name: MarkerStyle(name) for name in ".o^v<>sDdpPhH*xX+|_"}
    return {
        crc32(np.asarray(s.get_path().transformed(s.get_transform()).vertices).tobytes()): name
        for name, s in styles.items()
    }
