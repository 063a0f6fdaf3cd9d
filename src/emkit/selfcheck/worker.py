"""The process in which the self-check runs a student's answers, each in a fresh namespace."""

import faulthandler
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from .. import check
from ..check import Verdict
from ..notebook import Statement
from ..notebook.outline import STUDENT_ID
from ..notebook.run import fresh_namespace, run_statements

_MEMORY_BYTES = 3 * 2**30
_MESSAGE_CHARACTERS = 1500


def main() -> None:
    folder = Path(sys.argv[2])
    job = json.loads((folder / "job.json").read_bytes())
    answers = {name: [Statement(**s) for s in found] for name, found in job["answers"].items()}
    faulthandler.enable()
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))

    def report(verdict: Verdict) -> None:
        brief = replace(verdict, message=verdict.message[:_MESSAGE_CHARACTERS])
        with open(folder / "verdicts.jsonl", "a", encoding="utf-8") as file:
            print(json.dumps(astuple(brief)), file=file)

    given = fresh_namespace()
    for role, name, source in [("check", STUDENT_ID, ""), *job["cells"]]:
        if role == "given":
            exec(source, given)
        elif name in answers:
            report(Verdict(name, "running", ""))
            with _watched(job["seconds"]):
                verdict = _try(name, answers[name], source, given)
            report(verdict)
    os._exit(0)  # without waiting for a thread that an answer left running


@contextmanager
def _watched(seconds: float) -> Iterator[None]:
    """End the process, saying where it was, if the time runs out: even inside compiled code."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
        yield
    faulthandler.cancel_dump_traceback_later()


def _try(name: str, statements: list[Statement], source: str, given: dict[str, Any]) -> Verdict:
    own = fresh_namespace()
    causes = [statement.problem for statement in statements if statement.problem]
    causes += [f"{raised}." for raised in run_statements(statements, own)]
    if name == STUDENT_ID and causes:
        return Verdict(name, "failed", f"{causes[0]} Put your id in quotes.")
    if name == STUDENT_ID:
        given[name] = str(own[name])
        return Verdict(name, "passed", "")
    if name not in own:
        return Verdict(
            name, "failed", f"is not defined: {causes[0] if causes else 'no line sets it.'}"
        )
    with check.collecting() as verdicts:
        exec(source, given | {name: own[name]})
    worst = next((verdict for verdict in verdicts if verdict.state != "passed"), None)
    if worst is None:
        return Verdict(name, "passed", "")
    if causes:
        return Verdict(name, "failed", f"{worst.message}\n  Before that: {causes[0]}")
    return worst
