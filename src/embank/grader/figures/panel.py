"""The questions that a grader can ask of one panel. docs/plots.md specifies them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from embank.grader.figures import amounts, curves, points
from embank.grader.figures.model import Plot, paired

FINE = 0.002
COARSE = 0.02

# A drawing may hold any numbers at all. What overflows or is undefined just fails to match.
quietly = np.errstate(all="ignore")


class Panel(Plot):
    """One pair of axes."""

    @quietly
    def has_points(self, x: Any, y: Any, only: bool = False, tol: float = FINE) -> bool:
        """Every point is drawn. With `only`, by series that hold no others."""
        return points.has_points(self, self.series, paired(x, y), only, tol)

    @quietly
    def has_markers(self, x: Any, y: Any, only: bool = False, tol: float = FINE) -> bool:
        """Every point has a marker. With `only`, in series that hold no others."""
        marked = [series for series in self.series if series.marker]
        return points.has_points(self, marked, paired(x, y), only, tol)

    @quietly
    def tells_apart(self, *groups: tuple[Any, Any], tol: float = FINE) -> bool:
        """Each group (x, y) is drawn in a colour or marker that no other group has."""
        return points.tells_apart(self, [paired(x, y) for x, y in groups], tol)

    @quietly
    def has_curve(self, x: Any, y: Any, cover: float = 0.9, tol: float = COARSE) -> bool:
        """One series follows y, an array or a function, over that share of the range of x."""
        return curves.has_curve(self, x, y, cover, tol)

    @quietly
    def has_path(self, x: Any, y: Any, tol: float = FINE) -> bool:
        """Lines join the points in this order, or its reverse."""
        return curves.has_path(self, paired(x, y), tol)

    @quietly
    def has_outline(self, x: Any, y: Any, tol: float = COARSE) -> bool:
        """Every point lies on a line or an edge."""
        return curves.has_outline(self, paired(x, y), tol)

    @quietly
    def has_line(self, w: Any, b: float, tol: float = COARSE) -> bool:
        """There is a straight line on w[0] x + w[1] y + b = 0."""
        return curves.has_line(self, w, b, tol)

    def has_hline(self, y: float, tol: float = COARSE) -> bool:
        return self.has_line([0, 1], -y, tol)

    def has_vline(self, x: float, tol: float = COARSE) -> bool:
        return self.has_line([1, 0], -x, tol)

    @quietly
    def has_contours(self, f: Callable[..., Any], at_least: int = 3, tol: float = COARSE) -> bool:
        """That many different level sets of f(x, y) are drawn."""
        return curves.has_contours(self, f, at_least, tol)

    @quietly
    def has_bars(self, values: Any, labels: Sequence[Any] | None = None, tol: float = FINE) -> bool:
        """There are bars of these lengths, each at its label if those are given."""
        return amounts.has_bars(self, values, labels, tol)

    @quietly
    def has_histogram(self, samples: Any, tol: float = COARSE) -> bool:
        """There is a histogram of the samples with three or more bins."""
        return amounts.has_histogram(self, samples, tol)

    @quietly
    def has_spread(self, x: Any, low: Any, high: Any, tol: float = COARSE) -> bool:
        """An interval from low to high stands at each x."""
        return amounts.has_spread(self, x, low, high, tol)

    @quietly
    def has_image(self, values: Any, tol: float = COARSE) -> bool:
        """An image holds this 2-D array, either way up."""
        return amounts.has_image(self, values, tol)

    def is_labelled(self, axes: str = "xy") -> bool:
        return set(axes) <= set(self.labelled)

    def is_log(self, axes: str) -> bool:
        return all(getattr(self, f"{axis}scale") in ("log", "symlog") for axis in axes)

    def has_equal_aspect(self) -> bool:
        return self.equal_aspect

    def has_legend(self, entries: int = 1) -> bool:
        return len(self.legend) >= entries

    def mentions(self, text: str) -> bool:
        """A title, label, legend, tick or annotation holds the text, in any case."""
        ticks = [*self.xticks.values(), *self.yticks.values()]
        written = [self.title, self.xlabel, self.ylabel, *self.legend, *self.texts, *ticks]
        return any(text.casefold() in words.casefold() for words in written)
