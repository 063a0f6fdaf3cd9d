"""What the grader will make of a notebook, as far as the visible checks can tell."""

import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from dataclasses import asdict, dataclass
from pathlib import Path

from ..check import Verdict
from ..notebook import Answer, Outline, Submission, Unreadable, repair
from ..notebook.layout import listed
from ..notebook.outline import STUDENT_ID
from ..notebook.pieces import parse_cell
from .finding import Saved

SECONDS = 20
_TO_DO = "still to do."
_GRADER_HAS = {"emkit", "numpy", "scipy", "sklearn", "joblib", "matplotlib", "mpl_toolkits"}
# The student's folder leaves the path again, since the grader has none of its other files.
_START = (
    "import sys; sys.path.insert(0, sys.argv[1]); import emkit; del sys.path[0]; "
    "from emkit.selfcheck.worker import main; main()"
)


@dataclass(frozen=True)
class Review:
    label: str
    verdicts: list[Verdict]
    warnings: list[str]
    notes: list[str]

    @property
    def is_ready(self) -> bool:
        return all(verdict.state == "passed" for verdict in self.verdicts)

    def __str__(self) -> str:
        passed = [verdict.name for verdict in self.verdicts if verdict.state == "passed"]
        lines = [f"{self.label}: {len(passed)} of {len(self.verdicts)} answers are ready.", ""]
        if passed:
            lines.append(_wrapped(f"✓ {', '.join(passed)}"))
        if untouched := [verdict.name for verdict in self.verdicts if verdict.message == _TO_DO]:
            lines.append(_wrapped(f"… {', '.join(untouched)}: {_TO_DO}"))
        lines += [str(v) for v in self.verdicts if v.state != "passed" and v.message != _TO_DO]
        lines += [f"! {warning}" for warning in self.warnings]
        if self.notes:
            lines += ["", "How the grader reads your notebook (cells count from the top):"]
            lines += [f"- {note}" for note in self.notes]
        advice = "You can hand it in." if self.is_ready else "Mend these, save, and check again."
        return "\n".join([*lines, "", f"{advice} This is no grade: hidden tests use other data."])


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 88, subsequent_indent="  ")


def review(saved: Saved, outline: Outline, seconds: float = SECONDS) -> Review:
    submission = repair(saved.notebook, outline)
    answers = submission.answers
    runnable = [name for name in outline.code_answers if answers[name].state == "found"]
    tried = _try_answers(runnable, submission, outline, seconds)
    verdicts = [tried.get(name) or _unrun(name, answers[name]) for name in outline.exercises]
    warnings = [
        f"`{name}` imports {listed(modules)}, which the grader may not have. It has numpy, scipy, "
        "scikit-learn and matplotlib, and none of your own files."
        for name in runnable
        if (modules := _foreign_modules(answers[name]))
    ]
    if STUDENT_ID in answers:
        identity = tried.get(STUDENT_ID) or _unrun(STUDENT_ID, answers[STUDENT_ID])
        if identity.state == "todo":
            warnings.append("`student_id` is blank, so your answers must fit the default data.")
        elif identity.state == "failed":
            verdicts.insert(0, identity)
    return Review(saved.label, verdicts, warnings, submission.notes)


def _unrun(name: str, answer: Answer) -> Verdict:
    if answer.state == "found":
        return Verdict(name, "passed", "is written.")
    if answer.state == "unplaced":
        return Verdict(name, "failed", "was not found. Put it in a text cell under its question.")
    if answer.problem:
        return Verdict(name, "failed", answer.problem)
    return Verdict(name, "todo", _TO_DO)


def _foreign_modules(answer: Answer) -> list[str]:
    modules = {
        path[1:].partition(".")[0]
        for statement in answer.statements
        if not statement.given
        for piece in parse_cell(statement.source).pieces
        for paths in piece.names.imports.values()
        for path in paths
    }
    return sorted(modules - _GRADER_HAS - sys.stdlib_module_names)


def _try_answers(
    names: list[str], submission: Submission, outline: Outline, seconds: float
) -> dict[str, Verdict]:
    """Run the checks in another process, and start it again after an answer that ends it."""
    verdicts: dict[str, Verdict] = {}
    while waiting := [name for name in names if name not in verdicts]:
        knows_id = STUDENT_ID in verdicts and verdicts[STUDENT_ID].state == "passed"
        job = {
            "seconds": seconds,
            "answers": {
                name: [asdict(statement) for statement in submission.answers[name].statements]
                for name in [STUDENT_ID] * knows_id + waiting
            },
            "cells": [
                (slot.role, slot.name, slot.cell.source)
                for slot in outline.slots
                if slot.role in ("given", "check")
            ],
        }
        verdicts |= _run_worker(job, seconds)
        if all(name not in verdicts for name in waiting):
            raise Unreadable("The assignment has answers with no check. Fetch the handout again.")
    return verdicts


def _run_worker(job: dict[str, object], seconds: float) -> dict[str, Verdict]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        (folder / "job.json").write_text(json.dumps(job), encoding="utf-8")
        (folder / "verdicts.jsonl").touch()
        (folder / "empty").mkdir()
        with open(folder / "errors.txt", "wb") as errors:
            process = subprocess.run(
                [sys.executable, "-c", _START, str(Path(__file__).resolve().parents[2]), scratch],
                cwd=folder / "empty",
                env=os.environ | {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        lines = (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
        last_words = (folder / "errors.txt").read_text(encoding="utf-8", errors="replace")
    verdicts = {verdict.name: verdict for verdict in (Verdict(*json.loads(x)) for x in lines)}
    running = [name for name, verdict in verdicts.items() if verdict.state == "running"]
    for name in running:
        verdicts[name] = Verdict(name, "failed", _cause_of_death(last_words, seconds))
    if process.returncode and not running:
        cause = last_words.strip().rpartition("\n")[2]
        raise Unreadable(
            f"The assignment's own code does not run here ({cause}). "
            "Install its packages with `pip install -r requirements.txt`."
        )
    return verdicts


def _cause_of_death(last_words: str, seconds: float) -> str:
    line = re.search(r'File "<notebook (.*?)>", line (\d+)', last_words)
    place = f", in {line[1]}, line {line[2]}" if line else ""
    if "Timeout (" in last_words:
        return f"was still running after {seconds:g} s{place}. Does a loop never end?"
    return f"ended the whole Python process{place}. Does it exit, or use up the memory?"
