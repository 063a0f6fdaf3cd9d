"""The one writer of results, of the gradebook's automatic marks, and of pages."""

import importlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from filelock import FileLock, Timeout

from ..base.errors import InputError
from ..base.files import digest, write_atomically
from ..course import Course
from ..course.hand_ins import EXCHANGE_FILES, read_receipt_file
from ..course.versions import pages_version
from ..engine.assignment import Assignment, HandIn, Variant
from ..engine.results import Result
from .accounts import SERVER_FOLDER
from .gradebook import Posting, read_postings
from .gradebook.dates import sync_dates
from .gradebook.syncing import sync
from .marks import Mark, Records
from .stored import write_result

_BATCH = 32  # The last batch is written while the judges are idle, so it is kept small.


class Busy(InputError):
    """Another run is writing."""


class Writer:
    def __init__(self, records: Records, resources: ExitStack) -> None:
        self.records = records
        self.course = records.course
        self._resources = resources
        self._gradebook: Any = None
        self._posted = cache(lambda variant: read_postings(self.course, variant.name))
        self._pending: dict[Variant, dict[str, tuple[str, Posting]]] = defaultdict(dict)
        self._registered: set[Variant] = set()
        self._touched: set[Variant] = set()

    def store(self, hand_in: HandIn, result: Result) -> Mark:
        result.provenance.folder = hand_in.version
        write_result(hand_in.variant, result)
        self._touched.add(hand_in.variant)
        self.records.typed_ids.note(hand_in.student, result.typed_id)
        self.records.follow_renamed_folder(hand_in, result)
        return self.publish(hand_in, result)

    def publish(self, hand_in: HandIn, stored: Result | None, *, pages: bool = True) -> Mark:
        """Update whatever differs from this result: gradebook, notebook and feedback."""
        mark = self.records.mark(hand_in, stored)
        if stored and not mark.outdated:
            self._post(mark, stored)
            if pages:
                self._write_pages(mark)
        return mark

    @staticmethod
    def prepare() -> None:
        """Import nbgrader. That takes a second, which is best spent while the judges start."""
        importlib.import_module(".gradebook.posting", __package__)

    def finish(self) -> None:
        for variant in list(self._pending):
            self._flush(variant)
        for variant in self._touched:
            sync(variant)
            sync_dates(variant)

    def _post(self, mark: Mark, stored: Result) -> None:
        variant = mark.hand_in.variant
        points = {each.grade_cell: each.points for each in variant.questions.values()}
        posting = Posting(mark.lateness.timestamp, mark.result.late_penalty, dict.fromkeys(points))
        for name, each in stored.exercises.items():
            if each.status != "manual":
                posting.scores[variant.questions[name].grade_cell] = each.score
        posted_points, posted = self._posted(variant)
        if posted.get(mark.student) != posting or posted_points != points:
            self._pending[variant][mark.student] = mark.name, posting
            if len(self._pending[variant]) >= _BATCH:
                self._flush(variant)

    def _flush(self, variant: Variant) -> None:
        from .gradebook.posting import open_gradebook, post, register

        if self._gradebook is None:
            self._gradebook = self._resources.enter_context(open_gradebook(self.course))
        if variant not in self._registered:
            register(self._gradebook, variant.name, variant.gradebook_notebooks())
            self._registered.add(variant)
        post(self._gradebook, variant.name, self._pending.pop(variant))
        self._touched.add(variant)

    def _write_pages(self, mark: Mark) -> None:
        variant, review = mark.hand_in.variant, mark.review()
        where = mark.student, variant.name
        folders = self.course.autograded(*where), self.course.feedback(*where).parent
        receipts = {n: read_receipt_file(mark.hand_in.folder / n) for n in sorted(EXCHANGE_FILES)}
        beside = review.name, review.days_late, review.comments, review.for_marker, receipts
        version = digest(review.result.model_dump_json(), repr(beside), pages_version())
        stamp = folders[0] / ".pages"
        expected = [stamp] + [
            folder / f"{name}{suffix}"
            for name in variant.notebook_names
            for folder, suffix in zip(folders, (".ipynb", ".html"), strict=True)
        ]
        if all(path.exists() for path in expected) and stamp.read_bytes() == version.encode():
            return
        stamp.unlink(missing_ok=True)
        for path, text in variant.pages(review).items():
            write_atomically(path, text)
        # nbgrader's release_feedback needs these beside the page.
        for name, content in receipts.items():
            for folder in folders:
                if content is None:
                    (folder / name).unlink(missing_ok=True)
                else:
                    write_atomically(folder / name, content)
        write_atomically(stamp, version)


@contextmanager
def locked(course: Course, *, briefly: bool = False) -> Iterator[None]:
    """One run at a time writes a course's records.

    Others wait for one that writes `briefly`, as the server does, and are refused by any other.
    """
    with ExitStack() as turn, ExitStack() as resources:
        resources.enter_context(course.shared_with_group())
        if (course.root / SERVER_FOLDER).is_dir():
            turn.enter_context(FileLock(course.root / SERVER_FOLDER / "turn.lock", mode=0o666))
        try:
            resources.enter_context(FileLock(course.root / ".embank.lock", 0, mode=0o666))
        except Timeout:
            raise Busy(
                f"{course.root}: Another embank run is writing this course's records. "
                "Wait for it to finish, and run this again."
            ) from None
        if not briefly:
            turn.close()
        yield


@contextmanager
def writing(assignment: Assignment, *, briefly: bool = False) -> Iterator[Writer]:
    with locked(assignment.course, briefly=briefly), ExitStack() as resources:
        writer = Writer(Records(assignment, lazily=briefly), resources)
        yield writer
        writer.finish()
