"""The references and keys of `erm`, against scipy, scikit-learn and sympy."""

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, special, stats
from sklearn import linear_model, metrics
from sympy.parsing.sympy_parser import parse_expr

from emkit import data
from solutions import erm

NAMES = "N M A B C P Q S sigma b w x n c k u v a delta"
SYMBOLS = {name: sp.Symbol(name, positive=True) for name in NAMES.split()}
SYMBOLS["r"] = sp.Symbol("r", real=True)


def formula(key):
    return parse_expr(key, dict(SYMBOLS), transformations="all")


def value(key, **numbers):
    return float(formula(key).subs({SYMBOLS[name]: x for name, x in numbers.items()}))


def slope(f, at):
    return (f(at + 1e-6) - f(at - 1e-6)) / 2e-6


def minimiser(f, high=100):
    return optimize.minimize_scalar(f, bounds=(1e-3, high), options={"xatol": 1e-9}).x


@pytest.fixture
def problem():
    return data.unmixing_problem(np.random.default_rng(0), "hot_pixels")


def test_risks(problem):
    y, y_hat = problem.y, problem.expected
    assert erm.mse(y, y_hat) == pytest.approx(metrics.mean_squared_error(y, y_hat))
    assert erm.mae(y, y_hat) == pytest.approx(metrics.mean_absolute_error(y, y_hat))
    assert erm.huber(y, y_hat, 2.5) == pytest.approx(special.huber(2.5, y - y_hat).mean())


def test_likelihoods():
    counts, rate = np.array([0, 3, 9]), np.array([0.2, 4.0, 7.5])
    full = -stats.poisson.logpmf(counts, rate) - special.gammaln(counts + 1)
    assert erm.poisson_nll(counts, rate) == pytest.approx(full.mean())
    y, p = np.array([0, 1, 1, 0]), np.array([0.3, 0.0, 0.8, 1.0])
    assert erm.cross_entropy(y, p) == pytest.approx(metrics.log_loss(y, [0.3, 0.001, 0.8, 0.999]))


def test_gradient_and_fits(problem):
    X, y, w = problem.X, problem.y, problem.w
    numerical = optimize.approx_fprime(w, lambda w: metrics.mean_squared_error(y, X @ w))
    assert erm.mse_gradient(X, y, w) == pytest.approx(numerical, rel=1e-4)
    plain = linear_model.LinearRegression(fit_intercept=False).fit(X, y)
    assert erm.least_squares(X, y) == pytest.approx(plain.coef_)
    robust = optimize.least_squares(lambda w: X @ w - y, w, loss="huber", f_scale=4, ftol=1e-14)
    assert erm.huber_fit(X, y, 4.0) == pytest.approx(robust.x, abs=1e-5)


@pytest.mark.parametrize(
    ("density", "single", "steps", "width", "risk", "power"),
    [
        (stats.norm, erm.gaussian_nll, erm.gaussian_to_mse, "sigma", "M", 2),
        (stats.laplace, erm.laplace_nll, erm.laplace_to_mae, "b", "A", 1),
    ],
)
def test_noise_derivations(density, single, steps, width, risk, power):
    r = np.array([-2.0, 0.5, 1.2, 4.0])
    known = {"N": r.size, risk: np.mean(np.abs(r) ** power)}

    def nll(scale):
        return -density.logpdf(r, scale=scale).sum()

    assert value(single, r=-2, **{width: 1.5}) == pytest.approx(-density.logpdf(-2, scale=1.5))
    totals = [value(steps["total"], **known, **{width: scale}) for scale in (1.5, 3)]
    assert totals[0] - totals[1] == pytest.approx(nll(1.5) - nll(3))
    assert value(steps["slope"], **known, **{width: 1.5}) == pytest.approx(slope(nll, 1.5))
    assert value(steps[f"best_{width}"], **known) == pytest.approx(minimiser(nll))


def test_poisson_derivation():
    steps, x, n = erm.poisson_steps, np.array([0.5, 2, 3]), np.array([0, 5, 4])
    nll = -stats.poisson.logpmf(5, 1.5 * 2) - special.gammaln(6)
    assert value(steps["nll"], w=1.5, x=2, n=5) == pytest.approx(nll)
    assert sp.simplify(formula(steps["nll"]).diff(SYMBOLS["w"]) - formula(steps["slope"])) == 0
    best = minimiser(lambda w: -stats.poisson.logpmf(n, w * x).sum())
    assert value(steps["best_w"], C=n.sum(), S=x.sum()) == pytest.approx(best)


def test_best_constants():
    y, steps = erm.dark_readings, erm.best_constant
    c, known = np.sort(y)[1] + 0.5, {"S": y.sum(), "N": y.size}
    by_mse = slope(lambda c: np.mean((c - y) ** 2), c)
    by_mae = slope(lambda c: np.mean(np.abs(c - y)), c)
    assert value(steps["mse_slope"], c=c, **known) == pytest.approx(by_mse)
    assert value(steps["mae_slope"], k=2, **known) == pytest.approx(by_mae)
    assert formula(steps["mse_slope"]).subs(SYMBOLS["c"], formula(steps["mse_best"])) == 0
    assert formula(steps["mae_slope"]).subs(SYMBOLS["k"], formula(steps["mae_best"])) == 0
    for prefix, readings in {"": y, "hotter_": y + 700 * (y == y.max())}.items():
        for name, power in {"mse": 2, "mae": 1}.items():
            best = minimiser(lambda c, y=readings, p=power: np.mean(np.abs(c - y) ** p), 400)
            assert erm.dark_level[f"{prefix}by_{name}"] == pytest.approx(best, abs=1e-3)


def test_five_channels():
    y, y_hat = erm.five_measured, erm.five_predicted
    mse = metrics.mean_squared_error(y, y_hat)
    share = metrics.max_error(y, y_hat) ** 2 / (5 * mse)
    expected = {"mse": mse, "mae": metrics.mean_absolute_error(y, y_hat), "share": share}
    assert erm.risk_by_hand == pytest.approx(expected)


def test_normal_equations(problem):
    X, y, w = problem.X[:, :2], problem.y, np.array([0.3, 2.0])
    x, z = X.T
    known = {"A": x @ x, "B": x @ z, "C": z @ z, "P": x @ y, "Q": z @ y, "N": len(y)}
    found = [value(key, u=w[0], v=w[1], **known) for key in erm.normal_equations.values()]
    slopes = optimize.approx_fprime(w, lambda w: metrics.mean_squared_error(y, X @ w))
    assert found == pytest.approx([*slopes, np.linalg.lstsq(X, y, rcond=None)[0][0]], rel=1e-4)


def test_huber_join():
    def loss(r):
        return 2 * 3 * special.huber(1.5, r)

    for step, r in {"height": 1.5, "right": 4, "left": -4}.items():
        assert value(erm.huber_join[step], a=3, delta=1.5, r=r) == pytest.approx(loss(r))
    assert value(erm.huber_join["slope"], a=3, delta=1.5) == pytest.approx(slope(loss, 1.5))


def test_projection_statements():
    rng, always = np.random.default_rng(0), set("abcdef")
    for _ in range(30):
        X, y = rng.uniform(0.1, 1, (6, 3)), rng.uniform(0.1, 1, 6)
        w = erm.least_squares(X, y)
        r, fewer, doubled = X @ w - y, X[:, :2], X * [2, 1, 1]
        holds = {
            "a": np.isclose(r.sum(), 0),
            "b": np.allclose(X.T @ r, 0),
            "c": erm.mse(y, X @ w) > erm.mse(y, fewer @ erm.least_squares(fewer, y)),
            "d": not np.allclose(doubled @ erm.least_squares(doubled, y), X @ w),
            "e": np.allclose(erm.least_squares(X, X @ w), w),
            "f": w.min() >= 0,
        }
        always &= {letter for letter in holds if holds[letter]}
    assert always == set(erm.projection)
