"""Cut a cell into top-level statements that can each be run alone."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from .names import Names, names_of
from .syntax import Block, blocks_of

MAX_CELL_LINES = 5000
LONGEST_CACHED = 10_000  # characters; longer code would only fill the memory
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_STOPPERS = {"input", "exit", "quit", "sys.exit", "os._exit", "os.abort", "breakpoint"}
_MEANT_TO_BIND = re.compile(r"(?m)^(?:(?:async +)?(?:def|class) +(\w+)|(\w+) *(?::[^=\n]*)?=(?!=))")
_MEANT_TO_CHANGE = re.compile(r"(\w+)\[")


@dataclass(frozen=True, eq=False)
class Piece:
    """One statement. If it has no `node`, it is not valid Python, and `error` says why."""

    source: str
    line: int
    node: ast.stmt | None
    names: Names = field(default_factory=Names)
    error: str = ""
    error_line: int = 1

    @cached_property
    def key(self) -> str:
        """Equal for statements that differ only in spacing or in the kind of quotes."""
        return "".join(self.source.split()).replace("'", '"')

    @cached_property
    def is_import(self) -> bool:
        return bool(self.names.binds) and self.names.binds <= self.names.imports.keys()

    @cached_property
    def is_function(self) -> bool:
        """Whether it only defines code, which runs when something calls it."""
        assigned = isinstance(self.node, ast.Assign | ast.AnnAssign) and self.node.value
        return isinstance(self.node, DEFINITIONS) or isinstance(assigned, ast.Lambda)

    @cached_property
    def hazard(self) -> str:
        """Why running it would stop the notebook, if that is plain to see."""
        if stoppers := self.names.now.calls & _STOPPERS:
            return f"calls {min(stoppers)}()"
        return "loops for ever" if self.is_endless else ""

    @cached_property
    def is_endless(self) -> bool:
        match self.node:
            case ast.While(test=ast.Constant(value=value)) if value:
                return not any(isinstance(n, ast.Break | ast.Raise) for n in ast.walk(self.node))
        return False

    @cached_property
    def without_leftover_raise(self) -> str:
        """The source, less any `raise NotImplementedError()` that stands beside real code."""
        if self.node is None or "NotImplementedError" not in self.source:
            return self.source
        lines = self.source.split("\n")
        shift = self.node.lineno - getattr(self.node, "first_line", self.node.lineno)
        for parent in ast.walk(self.node):
            body = getattr(parent, "body", None)
            if isinstance(parent, ast.If | ast.ExceptHandler) or not isinstance(body, list):
                continue
            if all(is_placeholder(statement) for statement in body):
                continue
            for statement in filter(is_not_implemented, body):
                index = statement.lineno - self.node.lineno + shift
                if index < len(lines) and statement.lineno == statement.end_lineno:
                    lines[index] = _RAISE.sub("pass", lines[index])
        return "\n".join(lines)


_RAISE = re.compile(r"raise +NotImplementedError *(?:\((?:\"[^\"]*\"|'[^']*')?\)|(?![ (]*\())")


@dataclass(frozen=True)
class Parsed:
    pieces: tuple[Piece, ...]
    mends: tuple[str, ...]


def is_not_implemented(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def is_placeholder(statement: ast.stmt) -> bool:
    """A docstring, `...`, `pass` or `raise NotImplementedError()`."""
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return is_not_implemented(statement)


def parse_cell(source: str) -> Parsed:
    # Most cells are the same for a whole class.
    return _parse_cell(source) if len(source) < LONGEST_CACHED else _parse_cell.__wrapped__(source)


@lru_cache(maxsize=2048)
def _parse_cell(source: str) -> Parsed:
    *lines, rest = source.split("\n", MAX_CELL_LINES)
    too_long = len(lines) == MAX_CELL_LINES
    blocks = blocks_of("\n".join(lines) if too_long else source)
    mends = [mend for block in blocks for mend in block.mends]
    if too_long and rest.strip():
        mends.append(f"only the first {MAX_CELL_LINES:,} lines were read")
    pieces = tuple(piece for block in blocks for piece in _pieces(block))
    return Parsed(pieces, tuple(dict.fromkeys(mends)))


def _pieces(block: Block) -> Iterator[Piece]:
    if block.tree is None:
        names = Names(binds={a or b for a, b in _MEANT_TO_BIND.findall(block.text)})
        if changed := _MEANT_TO_CHANGE.match(block.text):
            names.now.changes.add(changed[1])
        yield Piece(block.text.rstrip(), block.line, None, names, block.error, block.error_line)
        return
    lines = block.text.encode().split(b"\n")  # the tree counts columns in bytes
    for node in _unwrapped(block.tree.body):
        first = node.lineno
        if decorators := getattr(node, "decorator_list", None):
            first = decorators[0].lineno
            while first > 1 and not lines[first - 1].lstrip().startswith(b"@"):
                first -= 1
        node.first_line = first  # type: ignore[attr-defined]
        line = block.line + first - 1
        if isinstance(node, ast.Import | ast.ImportFrom):
            # One module that is not installed must not take the others with it.
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                yield Piece(ast.unparse(single), line, single, names_of(single))
        elif not isinstance(node, ast.Pass):
            yield Piece(
                _synchronous(_segment(lines, first, node), node), line, node, names_of(node)
            )


def _unwrapped(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Open the `if`s that are true for the student, so that their statements stand alone."""
    for node in body:
        match node:
            case ast.If(
                ast.Call(ast.Name("ready"))
                | ast.Constant(True)
                | ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
            ):
                yield from _unwrapped(node.body)
            case _:
                yield node


def _segment(lines: list[bytes], first: int, node: ast.stmt) -> str:
    own = lines[first - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    margin = own[0][: node.col_offset]
    if margin.strip():  # after a semicolon
        return b"\n".join([own[0][node.col_offset :], *own[1:]]).decode()
    return b"\n".join(line.removeprefix(margin) for line in own).decode()


def _synchronous(source: str, node: ast.stmt) -> str:
    """Jupyter allows `await` at the top level; plain Python needs an event loop."""
    if "await" not in source and "async" not in source or isinstance(node, DEFINITIONS):
        return source
    if not any(isinstance(n, ast.Await | ast.AsyncFor | ast.AsyncWith) for n in ast.walk(node)):
        return source
    loop = "__import__('asyncio').run"
    names = ", ".join(sorted(names_of(node).binds)) or "_"
    body = "".join(f"    {line}\n" for line in source.split("\n"))
    return f"async def _top_level():\n    global {names}\n{body}{loop}(_top_level())"
