"""Hidden tests of the assignment `optimisation`."""

import numpy as np
import pytest

from embank.grader import as_array, assert_close, expect
from emkit import data

# Wide enough for single precision.
RTOL = 1e-4
VALENCES = ("Fe2+", "Fe3+")
VERDICTS = ("saddle", "inconclusive", "minimum", "maximum")
OXIDE = ("Cr", "Mn", "Fe")


def spectrum(rng, elements=VALENCES):
    """A short spectrum, in units that keep the curvatures near 1."""
    channels = int(rng.integers(41, 60))
    return data.unmixing_problem(rng, "gaussian", elements, channels, dose=4.0, sigma=0.12)


def descent_problem(rng, elements=VALENCES, scale=1.0):
    """The gradient of a spectrum's MSE, a start above its minimum, and the largest curvature."""
    problem = spectrum(rng, elements)
    hessian = 2 * problem.X.T @ problem.X / len(problem.y)
    at_zero = -2 * problem.X.T @ problem.y / len(problem.y)

    def grad(w):
        return scale * (hessian @ np.asarray(w, dtype=float) + at_zero)

    return grad, problem.w + rng.uniform(0.5, 1.5, len(elements)), np.linalg.norm(hessian, 2)


def check_path(optimiser, student, reference, *arguments):
    actual, expected = (getattr(side, optimiser)(*arguments) for side in (student, reference))
    assert_close(actual, expected, rtol=RTOL, what="the path")


@pytest.mark.parametrize("part", ["slope", "w1", "w2"])
def test_steps_by_hand(answer, reference, part):
    """The value '{part}' is right."""
    a, m, w0, eta = (reference.your_parabola[name] for name in ("a", "m", "w0", "eta"))

    def second_step(own):
        """From the student's w1, with the true curvature or the one that their slope implies."""
        ends = [own["w1"] - eta * h * (own["w1"] - m) for h in (2 * a, own["slope"] / (w0 - m))]
        return min(ends, key=lambda end: abs(end - own["w2"])) if own["w1"] != m else None

    follow = {"w1": lambda own: w0 - eta * own["slope"], "w2": second_step}
    answer.check(part, follow=follow.get(part))


@pytest.mark.weight(2)
def test_gradient_descent_valley(student, reference, rng):
    """Zigzags down the valley of two overlapping references."""
    grad, w0, curvature = descent_problem(rng)
    check_path("gradient_descent", student, reference, grad, w0, 1.7 / curvature, 5)


def test_gradient_descent_edge_cases(student, reference, rng):
    """Is right for three weights, for a learning rate that diverges, and for no steps."""
    grad, w0, curvature = descent_problem(rng, OXIDE)
    check_path("gradient_descent", student, reference, grad, w0, 2.6 / curvature, 3)
    check_path("gradient_descent", student, reference, grad, w0, 0.1, 0)


def test_plot_descent(student, reference):
    """Shows the path on contours of the MSE, with labelled axes."""
    X = np.array([[3.0, 1.0], [2.0, 2.0], [0.5, 1.0], [1.0, 0.0]])
    y = X @ [0.2, 0.8] + [0.1, -0.1, 0.1, -0.1]
    path = reference.gradient_descent(reference.gradient_of(X, y), np.array([1.7, 0.1]), 0.17, 6)
    first, second = path.T
    drawing = student.plot_descent(X, y, path)
    has_path = drawing.has_path(first, second)
    has_contours = drawing.has_contours(lambda u, v: reference.mse_surface(X, y, u, v))
    credit = 0.4 * (has_path or has_contours)
    if not has_path:
        for drawn, message, mistake in [
            ((second, first), "The first weight is on the vertical axis.", "swapped"),
            ((np.arange(len(path)), first), "The weights are drawn by step.", "against_step"),
            ((first, second), "The points of the path are not joined in order.", "not_joined"),
            (path[:2], "Only two points are drawn.", "rows_for_columns"),
        ]:
            expect(not drawing.has_points(*drawn), message, mistake, credit)
        expect(False, "The path is not drawn.", credit=credit)
    if not has_contours:
        mirrored = drawing.has_contours(lambda u, v: reference.mse_surface(X, y, v, u))
        expect(not mirrored, "The contours are mirrored in the diagonal.", "transposed", credit)
        expect(False, "There are fewer than three contours of the MSE.", credit=credit)
    expect(drawing.is_labelled(), "Label both axes.", mistake="unlabelled", credit=0.75)


@pytest.mark.parametrize("step", ["slope", "factor", "one_step", "limit"])
def test_stability(answer, step):
    """The step '{step}' is right."""
    follow = {
        "factor": lambda own: f"1 - eta * subs(subs(diff({own['slope']}, w), w, 1), m, 0)",
        "one_step": lambda own: own.zero_of(own["factor"], "eta"),
        "limit": lambda own: own.zero_of(f"abs({own['factor']}) - 1", "eta", positive=True),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.weight(2)
def test_max_learning_rate_overlap(student, reference, rng):
    """Is 2/L for three references that overlap."""
    X = spectrum(rng, ("Mn", *VALENCES)).X * rng.uniform(0.8, 1.5, size=3)
    assert_close(student.max_learning_rate(X), reference.max_learning_rate(X), rtol=1e-3)


def test_max_learning_rate_units(student, reference, rng):
    """Is 2/L for features in very different units, and for a single one."""
    table = data.window_table(rng, n_specimens=3, per_specimen=7).X
    for X in table[:, [3, 0, 2]], table[:, 3:]:
        assert_close(student.max_learning_rate(X), reference.max_learning_rate(X), rtol=1e-3)


@pytest.mark.parametrize("step", ["eta", "factor", "in_kappa"])
def test_best_rate(answer, step):
    """The step '{step}' is right."""
    follow = {
        "factor": lambda own: f"1 - mu * ({own['eta']})",
        "in_kappa": lambda own: f"subs({own['factor']}, L, kappa * mu)",
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("specimen", ["Cr-Mn-Fe", "Fe2+-Fe3+"])
def test_condition_number(student, reference, rng, specimen):
    """Is L over mu for the references of a {specimen} specimen."""
    X = spectrum(rng, specimen.split("-")).X
    X = X * rng.permutation([1, 2, 4][: X.shape[1]])
    assert_close(student.condition_number(X), reference.condition_number(X), rtol=1e-3)


@pytest.mark.weight(3)
def test_standardise_values(student, reference, rng):
    """Gives each column of a table of window counts a mean of 0 and a standard deviation of 1."""
    X = data.window_table(rng, n_specimens=3, per_specimen=4).X
    assert_close(student.standardise(X), reference.standardise(X), rtol=1e-3)


def test_standardise_units(student, rng):
    """Gives the same result whatever the unit and the zero of each column."""
    X = data.window_table(rng, n_specimens=3, per_specimen=4).X
    before = as_array(student.standardise(X), X.shape)
    after = student.standardise((X + X[0]) * rng.uniform(2, 9, size=X.shape[1]))
    follows = np.all(np.argsort(before, axis=0)[-1] == np.argsort(X, axis=0)[-1])
    expect(follows, "The largest value of each column should stay the largest.")
    assert_close(after, before, rtol=1e-3, what="the result after a change of units")


@pytest.mark.parametrize("part", ["raw", "scaled", "twins"])
def test_your_valleys(answer, part):
    """The condition number '{part}' is right."""
    answer.check(part)


def test_chord_gap_convex(student, reference, rng):
    """Measures the gap above the MSE of three weights."""
    problem = spectrum(rng, OXIDE)

    def risk(w):
        return float(np.mean((problem.X @ w - problem.y) ** 2))

    arguments = risk, rng.uniform(0.6, 1, 3), rng.uniform(-2, -1, 3), rng.uniform(0.15, 0.35)
    assert_close(student.chord_gap(*arguments), reference.chord_gap(*arguments), rtol=1e-3)


def test_chord_gap_not_convex(student, reference, rng):
    """Is negative between two minima of a peak's position."""
    risk, _ = reference.position_fit(rng)
    arguments = risk, rng.uniform(708, 709, 1), rng.uniform(721, 722, 1), rng.uniform(0.25, 0.4)
    assert_close(student.chord_gap(*arguments), reference.chord_gap(*arguments), rtol=1e-3)


def test_which_convex(answer):
    """Picks the risks that are always convex."""
    answer.check()


@pytest.mark.parametrize("step", ["slope", "curvature", "best_v", "depth", "growth"])
def test_saddle(answer, step):
    """The step '{step}' is right."""
    follow = {
        "curvature": lambda own: f"diff({own['slope']}, v)",
        "best_v": lambda own: own.zero_of(own["slope"], "v", positive=True),
        "depth": lambda own: f"({own['best_v']})^4/4 - a * ({own['best_v']})^2",
        "growth": lambda own: f"1 - eta * subs(diff({own['slope']}, v), v, 0)",
    }
    answer.check(step, follow=follow.get(step))


def hessian_with(rng, *curvatures):
    """A Hessian of about these eigenvalues, turned so that its entries do not show them."""
    turn = np.linalg.qr(rng.normal(size=(len(curvatures),) * 2))[0]
    H = turn * (np.array(curvatures) * rng.uniform(1, 2, len(curvatures))) @ turn.T
    return (H + H.T) / 2


def check_verdicts(student, reference, rng, cases):
    # Shuffled, so that the order tells nothing. Every call is made before any is judged, since
    # it takes several verdicts to tell one mistake from another.
    cases = [cases[place] for place in rng.permutation(len(cases))]
    verdicts = [student.classify_critical_point(H) for _, H in cases]
    for verdict, (about, H) in zip(verdicts, cases, strict=True):
        is_known = isinstance(verdict, str) and verdict in VERDICTS
        expect(is_known, "Return one of the four words, spelt exactly as in the table.")
        expect(
            verdict == reference.classify_critical_point(H), f"The verdict is wrong for {about}."
        )


@pytest.mark.weight(2)
def test_classify_critical_point_signs(student, reference, rng):
    """Tells minima, maxima and saddles apart, in one to three dimensions."""
    size = rng.uniform(1, 2)
    cases = [
        ("a single weight", hessian_with(rng, -1)),
        ("a Hessian with negative entries", size * np.array([[2.0, -1], [-1, 3]])),
        ("a Hessian with large entries off its diagonal", size * np.array([[1.0, 4], [4, 2]])),
        ("three weights", hessian_with(rng, 0.5, 1, 3)),
        ("three weights", hessian_with(rng, -0.5, -1, -3)),
        ("three weights", hessian_with(rng, 9, -1, -1)),
    ]
    check_verdicts(student, reference, rng, cases)


def test_classify_critical_point_flat(student, reference, rng):
    """Is right when an eigenvalue is zero, nearly zero or merely small."""
    cases = [
        ("a Hessian of zeros", np.zeros((2, 2))),
        ("an eigenvalue of zero", np.diag([0, -rng.uniform(1, 2)])),
        ("an eigenvalue of zero among others", np.diag(rng.uniform(1, 2, 3) * [1, 0, -1])),
        ("an eigenvalue within the tolerance", np.diag(rng.uniform(1, 2, 2) * [1, 1e-12])),
        ("an eigenvalue within the tolerance", np.diag(rng.uniform(1, 2, 2) * [1, -1e-12])),
        ("an eigenvalue within the tolerance", np.diag(rng.uniform(1, 2, 2) * [-1, -1e-12])),
        ("a small eigenvalue", np.diag(rng.uniform(1, 2, 2) * [1e-7, 1e-3])),
        ("a small eigenvalue", np.diag(rng.uniform(1, 2, 2) * [-1e-7, 1e-3])),
    ]
    check_verdicts(student, reference, rng, cases)


def check_batch(student, reference, rng, problem, batch):
    arguments = problem.X, problem.y, problem.w + rng.uniform(0.5, 1, problem.w.size), batch
    actual = student.minibatch_gradient(*arguments)
    assert_close(actual, reference.minibatch_gradient(*arguments), rtol=RTOL)


def test_minibatch_gradient_distinct(student, reference, rng):
    """Is right for a batch of distinct rows, and for a single row."""
    problem = spectrum(rng, OXIDE)
    check_batch(student, reference, rng, problem, rng.choice(40, size=8, replace=False))
    check_batch(student, reference, rng, problem, rng.integers(20, 40, size=1))


def test_minibatch_gradient_repeats(student, reference, rng):
    """Counts a row as often as it was drawn."""
    problem = spectrum(rng)
    brightest = np.argmax(problem.expected)
    batch = rng.permutation([brightest] * 3 + list(rng.integers(20, 40, size=4)))
    check_batch(student, reference, rng, problem, batch)


@pytest.mark.parametrize("step", ["mean", "variance", "spread", "batch"])
def test_batch_noise(answer, step):
    """The step '{step}' is right."""
    follow = {
        "spread": lambda own: f"eta * sqrt({own['variance']})",
        "batch": lambda own: own.zero_of(f"{own['spread']} - d", "b"),
    }
    answer.check(step, follow=follow.get(step))


def test_cosine_schedule_to_zero(student, reference, rng):
    """Falls from the first rate to zero."""
    arguments = rng.uniform(0.1, 0.5), 0.0, int(rng.integers(8, 20))
    actual = student.cosine_schedule(*arguments)
    assert_close(actual, reference.cosine_schedule(*arguments), rtol=RTOL)


def test_cosine_schedule_to_a_floor(student, reference, rng):
    """Ends at a last rate above zero, also in only two steps."""
    for steps in int(rng.integers(8, 20)), 2:
        arguments = rng.uniform(0.2, 0.5), rng.uniform(0.02, 0.1), steps
        actual = student.cosine_schedule(*arguments)
        assert_close(actual, reference.cosine_schedule(*arguments), rtol=RTOL)


@pytest.mark.weight(2)
def test_momentum_valley(student, reference, rng):
    """Builds up speed in the valley of two overlapping references."""
    grad, w0, curvature = descent_problem(rng)
    check_path("momentum", student, reference, grad, w0, 0.7 / curvature, rng.uniform(0.6, 0.8), 5)


def test_momentum_beta(student, reference, rng):
    """Is right for three weights, with little momentum and with none."""
    grad, w0, curvature = descent_problem(rng, OXIDE)
    for beta in rng.uniform(0.2, 0.4), 0.0:
        check_path("momentum", student, reference, grad, w0, 0.6 / curvature, beta, 3)


@pytest.mark.parametrize("step", ["third", "along", "across"])
def test_top_speed(answer, step):
    """The velocity '{step}' is right."""
    answer.check(step)


@pytest.mark.weight(2)
def test_adam_valley(student, reference, rng):
    """Follows the update rule for three weights."""
    grad, w0, _ = descent_problem(rng, OXIDE)
    check_path("adam", student, reference, grad, w0, rng.uniform(0.3, 0.4), 6)


def test_adam_faint_gradients(student, reference, rng):
    """Is right when one slope is ordinary, one tiny and one zero."""
    grad, w0, _ = descent_problem(rng, OXIDE, scale=np.array([1, 1e-8, 0]))
    check_path("adam", student, reference, grad, w0, rng.uniform(0.1, 0.2), 3)


@pytest.mark.parametrize("run", ["run_1", "run_2", "run_3", "run_4", "run_5"])
def test_loss_curves(answer, run):
    """The diagnosis of {run} explains its curve."""
    answer.check(run)


@pytest.mark.parametrize("part", ["from_720", "best"])
def test_peak_position(answer, part):
    """The position '{part}' is right."""
    position, right, form = answer.read(part), answer.right(part), answer.form(part)
    # From within 3 eV of a minimum, the risk falls all the way to it.
    if abs(position - right) < 3 and not form.same(position, 720):
        message = "The risk still slopes at your position."
        expect(form.same(position, right), message, mistake=f"{part}_unfinished")
    answer.check(part)


@pytest.mark.promise
def test_standardising_cures_units_but_not_twins(reference):
    """The valley is round after standardising, unless the features are collinear."""
    kappa = reference.your_valleys
    assert kappa["raw"] > 1e9
    assert kappa["scaled"] < 10
    assert kappa["twins"] > 200


@pytest.mark.promise
def test_careless_guess_is_trapped_on_l2(reference):
    """Both keys are converged minima, and the one near 720 eV is far worse."""
    trapped, best = (reference.peak_position[part] for part in ("from_720", "best"))
    risk = reference.your_risk
    for position in trapped, best:
        assert risk([position]) < min(risk([position - 0.002]), risk([position + 0.002]))
    assert trapped - best == pytest.approx(13, abs=0.4)
    assert risk([trapped]) > 20 * risk([best])
