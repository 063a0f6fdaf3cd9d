"""A mark leaves the course only when it is complete, and a marker's work is never lost."""

import csv
import json
import os
import shutil
from datetime import datetime, timedelta

import pytest
from tiny_course import edit, hand_in, run, solved
from typer.testing import CliRunner

from embank.authoring.build import build_assignment
from embank.cli import app
from embank.course import SECRET_FILE, Course
from embank.course.receipts import Receipt, write_receipt
from embank.grader.answer_key import AnswerKey
from embank.pipeline.grading import grade_class
from embank.records.gradebook.posting import open_gradebook
from embank.records.marks import read_marks

LATE = "[late]\npercent_per_day = 10\n[assignments.tiny]\n"


@pytest.fixture(scope="module")
def graded(tiny, tmp_path_factory):
    skipped = shutil.ignore_patterns("submitted")
    course = Course(shutil.copytree(tiny.root, tmp_path_factory.mktemp("m") / "c", ignore=skipped))
    for student in ("ada", "bob"):
        hand_in(course, student, solved(course, typed_id=student))
    grade_class(course, "tiny", jobs=1)
    return course


@pytest.fixture
def course(graded, tmp_path):
    """ada and bob have all 10 automatic points, and the written point waits for a marker."""
    return Course(shutil.copytree(graded.root, tmp_path / "course"))


def embank(course, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--course", str(course.root)])


def mark(course, student, points, *more, exercise="why"):
    options = "--student", student, "--exercise", exercise, "--points", points
    return embank(course, "mark", "tiny", *options, *more)


def exported(course, *options):
    done = embank(course, "export", "tiny", "--out", course.root / "out.csv", *options)
    lines = (course.root / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    scores = {row["student"]: row["score"] and float(row["score"]) for row in csv.DictReader(lines)}
    assert done.exit_code == ("" in scores.values()), done.output
    return scores


def by_nbgrader(course):
    done = run(course, "export", module="nbgrader")
    with (course.root / "grades.csv").open(encoding="utf-8") as sheet:
        scores = {r["student_id"]: r["score"] and float(r["score"]) for r in csv.DictReader(sheet)}
    return done.returncode, scores


def in_formgrader(course, student, *points, comment=None, cell="why"):
    """Type the points and the comment, if given, and return the points that it shows."""
    with open_gradebook(course) as gradebook:
        grade = gradebook.find_grade("why", "tiny", "tiny", student)
        for each in points:
            grade.manual_score = each
        if comment is not None:
            gradebook.find_comment(cell, "tiny", "tiny", student).manual_comment = comment
        gradebook.db.commit()
        return grade.manual_score


def settings(course, text):
    limits = (course.root / "embank.toml").read_text().partition("[late]")[0]
    (course.root / "embank.toml").write_text(f"{limits}\n{text}")
    return Course(course.root)


def test_a_mark_that_waits_is_blank_in_every_export(course):
    assert mark(course, "ada", 0.5).exit_code == 0
    assert in_formgrader(course, "ada") == 0.5
    assert exported(course) == {"ada": 10.5, "bob": ""}
    assert exported(course, "--provisional") == {"ada": 10.5, "bob": 10}
    assert by_nbgrader(course) == (0, {"ada": 10.5, "bob": ""})
    hand_in(course, "ada", solved(course, why="Other."))
    hand_in(course, "new", solved(course))
    assert exported(course, "--provisional") == {"ada": "", "bob": 10, "new": ""}
    assert by_nbgrader(course) == (1, {"ada": "", "bob": "", "new": ""})


@pytest.mark.parametrize("options", [("ada", 1.5), ("ada", -1), ("ada", "nan"), ("nobody", 1)])
def test_a_mark_that_cannot_be_meant_is_refused(course, options):
    assert "Give from 0 to 1" in str(refusal := mark(course, *options).exception) or (
        "no such folder" in str(refusal)
    )
    assert not (course.root / "marks").exists()


@pytest.mark.parametrize("lose", [os.remove, lambda path: path.write_bytes(b"")])
def test_manual_marks_survive_the_gradebook(course, lose):
    in_formgrader(course, "ada", 0.5, comment=r"It is **not** $\delta$ <script>")
    in_formgrader(course, "ada", comment="On the whole, good.", cell="student_id")
    assert exported(course)["ada"] == 10.5
    lose(course.root / "gradebook.db")
    assert exported(course)["ada"] == 10.5
    grade_class(course, "tiny")
    assert in_formgrader(course, "ada") == 0.5
    page = course.feedback("ada", "tiny").read_text()
    assert "<strong>not</strong>" in page and "δ" in page and "<script" not in page
    assert "On the whole, good." in page


def test_formgrader_writes_its_marks_as_text_at_once(course):
    script = """
from nbgrader.apps import NbGraderAPI
from traitlets.config import PyFileConfigLoader
with NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py").load_config()).gradebook as book:
    book.find_grade("why", "tiny", "tiny", "bob").manual_score = 1
    book.db.commit()
    book.update_or_create_assignment("tiny", duedate="2020-01-15 12:00 UTC")
"""
    (course.root / "marker.py").write_text(script)
    assert run(course, module="marker").returncode == 0
    (course.root / "gradebook.db").unlink()
    assert exported(course)["bob"] == 11
    assert next(read_marks(course, "tiny")).lateness.due == datetime(2020, 1, 15, 12)


def test_marks_travel_as_text_and_neither_side_is_overwritten(course, tmp_path):
    mark(course, "ada", 0.25, "--comment", "First.")
    ignored = shutil.ignore_patterns("gradebook.db", "autograded", "feedback")
    clone = Course(shutil.copytree(course.root, tmp_path / "clone", ignore=ignored))
    grade_class(clone, "tiny", jobs=1)
    assert (exported(clone)["ada"], in_formgrader(clone, "ada")) == (10.25, 0.25)

    def pull():
        shutil.copytree(clone.root / "marks", course.root / "marks", dirs_exist_ok=True)

    mark(clone, "ada", 0.5)
    pull()
    assert (exported(course)["ada"], in_formgrader(course, "ada")) == (10.5, 0.5)
    mark(clone, "ada", 0.75, "--comment", "Theirs.")
    pull()
    in_formgrader(course, "ada", 1, comment="Mine.")
    ada = next(read_marks(course, "tiny")).result
    assert "1 in formgrader, and 0.75" in ada.held
    assert ada.exercises["why"].comment.split() == ["Theirs.", "Mine."]
    mark(course, "ada", 0.75)
    shutil.rmtree(course.root / "marks")
    assert exported(course)["ada"] == 10.75
    in_formgrader(course, "ada", None)
    assert exported(course)["ada"] == ""


def test_a_changed_answer_waits_again_and_an_unchanged_one_does_not(course):
    for student in ("ada", "bob"):
        mark(course, student, 1, "--comment", "Quite so.")
    hand_in(course, "ada", solved(course, why="Something else."))
    hand_in(course, "bob", solved(course, extra=["scratch = 1"]))
    grade_class(course, "tiny", jobs=1)
    assert (exported(course), in_formgrader(course, "ada")) == ({"ada": "", "bob": 11}, None)
    page = course.feedback("ada", "tiny").read_text()
    assert "changed" not in page and "Quite so" not in page
    assert "why has changed" in (course.autograded("ada", "tiny") / "tiny.ipynb").read_text()
    in_formgrader(course, "ada", 1)
    assert exported(course)["ada"] == 11


def test_a_new_mark_keeps_a_comment_only_if_the_answer_is_the_same(course):
    for student in ("ada", "bob"):
        mark(course, student, 1, "--comment", "Quite so.")
    hand_in(course, "ada", solved(course, why="Something else."))
    grade_class(course, "tiny", jobs=1)
    for student in ("ada", "bob"):
        mark(course, student, 0.5)
    comments = [each.result.exercises["why"].comment for each in read_marks(course, "tiny")]
    assert comments == ["", "Quite so."]


def test_marks_follow_a_renamed_folder_and_changed_points(course):
    in_formgrader(course, "ada", 0.5)
    in_formgrader(course, "bob", 7)
    assert exported(course) == {"ada": 10.5, "bob": ""}  # 7 of 1 is held
    course.submitted("ada", "tiny").parent.rename(course.folder("submitted") / "ada.l")
    shutil.rmtree(course.submitted("bob", "tiny").parent)
    edit(course.master("tiny"), 'kind="written" points=1', 'kind="written" points=0.5')
    build_assignment(course, "tiny")
    grade_class(course, "tiny", jobs=1)
    assert exported(course) == by_nbgrader(course)[1] == {"ada.l": 10.25}
    assert in_formgrader(course, "ada.l") == 0.25


def test_a_borrowed_id_is_held_and_a_typo_is_not(course):
    total = f"total = {AnswerKey(course, 'tiny').names('ada')['total']}"
    hand_in(course, "bob", solved(course, typed_id=" ADA", total=total))
    for student, typed in {"typo": "tpyo", "blank": "", "one": "4711", "two": "4711"}.items():
        hand_in(course, student, solved(course, typed_id=typed))
    done = embank(course, "grade", "tiny", "--json", "--jobs", 1)
    held = {each["student"]: each["score"] for each in json.loads(done.stdout) if each["held"]}
    assert (done.exit_code, held) == (1, {"bob": 10, "one": 10, "two": 10})
    assert "provisional" in course.feedback("one", "tiny").read_text()
    assert "embank settle tiny --student bob --id" in embank(course, "held").stdout
    assert "bob has 9 of 11" in embank(course, "settle", "tiny", "--student=bob", "--id=bob").stdout
    embank(course, "settle", "tiny", "--student", "*")
    assert embank(course, "held", "--json").stdout.strip() == "[]"
    hand_in(course, "two", solved(course, typed_id="4711", why="New."))
    grade_class(course, "tiny", jobs=1)
    assert [e["student"] for e in json.loads(embank(course, "held", "--json").stdout)] == ["two"]


@pytest.mark.parametrize(
    ("dates", "lms", "stamp", "expected"),
    [
        ("due = 2020-01-15", {"late": True}, None, "held"),
        ("due = 2020-01-15", {}, None, "held"),
        ("due = 2020-01-15", None, "soon", "held"),
        ("", {"late": True}, "2020-01-16 12:00", "held"),
        ("due = 2020-01-15\nextensions = { Adda = 2020-02-01 }", None, "2020-01-16 12:00", "held"),
        ("due = 2020-01-15", {"late": True}, "2020-01-16 12:00", 1),
        ("due = 2020-01-15", None, "2020-01-16 00:30:00 Europe/Berlin", 0),
        ("due = 2020-01-15", {"on_time": True}, None, "held"),
        ("due = 2020-01-15", {"collected": "2020-01-15T20:00"}, None, 0),
        ("due = 2020-01-15", {"collected": "2020-01-16T08:00"}, None, "held"),
        ("due = 2020-01-15", None, None, 0),
        ("due = 2999-01-15", {}, None, 0),
        ("extensions = { ada = 2020-01-10 }", None, "2020-01-16 12:00", 0),
        ("due = 2020-01-17\nextensions = { ada = 2020-01-10 }", None, "2020-01-16 12:00", 0),
        ("due = 2020-01-15\nlate = { percent_per_day = 0 }", {"late": True}, None, 0),
    ],
)
def test_lateness_costs_its_penalty_or_is_held(course, dates, lms, stamp, expected):
    folder = course.submitted("ada", "tiny")
    if lms is not None:
        write_receipt(folder, Receipt(lms="moodle", lms_id="1", name="A", label="A_1", **lms))
    if stamp:
        (folder / "timestamp.txt").write_text(stamp)
    ada = next(read_marks(settings(course, LATE + dates), "tiny")).result
    assert ("held" if ada.held else ada.late_penalty) == expected


def test_a_given_time_settles_a_late_mark_and_stray_settings_are_named(course):
    course = settings(
        course, LATE + "due = 2020-01-15\nextensions.zed = 2020-02-01\n[assignments.x]"
    )
    (course.submitted("ada", "tiny") / "timestamp.txt").write_text("soon")
    mark(course, "ada", 0)
    assert exported(course)["ada"] == ""
    embank(course, "settle", "tiny", "--student", "ada", "--time", "2020-01-17T08:00")
    assert exported(course)["ada"] == 8
    printed = embank(course, "grade", "tiny").stdout
    assert "'zed'" in printed and "[assignments.x]" in printed


@pytest.mark.parametrize(
    ("bob", "is_held"),
    [
        ({"on_time": True}, True),
        ({"late": True}, False),
        ({"late": True, "lms_due": "2020-01-15T12:00"}, False),
        ({"late": True, "lms_due": "2020-01-20T12:00"}, True),
    ],
)
def test_an_lms_vouches_only_for_a_deadline_that_it_shows_it_has(course, bob, is_held):
    course = settings(course, LATE + "due = 2020-01-15")
    for student, told in (("ada", {"on_time": True}), ("bob", bob)):
        receipt = Receipt(lms="canvas", lms_id=student, name=student, label=student, **told)
        write_receipt(course.submitted(student, "tiny"), receipt)
    assert ("ada --on-time" in embank(course, "held").stdout) == is_held
    embank(course, "settle", "tiny", "--student", "*", "--on-time")
    held = [each.student for each in read_marks(course, "tiny") if each.holds]
    assert held == (["bob"] if "late" in bob else [])


def test_formgraders_dates_outlast_the_gradebook_and_can_be_cleared(course):
    course, due = settings(course, LATE), datetime(2020, 1, 15)
    for student in ("ada", "bob"):
        (course.submitted(student, "tiny") / "timestamp.txt").write_text("2020-01-16 12:00")

    def penalties(**typed):
        """After typing these, and with what formgrader then shows."""
        with open_gradebook(course) as gradebook:
            entry, bob = gradebook.find_assignment("tiny"), gradebook.find_submission("tiny", "bob")
            for name, value in typed.items():
                setattr(bob if name == "extension" else entry, name, value)
            gradebook.db.commit()
            shown = entry.duedate, bob.extension
        return [each.result.late_penalty for each in read_marks(course, "tiny")], *shown

    assert penalties(duedate=due, extension=timedelta(1)) == ([2, 1], due, timedelta(1))
    (course.root / "gradebook.db").unlink()
    assert [row.late_penalty for row in grade_class(course, "tiny")] == [2, 1]
    assert penalties() == ([2, 1], due, timedelta(1))
    edit(course.root / "marks/tiny.dates.json", "P1D", "P2D")  # as after a colleague's change
    assert penalties(duedate=due - timedelta(1))[0] == [3, 1]
    assert penalties(extension=None)[0] == [3, 3]
    assert penalties(duedate=None) == ([0, 0], None, None)


def test_only_the_master_decides(course):
    course.release_notebook("tiny").write_text(solved(course, why="The instructor's own."))
    course.solutions("tiny").write_text("mse = None")
    assert not any(mark.outdated for mark in read_marks(course, "tiny"))
    assert [row.score for row in grade_class(course, "tiny", force=True, jobs=1)] == [10, 10]
    page = course.feedback("ada", "tiny").read_text()
    assert page.partition("The task")[2].partition("</details>")[0].count("NotImplemented") == 1


def test_an_edited_prompt_is_never_handed_out_in_its_old_form(course):
    edit(course.master("tiny"), "Its root", "The root")
    assert run(course, "generate_assignment", "tiny", module="nbgrader").returncode == 0
    assert "The root" in course.release_notebook("tiny").read_text()
    assert (course.release_notebook("tiny").parent / "emkit" / "check.py").exists()
    edit(course.source_notebook("tiny"), "The root", "A root")
    refusal = embank(course, "handout", "tiny", "--out", course.root / "tiny.zip").exception
    assert "edits are not in the release" in str(refusal)


def test_a_lost_secret_is_not_replaced(course):
    (course.root / SECRET_FILE).unlink()
    assert "Restore it from your backup" in str(embank(course, "grade", "tiny").exception)
    assert not (course.root / SECRET_FILE).exists()


def test_ids_read_the_same_under_an_ascii_locale(course):
    hand_in(course, "zoë", solved(course))
    grade_class(course, "tiny", jobs=1)
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run(course, "export", "tiny", "--out", "a.csv", "--provisional", env=ascii_only)
    assert done.returncode == 0 and "zoë,,graded,10" in (course.root / "a.csv").read_text()


def test_nothing_runs_or_is_stored_where_there_is_no_sandbox(course, monkeypatch):
    hand_in(course, "new", solved(course))
    monkeypatch.setenv("EMBANK_SANDBOX", "none")
    for arguments in (("grade", "tiny"), ("score", course.submitted("new", "tiny"))):
        assert "--no-sandbox" in str(embank(course, *arguments, "--jobs", 1).exception)
    assert not course.autograded("new", "tiny").exists()
    assert embank(course, "grade", "tiny", "--no-sandbox").exit_code == 0
    monkeypatch.delenv("EMBANK_SANDBOX")
    assert [row.student for row in grade_class(course, "tiny") if row.was_graded_now] == ["new"]


def test_nbgraders_converters_keep_their_options(course):
    with (course.root / "nbgrader_config.py").open("a") as config:
        config.write(
            "c.CourseDirectory.groupshared = True\n"
            "for when in ('pre', 'post'):\n"
            "    c.GenerateFeedback[f'{when}_convert_hook'] = lambda when=when, **k: print(\n"
            "        when, k['student'], len(k['notebooks']))\n"
        )
    shutil.rmtree(course.folder("feedback"))
    done = run(course, "generate_feedback", "tiny", "--student", "bob", module="nbgrader")
    assert done.stdout.split() == ["pre", "bob", "1", "post", "bob", "1"], done.stderr
    assert not course.feedback("ada", "tiny").exists()
    assert course.feedback("bob", "tiny").stat().st_mode & 0o060 == 0o060
