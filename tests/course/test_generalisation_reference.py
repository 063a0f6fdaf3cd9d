"""The references and keys of `generalisation`, against scikit-learn, sympy and simulation."""

import numpy as np
import pytest
import sympy
from pytest import approx
from sklearn import model_selection
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sympy import stats
from sympy.parsing import sympy_parser

from emkit import data
from solutions import generalisation as key

MSE = "neg_mean_squared_error"
SYNTAX = (*sympy_parser.standard_transformations, sympy_parser.implicit_multiplication)


def formula(text):
    return sympy_parser.parse_expr(text.replace("^", "**"), transformations=SYNTAX)


def model(degree):
    return make_pipeline(PolynomialFeatures(degree), StandardScaler(), LinearRegression(tol=0))


@pytest.fixture
def points():
    return data.calibration_curve(np.random.default_rng(0), 23, noise=3)


def test_features_and_weights_match_the_libraries(points):
    features = PolynomialFeatures(4).fit_transform(points.x[:, None])
    assert key.polynomial_features(points.x, 4) == approx(features)
    assert key.fit_polynomial(points.x, points.y, 4) == approx(
        np.polyfit(points.x, points.y, 4)[::-1]
    )
    assert key.fit_polynomial(points.x, points.truth, 3) == approx([7, -8, -0.5, 0.5])


def test_error_curves_match_scikit_learn(points):
    x, y, split = points.x, points.y, [(np.arange(15), np.arange(15, 23))]
    expected = model_selection.validation_curve(
        model(1),
        x[:, None],
        y,
        param_name="polynomialfeatures__degree",
        param_range=[5, 1, 3],
        cv=split,
        scoring=MSE,
    )
    errors = key.error_curves(x[:15], y[:15], x[15:], y[15:], [5, 1, 3])
    assert np.array(errors) == approx(-np.squeeze(expected))


def test_the_learning_curve_matches_scikit_learn(points):
    x, y, split = points.x, points.y, [(np.arange(15), np.arange(15, 23))]
    _, *expected = model_selection.learning_curve(
        model(2), x[:, None], y, train_sizes=[6, 10, 15], cv=split, scoring=MSE
    )
    errors = key.learning_curve(x[:15], y[:15], x[15:], y[15:], 2, [6, 10, 15])
    assert np.array(errors) == approx(-np.squeeze(expected))


@pytest.mark.parametrize(("n", "k"), [(23, 5), (6, 6), (7, 2)])
def test_folds_match_scikit_learn(n, k):
    expected = model_selection.KFold(k).split(np.zeros(n))
    for ours, theirs in zip(key.kfold_indices(n, k), expected, strict=True):
        assert list(map(list, ours)) == list(map(list, theirs))


def test_your_calibration_matches_a_grid_search_with_the_rule():
    def simplest_within_limit(results):
        best = results["mean_test_score"].argmax()
        limit = results["mean_test_score"][best] - results["std_test_score"][best] / 5**0.5
        return int(np.argmax(results["mean_test_score"] >= limit))

    grid = {"polynomialfeatures__degree": range(1, 9)}
    search = model_selection.GridSearchCV(
        model(1), grid, scoring=MSE, cv=5, refit=simplest_within_limit
    )
    search.fit(key.your_x[:, None], key.your_y)
    assert key.your_calibration == approx(
        {
            "degree": search.best_index_ + 1,
            "cv_mean": -search.cv_results_["mean_test_score"][search.best_index_],
            "cv_spread": search.cv_results_["std_test_score"][search.best_index_],
            "test_mse": mean_squared_error(
                key.your_test_y, search.predict(key.your_test_x[:, None])
            ),
        }
    )


def test_a_simulation_confirms_the_decomposition_and_the_optimism():
    rng, x = np.random.default_rng(0), np.linspace(-5, 5, 10)
    truth = data.true_response(x)
    readings, fresh = rng.normal(truth, 3, (2, 3000, 10))
    served = iter(readings)
    refits = key.simulate_refits(lambda _: next(served), x, x, 3, 3000)
    bias_squared, variance = key.bias_variance(refits, truth)
    assert bias_squared + variance == approx(np.mean((refits - truth) ** 2))
    assert bias_squared < 0.01
    train = np.mean((refits - readings) ** 2)
    measured = {
        "train": train,
        "variance": variance,
        "fresh": np.mean((refits - fresh) ** 2),
        "noise": 9,
    }
    values = {"n": 10, "p": 4, "sigma": 3, "T": train}
    derived = {step: float(formula(text).subs(values)) for step, text in key.optimism.items()}
    assert derived == approx(measured, rel=0.04)


def test_the_decomposition_matches_sympy():
    f, m, v, n, sigma = sympy.symbols("f m v n sigma")
    prediction = m + sympy.sqrt(v) * stats.Rademacher("refit")
    y = f + sigma / sympy.sqrt(n) * stats.Rademacher("noise")
    terms = prediction**2, y**2, prediction * y, (prediction - y) ** 2
    for text, term in zip(key.decomposition.values(), terms, strict=True):
        assert sympy.expand(formula(text) - stats.E(term)) == 0


def test_shrinkage_matches_sympy():
    c, f, sigma = sympy.symbols("c f sigma")
    report = c * (f + sigma * stats.Rademacher("noise"))
    slope = stats.E((report - f) ** 2).diff(c)
    steps = stats.E(report) - f, stats.variance(report), slope, sympy.solve(slope, c)[0]
    for text, step in zip(key.shrinkage.values(), steps, strict=True):
        assert sympy.simplify(formula(text) - step) == 0


@pytest.mark.parametrize(
    ("errors", "patience", "expected"),
    [
        ([5, 4, 6, 3, 7, 7, 1], 2, (3, 5)),
        ([5, 5, 4], 1, (0, 1)),
        ([5, 4, 6], 9, (1, 2)),
        ([5], 1, (0, 0)),
    ],
)
def test_early_stopping_on_runs_worked_on_paper(errors, patience, expected):
    assert key.early_stopping(np.array(errors), patience) == expected


def test_a_hundred_times_more_points_do_what_the_key_says():
    rng, grid = np.random.default_rng(0), np.linspace(-5, 5, 101)

    def study(n, degree):
        x = np.linspace(-5, 5, n)
        readings = rng.normal(data.true_response(x), 3, (200, n)).T
        train = np.mean((key.fit_predict(x, readings, x, degree) - readings.T) ** 2)
        refits = key.fit_predict(x, readings, grid, degree)
        bias_squared, variance = key.bias_variance(refits, data.true_response(grid))
        return np.array([train, bias_squared + variance + 9, bias_squared, variance])

    few, many = ({degree: study(n, degree) for degree in (1, 3, 9)} for n in (16, 1600))
    holds = {
        "a": many[3][0] > few[3][0],
        "b": many[1][1] < 18,
        "c": many[3][1] < 8,
        "d": many[9][1] - many[3][1] < few[9][1] - few[3][1],
        "e": few[1][2] / many[1][2] > 50,
        "f": 50 < few[1][3] / many[1][3] < 200,
    }
    assert [option for option in holds if holds[option]] == key.more_data
