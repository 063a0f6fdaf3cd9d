import msgpack
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from embank.sandbox import wire
from emkit import data

DTYPES = (
    arrays.boolean_dtypes()
    | arrays.integer_dtypes()
    | arrays.floating_dtypes()
    | arrays.unicode_string_dtypes()
)
KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.just(...)
VALUES = st.recursive(
    KEYS
    | st.floats()
    | st.complex_numbers()
    | arrays.arrays(DTYPES, arrays.array_shapes(min_side=0, max_side=3)),
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner) | st.sets(KEYS)
    ),
    max_leaves=8,
)


def same(one, other):
    if type(one) is not type(other):
        return False
    if isinstance(one, np.ndarray):
        return (one.dtype, one.shape, one.tobytes()) == (other.dtype, other.shape, other.tobytes())
    if isinstance(one, dict):
        return same(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other or repr(one) == repr(other)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(VALUES)
def test_the_wire_returns_what_was_sent(value):
    assert same(wire.decode(wire.encode(value)), value)


@pytest.mark.parametrize(
    "sent",
    [
        ["array", "|O", b"12345678", 1],
        ["array", "<f8", b"", 10**15, 0],
        ["array", "<U1", b"\xff\xff\xff\xff", 1],
        ["data", "Spectrum", ["dict"]],
        ["handle", 0, "function"],
        ["opaque", "a hidden value"],
        ["set", ["list"]],
        ["list", *[None] * 700_000],
        {"a": 1},
        [],
    ],
    ids=range(10),
)
def test_a_student_can_send_only_plain_data(sent):
    with pytest.raises(wire.Malformed):
        wire.decode(msgpack.packb(sent))


def test_deep_nesting_is_refused():
    with pytest.raises(wire.Malformed):
        wire.decode(b"\x92\xa4list" * 100_000 + b"\xc0")


def test_a_grader_can_send_generators_and_data_sets():
    rng = np.random.default_rng(1)
    problem = data.unmixing_problem(rng, "poisson")
    sent_rng, sent_problem = wire.decode(wire.encode((rng, problem)), resolve=print)
    assert sent_rng.random() == rng.random()
    assert np.array_equal(sent_problem.y, problem.y)
