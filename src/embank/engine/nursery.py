"""Start judges. On Linux one process imports the libraries, and every judge is a fork of it.

That saves seconds and most of a judge's memory. The nursery is never told anything secret.
"""

import gc
import importlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import IO, Any, NoReturn

from ..sandbox.channel import Channel
from ..sandbox.importing import import_libraries, skip_help_texts
from ..sandbox.linux import die_with

_INHERITED = """
    PATH HOME TMPDIR TEMP TMP PYTHONPATH PYTHONHOME PYTHONUSERBASE LD_LIBRARY_PATH MPLCONFIGDIR
    XDG_CACHE_HOME SYSTEMROOT USERPROFILE APPDATA LOCALAPPDATA EMBANK_SANDBOX
"""
_FIXED = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "HDF5_USE_FILE_LOCKING": "FALSE",
    "MPLBACKEND": "agg",
    "MALLOC_ARENA_MAX": "1",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
}
_JUDGE = f"{__package__}.judge"


class Nursery:
    """Starts importing at once. The kernel ends it when the thread that made it ends."""

    def __init__(self) -> None:
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.processes: list[subprocess.Popen[bytes]] = []
        self.control: socket.socket | None = None
        if sys.platform == "linux":
            self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._spawn(__name__, theirs, subprocess.DEVNULL, self.log)

    def load(self, libraries: list[str]) -> None:
        """For the judges that start from now on. Does not wait."""
        if self.control and libraries:
            with suppress(BrokenPipeError, ConnectionResetError):
                self.control.send(" ".join(libraries).encode())

    def start_judge(self, errors: IO[bytes]) -> Channel:
        """Does not wait for the judge. If none comes, the channel is closed."""
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        if self.control:
            streams = [their_reader, their_writer, errors.fileno()]
            with suppress(BrokenPipeError, ConnectionResetError):
                socket.send_fds(self.control, [b"judge"], streams)
        else:
            self._spawn(_JUDGE, their_reader, their_writer, errors)
        os.close(their_reader)
        os.close(their_writer)
        return Channel.from_descriptors(reader, writer)

    @property
    def has_ended(self) -> bool:
        return self.control is not None and self.processes[0].poll() is not None

    def close(self) -> None:
        """Ends the judges too."""
        for process in self.processes:
            process.kill()
        if self.control:
            self.control.close()
        for process in self.processes:
            process.wait()
        self.log.close()

    def last_words(self) -> bytes:
        if self.log.closed:
            return b""
        self.log.seek(0)
        return self.log.read()

    def _spawn(self, module: str, stdin: Any, stdout: Any, stderr: Any) -> None:
        inherited = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, str(os.getpid())],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env=inherited | _FIXED,
            start_new_session=True,
        )
        self.processes.append(process)


def main() -> None:
    die_with(int(sys.argv[1]))
    gc.disable()  # Importing makes little garbage, and searching for it takes a third of the time.
    skip_help_texts("matplotlib")
    judge = importlib.import_module(_JUDGE)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that an ended judge leaves nothing behind
    control, nursery = socket.socket(fileno=0), os.getpid()
    while True:
        request, streams, _, _ = socket.recv_fds(control, 4096, 3)
        if not request:
            os._exit(0)
        if not streams:
            import_libraries(request.decode().split())
            continue
        gc.freeze()
        if os.fork() == 0:
            control.detach()
            _be_judge(judge, nursery, streams)
        for stream in streams:
            os.close(stream)


def _be_judge(judge: Any, nursery: int, streams: list[int]) -> NoReturn:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for standard, stream in enumerate(streams):
        os.dup2(stream, standard)
        os.close(stream)
    judge.run(nursery)
    os._exit(0)


if __name__ == "__main__":
    main()
