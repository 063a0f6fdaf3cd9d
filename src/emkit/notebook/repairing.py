"""Find every answer in a notebook, with the code that it needs, and note each repair."""

from dataclasses import dataclass

from .definitions import Definition, Rank, choose_definition, misspelling
from .forbidden import forbidden_uses
from .layout import Layout, ids_are_lost, lay_out, layout_notes, listed
from .outline import STUDENT_ID, Outline
from .program import Program, Unit
from .reading import Notebook
from .results import Answer
from .slicing import Slice
from .whole import WholeNotebook
from .written import find_written

MAX_NOTES = 60
MAX_TEXT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Submission:
    answers: dict[str, Answer]
    notes: list[str]
    whole: WholeNotebook


def repair(notebook: Notebook, outline: Outline) -> Submission:
    """Read the answers out of a notebook without running any of it."""
    return _Repair(lay_out(notebook, outline), outline).submission()


class _Repair:
    def __init__(self, layout: Layout, outline: Outline) -> None:
        self.layout = layout
        self.outline = outline
        self.program = Program(layout, outline)
        self.definitions = {n: choose_definition(self.program, n) for n in outline.code_answers}
        self.notes = layout_notes(layout, outline) + self.program.mends
        self.slices: dict[str, Slice] = {}
        self.used: set[Unit] = set()
        self.explained_cells: set[int] = set()
        self.with_own_cell = {slot.name for _, slot in layout if slot and slot.role == "answer"}

    def submission(self) -> Submission:
        answers = {}
        for name in dict.fromkeys([*self.outline.answer_slots, *self.outline.exercises]):
            if name in self.definitions:
                answers[name] = self._code_answer(name, self.definitions[name])
            else:
                answers[name], cells, notes = find_written(
                    self.layout, self.outline.exercises[name]
                )
                self.explained_cells.update(cell.number for cell in cells)
                self.notes += notes
        self._note_unused()
        notes = list(dict.fromkeys(self.notes))
        if len(notes) > MAX_NOTES:
            notes[MAX_NOTES:] = [f"{len(notes) - MAX_NOTES} more repairs are not listed."]
        whole = WholeNotebook(self.layout, self.program, self.definitions, self.slices)
        return Submission(answers, notes, whole)

    def _code_answer(self, name: str, definition: Definition) -> Answer:
        chosen = definition.chosen
        if chosen is None or definition.rank == Rank.STUB:
            return self._absent(name)
        needed = self.slices[name] = Slice(self.program, self.definitions, name)
        forbid = self.outline.exercises[name].forbid if name != STUDENT_ID else ()
        refusals = (use.message for use in forbidden_uses(needed, name, forbid))
        problem = chosen.problem or next(refusals, None)
        self.used.update(needed.needs, needed.stars)
        self._note_definition(name, definition, chosen)
        self._note_slice(name, needed, chosen)
        text = self._text(definition, needed, chosen)
        if problem:
            return Answer("broken", text, problem=problem)
        return Answer("found", text, needed.statements())

    def _absent(self, name: str) -> Answer:
        for unit in self.program.units:
            if unit.problem and unit.is_in_cell_of(name) and unit.cell.kind == "code":
                return Answer(
                    "broken", unit.cell.source[:MAX_TEXT_CHARACTERS], problem=unit.problem
                )
        if guess := misspelling(self.program, name):
            other, unit = guess
            problem = f"`{name}` is not defined, but {unit.place} defines `{other}`. Rename it."
            return Answer("broken", unit.cell.source[:MAX_TEXT_CHARACTERS], problem=problem)
        return Answer("missing", "")

    def _text(self, definition: Definition, needed: Slice, chosen: Unit) -> str:
        """The answer's cell, or its own statements if they share a cell or span several."""
        shared = any(
            other is not definition and other.chosen and other.chosen.cell is chosen.cell
            for other in self.definitions.values()
        )
        if not shared and all(unit.cell is chosen.cell for unit in definition.units):
            return chosen.cell.source[:MAX_TEXT_CHARACTERS]
        units = set(definition.units)
        own = [
            unit.piece.source
            for unit in needed.ordered()
            if unit in units or unit.cell is chosen.cell
        ]
        return "\n".join(own)[:MAX_TEXT_CHARACTERS]

    def _note_definition(self, name: str, definition: Definition, chosen: Unit) -> None:
        if chosen.cell.kind != "code":
            kind = "Markdown" if chosen.cell.kind == "markdown" else "raw"
            self.notes.append(
                f"`{name}` is in a {kind} cell ({chosen.label}); it was read as code."
            )
        others = {
            unit: rank
            for unit, rank in definition.ranks.items()
            if unit not in self.used and unit is not chosen
        }
        stubs = [u for u, rank in others.items() if rank == Rank.STUB and u.cell is not chosen.cell]
        rivals = [unit for unit, rank in others.items() if rank > Rank.DOUBTFUL]
        reuses = [
            unit
            for unit, rank in others.items()
            if rank in (Rank.REUSE, Rank.DOUBTFUL) and unit.index > chosen.index
        ]
        has_home = name in self.with_own_cell
        if rivals:
            places = listed([unit.place for unit in rivals], most=4)
            self.notes.append(f"`{name}` is also defined in {places}; {chosen.place} was graded.")
        elif stubs or has_home and not chosen.is_in_cell_of(name):
            self.notes.append(f"`{name}` was taken from {chosen.label}, not from its starter code.")
        elif not has_home and not ids_are_lost(self.layout, self.outline):
            self.notes.append(f"The cell of `{name}` is gone; it was taken from {chosen.label}.")
        if reuses:
            self.notes.append(
                f"The name `{name}` is reused in {reuses[0].place}; that was ignored."
            )
        self.explained_cells.update(unit.cell.number for unit in rivals + stubs)

    def _note_slice(self, name: str, needed: Slice, chosen: Unit) -> None:
        for given_name, unit in needed.resolver.overruled:
            self.notes.append(
                f"The given name `{given_name}` is reassigned in {unit.place}; "
                f"`{name}` was graded with the given value."
            )
        for unit in needed.needs:
            if unit.origin != "student":
                continue
            if unit.piece.without_leftover_raise != unit.piece.source and unit is chosen:
                self.notes.append(
                    f"A leftover `raise NotImplementedError()` in `{name}` was ignored."
                )
            if unit.cell.number > chosen.cell.number and unit not in needed.answer_units:
                self.notes.append(f"`{name}` needs code further down, in {unit.label}; it was run.")

    def _note_unused(self) -> None:
        own = [u for u in self.program.units if u.origin == "student" and u.cell.kind == "code"]
        needed_cells = {unit.cell.number for unit in own if unit in self.used}
        needed_cells |= self.explained_cells | self.program.answer_cells
        for unit in own:
            if unit in self.used or unit.cell.number in self.explained_cells and not unit.slot:
                continue
            if unit.problem:
                self.notes.append(f"{unit.problem} That statement was skipped.")
            elif unit.piece.hazard:
                self.notes.append(f"The code in {unit.place} {unit.piece.hazard}; it was not run.")
        idle = [
            unit.label
            for unit in own
            if unit.cell.number not in needed_cells and (not unit.slot or unit.slot.role == "demo")
        ]
        if idle:
            self.notes.append(
                f"Not run, as no answer needs it: {listed(list(dict.fromkeys(idle)))}."
            )
