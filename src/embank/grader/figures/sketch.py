"""Sketch a captured drawing as a small inline SVG, without matplotlib."""

import re
from collections.abc import Iterator
from html import escape

import numpy as np

from embank.grader.figures import Drawing, Panel
from embank.grader.figures.sketch_marks import Canvas, key, marks

MOST_PANELS = 6
LEFT, RIGHT, TOP, BOTTOM = 58, 16, 24, 42
LINE_HEIGHT, LETTER_WIDTH = 16, 6.2
_GREEK = dict(
    zip(
        ["alpha", "beta", "gamma", "delta", "eta", "theta", "kappa", "lambda", "mu", "sigma", "AA"],
        "αβγδηθκλμσÅ",
        strict=True,
    )
)
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def sketch(drawing: Drawing) -> str:
    """The drawing as one `<svg>` element, or "" if nothing was drawn. All its text is escaped."""
    panels = drawing.panels[:MOST_PANELS]
    if not panels:
        return ""
    columns = min(len(panels), 2)
    width, height = (380, 230) if columns == 1 else (270, 190)
    across = LEFT + width + RIGHT
    parts, top = [], 0
    if drawing.title:
        parts.append(_text(columns * across / 2, 15, drawing.title, 70, 'font-weight="600"'))
        top = 20
    for start in range(0, len(panels), columns):
        row_height = 0
        for column, panel in enumerate(panels[start : start + columns]):
            with np.errstate(all="ignore"):
                body, below = _panel(Canvas.fitting(panel, width, height))
            parts.append(
                f'<g transform="translate({column * across + LEFT} {top + TOP})">{body}</g>'
            )
            row_height = max(row_height, TOP + below)
        top += row_height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'class="sketch" aria-label="Plot sketch" width="{columns * across}" '
        f'viewBox="0 0 {columns * across} {top}" font-family="system-ui,sans-serif" font-size="11" '
        'text-anchor="middle" fill="#333" style="max-width:100%;background:#fff;border-radius:6px">'
        f"{''.join(parts)}</svg>"
    )


def _panel(canvas: Canvas) -> tuple[str, int]:
    """The panel's elements, and how far down they reach."""
    panel, width, height = canvas.panel, canvas.width, canvas.height
    grid, labels = [], []
    for x, name, room in _ticks(canvas, 0):
        grid.append(f"M{x:.1f} 0V{height}")
        labels.append(_text(x, height + 14, name, room))
    for y, name, _ in _ticks(canvas, 1):
        grid.append(f"M0 {y:.1f}H{width}")
        labels.append(_text(-5, y + 4, name, 9, 'text-anchor="end"'))
    legend, legend_height = _legend(panel, width, height + BOTTOM)
    parts = [
        f'<path d="{"".join(grid)}" stroke="#e8e8e8" fill="none"/>',
        # A nested svg clips its content, and needs no id that could clash on the page.
        f'<svg width="{width}" height="{height}">{marks(canvas)}</svg>',
        f'<rect width="{width}" height="{height}" fill="none" stroke="#888"/>',
        *labels,
        _text(width / 2, -8, panel.title, 50, 'font-weight="600"'),
        _text(width / 2, height + 31, panel.xlabel, 50),
        _text(-height / 2, 12 - LEFT, panel.ylabel, 40, 'transform="rotate(-90)"'),
        legend,
    ]
    return "".join(parts), height + BOTTOM + legend_height


def _legend(panel: Panel, width: int, top: int) -> tuple[str, int]:
    by_label = {series.label.strip(): series for series in reversed(panel.series)}
    parts, x, y = [], 0.0, top + 4
    for entry in panel.legend[:12]:
        length = 32 + LETTER_WIDTH * len(_readable(entry, 36))
        if x and x + length > width:
            x, y = 0, y + LINE_HEIGHT
        if entry in by_label:
            parts.append(key(by_label[entry], x, y))
        parts.append(_text(x + 22, y + 4, entry, 36, 'text-anchor="start"'))
        x += length
    return "".join(parts), y - top + LINE_HEIGHT if parts else 0


def _ticks(canvas: Canvas, axis: int) -> Iterator[tuple[float, str, int]]:
    """Each tick's place on the canvas, its name, and the letters that there is room for."""
    panel = canvas.panel
    low, high = sorted((panel.xlim, panel.ylim)[axis])
    ticks = (panel.xticks, panel.yticks)[axis]
    if not ticks and (panel.xscale, panel.yscale)[axis] == "log" and 0 < 10 * low < high:
        powers = range(int(np.ceil(np.log10(low))), int(np.floor(np.log10(high))) + 1)
        ticks = {10.0**n: "10" + str(n).translate(_SUPERSCRIPTS) for n in powers}
        ticks = dict(list(ticks.items())[:: 1 + len(ticks) // 8])
    ticks = ticks or {value: f"{value:.6g}".replace("-", "−") for value in _round_values(low, high)}
    shown = [(at, name) for at, name in ticks.items() if low <= at <= high]
    shown = shown[:: 1 + len(shown) // 16]
    places = canvas.along(np.array([at for at, _ in shown]), axis)
    for place, (_, name) in zip(places, shown, strict=True):
        if np.isfinite(place):
            yield place, name, max(4, int(canvas.width / len(shown) / LETTER_WIDTH))


def _round_values(low: float, high: float) -> list[float]:
    if not high - low > max(1e-12 * abs(high), 1e-300):
        return []
    power = 10 ** np.floor(np.log10((high - low) / 6))
    step = next(power * n for n in (1, 2, 5, 10, 20) if (high - low) / (power * n) <= 6)
    return (np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0).tolist()


def _text(x: float, y: float, words: str, room: int, attributes: str = "") -> str:
    if not words:
        return ""
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(_readable(words, room))}</text>'


def _readable(words: str, room: int) -> str:
    """One short line, in which matplotlib's formulas are plain letters."""
    words = re.sub(r"\$([^$]+)\$", lambda formula: _plain_formula(formula[1]), words)
    words = "".join(letter for letter in " ".join(words.split()) if letter.isprintable())
    return words if len(words) <= room else words[: room - 1] + "…"


def _plain_formula(formula: str) -> str:
    formula = re.sub(r"\\(math\w+|text|hat|bar|left|right)\b", "", formula).replace(r"\|", "‖")
    formula = re.sub(r"\\([A-Za-z]+)", lambda name: _GREEK.get(name[1], name[1]), formula)
    formula = re.sub(r"\^\{?(-?\d+)", lambda power: power[1].translate(_SUPERSCRIPTS), formula)
    return re.sub(r"[{}]|\\.", "", formula)
