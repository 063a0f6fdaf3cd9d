"""Choose, among all the statements that bind an answer's name, the ones that are the answer."""

import ast
import difflib
from dataclasses import dataclass
from enum import IntEnum

from .names import dotted
from .pieces import DEFINITIONS, is_placeholder
from .program import Program, Unit

_WRAPPERS = {"partial", "vectorize", "frompyfunc", "lru_cache", "cache", "jit", "njit", "wraps"}


class Rank(IntEnum):
    """The last binding of the highest rank is the answer."""

    REUSE = 0  # the name put to another use: `mse = mse(y, p)`, `for r2 in scores`
    STUB = 1
    DOUBTFUL = 2  # may be an answer, if nothing better exists
    BROKEN = 3
    BORROWED = 4  # imported from a library, or taken from a text cell with no id
    REAL = 5


@dataclass(frozen=True)
class Definition:
    rank: Rank
    units: tuple[Unit, ...]  # the binding that counts, what it falls back on, and its changes
    chosen: Unit | None
    ranks: dict[Unit, Rank]


def choose_definition(program: Program, name: str) -> Definition:
    binders = [unit for unit in program.binders.get(name, ()) if unit.origin == "student"]
    is_function = program.outline.code_answers[name]
    ranks: dict[Unit, Rank] = {}
    changes: dict[Unit, list[Unit]] = {}
    chosen = None
    for unit, following in zip(binders, [*binders[1:], None], strict=False):
        changes[unit] = _changes(program, name, unit, following, is_function)
        if unit.piece.node is None:
            rank = Rank.BROKEN
        elif _is_stub(program, unit, name):
            rank = Rank.REAL if changes[unit] and not is_function else Rank.STUB
        elif is_function:
            rank = _function_rank(program, unit, name)
        else:
            earlier = chosen if chosen and ranks[chosen] == Rank.REAL else None
            rank = _value_rank(program, unit, name, earlier)
        if unit.cell.kind != "code" and unit.slot is None:
            rank = min(rank, Rank.BORROWED) if unit.piece.node else Rank.REUSE
        ranks[unit] = rank
        if rank > Rank.REUSE and (chosen is None or rank >= ranks[chosen]):
            chosen = unit
    if chosen is None:
        return Definition(Rank.STUB, (), None, ranks)
    units = [chosen, *changes[chosen]]
    for unit in reversed(binders[: binders.index(chosen)]):
        if name in units[0].piece.names.surely_binds or units[0].piece.node is None:
            break
        if ranks[unit] == Rank.REAL:  # the later one is under an `if`, which may be false
            units = [unit, *changes[unit], *units]
    return Definition(ranks[chosen], tuple(units), chosen, ranks)


def _changes(
    program: Program, name: str, binder: Unit, following: Unit | None, is_function: bool
) -> list[Unit]:
    """The statements that go on filling in the answer, such as `answer["slope"] = 2`."""
    end = following.index if following else len(program.units)
    return [
        unit
        for unit in program.changers_between(name, binder.index, end)
        if unit.origin == "student"
        and not unit.piece.hazard
        and (
            unit.cell is binder.cell
            or not is_function
            and not unit.piece.names.now.calls & {f"{name}.clear", f"{name}.pop"}
            and not isinstance(unit.piece.node, ast.Delete)
        )
    ]


def _is_stub(program: Program, unit: Unit, name: str) -> bool:
    node = unit.piece.node
    slot = program.outline.answer_slots.get(name)
    if slot and unit.piece.key in slot.keys:
        return True
    if isinstance(node, ast.FunctionDef):
        return all(is_placeholder(statement) for statement in node.body)
    value = _assigned(node, name)
    parts = value.values if isinstance(value, ast.Dict) else [value]
    return all(isinstance(part, ast.Constant) and part.value in (..., None, "") for part in parts)


def _assigned(node: ast.AST | None, name: str) -> ast.expr | None:
    """The value in `name = value`."""
    match node:
        case ast.Assign(targets, value) if any(dotted(target) == name for target in targets):
            return value
        case ast.AnnAssign(ast.Name(target), _, value) if target == name:
            return value
    return None


def _statements(node: ast.AST | None) -> list[ast.AST]:
    """The statement and those nested in it, outside functions."""
    found = [node] if node else []
    for statement in found:
        if not isinstance(statement, DEFINITIONS):
            inner = ast.iter_child_nodes(statement)
            found += [child for child in inner if not isinstance(child, ast.expr)]
    return found


def _function_rank(program: Program, unit: Unit, name: str) -> Rank:
    rank = Rank.REUSE
    for node in _statements(unit.piece.node):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() if node.name == name:
                return Rank.REAL
            case ast.alias(imported, renamed) if (renamed or imported) == name:
                # A library's function is mostly imported to compare with, or for later work.
                meant = imported != name and unit.is_in_cell_of(name)
                rank = max(rank, Rank.REAL if meant else Rank.BORROWED)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    if dotted(target) == name:
                        rank = max(rank, _callable_rank(program, unit, name, value))
            case _ if assigned := _assigned(node, name):
                rank = max(rank, _callable_rank(program, unit, name, assigned))
    return rank


def _callable_rank(program: Program, unit: Unit, name: str, value: ast.expr) -> Rank:
    if isinstance(value, ast.Lambda):
        return Rank.REAL
    if path := dotted(value):
        root, _, attribute = path.partition(".")
        if root in program.functions and not attribute:
            return Rank.REAL
        if root in program.imports and attribute not in ("nan", "inf", "pi", "e"):
            return Rank.REAL
    if isinstance(value, ast.Call):
        callee = value.func.func if isinstance(value.func, ast.Call) else value.func
        maker = dotted(callee) or ""
        if maker == name:
            return Rank.REUSE
        if maker.rpartition(".")[2] in _WRAPPERS:
            return Rank.REAL
        if (own := program.functions.get(maker)) and _returns_function(own.piece.node):
            return Rank.REAL
    return Rank.DOUBTFUL if unit.is_in_cell_of(name) or path or _is_call(value) else Rank.REUSE


def _is_call(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and not (dotted(value.func) or "").startswith("np.")


def _returns_function(node: ast.AST | None) -> bool:
    if isinstance(node, ast.ClassDef):
        return any(getattr(method, "name", "") == "__call__" for method in node.body)
    inner = list(ast.walk(node)) if node else []
    names = {child.name for child in inner if isinstance(child, ast.FunctionDef)}
    return any(
        isinstance(child.value, ast.Lambda) or dotted(child.value) in names
        for child in inner
        if isinstance(child, ast.Return) and child.value
    )


def _value_rank(program: Program, unit: Unit, name: str, earlier: Unit | None) -> Rank:
    node = unit.piece.node
    at_home = unit.is_in_cell_of(name) or earlier is not None and earlier.cell is unit.cell
    if unit.piece.is_function or unit.piece.is_import or unit.piece.hazard:
        return Rank.DOUBTFUL if at_home else Rank.REUSE
    if isinstance(node, ast.For) and name in {dotted(n) for n in ast.walk(node.target)}:
        return Rank.DOUBTFUL if at_home else Rank.REUSE
    if at_home or earlier is None:
        return Rank.REAL
    # Outside its own cell, a second value replaces the first only if it has the same form.
    value = _assigned(node, name)
    if value is None:
        return Rank.REAL if isinstance(node, ast.If | ast.AugAssign) else Rank.DOUBTFUL
    forms = {_form(value), _form(_assigned(earlier.piece.node, name))} - {None}
    if name == "student_id":
        forms -= {"number", "text"}
    unpacked = isinstance(value, ast.Subscript) and dotted(value.value) == name
    return Rank.DOUBTFUL if unpacked or len(forms) > 1 or "array" in forms else Rank.REAL


def _form(value: ast.expr | None) -> str | None:
    match value:
        case ast.Dict() | ast.DictComp() | ast.Call(ast.Name("dict")):
            return "parts"
        case ast.Constant(str()) | ast.JoinedStr() | ast.List() | ast.Set() | ast.Tuple():
            return "text"
        case ast.Constant():
            return "number"
        case ast.Call(ast.Attribute(attr="array" | "zeros" | "ones" | "linspace" | "arange")):
            return "array"
    return None


def misspelling(program: Program, name: str) -> tuple[str, Unit] | None:
    """A name of the student's that was probably meant to be this answer's."""
    outline = program.outline
    released = {bound for slot in outline.slots for bound in slot.binds}
    is_function = outline.code_answers[name]
    stub_is_gone = name not in program.binders
    for unit in reversed(program.units):
        if unit.origin != "student" or unit.piece.is_import or not unit.piece.node:
            continue
        if unit.piece.is_function != is_function:
            continue
        for other in sorted(unit.piece.names.binds - released - {name}):
            matcher = difflib.SequenceMatcher(None, name.lower(), other.lower()[:100])
            close = matcher.real_quick_ratio() >= 0.8 and matcher.ratio() >= 0.8
            if close or is_function and stub_is_gone and unit.is_in_cell_of(name):
                return other, unit
    return None
