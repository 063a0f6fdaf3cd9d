"""A submission's answers, called in the sandbox."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from emkit.notebook import Outline, Statement, Submission
from emkit.notebook.guard import refusal
from emkit.notebook.outline import STUDENT_ID
from emkit.notebook.state import UNDEFINED, UNKNOWN
from emkit.plain import holds_table, to_plain, with_tables_of

from ...grader.answers import Answers, Outcome
from ...grader.assertions import Failure
from ...sandbox.process import Raised, Report, StudentProcess
from ...sandbox.statements import pack
from ...sandbox.watchdog import Budget, Died
from ...sandbox.wire import Malformed
from .literals import NO_LITERAL, literal_of
from .stumbles import advice_on

_FATAL_ERRORS = {
    "MemoryError": "ran out of memory",
    "RecursionError": "called itself without end",
    "SystemExit": "tried to end Python",
}
_MOST_FATAL_STATEMENTS = 4


class Unusable(Failure):
    """No test of this answer can run."""

    def __init__(self, message: str, status: str = "failed") -> None:
        super().__init__(message)
        self.status = status


class CannotBePassed(Exception):
    """A test passes an argument that cannot reach the sandbox, which is no fault of the answer."""


@dataclass
class Loaded:
    is_defined: bool
    is_callable: bool
    failures: list[Report] = field(default_factory=list)


class SandboxedAnswers(Answers):
    def __init__(
        self, outline: Outline, submission: Submission, process: StudentProcess, longest_text: int
    ) -> None:
        super().__init__(outline)
        self.submission = submission
        self.process = process
        self.longest_text = longest_text
        self.budget = Budget(0, 0)
        self.loaded: dict[str, Loaded] = {}
        self.values: dict[str, Any] = {}
        self.has_asked = False  # whether the process has done anything for the present exercise
        self.fatal: dict[Statement, Died] = {}  # each costs one time limit, and is then skipped
        self.ending = ""  # timeout or crashed, if the present exercise met either
        self.has_seen_hidden_data = False
        self.holds_hidden_data = lambda: False
        self.public_drawing: Any = None
        self.errors: list[Report] = []  # that the present exercise met
        self.refusal = ""  # if it used something forbidden
        # For an exercise, the functions of the judge that replace the student's own.
        self.stand_ins: dict[str, dict[str, Callable[..., Any]]] = {}
        self.expected: Callable[..., Any] = lambda name, args, kwargs: None

    def begin(self, budget: Budget) -> None:
        self.budget, self.ending, self.calls, self.public_drawing = budget, "", [], None
        self.errors, self.refusal = [], ""

    def forbid(self, name: str) -> list[str]:
        exercise = self.outline.exercises.get(name)
        return list(exercise.forbid) if exercise else []

    def state(self, name: str) -> str:
        """A digest of the answer as its slice defines it."""
        if self.submission.answers[name].state != "found":
            return UNDEFINED
        try:
            self._define(name)
            return str(self._ask("state", name, False))
        except (Died, Raised, Failure):
            return UNKNOWN
        finally:
            self.finish()

    def finish(self) -> None:
        """Keep the process for the next exercise only if this one has left it as it was."""
        self.loaded.clear()
        if not self.has_asked and not self.ending:
            return
        try:
            is_fit = not self.ending and self.process.running and self._ask("finish") is True
        except (Died, Raised, Failure):
            is_fit = False
        self.has_asked = False
        self.process.exported.clear()
        if not is_fit:
            self.restart()

    def restart(self) -> None:
        self.process.stop()
        self.loaded.clear()
        self.has_seen_hidden_data = False

    def value(self, name: str) -> Any:
        if name not in self.values:
            self.load(name)
        if name not in self.values:
            try:
                self.values[name] = self._ask("value", name)
            except Raised as raised:
                raise Unusable(f"Reading `{name}` raised {raised.report.error}.") from None
            except Died as died:
                raise self._death(f"Reading `{name}`", died) from None
        return self.values[name]

    def invoke(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        if not self.load(name).is_callable:
            raise Unusable(f"`{name}` is not a function. Does a variable reuse its name?")
        self.has_seen_hidden_data |= self.holds_hidden_data()
        request = "call", name, args, kwargs, self.is_plot(name), self.forbid(name)
        try:
            value, changed, uses = self._ask(*request, read=_called)
        except Raised as raised:
            report = raised.report
            self._note_error(name, report)
            if report.error in _FATAL_ERRORS:
                self.ending = self.ending or "crashed"
            if report.error == "NameError":
                self.ending = self.ending or self._skipped_as(name)
            if report.error == "MemoryError":
                self.restart()
            return Outcome(None, False, report.error, report.text, report.cell, report.line)
        except Died as died:
            raise self._death(f"`{name}`", died) from None
        for ban, cell, line in uses:
            if ban in self.forbid(name):
                _, text = self._place(name, Report("", "", cell, line))
                place = f"{cell}, line {line}" if text else ""
                self.refusal = self.refusal or refusal(name, ban, place, "it")
        if self.is_plot(name) and not self.has_seen_hidden_data:
            self.public_drawing = self.public_drawing or value
        if holds_table(value):
            tables = with_tables_of(self.expected(name, args, kwargs), value)
            return Outcome(to_plain(value), changed, tables=tables)
        return Outcome(value, changed)

    def explain(self, name: str, outcome: Outcome) -> str:
        report = Report(outcome.error, "", outcome.cell, outcome.line)
        owner, _ = self._place(name, report)
        if outcome.error == "NotImplementedError" and owner not in ("", name):
            return f"`{name}` needs `{owner}`, which is not written yet."
        if outcome.error == "TypeError" and not outcome.cell:
            return f"`{name}` could not be called as the exercise states. Keep its arguments."
        why = self._root_cause(name) or f" {advice_on(outcome.error_text)}"
        return f"`{name}` {self._describe(name, report)}{why}".rstrip()

    def load(self, name: str) -> Loaded:
        if not self.outline.code_answers.get(name, True):
            literal = literal_of(name, self.submission.answers[name])
            if literal is not NO_LITERAL:
                self.values.setdefault(name, literal)
                return Loaded(is_defined=True, is_callable=False)
        return self._define(name)

    def _define(self, name: str) -> Loaded:
        answer = self.submission.answers[name]
        if answer.state != "found":
            raise Unusable(answer.problem or f"This check needs `{name}`, which is not answered.")
        while name not in self.loaded:
            self._try_loading(name, [s for s in answer.statements if s not in self.fatal])
        if not self.loaded[name].is_defined:
            status = self._skipped_as(name) or "failed"
            raise Unusable(f"`{name}` was never defined.{self._root_cause(name)}", status)
        return self.loaded[name]

    def public_failure(self, name: str, complaint: Callable[[], Any]) -> str:
        """What fails on the way to an answer, and a complaint about it, for the student to read."""
        assert not self.has_seen_hidden_data
        try:
            failures = [self._in_full(report) for report in self.load(name).failures[:3]]
            said = complaint()
        except (Died, Raised, Failure):
            return ""
        lines = [line[0].upper() + line[1:] for line in failures]
        return "\n".join([*lines, said]) if said else ""

    def visible_check(self, name: str, given: list[str]) -> str:
        said = self._ask("check", name, given, self.outline.exercises[name].check)
        # An object's address would make each run's feedback differ.
        said = re.sub(r" at 0x[0-9a-f]+", "", said) if isinstance(said, str) else ""
        return said[:1].upper() + said[1:]

    def typed_id(self) -> Any:
        if self.submission.answers[STUDENT_ID].state != "found":
            return ""
        try:
            typed = self.value(STUDENT_ID)
        except Failure:
            return ""
        return typed if isinstance(typed, str | int | float) and len(str(typed)) < 1000 else ""

    def _ask(self, *request: Any, **options: Any) -> Any:
        if self.budget.is_used_up:
            raise Died(f"did not finish within {self.budget.cpu_seconds:g} s", timed_out=True)
        self.has_asked = True
        try:
            return self.process.ask(self.budget, *request, **options)
        except TypeError as error:  # Only writing the request can raise it.
            raise CannotBePassed(error) from None
        finally:
            if not self.process.running:
                self.restart()

    def _try_loading(self, name: str, statements: list[Statement]) -> None:
        request = "load", name, pack(statements), self.forbid(name)
        try:
            self._offer_stand_ins(name)
            self.loaded[name] = self._ask(*request, read=read_loaded)
            self.errors += self.loaded[name].failures
        except Raised as raised:
            raise Unusable(f"Defining `{name}` raised {raised.report.error}.") from None
        except Died as died:
            index = self.process.progress
            is_known = index is not None and 0 <= index < len(statements)
            if index is None or not is_known or len(self.fatal) >= _MOST_FATAL_STATEMENTS:
                raise self._death(f"Defining `{name}`", died) from None
            self.fatal[statements[index]] = died
            self.budget = Budget(self.budget.cpu_seconds, self.budget.wall_seconds)

    def _offer_stand_ins(self, name: str) -> None:
        if functions := self.stand_ins.get(name):
            self._ask("stand_in", {each: self.process.offer(f) for each, f in functions.items()})

    def _note_error(self, name: str, report: Report) -> None:
        self.errors.append(report)

    def _death(self, subject: str, died: Died) -> Failure:
        self.ending = "timeout" if died.timed_out else self.ending or "crashed"
        if died.timed_out:
            advice = "Look for a loop that never ends, or work that grows too quickly."
            return Unusable(f"{subject} {died}. {advice}", "timeout")
        return Failure(f"{subject} {died}.")

    def _skipped_as(self, name: str) -> str:
        """The status of an answer that lacks a statement which hung or crashed."""
        needed = self.submission.answers[name].statements
        deaths = [self.fatal[statement] for statement in needed if statement in self.fatal]
        return ("timeout" if deaths[-1].timed_out else "crashed") if deaths else ""

    def _root_cause(self, name: str) -> str:
        """What went wrong first, among the statements that the answer needs."""
        for statement in self.submission.answers[name].statements:
            if statement in self.fatal:
                place = f"{statement.cell}, line {statement.line}"
                return f" It needs {place}, which {self.fatal[statement]}."
            if statement.problem:
                return f" It needs code that cannot run: {statement.problem}"
        for report in self.loaded[name].failures[:1] if name in self.loaded else ():
            if self.has_seen_hidden_data:
                return f" It needs code that {self._describe(name, report)}"
            return f" It needs code that fails: {self.shortened(self._in_full(report))}"
        return ""

    def _describe(self, name: str, report: Report) -> str:
        """An exception's type and line. Its text stays out, as it may hold hidden values."""
        owner, line = self._place(name, report)
        what = _FATAL_ERRORS.get(report.error, f"raised {report.error}")
        inside = f", inside `{owner}`" if owner not in ("", name) else ""
        return (
            f"{what} in {report.cell}, line {report.line}{inside}: {line}." if line else f"{what}."
        )

    def _place(self, name: str, report: Report) -> tuple[str, str]:
        """The function and the text of a line, if the notebook really has that line."""
        for statement in self.submission.answers[name].statements:
            lines = statement.source.split("\n")
            if statement.cell == report.cell and 0 <= report.line - statement.line < len(lines):
                owner = re.search(r"(?m)^def (\w+)", statement.source)
                text = lines[report.line - statement.line].strip()[:160].replace("`", "'")
                return owner[1] if owner else "", f"`{text}`"
        return "", ""

    def _in_full(self, report: Report) -> str:
        return f"{report.cell[:20]}, line {report.line} raised {report.text}"

    def shortened(self, text: str) -> str:
        return text if len(text) <= self.longest_text else text[: self.longest_text] + " …"


def _called(reply: Any) -> tuple[Any, bool, list[tuple[str, str, int]]]:
    match reply:
        case (value, bool(), [] | [(str(), str(), int())]):
            return value, reply[1], reply[2]
    raise Malformed


def read_loaded(reply: Any) -> Loaded:
    match reply:
        case (bool(is_defined), bool(is_callable), list(failures)):
            return Loaded(is_defined, is_callable, [*map(Report.read, failures[:20])])
    raise Malformed
