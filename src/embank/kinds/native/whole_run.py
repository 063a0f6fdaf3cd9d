"""A submission's answers as they stand after running its notebook from the top."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from emkit.notebook import Answer, Statement, Submission
from emkit.notebook.state import UNKNOWN

from ...course.settings import Limits
from ...grader.assertions import Failure
from ...sandbox.process import Raised, Report, StudentProcess
from ...sandbox.statements import pack
from ...sandbox.watchdog import Budget, Died
from ...sandbox.wire import Malformed
from .sandboxed import Loaded, SandboxedAnswers, Unusable, read_loaded

_TIME_LIMITS = 12  # for all the runs of one submission
_MOST_FATAL_STATEMENTS = 30


@dataclass
class WholeRun:
    """Each cell has a time limit of its own. A statement that is fatal is skipped from then on."""

    submission: Submission
    files: dict[str, bytes]
    process: StudentProcess
    limits: Limits
    fatal: dict[Statement, Died] = field(default_factory=dict)
    seconds: float = 0
    has_given_up: bool = False

    def run(
        self,
        stop: int,
        without: frozenset[Statement] = frozenset(),
        forbid: Iterable[str] = (),
        after_cell: Callable[[int], None] = lambda count: None,
    ) -> list[Report]:
        """Run so many cells in a fresh process, and return what they raised."""
        while not self.has_given_up:
            self.process.stop()
            failures = []
            try:
                self.ask("open_notebook", self.files, list(self.submission.answers), list(forbid))
                for count, cell in enumerate(self.submission.whole.cells[:stop], start=1):
                    kept = [s for s in cell if s not in self.fatal and s not in without]
                    failures += self._run_cell(kept)
                    after_cell(count)
            except (Died, Raised, AssertionError):
                self.has_given_up = True
            except _Skipped:
                self.has_given_up |= len(self.fatal) > _MOST_FATAL_STATEMENTS
            else:
                return failures
        self.process.stop()
        raise Unusable("The notebook could not be run from top to bottom within the limits.")

    def states(self, stops: dict[str, list[int]]) -> dict[tuple[str, int], str]:
        """What one run leaves of each answer at each of its stops."""
        states = {}

        def look(count: int) -> None:
            for name in stops:
                if count in stops[name]:
                    is_missing = self.submission.answers[name].state == "missing"
                    states[name, count] = self.ask("state", name, is_missing)

        self.run(max(map(max, stops.values())), after_cell=look)
        self.process.stop()
        return {
            place: state if isinstance(state, str) else UNKNOWN for place, state in states.items()
        }

    def ask(self, *request: Any, **options: Any) -> Any:
        budget = Budget(self.limits.cpu_seconds, self.limits.wall_seconds)
        if self.seconds > _TIME_LIMITS * self.limits.cpu_seconds:
            self.process.stop()
            self.process.progress = None
            raise Died("was not run, as time was up")
        try:
            return self.process.ask(budget, *request, **options)
        finally:
            self.seconds += budget.cpu_seconds if budget.is_used_up else budget.spent

    def _run_cell(self, statements: list[Statement]) -> list[Report]:
        try:
            return self.ask("run_cell", pack(statements), read=_reports)
        except (Died, Raised) as error:
            index = self.process.progress
            if index is None or not 0 <= index < len(statements):
                raise
            died = error if isinstance(error, Died) else Died("ran out of memory")
            self.fatal[statements[index]] = died
            raise _Skipped from None


class _Skipped(Exception):
    """The run must start again, without a statement."""


class WholeAnswers(SandboxedAnswers):
    """For trying one exercise at one stop. Each process is fresh, and serves nothing else."""

    def __init__(self, first: SandboxedAnswers, run: WholeRun, name: str, stop: int) -> None:
        submission = run.submission
        statements = tuple(s for cell in submission.whole.cells[:stop] for s in cell)
        answers = {n: Answer("found", a.text, statements) for n, a in submission.answers.items()}
        super().__init__(
            first.outline, replace(submission, answers=answers), run.process, first.longest_text
        )
        self.run, self.name, self.stop = run, name, stop
        # A follow-through reads the earlier answers that count, not this run's.
        self.values = {other: value for other, value in first.values.items() if other != name}
        self.failures: list[Report] | None = None

    def finish(self) -> None:
        self.restart()

    def restart(self) -> None:
        super().restart()
        self.failures = None

    def _try_loading(self, name: str, statements: list[Statement]) -> None:
        if self.failures is None:
            without = self.submission.whole.ruled_out(self.name)
            self.failures = self.run.run(self.stop, without, self.forbid(self.name))
        try:
            self._offer_stand_ins(name)
            self.loaded[name] = self._ask("adopt", name, read=read_loaded)
        except (Died, Raised):
            raise Failure(f"`{name}` could not be read.") from None
        if not self.loaded[name].is_defined:
            self._blame_failures(self.loaded[name])

    def _note_error(self, name: str, report: Report) -> None:
        super()._note_error(name, report)
        if report.error == "NameError":
            self._blame_failures(self.loaded[name])

    def _blame_failures(self, loaded: Loaded) -> None:
        """Most of what failed on the way has nothing to do with an answer that lacks nothing."""
        loaded.failures = self.failures or []
        self.errors += loaded.failures


def _reports(reply: Any) -> list[Report]:
    if not isinstance(reply, list):
        raise Malformed
    return [*map(Report.read, reply[:20])]
