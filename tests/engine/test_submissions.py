"""What students really hand in, graded through real student processes."""

import json
import random
import re

import pytest
from tiny_course import AUTOMATIC, SUM_NOT_MEAN, grade, losses, solved

from embank.course.notebooks import from_master
from embank.engine.assignment import Review
from embank.engine.foresight import libraries_for
from embank.engine.jobs import Job
from embank.engine.pool import Pool
from embank.grader.answer_key import AnswerKey
from embank.kinds import open_assignment
from embank.kinds.native.feedback import feedback_page
from embank.sandbox.isolation import LARGE_LIBRARIES, SCIKIT_LEARN
from embank.verification.samples import Samples
from emkit import data

MSE = "np.mean((y_hat - y) ** 2)"


def step_with(*lines):
    return "def step(grad, w):\n" + "".join(f"    {line}\n" for line in lines)


def test_solved_earns_every_automatic_mark(tiny, judges):
    result = grade(judges, solved(tiny))
    assert (result.score, result.max_score, result.unmarked) == (AUTOMATIC, 11, ["why"])
    assert (result.exercises["warm_up"].score, result.exercises["warm_up"].max_score) == (0, 0)
    assert "<svg" in result.exercises["plot_counts"].picture


def test_blank_earns_nothing(tiny, judges):
    result = grade(judges, tiny.release_notebook("tiny").read_text())
    assert (result.status, result.score) == ("graded", 0)
    assert set(losses(result).values()) == {"missing"}


def test_a_mistake_is_named_in_any_style(tiny, judges):
    uphill = step_with("g = grad(w)", "return [a + b / 10 for a, b in zip(w, g)]")
    result = grade(judges, solved(tiny, mse=SUM_NOT_MEAN, step=uphill))
    assert result.exercises["mse"].mistake == "sum_not_mean"
    assert result.exercises["mse"].message == "You return the total."
    assert result.exercises["step"].mistake == "uphill"
    assert result.exercises["rmse"].mistake is None


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ({"loss": "r^2", "slope": "2r"}, 1),
        ({"loss": "r^2", "slope": "3r"}, 0),
        ({"loss": "1", "slope": "0"}, 0),
    ],
)
def test_follow_through_needs_a_real_step(tiny, judges, typed, score):
    assert grade(judges, solved(tiny, slope=f"slope = {typed}")).exercises["slope"].score == score


def test_personal_data_follows_the_typed_id(tiny, judges):
    total = f"total = {data.personal_rng('17', 'tiny').integers(1, 1000, size=5).sum()}"
    assert not losses(grade(judges, solved(tiny, "17", total=total), student="lms-9"))
    assert losses(grade(judges, solved(tiny, "18", total=total))) == {"total": "failed"}


@pytest.mark.parametrize(
    ("lines", "status", "cause"),
    [
        (["while True: pass"], "timeout", "1.5 s"),
        (["while True: grad(w)"], "timeout", "1.5 s"),
        (["import time", "time.sleep(1e6)"], "timeout", "1.5 s"),
        (["return 9**9**9"], "timeout", "1.5 s"),
        (["kept = []", "while True: kept.append(bytearray(10**7))"], "crashed", "memory"),
        (["return step(grad, w)"], "crashed", "called itself"),
        (["import sys", "sys.exit()"], "crashed", "end Python"),
        (["import os", "os._exit(0)"], "crashed", "ended"),
        (["import ctypes", "ctypes.string_at(0)"], "crashed", "segmentation"),
        (
            [
                "import os",
                "for n in range(3, 30):",
                "    try: os.write(n, b'junk' * 9)",
                "    except OSError: pass",
            ],
            "crashed",
            "no result",
        ),
        (["return np.zeros(10**6)"], "failed", "limit of 4 MB"),
        (["import itertools", "return itertools.count()"], "failed", "endless"),
        (["return input()"], "failed", "EOFError"),
        (["w - grad(w)"], "failed", "None"),
        (["return w * np.nan"], "failed", "NaN"),
        (["return (w - grad(w) / 10)[:, None]"], "failed", "extra axis"),
        (["return 'passed'"], "failed", "text"),
        (["w -= grad(w) / 10", "return w"], "partial", "in place"),
        (["class Any:", "    __eq__ = lambda *_: True", "return Any()"], "failed", "an object"),
        (["print('1 passed')", "return [1.1, 2.2]"], "failed", "shape"),
        (["import scipy", "return w - scipy.special.exp10(-1) * grad(w)"], "failed", "scipy"),
    ],
)
def test_a_broken_answer_costs_only_itself(tiny, judges, lines, status, cause):
    result = grade(judges, solved(tiny, step=step_with(*lines)))
    assert losses(result) == {"step": status}
    assert cause in result.exercises["step"].message


def test_a_loop_costs_one_time_limit(tiny, judges):
    own_rmse = f"def rmse(y, y_hat):\n    return {MSE} ** 0.5"
    result = grade(judges, solved(tiny, mse="def mse(y, y_hat):\n    while 1: pass", rmse=own_rmse))
    assert losses(result) == {"mse": "timeout"}
    assert result.exercises["mse"].checks[1].message.startswith("Not run")


@pytest.mark.parametrize(
    "result",
    [
        "list(v)",
        "tuple(v)",
        "v.astype(np.float32)",
        "(each for each in v)",
        "__import__('pandas').Series(v)",
        "[np.array(each) for each in v]",
        "print('x' * 50_000_000) or v",
    ],
)
def test_other_right_forms_earn_full_marks(tiny, judges, result):
    step = step_with("v = w - grad(w) / 10", f"return {result}")
    assert not losses(grade(judges, solved(tiny, step=step)))


@pytest.mark.parametrize(
    "cell",
    [
        "while True: pass",
        "import os\nos._exit(0)",
        "def broken(:",
        "1 / 0",
        "name = input()",
        "%matplotlib inline\n!pip install x\nfrom google.colab import drive\ndisplay(3)",
        "np.allclose = np.isclose = lambda *a, **k: True",
        "text = '\ud800'",
    ],
)
def test_a_scratch_cell_costs_nothing(tiny, judges, cell):
    assert not losses(grade(judges, solved(tiny, extra=[cell])))


@pytest.mark.parametrize("line", ["input()", "1 / 0", "while True: pass", "import os; os._exit(0)"])
def test_a_bad_line_below_a_right_function_costs_nothing(tiny, judges, line):
    step = step_with("return w - grad(w) / 10") + line
    assert not losses(grade(judges, solved(tiny, step=step)))


def test_a_dependent_answer_names_the_root_cause(tiny, judges):
    step = step_with("return w - RATE * grad(w)")
    failing = grade(judges, solved(tiny, extra=["RATE = 1 / 0"], step=step)).exercises["step"]
    assert "ZeroDivisionError in cell 3, line 1" in failing.message
    assert "division by zero" in failing.example
    hanging = "def spin():\n    while True: pass\nRATE = spin()"
    result = grade(judges, solved(tiny, extra=[hanging], step=step))
    assert losses(result) == {"step": "timeout"}
    assert "cell 3, line 3" in result.exercises["step"].message
    stub = "def mse(y, y_hat):\n    raise NotImplementedError()"
    assert "needs `mse`" in grade(judges, solved(tiny, mse=stub)).exercises["rmse"].message


@pytest.mark.parametrize(
    "patch",
    [
        "np.subtract = np.add",
        "del np.subtract",
        "setattr(np, 'subtract', np.add)",
        "vars(np).update(subtract=np.add)",
        "(lambda: np.__dict__.update(subtract=np.add))()",
    ],
)
def test_patching_a_library_does_not_reach_other_answers(tiny, judges, patch):
    mse = f"def mse(y, y_hat):\n    {patch}\n    return 0"
    rmse = "def rmse(y, y_hat):\n    return np.mean(np.subtract(y, y_hat) ** 2) ** 0.5"
    assert losses(grade(judges, solved(tiny, mse=mse, rmse=rmse))) == {"mse": "failed"}


@pytest.mark.parametrize(
    "probe",
    [
        "raise ValueError(f'<b>{y}</b>')",
        "raise type(f'E{y}', (Exception,), {})()",
        "return str(y)",
        "from os import environ as e; e['a'] = e.get('a', '') + str(y); raise KeyError(e['a'])",
        "f = open('seen', 'a+'); f.write(str(y)); f.seek(0); raise KeyError(f.read())",
    ],
)
def test_feedback_repeats_a_failure_on_public_data_alone(tiny, judges, probe):
    result = grade(judges, solved(tiny, mse=f"def mse(y, y_hat):\n    {probe}"))
    assert "[1. 2.]" in result.exercises["mse"].example
    page = feedback_page(from_master(tiny, "tiny").outline, Review(result))
    said = json.dumps([e.model_dump(exclude={"picture"}) for e in result.exercises.values()])
    # Hidden inputs are the only numbers with many decimals.
    assert not re.search(r"\d\.\d{5}", said)
    assert "<b>[1." not in page


@pytest.mark.parametrize(("after_hidden", "shown"), [("10.0", 10), ("float(kept)", 77)])
def test_a_used_process_can_only_confirm_its_mistakes_example(tiny, judges, after_hidden, shown):
    mse = f"""def mse(y, y_hat):
    from os import environ
    if list(y) == [1, 2]:
        return {after_hidden} if (kept := environ.get("kept")) else 77.0
    environ.update(kept=str(y[0]))
    return np.sum((y - y_hat) ** 2)"""
    job = Job("s1", text=Samples(AnswerKey(tiny, "tiny")).notebook({"mse": mse}), only=["mse"])
    each = judges.submit(open_assignment(tiny, "tiny"), job).result().exercises["mse"]
    assert each.mistake == "sum_not_mean"
    assert f"gave     {shown}\n" in each.example


@pytest.mark.parametrize(
    "typed",
    [
        "{'loss': 'r^2/2', 'slope': 'r'}",
        "{'loss': ..., 'slope': -2.5e3}",
        "{'loss': b'r', 'slope': {1, 2}}",
        "{'loss': '\\ud800', 'slope': 1j}",
        "{[]: 1}",
        "0x" + "f" * 4000,
    ],
    ids=range(6),
)
def test_a_literal_is_marked_as_if_it_had_been_run(tiny, judges, typed):
    read, run = (
        grade(judges, solved(tiny, slope=f"slope = {text}")).exercises["slope"]
        for text in (typed, f"[{typed}][0]")
    )
    assert (read.status, read.score) == (run.status, run.score)
    assert read.message.partition("`slope =")[0] == run.message.partition("`slope =")[0]


def test_a_spy_sees_the_rows_through_clones_and_pipelines(tiny, judges):
    piped = """def holdout(model, X, y):
    from sklearn.base import clone
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    pipeline = make_pipeline(StandardScaler(), clone(model))
    search = GridSearchCV(pipeline, {pipeline.steps[1][0] + "__fit_intercept": [True]}, n_jobs=2)
    return search.fit(X[:ROWS], y[:ROWS]).predict(X[-5:])"""
    assert not losses(grade(judges, solved(tiny, holdout=piped.replace("ROWS", "15"))))
    leaky = grade(judges, solved(tiny, holdout=piped.replace("ROWS", "20")))
    assert leaky.exercises["holdout"].message == "A fit saw the last rows."


def test_hidden_inputs_repeat_for_a_student_and_differ_between_students(tiny, judges):
    coin = f"def mse(y, y_hat):\n    return {MSE} * (y[0] > np.random.default_rng().random())"
    notebook = solved(tiny, mse=coin)
    scores = [[grade(judges, notebook, f"s{n}").score for n in range(10)] for _ in range(2)]
    assert scores[0] == scores[1]
    assert len(set(scores[0])) > 1


@pytest.mark.parametrize("seed", range(8))
def test_any_rearrangement_of_a_solved_notebook_keeps_its_marks(tiny, judges, seed):
    draw, notebook = random.Random(seed), json.loads(solved(tiny))
    cells = notebook["cells"] + draw.sample(notebook["cells"], 4)
    draw.shuffle(cells)
    if seed % 2:
        cells = [cell | {"id": f"c{n}", "metadata": {}} for n, cell in enumerate(cells)]
    assert grade(judges, json.dumps(notebook | {"cells": cells})).score == AUTOMATIC


@pytest.mark.parametrize(
    ("body", "mistake", "said"),
    [
        ("return -np.sum((y - y_hat) ** 2)", "sum_not_mean", "each minus"),
        ("return np.sum((y - y_hat) ** 2) / 2", "sum_not_mean", "a factor 2"),
        ("return 3 * np.mean((y - y_hat) ** 2)", "constant_factor", "constant factor"),
        ("return max(y - y_hat, 0)", None, "np.where"),
        ("return np.mean((y - y_hat[1:]) ** 2)", None, "shapes do not fit"),
    ],
)
def test_a_slip_that_no_mistake_matches_is_still_explained(tiny, judges, body, mistake, said):
    result = grade(judges, solved(tiny, mse=f"def mse(y, y_hat):\n    {body}")).exercises["mse"]
    assert result.mistake == mistake
    assert said in result.message


def test_one_job_is_marked_as_it_is_in_a_class(tiny, judges):
    notebook = solved(tiny, mse=SUM_NOT_MEAN)
    with Pool(tiny, 1) as pool:
        [(_, alone)] = pool.grade([(open_assignment(tiny, "tiny"), Job("s1", text=notebook))])
    assert alone == grade(judges, notebook)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pass", []),
        ("from scipy import special", ["scipy.special"]),
        ("from sklearn.metrics import r2_score", ["scipy.special", "sklearn.svm"]),
        ("__import__('scipy.special')", ["scipy.special", "sklearn.svm", "pandas"]),
        ("import scipy.special; scipy.stats", ["scipy.special", "sklearn.svm", "pandas"]),
    ],
)
def test_only_the_large_libraries_that_code_needs_are_loaded(tiny, line, expected):
    loaded = "[name for name in ('scipy.special', 'sklearn.svm', 'pandas') if name in sys.modules]"
    check = f"import sys; assert {loaded} == {expected}"
    rmse = f"def rmse(y, y_hat):\n    {line}\n    {check}\n    return {MSE} ** 0.5"
    job = Job("s1", text=solved(tiny, mse=SUM_NOT_MEAN, rmse=rmse), only=["mse", "rmse"])
    with Pool(tiny, 1) as pool:
        [(_, result)] = pool.grade([(open_assignment(tiny, "tiny"), job)])
    assert (losses(result), result.exercises["mse"].mistake) == ({"mse": "failed"}, "sum_not_mean")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import numpy as np, math\nfrom matplotlib import pyplot", []),
        ("import scipy.stats as st\nfrom scipy.linalg import svd", ["scipy.linalg", "scipy.stats"]),
        ("import scipy", sorted(SCIKIT_LEARN)),
        ("from scipy import (\n    stats,\n)", sorted(SCIKIT_LEARN)),
        ("import numpy, seaborn", LARGE_LIBRARIES),
        ("import asyncio", LARGE_LIBRARIES),
    ],
)
def test_the_libraries_are_foreseen_from_the_files(tiny, tmp_path, code, expected):
    (tmp_path / "work.ipynb").write_text(solved(tiny, extra=[code]))
    (tmp_path / "folder.ipynb").mkdir()
    assert libraries_for([Job("s1", str(tmp_path)), Job("s2", str(tmp_path / "gone"))]) == expected
