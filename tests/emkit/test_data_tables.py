"""Each table shows the statistical effect for which the course uses it."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score, roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.svm import SVC

from emkit import data

SHUFFLED = KFold(5, shuffle=True, random_state=0)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_a_calibration_follows_its_cubic(rng):
    points = data.calibration_curve(rng, n=20_000, noise=2)
    assert np.polyfit(points.x, points.y, 3) == approx([0.5, -0.5, -8, 7], abs=0.1)
    assert (points.y - points.truth).std() == approx(2, rel=0.03)


def test_the_iron_windows_are_collinear_and_thickness_counts_against_iron(rng):
    table = data.window_table(rng)
    l3, l2 = table.X[:, :2].T
    assert np.corrcoef(l3, l2)[0, 1] > 0.995
    assert l3.sum() / l2.sum() == approx(4, rel=0.01)
    assert LinearRegression().fit(table.X, table.y).coef_[3] < 0


def test_irrelevant_windows_are_noise_and_change_nothing_else():
    plain, wide = (data.window_table(np.random.default_rng(0), 20, 50, k) for k in (0, 10))
    assert np.array_equal(plain.X, wide.X[:, wide.relevant])
    assert len(set(wide.names)) == 14
    assert np.abs(np.corrcoef(wide.y, wide.X[:, 4:].T)[0, 1:]).max() < 0.12


def test_a_shuffled_split_flatters_specimen_crops(rng):
    crops = data.specimen_crops(rng)
    shuffled = cross_val_predict(Ridge(), crops.X, crops.y, cv=SHUFFLED)
    grouped = cross_val_predict(Ridge(), crops.X, crops.y, cv=GroupKFold(3), groups=crops.groups)
    assert r2_score(crops.y, shuffled) - r2_score(crops.y, grouped) > 0.3


def test_detector_settings_give_away_the_label_unless_sessions_are_balanced(rng):
    def accuracy(confounding):
        crops = data.session_crops(rng, confounding=confounding)
        settings = np.log(crops.X[:, :3])
        guess = cross_val_predict(KNeighborsClassifier(), settings, crops.y, cv=SHUFFLED)
        return np.mean(guess == crops.y)

    assert accuracy(0.95) > 0.85 and accuracy(0.5) < 0.65


def test_the_future_of_a_series_is_harder_than_its_gaps(rng):
    film = data.drifting_series(rng)

    def error(order):
        train, test = order[:240], order[240:]
        model = KNeighborsRegressor(3).fit(film.X[train], film.y[train])
        return np.sqrt(np.mean((model.predict(film.X[test]) - film.y[test]) ** 2))

    assert error(np.argsort(film.times)) > 3 * error(rng.permutation(300))


def test_neighbouring_crops_share_pixels_and_labels(rng):
    film = data.overlapping_crops(rng)
    assert np.array_equal(film.crops[0][:, 4:], film.crops[1][:, :-4])
    assert film.y[5] == approx(film.profile[20:52].mean())
    assert film.image.std() == approx(1, abs=0.15)


def test_pure_noise_correlates_with_its_target_only_by_chance(rng):
    table = data.pure_noise(rng)
    r = stats.zscore(table.X).T @ stats.zscore(table.y) / 60
    assert r.std() == approx(1 / np.sqrt(59), rel=0.06)


def test_the_defect_score_is_a_probability_with_the_expected_auc(rng):
    table = data.column_table(rng, n=50_000, separation=2)
    assert table.y.mean() == 0.02
    assert table.score.mean() == approx(0.02, rel=0.08)
    assert roc_auc_score(table.y, table.score) == approx(stats.norm.cdf(np.sqrt(2)), abs=0.015)


def test_every_class_of_column_occurs_even_in_a_small_table(rng):
    table = data.column_classes(rng, n=10)
    assert set(table.y) == {0, 1, 2, 3}
    assert table.scores.sum(axis=1) == approx(1)
    with pytest.raises(ValueError, match="leave room"):
        data.column_classes(rng, fractions=(0.5, 0.5))


def test_each_phase_problem_is_as_hard_as_its_name(rng):
    def accuracy(kind, kernel):
        table = data.phase_features(rng, kind, n=200)
        return SVC(kernel=kernel, C=100).fit(table.Z, table.y).score(table.Z, table.y)

    assert accuracy("separable", "linear") == 1
    assert 0.8 < accuracy("overlapping", "linear") < 0.97
    assert accuracy("nonlinear", "linear") < 0.8 < 0.97 < accuracy("nonlinear", "rbf")
