"""How far students' code must be isolated, and the limits that it runs under."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import psutil

from ..base.errors import InputError

NONE = "none"
SWITCH = "EMBANK_SANDBOX"
NOT_ISOLATED = (
    "Not sandboxed: the code ran in a process of its own with limits on time and memory, "
    "but it was not isolated from files, the network or other processes."
)
OUT_OF_MEMORY = 79  # the exit code of a process that had no memory left to say so
NEEDS_LIBRARIES = 78  # that of one whose code imports a large library that was not loaded
SCIKIT_LEARN = """
    scipy.optimize scipy.special scipy.stats scipy.spatial.distance scipy.ndimage
    sklearn.linear_model sklearn.feature_selection sklearn.metrics sklearn.model_selection
    sklearn.neighbors sklearn.pipeline sklearn.preprocessing sklearn.svm embank.sandbox.estimators
""".split()  # noqa: SIM905
LARGE_LIBRARIES = ["pandas", *SCIKIT_LEARN]
_MEGABYTE = 2**20
_SPARE_MB = 16

Demand = Literal["required", "if available", "none"]


class NotIsolated(InputError):
    """Isolation is required, and no back end passed its probe."""


@dataclass(frozen=True)
class Allowance:
    """The limits on one student process, in megabytes."""

    memory_mb: int
    disk_mb: int
    message_mb: int


def limit_memory(extra_mb: int) -> None:
    """Allow this much on top of what the process holds now."""
    _set_limit("AS", psutil.Process().memory_info().vms + extra_mb * _MEGABYTE)


def limit_resources(allowance: Allowance) -> None:
    # Python can hang at this limit, so the watchdog ends a process that stays just below it.
    limit_memory(allowance.memory_mb + _SPARE_MB)
    _set_limit("FSIZE", allowance.disk_mb * _MEGABYTE)
    _set_limit("NOFILE", 256)
    _set_limit("CORE", 0)


def _set_limit(name: str, value: int) -> None:
    # Windows has no such limits and macOS refuses some. The watchdog enforces them there.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))
