"""Mark one exercise of one submission."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pytest

from emkit.compare import Mismatch
from emkit.notebook import Exercise
from emkit.notebook.outline import FUNCTION_KINDS

from ...base.tracebacks import blame
from ...engine.results import Check, ExerciseResult
from ...grader.answers import Call, TrustedAnswers, independent_copy, run_trusted
from ...grader.assertions import Failure
from ...grader.figures import Drawing
from ...grader.figures.sketch import sketch
from ...grader.fixtures import Trial
from ...sandbox.watchdog import Budget
from .baseline import filler_as_good
from .diagnosis import Diagnosis
from .evidence import Evidence, replay
from .pairs import rules_out_chance
from .patterns import observation
from .phrasing import joined, with_part
from .sandboxed import CannotBePassed, SandboxedAnswers, Unusable
from .stumbles import without_advice
from .suite import HiddenTest, Suite, source_of
from .suspects import Suspect

KEPT_IF_ARGUMENTS_CHANGE = 0.75
_MORE_SECONDS = 1
_CHANGES_ARGUMENTS = (
    "It changes an argument in place, so the caller's data is lost. Work on a copy, and avoid "
    "`-=`, `+=` and `.sort()` on an argument."
)


class GraderFault(Exception):
    """The instructor's code is at fault, so there is no mark."""


@dataclass
class TestRun:
    """One hidden test, run against the student's answer."""

    test: HiddenTest
    check: Check
    mistakes: tuple[str, ...] = ()
    calls: list[Call] = field(default_factory=list)
    not_reached: list[Call] = field(default_factory=list)  # as it stops at its first failure
    is_free: bool = False  # it passed, but earns nothing

    @property
    def failed(self) -> bool:
        return self.check.credit < 1 and not self.is_free


def unmarked(exercise: Exercise, status: Any, message: str, text: str = "") -> ExerciseResult:
    return ExerciseResult(
        status=status,
        score=None if status == "not_graded" else 0,
        max_score=exercise.points,
        message=message,
        title=exercise.title,
        kind=exercise.kind,
        outcome=exercise.outcome,
        answer=text,
    )


class Marker:
    def __init__(
        self,
        suite: Suite,
        answers: SandboxedAnswers,
        typed_id: Any,
        seed: bytes,
        explains: bool = True,
    ) -> None:
        self.suite = suite
        self.key = suite.key
        self.limits = suite.key.course.settings.limits
        self.answers = answers
        self.typed_id = typed_id
        self.seed = seed
        self.explains = explains
        self.calls: dict[str, list[Call]] = {}  # that each exercise's tests made
        self.diagnosed: dict[str, Suspect | None] = {}  # the likeliest mistake of each function
        answers.expected = self._expected

    def mark(self, exercise: Exercise) -> ExerciseResult:
        answer = self.answers.submission.answers[exercise.id]
        if answer.state == "missing":
            return unmarked(exercise, "missing", "There is no answer.")
        if exercise.kind == "written":
            waiting = answer.problem or "A person marks this answer."
            return unmarked(exercise, "manual", waiting, answer.text)
        if answer.state != "found":
            return unmarked(exercise, "failed", answer.problem or "", answer.text)
        try:
            return self._test(exercise, unmarked(exercise, "failed", "", answer.text))
        except GraderFault as fault:
            return unmarked(exercise, "not_graded", f"The grader failed: {fault}", answer.text)
        finally:
            self.answers.finish()

    def budget(self, exercise: str) -> Budget:
        tests = self.suite.tests.get(exercise, [])
        seconds = max([self.limits.cpu_seconds, *(test.seconds for test in tests)])
        return Budget(seconds, self.limits.wall_seconds * seconds / self.limits.cpu_seconds)

    def _test(self, exercise: Exercise, result: ExerciseResult) -> ExerciseResult:
        if fault := self.suite.fault_of(exercise.id):
            raise GraderFault(fault)
        tests = self.suite.tests[exercise.id]
        if exercise.kind == "plot" and self.answers.has_seen_hidden_data:
            self.answers.restart()
        self.answers.begin(self.budget(exercise.id))
        try:
            self.answers.load(exercise.id)
        except Unusable as unusable:
            return unmarked(exercise, unusable.status, str(unusable), result.answer)
        runs = [self._run_test(exercise.id, test) for test in tests]
        if self.answers.refusal:
            return unmarked(exercise, "failed", self.answers.refusal, result.answer)
        self._withhold_free_marks(exercise, runs)
        weights = (
            [test.weight for test in tests] if any(t.weight for t in tests) else [1] * len(tests)
        )
        share = sum(w * a.check.credit for w, a in zip(weights, runs, strict=True)) / sum(weights)
        result.checks = [run.check for run in runs]
        if any(call.outcome.changed_arguments for call in self._own(exercise, self.answers.calls)):
            share *= KEPT_IF_ARGUMENTS_CHANGE
            title = "Leaves its arguments unchanged."
            result.checks.append(Check(title=title, credit=0, message=_CHANGES_ARGUMENTS))
        result.score = round(share * exercise.points, 4)
        if share > 1 - 1e-9:
            result.status = "passed"
        else:
            status: Any = self.answers.ending or ("partial" if share else "failed")
            result.status = status
            if self.explains:
                self._explain(exercise, runs, result)
        self.calls[exercise.id] = self.answers.calls
        result.picture = _sketched(self.answers.public_drawing)
        return result

    def _withhold_free_marks(self, exercise: Exercise, runs: list[TestRun]) -> None:
        """An answer that does no better than a filler of the right shape has shown nothing."""
        credits = {run.test: run.check.credit for run in runs}
        is_partial = any(credits.values()) and min(credits.values()) < 1
        if exercise.kind not in ("function", "repair") or not is_partial:
            return
        if fill := filler_as_good(self.suite, exercise.id, credits, self.typed_id, self.seed):
            for run in runs:
                if run.check.credit:
                    run.is_free = run.check.credit == 1
                    why = f"Returning {fill} does as well, so this counts only with another check."
                    run.check.credit, run.check.message = 0, f"{run.check.message} {why}".strip()

    def _run_test(self, exercise: str, test: HiddenTest) -> TestRun:
        if self.answers.ending == "timeout":
            return TestRun(test, Check(title=test.title, credit=0, message="Not run: time was up."))
        trial = Trial(self.key, self.answers, self.typed_id, self.seed)
        self.answers.holds_hidden_data = lambda: trial.holds_hidden_data
        earlier = len(self.answers.calls)
        error = self._run(test, trial)
        check = Check(title=test.title, credit=1, message=" ".join(trial.remarks[:1]))
        run = TestRun(test, check, calls=self.answers.calls[earlier:])
        if error is None:
            return run
        run.not_reached = self._rule_out_grader_fault(exercise, test, error)[len(run.calls) :]
        check.credit, check.message = 0, ""
        if isinstance(error, Failure):
            check.credit, run.mistakes = error.credit, error.mistakes
        if isinstance(error, Mismatch):
            check.message = str(error)[: 2 * self.limits.output_characters]
        elif not isinstance(error, AssertionError | pytest.fail.Exception):
            check.message = "The result does not have the type or shape that the exercise states."
        return run

    def _run(self, test: HiddenTest, trial: Trial) -> BaseException | None:
        seconds = 3 * max(self.limits.cpu_seconds, test.seconds, 5)
        return self.suite.run(test.item, trial, seconds)

    def _rule_out_grader_fault(
        self, exercise: str, test: HiddenTest, error: BaseException
    ) -> list[Call]:
        """A failure counts only if the reference passes the same test. Returns the calls it got."""
        path = source_of(test.item)
        if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
            raise GraderFault(f"{blame(error, path)}. A skipped test gives no mark.")
        if isinstance(error, CannotBePassed):
            raise GraderFault(f"{blame(error, path)}.")
        # Drawing is slow, and a test that asks for nothing personal runs alike for everyone.
        is_plot = self.answers.is_plot(exercise)
        is_common = is_plot and {*test.item.fixturenames} <= {"student", "request"}
        if is_common and test in self.suite.common_calls:
            return self.suite.common_calls[test]
        try:
            reference = TrustedAnswers(self.key.outline, self.key.names(self.typed_id))
        except Exception as broken:
            raise GraderFault(
                blame(broken, self.key.course.solutions(self.key.assignment))
            ) from None
        trial = Trial(self.key, reference, self.typed_id, self.seed)
        if control := self._run(test, trial):
            raise GraderFault(f"{blame(control, path)}. The reference fails it too.")
        # The reference passes without any follow-through, so a broken one is sought apart.
        if not isinstance(error, AssertionError) and any(audit() for audit in trial.follow_audits):
            raise GraderFault(f"{blame(error, path)}. Its follow-through fails.")
        if is_common:
            self.suite.common_calls[test] = reference.calls
        return reference.calls

    def _expected(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """The reference's result with its tables, if it has any."""
        reference = self.key.names(self.typed_id)[name]
        try:
            return run_trusted(reference, args, kwargs, detach=True).tables
        except Exception:  # A test may pass what the reference refuses.
            return None

    def _explain(self, exercise: Exercise, runs: list[TestRun], result: ExerciseResult) -> None:
        written = {each.name: each for each in reversed(self.key.catalogue.of(exercise.id))}
        named = [name for run in runs for name in run.mistakes if name in written]
        result.hints = {name: with_part(written[name]) for name in named}
        observed = ""
        if exercise.kind in FUNCTION_KINDS and exercise.kind != "plot" and not self.answers.ending:
            evidence = self._evidence(exercise, runs)
            diagnose = partial(Diagnosis, self.key, exercise.id, self.typed_id)
            # numpy refuses some results, such as a whole number that no float can hold.
            with suppress(TypeError, OverflowError, MemoryError):
                diagnosis = diagnose(evidence)
                result.hints = diagnosis.hints(by_symptom=result.hints)
                self.diagnosed[exercise.id] = diagnosis.likeliest
                is_open = not result.hints and not rules_out_chance(evidence)
                if is_open and (more := self._more_evidence(exercise, runs)):
                    result.hints = diagnose(evidence + more).hints(by_symptom={})
            observed = observation(evidence)
        result.see = {n: written[n].see for n in result.hints if n in written and written[n].see}
        result.mistake = next(iter(result.hints), None)
        if result.hints:
            for check in result.checks:
                check.message = without_advice(check.message)
        free = [run.check for run in runs if run.is_free]
        failed = [check for check in result.checks if check.credit < 1 and check not in free]
        first = next((check.message for check in failed if check.message), "")
        seen = observed or first or f"This does not hold: {failed[0].title}"
        result.message = joined(exercise.kind, list(result.hints.values())) or seen

    def _evidence(self, exercise: Exercise, runs: list[TestRun]) -> list[Evidence]:
        reference = self.key.names(self.typed_id)[exercise.id]
        return [
            Evidence(
                call,
                replay(reference, call),
                run.failed or call.outcome.changed_arguments,
            )
            for run in runs
            for call in self._own(exercise, run.calls)[:12]
        ]

    def _more_evidence(self, exercise: Exercise, runs: list[TestRun]) -> list[Evidence]:
        """The calls that the failed tests would have gone on to make. No mark depends on them."""
        answers, reference = self.answers, self.key.names(self.typed_id)[exercise.id]
        calls = [call for run in runs for call in self._own(exercise, run.not_reached)[:4]]
        errors, answers.errors = answers.errors, []
        answers.budget = Budget(_MORE_SECONDS, answers.budget.wall_seconds)
        answers.holds_hidden_data = lambda: True
        found = []
        with suppress(Mismatch, CannotBePassed):
            for call in calls:
                outcome = answers.invoke(call.name, *independent_copy((call.args, call.kwargs)))
                own = replace(call, outcome=outcome)
                found.append(Evidence(own, replay(reference, call), in_failed_test=True))
        answers.errors = errors
        return found

    @staticmethod
    def _own(exercise: Exercise, calls: list[Call]) -> list[Call]:
        return [call for call in calls if call.name == exercise.id]


def _sketched(drawn: Any) -> str:
    try:
        return sketch(Drawing.from_data(drawn)) if drawn and drawn["panels"] else ""
    except (ValueError, TypeError, LookupError, ArithmeticError):
        return ""
