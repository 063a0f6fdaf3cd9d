from fractions import Fraction

import numpy as np
import pytest

from emkit.forms import Choice, Choices, FormError, Number


@pytest.mark.parametrize(
    ("raw", "value"),
    [
        *[(raw, 0.75) for raw in (0.75, np.float32(0.75), np.array([0.75]), Fraction(3, 4))],
        *[(raw, 0.75) for raw in ("3/4", "0,75", "0,750", " .75 ", "75 %", "¾", "x = 0.75 nm")],
        *[(raw, -0.002) for raw in ("-2e-3", "−2·10⁻³", "-2 x 10^-3", "-2,0E-03")],
        *[(raw, 1234.5) for raw in ("1,234.5", "1.234,5", "1 234,5", "1'234.5")],
        ("sqrt(9)/2", 1.5),
    ],
)
def test_reads_numbers(raw, value):
    assert Number(unit="nm").read(raw) == pytest.approx(value)


@pytest.mark.parametrize(
    "raw",
    [True, np.True_, np.nan, np.inf, 10**400, 1j, None, ..., "", "abc", "1,250", "1/0", (0, 5)],
    ids=lambda raw: str(raw)[:10],
)
def test_refuses_what_is_not_one_number(raw):
    with pytest.raises(FormError):
        Number().read(raw)


def test_tolerances():
    assert Number().same(1.01, 1) and not Number().same(1.011, 1)
    assert Number(atol=0.1).same(0.4, 0.3) and not Number(atol=0.1).same(0.41, 0.3)
    assert Number().same(0, 1e-17) and not Number().same(0, 1e-10)
    assert not Number(integer=True).same(1001, 1000)
    with pytest.raises(FormError, match="whole number"):
        Number(integer=True).read(2.5)


@pytest.mark.parametrize(
    ("value", "words"), [(-0.347, "sign"), (0.3, "rounded"), (34.7, "percent"), (347, "power")]
)
def test_observes_numbers_without_the_key(value, words):
    found = Number().observe(value, 0.347)
    assert words in found and "347" not in found


@pytest.mark.parametrize("raw", ["b", "B", "(b)", "b)", " b. ", ["b"], "option B", np.str_("b")])
def test_reads_a_choice(raw):
    assert Choice("a b c").read(raw) == "b"


def test_labels_may_be_words_or_lines():
    assert Choice("Ridge early_stopping").read("Early stopping") == "early_stopping"
    assert {Choice("1 2 3").read(raw) for raw in (2, 2.0, "line 2")} == {"2"}
    assert Choices("1 2 12").read("lines 1 and 12") == {"1", "12"}


@pytest.mark.parametrize("raw", ["d", "a, b", ["a", "b"], 1, True, "", ...])
def test_refuses_other_choices(raw):
    with pytest.raises(FormError, match="a, b or c"):
        Choice("a b c").read(raw)


@pytest.mark.parametrize(
    "raw", [{"a", "c"}, ("C", "a"), "a, c", "ac", "(a) and (c)", "['a', 'c']", np.array(["a", "c"])]
)
def test_reads_choices(raw):
    assert Choices("a b c d").read(raw) == {"a", "c"}


@pytest.mark.parametrize(
    ("ticked", "credit"), [("ac", 1), ("a", 0.5), ("abc", 2 / 3), ("abcde", 0), ("", 0), ("bd", 0)]
)
def test_partial_credit(ticked, credit):
    assert Choices("a b c d e").credit(frozenset(ticked), frozenset("ac")) == pytest.approx(credit)
