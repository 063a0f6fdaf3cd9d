"""What runs in a student's process. It obeys the judge, which trusts nothing that it says."""

import builtins
import io
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from emkit import check
from emkit.drawing import capture
from emkit.notebook import Statement
from emkit.notebook.guard import GUARD
from emkit.notebook.run import (
    Raised,
    fresh_namespace,
    locate,
    open_main,
    open_notebook,
    run_statements,
    summary,
)
from emkit.notebook.state import state_of
from emkit.plain import is_unchanged, snapshot, to_plain

from . import lending, probe, scratch, stack, wire
from .channel import Channel, TooLarge
from .statements import unpack

_LONGEST_TEXT = 20_000


class _Discard(io.TextIOWrapper):
    def write(self, text: str) -> int:
        return len(text)


def settle_in(folder: Path) -> None:
    """Leave the process nothing of its surroundings but the scratch folder."""
    os.chdir(folder)
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.endswith(("THREADS", "ROOT", "LOCKING"))
    }
    os.environ.clear()
    os.environ.update(kept, HOME=str(folder), TMPDIR=str(folder))
    tempfile.tempdir = str(folder)
    sys.argv = ["notebook"]
    sys.dont_write_bytecode = True
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = _Discard(open(os.devnull, "wb"), encoding="utf-8")  # noqa: SIM115


class Worker:
    load_libraries = staticmethod(stack.load)
    do_probe = staticmethod(probe.attempt_all)

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.namespaces: dict[str, dict[str, Any]] = {}
        self.notebook: dict[str, Any] = {}  # the namespace of a run from the top
        self.proxies: dict[int, Any] = {}
        self.stand_ins: dict[str, Callable[..., Any]] = {}
        self.lent: list[Any] = []
        self.speaking = threading.RLock()
        self.baseline = stack.Baseline()
        self.files = scratch.contents(tempfile.gettempdir())  # those that the assignment ships
        if any(path.endswith(".py") for path in self.files):
            sys.path.append(tempfile.gettempdir())
        if not stack.has_all_libraries():
            sys.meta_path.insert(0, stack.LeaveOnLargeImport)

    def serve(self) -> None:
        self._send("ready")
        while True:
            command, *arguments = self._receive()
            self._answer(getattr(self, f"do_{command}"), *arguments)

    def _answer(self, task: Callable[..., Any], *arguments: Any) -> None:
        try:
            reply = ("done", task(*arguments))
        except BaseException as error:
            reply = ("raised", _report(locate(error)))
        try:
            self._send(*reply)
        except (TooLarge, MemoryError):
            self._send("too large")

    def do_stand_in(self, numbers: dict[str, int]) -> None:
        """These functions of the judge replace the notebook's own in the answer that comes next."""

        def lending_to(number: int) -> Callable[..., Any]:
            def stand_in(*args: Any, **kwargs: Any) -> Any:
                with self.speaking:
                    earlier = len(self.lent)
                    try:
                        args, kwargs = lending.lend((args, kwargs), self.lent)
                        return lending.as_numpy(self._call_back(number, args, kwargs))
                    finally:
                        del self.lent[earlier:]

            return stand_in

        self.stand_ins = {name: lending_to(number) for name, number in numbers.items()}

    def do_load(self, name: str, statements: list[bytes], forbid: list[str]) -> tuple[Any, ...]:
        """Define an answer in a namespace of its own."""
        stack.reset()
        GUARD.watch(forbid)
        namespace = self.namespaces[name] = open_main()
        stand_ins, self.stand_ins = self.stand_ins, {}

        def before(index: int) -> None:
            namespace.update(stand_ins)
            self._send("at", index)

        failures = run_statements(self._unpacked(statements), namespace, before)
        namespace.update(stand_ins)
        return name in namespace, callable(namespace.get(name)), [*map(_report, failures[:20])]

    def do_open_notebook(
        self, files: dict[str, bytes], answers: list[str], forbid: list[str]
    ) -> None:
        stack.reset()
        GUARD.watch(forbid)
        self.notebook = open_notebook(files, answers)

    def do_run_cell(self, statements: list[bytes]) -> list[tuple[Any, ...]]:
        failures = []
        for index, statement in enumerate(self._unpacked(statements)):
            self._send("at", index)
            with check.collecting():
                failures += run_statements([statement], self.notebook)
            if failures and isinstance(failures[-1].error, MemoryError):
                raise MemoryError  # What it has piled up would starve the cells below.
        return [*map(_report, failures[:20])]

    def do_adopt(self, name: str) -> tuple[Any, ...]:
        """Take an answer from the run. It meets the same random numbers as in its first try."""
        stack.seed()
        self.namespaces[name] = self.notebook
        self.notebook.update(self.stand_ins)
        return name in self.notebook, callable(self.notebook.get(name)), []

    def do_state(self, name: str, is_missing: bool) -> str:
        return state_of(name, self.namespaces.get(name, self.notebook), GUARD.folder, is_missing)

    def do_value(self, name: str) -> Any:
        return to_plain(self.namespaces[name][name], arrays=False)

    def do_call(
        self,
        name: str,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        draws: bool,
        forbid: list[str],
    ) -> tuple[Any, ...]:
        function, before = self.namespaces[name][name], snapshot((args, kwargs))

        def watched(*args: Any, **kwargs: Any) -> Any:
            with GUARD.enforcing(forbid, function):
                result = function(*args, **kwargs)
                return result if draws else to_plain(result, tables=True)

        value = capture(watched, args, kwargs) if draws else watched(*args, **kwargs)
        return value, not is_unchanged(before, (args, kwargs)), GUARD.uses

    def do_check(self, name: str, given: list[str], cell: str) -> str:
        """Run an answer's visible check, and return its complaint."""
        namespace = fresh_namespace()
        for source in given:
            exec(source, namespace)
        namespace[name] = self.namespaces[name][name]
        with check.collecting() as verdicts:
            exec(cell, namespace)
        return "\n".join(v.message[:_LONGEST_TEXT] for v in verdicts if v.state != "passed")

    def do_finish(self) -> bool:
        """Forget an exercise, and say whether this process is fit for the next."""
        self.namespaces.clear()
        self.proxies.clear()
        GUARD.forget()
        return self.baseline.holds() and scratch.contents(tempfile.gettempdir()) == self.files

    def _unpacked(self, statements: list[bytes]) -> list[Statement]:
        unpacked = list(map(unpack, statements))
        if any(may_patch for _, may_patch in unpacked):
            self.baseline.watch_libraries()
        return [statement for statement, _ in unpacked]

    def _send(self, *message: Any) -> None:
        self.channel.send(wire.encode(message))

    def _receive(self) -> Any:
        return wire.decode(self.channel.receive(), self._proxy)

    def _proxy(self, handle: wire.Handle) -> Any:
        if handle.number not in self.proxies:
            call = self._calling_back(handle.number)
            if handle.role != "function":
                import sklearn  # noqa: F401 (if it is not loaded, neither is the next module)

                from .estimators import Forwarding

                call = Forwarding(partial(_look_up, call, handle.methods.split()), handle.role)
            self.proxies[handle.number] = call
        return self.proxies[handle.number]

    def _calling_back(self, number: int) -> Callable[..., Any]:
        def given_function(*args: Any, **kwargs: Any) -> Any:
            return self._call_back(number, to_plain(args), to_plain(kwargs))

        return given_function

    def _call_back(self, number: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        with self.speaking:
            self._send("callback", number, args, kwargs)
            error, value = self._receive()
            while error == "use":
                self._answer(lending.use, self.lent, *value)
                error, value = self._receive()
        if error:
            raise getattr(builtins, error)(value)
        return value


def _look_up(ask: Callable[..., Any], methods: list[str], name: str) -> Any:
    """An estimator's attribute. scikit-learn looks at a method far more often than it calls it."""
    if name in methods:
        return lambda *args, **kwargs: ask(name, args, kwargs)
    return ask(name)


def _report(raised: Raised) -> tuple[str, str, str, int]:
    kinds = (kind.__name__ for kind in type(raised.error).__mro__)
    text = summary(raised.error)[:_LONGEST_TEXT]
    return " ".join(kinds), text, raised.cell, raised.line
