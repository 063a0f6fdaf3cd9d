"""From the students' hands to their feedback, with our grading in the middle."""

import csv
import logging
import zipfile

from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import default as exchange
from traitlets.config import Config
from typer.testing import CliRunner

from embank.cli import app


def embank(course, *arguments):
    command = [*map(str, arguments), "--course", str(course.root)]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def test_nbgraders_exchange(beam, solved_beam, tmp_path, monkeypatch):
    shared, home = tmp_path / "exchange", tmp_path / "home"
    home.mkdir()
    shared.mkdir()
    monkeypatch.chdir(home)
    config = Config({"Exchange": {"root": str(shared), "cache": str(tmp_path / "cache")}})

    def run(step, root):
        folders = CourseDirectory(root=str(root), course_id="em", assignment_id="beam")
        action = step(coursedir=folders, authenticator=Authenticator(), config=config)
        action.log = logging.getLogger("exchange")
        action.start()

    run(exchange.ExchangeReleaseAssignment, beam.root)
    run(exchange.ExchangeFetchAssignment, home)
    assert (home / "beam/emkit/releases/beam.json").is_file()
    (home / "beam/beam.ipynb").write_text(solved_beam)
    run(exchange.ExchangeSubmit, home)
    run(exchange.ExchangeCollect, beam.root)
    graded = embank(beam, "grade", "beam", "--json")
    assert '"score": 9' in graded.stdout and '"notes": []' in graded.stdout
    run(exchange.ExchangeReleaseFeedback, beam.root)
    run(exchange.ExchangeFetchFeedback, home)
    [fetched] = home.glob("beam/feedback/*/beam.html")
    [written] = beam.root.glob("feedback/*/beam/beam.html")
    assert fetched.read_bytes() == written.read_bytes()


def test_moodle(beam, solved_beam, tmp_path):
    download, sheet, out = (tmp_path / name for name in ("in.zip", "in.csv", "out.csv"))
    with zipfile.ZipFile(download, "w") as archive:
        archive.writestr("Zoë Ünal_7_assignsubmission_file/final.ipynb", solved_beam)
        archive.writestr("Bo Li_8_assignsubmission_file/beam.ipynb", solved_beam[:300])
    sheet.write_text("Identifier,Grade,Maximum grade\nParticipant 7,,100.00\nParticipant 8,,100.00")
    assert embank(beam, "collect", "beam", download).exit_code == 0
    assert embank(beam, "grade", "beam").exit_code == 1
    done = embank(beam, "export", "beam", "--to", "moodle", "--worksheet", sheet, "--out", out)
    assert (done.exit_code, "Bo_Li: not graded" in done.stdout) == (1, True)
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert [row["Grade"] for row in rows] == ["90", ""]
    embank(beam, "export", "beam", "--to", "moodle", "--out", tmp_path / "feedback.zip")
    with zipfile.ZipFile(tmp_path / "feedback.zip") as archive:
        assert "Zoë Ünal_7_assignsubmission_file/feedback_beam.html" in archive.namelist()
