"""The references and keys of `optimisation`, against scipy, scikit-learn, sympy and simulation."""

import itertools

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, signal
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer
from sklearn.preprocessing import StandardScaler
from sympy.parsing.sympy_parser import parse_expr

from emkit import data
from solutions import optimisation as key

NAMES = "a w m eta L mu kappa v G s b N d g beta"
SYMBOLS = {name: sp.Symbol(name, positive=True) for name in NAMES.split()}
OXIDE = data.unmixing_problem(
    np.random.default_rng(0), elements=("Fe2+", "Fe3+"), dose=4, sigma=0.1
)
X, Y, START = OXIDE.X, OXIDE.y, np.array([1.5, 0.2])
GRADIENT = key.gradient_of(X, Y)
HESSIAN = optimize.approx_fprime(START, GRADIENT, 1e-3)


def formulas(steps):
    return {
        step: parse_expr(text, dict(SYMBOLS), transformations="all") for step, text in steps.items()
    }


def values(steps, **numbers):
    known = {SYMBOLS[name]: number for name, number in numbers.items()}
    return {step: float(formula.subs(known)) for step, formula in formulas(steps).items()}


def path_of(optimiser, **options):
    weights = [START.copy()]
    stepper, path = optimiser(weights, **options), [START]
    for _ in range(20):
        stepper.update_params(weights, [GRADIENT(weights[0])])
        path.append(weights[0].copy())
    return np.array(path)


def test_optimisers():
    plain = path_of(SGDOptimizer, learning_rate_init=0.2, momentum=0, nesterov=False)
    heavy = path_of(SGDOptimizer, learning_rate_init=0.2, momentum=0.7, nesterov=False)
    assert key.gradient_descent(GRADIENT, START, 0.2, 20) == pytest.approx(plain)
    assert key.momentum(GRADIENT, START, 0.2, 0.7, 20) == pytest.approx(heavy)
    # scikit-learn adds epsilon before the correction, which matters only for tiny gradients.
    adaptive = path_of(AdamOptimizer, learning_rate_init=0.2)
    assert key.adam(GRADIENT, START, 0.2, 20) == pytest.approx(adaptive, abs=1e-5)
    assert key.adam(lambda w: 0 * w + 1e-8, START, 0.2, 1)[1] == pytest.approx(START - 0.1)


def test_gradients():
    numerical = optimize.approx_fprime(START, lambda w: key.mse_surface(X, Y, *w))
    assert GRADIENT(START) == pytest.approx(numerical, rel=1e-5)
    batch = np.array([40, 40, 90, 7])
    numerical = optimize.approx_fprime(START, lambda w: np.mean((X @ w - Y)[batch] ** 2))
    assert key.minibatch_gradient(X, Y, START, batch) == pytest.approx(numerical, rel=1e-5)


def test_descent_fails_at_the_largest_learning_rate():
    limit = key.max_learning_rate(X)
    below, above = (key.gradient_descent(GRADIENT, START, f * limit, 400)[-1] for f in (0.99, 1.01))
    assert np.abs(GRADIENT(below)).max() < 0.01
    assert np.abs(GRADIENT(above)).max() > 100


def test_conditioning():
    assert key.condition_number(X) == pytest.approx(np.linalg.cond(HESSIAN))
    assert key.standardise(key.with_l2) == pytest.approx(
        StandardScaler().fit_transform(key.with_l2)
    )
    for part, pair in {"scaled": key.with_thickness, "twins": key.with_l2}.items():
        correlation = abs(np.corrcoef(pair.T)[0, 1])
        assert key.your_valleys[part] == pytest.approx((1 + correlation) / (1 - correlation))


def test_parabola():
    a, m, w0, eta = (key.your_parabola[name] for name in ("a", "m", "w0", "eta"))
    slope = np.polynomial.Polynomial.fromroots([m, m]).deriv() * a
    w1, w2 = key.gradient_descent(slope, np.array([w0]), eta, 2)[1:, 0]
    assert key.steps_by_hand == pytest.approx({"slope": slope(w0), "w1": w1, "w2": w2})
    steps = values(key.stability, a=a, m=m, w=w0, eta=eta)
    assert (steps["slope"], steps["factor"]) == pytest.approx((slope(w0), (w1 - m) / (w0 - m)))
    assert w0 - steps["one_step"] * slope(w0) == pytest.approx(m)
    assert w0 - steps["limit"] * slope(w0) == pytest.approx(2 * m - w0)


def test_best_rate():
    best = optimize.minimize_scalar(
        lambda eta: max(abs(1 - 9 * eta), abs(1 - 2 * eta)), bounds=(0, 1)
    )
    expected = {"eta": best.x, "factor": best.fun, "in_kappa": best.fun}
    assert values(key.best_rate, L=9, mu=2, kappa=4.5) == pytest.approx(expected, abs=1e-4)


def test_saddle():
    a, v, eta = (SYMBOLS[name] for name in ("a", "v", "eta"))
    risk = -a * v**2 + v**4 / 4
    (best,) = sp.solve(risk.diff(v), v)
    growth = (v - eta * risk.diff(v)).diff(v).subs(v, 0)
    expected = [risk.diff(v), risk.diff(v, 2), best, risk.subs(v, best), growth]
    for found, right in zip(formulas(key.saddle).values(), expected, strict=True):
        assert sp.simplify(found - right) == 0
    verdicts = [key.classify_critical_point(np.diag([2.0, 3 * v**2 - 2])) for v in (0, 2**0.5)]
    assert verdicts == ["saddle", "minimum"]


def test_convex_risks_by_their_chords():
    rng, x = np.random.default_rng(0), X[:, 0]
    risks = {
        "a": lambda w: np.mean((w[0] * w[1] * x - Y) ** 2),
        "b": lambda w: np.mean(np.abs(X @ w - Y)),
        "c": lambda w: np.mean((w.sum() * x - Y) ** 2),
        "d": lambda w: np.mean(np.minimum((X @ w - Y) ** 2, 1)),
        "e": lambda w: key.your_risk(708 + 5 * w),
        "f": lambda w: np.mean(abs(3 + w[0]) * x - np.round(x) * np.log(abs(3 + w[0]) * x)),
    }
    chords = rng.uniform(-2.9, 2.9, size=(60, 2, 2))
    convex = [
        letter
        for letter, risk in risks.items()
        if all(key.chord_gap(risk, a, b, 0.3) > -1e-12 for a, b in chords)
    ]
    assert convex == key.which_convex


def test_batch_noise_over_every_possible_batch():
    rows = np.array([1.0, 2, 7, -3])
    means = np.mean(list(itertools.product(rows, repeat=3)), axis=1)
    spread = np.std(0.1 * means)
    found = values(key.batch_noise, G=rows.mean(), s=rows.std(), b=3, eta=0.1, d=spread)
    expected = {"mean": means.mean(), "variance": means.var(), "spread": spread, "batch": 3}
    assert found == pytest.approx(expected)


def test_schedule_is_half_a_hann_window():
    expected = 0.1 + 0.4 * signal.windows.hann(13)[6:]
    assert key.cosine_schedule(0.5, 0.1, 7) == pytest.approx(expected)


def test_top_speed():
    along, across = (signal.lfilter([1], [1, -0.8], 2 * s ** np.arange(201)) for s in (1, -1))
    expected = {"third": along[2], "along": along[-1], "across": across[-1]}
    assert values(key.top_speed, g=2, beta=0.8) == pytest.approx(expected)


def test_peak_positions():
    for part, bounds in {"from_720": (718, 725), "best": (704, 713)}.items():
        found = optimize.minimize_scalar(lambda w: key.your_risk([w]), bounds=bounds).x
        assert key.peak_position[part] == pytest.approx(found, abs=1e-3)
