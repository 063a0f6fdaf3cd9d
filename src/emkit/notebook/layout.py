"""Match a student's cells to the release's: by id, then by equal text, then by likeness."""

import re
from collections import Counter

from .outline import Outline, Slot, squeezed, words_of
from .pieces import parse_cell
from .reading import Cell, Notebook
from .released import is_as_released

Layout = list[tuple[Cell, Slot | None]]
_ALIKE = 0.6


def lay_out(notebook: Notebook, outline: Outline) -> Layout:
    """Pair each cell with the released cell that it is, or with None if it is the student's."""
    slots = [_by_id(cell, outline) for cell in notebook.cells]
    taken = set(slots)
    for index, cell in enumerate(notebook.cells):
        if slots[index] is not None:
            continue
        equal = outline.slots_by_text.get(squeezed(cell.source), [])
        # Written stubs all read alike, so only the prompt above one can place it.
        equal = [slot for slot in equal if slot.role != "answer" or slot.cell.kind == "code"]
        if equal and cell.source.strip():
            slots[index] = next((slot for slot in equal if slot not in taken), equal[0])
            taken.add(slots[index])
    lost = [slot for slot in outline.slots if slot not in taken and slot.role != "answer"]
    strays = {
        index: words_of(cell.source)
        for index, cell in enumerate(notebook.cells)
        if lost and slots[index] is None
    }
    likenesses = [
        (likeness, -index, number)
        for index, words in strays.items()
        for number, slot in enumerate(lost)
        if (likeness := _likeness(notebook.cells[index], words, slot)) >= _ALIKE
    ]
    for _, index, number in sorted(likenesses, reverse=True):
        if slots[-index] is None and lost[number] not in taken:
            slots[-index] = lost[number]
            taken.add(lost[number])
    return list(zip(notebook.cells, slots, strict=True))


def _by_id(cell: Cell, outline: Outline) -> Slot | None:
    return next(filter(None, map(outline.slots_by_id.get, cell.ids)), None)


def _likeness(cell: Cell, words: frozenset[str], slot: Slot) -> float:
    if (cell.kind == "code") != (slot.cell.kind == "code"):
        return 0
    shared = len(words & slot.words)
    overlap = shared / max(len(words | slot.words), 1)
    if cell.kind != "code":
        same_heading = cell.source.lstrip().startswith(slot.cell.source.partition("\n")[0])
        return max(overlap, _ALIKE) if same_heading and slot.role == "prompt" else overlap
    pieces = parse_cell(cell.source).pieces
    if slot.role == "given" and not any(piece.names.binds & slot.binds for piece in pieces):
        return 0
    kept = len(slot.keys & {piece.key for piece in pieces}) / max(len(slot.keys), 1)
    return max(overlap, kept * _ALIKE)


def ids_are_lost(layout: Layout, outline: Outline) -> bool:
    placed = [cell for cell, slot in layout if slot]
    return sum(_by_id(cell, outline) is not None for cell in placed) * 2 <= len(placed)


def layout_notes(layout: Layout, outline: Outline) -> list[str]:
    """What happened to the released cells."""
    notes = []
    placed = [(cell, slot) for cell, slot in layout if slot]
    if ids_are_lost(layout, outline):
        notes.append("The cells have lost their ids; they were recognised by their content.")
    counts = Counter(slot for _, slot in placed)
    for role, what, outcome in (
        ("given", "Given", "restored"),
        ("check", "Check", "no marks depend on them"),
    ):
        if gone := [s.name for s in outline.slots if s.role == role and s not in counts]:
            notes.append(f"{what} cells were deleted ({listed(gone)}); {outcome}.")
    for cell, slot in placed:
        if slot.role == "given" and _is_edited(cell, slot):
            notes.append(f"The given code in {cell.label} was edited; the original was used.")
        elif slot.role == "check" and _is_edited(cell, slot):
            notes.append(f"The check in {cell.label} was edited; no marks depend on it.")
    if twice := [s.name for s, n in counts.items() if n > 1 and s.role in ("given", "check")]:
        notes.append(f"Locked cells appear twice ({listed(twice)}); the copies were ignored.")
    order = [slot.cell.number for slot in counts if slot.cell.kind == "code"]
    if order != sorted(order):
        notes.append("Cells were moved; each answer was run after the code that it needs.")
    return notes


def _is_edited(cell: Cell, slot: Slot) -> bool:
    """By the student. The instructor, too, may have changed it since its release."""
    is_same = cell.source == slot.cell.source or squeezed(cell.source) == squeezed(slot.cell.source)
    return not (is_same and cell.kind == "code") and not is_as_released(cell)


def listed(items: list[str], most: int = 12) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def opens_with_answer(cell: Cell, outline: Outline) -> bool:
    """Whether a text cell with no id starts like an answer's code cell."""
    opening = r"\s*(?:```\w*\s*)?(?:(?:import|from) .*\n\s*){0,9}(?:def (\w+)\(|(\w+) *=)"
    start = re.match(opening, cell.source[:2000])
    return bool(start and outline.code_answers.get(start[1] or start[2]) is bool(start[1]))
