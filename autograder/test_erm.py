"""Hidden tests of the assignment `erm`."""

import re

import numpy as np
import pytest

from embank.grader import as_number, assert_close, expect
from emkit import data

# Wide enough for single precision, and for a tiny guard inside a logarithm.
RTOL = 1e-4


def spectrum(rng, noise="gaussian", **options):
    return data.unmixing_problem(rng, noise, channels=int(rng.integers(41, 60)), **options)


def measured_and_predicted(rng, noise="gaussian"):
    """A spectrum, and a prediction that misses it on both sides."""
    problem = spectrum(rng, noise, hot_fraction=0.08)
    return problem.y, problem.expected


def check_power_of_residuals(risk, rng, power):
    """Partial credit for the right loss, however it is averaged."""
    y, y_hat = measured_and_predicted(rng)
    signs = rng.choice([-1, 1], size=y.size)
    before = as_number(risk(y, y_hat))
    after = as_number(risk(y, y + 3 * signs * (y_hat - y)))
    expect(before > 0, "The risk of an imperfect prediction should be positive.")
    expect(
        after == pytest.approx(3**power * before, rel=RTOL),
        f"With every residual 3 times as large, of either sign, the risk should be {3**power} "
        "times as large.",
    )


@pytest.mark.weight(3)
def test_mse_values(student, reference, rng):
    """Follows the formula, on a spectrum with hot pixels and on a single channel."""
    y, y_hat = measured_and_predicted(rng, "hot_pixels")
    assert_close(student.mse(y, y_hat), reference.mse(y, y_hat), rtol=RTOL)
    y, y_hat = y_hat[:1] + rng.uniform(2, 5), y_hat[:1]
    assert_close(student.mse(y, y_hat), reference.mse(y, y_hat), rtol=RTOL)


def test_mse_scaling(student, rng):
    """Grows with the square of the residuals."""
    check_power_of_residuals(student.mse, rng, power=2)


@pytest.mark.weight(3)
def test_mae_values(student, reference, rng):
    """Follows the formula, on a spectrum with hot pixels and on a single channel."""
    y, y_hat = measured_and_predicted(rng, "hot_pixels")
    assert_close(student.mae(y, y_hat), reference.mae(y, y_hat), rtol=RTOL)
    y, y_hat = y_hat[:1] + rng.uniform(2, 5), y_hat[:1]
    assert_close(student.mae(y, y_hat), reference.mae(y, y_hat), rtol=RTOL)


def test_mae_scaling(student, rng):
    """Grows in proportion to the residuals, whatever their signs."""
    check_power_of_residuals(student.mae, rng, power=1)


@pytest.mark.parametrize("part", ["mse", "mae", "share"])
def test_risk_by_hand(answer, reference, part):
    """The {part} of your five channels is right."""
    hot_square = np.max((reference.five_measured - reference.five_predicted) ** 2)
    follow = {"share": lambda own: hot_square / (5 * own["mse"])}
    answer.check(part, follow=follow.get(part))


def test_gaussian_nll(answer):
    """Is the negative logarithm of the Gaussian density."""
    answer.check()


def summed(nll, typical_residual, width):
    """The total of a student's own loss, with the normaliser that they were free to drop."""
    return f"N * (subs({nll}, r, {typical_residual}) - subs({nll}, r, 0) + log({width}))"


@pytest.mark.parametrize("step", ["total", "slope", "best_sigma"])
def test_gaussian_to_mse(answer, step):
    """The step '{step}' is right."""
    follow = {
        "total": lambda own: summed(own.of("gaussian_nll"), "sqrt(M)", "sigma"),
        "slope": lambda own: f"diff({own['total']}, sigma)",
        "best_sigma": lambda own: own.zero_of(own["slope"], "sigma", positive=True),
    }
    answer.check(step, follow=follow.get(step))


def test_laplace_nll(answer):
    """Is the negative logarithm of the Laplace density."""
    answer.check()


@pytest.mark.parametrize("step", ["total", "slope", "best_b"])
def test_laplace_to_mae(answer, step):
    """The step '{step}' is right."""
    follow = {
        "total": lambda own: summed(own.of("laplace_nll"), "A", "b"),
        "slope": lambda own: f"diff({own['total']}, b)",
        "best_b": lambda own: own.zero_of(own["slope"], "b"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("step", ["nll", "slope", "best_w"])
def test_poisson_steps(answer, step):
    """The step '{step}' is right."""

    def zero_of_summed_slopes(own):
        """A slope that is linear in x and n is averaged by putting their means in their places."""
        return own.zero_of(f"subs(subs({own['slope']}, x, S/N), n, C/N)", "w")

    follow = {"slope": lambda own: f"diff({own['nll']}, w)", "best_w": zero_of_summed_slopes}
    answer.check(step, follow=follow.get(step))


def test_poisson_nll_bright(student, reference, rng):
    """Follows the formula on a bright spectrum."""
    problem = spectrum(rng, "poisson", dose=300, background=True)
    counts, rate = problem.y.astype(int), problem.expected * rng.uniform(1.2, 1.5)
    assert_close(student.poisson_nll(counts, rate), reference.poisson_nll(counts, rate), rtol=RTOL)


def test_poisson_nll_low_dose(student, reference, rng):
    """Follows the formula at low dose, with empty channels and rates below 1."""
    rate = spectrum(rng, "none", dose=1.5, background=True).expected
    counts = rng.poisson(rate)
    counts[:2], rate[:2] = (0, 2), rng.uniform(0.02, 0.05, size=2)
    assert_close(student.poisson_nll(counts, rate), reference.poisson_nll(counts, rate), rtol=RTOL)


def labels_and_probabilities(rng):
    y = rng.permutation(np.arange(23) < 8).astype(int)
    return y, 0.25 * y + rng.uniform(0.05, 0.6, size=y.size)


def test_cross_entropy_values(student, reference, rng):
    """Follows the formula for a model that is never certain."""
    y, p = labels_and_probabilities(rng)
    assert_close(student.cross_entropy(y, p), reference.cross_entropy(y, p), rtol=RTOL)


def test_cross_entropy_certain(student, reference, rng):
    """Clips probabilities at and near 0 and 1."""
    y, p = labels_and_probabilities(rng)
    for extremes in (0, 0, 0.0002, 0.0004), (1, 1, 0.9996, 0.9998):
        y[:4], p[:4] = (0, 1, 1, 0), extremes
        actual, expected = as_number(student.cross_entropy(y, p)), reference.cross_entropy(y, p)
        if np.isfinite(actual) and actual != pytest.approx(expected, rel=RTOL):
            once_clipped = as_number(student.cross_entropy(y, np.clip(p, 0.001, 0.999)))
            expect(
                once_clipped != pytest.approx(expected, rel=RTOL),
                "The result is right only if p is clipped beforehand.",
                mistake="other_limits",
            )
        assert_close(actual, expected, rtol=RTOL)


@pytest.mark.parametrize("step", ["mse_slope", "mse_best", "mae_slope", "mae_best"])
def test_best_constant(answer, step):
    """The step '{step}' is right."""
    follow = {
        "mse_best": lambda own: own.zero_of(own["mse_slope"], "c"),
        "mae_best": lambda own: own.zero_of(own["mae_slope"], "k"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("part", ["by_mse", "by_mae", "hotter_by_mse", "hotter_by_mae"])
def test_dark_level(answer, reference, part):
    """The value '{part}' is right."""
    readings = reference.dark_readings

    def plausible(level):
        # One number typed into every part must not earn a mark by following itself.
        return level if level in readings else None

    follow = {
        "hotter_by_mse": lambda own: own["by_mse"] + 100,
        "hotter_by_mae": lambda own: plausible(own["by_mae"]),
    }
    answer.check(part, follow=follow.get(part))


def solve_own_slopes(own):
    """The u at which a student's two linear slopes both vanish, by Cramer's rule."""
    f, g = own["slope_u"], own["slope_v"]
    determinant = f"diff({f}, u) * diff({g}, v) - diff({f}, v) * diff({g}, u)"
    numerator = f"({g}) * diff({f}, v) - ({f}) * diff({g}, v)"
    return f"subs(subs(({numerator})/({determinant}), u, 0), v, 0)"


@pytest.mark.parametrize("step", ["slope_u", "slope_v", "best_u"])
def test_normal_equations(answer, step):
    """The step '{step}' is right."""
    follow = {
        # A factor that is lost from both slopes is one slip.
        "slope_v": lambda own: f"{own['slope_u']} * (B u + C v - Q)/(A u + B v - P)",
        "best_u": solve_own_slopes,
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("specimen", ["Cr-Mn-Fe", "Ni"])
def test_mse_gradient(student, reference, rng, specimen):
    """Follows the formula for a {specimen} specimen."""
    elements = specimen.split("-")
    problem = spectrum(rng, elements=elements)
    w = problem.w + rng.uniform(0.3, 0.8, len(elements)) * [-1, 1, -1][: len(elements)]
    arguments = problem.X, problem.y, w
    assert_close(student.mse_gradient(*arguments), reference.mse_gradient(*arguments), rtol=RTOL)


def check_least_squares(student, reference, X, y):
    assert_close(student.least_squares(X, y), reference.least_squares(X, y), rtol=1e-3, atol=1e-4)


@pytest.mark.weight(2)
def test_least_squares_mixture(student, reference, rng):
    """Finds the concentrations of three elements, and of one, on an offset spectrum."""
    problem = spectrum(rng)
    y = problem.y + rng.uniform(5, 10)
    check_least_squares(student, reference, problem.X, y)
    check_least_squares(student, reference, problem.X[:, :1], y)


@pytest.mark.weight(2)
def test_least_squares_overlap(student, reference, rng):
    """Separates faint, overlapping references, even where a weight is negative."""
    problem = spectrum(rng, "none", elements=("Fe2+", "Fe3+"), dose=0.1)
    w = rng.uniform(1, 2, size=2) * [2, -1]
    check_least_squares(student, reference, problem.X, rng.normal(problem.X @ w, 0.005))


def test_projection(answer):
    """Picks the statements that always hold."""
    answer.check()


@pytest.mark.parametrize("step", ["height", "slope", "right", "left"])
def test_huber_join(answer, step):
    """The step '{step}' is right."""

    def mirrored(own):
        # A constant is its own mirror image, and must not earn a mark for that.
        return f"subs({own['right']}, r, -r)" if re.search(r"\br\b", own["right"]) else None

    follow = {
        "slope": lambda own: f"diff({own['height']}, delta)",
        "right": lambda own: f"{own['height']} + {own['slope']} * (r - delta)",
        "left": mirrored,
    }
    answer.check(step, follow=follow.get(step))


def check_huber(student, reference, y, y_hat, delta):
    assert_close(student.huber(y, y_hat, delta), reference.huber(y, y_hat, delta), rtol=RTOL)


def test_huber_inside(student, reference, rng):
    """Is right when every residual is within delta."""
    y, y_hat = measured_and_predicted(rng)
    check_huber(student, reference, y, y_hat, 1.5 * np.abs(y - y_hat).max())


def test_huber_both_branches(student, reference, rng):
    """Is right on a noisy spectrum with residuals on both branches, of both signs."""
    y, y_hat = measured_and_predicted(rng)
    y[:2] = y_hat[:2] + rng.uniform(15, 30, size=2) * [1, -1]
    check_huber(student, reference, y, y_hat, rng.uniform(2.5, 3.5))


def test_huber_at_the_join(student, reference, rng):
    """Is right for a delta below 1, and for residuals of exactly delta."""
    y = rng.poisson(30, size=8).astype(float)
    residuals = np.array([0.5, -0.5, 0.5, 0, 0.25, -0.625, rng.uniform(1, 3), -rng.uniform(1, 3)])
    check_huber(student, reference, y, y + residuals, 0.5)


def test_plot_losses(student):
    """Shows the three losses, with labelled axes and a legend."""
    r, delta = np.linspace(-5, 5, 101), 2.5
    size = np.abs(r)
    drawing = student.plot_losses(r, delta)

    def huber_curve(threshold):
        inner = np.minimum(size, threshold)
        return inner * (size - inner / 2)

    huber, inside = huber_curve(delta), size <= delta
    # For each right curve, the wrong ones that are drawn in its place.
    curves = {
        "squared": (r**2, {"halved_square": [r**2 / 2]}),
        "absolute": (size, {"signed_residual": [r]}),
        "Huber": (
            huber,
            {
                "fixed_delta": [huber_curve(1)],
                "huber_jumps": [np.where(inside, huber, delta * size)],
                "huber_half_missing": [np.where(inside, r**2, huber)],
                "huber_averaged": [np.full(r.size, huber.mean())],
                "huber_signed": [
                    np.where(r <= delta, r**2 / 2, huber),
                    np.where(inside, huber, delta * (r - delta / 2)),
                ],
            },
        ),
    }
    missing = [name for name, (right, _) in curves.items() if not drawing.has_curve(r, right)]
    slips = (
        slip
        for name in missing
        for slip, shapes in curves[name][1].items()
        if any(drawing.has_curve(r, shape) for shape in shapes)
    )
    expect(
        not missing,
        f"No curve is the {' or the '.join(missing)} loss, over the whole range of r.",
        mistake=next(slips, None),
        credit=(3 - len(missing)) / 4,
    )
    expect(drawing.is_labelled(), "Label both axes.", mistake="unlabelled", credit=0.75)
    expect(
        drawing.has_legend(3),
        "Name the three curves in a legend.",
        mistake="no_legend",
        credit=0.75,
    )


@pytest.mark.parametrize(
    ("fault", "sign", "elements"),
    [("high", 1, ("Cr", "Mn", "Fe")), ("low", -1, ("Mn", "Fe"))],
    ids=["high", "low"],
)
def test_huber_fit(student, reference, rng, fault, sign, elements):
    """Reaches the minimum when some channels read far too {fault}."""
    problem = data.unmixing_problem(rng, "gaussian", elements, channels=240)
    y = problem.y.copy()
    # Faults are never neighbours, so each peak keeps good channels and the minimum is sharp.
    faulty = slice(int(rng.integers(8)), None, 8)
    y[faulty] += sign * rng.uniform(150, 400, size=y[faulty].size)
    arguments = problem.X, y, rng.uniform(6, 9)
    assert_close(
        student.huber_fit(*arguments), reference.huber_fit(*arguments), rtol=0, atol=1.5e-3
    )


@pytest.mark.parametrize("fit", ["plain", "robust"])
def test_iron_content(answer, fit):
    """The {fit} fit's weight of iron is right."""
    answer.check(fit)


@pytest.mark.parametrize("case", ["counting", "cooled", "x_rays", "phases"])
def test_which_loss(answer, case):
    """The loss for '{case}' matches its noise."""
    answer.check(case)


@pytest.mark.promise
def test_hot_channel_dominates_the_five(reference):
    """The hot channel gives more than half of the squared error."""
    assert 0.5 < reference.risk_by_hand["share"] < 0.95


@pytest.mark.promise
def test_hot_pixel_drags_the_mean(reference):
    """The mean lies above every ordinary dark reading."""
    assert reference.dark_level["by_mse"] > np.sort(reference.dark_readings)[-2] + 5


@pytest.mark.promise
def test_hot_pixel_invents_iron(reference):
    """Least squares finds far too much iron, and the Huber fit nearly the truth."""
    truth = reference.your_specimen.w[2]
    assert reference.iron_content["plain"] > truth + 0.15
    assert abs(reference.iron_content["robust"] - truth) < 0.09
