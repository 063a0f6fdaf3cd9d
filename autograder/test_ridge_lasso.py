"""Hidden tests of the assignment `ridge_lasso`."""

from contextlib import suppress

import numpy as np
import pytest

from embank.grader import as_array, assert_close, expect, expect_each
from emkit import data

# Wide enough for single precision.
RTOL = 1e-4
# The promised 0.001, and some room for a solver that stops on the size of its last step.
SOLVER_ATOL = 1.5e-3
OXIDE = ("O", "Cr", "Mn", "Fe", "Ni")
VALENCES = ("Cr", "Mn", "Fe2+", "Fe3+")


def references(rng, elements, channels=None):
    """Overlapping edges, each of another norm, and none of mean square 1."""
    X = data.unmixing_problem(rng, "none", elements, channels or int(rng.integers(85, 100))).X
    strengths = rng.permutation(np.linspace(1.3, 2.1, len(elements)))
    return X * strengths / np.sqrt(np.mean(X**2, axis=0))


def spectrum(rng, X):
    return rng.normal(X @ rng.uniform(0.5, 2, X.shape[1]) + 1, 0.3)


def spectrum_solved_by(rng, X, w, lam1, lam2=0.0):
    """A noisy spectrum whose minimiser is w, with each zero well inside its dead zone.

    It is built from the optimality conditions, so no solver's rounding decides what is zero.
    """
    pull = np.where(w == 0, rng.uniform(0.2, 0.6, w.size), np.sign(w))
    noise = rng.normal(0.5, 0.3, len(X))
    wanted = len(X) * (lam1 * pull / 2 + lam2 * w)
    return X @ w + noise + np.linalg.lstsq(X.T, wanted - X.T @ noise, rcond=None)[0]


def zero_of(slope, variable):
    """Where a student's slope vanishes, if it is linear in the variable."""
    return f"{variable} - {slope}/diff({slope}, {variable})"


@pytest.mark.parametrize("step", ["slope", "best_w", "shrinkage"])
def test_ridge_one_weight(answer, step):
    """The step '{step}' is right."""
    follow = {
        "best_w": lambda own: zero_of(own["slope"], "w"),
        "shrinkage": lambda own: (
            f"{own['best_w']}/subs({own['best_w']}, lam, 0)" if "lam" in own["best_w"] else None
        ),
    }
    answer.check(step, follow=follow.get(step))


def check_ridge(student, reference, X, y, lam):
    found, expected = student.ridge(X, y, lam), reference.ridge(X, y, lam)
    # These slips leave the matrix singular in another test, where no two solvers agree.
    slips = {"no_identity": len(y) * lam, "sum_without_identity": lam, "no_penalty": 0}
    for mistake, added in slips.items() if 1 < X.shape[1] < len(y) else ():
        slipped = np.linalg.solve(X.T @ X + added, X.T @ y)
        if not np.allclose(slipped, expected, rtol=2e-3, atol=2e-4):
            same = np.allclose(as_array(found, expected.shape), slipped, rtol=1e-5)
            expect(not same, "The result is not the minimiser.", mistake)
    assert_close(found, expected, rtol=1e-3, atol=1e-4)


@pytest.mark.weight(3)
def test_ridge_penalised(student, reference, rng):
    """Finds the minimiser for several overlapping references, and for a single one."""
    X = references(rng, VALENCES)
    y = rng.normal(X @ (rng.uniform(1, 2, 4) * [1, -1, 1, 1]) + 1, 0.3)
    check_ridge(student, reference, X, y, rng.uniform(0.3, 0.7))
    check_ridge(student, reference, X[:, :1], y + 3, rng.uniform(2, 4))


@pytest.mark.weight(2)
def test_ridge_singular(student, reference, rng):
    """Copes with a repeated reference and with more references than channels."""
    X = references(rng, OXIDE, channels=4)[:, [0, 1, 2, 3, 4, 3]]
    check_ridge(student, reference, X, spectrum(rng, X), rng.uniform(0.3, 0.7))


def test_ridge_unpenalised(student, reference, rng):
    """Is plain least squares when lam is 0."""
    X = references(rng, OXIDE[1:])
    check_ridge(student, reference, X, spectrum(rng, X), 0.0)


@pytest.mark.parametrize("part", ["plain", "lifted", "lam_for_five"])
def test_eigenvalue_lift(answer, part):
    """The value '{part}' is right."""
    answer.check(part)


@pytest.mark.parametrize("part", ["disc_w1", "disc_w2", "diamond_w1", "diamond_w2"])
def test_round_bowl(answer, reference, part):
    """The coordinate '{part}' is right."""

    def on_the_rim(w1, p):
        t = reference.your_budget
        return -((t**p - w1**p) ** (1 / p)) if 0 < w1 < t else None

    follow = {
        "disc_w2": lambda own: on_the_rim(own["disc_w1"], 2),
        "diamond_w2": lambda own: on_the_rim(own["diamond_w1"], 1),
    }
    answer.check(part, follow=follow.get(part))


@pytest.mark.parametrize("step", ["on_edge", "diamond_slope", "largest_t", "disc_slope"])
def test_corner_condition(answer, step):
    """The step '{step}' is right."""
    follow = {
        "diamond_slope": lambda own: f"subs(diff({own['on_edge']}, s), s, 0)",
        "largest_t": lambda own: zero_of(own["diamond_slope"], "t"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("panel", "ABCD")
def test_which_dies(answer, panel):
    """The prediction for panel {panel} is right."""
    answer.check(panel)


def rim(radius, p):
    angle = np.linspace(0, 2 * np.pi, 56, endpoint=False)
    circle = np.array([np.cos(angle), np.sin(angle)])
    return radius * circle / np.linalg.norm(circle, p, axis=0)


def check_rim(drawing, w, p):
    budget, other = np.linalg.norm(w, p), 3 - p
    outline = rim(budget, p)
    if drawing.has_outline(*outline):
        return
    for mistake, radius, shape in [
        ("wrong_shape", budget, other),
        ("wrong_shape", np.linalg.norm(w, other), other),
        ("square", budget, np.inf),
        ("wrong_norm", np.linalg.norm(w, other), p),
        ("squared_radius", budget**2, p),
        ("unit_budget", 1, p),
        ("radius_as_diameter", budget / 2, p),
        ("signed_budget", abs(w.sum()), p),
    ]:
        drawn = drawing.has_outline(*rim(radius, shape))
        expect(not drawn, "The allowed region is not the one asked for.", mistake)
    displaced = drawing.has_outline(*(outline + w[:, None]))
    expect(not displaced, "The allowed region is displaced.", "centred_on_fit")
    quarters = (outline[:, start + 1 : start + 14] for start in range(0, 56, 14))
    begun = any(drawing.has_outline(*quarter) for quarter in quarters)
    message = "The rim of the allowed region is not drawn all the way round."
    expect(not begun, message, "rim_open", credit=0.5)
    expect(False, "The rim of the allowed region is not drawn.")


def check_contours(drawing, curvature, plain, w):
    def mse(w1, w2):
        offset = np.stack([w1, w2], axis=-1) - plain
        return np.sum(offset @ curvature * offset, axis=-1)

    if not drawing.has_contours(mse):
        few = drawing.has_contours(mse, at_least=1)
        expect(not few, "Fewer than three contours are in view.", "few_contours", credit=0.4)
        shift = plain - w
        for mistake, message, drawn in [
            ("transposed_grid", "are mirrored in the diagonal", lambda w1, w2: mse(w2, w1)),
            (
                "round_contours",
                "are circles",
                lambda w1, w2: np.hypot(w1 - plain[0], w2 - plain[1]),
            ),
            ("centred_on_contact", "surround w", lambda w1, w2: mse(w1 + shift[0], w2 + shift[1])),
        ]:
            expect(not drawing.has_contours(drawn), f"The contours {message}.", mistake)
        expect(False, "The plot does not show three contours of the MSE of X and y.")
    directions = rim(1, 2)
    contour = plain[:, None] + directions * np.sqrt(mse(*w) / mse(*(plain[:, None] + directions)))
    near_contact = contour[:, np.hypot(*(contour - w[:, None])) < 0.9]
    touches = drawing.has_outline(*near_contact)
    expect(touches, "No contour passes through w.", "no_touching_contour", credit=0.5)


@pytest.mark.parametrize(
    ("shape", "p", "w", "downhill"),
    [("diamond", 1, (-0.3, 0.5), (-0.6, 0.6)), ("disc", 2, (0.6, -0.35), (0.72, -0.42))],
    ids=["diamond", "disc"],
)
def test_plot_contact(student, reference, shape, p, w, downhill):
    """Shows a contour touching the {shape}, with both fits marked."""
    X = reference.library[95:155:2, [3, 4]] / [8, 6]
    curvature, w = X.T @ X / len(X), np.array(w)
    plain = w + np.linalg.solve(curvature, downhill)
    drawing = student.plot_contact(X, X @ plain, w, p)
    marked = drawing.has_markers(*np.column_stack([w, plain]), tol=0.02)
    expect_each(
        (0.45, lambda: check_contours(drawing, curvature, plain, w)),
        (0.3, lambda: check_rim(drawing, w, p)),
        (0.15, lambda: expect(marked, "Mark both w and the least-squares fit.", "unmarked")),
    )
    expect(drawing.is_labelled(), "Label both axes.", "unlabelled", credit=0.9)


@pytest.mark.parametrize("step", ["slope", "if_positive", "if_negative", "dead_zone"])
def test_lasso_one_weight(answer, step):
    """The step '{step}' is right."""

    def mirrored(own):
        return f"subs({own['if_positive']}, lam, -lam)" if "lam" in own["if_positive"] else None

    follow = {
        "if_positive": lambda own: zero_of(own["slope"], "w"),
        "if_negative": mirrored,
        "dead_zone": lambda own: mirrored(own) and zero_of(own["if_positive"], "P"),
    }
    answer.check(step, follow=follow.get(step))


def check_soft_threshold(student, reference, z, t):
    assert_close(student.soft_threshold(z, t), reference.soft_threshold(z, t), rtol=RTOL)


def test_soft_threshold_both_signs(student, reference, rng):
    """Shrinks large entries of both signs, and sets small ones to zero."""
    t = rng.uniform(1.4, 1.9)
    sizes = np.append(rng.uniform(0.1, 0.45, 2), rng.uniform([0.6, 1.1, 2.5], [0.9, 1.4, 4]))
    z = t * np.append(sizes, -sizes * rng.uniform(0.95, 1.05, 5))
    check_soft_threshold(student, reference, rng.permutation(z), t)


def test_soft_threshold_edges(student, reference, rng):
    """Is right at 0, at plus and minus t, and for t = 0."""
    t = int(rng.integers(1, 4)) / 8
    z = np.append([t, 0, -t], rng.uniform(0.5, 3, 2) * [1, -1])
    check_soft_threshold(student, reference, z, t)
    check_soft_threshold(student, reference, z, 0.0)


def check_projection(student, reference, w, t):
    assert_close(student.project_l1(w, t), reference.project_l1(w, t), rtol=0, atol=2e-4)


def weights_and_radius(rng):
    """Weights of both signs, and a radius at which the three largest survive."""
    sizes = rng.uniform([0.05, 0.4, 1.15, 2, 3, 4.5], [0.2, 0.7, 1.3, 2.5, 4, 6])
    radius = np.maximum(sizes - rng.uniform(1.45, 1.8), 0).sum()
    return rng.permutation(sizes * [1, -1, 1, -1, 1, -1]), radius


@pytest.mark.weight(2)
def test_project_l1_outside(student, reference, rng):
    """Finds the nearest point when some weights die, and when all survive."""
    check_projection(student, reference, *weights_and_radius(rng))
    w = rng.uniform(0.2, 0.4, 3) * [1, -1, -1]
    check_projection(student, reference, w, 0.8 * np.abs(w).sum())


def test_project_l1_inside(student, reference, rng):
    """Leaves a point inside the ball alone, and moves one that is just outside."""
    w, _ = weights_and_radius(rng)
    check_projection(student, reference, w, np.abs(w).sum() + rng.uniform(1, 3))
    check_projection(student, reference, np.abs(w), np.abs(w).sum() - rng.uniform(0.1, 0.2))


def test_project_l1_edges(student, reference, rng):
    """Is right for equal weights, for a corner, and for a radius of 0."""
    a, b = rng.uniform([2, 0.3], [3, 0.8])
    check_projection(student, reference, np.array([a, 0, -a, b, a]), rng.uniform(1.2, 2))
    check_projection(student, reference, np.array([b, -a]), rng.uniform(0.3, 0.9))
    check_projection(student, reference, np.array([a, -b, 0]), 0.0)


def sparse_problem(rng, elements, signs):
    X, lam = references(rng, elements), rng.uniform(0.4, 0.8)
    w = rng.uniform(0.4, 1.5, len(signs)) * signs
    return X, spectrum_solved_by(rng, X, w, lam), lam, w


@pytest.mark.parametrize("start", ["zeros", "other weights"])
def test_coordinate_sweep(student, reference, rng, start):
    """Updates each weight once, in order, starting from {start}."""
    X, y, lam, best = sparse_problem(rng, OXIDE, [1, 1, 0, -1, 0])
    w = np.zeros(5) if start == "zeros" else best + rng.uniform(0.03, 0.08, 5) * [3, -1, 1, -1, 1]
    arguments = X, y, w, lam
    expected = reference.coordinate_sweep(*arguments)
    assert_close(student.coordinate_sweep(*arguments), expected, rtol=RTOL, atol=1e-5)


def check_sparse(found, best):
    found = as_array(found, best.shape)
    gap = np.abs(found - best).max()
    hovers = found[best == 0].any() if gap <= SOLVER_ATOL else gap < 0.05 and found.all()
    credit = 0.5 * (gap <= SOLVER_ATOL)
    expect(not hovers, "A weight that should be exactly 0 is only small.", "almost_zero", credit)
    assert_close(found, best, rtol=0, atol=SOLVER_ATOL)


def needs_unit_columns(student, reference, X, y):
    """Whether the solver is right once each column has a norm, or a mean square, of 1."""
    for length in (1, np.sqrt(len(X))):
        scaled = X * length / np.linalg.norm(X, axis=0)
        arguments = scaled, y, 0.2 * reference.lasso_lambda_max(scaled, y)
        with suppress(AssertionError):
            best = reference.lasso(*arguments)
            assert_close(student.lasso(*arguments), best, rtol=0, atol=SOLVER_ATOL)
            return True
    return False


def test_lasso_absent_elements(student, reference, rng):
    """Finds the minimiser, with exact zeros for absent elements and a negative weight."""
    X, y, lam, best = sparse_problem(rng, OXIDE, [1, 0, 1, -1, 0])
    found = student.lasso(X, y, lam)
    try:
        check_sparse(found, best)
    except AssertionError as failure:
        if not getattr(failure, "mistakes", ()) and needs_unit_columns(student, reference, X, y):
            expect(False, "The result is not the minimiser.", "unit_columns")
        raise


def test_lasso_overlap(student, rng):
    """Converges on two references that overlap strongly."""
    X, y, lam, best = sparse_problem(rng, VALENCES, [0, 1, 1, 1])
    check_sparse(student.lasso(X, y, lam), best)


def test_lasso_high_price(student, rng):
    """Keeps one small weight at a high price, and none at a higher one."""
    X, lam = references(rng, OXIDE[1:4]), rng.uniform(3, 5)
    best = np.array([0, rng.uniform(0.02, 0.04), 0])
    y = spectrum_solved_by(rng, X, best, lam)
    check_sparse(student.lasso(X, y, lam), best)
    check_sparse(student.lasso(X, y, 1.5 * lam), np.zeros(3))


@pytest.mark.parametrize("sign", ["positive", "negative"])
def test_lasso_lambda_max(student, reference, rng, sign):
    """Is right when the strongest overlap with the spectrum is {sign}."""
    X = references(rng, ("Ti", "Cr", "Fe", "Ni"))
    strongest = X[:, rng.integers(1, 3)] * rng.uniform(2, 3)
    y = rng.normal(strongest - X[:, 3] if sign == "positive" else -strongest, 0.3)
    # The tolerance admits a bisection.
    assert_close(student.lasso_lambda_max(X, y), reference.lasso_lambda_max(X, y), rtol=1e-3)


@pytest.mark.parametrize("part", ["lam_max", "found", "metals"])
def test_your_elements(answer, reference, part):
    """The answer '{part}' is right for your particle."""

    def refit(own):
        found = [name for name in reference.ELEMENTS if name in own["found"]]
        if not set(found) - {"O"}:
            return None
        X = reference.library[:, np.isin(reference.ELEMENTS, found)]
        return np.linalg.lstsq(X, reference.your_y, rcond=None)[0] @ np.not_equal(found, "O")

    answer.check(part, follow=refit if part == "metals" else None)


@pytest.mark.parametrize("part", ["ridge_lam", "lasso_lam"])
def test_matching_price(answer, reference, part):
    """The price '{part}' leads to your contact point."""
    a = reference.your_centre[0]

    def from_own_contact(own):
        w1 = own.of("round_bowl")["disc_w1" if part == "ridge_lam" else "diamond_w1"]
        if not 0 < w1 < a:
            return None
        return a / w1 - 1 if part == "ridge_lam" else 2 * (a - w1)

    answer.check(part, follow=from_own_contact)


@pytest.mark.parametrize("step", ["total", "ridge_lam", "lasso_lam"])
def test_priors(answer, step):
    """The step '{step}' is right."""
    follow = {
        "ridge_lam": lambda own: f"diff({own['total']}, Q)/diff({own['total']}, M)",
        "lasso_lam": lambda own: f"1/(b * diff({own['total']}, M))",
    }
    answer.check(step, follow=follow.get(step))


def test_what_holds(answer):
    """Picks the statements that always hold."""
    answer.check()


@pytest.mark.parametrize("step", ["weight", "penalty", "effect"])
def test_change_of_units(answer, step):
    """The step '{step}' is right."""
    answer.check(step, follow=(lambda own: f"{own['weight']}^2") if step == "penalty" else None)


def test_plot_path(student):
    """Shows each weight against a logarithmic lambda, with labels and a legend."""
    lams, names = np.geomspace(1e-3, 1, 12), ["Fe-L3", "Mn-L3", "thickness"]
    path = np.maximum(1 - np.sqrt(lams[:, None] / [0.8, 0.05, 0.2]), 0) * [1.2, 0.3, -0.5]
    drawing = student.plot_path(lams, path, names)

    def shows(x, curves):
        return all(drawing.has_curve(x, curve) for curve in curves.T)

    # A symmetric logarithmic scale keeps the signs and the zeros, so it is allowed.
    logarithmic = any(panel.yscale == "log" for panel in drawing.panels)
    kept = 0.5 * drawing.has_points(lams[:3], path[:3, 0])
    expect(not logarithmic, "The weights' axis is logarithmic.", "log_weights", credit=kept)
    if not shows(lams, path):
        sideways = all(drawing.has_points(curve, lams) for curve in path.T)
        expect(not sideways, "Lambda runs up the vertical axis.", "sideways")
        apart = all(drawing.has_curve(lams[::-1], curve) for curve in path.T)
        expect(not apart, "The curves run backwards.", "reversed")
        expect(not shows(lams, np.abs(path)), "The weights have lost their signs.", "sizes_only")
        expect(
            not shows(np.arange(12), path), "The horizontal axis is not lambda.", "against_index"
        )
        logged = shows(np.log10(lams), path) or shows(np.log(lams), path)
        expect(not logged, "The axis shows a logarithm, not lambda.", "log_of_values", credit=0.5)
        expect(False, "The plot does not show one curve for each column of path, against lams.")
    expect(drawing.is_log("x"), "The lambda axis is linear.", "linear_axis", credit=0.5)
    named = drawing.has_legend(3) and all(map(drawing.mentions, names))
    expect(named, "Name each feature in a legend.", "no_legend", credit=0.75)
    expect(drawing.is_labelled(), "Label both axes.", "unlabelled", credit=0.75)


@pytest.mark.parametrize("step", ["l1", "l2", "best_v"])
def test_twins(answer, step):
    """The step '{step}' is right."""
    follow = {"best_v": lambda own: zero_of(f"diff({own['l2']}, v)", "v")}
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize(
    ("case", "columns", "signs"),
    [("distinct", [0, 1, 2, 3], [1, 0, -1, 1]), ("identical", [0, 2, 3, 2], [-1, 1, 0, 1])],
    ids=["distinct", "identical"],
)
def test_elastic_net(student, rng, case, columns, signs):
    """Finds the minimiser, with exact zeros, when references are {case}."""
    X, lam1, lam2 = references(rng, OXIDE[:4])[:, columns], *rng.uniform([1.3, 0.5], [1.8, 0.8])
    best = rng.uniform(0.5, 1.5, 4)[columns] * signs
    y = spectrum_solved_by(rng, X, best, lam1, lam2)
    check_sparse(student.elastic_net(X, y, lam1, lam2), best)


@pytest.mark.parametrize("case", ["equal, in order", "unequal, shuffled"])
def test_grouped_error(student, reference, rng, case):
    """Scores unseen specimens ({case})."""
    table = data.window_table(rng, n_specimens=3, per_specimen=8, dose=20_000)
    X, y, groups = table.X, table.y, table.groups
    if case == "unequal, shuffled":
        rows = rng.permutation(np.r_[0:8, 8:12, 16:22])
        X, y, groups = X[rows], y[rows], np.array([12, 3, 7])[groups[rows]]

    def fit(X, y, lam):
        # A fit that no one would write inline, so that a hard-coded Ridge is told apart.
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        return 0.9 * reference.ridge(X, y, lam) + 0.01 * y.mean()

    arguments = fit, X, y, groups, rng.uniform(0.4, 0.8)
    assert_close(student.grouped_error(*arguments), reference.grouped_error(*arguments), rtol=RTOL)


@pytest.mark.promise
def test_both_weights_survive_in_the_round_bowl(reference):
    """The fit lies outside both shapes, and the diamond is touched on an edge."""
    assert np.linalg.norm(reference.your_centre) > reference.your_budget + 0.1
    assert reference.round_bowl["diamond_w1"] > 0.1
    assert reference.round_bowl["diamond_w2"] < -0.05


@pytest.mark.promise
def test_bowls_can_be_judged_by_eye(reference):
    """No panel is a close call, and in one the larger weight dies."""
    edge = np.linspace(-1, 1, 801)
    diamond = np.column_stack([np.tile(edge, 2), np.append(1 - abs(edge), abs(edge) - 1)])
    larger_dies = 0
    for panel, (centre, curvature) in reference.your_bowls.items():
        for shift in (
            0.2 * np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]) / curvature.diagonal() ** 0.5
        ):
            offset = diamond - centre - shift
            contact = diamond[np.argmin(np.sum(offset @ curvature * offset, axis=1))]
            dead = f"w{np.argmin(abs(contact)) + 1}" if min(abs(contact)) < 1e-9 else "neither"
            assert dead == reference.which_dies[panel]
        larger_dies += reference.which_dies[panel] == f"w{np.argmax(abs(centre)) + 1}"
    assert larger_dies == 1


@pytest.mark.promise
def test_lasso_names_the_elements(reference):
    """The Lasso finds oxygen and two metals, and the same at a somewhat different price."""
    plain = np.linalg.lstsq(reference.library, reference.your_y, rcond=None)[0]
    present = [name for name, w in zip(reference.ELEMENTS, plain, strict=True) if w > 0.2]
    assert len(present) == 3 and reference.your_elements["found"] == present
    for lam in (3.6, 4.4):
        assert np.count_nonzero(reference.lasso(reference.library, reference.your_y, lam)) == 3
