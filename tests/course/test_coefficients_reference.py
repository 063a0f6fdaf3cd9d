"""The references and keys of `coefficients`, against scikit-learn, scipy and sympy."""

import numpy as np
import pytest
import sympy
from pytest import approx
from scipy import stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import scale
from sympy.parsing import sympy_parser

from solutions import coefficients as key

X, y = key.draft_X, key.draft_y
RESAMPLES = np.random.default_rng(0).integers(40, size=(300, 40))
SYNTAX = (*sympy_parser.standard_transformations, sympy_parser.implicit_multiplication)


def formula(text):
    return sympy_parser.parse_expr(text.replace("^", "**"), transformations=SYNTAX)


def ols(X, y):
    return LinearRegression(tol=0).fit(X, y)


def test_coefficients_match_scikit_learn():
    slopes, intercept = key.raw_coefficients(X, y)
    assert [*slopes, intercept] == approx([*ols(X, y).coef_, ols(X, y).intercept_])
    assert key.standardised_coefficients(X, y) == approx(ols(scale(X), y).coef_)


def test_vif_is_the_diagonal_of_the_inverse_correlation_matrix():
    assert key.vif(X) == approx(np.diag(np.linalg.inv(np.corrcoef(X.T))))


def test_a_contribution_is_what_the_prediction_loses_with_that_feature_at_its_mean():
    model, row = ols(X, y), X[7]
    neutral = np.where(np.eye(4, dtype=bool), X.mean(axis=0), row)
    assert key.explain_prediction(X, model.coef_, row) == approx(
        model.predict([row]) - model.predict(neutral)
    )


def test_your_verdict_matches_weighted_fits_in_scikit_learn():
    def refit(rows):
        counts = np.bincount(rows, minlength=40)
        model = LinearRegression(tol=0).fit(key.your_X, key.your_y, sample_weight=counts)
        return model.coef_ * np.sqrt(np.diag(np.cov(key.your_X.T, fweights=counts, ddof=0)))

    refits = np.array([refit(rows) for rows in key.your_resamples])
    merged = np.column_stack([key.your_X[:, 0] + key.your_X[:, 1], key.your_X[:, 2:]])
    assert key.your_verdict == approx(
        {
            "fe_l3": ols(scale(key.your_X), key.your_y).coef_[0],
            "upper": stats.scoreatpercentile(refits[:, 0], 97.5),
            "total_lower": stats.scoreatpercentile(refits[:, :2].sum(axis=1), 2.5),
            "merged": ols(scale(merged), key.your_y).coef_[0],
        }
    )


def test_the_interval_matches_scipys_bootstrap():
    result = stats.bootstrap(
        (y,), np.mean, n_resamples=99, confidence_level=0.8, method="percentile", random_state=0
    )
    low, high, _ = key.summarise_spread(result.bootstrap_distribution[:, None], 0.8)
    assert (*low, *high) == approx(tuple(result.confidence_interval))


def test_rescaling_matches_refits():
    x, k = X[:, 3:], 110
    raw, standard = ols(x, y), ols(scale(x), y)
    values = {"w": raw.coef_[0], "b": raw.intercept_, "m": x.mean(), "s": x.std(), "k": k}
    measured = [
        *standard.coef_,
        standard.intercept_,
        *ols(k * x, y).coef_,
        *ols(scale(k * x), y).coef_,
    ]
    assert [float(formula(text).subs(values)) for text in key.rescaling.values()] == approx(
        measured
    )


@pytest.mark.parametrize(("steps", "lam"), [(key.pair_weights, 0), (key.ridge_pair, 0.1)])
def test_the_pair_formulas_match_real_fits(steps, lam):
    Z = scale(X[:, :2])
    a, b = (ols(column[:, None], y).coef_[0] for column in Z.T)
    values = {"a": a, "b": b, "r": np.corrcoef(Z.T)[0, 1], "lam": lam}
    u, v = Ridge(alpha=40 * lam).fit(Z, y).coef_
    measured = {"u": u, "total": u + v, "difference": u - v}
    for step in steps.keys() - {"flip"}:
        assert float(formula(steps[step]).subs(values)) == approx(measured[step])


def test_the_sign_flips_where_the_key_says():
    assert sympy.solve(formula(key.pair_weights["u"]), "b") == [formula(key.pair_weights["flip"])]


def test_only_the_keys_changes_move_a_standardised_coefficient():
    even = np.abs(X[:, 3] - 0.5) < 0.05
    changes = {
        "a": (X, y / 100),
        "b": (X * [1, 1, 1, 110], y),
        "c": (X + [500, 0, 0, 0], y),
        "d": (X[:, [0, 2, 3]], y),
        "e": (X[even], y[even]),
        "f": (np.tile(X, (2, 1)), np.tile(y, 2)),
    }
    before = ols(scale(X), y).coef_[0]
    moved = [
        name for name, (A, t) in changes.items() if ols(scale(A), t).coef_[0] != approx(before)
    ]
    assert moved == key.what_changes


def test_the_drafts_data_supports_the_story_and_the_claims():
    assert key.standardised_coefficients(X, y)[0] < -2
    merged = key.merge_features(X, [[0, 1], [2], [3]])
    refits = key.bootstrap_fits(key.standardised_coefficients, merged, y, RESAMPLES)
    low, high, _ = key.summarise_spread(refits, 0.95)
    assert low[0] > 0 and low[1] < 0 < high[1] and high[2] < 0
    assert stats.pearsonr(X[:, 2], y).pvalue < 0.01


def test_both_penalties_shrink_the_total_and_lasso_drops_either_window():
    def pairs(model):
        return key.bootstrap_fits(
            lambda A, t: model.fit(scale(A), t).coef_[:2], X, y, RESAMPLES[:30]
        )

    plain, ridge, lasso = map(pairs, [Ridge(0), Ridge(4), Lasso(0.5, tol=1e-8, max_iter=200_000)])
    assert (ridge.sum(axis=1) < plain.sum(axis=1)).all() and (
        lasso.sum(axis=1) < plain.sum(axis=1)
    ).all()
    assert (lasso == 0).any(axis=0).all()
