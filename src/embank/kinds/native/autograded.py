"""The notebook that formgrader shows: the release, the student's answers, verdicts and rubrics."""

import json
import re
from html import escape

from ...base.markup import to_html, verbatim
from ...course.markers import split_solution
from ...engine.assignment import Json, Review
from ...engine.results import ExerciseResult

_ROOM_FOR_THE_QUESTION = "<style>input.score { scroll-margin-top: 21em }</style>"


def autograded_notebook(release: Json, source: Json, review: Review) -> str:
    result = review.result
    masters = {cell["id"]: cell["source"] for cell in source["cells"]}
    items = "".join(f"<li>{escape(note)}</li>" for note in review.notes_for_marker)
    # formgrader gives each box for a mark its exercise's id.
    written = [name for name, each in result.exercises.items() if each.status == "manual"]
    links = ", ".join(f'<a href="#{escape(name)}">{escape(name)}</a>' for name in written)
    if links:
        items += f"<li>To mark by hand: {links}{_ROOM_FOR_THE_QUESTION}</li>"
    notes = _text_cell("embank_notes", _box("Notes on this submission", f"<ul>{items}</ul>"))
    cells = [notes] if items else []
    for cell in release["cells"]:
        name = cell["id"]
        if name == "student_id":
            cell = cell | {"source": f"student_id = {result.typed_id!r}"}
        elif (exercise := result.exercises.get(name)) and exercise.answer:
            is_code = cell["cell_type"] == "code"
            cell = cell | {"source": exercise.answer if is_code else _inert(exercise.answer)}
        elif name.startswith("test_") and (exercise := result.exercises.get(name[5:])):
            cell = cell | {"outputs": [_verdict(exercise)]}
        elif cell["metadata"].get("embank", {}).get("kind") == "written":
            cell = cell | {"source": _typeset("".join(cell["source"]))}
        cells.append(cell)
        if cell["metadata"].get("nbgrader", {}).get("grade") and cell["cell_type"] == "markdown":
            rubric = to_html("\n".join(split_solution("".join(masters[name]))[1].values()))
            cells.append(_text_cell(f"rubric_{name}", _box("For the marker only", rubric)))
    return json.dumps(release | {"cells": cells}, ensure_ascii=False) + "\n"


def _inert(markdown: str) -> str:
    """formgrader would run the HTML, links and TeX commands in a student's Markdown."""
    return verbatim(to_html(markdown), "") if re.search(r"[<\[\\$]", markdown) else markdown


def _typeset(prompt: str) -> str:
    """formgrader needs the network for formulas. A prompt with HTML or links is left to it."""
    is_plain = not re.search(r"<[A-Za-z]|\]\(", prompt)
    return verbatim(to_html(prompt), "") if "$" in prompt and is_plain else prompt


def _box(heading: str, html: str) -> str:
    style = "border-left: 4px solid #4a6fa5; background: #eef3fa; color: #111; padding: 0.5em 1em"
    return verbatim(f"<b>{heading}</b>{html!s}", style)


def _text_cell(cell_id: str, source: str) -> Json:
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def _verdict(exercise: ExerciseResult) -> Json:
    score = "no mark" if exercise.score is None else f"{exercise.score:g} of {exercise.max_score:g}"
    lines = [f"{exercise.status}: {score}", exercise.message]
    lines += [f"{'✓' if c.credit == 1 else '✗'} {c.title} {c.message}" for c in exercise.checks]
    data = {"text/plain": "\n".join(filter(None, [*lines, exercise.example]))}
    return {"output_type": "display_data", "metadata": {}, "data": data}
