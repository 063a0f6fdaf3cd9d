"""Sympy is the independent judge of which formulas are equal."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from emkit.forms import FormError, Formula

R, B = sympy.Symbol("r", real=True), sympy.Symbol("b", positive=True)
FORM = Formula("r b", positive="b")
seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)


def combine(smaller):
    return st.one_of(
        st.builds(lambda x, y: x + y, smaller, smaller),
        st.builds(lambda x, y: x - y, smaller, smaller),
        st.builds(lambda x, y: x * y, smaller, smaller),
        st.builds(lambda x, y: x / (1 + y**2), smaller, smaller),
        st.builds(lambda x: sympy.log(B + x**2), smaller),
        st.builds(lambda x: sympy.sqrt(B + x**2), smaller),
        st.builds(lambda x: x * sympy.exp(-R / 2), smaller),
    )


leaves = st.sampled_from([R, B, R, sympy.Integer(2), sympy.Rational(1, 3), sympy.pi])
expressions = st.recursive(leaves, combine, max_leaves=6)


def same(text, key):
    return FORM.same(FORM.read(str(text)), FORM.read_key(str(key)))


@seeded
@given(expressions)
def test_rearranged_formulas_agree(expression):
    assert same(sympy.expand(expression), expression)
    assert same(sympy.together(expression), expression)


@seeded
@given(expressions)
def test_latex_and_our_own_output_read_back(expression):
    value = FORM.read(str(expression))
    for text in (sympy.latex(expression), FORM.show(value), FORM.plain(value)):
        assert same(text, expression), text


@seeded
@given(expressions, expressions)
def test_different_formulas_disagree(one, other):
    at = {R: sympy.Rational(-7, 10), B: sympy.Rational(13, 10)}
    assume(abs((one - other).evalf(subs=at)) > 1e-3)
    assert not same(one, other)


@seeded
@given(expressions)
def test_derivatives_agree(expression):
    assert same(sympy.diff(expression, R), f"diff({expression}, r)")
    assert same(expression.subs(R, 2 * B), f"subs({expression}, r, 2 b)")


@settings(seeded, max_examples=150)
@given(st.text("rb2.,+-*/^()|!'{}\\_ √²σe=", max_size=12))
def test_any_text_is_read_or_refused(text):
    try:
        value = FORM.read(text)
    except FormError as error:
        assert str(error).endswith(".")
    else:
        assert FORM.plain(FORM.read(FORM.plain(value))) == FORM.plain(value)
