"""Hidden tests of the assignment `coefficients`."""

from collections import Counter

import numpy as np
import pytest

from embank.grader import as_array, as_indices, as_items, assert_close, expect
from emkit import data

# Wide enough for single precision on a collinear pair. A wrong ddof is off by 2% or more.
RTOL = 3e-3


def windows(rng, n=20, dose=20_000):
    """Fe-L3, Fe-L2, Mn-L3 and thickness, and the iron content in at%."""
    table = data.window_table(rng, n_specimens=n, per_specimen=1, dose=dose)
    return table.X, 100 * table.y


def agree(student, reference, name, *arguments, rtol=RTOL):
    expected = getattr(reference, name)(*arguments)
    assert_close(getattr(student, name)(*arguments), expected, rtol=rtol)


@pytest.mark.parametrize("sentence", ["grain", "window", "recipe", "ranking", "origin", "form"])
def test_ladder(answer, sentence):
    """The sentence '{sentence}' is on its rung."""
    answer.check(sentence)


@pytest.mark.parametrize(("which", "columns"), [("four features", 4), ("a single feature", 1)])
def test_raw_coefficients(student, reference, rng, which, columns):
    """Finds the slopes and the intercept for {which}."""
    X, y = windows(rng)
    X, y = X[:, :columns], y + 40
    slopes, intercept = as_items(student.raw_coefficients(X, y), 2)
    expected_slopes, expected_intercept = reference.raw_coefficients(X, y)
    # The slopes span five powers of ten, so each is compared on its own feature's scale.
    scale = X.std(axis=0)
    slopes = as_array(slopes, (columns,))
    assert_close(slopes * scale, expected_slopes * scale, rtol=RTOL, what="the array of slopes")
    assert_close(intercept, expected_intercept, rtol=RTOL, what="the intercept")


@pytest.mark.parametrize("part", ["alone", "together", "per_nm"])
def test_read_by_hand(answer, part):
    """The value '{part}' is right."""
    answer.check(part)


@pytest.mark.parametrize("step", ["slope", "intercept", "new_raw", "new_standardised"])
def test_rescaling(answer, step):
    """The step '{step}' is right."""
    follow = {"new_standardised": lambda own: f"{own['new_raw']} * k * s"}
    answer.check(step, follow=follow.get(step))


@pytest.mark.weight(2)
def test_standardised_coefficients_windows(student, reference, rng):
    """Is right for four features in very different units, two of them collinear."""
    agree(student, reference, "standardised_coefficients", *windows(rng))


def test_standardised_coefficients_single(student, reference, rng):
    """Is right for a single feature, whether its slope rises or falls."""
    X, y = windows(rng, 9)
    agree(student, reference, "standardised_coefficients", X[:, :1], y)
    agree(student, reference, "standardised_coefficients", X[:, 1:2], 100 - y)


def test_what_changes(answer):
    """Picks the changes that can move a standardised coefficient."""
    answer.check()


@pytest.mark.parametrize(("which", "columns"), [("four features", 4), ("a single feature", 1)])
def test_explain_prediction(student, reference, rng, which, columns):
    """Gives the signed contributions of {which}."""
    X = windows(rng, 9)[0][:, :columns]
    slopes = rng.uniform(2, 9, columns) * np.resize([-1, 1], columns) / X.std(axis=0)
    x_new = X.mean(axis=0) + X.std(axis=0) * rng.uniform(0.5, 2, columns) * [1, 1, -1, -1][:columns]
    agree(student, reference, "explain_prediction", X, slopes, x_new, rtol=1e-4)


@pytest.mark.parametrize("n_resamples", [4, 1])
def test_bootstrap_fits(student, reference, rng, n_resamples):
    """Refits on {n_resamples} resample(s), with repeated rows."""
    X, y = windows(rng, 14)
    resamples = np.array([rng.permutation(14) for _ in range(n_resamples)])
    resamples[:, :4] = resamples[:, -4:]

    def fit(X, y):
        # Not a fit that the notebook holds, so an answer must call it.
        return np.linalg.lstsq(np.asarray(X) / np.std(X, axis=0), y, rcond=None)[0]

    agree(student, reference, "bootstrap_fits", fit, X[:, [0, 2, 3]], y, resamples)


def skewed_refits(rng):
    """The last coefficient is often exactly zero, as under Lasso."""
    refits = rng.gamma(2, [6, 1, 2], (30, 3)) - [10, 0, 3]
    refits[:9, 2] = [0, 0, 0, 0, 0, 0, 0, -1, -2]
    refits[0, 0] = -4
    return rng.permutation(refits)


@pytest.mark.weight(2)
def test_summarise_spread_interval(student, reference, rng):
    """Finds both ends of the interval, at two levels."""
    refits = skewed_refits(rng)
    for level in (0.95, float(rng.choice([0.6, 0.7, 0.8]))):
        ends = as_items(student.summarise_spread(refits, level), 3)[:2]
        expected = reference.summarise_spread(refits, level)[:2]
        assert_close(tuple(ends), expected, rtol=1e-4, what="the interval")


def test_summarise_spread_negative(student, reference, rng):
    """Finds the share of negative refits, also where some are exactly 0."""
    refits = skewed_refits(rng)
    shares = as_items(student.summarise_spread(refits, 0.9), 3)[2]
    expected = reference.summarise_spread(refits, 0.9)[2]
    assert_close(shares, expected, rtol=1e-4, what="the array of shares")


def test_plot_intervals(student):
    """Shows each estimate and its interval at its name, with a zero line and an axis label."""
    names, places = ["Ti-L3", "O-K", "Co-L3"], np.arange(3)
    estimates, low, high = np.array([[9.0, -6, 3], [6, -14, -4], [18, -4, 6]])
    drawing = student.plot_intervals(names, estimates, low, high)
    if not drawing.has_markers(places, estimates):
        sideways = drawing.has_points(estimates, places)
        expect(not sideways, "The features run up the vertical axis.", mistake="sideways")
        shifted = drawing.has_markers(places + 1, estimates)
        expect(not shifted, "The features start at 1.", mistake="counted_from_one", credit=0.25)
        middles = drawing.has_markers(places, (low + high) / 2)
        expect(not middles, "The markers are midway.", mistake="midpoints", credit=0.25)
        expect(False, "There is no marker for each estimate, at the positions 0, 1, 2, …")
    if not drawing.has_spread(places, low, high):
        message = "There is no vertical line from low to high for each feature."
        for name, below, above in [
            ("symmetric", (high - low) / 2, (high - low) / 2),
            ("whole_width", high - low, high - low),
            ("one_reach", high - estimates, high - estimates),
            ("one_reach", estimates - low, estimates - low),
            ("reaches_swapped", high - estimates, estimates - low),
            ("ends_as_reaches", low, high),
            ("ends_as_reaches", -low, high),
            ("ends_as_reaches", abs(low), abs(high)),
        ]:
            ends = np.sort([estimates - below, estimates + above], axis=0)
            expect(not drawing.has_spread(places, *ends), message, mistake=name, credit=0.25)
        expect(False, message, credit=0.25)
    expect(
        drawing.has_hline(0),
        "There is no horizontal line at zero.",
        mistake="no_zero_line",
        credit=0.5,
    )
    named = all(drawing.mentions(name) for name in names)
    expect(named, "Show the name of each feature.", mistake="unnamed", credit=0.75)
    expect(drawing.is_labelled("y"), "Label the vertical axis.", mistake="unlabelled", credit=0.75)


@pytest.mark.parametrize("kind", ["integers", "strings"])
def test_specimen_rows(student, reference, rng, kind):
    """Takes every row of every draw, for unsorted labels that are {kind}."""
    labels = rng.permutation(40)[:5] + 30
    if kind == "strings":
        labels = np.array([f"film {label}" for label in labels])
    specimens = rng.permutation(np.repeat(labels, [3, 2, 4, 1, 3]))
    drawn = labels[rng.permutation([0, 0, 0, 2, 3])]
    rows = Counter(as_indices(student.specimen_rows(specimens, drawn), specimens.size))
    expected = Counter(reference.specimen_rows(specimens, drawn))
    if rows != expected:
        expect(rows != Counter(set(expected)), "No row comes twice.", mistake="repeats_lost")
        one_each = sorted(specimens[list(rows.elements())]) == sorted(drawn)
        expect(not one_each, "Each draw gives only one row.", mistake="one_row_each")
        left_out = set(rows) == set(range(specimens.size)) - set(expected)
        expect(not left_out, "These are the rows that were not drawn.", mistake="rows_not_drawn")
        single = rows in [Counter(np.flatnonzero(specimens == label)) for label in drawn]
        expect(not single, "Only one draw is there.", mistake="one_draw_only")
        expect(False, "The rows are not those of the drawn specimens, once for each draw.")


@pytest.mark.parametrize("step", ["u", "total", "flip"])
def test_pair_weights(answer, step):
    """The step '{step}' is right."""
    # One Newton step finds the zero of a u that is linear in b.
    follow = {"flip": lambda own: f"b - {own['u']}/diff({own['u']}, b)"}
    answer.check(step, follow=follow.get(step))


def check_vif(student, reference, X):
    factors = student.vif(X)
    if isinstance(factors, np.ndarray) and factors.dtype.kind == "f" and factors.size:
        endless = np.all(factors > 1e12)
        expect(not endless, "Every VIF is infinite, or nearly so.", mistake="predicts_itself")
    assert_close(factors, reference.vif(X), rtol=RTOL, atol=0)


def test_vif_windows(student, reference, rng):
    """Is right for four features in very different units, two of them collinear."""
    check_vif(student, reference, windows(rng)[0])


def test_vif_pair(student, reference, rng):
    """Is right for two columns, mildly and strongly correlated."""
    X, _ = windows(rng, 14, dose=80_000)
    check_vif(student, reference, X[:, [0, 3]])
    check_vif(student, reference, X[:, :2])


def test_vif_hidden_sum(student, reference, rng):
    """Notices a column that is nearly the sum of three others."""
    edges = rng.normal([900, 500, 700], 100, (16, 3))
    check_vif(student, reference, np.column_stack([edges, rng.normal(edges.sum(axis=1), 30)]))


@pytest.mark.parametrize("part", ["vif", "widening", "specimens"])
def test_vif_by_hand(answer, part):
    """The value '{part}' is right."""
    follow = {
        "widening": lambda own: own["vif"] ** 0.5 if own["vif"] > 1.1 else None,
        "specimens": lambda own: 40 * own["vif"] if own["vif"] > 1.1 else None,
    }
    answer.check(part, follow=follow.get(part))


@pytest.mark.parametrize("step", ["total", "difference", "u"])
def test_ridge_pair(answer, step):
    """The step '{step}' is right."""
    follow = {"u": lambda own: f"({own['total']} + {own['difference']})/2"}
    answer.check(step, follow=follow.get(step))


def test_three_fits(answer):
    """Picks the sound conclusions."""
    answer.check()


@pytest.mark.parametrize(
    ("case", "groups"),
    [("a pair and single columns", [[0, 1], [2], [4]]), ("any order", [[5], [4, 0, 2], [3, 1]])],
    ids=["pair", "scattered"],
)
def test_merge_features(student, reference, rng, case, groups):
    """Adds up groups of columns: {case}."""
    X = rng.poisson([8000, 2000, 5000, 1500, 900, 300], (7, 6)).astype(float)
    agree(student, reference, "merge_features", X, groups, rtol=1e-5)


@pytest.mark.parametrize("part", ["fe_l3", "upper", "total_lower", "merged"])
def test_your_verdict(answer, part):
    """The value '{part}' is right."""
    answer.check(part)


@pytest.mark.parametrize("sentence", ["manganese", "thicker", "polish", "largest", "edge"])
def test_claims(answer, sentence):
    """The sentence '{sentence}' is judged rightly."""
    answer.check(sentence)


@pytest.mark.promise
def test_more_iron_raises_the_small_models_prediction(reference):
    """Fe-L3 alone lowers the prediction, and both lines together raise it."""
    assert reference.read_by_hand["alone"] < -1 and reference.read_by_hand["together"] > 1


@pytest.mark.promise
def test_the_discovery_dissolves(reference):
    """Fe-L3 is negative but its interval crosses zero, while the iron edge is surely positive."""
    verdict = reference.your_verdict
    assert verdict["fe_l3"] < -1 and verdict["upper"] > 1
    assert verdict["total_lower"] > 5 and verdict["merged"] > verdict["total_lower"]
    assert reference.vif(reference.your_X)[0] > 100


@pytest.mark.promise
def test_thickness_surely_counts_against_iron(reference):
    """The whole interval of thickness lies below zero."""
    assert np.quantile(reference.your_refits[:, 3], 0.975) < 0
