"""Start students' processes, in the best back end that passes its probe."""

import gc
import json
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NoReturn, Protocol

import psutil

from emkit.notebook.guard import module_names

from . import bubblewrap, jail, landlock, probe, seccomp, stack
from .channel import Channel, Closed, silence
from .isolation import NONE, SWITCH, Allowance, Demand, NotIsolated, limit_resources
from .linux import die_with
from .spawned import serve
from .view import View
from .worker import Worker, settle_in


class Launcher(Protocol):
    """Has at most one process running."""

    isolation: str
    scratch: Path
    allowance: Allowance
    has_all_libraries: bool

    def start(self) -> tuple[int, Channel]: ...

    def load_all_libraries(self) -> None: ...

    def kill(self, pid: int) -> None: ...

    def reap(self) -> int:
        """Wait for the killed process, and return its exit code."""


class Confinement(Protocol):
    """Keeps a process to its view of the files, and to writing its scratch folder."""

    view: View

    def enter(self) -> None: ...


# The best comes first. seccomp completes each.
ON_LINUX: dict[str, Callable[[Path, list[Path], Path | None], Confinement]] = {
    "landlock": landlock.Ruleset,
    "bubblewrap": bubblewrap.Namespace,
    "chroot": jail.Jail,
}
SEATBELT = "seatbelt"


def open_launcher(
    demand: Demand,
    scratch: Path,
    allowance: Allowance,
    private: list[Path],
    worker: type[Worker],
    data: Path | None = None,
) -> Launcher:
    """Call it once the libraries are loaded, and before the process sees anything secret.

    The folder around `scratch` must be the pool's own: a back end may leave files there.
    `data` is a folder that students' code may read.
    """
    scratch, failures = scratch.resolve(), []
    for name in _candidates() if demand != "none" else []:
        try:
            return _proven(name, scratch, allowance, private, worker, data)
        except OSError as error:
            failures.append(f"{name}: {error}")
    if demand == "required":
        raise NotIsolated(_refusal(failures))
    if sys.platform == "linux":
        return ForkLauncher(scratch, allowance, worker)
    return SpawnLauncher(scratch, allowance, worker)


def _candidates() -> list[str]:
    offered = {"linux": [*ON_LINUX], "darwin": [SEATBELT]}.get(sys.platform, [])
    chosen, known = os.environ.get(SWITCH), [*ON_LINUX, SEATBELT, NONE]
    if not chosen:
        return offered
    if chosen not in known:
        raise NotIsolated(f"{SWITCH} is {chosen!r}. Unset it, or use one of {', '.join(known)}.")
    return [chosen] if chosen in offered else []


def _proven(
    name: str,
    scratch: Path,
    allowance: Allowance,
    private: list[Path],
    worker: type[Worker],
    data: Path | None,
) -> Launcher:
    if name == SEATBELT:
        spawning = SpawnLauncher(scratch, allowance, worker, private, data)
        probe.prove(spawning, View(private, data))
        return spawning
    files = ON_LINUX[name](scratch, private, data)
    walls = files.enter, seccomp.Filter().enter
    forking = ForkLauncher(scratch, allowance, worker, f"{name}+seccomp", walls)
    try:
        probe.prove(forking, files.view)
    except OSError:
        forking.close()
        raise
    return forking


def _refusal(failures: list[str]) -> str:
    if chosen := os.environ.get(SWITCH):
        failures = [f"{SWITCH} is set to {chosen}", *failures]
    reasons = "".join(f"\n  {failure}" for failure in failures or ["this system has no sandbox"])
    return (
        f"Students' code cannot be isolated here, so none was run.{reasons}\n"
        "On Linux, install bubblewrap, or grade as root in a container. On Windows, grade in "
        "WSL 2. If you trust the code with your files, pass --no-sandbox."
    )


class ForkLauncher:
    """Make it before the process has seen anything secret: every student inherits its memory."""

    def __init__(
        self,
        scratch: Path,
        allowance: Allowance,
        worker: type[Worker],
        isolation: str = NONE,
        walls: tuple[Callable[[], None], Callable[[], None]] | None = None,
    ) -> None:
        """`walls` confine a process's files and its system calls."""
        self.scratch = scratch
        self.allowance = allowance
        self.worker = worker
        self.isolation = isolation
        self.walls = walls
        self.has_all_libraries = stack.has_all_libraries()
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # Collecting old objects would touch their pages, and each fork would have to copy them.
        gc.freeze()
        judge = os.getpid()
        self.parent = os.fork()
        if self.parent == 0:
            self._be_parent(judge, theirs)
        theirs.close()

    def start(self) -> tuple[int, Channel]:
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        socket.send_fds(self.control, [b"start"], [their_reader, their_writer])
        os.close(their_reader)
        os.close(their_writer)
        channel = Channel.from_descriptors(reader, writer)
        return _greeting(channel), channel

    def load_all_libraries(self) -> None:
        self.control.send(b"load")
        self.has_all_libraries = True

    def kill(self, pid: int) -> None:
        if self.walls:
            os.kill(pid, signal.SIGKILL)
        else:
            _kill_family(pid)

    def reap(self) -> int:
        self.control.send(b"reap")
        if not (answer := self.control.recv(32)):
            raise OSError("the parent of the sandboxed processes has ended")
        return int(answer)

    def close(self) -> None:
        self.control.close()
        os.kill(self.parent, signal.SIGKILL)
        os.waitpid(self.parent, 0)

    def _be_parent(self, judge: int, control: socket.socket) -> NoReturn:
        try:
            die_with(judge)
            self.control.close()
            parent = os.getpid()
            module_names()
            while True:
                request, pipes, _, _ = socket.recv_fds(control, 32, 2)
                if request == b"load":
                    gc.disable()
                    self.worker.load_libraries()
                    module_names()
                    gc.freeze()
                    gc.enable()
                    continue
                if len(pipes) < 2:
                    break
                if (pid := os.fork()) == 0:
                    channel = Channel.from_descriptors(*pipes)
                    settle = partial(self._settle, parent, *pipes)
                    serve(channel, settle, self.worker, self.allowance)
                for pipe in pipes:
                    os.close(pipe)
                # Until then its id cannot be reused, so the judge never kills a stranger.
                control.recv(32)
                control.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)

    def _settle(self, parent: int, reading: int, writing: int) -> None:
        os.setsid()
        limit_resources(self.allowance)
        if self.walls:
            self.walls[0]()
        die_with(parent)  # only now, since a change of user undoes it
        silence(0, 1, 2)
        low, high = sorted((reading, writing))
        for start, end in ((3, low), (low + 1, high), (high + 1, 2**20)):
            if start < end:
                os.closerange(start, end)
        settle_in(self.scratch)
        if self.walls:
            self.walls[1]()


class SpawnLauncher:
    """A new interpreter each time, for systems where a fork is unsafe or impossible."""

    def __init__(
        self,
        scratch: Path,
        allowance: Allowance,
        worker: type[Worker],
        private: list[Path] | None = None,
        data: Path | None = None,
    ) -> None:
        """With `private`, Seatbelt confines the process."""
        self.scratch = scratch
        self.allowance = allowance
        self.has_all_libraries = True  # Each process loads them for itself.
        self.isolation = NONE if private is None else SEATBELT
        self.settings = {
            "scratch": str(scratch),
            "limits": asdict(allowance),
            "worker": f"{worker.__module__}:{worker.__qualname__}",
            "data": str(data or ""),
            "private": None if private is None else [str(path.resolve()) for path in private],
        }

    def start(self) -> tuple[int, Channel]:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "embank.sandbox.spawned"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self.child.stdout and self.child.stdin
        channel = Channel(self.child.stdout, self.child.stdin)
        with suppress(Closed):
            channel.send(json.dumps(self.settings).encode())
        return _greeting(channel), channel

    def load_all_libraries(self) -> None:
        pass

    def kill(self, pid: int) -> None:
        _kill_family(pid)

    def reap(self) -> int:
        return self.child.wait()


def _greeting(channel: Channel) -> int:
    """A new process first gives its id, or says why it could not be confined."""
    try:
        said = channel.receive().decode()
    except Closed:
        said = "the process ended as it started"
    if not said.isdigit():
        channel.close()
        raise OSError(said)
    return int(said)


def _kill_family(pid: int) -> None:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in (*process.children(recursive=True), process):
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
