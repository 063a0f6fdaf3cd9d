"""Do a figure's labels stand on the things that they name?

A label is free text, so only a swap is ever held against it: a label that speaks of another
thing and not of its own, while that thing's label points back, directly or round a ring.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from embank.grader.assertions import expect
from embank.grader.figures.drawing import Drawing
from embank.grader.figures.model import LegendEntry, Series
from embank.grader.figures.panel import Panel

Question = Callable[[Panel], bool]

# "not shuffled" is an honest name for the grouped folds.
_DENIALS = "no, not, non, without, never, kein*, nicht, ohne"
_TEX_FONTS = re.compile(r"\\(?:math|text)[a-z]*")
_DASHES = re.compile("[‐-―−]")
_TOKENS = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[-+|]")
_LONGEST_QUOTE = 60


def expect_axis_names(
    drawing: Drawing, x: str, y: str, mistake: str | None = None, credit: float = 0
) -> None:
    """Fail if a panel's axis labels are swapped. `x` and `y` list words for what each shows."""
    __tracebackhide__ = True
    for panel in drawing.panels:
        expect(
            not _swapped({x: panel.xlabel, y: panel.ylabel}),
            f"The axis labels are swapped: {_quoted(panel.xlabel)} belongs on the vertical axis, "
            f"and {_quoted(panel.ylabel)} on the horizontal one.",
            mistake,
            credit,
        )


def expect_legend_names(
    drawing: Drawing, things: Mapping[str, Question], mistake: str | None = None, credit: float = 0
) -> None:
    """Fail if things bear each other's names. Each has its words, and a question that finds it."""
    __tracebackhide__ = True
    named = [pair for panel in drawing.panels for pair in _named_parts(panel)]
    labels = {
        words: " / ".join(dict.fromkeys(name for name, part in named if shows(part)))
        for words, shows in things.items()
    }
    expect_names(labels, mistake, credit)


def expect_names(labels: Mapping[str, str], mistake: str | None = None, credit: float = 0) -> None:
    """Fail if labels are swapped. Each stands under the words for the thing that bears it."""
    __tracebackhide__ = True
    swapped = " and ".join(_quoted(label) for label in _swapped(labels))
    message = f"The names {swapped} are swapped: each stands for data that another one describes."
    expect(not swapped, message, mistake, credit)


def _named_parts(panel: Panel) -> list[tuple[str, Panel]]:
    """Each name in the legend with what it stands for, and the title with all the rest."""
    parts = [(entry.name, _series_of(entry, panel)) for entry in panel.entries]
    in_legend = {series for _, members in parts for series in members}
    parts.append((panel.title, [series for series in panel.series if series not in in_legend]))
    return [(name, replace(panel, series=members)) for name, members in parts if name and members]


def _series_of(entry: LegendEntry, panel: Panel) -> list[Series]:
    alike = [series for series in panel.series if entry.looks_like(series)]
    return [series for series in alike if series.label == entry.name] or alike


def _swapped(labels: Mapping[str, str]) -> list[str]:
    """The labels that lie on a ring with one that does not speak of its own thing."""
    subjects = {thing: _subjects(label, labels) for thing, label in labels.items()}

    def reached(start: str) -> set[str]:
        found = subjects[start]
        for _ in labels:
            found = found.union(*(subjects[thing] for thing in found))
        return found

    for thing, label in labels.items():
        if _place(thing, label) is None and thing in reached(thing):
            ring = {other for other in reached(thing) if thing in reached(other)}
            names = list(dict.fromkeys(labels[other] for other in labels if other in ring))
            if len(names) > 1:
                return names
    return []


def _subjects(label: str, things: Iterable[str]) -> set[str]:
    """What a label speaks of first: "residual of the prediction" names the residual."""
    if _place(_DENIALS, label) is not None:
        return set()
    places = {thing: at for thing in things if (at := _place(thing, label)) is not None}
    return {thing for thing, at in places.items() if at == min(places.values())}


def _place(words: str, label: str) -> int | None:
    """Where the label first holds one of the words. A word that ends in `*` may go on."""
    text = f" {_spaced(label)} "
    places = [
        text.find(f" {_spaced(word)}" if word.rstrip().endswith("*") else f" {_spaced(word)} ")
        for word in words.split(",")
        if _spaced(word)
    ]
    return min((at for at in places if at >= 0), default=None)


@lru_cache(maxsize=1024)
def _spaced(text: str) -> str:
    """Spelt alike, so that `r²`, `r**2` and `$r^{2}$` are all "r 2"."""
    text = unicodedata.normalize("NFKC", _TEX_FONTS.sub("", text)).casefold()
    return " ".join(_TOKENS.findall(_DASHES.sub("-", text)))


def _quoted(label: str) -> str:
    return "`" + " ".join(label[:_LONGEST_QUOTE].replace("`", "'").split()) + "`"
