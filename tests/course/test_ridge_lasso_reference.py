"""The answers and keys of `ridge_lasso`, against scikit-learn, scipy and sympy."""

import numpy as np
import pytest
import sympy
from scipy.optimize import minimize
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sympy.parsing import sympy_parser

from emkit import data
from solutions import ridge_lasso as key

NAMES = "w S P N lam s t a b rho M Q sigma tau u v k"
SYMBOLS = {name: sympy.Symbol(name, real=True) for name in NAMES.split()}
w, S, P, N, lam, s, t, a, b, rho, M, Q, sigma, tau, u, v, k = SYMBOLS.values()


def same(text, expected):
    typed = sympy_parser.parse_expr(text, dict(SYMBOLS), transformations="all")
    return sympy.cancel(typed - expected) == 0


def root(expression, variable):
    return sympy.solve(expression, variable)[0]


def library_lasso(X, y, price):
    return Lasso(price / 2, fit_intercept=False, tol=1e-14, max_iter=10**5).fit(X, y).coef_


def best_in_l1_ball(centre, curvature, radius):
    """By a general solver, with each weight split into a positive and a negative part."""

    def risk(parts):
        offset = np.subtract(*parts.reshape(2, -1)) - centre
        return offset @ curvature @ offset

    size = 2 * len(centre)
    budget = {"type": "ineq", "fun": lambda parts: radius - parts.sum()}
    fit = minimize(risk, np.zeros(size), bounds=[(0, None)] * size, constraints=budget, tol=1e-12)
    return np.subtract(*fit.x.reshape(2, -1))


@pytest.mark.parametrize("price", [0.3, 4, 20])
def test_fits_match_scikit_learn(price):
    X, y = key.library, key.your_y - key.library[:, 0]
    ridge = Ridge(len(y) * price, fit_intercept=False).fit(X, y)
    net = ElasticNet(price / 2 + 3, l1_ratio=price / (price + 6), fit_intercept=False, tol=1e-14)
    assert key.ridge(X, y, price) == pytest.approx(ridge.coef_)
    assert key.lasso(X, y, price) == pytest.approx(library_lasso(X, y, price), abs=1e-6)
    assert key.elastic_net(X, y, price, 3) == pytest.approx(net.fit(X, y).coef_, abs=1e-6)


@pytest.mark.filterwarnings("ignore:Objective did not converge")
def test_sweep_is_one_iteration_of_scikit_learn():
    model = Lasso(1, fit_intercept=False, max_iter=1, tol=0).fit(key.library, key.your_y)
    assert key.coordinate_sweep(key.library, key.your_y, np.zeros(7), 2) == pytest.approx(
        model.coef_
    )


def test_soft_threshold_is_the_lasso_without_overlap():
    z = np.array([-3, -0.4, 0, 0.9, 2.5])
    assert key.soft_threshold(z, 0.7) == pytest.approx(library_lasso(np.eye(5), z, 1.4 / 5))


def test_lambda_max_is_where_the_last_weight_dies():
    X, y = key.library, -key.your_y
    price = key.lasso_lambda_max(X, y)
    assert library_lasso(X, y, 0.999 * price).any()
    assert not library_lasso(X, y, 1.001 * price).any()


@pytest.mark.parametrize("radius", [0, 0.5, 3, 50])
def test_projection_matches_a_general_solver(radius):
    point = np.array([0.2, -2, 2, 0, -1.1])
    expected = best_in_l1_ball(point, np.eye(5), radius)
    assert key.project_l1(point, radius) == pytest.approx(expected, abs=1e-5)


def test_grouped_error_matches_a_pipeline():
    table = data.window_table(np.random.default_rng(0), n_specimens=4, per_specimen=5)
    X, y, groups = table.X[3:], table.y[3:], table.groups[3:]
    model = TransformedTargetRegressor(
        make_pipeline(
            StandardScaler(), Lasso(0.02, fit_intercept=False, tol=1e-12, max_iter=10**5)
        ),
        transformer=StandardScaler(with_std=False),
    )
    predicted = cross_val_predict(model, X, y, groups=groups, cv=LeaveOneGroupOut())
    expected = np.mean((predicted - y) ** 2)
    assert key.grouped_error(library_lasso, X, y, groups, 0.04) == pytest.approx(expected, rel=1e-4)


def test_contact_points_and_their_prices():
    centre, budget = key.your_centre, key.your_budget
    disc_w1, disc_w2, *diamond = key.round_bowl.values()
    assert diamond == pytest.approx(best_in_l1_ball(centre, np.eye(2), budget), abs=1e-5)
    assert np.hypot(disc_w1, disc_w2) == pytest.approx(budget)
    X, y = np.sqrt(2) * np.eye(2), np.sqrt(2) * centre
    ridge = Ridge(2 * key.matching_price["ridge_lam"], fit_intercept=False).fit(X, y)
    assert ridge.coef_ == pytest.approx([disc_w1, disc_w2])
    assert library_lasso(X, y, key.matching_price["lasso_lam"]) == pytest.approx(diamond)


def test_predictions_match_a_general_solver():
    for panel, bowl in key.your_bowls.items():
        dead = np.flatnonzero(np.abs(best_in_l1_ball(*bowl, 1)) < 1e-6)
        assert key.which_dies[panel] == (f"w{dead[0] + 1}" if dead.size else "neither")


def test_condition_numbers():
    G = np.array([[1, key.your_overlap], [key.your_overlap, 1]])
    plain, lifted, price = key.eigenvalue_lift.values()
    found = [np.linalg.cond(G + lift * np.eye(2)) for lift in (0, 0.1, price)]
    assert found == pytest.approx([plain, lifted, 5])


def test_one_weight_derivations():
    loss_slope = sympy.diff((S * w**2 - 2 * P * w) / N, w)
    best = root(loss_slope + 2 * lam * w, w)
    expected = loss_slope + 2 * lam * w, best, best / best.subs(lam, 0)
    assert all(map(same, key.ridge_one_weight.values(), expected))
    above, below = root(loss_slope + lam, w), root(loss_slope - lam, w)
    expected = loss_slope + lam, above, below, root(above, P)
    assert all(map(same, key.lasso_one_weight.values(), expected))


def test_corner_condition():
    risk = (u - a) ** 2 + 2 * rho * (u - a) * (v - b) + (v - b) ** 2
    on_edge = risk.subs({u: t - s, v: s})
    slope = on_edge.diff(s).subs(s, 0)
    expected = on_edge, slope, root(slope, t), risk.diff(v).subs({u: t, v: 0})
    assert all(map(same, key.corner_condition.values(), expected))


def test_priors_twins_and_units():
    fit = N * M / (2 * sigma**2)
    total = fit + Q / (2 * tau**2)
    assert all(
        map(same, key.priors.values(), [total, total.diff(Q) / fit.diff(M), 1 / b / fit.diff(M)])
    )
    squares = v**2 + (u - v) ** 2
    assert all(map(same, key.twins.values(), [v + (u - v), squares, root(squares.diff(v), v)]))
    factor = root(w * k - 1, w)
    assert same(key.change_of_units["weight"], factor)
    assert same(key.change_of_units["penalty"], factor**2)


def test_false_statements_have_counterexamples():
    X, y = key.iron_X, key.iron_X @ [1, 0.05]
    assert key.lasso(X, y, 0.01).all() and "b" not in key.what_holds
    assert key.ridge(X, y, 0.3)[1] > 0.1 and "d" not in key.what_holds


def test_particle_matches_scikit_learn():
    kept = library_lasso(key.library, key.your_y, 4) != 0
    found = np.array(key.ELEMENTS)[kept]
    refit = LinearRegression(fit_intercept=False).fit(key.library[:, kept], key.your_y)
    assert key.your_elements["found"] == list(found)
    assert key.your_elements["metals"] == pytest.approx(refit.coef_[found != "O"].sum())
