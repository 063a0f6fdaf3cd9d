"""Files as students save them: read alike, or refused with the cause."""

import json
import os

import pytest
from sample_notebooks import (
    MSE,
    OUTLINE,
    RIGHT,
    added,
    cell,
    encoded,
    release,
    right_answers,
    solved,
    stripped,
)

from emkit.notebook import Unreadable, belongs, parse_notebook, read_notebook, repair

WHY = "Große Residuen „zählen“ quadratisch: 5 Å."
CLEAN = encoded(solved(why=WHY))


def as_colab(document):
    for entry in document["cells"]:
        entry["metadata"] = {"id": entry.pop("id")}
        entry["source"] = entry["source"].splitlines(keepends=True)
    return document | {"nbformat_minor": 0, "metadata": {"colab": {"provenance": []}}}


def as_version_3(document):
    cells = stripped(document)["cells"]
    for entry in cells:
        if entry["cell_type"] == "code":
            entry["input"] = entry.pop("source")
    return {"nbformat": 3, "metadata": {"name": ""}, "worksheets": [{"cells": cells}]}


def with_new_ids(document):
    document = stripped(document)
    for number, entry in enumerate(document["cells"]):
        entry["id"] = f"{number:08x}"
    return document | {"metadata": {"kernelspec": {"name": "conda-env-laptop-py"}}}


def with_crlf_in_cells(document):
    for entry in document["cells"]:
        entry["source"] = entry["source"].replace("\n", "\r\n")
    return document


SAVED = {
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "utf16": CLEAN.decode().encode("utf-16"),
    "escaped": json.dumps(solved(why=WHY)).encode(),
} | {
    change.__name__: encoded(change(solved(why=WHY)))
    for change in (stripped, as_colab, as_version_3, with_new_ids, with_crlf_in_cells)
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_answers(form):
    notebook = parse_notebook(SAVED[form])
    submission = repair(notebook, OUTLINE)
    assert belongs(notebook, OUTLINE)
    assert right_answers(submission) == RIGHT
    assert submission.answers["why"].text == WHY


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\0" * 500, "is empty"),
        (CLEAN[: len(CLEAN) // 2], "is truncated"),
        (b"<<<<<<< HEAD\n" + CLEAN + b"\n=======\n>>>>>>> main\n", "merge-conflict"),
        (b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        (b"PK\x03\x04\xff", "zip archive"),
        (b"<!DOCTYPE html><html>", "HTML page"),
        (MSE.encode(), "Python script"),
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (b'{"a": 1}', "no cells"),
        (b'{"cells": [],, }', "not valid JSON"),
        (b'{"cells":' * 100_000, "nested too deeply"),
        (CLEAN.decode().encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "losses.ipynb"
    path.write_bytes(content)
    with pytest.raises(Unreadable, match=f"losses.ipynb: .*{cause}"):
        read_notebook(path)


def test_links_folders_pipes_and_absent_files_are_refused(tmp_path):
    (tmp_path / "real.ipynb").write_bytes(CLEAN)
    (tmp_path / "link.ipynb").symlink_to(tmp_path / "real.ipynb")
    os.mkfifo(tmp_path / "pipe.ipynb")
    for name, cause in [
        ("link.ipynb", "symbolic link"),
        ("pipe.ipynb", "not a regular file"),
        ("", "not a regular file"),
        ("absent.ipynb", "cannot be read"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            read_notebook(tmp_path / name)


def test_limits_are_named_in_the_refusal(tmp_path):
    path = tmp_path / "losses.ipynb"
    path.write_bytes(CLEAN)
    with pytest.raises(Unreadable, match="limit is 1,000"):
        read_notebook(path, max_bytes=1000)
    with pytest.raises(Unreadable, match="cells; the limit is 5"):
        read_notebook(path, max_cells=5)
    with pytest.raises(Unreadable, match="characters of code"):
        parse_notebook(encoded(added(solved(), "x" * 2_000_001)))
    with pytest.raises(Unreadable, match="statements of code"):
        parse_notebook(encoded(added(solved(), "x = 1\n" * 10_000)))
    parse_notebook(encoded(added(solved(), "x = [\n" + "  1.5,\n" * 20_000 + "]")))


def test_a_huge_stored_output_is_not_kept():
    document = solved()
    document["cells"][1]["outputs"] = [{"output_type": "stream", "text": "x" * 5_000_000}]
    assert parse_notebook(encoded(document)) == parse_notebook(encoded(solved()))


def test_cells_that_break_the_schema_cost_nothing():
    document = solved()
    document["cells"] += [None, 3, {"source": 7, "metadata": []}, cell(None), cell("\ud83d")]
    assert right_answers(repair(parse_notebook(json.dumps(document).encode()), OUTLINE)) == RIGHT


def test_other_work_does_not_belong():
    other = release()
    other["metadata"]["embank"]["assignment"] = "metrics"
    unrelated = {"cells": [cell("mse = 0.3\nprint(mse)")]}
    next_week = {"cells": [cell(MSE), cell('check.function("r2")'), cell('check.function("iou")')]}
    for document in (other, unrelated, next_week):
        assert not belongs(parse_notebook(encoded(document)), OUTLINE)
    assert belongs(parse_notebook(encoded({"cells": [cell(MSE)]})), OUTLINE)
