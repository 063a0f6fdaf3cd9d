"""The judge's side of an assignment that has a master."""

import gc
import pkgutil
import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...sandbox import stack
from ...sandbox.isolation import limit_memory
from ...sandbox.process import Raised, StudentProcess
from ...sandbox.statements import pack
from ...sandbox.watchdog import Budget, Died
from ...sandbox.worker import Worker

if TYPE_CHECKING:
    from ...engine.judge import Work
    from ...grader.answer_key import AnswerKey

WORKER = Worker
_MEMORY_MB = 4096


def warm_up(scratch: Path, libraries: list[str]) -> None:
    warnings.simplefilter("ignore")
    if libraries:
        stack.load()
    else:
        stack.prepare()
    for name in libraries:
        with suppress(Exception):  # `_fault_of_given_cells` reports what matters.
            pkgutil.resolve_name(name)


def serve(material: dict[str, Any], process: StudentProcess, work: "Work") -> None:
    # Imported after the fork, which keeps the students' processes small.
    from emkit.formula import set_limits

    from ...course import Course
    from ...course.notebooks import Generated
    from ...grader.answer_key import AnswerKey
    from .submission import grade_job
    from .suite import Suite

    if sys.platform == "linux":  # Elsewhere a process is spawned, and would inherit the limit.
        limit_memory(_MEMORY_MB)
    tempfile.tempdir = str(process.launcher.scratch.parent)  # which the pool clears away
    course = Course(Path(material["course"]))
    limits = course.settings.limits
    set_limits(length=limits.formula_characters, depth=limits.formula_depth)

    def with_tests(suite: Suite) -> None:
        if fault := process.with_libraries(lambda: _fault_of_given_cells(key, process)):
            suite.faults[None] = fault
        gc.freeze()  # The collected tests stay, so the collector need not search them.
        work(lambda job, secret: grade_job(job, suite, process, secret))

    key = AnswerKey(course, material["assignment"], Generated(**material["generated"]))
    with key.among_data():
        Suite(key, with_tests).open()


def _fault_of_given_cells(key: "AnswerKey", process: StudentProcess) -> str:
    """A library or a file may work for the instructor, and not in the sandbox."""
    from emkit.notebook import Statement

    from .sandboxed import read_loaded

    if not (key.outline.libraries or key.outline.data):
        return ""
    limits = key.course.settings.limits
    given = [slot for slot in key.outline.slots if slot.role == "given"]
    cells = pack(Statement(slot.cell.source, slot.name, 1, given=True) for slot in given)
    budget = Budget(limits.cpu_seconds, limits.wall_seconds)
    try:
        failures = process.ask(budget, "load", "", cells, [], read=read_loaded).failures
    except Raised as raised:
        failures = [raised.report]
    except Died as died:
        return f"source/{key.assignment}.py: In the sandbox, running the given cells {died}."
    finally:
        process.stop()
    if not failures:
        return ""
    place = f'source/{key.assignment}.py: In the sandbox, the cell given="{failures[0].cell}"'
    return f"{place} raises {failures[0].text[:300]}"
