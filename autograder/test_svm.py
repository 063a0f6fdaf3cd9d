"""Hidden tests of the assignment `svm`."""

import numpy as np
import pytest
from sklearn.svm import SVC

from embank.grader import (
    as_array,
    as_indices,
    as_items,
    as_number,
    assert_close,
    expect,
    expect_each,
)
from emkit import data

# Wide enough for single precision.
RTOL = 1e-4


def patterns(rng, kind="overlapping", features=2):
    """Off-centre features of two phases that are not equally common, and a fair classifier."""
    table = data.phase_features(rng, kind, 24)
    rows = np.delete(np.arange(24), np.flatnonzero(table.y < 0)[:5])
    X = np.column_stack([table.Z[rows], rng.normal(size=(19, features - 2))])
    w = rng.uniform(0.7, 1.4, features) * [-1, 1, 0.4][:features]
    shift = rng.uniform(0.5, 0.9, features) * np.sign(w)
    return X + shift, table.y[rows], w, float(-shift @ w)


def with_agreements(rng, m, y, features=2):
    """Patterns moved across a classifier's boundary until their agreements y z are m."""
    X, _, w, b = patterns(rng, features=features)
    X, y = X[: len(m)], np.array(y)
    X += np.outer(y * m - (X @ w + b), w / (w @ w))
    order = rng.permutation(len(m))
    return X[order], y[order], w, b


def every_kind(rng, features=2):
    """Patterns of both phases that are safe, in the band, misclassified, and far astray."""
    low = np.array([1.2, 2.2, 0.1, 0.6, -0.8, -2.6, 1.1, 0.2, -0.7, -1.9, 0.55])
    y = [1, 1, 1, 1, 1, 1, -1, -1, -1, -1, 1]
    return with_agreements(rng, rng.uniform(low, low + 0.3), y, features)


def zero_of(slope, variable):
    """Where a student's slope vanishes, if it is linear in the variable."""
    return f"{variable} - {slope}/diff({slope}, {variable})"


@pytest.mark.parametrize("step", ["score", "distance", "width"])
def test_score_to_distance(answer, step):
    """The step '{step}' is right."""
    follow = {
        "distance": lambda own: f"z/diff({own['score']}, d)",
        "width": lambda own: f"subs({own['distance']}, z, 1) - subs({own['distance']}, z, -1)",
    }
    answer.check(step, follow=follow.get(step))


def check_distance(student, reference, *arguments):
    expected = reference.signed_distance(*arguments)
    assert_close(student.signed_distance(*arguments), expected, rtol=RTOL)


def test_signed_distance_both_sides(student, reference, rng):
    """Gives the distance, with its sign, on both sides of the boundary."""
    X, _, w, b = every_kind(rng)
    check_distance(student, reference, X, 3 * w, 3 * b)


def test_signed_distance_other_shapes(student, reference, rng):
    """Works for three features, for a square X, and for a single pattern."""
    X, y, w, b = every_kind(rng, features=3)
    for rows in (3, 1):
        check_distance(student, reference, X[:rows], w / 4, b / 4)


def test_margin_width(student, reference, rng):
    """Is right for long and short w, with entries of both signs, in one to three dimensions."""
    for scales in ([2, -3], [-0.2, 0.1, 0.3], [-4]):
        w = rng.uniform(0.8, 1.3, len(scales)) * scales
        assert_close(student.margin_width(w), reference.margin_width(w), rtol=RTOL)


@pytest.mark.parametrize("part", ["width", "w1", "w2", "b"])
def test_two_patterns(answer, reference, part):
    """The value '{part}' is right."""
    gap = reference.your_austenite - reference.your_ferrite
    middle = reference.your_ferrite + gap / 2

    follow = {
        "w1": lambda own: 2 / own["width"] * gap[0] / np.linalg.norm(gap),
        "w2": lambda own: own["w1"] * gap[1] / gap[0],
        "b": lambda own: -middle @ [own["w1"], own["w2"]],
    }
    answer.check(part, follow=follow.get(part))


def test_one_wrong_label(answer):
    """Says what one wrong label does to a hard margin."""
    answer.check()


@pytest.mark.parametrize("step", ["bound", "least", "depth"])
def test_slack_to_hinge(answer, step):
    """The step '{step}' is right."""
    answer.check(step, follow=(lambda own: f"max(0, {own['bound']})") if step == "least" else None)


def check_hinge(student, reference, y, z):
    assert_close(student.hinge(y, z), reference.hinge(y, z), rtol=RTOL)


@pytest.mark.weight(3)
def test_hinge_both_phases(student, reference, rng):
    """Charges safe, intruding and misclassified patterns of both phases correctly."""
    X, y, w, b = every_kind(rng)
    check_hinge(student, reference, y, X @ w + b)


def test_hinge_on_the_lines(student, reference, rng):
    """Is right on the boundary and on both edges of the band."""
    y = np.repeat([1, -1], 4)
    check_hinge(student, reference, y, np.tile([-1, 0, 1, rng.uniform(0.2, 0.8)], 2))


def test_hinge_one_phase(student, reference, rng):
    """Is right when every pattern is ferrite, and for a single pattern."""
    z = rng.uniform([-3, -0.8, 0.3], [-2, -0.2, 2])
    check_hinge(student, reference, np.full(3, -1), z)
    check_hinge(student, reference, np.array([1]), z[:1])


def check_curve(drawing, m, name, right, **slips):
    """Each keyword is a mistake's name, with the curve that it draws."""
    if not drawing.has_curve(m, right):
        message = f"No curve is the {name} loss over the whole range of m."
        for mistake, curve in slips.items():
            expect(not drawing.has_curve(m, curve), message, mistake)
        expect(False, message)


def check_step(drawing, m):
    def shows(left, right, jump=0):
        # The jump itself may be drawn in any way, so each side is asked for alone.
        sides = [(m[m < jump - 0.1], left), (m[m > jump + 0.1], right)]
        return all(drawing.has_outline(x, np.full(x.size, level)) for x, level in sides)

    # The hinge's flat part cannot stand in for the step's, which starts further left.
    if not shows(1, 0):
        expect(not shows(0, 1), "The 0-1 loss is upside down.", "step_reversed")
        expect(not shows(1, 0, jump=1), "The 0-1 loss jumps in the wrong place.", "step_at_one")
        expect(False, "No curve is the 0-1 loss over the whole range of m.")


def test_plot_hinge(student):
    """Shows the three losses, with labelled axes and a legend."""
    m = np.linspace(-1.5, 2.5, 161)
    drawing = student.plot_hinge(m)
    hinge = np.maximum(0, 1 - m)
    hinge_slips = {
        "not_clipped": 1 - m,
        "kink_at_zero": np.maximum(0, -m),
        "mirrored": np.maximum(0, 1 + m),
        "shortfall_reversed": np.maximum(0, m - 1),
        "minimum": np.minimum(0, 1 - m),
    }
    square_slips = {
        "square_of_m": m**2,
        "squared_hinge": hinge**2,
        "square_mirrored": (1 + m) ** 2,
        "brackets_missing": 1 - m**2,
        "square_halved": (1 - m) ** 2 / 2,
    }
    expect_each(
        (0.4, lambda: check_curve(drawing, m, "hinge", hinge, **hinge_slips)),
        (0.2, lambda: check_curve(drawing, m, "squared", (1 - m) ** 2, **square_slips)),
        (0.2, lambda: check_step(drawing, m)),
    )
    expect(drawing.has_legend(3), "Name the three curves in a legend.", "no_legend", credit=0.8)
    expect(drawing.is_labelled(), "Label both axes.", "unlabelled", credit=0.8)


@pytest.mark.parametrize("part", ["errors", "charged", "total", "objective"])
def test_hinge_by_hand(answer, reference, part):
    """The value '{part}' is right for your six patterns."""
    penalty = reference.six_w @ reference.six_w / 2
    follow = {"objective": lambda own: penalty + 3 * own["total"]}
    answer.check(part, follow=follow.get(part))


def check_objective(student, reference, *arguments):
    assert_close(student.svm_objective(*arguments), reference.svm_objective(*arguments), rtol=RTOL)


@pytest.mark.weight(2)
def test_svm_objective_mixed(student, reference, rng):
    """Is right for safe, intruding and misclassified patterns, at a high and a low C."""
    check_objective(student, reference, *every_kind(rng), rng.uniform(2.5, 4))
    check_objective(student, reference, *every_kind(rng, features=3), rng.uniform(0.1, 0.4))


def test_svm_objective_extremes(student, reference, rng):
    """Is right when no pattern has a loss, and when w is zero."""
    X, y, w, b = with_agreements(rng, rng.uniform(1.2, 3, 5), [1, 1, 1, -1, -1])
    C = rng.uniform(2.5, 4)
    check_objective(student, reference, X, y, w, b, C)
    check_objective(student, reference, X, y, 0 * w, rng.uniform(0.2, 0.7), C)


@pytest.mark.parametrize("step", ["short_w", "short_b", "safe_w"])
def test_one_pattern_slopes(answer, step):
    """The slope '{step}' is right."""
    answer.check(step)


def subgradient(student, *arguments):
    for_w, for_b = as_items(student.svm_subgradient(*arguments), 2)
    return as_array(for_w, arguments[2].shape, "the part for w"), as_number(for_b, "the part for b")


@pytest.mark.weight(2)
def test_svm_subgradient_for_w(student, reference, rng):
    """The part for w is right, away from any kink."""
    arguments = *every_kind(rng, features=3), rng.uniform(2.5, 4)
    expected = reference.svm_subgradient(*arguments)[0]
    assert_close(subgradient(student, *arguments)[0], expected, RTOL, 1e-4, "the part for w")


def test_svm_subgradient_for_b(student, reference, rng):
    """The part for b is right, away from any kink."""
    arguments = *every_kind(rng), rng.uniform(0.2, 0.4)
    expected = reference.svm_subgradient(*arguments)[1]
    assert_close(subgradient(student, *arguments)[1], expected, RTOL, what="the part for b")


def test_svm_subgradient_extremes(student, reference, rng):
    """Is right when no pattern falls short, and when all do."""
    X, y, w, b = with_agreements(rng, rng.uniform(1.2, 3, 5), [1, 1, -1, -1, -1])
    C = rng.uniform(2.5, 4)
    for arguments in [(X, y, w, b, C), (X, y, 0 * w, 0.0, C)]:
        expected = reference.svm_subgradient(*arguments)
        assert_close(subgradient(student, *arguments), expected, RTOL, 1e-4)


def test_svm_subgradient_at_a_kink(student, rng):
    """Returns a valid subgradient when patterns lie exactly on the edges of the band."""
    # Quarters are exact in binary, so the first two patterns have an agreement of exactly 1.
    y, m = np.array([1, -1, 1, 1, -1, -1]), np.array([1, 1, 0.5, -1.5, 2, 2.5])
    first = rng.permutation(np.arange(1, 9))[:6] / 4
    w, b, C = np.array([-1.5, 1]), 0.25, rng.uniform(2.5, 4)
    X = np.column_stack([first, y * m - b - w[0] * first])
    found = np.append(*subgradient(student, X, y, w, b, C))

    pulls = C * y[:, None] * np.column_stack([X, np.ones(6)])
    from_kinks = np.append(w, 0) - pulls[m < 1].sum(axis=0) - found
    shares = np.linalg.lstsq(pulls[:2].T, from_kinks, rcond=None)[0].clip(0, 1)
    valid = np.allclose(shares @ pulls[:2], from_kinks, atol=1e-3)
    expect(valid, "The result is not a subgradient of J at a kink.")


def optimum(X, y, C):
    model = SVC(kernel="linear", C=C, tol=1e-4).fit(X, y)
    return model.coef_[0], model.intercept_[0]


@pytest.mark.seconds(10)
@pytest.mark.parametrize(
    ("case", "features", "centring", "prices"),
    [
        ("two features at a low C", 2, 1.4, (0.1, 0.12)),
        ("three features at a high C", 3, 0.5, (1.5, 2)),
    ],
    ids=["low", "high"],
)
def test_train_svm(student, reference, rng, case, features, centring, prices):
    """Comes within 2% of the least J, for {case}."""
    X, y, _, _ = patterns(rng, features=features)
    # Two wrongly indexed patterns keep the phases from being separable.
    y[np.argsort(X[:, 1])[[2, -3]]] = 1, -1
    # Overshooting the centre makes the best b large, since the shift then adds to the imbalance.
    X, C = X - centring * X.mean(axis=0), rng.uniform(*prices)
    w, b = as_items(student.train_svm(X, y, C), 2)
    w, b = as_array(w, (features,), "w"), as_number(b, "b")

    def objective(w, b):
        return reference.svm_objective(X, y, w, b, C)

    reached, least = objective(w, b), objective(*optimum(X, y, C))
    # Should the notebook's own recipe ever miss the 2%, following it must still earn the marks.
    if reached <= 1.02 * least or reached <= 1.005 * objective(*reference.train_svm(X, y, C)):
        return
    message = "Your J is more than 2% above the minimum."
    expect(w.any(), "Your w is still zero.", "never_moves")
    expect(b != 0, f"{message} Your b is still zero.", "intercept_fixed")
    uphill = np.mean(y * (X @ w + b)) < 0 and reached > 3 * objective(0 * w, 0)
    expect(not uphill, f"{message} It is far higher than at the start.", "uphill")
    credit = 0.5 * (reached < 1.05 * least)
    # J is piecewise linear in b, so the best b for this w puts some pattern on its edge.
    with_best_b = min(objective(w, shift) for shift in y - X @ w)
    expect(with_best_b > 1.02 * least, message, "intercept_off", credit=credit)
    stretched = min(objective(factor * w, factor * b) for factor in np.geomspace(1, 30, 60))
    expect(stretched > 1.02 * least, message, "stops_short", credit=credit)
    expect(False, message, credit=credit)


def check_support(student, reference, *arguments):
    found = as_indices(student.support_vectors(*arguments), len(arguments[0]))
    expected = reference.support_vectors(*arguments)
    expect(len(found) <= len(expected), "The result lists too many patterns.")
    expect(len(found) >= len(expected), "The result lists too few patterns.")
    assert_close(found, expected)


def test_support_vectors_mixed(student, reference, rng):
    """Finds the patterns in the band and on the wrong side, or none if all are safe."""
    check_support(student, reference, *every_kind(rng, features=3))
    check_support(student, reference, *with_agreements(rng, rng.uniform(1.2, 3, 3), [1, -1, 1]))


def test_support_vectors_on_the_edge(student, reference, rng):
    """Allows the stated tolerance at the edges of the band, and no more."""
    m = np.array([1.0007, 1.0004, 0.9995, 0.98, 1.0013, 1.004, 2, 0.4, -1.5])
    check_support(student, reference, *with_agreements(rng, m, [1, -1, 1, -1, 1, -1, 1, -1, 1]))


def test_new_pattern(answer):
    """Picks the patterns that can move the boundary."""
    answer.check()


def check_band(drawing, w, b):
    if not drawing.has_line(w, b):
        for mistake, normal, offset in [
            ("intercept_sign", w, -b),
            ("intercept_dropped", w, 0),
            ("weights_swapped", w[::-1], b),
            ("slope_sign", w * [-1, 1], b),
            ("minus_lost", w * [1, -1], b),
            ("intercept_not_divided", w, b * w[1]),
        ]:
            drawn = drawing.has_line(normal, offset, tol=0.01)
            expect(not drawn, "The boundary is not the line z = 0.", mistake)
        expect(False, "No line is the boundary z = 0.")

    def shows_edges(z):
        return drawing.has_line(w, b - z, tol=0.01) and drawing.has_line(w, b + z, tol=0.01)

    if not shows_edges(1):
        message, length = "The edges are not the lines z = -1 and z = +1.", np.linalg.norm(w)
        expect(not shows_edges(w[1] / length), message, "shifted_by_distance", credit=0.5)
        expect(not shows_edges(w[1]), message, "shifted_by_one", credit=0.5)
        expect(not shows_edges(length), message, "edges_at_unit_distance", credit=0.5)
        expect(False, message, credit=0.5)


def marks_at(drawing, X):
    """How many markers each pattern has. A small closed outline around it counts as one."""
    rings = [
        (piece.min(axis=0) + piece.max(axis=0)) / 2
        for series in drawing.series
        for piece in series.pieces
        if len(piece) > 3 and np.ptp(piece, axis=0).max() < 1
    ]
    marks = np.vstack([*(panel.markers for panel in drawing.panels), *rings])
    return np.sum(np.linalg.norm(X[:, None] - marks, axis=2) < 0.01, axis=1)


def check_rings(drawing, X, y, m):
    counts = marks_at(drawing, X)
    ringed = counts > counts.min()
    if not np.array_equal(ringed, m <= 1.001):
        expect(ringed.any(), "No pattern stands out by a second marker.")
        message = "The patterns with a second marker are not the support vectors."
        for mistake, chosen in [
            ("edge_only", abs(m - 1) < 0.01),
            ("band_only", abs(m) < 1.01),
            ("errors_only", m < 0),
            ("label_ignored", y * m <= 1.001),
            ("no_tolerance", m < 0.999),
            ("no_tolerance", m < 1.0001),
        ]:
            expect(not np.array_equal(ringed, chosen), message, mistake)
        expect(False, message)


def test_plot_margin(student):
    """Shows both phases, the boundary, the band and the support vectors, on labelled axes."""
    # No slip's boundary or edge falls on the boundary of another.
    w, b = np.array([-1.2, 0.7]), 2.0
    y = np.repeat([1, -1], 6)
    m = np.array([1, 0.4, -1.5, 1.6, 2.3, 2.9, 1.0004, -0.4, 0.6, 1.5, 2, 2.7])
    along = np.array([-1.2, 0.3, 0.9, 1.3, -0.5, 0.4, 1.1, -0.7, 0.1, -1.3, -0.2, 0.7])
    X = np.outer(y * m - b, w / (w @ w)) + np.outer(along, [w[1], -w[0]]) / np.linalg.norm(w)
    drawing = student.plot_margin(X, y, w, b)

    if not drawing.has_markers(*X.T):
        expect(not drawing.has_markers(*X.T[::-1]), "The features are swapped.", "sideways")
        expect(False, "Not every pattern is drawn with a marker at its features.")
    distinct = drawing.tells_apart(X[y < 0].T, X[y > 0].T)
    message = "The phases cannot be told apart by their labels."
    expect_each(
        (0.5, lambda: check_band(drawing, w, b)),
        (0.15, lambda: expect(distinct, message, "one_style")),
        (0.25, lambda: check_rings(drawing, X, y, m)),
    )
    expect(drawing.is_labelled(), "Label both axes.", "unlabelled", credit=0.9)


@pytest.mark.parametrize("step", ["objective", "best_w", "width", "hard_C"])
def test_width_against_price(answer, step):
    """The step '{step}' is right."""
    follow = {
        "best_w": lambda own: zero_of(f"diff({own['objective']}, w)", "w"),
        "width": lambda own: f"2/abs({own['best_w']})",
        "hard_C": lambda own: zero_of(f"(a * {own['best_w']} - 1)", "C"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("part", ["soft_width", "hard_width", "soft_support"])
def test_your_margins(answer, part):
    """The value '{part}' is right for your steel."""
    answer.check(part)


def test_about_price(answer):
    """Picks the statements that always hold."""
    answer.check()


@pytest.mark.parametrize("step", ["w", "b", "why"])
def test_raw_units(answer, step):
    """The answer '{step}' is right."""
    answer.check(step, follow=(lambda own: f"c - mu * {own['w']}") if step == "b" else None)


@pytest.mark.parametrize("step", ["radius", "product", "squared_distance"])
def test_kernel_trick(answer, step):
    """The step '{step}' is right."""
    answer.check(step)


@pytest.mark.parametrize(("rows", "features"), [(5, 2), (3, 3)])
def test_rbf_kernel(student, reference, rng, rows, features):
    """Compares each of {rows} patterns with each of 3 others, in {features} dimensions."""
    X = patterns(rng, features=features)[0]
    arguments = X[:rows], X[-3:], rng.uniform(0.15, 0.35)
    assert_close(student.rbf_kernel(*arguments), reference.rbf_kernel(*arguments), rtol=RTOL)


def test_reading_scores(answer):
    """Reads no more into a score than it says."""
    answer.check()


@pytest.mark.promise
def test_six_patterns_differ_in_kind(reference):
    """Some are misclassified, more are charged, some are safe, and none is on the boundary."""
    assert 0 < reference.hinge_by_hand["errors"] < reference.hinge_by_hand["charged"] < 6
    assert np.all(reference.six_X @ reference.six_w + reference.six_b != 0)


@pytest.mark.promise
def test_margin_narrows_with_price(reference):
    """The high price gives a narrower band, which no pattern enters."""
    assert reference.your_margins["soft_width"] > 1.1 * reference.your_margins["hard_width"]
    w, b = optimum(reference.your_Z, reference.your_y, 100)
    assert np.min(reference.your_y * (reference.your_Z @ w + b)) > 0.99
