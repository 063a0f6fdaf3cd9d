"""One item of each kind. Each is its own outcome, so the blueprint fixes their order."""

import numpy as np

from embank.exams import items as it
from emkit.forms import Formula


def of(outcome, minutes=2):
    return it.item(outcome=outcome, difficulty="easy", minutes=minutes)


@of("number")
def ratio(rng):
    """A ratio"""
    top = rng.integers(8, 14)
    part = it.number(
        "ratio",
        f"What is ${top}/7$?",
        top / 7,
        wrong=[(7 / top, "That is upside down.")],
        solution="Divide.",
        check=lambda: np.divide(top, 7),
        points=2,
    )
    picture = it.figure(lambda ax: ax.plot([0, top]), 'A "line"', height=3)
    return it.question("Signs such as <i>, #x and $a < b$ stay text.", part, figure=picture)


@of("choice")
def largest(rng):
    """The largest"""
    low, middle, high = sorted(rng.choice(np.arange(10, 99), 3, replace=False))
    wrong = [(low, "That is the smallest."), (middle, "That is the median.")]
    return it.question("Compare.", it.choice("pick", "Which?", high, wrong=wrong, solution="Sort."))


@of("choices")
def evens(rng):
    """Even numbers"""
    right = [(2, "2 is even."), (4, "4 is even.")]
    wrong = [(3, "Three is odd."), (5, "Five is odd."), (7, "Seven is odd.")]
    part = it.choices("even", "Which?", right, wrong=wrong, solution="Halve them.", points=3)
    return it.question("Some are even.", part)


@of("parts", minutes=3)
def square(rng):
    """A square"""
    side = rng.integers(3, 9)
    common = {"solution": "Work it out."}
    return it.question(
        f"A square has the perimeter {4 * side}.",
        it.number("side", "Its side?", side, check=lambda: side, **common),
        it.number("area", "Its area?", side**2, follow="side^2", check=lambda: side**2, **common),
        it.choice("shape", "Is it round?", "no", wrong=[("yes", "It has corners.")], **common),
    )


@of("formula")
def parabola(rng):
    """A parabola"""
    a = rng.integers(2, 6)
    form, common = Formula("w"), {"solution": "Use the power rule."}
    return it.question(
        f"The loss is ${a} w^3$.",
        it.formula("slope", "Its slope?", f"{3 * a} w^2", form, **common),
        it.formula("bend", "And again?", f"{6 * a} w", form, follow="diff(slope, w)", **common),
        it.number(
            "at_two", "At 2?", 12 * a, follow="subs(bend, w, 2)", check=lambda: 12 * a, **common
        ),
    )


@of("written")
def explain(rng):
    """An explanation"""
    part = it.written("why", "Why?", solution="The test rows stay unseen.", rubric=[(2, "Unseen.")])
    return it.question("Data is split.", part)


@of("code")
def write_spread(rng):
    """A function"""
    part = it.code(
        "spread",
        "Write it.",
        'def spread(x):\n    """The range of x."""\n    return np.max(x) - np.min(x)',
        cases=[(rng.integers(1, 50, 4),) for _ in range(3)],
        wrong=[("def spread(x):\n    return np.max(x)", "The minimum is missing.")],
        solution="Subtract.",
        check=np.ptp,
    )
    return it.question("A range.", part)
