"""What `embank verify` demands of an assignment's grader."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from emkit.forms import Choice
from emkit.notebook.outline import FUNCTION_KINDS

from ..base.tracebacks import blame, place
from ..course import Course
from ..course.seen import SeenMistake
from ..engine.jobs import Job
from ..engine.pool import Pool
from ..engine.results import ExerciseResult, Result
from ..grader.answer_key import AnswerKey
from ..grader.answers import TrustedAnswers
from ..grader.fillers import FILLS
from ..grader.fixtures import Trial
from ..grader.mistakes import Mistake
from ..grader.solution import EditError
from ..kinds.native.assignment import NativeAssignment
from ..kinds.native.baseline import filler_credit, passes_every_test
from ..kinds.native.recognising import notebook_with
from ..kinds.native.suite import Suite, source_of, stray_fault
from .links import dead_links, unknown_mistakes
from .mutants import mutants
from .samples import Sample, Samples

IDS = [f"{4100000 + 7919 * number}" for number in range(200)]
LEAST_KILLED = 0.95
_SEEDS_WHEN_DEEP = 3
_PROMISE_SECONDS = 60


@dataclass
class Findings:
    assignment: str
    exercises: int = 0
    mistakes: int = 0
    alternatives: int = 0
    mutants: int = 0  # without those declared equivalent
    survivors: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth a line, but no failure


Case = tuple[Job, Callable[[Result], None]]


class Proof:
    def __init__(self, course: Course, assignment: str, deep: bool) -> None:
        self.key = AnswerKey(course, assignment)
        self.deep = deep
        self.exercises = self.key.outline.exercises
        self.findings = Findings(assignment, len(self.exercises))
        self.problems = self.findings.problems
        self.samples = Samples(self.key)
        self.broken: set[str] = set()  # exercises whose one fault would fail every other case

    def run(self, pool: Pool, advance: Callable[[int], None]) -> Findings:
        """`advance` is told the number of cases, each time that one is finished."""
        with self.key.among_data():
            Suite(self.key, self._check_suite).open()
            self._check_files()
            self.problems.extend(dead_links(self.key))
            self._check_choices()
            self.problems.extend(unknown_mistakes(self.key))
            cases = [*self._whole_notebooks(), *self._alternatives(), *self._mistakes()]
            cases += self._seen()
        cases += self._mutants() if self.deep else []
        variant = NativeAssignment(self.key.course, self.key.assignment)
        results = pool.grade([(variant, job) for job, _ in cases])
        finished = {}
        for index, result in results:
            finished[index] = result
            advance(len(cases))
        for index, (job, judge) in enumerate(cases):
            if self.broken.intersection(job.only or ()):
                continue
            if finished[index].exercises:
                judge(finished[index])
            else:
                self.problems.append(f"{self.key.assignment}: {finished[index].reason}")
        found = self.findings
        if len(found.survivors) > (1 - LEAST_KILLED) * found.mutants + 1e-9:
            self.problems.append(
                f"{self.key.assignment}: {len(found.survivors)} of {found.mutants} mutants "
                "survive. Add inputs on which they differ, or declare them with "
                "equivalent_mutant(…)."
            )
        self.problems[:] = dict.fromkeys(self.problems)
        return found

    def _file(self, exercise: str, role: str = "test") -> str:
        """Where the instructor keeps this of an exercise."""
        own, whole = (
            self.key.files.path_for(exercise),
            self.key.course.grader(self.key.assignment, role),
        )
        return place(whole if whole.exists() and not own.exists() else own)

    def _check_files(self) -> None:
        self.problems.extend(self.samples.faults.values())
        dropped = self.key.generated.dropped
        for path in self.key.files.left_over():
            if path.stem not in dropped:
                self.findings.notes.append(f"{place(path)} is ignored: no exercise has that name.")
        strays: dict[str, Mistake] = {}
        for mistake in self.key.catalogue.mistakes:
            if mistake.exercise not in (*self.exercises, *dropped):
                strays.setdefault(mistake.exercise, mistake)
        for name, first in strays.items():
            self.problems.append(
                f"{place(first.path, first.line)}: Mistakes are declared for `{name}`, which is "
                "no exercise. Rename or delete them."
            )

    def _job(self, changes: dict[str, str], typed_id: str, only: str = "", seed: int = 0) -> Job:
        text = self.samples.notebook(self.samples.reference | changes, typed_id)
        student = f"verify-{typed_id}-{seed}"
        return Job(student, text=text, only=[only] * bool(only), explain=False)

    def _whole_notebooks(self) -> Iterator[Case]:
        def solved(result: Result) -> None:
            for name, each in result.exercises.items():
                if each.status not in ("passed", "manual") and name not in self.broken:
                    self.broken.add(name)
                    self.problems.append(
                        f"{self._file(name)}: The reference of `{name}` does not earn full marks "
                        f"for the id '{result.typed_id}'. {_why(each)}"
                    )

        def blank(result: Result) -> None:
            for name, each in result.exercises.items():
                if each.status != "missing":
                    self.problems.append(
                        f"source/{self.key.assignment}.py: The blank `{name}` counts as an answer "
                        f"({each.status}). Put all of the answer between the solution markers."
                    )

        for typed_id in ["", *IDS[: None if self.deep else 1]]:
            yield self._job({}, typed_id), solved
        yield Job("verify-blank", text=self.samples.notebook({})), blank

    def _seeds(self) -> range:
        return range(_SEEDS_WHEN_DEEP if self.deep else 1)

    def _alternatives(self) -> Iterator[Case]:
        def accepted(sample: Sample) -> Callable[[Result], None]:
            def judge(result: Result) -> None:
                if (each := result.exercises[sample.exercise]).status != "passed":
                    self.problems.append(
                        f"{sample.place}: `{sample.name}` loses marks. {_why(each)}"
                    )

            return judge

        alternatives = self.samples.alternatives
        self.findings.alternatives = len(alternatives)
        for name in sorted(
            self.exercises.keys() - self.broken - {s.exercise for s in alternatives}
        ):
            if self.exercises[name].kind in FUNCTION_KINDS and alternatives:
                self.problems.append(
                    f"{self._file(name, 'alternatives')}: `{name}` has no right answer in another "
                    f"style. Add one, named {name}__<style>."
                )
        for sample in alternatives:
            for seed in self._seeds():
                job = self._job({sample.exercise: sample.source}, "", sample.exercise, seed)
                yield job, accepted(sample)

    def _mistakes(self) -> Iterator[Case]:
        def named(sample: Sample) -> Callable[[Result], None]:
            def judge(result: Result) -> None:
                each = result.exercises[sample.exercise]
                subject = f"{sample.place}: `{sample.name}` of `{sample.exercise}`"
                if each.status == "not_graded":
                    self.broken.add(sample.exercise)
                    self.problems.append(each.message)
                elif each.status == "passed":
                    advice = "Add an input on which it differs from the reference."
                    self.problems.append(f"{subject} passes every test. {advice}")
                elif sample.name not in each.hints and each.mistake:
                    advice = "Add an input on which the two differ."
                    self.problems.append(f"{subject} is taken for `{each.mistake}`. {advice}")
                elif sample.name not in each.hints:
                    self.problems.append(f"{subject} does not get its hint. {_why(each)}")

            return judge

        self.findings.mistakes = len(self.key.catalogue.mistakes)
        for mistake in self.key.catalogue.mistakes:
            if mistake.exercise in self.broken or mistake.exercise not in self.exercises:
                continue
            if found := self._sample_of(mistake):
                typed_id, sample = found
                for seed in self._seeds() if mistake.is_code else [0]:
                    job = self._job(
                        {sample.exercise: sample.source}, typed_id, sample.exercise, seed
                    )
                    yield job, named(sample)

    def _seen(self) -> Iterator[Case]:
        def named(path: Path, seen: SeenMistake) -> Callable[[Result], None]:
            def judge(result: Result) -> None:
                each = result.exercises[seen.exercise]
                if not each.hints:
                    self.problems.append(
                        f"{place(path)}: This answer no longer gets its hint, as its status is "
                        f"{each.status}. Mend the file, or delete it."
                    )
                elif seen.name not in each.hints:
                    note = f"{place(path)} is not needed: `{each.mistake}` explains that answer."
                    self.findings.notes.append(note)

            return judge

        for path, seen in self.key.seen.items():
            if seen.exercise in self.exercises:
                self.findings.mistakes += 1
                text = notebook_with(self.key, seen)
                job = Job("verify-seen", text=text, only=[seen.exercise], explain=False)
                yield job, named(path, seen)

    def _sample_of(self, mistake: Mistake) -> tuple[str, Sample] | None:
        subject = f"{place(mistake.path, mistake.line)}: `{mistake.name}`"
        if mistake.is_code != (self.exercises[mistake.exercise].kind in FUNCTION_KINDS):
            fitting = "wrong_answers" if mistake.is_code else "wrong_edits or @mistake"
            kind = self.exercises[mistake.exercise].kind
            self.problems.append(f"{subject} does not suit a {kind} exercise. Use {fitting}.")
            return None
        if not mistake.is_code and mistake.part not in self.key.forms(mistake.exercise):
            self.problems.append(f"{subject} must name a part of `{mistake.exercise}` with part=….")
            return None
        try:
            for typed_id in ["", *IDS[:60]]:
                if sample := self.samples.mistaken(mistake, typed_id):
                    return typed_id, sample
        except EditError as error:
            self.problems.append(f"{subject} does not apply. {error}")
            return None
        except Exception as error:
            self.problems.append(blame(error, mistake.path))
            return None
        self.problems.append(
            f"{subject} is unreadable, or equals the key or an earlier mistake. Change its value."
        )
        return None

    def _mutants(self) -> Iterator[Case]:
        def killed(label: str) -> Callable[[Result], None]:
            def judge(result: Result) -> None:
                self.findings.mutants += 1
                if all(each.status == "passed" for each in result.exercises.values()):
                    self.findings.survivors.append(label)

            return judge

        for name, exercise in self.exercises.items():
            # Most constants in a plot are matters of taste.
            for mutant in (
                mutants(self.samples.marked_up[name])
                if exercise.kind in ("function", "repair")
                else ()
            ):
                if (name, mutant.description) not in self.key.catalogue.equivalent_mutants:
                    job = replace(self._job({name: mutant.source}, "", name), diagnose=False)
                    yield job, killed(f"{name}: {mutant.description}")

    def _check_choices(self) -> None:
        """Every wrong option has its explanation."""
        reference = self.key.reference("")
        for name, exercise in self.exercises.items():
            if exercise.kind in (*FUNCTION_KINDS, "written") or name in self.broken:
                continue
            try:
                forms = self.key.forms(name)
                for part, form in forms.items():
                    key = getattr(reference, name)
                    if isinstance(form, Choice):
                        values = [
                            m.value_for(reference)
                            for m in self.key.catalogue.of(name)
                            if m.part == part
                        ]
                        values.append(key if part is None else key[part])
                        covered = {form.read_key(value) for value in values if value is not None}
                        if bare := [label for label in form.labels if label not in covered]:
                            self.problems.append(
                                f"{self._file(name, 'mistakes')}: In `{name}`, no "
                                f"wrong_answer explains {part or 'the option'} {', '.join(bare)}."
                            )
            except Exception as error:
                self.problems.append(
                    f"source/{self.key.assignment}.py: The check, key or wrong answers of `{name}` "
                    f"raise {type(error).__name__}: {error}"
                )

    def _check_suite(self, suite: Suite) -> None:
        self.problems.extend(map(stray_fault, suite.strays))
        for name, exercise in self.exercises.items():
            if exercise.kind != "written" and (fault := suite.fault_of(name)):
                self.broken.add(name)
                self.problems.append(fault)
        for name, fault in follow_through_faults(suite):
            self.broken.add(name)
            self.problems.append(fault)
        self.findings.notes.extend(free_tests(suite))
        self._check_promises(suite)

    def _check_promises(self, suite: Suite) -> None:
        promises = list(suite.promises)
        for typed_id in ["", *IDS[: None if self.deep else 1]]:
            for promise in list(promises):
                answers = TrustedAnswers(self.key.outline, {})
                trial = Trial(self.key, answers, typed_id, typed_id.encode())
                if error := suite.run(promise, trial, _PROMISE_SECONDS):
                    promises.remove(promise)
                    self.problems.append(
                        f"{blame(error, source_of(promise))}. "
                        f"{promise.name} fails for the id '{typed_id}'."
                    )


def follow_through_faults(suite: Suite) -> Iterator[tuple[str, str]]:
    """A broken `follow` would otherwise fail in silence, and charge twice for one slip."""
    for name, test in ((name, test) for name, tests in suite.tests.items() for test in tests):
        if "answer" in test.item.fixturenames:
            trial = Trial(suite.key, TrustedAnswers(suite.key.outline, suite.key.names("")))
            suite.run(test.item, trial, _PROMISE_SECONDS)
            for fault in filter(None, (audit() for audit in trial.follow_audits)):
                yield name, f"{place(source_of(test.item))}: {fault}"


def free_tests(suite: Suite) -> Iterator[str]:
    """The tests that give marks to a filler, and what the marker does about it."""
    for name, tests in suite.tests.items():
        if suite.key.outline.exercises[name].kind not in ("function", "repair") or not tests:
            continue
        if whole := [fill for fill in FILLS if passes_every_test(suite, name, fill)]:
            yield (
                f"{place(source_of(tests[0].item))}: `{name}` gets full marks for returning "
                f"{whole[0]}. Add a test of its values."
            )
            continue
        for test in tests:
            if fills := [fill for fill in FILLS if filler_credit(suite, name, test, fill)]:
                yield (
                    f"{place(source_of(test.item))}: {test.item.name} gives marks for returning "
                    f"{fills[0]}, so it counts only for an answer that passes more."
                )


def _why(result: ExerciseResult) -> str:
    failed = next((check for check in result.checks if check.credit < 1), None)
    return f"It fails '{failed.title}' {failed.message}".strip() if failed else result.message
