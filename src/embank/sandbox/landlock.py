"""Landlock: a process reads Python and its libraries, and writes its scratch folder alone."""

import ctypes
import os
import site
import struct
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from .linux import PR_SET_NO_NEW_PRIVS, libc, prctl

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE, _MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 3 << 4, 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_BY_VERSION = {1: (1 << 13) - 1, 2: (1 << 14) - 1}
_ALL_RIGHTS = (1 << 15) - 1

_SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/zoneinfo", "/etc/localtime", "/usr/share/fonts", "/dev/urandom", "/dev/zero"),
    *("/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/sys/fs/cgroup/cpu.max"),
    *("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "/sys/fs/cgroup/cpu/cpu.cfs_period_us"),
)
_PACKAGE = Path(__file__).resolve().parents[1]


def version() -> int:
    """The kernel's Landlock version; 0 without Landlock."""
    if sys.platform != "linux":
        return 0
    return max(libc().syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1), 0)


class Ruleset:
    """Built once; each student process then restricts itself to it."""

    def __init__(self, scratch: Path, private: Iterable[Path]) -> None:
        self.known = _RIGHTS_BY_VERSION.get(version(), _ALL_RIGHTS)
        handled = struct.pack("Q", self.known)
        self.descriptor = _call(_CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)
        roots = _library_roots()
        hidden = {path.resolve() for path in (*private, _PACKAGE, *_installed_copies(roots))}
        for root in roots:
            for path, rights in _readable(root, hidden):
                self._allow(path, rights)
        writing = _WRITE_FILE | _READ_FILE | _TRUNCATE
        self._allow(Path(os.devnull), writing)
        self._allow(scratch, writing | _READ_DIR | _REMOVE | _MAKE_DIR | _MAKE_FILE | _REFER)

    def enter(self) -> None:
        prctl(PR_SET_NO_NEW_PRIVS, 1)
        _call(_RESTRICT_SELF, self.descriptor, 0)

    def _allow(self, path: Path, rights: int) -> None:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            return
        try:
            _call(
                _ADD_RULE,
                self.descriptor,
                1,
                struct.pack("=Qi", rights & self.known, descriptor),
                0,
            )
        finally:
            os.close(descriptor)


def _library_roots() -> set[Path]:
    paths = sysconfig.get_paths()
    roots: list[str | Path] = [*_SYSTEM, paths["stdlib"], paths["platstdlib"]]
    roots += [Path(sys.base_prefix, "lib")]
    roots += [*site.getsitepackages(), site.getusersitepackages(), _PACKAGE.with_name("emkit")]
    # Where a library lies on PYTHONPATH, as module systems on clusters arrange it.
    libraries = (
        sys.modules[name].__path__[0] for name in ("numpy", "scipy", "sklearn", "matplotlib")
    )
    return {Path(root).resolve() for root in (*roots, *(Path(path).parent for path in libraries))}


def _installed_copies(roots: set[Path]) -> Iterator[Path]:
    """An installed embank carries the solutions, even if it belongs to another Python."""
    for root in filter(os.path.isdir, roots):
        for pattern in ("embank", "python*/*-packages/embank"):
            yield from root.glob(pattern)


def _readable(path: Path, hidden: set[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if path in hidden:
        return
    if not os.path.isdir(path):
        yield path, _READ_FILE
    elif not any(secret.is_relative_to(path) for secret in hidden):
        yield path, _READ_FILE | _READ_DIR
    else:
        yield path, _READ_DIR
        for entry in os.scandir(path):
            if not entry.is_symlink():
                yield from _readable(Path(entry.path), hidden)


def _call(number: int, *arguments: object) -> int:
    result = libc().syscall(number, *arguments)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return result
