"""Each kind of faulty item is caught, and sound ones pass."""

import re
from pathlib import Path

import pytest

from embank.course import bundled_course
from embank.exams.stress import stress_bank

ITEM = '''
@item(outcome="o", difficulty="easy", minutes=1)
def faulty(rng):
    """Title"""
    n = int(rng.integers(2, 50))
    fine = dict(solution="So.", check=lambda: n)
    return question({})
'''
WRONG = 'wrong=[("Line 2", "No."), ("Line 3", "No.")], solution="So."'


def test_sound_items_pass(series):
    assert stress_bank(series.course, 10) == []


def test_the_guides_example_is_short_and_sound(make_course):
    guide = (Path(__file__).parents[2] / "docs" / "exam-items.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```python\n(.*?)```", guide)[1]
    assert example.count("\n") < 30
    course = make_course(example)
    for folder in ("solutions", "autograder"):
        (course.root / folder).symlink_to(bundled_course().root / folder)
    assert stress_bank(course, 3) == []


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ('"Q", number("a", "?", n + 1, **fine)', "independent check gives"),
        ('"Q", number("a", "?", float("nan"), **fine)', "the key of `a` is nan"),
        ('"Q", number("a", "?", n, wrong=[(n * 1.001, "Near.")], **fine)', "matched the key"),
        ('"Q", number("a", "?", n + 1e-4 / 3, rtol=1e-9, **fine)', "rejects its own key"),
        ('"Q", number("a", "?", n, points=n, **fine)', "same parts and points"),
        ('"Q", number("a", "?", n, **fine), number("b", "?", n, follow="2 a", **fine)', "follow="),
        ('f"Q {n / 7}", number("a", "?", n, **fine)', "too many digits"),
        ('f"Q {next(COUNT)}", number("a", "?", n, **fine)', "one seed"),
        ('"Q 汉", number("a", "?", n, **fine)', "cannot be printed"),
        (r'r"Q $\nosuchcommand$", number("a", "?", n, **fine)', "cannot be printed"),
        ('"Q", number("a", "?", n, **fine), figure=figure(lambda ax: 1 / 0, "x")', "figure"),
        ('"Q", number("a", "?", n / 0, **fine)', r"small.py:\d+: .*ZeroDivisionError"),
        (f'"Q", choice("a", "?", "Line 2", {WRONG})', "were the same"),
        (f'"Q", choice("a", "?", "Line 1", shuffle=False, {WRONG})', "nearly always A"),
        (f'"Q", choice("a", "?", "The one with all the detail", {WRONG})', "clearly the longest"),
    ],
)
def test_a_faulty_item_is_reported(make_course, arguments, problem):
    course = make_course("COUNT = iter(range(999))\n" + ITEM.format(arguments))
    assert re.search(problem, "\n".join(stress_bank(course, 50)))
