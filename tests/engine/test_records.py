"""What instructors do: grade, regrade, mark by hand, move deadlines, and get interrupted."""

import csv
import json
import os
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from filelock import FileLock
from tiny_course import AUTOMATIC, SUM_NOT_MEAN, edit, hand_in, run, solved

from embank.authoring.build import build_assignment
from embank.base.errors import InputError
from embank.base.files import write_atomically
from embank.course import versions
from embank.pipeline.grading import grade_class
from embank.records.gradebook.posting import open_gradebook
from embank.records.marks import read_marks

NEARLY = "def mse(y, y_hat):\n    return 1.001 * np.mean((y - y_hat) ** 2)"


def scores(rows):
    return {row.student: row.score for row in rows}


def regraded(rows):
    return [row.student for row in rows if row.was_graded_now]


def in_gradebook(course, student):
    with open_gradebook(course) as gradebook:
        submission = gradebook.find_submission("tiny", student)
        return submission.score, submission.late_submission_penalty, submission.needs_manual_grade


def mark_by_hand(course, student, score, comment):
    with open_gradebook(course) as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        gradebook.find_comment("why", "tiny", "tiny", student).manual_comment = comment
        gradebook.db.commit()


def test_a_class_is_graded_past_an_unreadable_notebook(course):
    hand_in(course, "Müller, Zoë", solved(course, mse=SUM_NOT_MEAN), name="Tiny (1).ipynb")
    hand_in(course, "=SUM(A1)", solved(course, why="<script>alert(1)</script>"))
    hand_in(course, "cut", solved(course)[:500])
    done = run(course, "grade", "tiny", "--json", env=os.environ | {"LC_ALL": "C"})
    assert done.returncode == 1, done.stderr
    results = {each["student"]: each for each in json.loads(done.stdout)}
    assert {s: r["score"] for s, r in results.items()} == {
        "=SUM(A1)": 10,
        "Müller, Zoë": 8,
        "cut": None,
    }
    assert "tiny.ipynb" in results["cut"]["reason"]
    assert in_gradebook(course, "Müller, Zoë") == (8, 0, True)
    page = course.feedback("Müller, Zoë", "tiny").read_text()
    assert "You return the total." in page and "<math" in page
    assert "float(np.mean" not in page and "names the noise" not in page
    autograded = course.autograded("=SUM(A1)", "tiny") / "tiny.ipynb"
    nbformat.validate(nbformat.read(autograded, as_version=4))
    assert "names the noise" in autograded.read_text()
    assert (
        "<script>" not in autograded.read_text() + course.feedback("=SUM(A1)", "tiny").read_text()
    )

    for student in ("=SUM(A1)", "Müller, Zoë"):
        mark_by_hand(course, student, 0, "")
    assert run(course, "export", module="nbgrader").returncode == 0
    with (course.root / "grades.csv").open() as sheet:
        exported = {row["student_id"]: row["score"] for row in csv.DictReader(sheet)}
    assert {s: v and float(v) for s, v in exported.items()} == {
        "'=SUM(A1)": 10,
        "Müller, Zoë": 8,
        "cut": "",
    }


def test_a_rerun_grades_only_what_changed_and_keeps_manual_marks(course):
    hand_in(course, "a", solved(course, mse=NEARLY))
    hand_in(course, "b", solved(course))
    assert scores(grade_class(course, "tiny", jobs=1)) == {"a": 8, "b": 10}
    mark_by_hand(course, "a", 0.5, "Which noise? <b>")
    rows = grade_class(course, "tiny")
    assert (regraded(rows), scores(rows)) == ([], {"a": 8.5, "b": 10})
    assert "Which noise? &lt;b&gt;" in course.feedback("a", "tiny").read_text()

    hand_in(course, "a", solved(course, mse=NEARLY, why="Gaussian noise."))
    assert [m.student for m in read_marks(course, "tiny") if m.outdated] == ["a"]
    assert regraded(grade_class(course, "tiny")) == ["a"]
    assert next(read_marks(course, "tiny")).result.unmarked == ["why"]
    mark_by_hand(course, "a", 0.5, "Better.")

    edit(course.grader("tiny"), "rtol=1e-5", "rtol=1e-2")
    done = run(course, "grade", "tiny", "--jobs", 1)
    assert "was 8.5" in done.stdout
    assert in_gradebook(course, "a") == (9.5, 0, False)

    (course.root / "gradebook.db").unlink()
    course.feedback("b", "tiny").unlink()
    assert regraded(grade_class(course, "tiny")) == []
    assert in_gradebook(course, "b")[0] == AUTOMATIC
    assert course.feedback("b", "tiny").exists()


def test_a_fix_to_any_code_that_marks_regrades(monkeypatch):
    hashed = []
    monkeypatch.setattr(versions, "digest_of_sources", lambda paths: hashed.extend(paths) or "")
    versions.engine_version.__wrapped__()
    names = {"/".join(path.parts[-2:]) for path in hashed}
    assert {"exams/marking.py", "native/marking.py", "grader/typed.py", "emkit/forms.py"} <= names


def test_a_library_that_was_missing_is_tried_again(course, tmp_path, monkeypatch):
    hand_in(course, "a", solved(course, mse="from spectroscopy import mse"))
    [row] = grade_class(course, "tiny", jobs=1)
    assert (row.score, row.is_held) == (8, True)
    (libraries := tmp_path / "libraries").mkdir()
    (libraries / "spectroscopy.py").write_text("def mse(y, p): return ((y - p) ** 2).mean()")
    monkeypatch.setenv("PYTHONPATH", str(libraries), prepend=os.pathsep)
    [row] = grade_class(course, "tiny", jobs=1)
    assert (row.score, row.is_held) == (AUTOMATIC, False)


def test_an_exercise_can_be_added_after_grading(course):
    hand_in(course, "a", solved(course))
    grade_class(course, "tiny")
    mark_by_hand(course, "a", 1, "Good.")
    master = course.master("tiny").read_text()
    written = master[master.index('# %% [markdown] exercise="why"') :]
    course.master("tiny").write_text(master + "\n" + written.replace('"why"', '"how"'))
    with pytest.raises(InputError, match="embank build tiny"):
        grade_class(course, "tiny")
    build_assignment(course, "tiny")
    (row,) = grade_class(course, "tiny")
    assert (row.score, row.max_score, in_gradebook(course, "a")[0]) == (11, 12, 11)


def test_late_penalties_follow_the_current_dates(course):
    hand_in(course, "late", solved(course), timestamp="2027-01-16 12:30:00.000000 UTC")
    grade_class(course, "tiny")
    limits = (course.root / "embank.toml").read_text()
    for dates, penalty in [
        ("due = 2027-01-15T13:00:00", 2),  # 12:00 UTC, so the second day has begun
        ("due = 2027-01-15", 1),
        ("due = 2026-01-15", 5),
        ("due = 2027-01-15\nextensions = { late = 2027-01-16T13:30:00 }", 0),
    ]:
        policy = "[late]\npercent_per_day = 10\nmax_percent = 50"
        settings = f'timezone = "Europe/Berlin"\n{limits}\n{policy}\n[assignments.tiny]\n{dates}'
        (course.root / "embank.toml").write_text(settings)
        (row,) = grade_class(type(course)(course.root), "tiny")
        assert (row.was_graded_now, row.score) == (False, AUTOMATIC - penalty)
        assert in_gradebook(course, "late")[1] == penalty


@pytest.mark.parametrize(
    ("old", "new", "affected"),
    [
        ("rng.normal(size=3)", "rng.normal(sizes=3)", 1),
        ("w = rng.normal(size=3)", "pytest.skip()", 1),
        ("w = rng.normal(size=3)", "w = = 3", 8),
    ],
)
def test_a_bug_in_a_grader_is_not_a_zero(course, old, new, affected):
    line = course.grader("tiny").read_text().partition(old)[0].count("\n") + 1
    edit(course.grader("tiny"), old, new)
    hand_in(course, "a", solved(course))
    grade_class(course, "tiny")
    (mark,) = read_marks(course, "tiny")
    assert (mark.result.status, mark.result.score) == ("not_graded", None)
    assert f"autograder/test_tiny.py:{line}" in mark.result.reason
    assert sum(e.status == "not_graded" for e in mark.result.exercises.values()) == affected
    assert "test_tiny" not in course.feedback("a", "tiny").read_text()


def test_a_judge_that_dies_costs_one_submission_which_is_tried_again(course):
    hand_in(course, "a", solved(course, mse=SUM_NOT_MEAN))
    hand_in(course, "b", solved(course))
    sign = course.root / "fail"
    sign.touch()
    dying = (
        f"import os\n    if os.path.exists({str(sign)!r}): os.remove({str(sign)!r}); os._exit(3)"
    )
    edit(course.grader("tiny"), "w = rng.normal(size=3)", f"{dying}\n    w = rng.normal(size=3)")
    assert scores(grade_class(course, "tiny", jobs=1)) == {"a": None, "b": 10}
    rows = grade_class(course, "tiny")
    assert (regraded(rows), scores(rows)) == (["a"], {"a": 8, "b": 10})


def test_a_killed_run_leaves_no_process_and_the_next_one_finishes(course):
    edit(course.root / "embank.toml", "cpu_seconds = 1.5", "cpu_seconds = 100")
    hand_in(course, "a", solved(course))
    hand_in(course, "b", solved(course, step="def step(grad, w):\n    while True: pass"))
    command = [sys.executable, "-m", "embank", "grade", "tiny", "--jobs", "1"]
    with subprocess.Popen(command, cwd=course.root) as first:
        workers = []
        while len(workers) < 3 or not course.feedback("a", "tiny").exists():
            assert first.poll() is None
            time.sleep(0.02)
            workers = psutil.Process(first.pid).children(recursive=True)
        first.kill()

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(500):
        time.sleep(0.02 * any(map(is_running, workers)))
    assert not any(map(is_running, workers))
    hand_in(course, "b", solved(course, mse=SUM_NOT_MEAN))
    rows = grade_class(type(course)(course.root), "tiny")
    assert (regraded(rows), scores(rows)) == (["b"], {"a": 10, "b": 8})
    assert in_gradebook(course, "a")[0] == 10


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, monkeypatch):
    def fill(path, data):
        with path.open("wb") as file:
            file.write(data[:2])
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "result.json", "earlier")
    monkeypatch.setattr(type(tmp_path), "write_bytes", fill)
    with pytest.raises(OSError):
        write_atomically(tmp_path / "result.json", "later")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_second_run_is_refused(course):
    hand_in(course, "a", solved(course))
    with FileLock(course.root / ".embank.lock"):
        done = run(course, "grade", "tiny")
    assert (done.returncode, "Another embank run" in done.stderr) == (2, True)


def test_shares_scored_elsewhere_give_the_same_records(course):
    paths = [
        hand_in(course, s, solved(course, mse=m))
        for s, m in zip("abc", [NEARLY, SUM_NOT_MEAN, ""], strict=True)
    ]
    for name, share in (("one.json", paths[:0:-1]), ("two.json", paths[:1])):
        (course.root / name).write_text(run(course, "score", *share, "--json", "-j", 1).stdout)
    assert not (course.root / "gradebook.db").exists()
    importing = "grade", "tiny", "--json", "--from-results", "one.json", "two.json"
    assert (
        "another secret" in run(course, *importing, env=os.environ | {"EMBANK_SECRET": "x"}).stderr
    )
    imported = json.loads(run(course, *importing).stdout)
    assert regraded(grade_class(course, "tiny")) == []
    assert imported == json.loads(run(course, "grade", "tiny", "--force", "--json", "-j", 2).stdout)
    hand_in(course, "a", solved(course))
    assert "Score that notebook again" in run(course, *importing).stderr


def test_nbgrader_autograde_uses_this_engine(course):
    hand_in(course, "a", solved(course, mse=SUM_NOT_MEAN), name="renamed.ipynb")
    done = run(course, "autograde", "tiny", module="nbgrader")
    assert done.returncode == 0, done.stderr
    assert in_gradebook(course, "a")[0] == 8
    assert "You return the total." in course.feedback("a", "tiny").read_text()


def test_the_gradebook_opens_without_nbgraders_extensions_and_leaves_them_usable():
    script = """
import sys
from unittest.mock import patch
import embank.records.gradebook.posting, nbgrader
assert "jupyter_server" not in sys.modules
with patch("nbgrader.server_extensions.formgrader.load_jupyter_server_extension") as f:
    nbgrader.load_formgrader("server")
f.assert_called_once_with("server")
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""
