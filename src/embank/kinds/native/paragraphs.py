"""The text of the notebook that teaches an exercise, which a feedback page carries and links to."""

import re
from dataclasses import dataclass
from functools import lru_cache

from emkit.notebook import Outline
from emkit.notebook.outline import Slot
from emkit.notebook.reading import section

_HEADING = re.compile(r"#+ +(.*?)(?: \([\d.e+]+ points?(?:, extra)?\))? *(?:\n|$)")


@dataclass(frozen=True)
class Paragraph:
    anchor: str
    title: str
    text: str


def paragraph_for(outline: Outline, exercise: str, named: str = "") -> Paragraph:
    """The one that a hint or the exercise names, if it is set; or else the one above the prompt."""
    for name in filter(None, (named, outline.exercises[exercise].see)):
        if slot := next((slot for slot in outline.slots if _name_of(slot) == name), None):
            return _paragraph(f"read-{name}", slot)
    at = next(at for at, slot in enumerate(outline.slots) if _name_of(slot) == exercise)
    return _paragraph(f"above-{exercise}", *_introduction(outline.slots[1:at]), outline.slots[at])


@lru_cache(maxsize=4096)
def _name_of(slot: Slot) -> str:
    if slot.role == "prompt":
        return slot.name
    return str(section(slot.cell.metadata, "embank").get("idea", ""))


def _introduction(above: tuple[Slot, ...]) -> list[Slot]:
    """Text above an earlier exercise serves only if it opens a section or names an idea."""
    is_adjacent = True
    for slot in reversed(above):
        is_adjacent = is_adjacent and slot.role != "prompt"
        opens = _HEADING.match(slot.cell.source) or _name_of(slot)
        if slot.role == "text" and (is_adjacent or opens):
            return [slot]
    return []


def _paragraph(anchor: str, *slots: Slot) -> Paragraph:
    text = "\n\n".join(slot.cell.source for slot in slots)
    if heading := _HEADING.match(text):
        return Paragraph(anchor, heading[1], text[heading.end() :])
    # A text with no heading goes by that of the prompt below it, or by its name.
    later = _HEADING.match(slots[-1].cell.source)
    named = re.sub("[_-]", " ", _name_of(slots[0])).capitalize()
    return Paragraph(anchor, later[1] if later else named, text)
