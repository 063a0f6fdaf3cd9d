"""A small assignment as plain JSON, for the tests of the reader, the self-check and the LMS."""

import copy
import json

import numpy as np

from emkit.notebook import Outline, parse_notebook, repair

RAISE = "    # YOUR CODE HERE\n    raise NotImplementedError()"
MSE = "def mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)"
WRONG_MSE = "def mse(y, y_hat):\n    return np.sum((y - y_hat) ** 2)"
SOLUTIONS = {
    "student_id": 'student_id = "42"',
    "mse": MSE,
    "rmse": "def rmse(y, y_hat):\n    return mse(y, y_hat) ** 0.5",
    "dose": 'total = counts.sum()\ndose = {"total": total, "mean": total / len(counts)}',
    "detector": 'detector = "b"',
    "why": "Large residuals dominate a sum of squares.",
}
RIGHT = {"mse", "rmse", "dose", "detector"}


def cell(source, kind="code", id=None, **metadata):
    made = {"cell_type": kind, "metadata": metadata, "source": source}
    if kind == "code":
        made |= {"outputs": [], "execution_count": None}
    return made | ({"id": id} if id else {})


def _graded(id, source, kind="code", solution=False, **metadata):
    nbgrader = {"grade_id": id, "solution": solution, "locked": not solution}
    return cell(source, kind, id, nbgrader=nbgrader, **metadata)


def _exercise(name, kind, text, stub, check=None, forbid=()):
    facts = {"exercise": name, "kind": kind, "points": 2, "outcome": "erm", "title": name}
    facts["forbid"] = list(forbid)
    cells = [
        _graded(f"prompt_{name}", f"### Exercise: {name}\n\n{text}", "markdown", embank=facts),
        _graded(name, stub, "code" if check else "markdown", solution=True),
    ]
    return cells + ([_graded(f"test_{name}", check)] if check else [])


def release():
    example = "check.example(np.array([1.0, 5.0]), np.array([3.0, 3.0]), gives={})"
    cells = [
        cell("# Losses\n\nHow far is a fit from a noisy spectrum?", "markdown", "cell_title"),
        _graded(
            "given_imports",
            "import numpy as np\nfrom numpy.linalg import norm\n\nfrom emkit import check, ready\n"
            "from emkit.forms import Choice, Number",
        ),
        _graded("student_id", 'student_id = ""  # your student number', solution=True),
        _graded(
            "given_counts",
            "rng = np.random.default_rng(int(student_id or 0))\n"
            "dark = rng.poisson(2, size=6)\ncounts = rng.poisson(40, size=6)\ncounts -= 1",
        ),
        *_exercise(
            "mse",
            "function",
            "Average the squared residuals, from scratch.",
            f'def mse(y: np.ndarray, y_hat: np.ndarray) -> float:\n    """The mean."""\n{RAISE}',
            f'check.function("mse", {example.format(4.0)})',
            forbid=["sklearn", "numpy.linalg.norm"],
        ),
        cell(
            'if ready("mse"):\n    grid = np.arange(6)\n    print(mse(grid, counts))',
            id="cell_demo",
        ),
        *_exercise(
            "rmse",
            "function",
            "Take the root, to get back to electrons.",
            f"def rmse(y, y_hat):\n{RAISE}",
            f'check.function("rmse", {example.format(2.0)})',
        ),
        *_exercise(
            "dose",
            "number",
            "How many electrons arrived in all, and for each pixel?",
            'dose = {\n    "total": ...,\n    "mean": ...,\n}',
            'check.answer("dose", total=Number(), mean=Number())',
        ),
        *_exercise(
            "detector",
            "choice",
            "Which detector sees heavy atoms best?",
            "detector = ...",
            'check.answer("detector", Choice("a b c"))',
        ),
        *_exercise("why", "written", "Why does a hot pixel hurt?", "YOUR ANSWER HERE"),
        cell("## Summary\n\nChoose the loss that fits the noise.", "markdown", "cell_summary"),
    ]
    metadata = {"embank": {"format": 1, "assignment": "losses", "title": "Losses"}}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}


def encoded(document):
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


OUTLINE = Outline.from_notebook(parse_notebook(encoded(release())))


def solved(**sources):
    """The solved notebook, with the cells of these ids replaced, or deleted if None."""
    document = release()
    sources = SOLUTIONS | sources
    for entry in document["cells"]:
        entry["source"] = sources.get(entry["id"], entry["source"])
    document["cells"] = [entry for entry in document["cells"] if entry["source"] is not None]
    return document


def find(document, id):
    return next(entry for entry in document["cells"] if entry.get("id") == id)


def stub(name):
    return find(release(), name)["source"]


def added(document, *sources, before=None, kind="code"):
    """Insert the student's own cells before the cell with this id, or at the end."""
    cells = document["cells"]
    position = cells.index(find(document, before)) if before else len(cells)
    cells[position:position] = [cell(source, kind) for source in sources]
    return document


def stripped(document):
    document = copy.deepcopy(document)
    document["metadata"] = {}
    for entry in document["cells"]:
        entry["metadata"] = {}
        entry.pop("id", None)
    return document


def repaired(document):
    return repair(parse_notebook(encoded(document)), OUTLINE)


def value_of(submission, name):
    """Run an answer's statements as the grader does, passing over any that raises."""
    namespace = {"student_id": "", "__name__": "__main__"}
    for statement in submission.answers[name].statements:
        try:
            exec(statement.source, namespace)
        except Exception:
            continue
    return namespace.get(name)


def expected_dose():
    rng = np.random.default_rng(42)
    rng.poisson(2, size=6)
    counts = rng.poisson(40, size=6) - 1
    return {"total": counts.sum(), "mean": counts.mean()}


def right_answers(submission):
    y, y_hat = np.array([1.0, 7.0]), np.array([4.0, 4.0])
    tests = {
        "mse": lambda mse: np.isclose(mse(y, y_hat), 9),
        "rmse": lambda rmse: np.isclose(rmse(y, y_hat), 3),
        "dose": lambda dose: dose == expected_dose(),
        "detector": lambda detector: detector == "b",
    }
    right = set()
    for name, test in tests.items():
        try:
            if test(value_of(submission, name)):
                right.add(name)
        except Exception:
            continue
    return right
