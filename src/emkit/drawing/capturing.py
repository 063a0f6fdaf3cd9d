"""Call a plot function and collect the figures that it draws on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from emkit.drawing.panels import read_figures


def capture(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    close: bool = True,
) -> dict[str, Any]:
    """Call `function` and return what it drew as dicts, lists, strings, numbers and arrays.

    With `close=False` its figures stay open, so that a notebook shows them.
    """
    earlier = {figure: _artists(figure) for figure in map(plt.figure, plt.get_fignums())}
    with _new_figures() as made:
        try:
            if earlier:
                plt.figure()  # or a bare plt.plot would add to someone else's figure
            result = function(*args, **(kwargs or {}))
            reused = [figure for figure, before in earlier.items() if _artists(figure) - before]
            returned = [figure for figure in _figures_in(result) if figure not in earlier]
            return read_figures(list(dict.fromkeys([*reused, *made, *returned])))
        finally:
            for figure in made:
                if close or not figure.axes:
                    plt.close(figure)


def form_problem(drawn: Mapping[str, Any]) -> str | None:
    """Say what a captured drawing lacks before its content matters, or None if nothing."""
    panels = drawn["panels"]
    if not panels:
        return "Nothing is drawn yet. Draw with matplotlib, for example with `plt.plot(x, y)`."
    for number, panel in enumerate(panels, start=1):
        missing = [axis for axis in "xy" if axis not in panel["labelled"]]
        if missing:
            where = f" of panel {number}" if len(panels) > 1 else ""
            calls = " and ".join(f'`ax.set_{axis}label("…")`' for axis in missing)
            subject = f"axes{where} have" if len(missing) > 1 else f"axis{where} has"
            return f"The {' and '.join(missing)} {subject} no label. Use {calls}."
    return None


@contextmanager
def _new_figures() -> Iterator[list[Figure]]:
    """List figures as they are made: pyplot forgets those that are shown or closed."""
    made: list[Figure] = []
    original = Figure.__init__

    @wraps(original)
    def recording(figure: Figure, *args: Any, **kwargs: Any) -> None:
        original(figure, *args, **kwargs)
        made.append(figure)

    Figure.__init__ = recording  # type: ignore[method-assign,assignment]
    try:
        yield made
    finally:
        Figure.__init__ = original  # type: ignore[method-assign]


def _artists(figure: Figure) -> set[Artist]:
    return {artist for ax in figure.axes for artist in ax.get_children()}


def _figures_in(result: Any) -> list[Figure]:
    items = result if isinstance(result, tuple) else (result,)
    owners = [item.figure for item in items if isinstance(item, Artist)]
    return [owner for owner in owners if isinstance(owner, Figure)]
