"""An assignment's hidden tests: collected by pytest once, then run for each submission."""

import inspect
import os
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import pytest

from ...base.tracebacks import blame, place
from ...grader import fixtures
from ...grader.answer_key import AnswerKey
from ...grader.answers import Call
from ...sandbox.process import MachineFault, NeedsLibraries

_UNUSED_PLUGINS = """
    cacheprovider capture faulthandler junitxml logging pastebin stepwise doctest debugging
    terminal terminalprogress threadexception unraisableexception warnings setuponly setupplan
"""
_OUR_MARKS = ("exercise", "weight", "seconds", "promise", "parametrize")
_limits: list[float] = []  # of the `cpu_limit` blocks that are open


class GraderOverran(Exception):
    pass


@dataclass(frozen=True)
class HiddenTest:
    item: pytest.Function
    title: str
    weight: float
    seconds: float


class Suite:
    """A pytest plugin. In place of pytest's own loop, it hands itself to `use`."""

    def __init__(self, key: AnswerKey, use: Callable[["Suite"], None]) -> None:
        self.key = key
        self.use = use
        self.paths = key.files.in_role("test")
        self.tests: dict[str, list[HiddenTest]] = defaultdict(list)
        self.promises: list[pytest.Function] = []
        self.strays: list[pytest.Function] = []  # tests that belong to no exercise
        self.faults: dict[str | None, str] = {}  # by exercise; under None, one that affects all
        self.common_calls: dict[HiddenTest, list[Call]] = {}  # that the reference got, and passed
        self.was_used = False
        self.escaped: BaseException | None = None

    def open(self) -> None:
        files = self.key.files
        if self.paths:
            folder = str(files.folder.parent)
            options = ["--assert=plain", "--import-mode=importlib"]
            options += ["--rootdir", folder, "--confcutdir", folder, "-o", "addopts="]
            options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
            # pytest would search the folder anew for each file that it is given.
            targets = {str(files.folder if p in files.exercises else p) for p in self.paths}
            sys.path.append(folder)
            for path, fault in self.key.catalogue.faults.items():
                self.faults[files.exercises.get(path)] = fault
            os.environ.pop("PYTEST_ADDOPTS", None)  # They are meant for the user's own runs.
            pytest.main([*options, "-p", fixtures.__name__, *sorted(targets)], plugins=[self])
        if self.escaped:
            raise self.escaped
        if not self.was_used:
            if self.paths:
                self.faults.setdefault(None, "autograder/conftest.py: pytest cannot load it.")
            self.use(self)

    def fault_of(self, exercise: str) -> str:
        """Why an exercise cannot be marked, if it cannot."""
        if fault := self.faults.get(None) or self.faults.get(exercise):
            return fault
        if not self.tests.get(exercise):
            path = place(self.key.files.path_for(exercise))
            return f"`{exercise}` has no hidden test. Write test_{exercise} in {path}."
        return ""

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[fixtures.KEY] = self.key

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A file that has failed once is not run again: it might end pytest itself."""
        return True if collection_path in self.key.catalogue.faults else None

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            exercise = self.key.files.exercises.get(node.path)
            self.faults.setdefault(exercise, blame(call.excinfo.value, node.path))

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item in session.items:
            if isinstance(item, pytest.Function) and item.path in self.paths:
                self._adopt(item)
        self.was_used = True
        try:
            self.use(self)
        except BaseException as error:  # pytest would swallow it
            self.escaped = error
        return True

    def _adopt(self, item: pytest.Function) -> None:
        exercise = fixtures.exercise_of(item, self.key)
        weight, seconds = _marked(item, "weight", 1), _marked(item, "seconds", 0)
        if item.get_closest_marker("promise"):
            self.promises.append(item)
        elif exercise is None:
            self.strays.append(item)
            # A misnamed test must not drop out of the marks of the answer that it calls.
            for called in self.key.outline.exercises.keys() & item.function.__code__.co_names:
                self.faults.setdefault(called, stray_fault(item))
        elif not all(
            isinstance(number, int | float) and number >= 0 for number in (weight, seconds)
        ):
            fault = f"{_place(item)}: `weight` and `seconds` take one number, 0 or more."
            self.faults.setdefault(exercise, fault)
        else:
            self.tests[exercise].append(HiddenTest(item, _title(item), weight, seconds))

    def run(
        self, item: pytest.Function, trial: fixtures.Trial, seconds: float
    ) -> BaseException | None:
        """Run one test with its fixtures, and return what it raised."""
        try:
            with cpu_limit(seconds):
                if _is_plain(item):
                    _call_directly(item, trial)
                else:
                    _run_with_pytest(item, trial)
        except (MachineFault, NeedsLibraries):
            raise
        except BaseException as error:
            return error
        return None


@lru_cache(maxsize=4096)
def _is_plain(item: pytest.Function) -> bool:
    """Whether a test needs nothing of pytest but our fixtures and its own parameters."""
    info, given = item._fixtureinfo, _parameters(item)
    # Our own fixtures take `request`. pytest makes a fixture of each parameter, too.
    used = {*item.fixturenames} - {"request"} | {*info.argnames}
    for name in used:
        makers = info.name2fixturedefs.get(name)
        origin = "_pytest.python" if name in given else fixtures.__name__
        if not makers or makers[-1].func.__module__ != origin:
            return False
    has_our_marks = all(mark.name in _OUR_MARKS for mark in item.iter_markers())
    return has_our_marks and item.cls is None and not inspect.iscoroutinefunction(item.function)


def _parameters(item: pytest.Function) -> dict[str, Any]:
    return item.callspec.params if hasattr(item, "callspec") else {}


def _call_directly(item: pytest.Function, trial: fixtures.Trial) -> None:
    """pytest takes as long to set up such a test as the test takes to run."""
    given = _parameters(item)
    item.obj(
        **{
            name: given[name] if name in given else fixtures.MAKERS[name](trial, item)
            for name in item._fixtureinfo.argnames
        }
    )


def _run_with_pytest(item: pytest.Function, trial: fixtures.Trial) -> None:
    item.stash[fixtures.TRIAL] = trial
    item._initrequest()
    try:
        item.session._setupstate.teardown_exact(item)  # leaves the last test's file
        item.ihook.pytest_runtest_setup(item=item)
        item.runtest()
    finally:
        # With the module as the next item, its fixtures live on for the next submission.
        item.ihook.pytest_runtest_teardown(item=item, nextitem=item.parent)
        del item.stash[fixtures.TRIAL]


@lru_cache(maxsize=4096)
def source_of(item: pytest.Function) -> Path:
    """The file that holds a test's code, which may be a helper."""
    return Path(item.reportinfo()[0])


def stray_fault(item: pytest.Function) -> str:
    advice = "Start its name with test_<id>, or delete it."
    return f"{_place(item)}: {item.originalname} belongs to no exercise. {advice}"


def _place(item: pytest.Function) -> str:
    return place(source_of(item), (item.location[1] or 0) + 1)


def _marked(item: pytest.Item, name: str, default: float) -> Any:
    marker = item.get_closest_marker(name)
    return next(iter(marker.args), None) if marker else default


def _title(item: pytest.Function) -> str:
    named = item.originalname.removeprefix("test_").replace("_", " ")
    title = (inspect.getdoc(item.function) or named).partition("\n")[0]
    for name, value in item.callspec.params.items() if hasattr(item, "callspec") else ():
        title = title.replace(f"{{{name}}}", str(value))
    return title


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """A grader that loops must not hang the class."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    _handle_overruns()
    _limits.append(seconds)
    outer_seconds, _ = signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, outer_seconds)
        _limits.pop()


@cache
def _handle_overruns() -> None:
    """Once, as setting a handler takes longer than many a test."""

    def overran(*_: object) -> None:
        if _limits:
            raise GraderOverran(f"the test itself ran for more than {_limits[-1]:g} s")

    signal.signal(signal.SIGVTALRM, overran)
