"""Write scores into nbgrader's gradebook, many submissions to a transaction."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import nbformat
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, insert, inspect, select, update
from sqlalchemy.exc import DatabaseError

from ...course import Course
from . import Posting, absolute_url, gradebook_file, unusable
from .quick_import import api, dbutil, utils


@contextmanager
def open_gradebook(course: Course) -> Iterator[Any]:
    course_id = course.nbgrader_config.CourseDirectory.get("course_id") or "default_course"
    path = gradebook_file(course)
    try:
        if path and not (path.exists() and path.stat().st_size):
            partial = path.with_name(f"{path.name}.partial")
            for leftover in (partial, partial.with_name(f"{partial.name}-journal")):
                leftover.unlink(missing_ok=True)
            _create_if_empty(f"sqlite:///{partial}")
            partial.chmod(partial.stat().st_mode | (0o060 if course.is_shared_with_group else 0))
            os.replace(partial, path)
        _create_if_empty(absolute_url(course))
        with api.Gradebook(absolute_url(course), course_id) as gradebook:
            yield gradebook
    except DatabaseError as error:
        raise unusable(course, error) from error


def _create_if_empty(url: str) -> None:
    """nbgrader would run `alembic` from PATH, which is slow and absent outside an active venv."""
    engine = create_engine(url)
    with engine.begin() as database:
        if not inspect(database).get_table_names():
            api.Base.metadata.create_all(database)
            MigrationContext.configure(database).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    engine.dispose()


def register(gradebook: Any, assignment: str, sources: dict[str, Any]) -> None:
    """Make the gradebook's cells those of the source notebooks.

    The manual marks of a cell that is gone stay in marks/, and come back with it.
    """
    database = gradebook.db
    entry = database.query(api.Assignment).filter_by(name=assignment).one_or_none()
    entry = entry or api.Assignment(name=assignment, course_id=gradebook.course_id)
    database.add(entry)
    for gone in [each for each in entry.notebooks if each.name not in sources]:
        _register_cells(database, gone, [])
        for row in (*gone.submissions, gone):
            database.delete(row)
    for name, document in sources.items():
        source = nbformat.v4.to_notebook_json(document)
        notebook = next((each for each in entry.notebooks if each.name == name), None)
        notebook = notebook or api.Notebook(name=name, assignment=entry)
        notebook.kernelspec = json.dumps(source.metadata.get("kernelspec", {}))
        database.add(notebook)
        _register_cells(database, notebook, source.cells)
    database.commit()


def _register_cells(database: Any, notebook: Any, cells: list[Any]) -> None:
    unused = {
        (type(cell), cell.name): cell for cell in (*notebook._base_cells, *notebook.source_cells)
    }

    def keep(kind: Any, name: str, **fields: object) -> None:
        row = unused.pop((kind, name), None) or kind(name=name, notebook=notebook)
        for field, value in fields.items():
            setattr(row, field, value)
        database.add(row)

    for cell in cells:
        facts = cell.metadata.get("nbgrader", {})
        has_role = any(facts.get(role) for role in ("grade", "solution", "locked", "task"))
        if not (name := facts.get("grade_id")) or not has_role or cell.cell_type == "raw":
            continue
        for kind, role in ((api.GradeCell, "grade"), (api.TaskCell, "task")):
            if facts.get(role):
                keep(kind, name, max_score=float(facts["points"]), cell_type=cell.cell_type)
        if facts.get("solution"):
            keep(api.SolutionCell, name)
        if (api.SourceCell, name) in unused:
            del unused[api.SourceCell, name]  # nbgrader's own record of the released text
        else:
            details = {"locked": utils.is_locked(cell), "checksum": utils.compute_checksum(cell)}
            keep(api.SourceCell, name, cell_type=cell.cell_type, source=cell.source, **details)
    for row in unused.values():
        for each in (*getattr(row, "grades", []), *getattr(row, "comments", []), row):
            database.delete(each)


def post(gradebook: Any, assignment: str, postings: dict[str, tuple[str, Posting]]) -> None:
    """Each student's name and posting. Manual marks and comments stay as they are."""
    database, entry = gradebook.db, gradebook.find_assignment(assignment)
    sheets = {}
    with database.no_autoflush:
        for student, (name, posting) in postings.items():
            sheets.update(_sheets(database, entry, student, name, posting))
    database.flush()
    ids = [sheet.id for sheet in sheets.values()]
    columns = api.Grade.notebook_id, api.Grade.cell_id, api.Grade.id, api.Grade.manual_score
    rows = database.execute(select(*columns).where(api.Grade.notebook_id.in_(ids)))
    grades = {(sheet, cell): (grade, manual) for sheet, cell, grade, manual in rows}
    commented = select(api.Comment.notebook_id, api.Comment.cell_id)
    comments = set(map(tuple, database.execute(commented.where(api.Comment.notebook_id.in_(ids)))))
    added, changed, blank_comments = [], [], []
    for notebook in entry.notebooks:
        graded = [(cell.id, cell.name) for cell in (*notebook.grade_cells, *notebook.task_cells)]
        discussed = [cell.id for cell in (*notebook.solution_cells, *notebook.task_cells)]
        for student, (_, posting) in postings.items():
            sheet = sheets[student, notebook.name].id
            for cell, name in graded:
                score = posting.scores.get((notebook.name, name))
                grade, manual = grades.get((sheet, cell), (None, None))
                row = {"auto_score": score, "needs_manual_grade": score is None and manual is None}
                if grade:
                    changed.append(row | {"id": grade})
                else:
                    added.append(row | {"notebook_id": sheet, "cell_id": cell})
            lacking = (cell for cell in discussed if (sheet, cell) not in comments)
            blank_comments += [{"notebook_id": sheet, "cell_id": cell} for cell in lacking]
    for statement, values in (
        (insert(api.Grade.__table__), added),
        (update(api.Grade), changed),
        (insert(api.Comment.__table__), blank_comments),
    ):
        if values:
            database.execute(statement, values)
    database.commit()


def _sheets(
    database: Any, assignment: Any, student_id: str, name: str, posting: Posting
) -> dict[tuple[str, str], Any]:
    """The student's row for each notebook, made if need be."""
    student = database.get(api.Student, student_id) or api.Student(id=student_id)
    if name and not (student.first_name or student.last_name):
        first, _, student.last_name = name.rpartition(" ")
        student.first_name = first or None
    keys = {"assignment_id": assignment.id, "student_id": student_id}
    submission = database.query(api.SubmittedAssignment).filter_by(**keys).one_or_none()
    submission = submission or api.SubmittedAssignment(**keys, student=student)
    submission.timestamp = posting.timestamp
    database.add_all([student, submission])
    sheets = {sheet.notebook_id: sheet for sheet in submission.notebooks}
    for number, notebook in enumerate(assignment.notebooks):
        if notebook.id not in sheets:
            sheets[notebook.id] = api.SubmittedNotebook(
                notebook_id=notebook.id, assignment=submission
            )
            database.add(sheets[notebook.id])
        sheets[notebook.id].late_submission_penalty = 0 if number else posting.penalty
    return {(student_id, each.name): sheets[each.id] for each in assignment.notebooks}
