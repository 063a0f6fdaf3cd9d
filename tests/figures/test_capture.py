"""How a drawing travels: from the call, through plain data, to the sketch."""

import copy
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embank.grader.figures import Drawing
from embank.grader.figures.sketch import sketch
from emkit.drawing import capture, form_problem

X = np.arange(1.0, 6.0)


def everything(title="All"):
    _, (left, right) = plt.subplots(1, 2)
    left.step(X, X**2, "o-", label=title)
    left.errorbar(X, X, 0.5)
    left.fill_between(X, X, 2 * X)
    left.set(title=title, xlabel=title, ylabel=r"$\lambda^2$", yscale="log")
    left.legend()
    right.bar([title, "b"], [1, 2])
    right.contour(X, X, np.outer(X, X), [4, 9])
    right.imshow(np.outer(X, X))


@pytest.fixture(scope="module")
def data():
    return capture(everything, ())


def test_a_closed_figure_is_seen():
    drawn = capture(lambda y: (plt.plot(X, y), plt.close()), (), {"y": 2 * X})
    assert Drawing.from_data(drawn).has_points(X, 2 * X)


def test_an_earlier_figure_is_neither_read_nor_changed():
    figure, ax = plt.subplots()
    ax.plot(X, -X)
    before = plt.get_fignums()
    drawing = Drawing.from_data(capture(plt.plot, (X, X)))
    assert drawing.has_points(X, X) and not drawing.has_points(X, -X)
    assert len(ax.lines) == 1 and plt.get_fignums() == before
    assert Drawing.from_data(capture(ax.plot, (X, 3 * X))).has_points(X, 3 * X)
    plt.close(figure)


def test_figures_stay_open_on_request_and_close_after_an_error():
    plt.close("all")
    with pytest.raises(ZeroDivisionError):
        capture(lambda: (plt.plot(X), 1 / 0), ())
    assert not plt.get_fignums()
    capture(plt.plot, (X,), close=False)
    assert len(plt.get_fignums()) == 1
    plt.close("all")


def test_form_problems_name_what_is_missing(data):
    assert "Nothing is drawn" in form_problem(capture(plt.subplots, ()))
    assert "x and y axes have no label" in form_problem(capture(plt.plot, (X,)))
    assert "y axis of panel 2 has no label" in form_problem(data)
    assert (
        form_problem(capture(lambda: (plt.plot(X), plt.xlabel("a"), plt.ylabel("b")), ())) is None
    )


def test_a_grading_process_reads_the_same_drawing_and_writes_no_file(tmp_path):
    script = """
import matplotlib.pyplot as plt, numpy as np
from emkit.drawing import capture, speed_up

def draw():
    _, axes = plt.subplots(1, 2, sharey=True)
    axes[0].bar(["a", "b"], [1, 2], label="bars")
    axes[0].tick_params(axis="x", rotation=45)
    plt.setp(axes[0].get_xticklabels(), ha="right")
    axes[1].semilogx([1, 10], [0, 1])
    axes[1].axhline(0.5)
    axes[1].grid(True, which="both")
    axes[0].legend()

before = repr(capture(draw, ()))
speed_up()
assert repr(capture(draw, ())) == before
steps = [draw, plt.tight_layout, lambda: plt.savefig("a.png"), plt.show, lambda: plt.plot([1])]
shown = capture(lambda: [step() for step in steps], ())
assert [panel["figure"] for panel in shown["panels"]] == [0, 0, 1]
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert not list(tmp_path.iterdir())


def test_a_sketch_keeps_text_as_text():
    title = '<b a="1">&'
    picture = ElementTree.fromstring(sketch(Drawing.from_data(capture(everything, (title,)))))
    tags = {element.tag.rpartition("}")[2] for element in picture.iter()}
    assert tags == {"svg", "g", "path", "rect", "text"}
    assert {title, "λ²", "10¹"} <= {element.text for element in picture.findall(".//{*}text")}


def test_a_sketch_of_a_huge_plot_is_small():
    cloud = np.random.default_rng(0).random((2, 200_000))
    assert len(sketch(Drawing.from_data(capture(plt.scatter, cloud)))) < 100_000


def test_too_much_data_is_refused_with_the_limit(data):
    huge = copy.deepcopy(data)
    huge["panels"][0]["series"][0]["xy"] = np.zeros((600_000, 2))
    with pytest.raises(ValueError, match="at most 1,000,000"):
        Drawing.from_data(huge)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


ODD_ARRAYS = [np.full((4, 2), v) for v in (np.nan, np.inf, 1e299, 0, "a")] + [np.zeros((0, 2))]
ODD_VALUES = [None, True, -1, 0, 10**400, np.nan, np.inf, 1e-320, "", "log", "bars", "image", '"><']
ODD_VALUES += [[], {}, [0, 0], [[]], np.array(1.0), np.ones(2), np.ones((1, 2)), *ODD_ARRAYS]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(place=st.integers(0, 10_000), odd=st.integers(0, len(ODD_VALUES) - 1))
def test_damaged_data_is_refused_or_answers_every_question(data, place, odd):
    damaged = copy.deepcopy(data)
    places = list(places_in(damaged))
    owner, key = places[place % len(places)]
    owner[key] = ODD_VALUES[odd]
    try:
        drawing = Drawing.from_data(damaged)
    except ValueError as error:
        assert str(error).startswith("The drawing")
        return
    answers = [
        drawing.has_markers(X, X, only=True),
        drawing.has_curve(X, np.sqrt),
        drawing.has_path(X, -X),
        drawing.has_outline(X, -X),
        drawing.has_line([1, 2], 3),
        drawing.has_bars([1, 5], ["a", "b"]),
        drawing.has_histogram(X),
        drawing.has_spread(X, X, 3 * X),
        drawing.has_contours(np.hypot),
        drawing.has_image(np.eye(5)),
        drawing.tells_apart((X, X), (X, 7 * X)),
    ]
    assert {type(answer) for answer in answers} == {bool}
    assert ElementTree.fromstring(sketch(drawing) or "<svg/>").tag.endswith("svg")
