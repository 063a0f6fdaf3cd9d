"""The notebook as one list of statements: the release's given code, then the student's cells."""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from .layout import Layout, opens_with_answer
from .names import Access
from .outline import Outline, Slot
from .pieces import Piece, parse_cell
from .reading import Cell
from .results import Statement
from .syntax import unfenced

# Stands for the hidden state behind `np.random.normal` and `random.random`.
GLOBAL_GENERATOR = "<random>"
_GLOBAL_DRAW = re.compile(r":(?:numpy\.)?random\.(?!default_rng)[a-z_]+$|:scipy\.stats\..*rvs$")
_MAX_ALIASES = 50
_MAKES_STATE = re.compile(r"(?:rng|RandomState|Generator|Random|\biter|\bcount|\bcycle)$")


@dataclass(eq=False)
class Unit:
    """A statement in its place."""

    index: int
    piece: Piece
    cell: Cell
    slot: Slot | None
    origin: str  # given, student, or shown for the release's demonstrations and checks
    section: int  # counts up at each prompt and after each answer's cell
    binds: set[str]
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)

    @property
    def label(self) -> str:
        if self.origin == "given" and self.slot:
            return f"given cell '{self.slot.name}'"
        return self.cell.label

    @property
    def place(self) -> str:
        return f"{self.label}, line {self.piece.line}"

    @property
    def problem(self) -> str | None:
        if self.piece.node:
            return None
        return f"Syntax error in {self.label}, line {self.piece.error_line}: {self.piece.error}."

    def is_in_cell_of(self, answer: str) -> bool:
        return bool(self.slot and self.slot.role == "answer" and self.slot.name == answer)


def count_before(units: list[Unit], index: int) -> int:
    return bisect_left(units, index, key=lambda unit: unit.index)


class Program:
    def __init__(self, layout: Layout, outline: Outline) -> None:
        self.outline = outline
        self.units: list[Unit] = []
        # With given code where the student has it, and each with the number of the cell it is in.
        self.as_saved: list[tuple[int, Unit]] = []
        self.mends: list[str] = []
        self.answer_cells: set[int] = set()
        self.answer_sections: set[int] = set()
        self.binders: dict[str, list[Unit]] = defaultdict(list)
        self.given_binders: dict[str, list[Unit]] = defaultdict(list)
        self.changers: dict[str, list[Unit]] = defaultdict(list)
        self.given_changers: dict[str, list[Unit]] = defaultdict(list)
        self.imports: dict[str, set[str]] = defaultdict(set)
        for slot in outline.slots:
            for piece in slot.pieces if slot.role == "given" else ():
                self._add(piece, slot.cell, slot, "given", -1)
        self.given = list(self.units)
        self._add_cells(layout)
        self.postpones_annotations = ":__future__.annotations" in self.imports.get(
            "annotations", ()
        )
        self.stars = [unit for unit in self.units if unit.piece.names.stars]
        self.functions = {n: u for u in self.units if u.piece.is_function for n in u.binds}
        self._drawing: set[str] = set()
        self._seeding: set[str] = set()
        self._find_random_calls()
        self._index()

    def changers_between(self, name: str, start: int, end: int, given: bool = False) -> list[Unit]:
        changers = (self.given_changers if given else self.changers).get(name, [])
        return changers[count_before(changers, start + 1) : count_before(changers, end)]

    def statement(self, unit: Unit) -> Statement:
        piece = unit.piece
        is_stub = unit.slot is not None and piece.key in unit.slot.keys
        source = piece.source if is_stub else piece.without_leftover_raise
        if self.postpones_annotations and piece.is_function:
            source = f"from __future__ import annotations\n{source}"
            return Statement(source, unit.label, piece.line - 1, unit.origin == "given")
        return Statement(source, unit.label, piece.line, unit.origin == "given", unit.problem)

    def _add(self, piece: Piece, cell: Cell, slot: Slot | None, origin: str, section: int) -> None:
        unit = Unit(len(self.units), piece, cell, slot, origin, section, set(piece.names.binds))
        self.units.append(unit)
        for name in unit.binds & piece.names.imports.keys():
            self.imports[name] |= piece.names.imports[name]

    def _add_cells(self, layout: Layout) -> None:
        section = 0
        given = {(unit.slot, unit.piece.key): unit for unit in self.given}
        for cell, slot in layout:
            role = slot.role if slot else ""
            section += role == "prompt"
            source = self._code_of(cell, slot)
            if source is None:
                continue
            parsed = parse_cell(source)
            self.mends += [f"In {cell.label}, {mend}." for mend in parsed.mends]
            holds_answer = role == "answer"
            for piece in parsed.pieces:
                released = bool(slot and role != "answer" and piece.key in slot.keys)
                if released and role == "given":
                    self.as_saved.append((cell.number, given[slot, piece.key]))
                    continue
                self._add(piece, cell, slot, "shown" if released else "student", section)
                self.as_saved.append((cell.number, self.units[-1]))
                holds_answer |= not released and any(
                    self.outline.code_answers.get(name) is piece.is_function
                    for name in piece.names.binds
                )
            if holds_answer:
                self.answer_cells.add(cell.number)
                self.answer_sections.add(section)
                section += 1

    def _code_of(self, cell: Cell, slot: Slot | None) -> str | None:
        if slot and slot.role == "answer" and slot.name not in self.outline.code_answers:
            return None
        if cell.kind == "code":
            return cell.source
        was_code = slot.cell.kind == "code" if slot else opens_with_answer(cell, self.outline)
        return unfenced(cell.source[:100_000]) if was_code else None

    def _index(self) -> None:
        """Work out, from top to bottom, what each statement may change."""
        stateful: set[str] = set()
        shares: dict[str, set[str]] = {}
        for unit in self.units:
            names = unit.piece.names
            unit.reads = names.now.reads | self._generator(names.now)
            unit.reads_later = names.later.reads | self._generator(names.later)
            if not unit.piece.is_function:
                unit.reads |= unit.reads_later
                self._add_effects(unit, stateful)
            for name in names.binds:
                shares[name] = set(names.shares.get(name, ())) or (
                    shares.get(name, set()) if name in names.now.changes else set()
                )
                for original in names.aliases.get(name, ()):
                    if len(shares.setdefault(original, set())) < _MAX_ALIASES:
                        shares[original].add(name)
            unit.changes |= {other for name in unit.changes for other in shares.get(name, ())}
            stateful -= names.binds - unit.reads
            if self._makes_state(unit):
                stateful |= names.binds
            self._register(unit)

    def _register(self, unit: Unit) -> None:
        given = unit.origin == "given"
        if not given and unit.slot and unit.slot.role == "given":
            # An edit to given code is undone, but what the student added beside it stays.
            edited = unit.slot.binds - self.imports.keys()
            unit.binds -= edited
            unit.changes -= edited
        for name in unit.binds:
            (self.given_binders if given else self.binders)[name].append(unit)
        for name in unit.changes - unit.binds:
            (self.given_changers if given else self.changers)[name].append(unit)

    def _find_random_calls(self) -> None:
        """The calls, as they are written, that draw from the global generator or seed it."""
        accesses = (each for u in self.units for each in (u.piece.names.now, u.piece.names.later))
        for call in set[str]().union(*(access.calls for access in accesses)):
            root, dot, rest = call.partition(".")
            for path in (imported + dot + rest for imported in self.imports.get(root, ())):
                if _GLOBAL_DRAW.match(path):
                    self._drawing.add(call)
                if path.endswith("random.seed"):
                    self._seeding.add(call)

    def _generator(self, access: Access) -> set[str]:
        return set() if self._drawing.isdisjoint(access.calls) else {GLOBAL_GENERATOR}

    def _add_effects(self, unit: Unit, stateful: set[str]) -> None:
        """Add the changes made by the statement and by the notebook's functions that it calls."""
        accesses = [unit.piece.names.now, unit.piece.names.later]
        seen: set[str] = set()
        for access in accesses:
            unit.changes |= access.changes | (access.reads & stateful) | self._generator(access)
            for callee, argument in access.passes:
                function = self.functions.get(callee)
                # Given data must come out exactly as in the master, so there we assume the worst.
                opaque = unit.origin == "given" and not callee.startswith("np.")
                if opaque or function and function.piece.names.changes_arguments:
                    unit.changes.add(argument)
            for name in access.reads - seen:
                seen.add(name)
                if (function := self.functions.get(name)) and len(accesses) < 100:
                    accesses.append(function.piece.names.later)
                    assigned = function.piece.names.binds_later
                    unit.changes |= assigned
                    unit.binds |= assigned & self.outline.code_answers.keys()
        unit.changes -= self.imports.keys()
        if not self._seeding.isdisjoint(accesses[0].calls):
            unit.binds.add(GLOBAL_GENERATOR)
            unit.reads.discard(GLOBAL_GENERATOR)

    def _makes_state(self, unit: Unit) -> bool:
        """Whether any use of the bound value may change it, as with a random generator."""
        match unit.piece.node:
            case ast.Assign(value=ast.GeneratorExp()):
                return True
            case ast.Assign(value=ast.Call(ast.Name(maker) | ast.Attribute(attr=maker))) | (
                ast.AnnAssign(value=ast.Call(ast.Name(maker) | ast.Attribute(attr=maker)))
            ):
                own = self.functions.get(maker)
                return bool(
                    _MAKES_STATE.search(maker)
                    or own
                    and re.search(r"^class |\byield\b|\bnonlocal\b|rng\(", own.piece.source)
                )
        return False
