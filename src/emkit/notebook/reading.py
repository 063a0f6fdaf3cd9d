"""Turn a saved file into cells, or say why it is no notebook."""

import json
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MAX_BYTES = 100_000_000
MAX_CELLS = 2000
MAX_CODE_CHARACTERS = 2_000_000
MAX_STATEMENTS = 10_000
# Counted without parsing, so that the refusal is quick. Rows of pasted numbers do not count.
_STATEMENT_START = re.compile(r"(?m)^[ \t]*[^\W\d]|;")

_SAVE_AGAIN = "Save the notebook again in Jupyter, and hand in the .ipynb file."
_OTHER_FORMATS = (
    (rb"\A\s*%PDF", "is a PDF, not a notebook"),
    (rb"\APK\x03\x04", "is a zip archive or an Office document, not a notebook"),
    (rb"\A(\x89PNG|\xff\xd8\xff)", "is a picture, not a notebook"),
    (rb"\A\x00\x05\x16\x07", "is a macOS resource file, not a notebook"),
    (rb"\Aversion https://git-lfs", "is a Git LFS pointer, not the notebook itself"),
    (rb"\A\s*\{\\rtf", "is a rich-text document, not a notebook"),
    (rb"(?i)\A\s*<(!doctype|html|head|body|meta|\?xml)", "is an HTML page, not a notebook"),
    (rb"(?m)^(<{7}|>{7})( |\r?$)", "holds unresolved merge-conflict markers"),
    (rb"(?m)^(def |import |from \S+ import |# %%|# In\[)", "is a Python script, not a notebook"),
)


class Unreadable(Exception):
    """The file cannot be graded. The message gives the cause and the fix."""


@dataclass(frozen=True)
class Cell:
    number: int
    kind: str  # code, markdown or raw
    source: str
    ids: tuple[str, ...]  # the cell's own id, then nbgrader's
    metadata: dict[str, Any]

    @property
    def label(self) -> str:
        return f"cell {self.number}"


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]
    assignment: str | None = None
    title: str | None = None
    libraries: tuple[str, ...] = ()
    data: tuple[str, ...] = ()


def read_notebook(
    path: str | os.PathLike[str], *, max_bytes: int = MAX_BYTES, max_cells: int = MAX_CELLS
) -> Notebook:
    """Read a notebook file. Links are refused, since one could point at a solution."""
    path = Path(path)
    try:
        status = path.lstat()
        if stat.S_ISLNK(status.st_mode):
            raise Unreadable("The file is a symbolic link. Hand in the notebook itself.")
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("This is not a regular file. Hand in the .ipynb file itself.")
        if status.st_size > max_bytes:
            raise Unreadable(
                f"The file has {status.st_size:,} bytes; the limit is {max_bytes:,}. "
                "Clear the notebook's outputs and save it again."
            )
        return parse_notebook(path.read_bytes(), max_cells=max_cells)
    except OSError as error:
        raise Unreadable(
            f"{path.name}: The file cannot be read ({error.strerror}). "
            "Check its name and permissions."
        ) from None
    except Unreadable as error:
        raise Unreadable(f"{path.name}: {error}") from None


def parse_notebook(raw: bytes, *, max_cells: int = MAX_CELLS) -> Notebook:
    """Read a notebook of nbformat 3 or 4, whether or not it meets the schema."""
    try:
        document = json.loads(raw, strict=False, parse_int=float)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"The file {_diagnose(raw, error)}. {_SAVE_AGAIN}") from None
    entries = _cell_entries(document)
    if len(entries) > max_cells:
        raise Unreadable(
            f"The notebook has {len(entries):,} cells; the limit is {max_cells:,}. "
            "Delete the cells that no answer needs."
        )
    cells = tuple(_cell(number, entry) for number, entry in enumerate(entries, start=1))
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    _require_at_most(MAX_CODE_CHARACTERS, len(code), "characters")
    _require_at_most(MAX_STATEMENTS, len(_STATEMENT_START.findall(code)), "statements")
    ours = section(section(document, "metadata"), "embank")
    assignment, title = (_text(ours.get(key)) or None for key in ("assignment", "title"))
    return Notebook(cells, assignment, title, _names(ours, "libraries"), _names(ours, "data"))


def _names(facts: dict[str, Any], key: str) -> tuple[str, ...]:
    listed = facts.get(key)
    return tuple(map(_text, listed)) if isinstance(listed, list) else ()


def _require_at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Unreadable(
            f"The notebook has {count:,} {what} of code; the limit is {limit:,}. "
            "Delete pasted data and the cells that no answer needs."
        )


def section(mapping: object, key: str) -> dict[str, Any]:
    """The JSON object under `key`, or an empty one if anything else is there."""
    value = mapping.get(key) if isinstance(mapping, dict) else None
    return value if isinstance(value, dict) else {}


def _diagnose(raw: bytes, error: Exception) -> str:
    content = raw.removeprefix(b"\xef\xbb\xbf").strip(b" \t\r\n")
    if not content.strip(b"\0"):
        return "is empty"
    for pattern, cause in _OTHER_FORMATS:
        if re.search(pattern, content):
            return cause
    if not content.startswith(b"{"):
        return "is not a notebook"
    if isinstance(error, RecursionError):
        return "is nested too deeply to be a notebook"
    if not content.endswith(b"}") or content.count(b"{") > content.count(b"}"):
        return "is truncated: its JSON stops before the end, as after a broken upload"
    if isinstance(error, json.JSONDecodeError):
        return f"is not valid JSON (line {error.lineno}: {error.msg})"
    return "is not UTF-8 text, as after saving it in a text editor"


def _cell_entries(document: object) -> list[Any]:
    if isinstance(document, dict):
        if isinstance(document.get("cells"), list):
            return document["cells"]
        if isinstance(document.get("worksheets"), list):  # nbformat 3
            return [entry for sheet in document["worksheets"] for entry in _cell_entries(sheet)]
    raise Unreadable(f"The file is JSON, but not a notebook: it has no cells. {_SAVE_AGAIN}")


def _cell(number: int, entry: object) -> Cell:
    fields = entry if isinstance(entry, dict) else {}
    metadata = section(fields, "metadata")
    kind = _text(fields.get("cell_type")) or "code"
    # Colab keeps a cell's id in its metadata.
    ids = (fields.get("id"), metadata.get("id"), section(metadata, "nbgrader").get("grade_id"))
    return Cell(
        number,
        kind if kind in ("code", "raw") else "markdown",
        _text(fields.get("source", fields.get("input"))),
        tuple(name for name in ids if isinstance(name, str) and name),
        metadata,
    )


def _text(value: object) -> str:
    if isinstance(value, list):
        value = "".join([line for line in value if isinstance(line, str)])
    if not isinstance(value, str):
        return ""
    # JSON can spell half a surrogate pair, which nothing downstream could encode.
    return value.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
