"""The start of a student's process where it cannot be a confined fork."""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from . import stack
from .channel import Channel
from .isolation import Allowance, limit_resources
from .linux import die_with
from .worker import Worker, settle_in


def main(load: Callable[[], None] = stack.load, worker: type[Worker] = Worker) -> None:
    judge, scratch, limits = json.loads(sys.argv[1])
    allowance = Allowance(**limits)
    die_with(judge)
    threading.Thread(target=_end_with, args=(psutil.Process(judge),), daemon=True).start()
    channel = Channel.taking_standard_streams()
    channel.max_bytes = allowance.message_mb * 2**20
    if sys.platform != "win32":
        # A forked child must neither answer the judge nor keep its pipe open.
        os.register_at_fork(after_in_child=channel.close)
    load()
    limit_resources(allowance)
    if user := os.environ.get("EMBANK_STUDENT_USER"):
        _become(user, Path(scratch))
    settle_in(Path(scratch))
    worker(channel).serve()


def _become(user: str, scratch: Path) -> None:
    """For root in a container without Landlock: file permissions still hold another user back."""
    import pwd

    account = pwd.getpwnam(user)
    scratch.parent.chmod(0o711)
    os.chown(scratch, account.pw_uid, account.pw_gid)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)
    # Libraries that this user cannot import would cost marks. Failing here gives not_graded.
    for module in (json, psutil):
        Path(str(module.__file__)).read_bytes()


def _end_with(judge: psutil.Process) -> None:
    while judge.is_running():
        time.sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    main()
