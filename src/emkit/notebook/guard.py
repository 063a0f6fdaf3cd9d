"""Hold a running answer to its exercise's `forbid` list, however it reaches the library.

A forbidden module hands the notebook's code stand-ins that notice when they are called. Libraries
get the real thing, so their inner use is free. Classes have no stand-ins; their use is found by
tracing calls, which is slow, and so starts only once the notebook has touched such a module.
"""

import os
import sys
import traceback
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType, ModuleType
from typing import Any

from .run import is_students_module, place_in

GIVEN_FILE = "<given>"
_GIVEN = (GIVEN_FILE, "<notebook given")


def ban_on(path: str, forbid: Iterable[str]) -> str | None:
    """The entry of a `forbid` list that covers a dotted path."""
    return next((ban for ban in forbid if f"{path}.".startswith(f"{_in_full(ban)}.")), None)


def refusal(answer: str, what: str, place: str, ban: str) -> str:
    where = f" ({place})" if place else ""
    return (
        f"`{answer}` uses {what}{where}, but this exercise is to be solved without {ban}. "
        "Write that step yourself."
    )


def _in_full(ban: str) -> str:
    return f"numpy{ban[2:]}" if ban.startswith("np.") else ban


def module_names() -> list[str]:
    """Sorted, and listed before a fork: a walk over the modules would copy their memory."""
    return _module_names(len(sys.modules))


@lru_cache(maxsize=1)
def _module_names(_count: int) -> list[str]:
    return sorted(sys.modules)


class Guard:
    def __init__(self) -> None:
        self.folder = ""
        self.watched: set[str] = set()
        self.enforced: tuple[str, ...] = ()
        self.is_touched = False
        self.uses: list[tuple[str, str, int]] = []
        self.swept: tuple[frozenset[str], int] | None = None

    def watch(self, forbid: Iterable[str]) -> None:
        """Call this before the notebook's code runs."""
        self.folder = self.folder or os.getcwd() + os.sep
        self.watched.update(forbid)
        state = frozenset(self.watched), len(sys.modules)
        if not self.watched or state == self.swept:
            return
        if self.swept is None:
            sys.meta_path.insert(0, self)
        self.swept = state
        names = module_names()
        for ban in map(_in_full, self.watched):
            # A slash sorts just after a dot.
            inside = names[bisect_left(names, f"{ban}.") : bisect_left(names, f"{ban}/")]
            for name in (ban, *inside, ban.rpartition(".")[0]):
                if type(module := sys.modules.get(name)) is ModuleType:
                    module.__class__ = _WatchedModule

    def forget(self) -> None:
        self.watched, self.is_touched = set(), False

    @contextmanager
    def enforcing(self, forbid: Iterable[str], answer: object) -> Iterator[None]:
        """Afterwards, `uses` holds the first forbidden use: the entry, a cell and a line."""
        self.enforced, self.uses = tuple(forbid), []
        earlier = sys.gettrace()
        if self.enforced:
            self.watch(self.enforced)
            # The answer may be the library's own function.
            self.note(getattr(answer, "__globals__", {}).get("__name__", ""), sys._getframe())
        if self.is_touched:
            self.touch()
        try:
            yield
        finally:
            self.enforced = ()
            sys.settrace(earlier)

    def touch(self) -> None:
        self.is_touched = True
        if self.enforced:
            sys.settrace(self._trace)

    def find_spec(self, name: str, *args: Any, **kwargs: Any) -> None:
        """A library that is only now imported hands out no stand-ins."""
        if ban_on(name, self.watched):
            self.touch()

    def is_notebooks(self, frame: FrameType) -> bool:
        if "__name__" not in frame.f_globals and frame.f_back:  # in `eval`, with its own globals
            return self.is_notebooks(frame.f_back)
        return is_students_module(frame.f_globals, self.folder)

    def note(self, path: str, caller: FrameType) -> None:
        if self.uses or not (ban := ban_on(path, self.enforced)):
            return
        frames = list(traceback.walk_stack(caller))
        for frame, _ in frames:
            if frame.f_globals.get("__name__") == "emkit.check":
                break
            if self.is_notebooks(frame):
                if frame.f_code.co_filename.startswith(_GIVEN):
                    return
                break
        self.uses.append((ban, *place_in(reversed(frames))))

    def _trace(self, frame: FrameType, event: str, argument: object) -> None:
        # The collector calls `__del__` from whichever line happens to be running.
        if frame.f_back and self.is_notebooks(frame.f_back) and frame.f_code.co_name != "__del__":
            self.note(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}", frame.f_back)


GUARD = Guard()


class _WatchedModule(ModuleType):
    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        if not GUARD.watched or not GUARD.is_notebooks(sys._getframe(1)):
            return value
        path = f"{super().__getattribute__('__name__')}.{name}"
        if not ban_on(path, GUARD.watched):
            return value
        GUARD.touch()
        return _stand_in_for(value, path)

    def __setattr__(self, name: str, value: Any) -> None:
        """This is how Python adds a submodule that it has just imported."""
        if type(value) is ModuleType and ban_on(value.__name__, GUARD.watched):
            value.__class__ = _WatchedModule
        super().__setattr__(name, value)


class _StandIn:
    def __init__(self, real: Any, path: str) -> None:
        self.__wrapped__, self._path = real, path

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        GUARD.note(self._path, sys._getframe(1))
        return self.__wrapped__(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.__wrapped__, name)
        return value if name.startswith("__") else _stand_in_for(value, self._path)

    def __reduce__(self) -> tuple[Any, ...]:
        return _StandIn, (self.__wrapped__, self._path)


def _stand_in_for(value: Any, path: str) -> Any:
    return _StandIn(value, path) if callable(value) and not isinstance(value, type) else value
