"""Share jobs among judges, one process for each core."""

import itertools
import json
import os
import queue
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import psutil

from ..base.files import digest
from ..course import Course
from ..course.versions import seed_version
from ..sandbox import scratch
from ..sandbox.channel import Closed
from ..sandbox.isolation import LARGE_LIBRARIES, NONE, Demand, NotIsolated
from .assignment import Json, Judging, Variant
from .foresight import libraries_for
from .jobs import Job
from .nursery import Nursery
from .results import Result

_MOST_AHEAD = 256  # of the caller, so that memory stays level however large the class
_FEW = 3


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Judge:
    """The handle of one judge process."""

    def __init__(self, nursery: Nursery, setup: Json, folder: Path, core: int | None) -> None:
        folder.mkdir(parents=True)
        self.nursery, self.setup, self.folder = nursery, setup, folder
        self.core = core
        self.isolation = ""  # known once it has started
        self.process: psutil.Process | None = None  # likewise
        self.material: Json | None = None
        with folder.with_suffix(".log").open("wb") as log:
            self.channel = nursery.start_judge(log)

    def grade(self, material: Json, job: Job, secret: str) -> Result:
        if not self.isolation:
            with suppress(psutil.NoSuchProcess):
                self.process = psutil.Process(int(self.channel.receive()))
                if self.core is not None:
                    self.process.cpu_affinity([self.core])
            self._send(**self.setup, scratch=str(self.folder))
            started = json.loads(self.channel.receive())
            if "refusal" in started:
                raise NotIsolated(started["refusal"])
            self.isolation = started["isolation"]
        if material != self.material:
            self._send(material=material)
            self.material = material
        self._send(job=asdict(job), secret=secret)
        return Result.model_validate(json.loads(self.channel.receive()))

    def _send(self, **message: Any) -> None:
        self.channel.send(json.dumps(message, default=str).encode())

    def stop(self) -> str:
        """Returns its last words."""
        with suppress(psutil.NoSuchProcess):
            if self.process:
                self.process.kill()
        self.channel.close()
        said = self.folder.with_suffix(".log").read_bytes() or self.nursery.last_words()
        lines = said.decode(errors="replace").strip().splitlines()
        return lines[-1][:300] if lines else "it was killed"


class Pool:
    """A context manager. Judges start when there is work, and stay warm between jobs.

    `private` are further paths that students' code must not read, and `secret` replaces the
    course's own. A command that is in a hurry starts the `nursery` before its own imports.
    """

    def __init__(
        self,
        course: Course,
        size: int | None = None,
        *,
        sandbox: Demand = "required",
        private: Iterable[Path] = (),
        secret: str | None = None,
        nursery: Nursery | None = None,
    ) -> None:
        self.course = course
        folders = map(course.folder, ("source", "submitted", "autograded", "feedback"))
        self._setup = {"sandbox": sandbox, "private": sorted({course.root, *folders, *private})}
        self._secret = secret
        self._size = size or cores()
        self._threads = ThreadPoolExecutor(self._size)  # each with one judge
        self._nursery = nursery
        self._has_few_jobs = False
        self._libraries = LARGE_LIBRARIES  # until some work is foreseen to need fewer
        self._judges: dict[int, _Judge] = {}
        self._lock = threading.Lock()
        self._is_closing = False
        self._refusal: NotIsolated | None = None
        self._loaded: dict[tuple[Path, str], str] = {}  # each judge's version of each variant

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="embank-"))
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closing = True
            if self._nursery:
                self._nursery.close()
        self._threads.shutdown(cancel_futures=True)
        for judge in self._judges.values():
            judge.stop()
        with suppress(OSError):
            scratch.empty(self.folder)
            self.folder.rmdir()

    def submit(self, variant: Variant, job: Job) -> Future[Result]:
        secret = self._secret or variant.secret
        return self._threads.submit(self._grade, variant, variant.judging, job, secret)

    def foresee(self, jobs: list[Job]) -> None:
        """Start loading the libraries that these need. Jobs that come unforeseen get them all."""
        self._libraries = libraries_for(jobs)
        if self._nursery:
            self._nursery.load(self._libraries)

    def grade(self, work: Sequence[tuple[Variant, Job]]) -> Iterator[tuple[int, Result]]:
        """Start at once, and yield each job's index and result as it is finished."""
        self._has_few_jobs = len(work) <= _FEW
        self.foresee([job for _, job in work])
        finished: queue.SimpleQueue[tuple[int, Future[Result]]] = queue.SimpleQueue()
        # A judge holds one variant's tests at a time.
        waiting = iter(sorted(range(len(work)), key=lambda index: work[index][0].name))

        def start(index: int) -> None:
            self.submit(*work[index]).add_done_callback(lambda done: finished.put((index, done)))

        def take() -> tuple[int, Result]:
            index, done = finished.get()
            if (following := next(waiting, None)) is not None:
                start(following)
            return index, done.result()

        for index in itertools.islice(waiting, _MOST_AHEAD):
            start(index)
        return (take() for _ in work)

    def grade_in_order(self, variant: Variant, jobs: Iterable[Job]) -> list[Result]:
        return [future.result() for future in [self.submit(variant, job) for job in jobs]]

    def _grade(self, variant: Variant, judging: Judging | None, job: Job, secret: str) -> Result:
        result = self._judged(variant, judging, job, secret) if judging else variant.mark(job)
        made_by = {"grader": variant.version, "engine": variant.engine}
        made_by["seed"] = seed_version(secret, job.seed_id)
        result.provenance = result.provenance.model_copy(update=made_by)
        return result

    def _judged(self, variant: Variant, judging: Judging, job: Job, secret: str) -> Result:
        judge = self._judge_for(judging)
        version = variant.version
        if self._loaded.setdefault((judge.folder, variant.name), version) != version:
            # Python keeps the tests' modules, so only a new judge runs the changed ones.
            with self._lock:
                self._judges.pop(threading.get_ident()).stop()
            return self._judged(variant, judging, job, secret)
        try:
            return judge.grade(judging.material, job, secret)
        except NotIsolated as refusal:
            self._refusal = refusal
            raise
        except Closed:
            with self._lock:
                cause = self._judges.pop(threading.get_ident()).stop()
        reason = (
            f"The judge's process ended ({cause}). This is not the student's fault; grade again."
        )
        failed = variant.not_graded(job.student, reason, judge.isolation or NONE)
        return failed.model_copy(update={"machine_fault": True})

    def _judge_for(self, judging: Judging) -> _Judge:
        """This thread's judge, or a new one if the kind or its limits differ."""
        setup: Json = {"module": judging.module, "libraries": judging.libraries}
        setup |= self._setup | {"allowance": asdict(judging.allowance)}
        thread = threading.get_ident()
        with self._lock:
            if self._refusal or self._is_closing:
                raise self._refusal or Closed
            setup["data"] = self._staged(judging.data)
            if thread in self._judges and self._judges[thread].setup != setup:
                self._judges.pop(thread).stop()
            if thread not in self._judges:
                if self._nursery is None or self._nursery.has_ended:
                    self._nursery = Nursery()
                self._nursery.load(LARGE_LIBRARIES if judging.libraries else self._libraries)
                folder = self.folder / os.urandom(6).hex()
                self._judges[thread] = _Judge(self._nursery, setup, folder, self._free_core())
            return self._judges[thread]

    def _free_core(self) -> int | None:
        """A judge and its student's process take turns, which is quickest on one core."""
        if sys.platform != "linux" or self._size != cores() or self._has_few_jobs:
            return None  # With cores to spare, the kernel knows best which are free.
        taken = {judge.core for judge in self._judges.values()}
        return min(os.sched_getaffinity(0) - taken, default=None)

    def _staged(self, files: dict[str, Path]) -> Path | None:
        """One copy for all judges, outside the course, which students' code must never reach."""
        if not files:
            return None
        states = {place: path.stat() for place, path in files.items()}
        facts = [
            f"{files[place]} {each.st_size} {each.st_mtime_ns}" for place, each in states.items()
        ]
        folder = self.folder.resolve() / f"data-{digest(*facts)}"
        if not folder.exists():
            partial = folder.with_suffix(".partial")
            shutil.rmtree(partial, ignore_errors=True)
            for place, path in files.items():
                (partial / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, partial / place)
            partial.rename(folder)
        return folder
