"""Grade a class: only what has changed, and into the records."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ..base.errors import InputError
from ..course import Course
from ..course.receipts import earlier_folder
from ..course.versions import seed_version
from ..engine.assignment import HandIn
from ..engine.jobs import Job
from ..engine.nursery import Nursery
from ..engine.pool import Pool
from ..engine.results import Result
from ..kinds import assignment_names, open_assignment, open_assignments
from ..records.marks import Mark, Records
from ..records.writer import Writer, writing
from ..sandbox.isolation import NONE, Demand


@dataclass(frozen=True)
class Row:
    """One submission in the summary of a run. A class of thousands keeps no more in memory."""

    student: str
    score: float | None
    max_score: float
    was_graded_now: bool
    earlier_score: float | None
    late_penalty: float
    unmarked: int
    is_held: bool
    remark: str


@dataclass(frozen=True)
class Run:
    records: Records
    rows: list[Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def results(self) -> Iterator[Result]:
        """Read again, one at a time."""
        return (mark.result for mark in self.records.marks(row.student for row in self.rows))


def grade_class(
    course: Course,
    name: str,
    students: list[str] | None = None,
    *,
    jobs: int | None = None,
    force: bool = False,
    sandbox: Demand = "required",
    advance: Callable[[int], None] = lambda total: None,
    nursery: Nursery | None = None,
) -> Run:
    assignment = open_assignment(course, name)
    pool = Pool(course, jobs, sandbox=sandbox, nursery=nursery)
    with writing(assignment) as writer, pool:
        records = writer.records
        hand_ins = choose_hand_ins(records, students)
        pool.foresee(_surely_due(records, hand_ins, force))
        stale = to_be_graded(records, hand_ins, force, sandbox)
        results = pool.grade([(each.variant, job_for(records, each)) for each in stale])
        if stale:
            writer.prepare()
        rows = {}
        for index, result in results:
            rows[result.student] = store(writer, stale[index], result)
            advance(len(stale))
        publish_the_rest(writer, hand_ins, rows)
    Records(open_assignment(course, name), lazily=True).summaries()  # which updates the index
    return Run(records, [rows[each.student] for each in hand_ins])


def choose_hand_ins(records: Records, patterns: list[str] | None) -> list[HandIn]:
    """Those of the students who are named, or of all."""
    folder, name = records.course.folder("submitted"), records.assignment.name
    if not records.hand_ins:
        raise InputError(
            f"{folder}: Nobody has submitted '{name}'. Put each notebook in "
            f"{folder.name}/<student>/{name}/, or run `embank collect`."
        )
    chosen: set[str] = set()
    for pattern in patterns or ["*"]:
        fitting = {records.work_of(pattern)} & records.hand_ins.keys()
        fitting = fitting or {each for each in records.hand_ins if fnmatchcase(each, pattern)}
        if not fitting:
            raise InputError(f"{folder / pattern / name}: There is no such folder. Check the id.")
        chosen |= fitting
    return [each for student, each in records.hand_ins.items() if student in chosen]


def _surely_due(records: Records, hand_ins: list[HandIn], force: bool) -> list[Job]:
    """Known before the master is read, which takes as long as loading SciPy."""
    result_of = records.course.result
    due = (e for e in hand_ins if force or not result_of(e.student, e.variant.name).exists())
    return [Job(each.student, str(each.folder)) for each in due]


def to_be_graded(
    records: Records, hand_ins: list[HandIn], force: bool, sandbox: Demand
) -> list[HandIn]:
    gradable = [each for each in hand_ins if not each.refusal]
    secrets = {}
    for variant in {each.variant for each in gradable}:
        variant.require_ready()
        secrets[variant] = variant.secret
    stale = [
        each
        for each in gradable
        if force or not _is_current(records, each, secrets[each.variant], sandbox)
    ]
    for each in stale:
        _ = each.version  # Taken first, so that work which is replaced meanwhile counts as changed.
    return stale


def _is_current(records: Records, hand_in: HandIn, secret: str, sandbox: Demand) -> bool:
    variant, stored = hand_in.variant, records.stored(hand_in)
    if stored is None or records.why_outdated(hand_in, stored):
        return False
    made = stored.provenance
    seed = seed_version(secret, job_for(records, hand_in).seed_id)
    if (made.engine, made.seed) != (variant.engine, seed):
        return False
    # The cause may lie outside all that is fingerprinted, as a missing library does.
    if stored.machine_fault or stored.held or (stored.exercises and stored.score is None):
        return False
    if stored.sandbox == NONE and sandbox == "required" and variant.judging:
        return False
    transcript = records.course.transcript(hand_in.student, variant.name)
    return not variant.has_transcript or transcript.exists()


def job_for(records: Records, hand_in: HandIn) -> Job:
    decisions = records.decisions(hand_in)
    return Job(
        hand_in.student,
        str(hand_in.folder),
        ids_instead=decisions.ids_instead,
        seeded_as=decisions.seeded_as,
    )


def store(writer: Writer, hand_in: HandIn, result: Result) -> Row:
    earlier = writer.records.stored(hand_in)
    before = writer.records.mark(hand_in, earlier).result.score if earlier else None
    return _row(writer.store(hand_in, result), is_new=True, before=before)


def publish_the_rest(writer: Writer, hand_ins: list[HandIn], rows: dict[str, Row]) -> None:
    """Those that were not graded now, and those whose typed id may have turned up again since."""
    records = writer.records
    for each in hand_ins:
        row = rows.get(each.student)
        if row is None or records.typed_ids.is_contested(each.student):
            mark = writer.publish(each, records.stored(each))
            rows[each.student] = _row(mark, row is not None, row.earlier_score if row else None)


def _row(mark: Mark, is_new: bool, before: float | None) -> Row:
    result = mark.result
    endings = [
        f"{name}: {each.status}"
        for name, each in result.exercises.items()
        if each.status in ("timeout", "crashed")
    ]
    if result.held:
        endings.insert(0, f"Held: {result.held}")
    return Row(
        student=result.student,
        score=result.score,
        max_score=result.max_score,
        was_graded_now=is_new,
        earlier_score=before,
        late_penalty=result.late_penalty,
        unmarked=len(result.unmarked),
        is_held=bool(result.held),
        remark=result.reason or ", ".join(endings),
    )


def refresh(
    course: Course,
    name: str,
    students: list[str] | None = None,
    *,
    pages: bool = True,
    briefly: bool = False,
) -> list[str]:
    """Carry manual marks and the current dates into the gradebook and the pages.

    Nothing is graded. Returns the students whose results are up to date.
    """
    with writing(open_assignment(course, name), briefly=briefly) as writer:
        records = writer.records
        hand_ins = choose_hand_ins(records, students) if records.hand_ins else []
        marks = (writer.publish(each, records.stored(each), pages=pages) for each in hand_ins)
        return [mark.student for mark in marks if mark.feedback and not mark.outdated]


def handed_in(course: Course) -> tuple[list[str], list[Path]]:
    """The assignments that have work in submitted/, and the notebooks there that belong to none."""
    folder, known = course.folder("submitted"), assignment_names(course)
    places = {*known, *(earlier_folder(Path(name)).name for name in known)}
    strays = [
        Path(folder.name, *parts)
        for path in sorted(folder.rglob("*.ipynb"))
        for parts in [path.relative_to(folder).parts]
        if places.isdisjoint(parts[1:2]) and not any(part.startswith(".") for part in parts)
    ]
    return [each.name for each in open_assignments(course) if each.students()], strays
