"""The pytest plugin behind every grader. Alone, it puts the reference in the student's place."""

import hmac
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import pytest

from ..course import Course
from .answer_key import AnswerKey, Reference, key_of
from .answers import Answers, Student, TrustedAnswers
from .files import PACKAGE
from .typed import TypedAnswer


@dataclass
class Trial:
    """Whose answers one run of one test looks at."""

    key: AnswerKey
    answers: Answers
    typed_id: Any = ""
    seed: bytes = b""
    generator: np.random.Generator | None = None
    untouched_state: object = None
    remarks: list[str] = field(default_factory=list)
    follow_audits: list[Callable[[], str]] = field(default_factory=list)

    @property
    def holds_hidden_data(self) -> bool:
        if self.key.hidden:  # Compiled code can read a file unseen, and a module can keep it.
            return True
        return self.generator is not None and _state(self.generator) != self.untouched_state


TRIAL = pytest.StashKey[Trial]()
KEY = pytest.StashKey[AnswerKey]()


def pytest_configure(config: pytest.Config) -> None:
    for marker in (
        "exercise(id): the exercise that a test belongs to, if its name does not say",
        "weight(n): the test's share of its exercise's points",
        "seconds(n): raises the exercise's limit on CPU time",
        "promise: an unscored test that personal data shows what the text promises",
    ):
        config.addinivalue_line("markers", marker)
    pytest.register_assert_rewrite(PACKAGE)


def _key(config: pytest.Config, path: Path) -> AnswerKey:
    if KEY in config.stash:
        return config.stash[KEY]
    if _is_in_grader_folder(path):
        return key_of(path.parents[2], path.parent.name)
    return key_of(path.parents[1], path.stem.removeprefix("test_"))


def _is_in_grader_folder(path: Path) -> bool:
    course, assignment = Course(path.parent.parent.parent), path.parent.name
    return path.parent == course.grader_folder(assignment) and course.master(assignment).exists()


class ExerciseFile(pytest.Module):
    def _getobj(self) -> ModuleType:
        return _key(self.config, self.path).catalogue.module(self.path)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """In an assignment's folder, the tests are in the files that are named after exercises."""
    collectors = yield
    if not _is_in_grader_folder(file_path):
        return collectors
    if file_path in _key(parent.config, file_path).files.exercises:
        return [ExerciseFile.from_parent(parent, path=file_path)]
    return []


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    with _among_data(collector):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, Any, Any]:
    with _among_data(item):
        return (yield)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """The tests of a dropped exercise may stand in a file that serves the whole assignment."""

    def is_dropped(item: pytest.Item) -> bool:
        key = _key_if_any(item)
        return key is not None and exercise_of(item, key) in key.generated.dropped

    items[:] = [item for item in items if not is_dropped(item)]


def _key_if_any(node: pytest.Item | pytest.Collector) -> AnswerKey | None:
    """pytest may be running other tests too."""
    path = node.path
    if KEY not in node.config.stash and not _is_in_grader_folder(path):
        course, name = Course(path.parent.parent), path.stem.removeprefix("test_")
        if path != course.grader(name) or not course.master(name).exists():
            return None
    return _key(node.config, path)


def _among_data(node: pytest.Item | pytest.Collector) -> AbstractContextManager[None]:
    key = _key_if_any(node) if isinstance(node, pytest.Item | pytest.Module) else None
    return key.among_data() if key else nullcontext()


@lru_cache(maxsize=4096)
def exercise_of(item: pytest.Item, key: AnswerKey) -> str | None:
    if marker := item.get_closest_marker("exercise"):
        name = marker.args[0]
        return name if name in (*key.outline.exercises, *key.generated.dropped) else None
    return key.files.exercises.get(item.path) or key.exercise_of(item.name.partition("[")[0])


def _trial(request: pytest.FixtureRequest) -> Trial:
    if TRIAL not in request.node.stash:
        key = _key(request.config, request.path)
        request.node.stash[TRIAL] = Trial(key, TrustedAnswers(key.outline, key.names("")))
    return request.node.stash[TRIAL]


def _state(generator: np.random.Generator) -> object:
    seeds: Any = generator.bit_generator.seed_seq
    return generator.bit_generator.state, seeds.n_children_spawned


def _student(trial: Trial, item: pytest.Item) -> Student:
    dropped = trial.key.generated.dropped
    return Student(
        trial.answers, dropped, lambda: trial.key.reference(trial.typed_id), trial.key.hidden
    )


def _reference(trial: Trial, item: pytest.Item) -> Reference:
    return trial.key.reference(trial.typed_id)


def _rng(trial: Trial, item: pytest.Item) -> np.random.Generator:
    test = f"{trial.key.assignment}/{item.nodeid.partition('::')[2]}"
    entropy = hmac.digest(trial.seed, test.encode(), "sha256")
    trial.generator = np.random.default_rng(int.from_bytes(entropy))
    trial.untouched_state = _state(trial.generator)
    return trial.generator


def _answer(trial: Trial, item: pytest.Item) -> TypedAnswer:
    exercise = exercise_of(item, trial.key)
    if exercise is None:
        raise LookupError(f"{item.name} starts with no exercise's id")
    typed = TypedAnswer(trial.key, exercise, trial.answers, trial.typed_id)
    trial.remarks, trial.follow_audits = typed.remarks, typed.follow_audits
    return typed


Maker = Callable[[Trial, pytest.Item], object]
MAKERS: dict[str, Maker] = {
    "student": _student,
    "reference": _reference,
    "rng": _rng,
    "answer": _answer,
}


def _as_fixture(name: str) -> object:
    def fixture(request: pytest.FixtureRequest) -> object:
        return MAKERS[name](_trial(request), request.node)

    return pytest.fixture(fixture, name=name)


student, reference, rng, answer = map(_as_fixture, MAKERS)
