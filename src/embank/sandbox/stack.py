"""The scientific stack as students' code finds it: loaded, repeatable, and in one process."""

import builtins
import concurrent.futures
import importlib
import multiprocessing.context
import multiprocessing.dummy
import os
import pkgutil
import random
import re
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

import matplotlib
import numpy as np

from emkit import plots
from emkit.drawing import fill_caches, speed_up

from .importing import import_libraries
from .isolation import LARGE_LIBRARIES, NEEDS_LIBRARIES

_LARGE_IMPORT = re.compile(r"scipy(\.[a-z]+)?|sklearn|pandas|joblib|threadpoolctl|asyncio")
_BY_THREADS = ("Pool", "Process", "Queue", "JoinableQueue", "Pipe", "Event", "Semaphore")
_WATCHED = ("numpy", "numpy.linalg", "numpy.random", "numpy.testing", "math", "emkit.data")


def load() -> None:
    import_libraries(LARGE_LIBRARIES)
    prepare()


def prepare() -> None:
    """Set up those of the libraries that are loaded, and what every notebook uses."""
    _prepare_small()
    if "sklearn" in sys.modules:
        keep_to_one_process()
        _shorten_input_checks()
        _warm_up()


@cache
def _prepare_small() -> None:
    for name in ("numpy.random", "emkit.check", "emkit.data", "emkit.forms"):
        importlib.import_module(name)
    for module in pkgutil.iter_modules(plots.__path__):
        importlib.import_module(f"{plots.__name__}.{module.name}")
    matplotlib.rcdefaults()
    speed_up()
    fill_caches()
    _use_threads_for_processes()


def has_all_libraries() -> bool:
    return "sklearn" in sys.modules and "pandas" in sys.modules


class LeaveOnLargeImport:
    """The judge then starts again with all loaded, so that no answer pays for the import."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if _LARGE_IMPORT.fullmatch(name):
            os._exit(NEEDS_LIBRARIES)


@cache
def _shorten_input_checks() -> None:
    """On small arrays, two questions take a fifth of scikit-learn's time. No result changes."""
    from sklearn.base import BaseEstimator

    names_of = BaseEstimator._get_param_names.__func__
    kept: Any = lru_cache(lambda kind, constructor: names_of(kind))
    BaseEstimator._get_param_names = classmethod(lambda kind: list(kept(kind, kind.__init__)))
    if tables := sys.modules.get("narwhals.stable.v2.dependencies"):  # in recent versions only
        for name in ("is_into_dataframe", "is_into_series"):
            setattr(tables, name, partial(_unless_array, getattr(tables, name)))


def _unless_array(is_table: Callable[[object], bool], value: object) -> bool:
    return type(value) is not np.ndarray and is_table(value)


def _warm_up() -> None:
    """scikit-learn looks much up on first use, which each fork would otherwise repeat."""
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    cross_val_score(make_pipeline(StandardScaler(), Ridge()), np.eye(4), np.arange(4), cv=2)


def keep_to_one_process() -> None:
    """No process can be started in the sandbox, so parallel code runs in this one."""
    import asyncio  # noqa: F401

    import joblib.parallel
    import threadpoolctl

    backends = joblib.parallel.BACKENDS
    backends.update(loky=backends["sequential"], multiprocessing=backends["sequential"])
    # It would read /proc to find the thread pools, which all have one thread here.
    threadpoolctl.ThreadpoolController._load_libraries = lambda _: None
    _use_threads_for_processes()


def _use_threads_for_processes() -> None:
    replacements: list[tuple[Any, str, Any]] = [
        *((multiprocessing, name, getattr(multiprocessing.dummy, name)) for name in _BY_THREADS),
        (multiprocessing.context.BaseContext, "Pool", staticmethod(multiprocessing.dummy.Pool)),
        (multiprocessing.context.BaseContext, "Lock", lambda _: threading.Lock()),
        (multiprocessing.context.BaseContext, "RLock", lambda _: threading.RLock()),
        (concurrent.futures, "ProcessPoolExecutor", concurrent.futures.ThreadPoolExecutor),
    ]
    for owner, name, replacement in replacements:
        setattr(owner, name, replacement)
    if "asyncio" in sys.modules:  # It is slow to import, so it comes with the large libraries.
        from .event_loop import do_without_sockets

        do_without_sockets()


def seed() -> None:
    """Make even unseeded random numbers repeat."""
    random.seed(0)
    np.random.seed(0)
    setattr(np.random.bit_generator, "randbits", random.Random(0).getrandbits)  # noqa: B010


def reset() -> None:
    """Undo what notebooks commonly set."""
    seed()
    np.seterr(all="warn", under="ignore")
    warnings.resetwarnings()
    warnings.simplefilter("ignore")


class Baseline:
    """Notices when an answer has patched a library or left a thread running."""

    def __init__(self) -> None:
        self.contents: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self.settings = self._settings()

    def watch_libraries(self) -> None:
        """Left until code may patch one: a fork must copy the memory of all that it looks at."""
        if not self.contents:
            modules = [builtins, *(sys.modules[name] for name in _WATCHED if name in sys.modules)]
            self.contents = [(vars(module), dict(vars(module))) for module in modules]

    def holds(self) -> bool:
        try:
            return self._settings() == self.settings and all(
                before == now or before.items() <= now.items() for now, before in self.contents
            )
        except Exception:
            return False

    @staticmethod
    def _settings() -> tuple[object, ...]:
        return threading.active_count(), sys.getrecursionlimit(), sys.gettrace(), sys.stdout
