"""Hidden tests of the assignment `leakage`.

A repair may split in any way that its docstring allows. So its tests read the folds off the spy,
audit them, and work out for themselves what those folds should score.
"""

import re
from collections import defaultdict

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin
from sklearn.metrics import r2_score

from embank.grader import (
    Spy,
    as_folds,
    as_indices,
    as_items,
    as_number,
    assert_close,
    expect,
)
from embank.grader.assertions import Failure
from emkit import data

CASES = (
    "steel valence solder oxygen dopants glass gold lamellae annealing reduction strength "
    "precipitates nanowire iron ceramics"
)
# Absolute, since an R² near 0 has no meaningful relative error. Single precision fits within it.
SCORE_TOLERANCE = 1e-4


# These estimators skip scikit-learn's input validation, which would be most of the cost of grading.
class NearestRow(RegressorMixin, BaseEstimator):
    """Recalls the label of the closest training row, and so profits from every leak."""

    def fit(self, X, y):
        self.X_, self.y_ = np.asarray(X), np.asarray(y)
        return self

    def predict(self, X):
        return self.y_[cdist(X, self.X_).argmin(axis=1)]


class Lopsided(NearestRow):
    """Tells a crop from its mirror image, so that the score shows which of them were scored."""

    def predict(self, X):
        X = np.asarray(X)
        return super().predict(X) + 0.5 * X[:, 0]


class Standardise(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.mean_, self.scale_ = np.mean(X, axis=0), np.std(X, axis=0) + 1e-12
        return self

    def transform(self, X):
        return (X - self.mean_) / self.scale_


class KeepCorrelated(TransformerMixin, BaseEstimator):
    """Has the parts of `SelectKBest` that a hand-written loop may use."""

    def __init__(self, k=4):
        self.k = k

    def fit(self, X, y):
        self.scores_ = np.abs((y - np.mean(y)) @ Standardise().fit(X).transform(X))
        return self

    def get_support(self, indices=False):
        kept = self.scores_ >= np.sort(self.scores_)[-self.k]
        return np.flatnonzero(kept) if indices else kept

    def transform(self, X):
        return np.asarray(X)[:, self.get_support()]


def r2(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / max(np.sum((y - y.mean()) ** 2), 1e-300)


def near(a, b):
    return a == pytest.approx(b, rel=SCORE_TOLERANCE, abs=SCORE_TOLERANCE)


def same_rows(a, b):
    return sorted(a) == sorted(b)


def specimens(rng, n_specimens, named, **options):
    """Crops in random order, from specimens of unequal size whose labels are not 0, 1, 2, …"""
    crops = data.specimen_crops(rng, n_specimens, per_specimen=8, **options)
    sizes = rng.permutation(np.resize([4, 8, 6, 7, 5], n_specimens))
    rows = rng.permutation(np.flatnonzero(np.tile(np.arange(8), n_specimens) < sizes[crops.groups]))
    labels = rng.choice(np.arange(20, 400), n_specimens, replace=False)
    if named:
        labels = np.array([f"foil-{label}" for label in labels])
    return crops.X[rows], crops.y[rows], labels[crops.groups[rows]]


def locate(seen, rows):
    """The index in `rows` of each row that a spy saw, or None if one of them is not there."""
    seen = np.asarray(seen, dtype=float)
    if seen.ndim != 2 or seen.shape[1] != rows.shape[1]:
        return None
    distances = cdist(seen, rows, "chebyshev")
    found = np.all(distances.min(axis=1) <= 1e-5 * np.abs(rows).max())
    return distances.argmin(axis=1) if found else None


def predictions_of(model):
    calls = [call for call in model.calls if call.method in ("predict", "score")]
    expect(calls, "The model that you were given never made a prediction. Use it, or its clones.")
    return calls


def merge(pairs):
    """One (train, test) pair for each training set. A look at the training error is harmless."""
    tested = defaultdict(set)
    for train, test in pairs:
        tested[tuple(sorted(train))] |= set(test) - set(train)
    folds = [(np.array(train), np.array(sorted(test))) for train, test in tested.items() if test]
    expect(
        folds, "The model predicted only rows that it was fitted on.", mistake="no_held_out_rows"
    )
    return folds


def folds_seen(model, rows, y, columns=slice(None)):
    def located(X):
        found = locate(np.asarray(X)[:, columns], rows)
        expect(
            found is not None,
            "The model was given altered rows. Choose rows for it, but add no steps of your own.",
            mistake="steps_added",
        )
        return found

    predictions = predictions_of(model)
    for call in model.calls:
        if call.method == "fit":
            expect(
                np.allclose(np.ravel(call.y), y[located(call.X)], atol=1e-5),
                "The model was fitted on rows with labels that are not their own.",
                mistake="labels_out_of_step",
            )
    return merge((located(call.fitted_on), located(call.X)) for call in predictions)


def expect_cross_validation(folds, n):
    tested = np.concatenate([test for _, test in folds])
    expect(
        same_rows(tested, range(n)),
        "Every row should be in exactly one test fold.",
        mistake="rows_left_untested" if len(set(tested)) < n else None,
    )
    expect(
        all(same_rows([*train, *test], range(n)) for train, test in folds),
        "Each training set should hold all the rows outside its test fold, once each, and no "
        "others.",
    )


def expect_pooled(score, y, folds, predict, **own_slips):
    """The score is the pooled R² of `predict(train, test)` over these folds."""
    y_hat = np.empty(len(y))
    for train, test in folds:
        y_hat[test] = predict(train, test)
    if near(score, r2(y, y_hat)):
        return
    # scikit-learn has its own rule for a fold in which y does not vary.
    each = [r2_score(y[test], y_hat[test]) for _, test in folds if len(test) > 1] or [np.nan]
    slips = own_slips | {
        "mean_of_folds": np.mean(each),
        "last_fold_only": each[-1],
        "r2_arguments_swapped": r2(y_hat, y),
        "in_fold_order": r2(y, np.concatenate([y_hat[test] for _, test in folds])),
    }
    expect(
        False,
        "The split is sound, but the result is not the pooled R² of its predictions.",
        mistake=next((name for name, wrong in slips.items() if near(score, wrong)), None),
    )


def recall(X, y, model=NearestRow):
    return lambda train, test: model().fit(X[train], y[train]).predict(X[test])


def invented(score):
    """Opens the message about a leak, where that leak made a score out of nothing."""
    return "It reports skill on data that has no signal. " if score > 0.3 else ""


@pytest.mark.parametrize("step", ["alone", "mse", "r2"])
def test_sibling_odds(answer, step):
    """The step '{step}' is right."""
    follow = {"r2": lambda own: f"1 - ({own['mse']})/v"}
    answer.check(step, follow=follow.get(step))


def check_group_folds(student, groups, k):
    folds = as_folds(student.group_folds(groups, k), len(groups))
    expect(len(folds) == k, "There should be exactly k folds.", mistake="wrong_number_of_folds")
    expect(all(len(test) for _, test in folds), "A test fold is empty.", mistake="empty_fold")
    for train, test in folds:
        expect(
            not np.isin(test, train).any(),
            "A test row is also in the training set of its fold.",
            mistake="trains_on_everything",
        )
        expect(
            not np.isin(groups[test], groups[train]).any(),
            "A group has rows on both sides of a fold.",
            mistake="group_split",
        )
    expect(
        k == 2 or not same_rows(np.concatenate([train for train, _ in folds]), range(len(groups))),
        "It is the first of each pair that holds every row exactly once.",
        mistake="pair_swapped",
    )
    expect_cross_validation(folds, len(groups))


def test_group_folds_numbered(student, rng):
    """Keeps numbered specimens whole, when they do not divide evenly among the folds."""
    groups = specimens(rng, 7, named=False)[2]
    check_group_folds(student, groups, 3)
    check_group_folds(student, groups, 5)


def test_group_folds_named(student, rng):
    """Keeps named specimens whole, from two folds up to one fold for each."""
    groups = specimens(rng, 5, named=True)[2]
    groups = rng.permutation(np.concatenate([groups, np.repeat(groups[:1], 40)]))
    check_group_folds(student, groups, 5)
    check_group_folds(student, groups, 2)


@pytest.mark.parametrize("split", ["shuffled", "grouped"])
def test_specimen_trap(answer, split):
    """The {split} score of your specimens is right."""
    answer.check(split)


@pytest.mark.promise
def test_specimen_trap_collapses(reference):
    """The shuffled score is excellent, and the grouped one is far below it."""
    scores = reference.specimen_trap
    assert scores["shuffled"] > 0.9
    assert scores["shuffled"] - scores["grouped"] > 0.2


def names_only(drawing, y, y_hat, word, other):
    """Whether the legend or title of these points plainly says `word`, and not `other`."""
    panel = next(panel for panel in drawing.panels if panel.has_markers(y, y_hat))
    labels = [each.label or "" for each in panel.series if np.isin(y_hat, each.y).all()]
    caption = " ".join([*labels, panel.title or ""]).lower()
    return word in caption and not re.search(rf"{other}|\b(un|no|without)", caption)


def test_plot_collapse(student, reference):
    """Shows both sets of predictions against the measurements, with the diagonal and labels."""
    y = reference.your_y[::4]
    public = data.personal_rng("", "leakage/plot")
    shuffled, grouped = public.normal(y, 0.15), public.normal(-0.3 * y, 0.5)
    drawing = student.plot_collapse(y, shuffled, grouped)
    expect(not drawing.has_points(grouped, y), "The axes are swapped.", mistake="swapped")
    expect(
        drawing.has_points(y, shuffled) and drawing.has_points(y, grouped),
        "Both sets of predictions should be drawn against the measured values.",
    )
    expect(
        drawing.has_markers(y, shuffled) and drawing.has_markers(y, grouped),
        "The predictions have no markers.",
        mistake="joined_by_lines",
    )
    expect(
        drawing.has_line([1, -1], 0),
        "The line of perfect predictions is missing.",
        mistake="no_diagonal",
        credit=0.5,
    )
    together = any(p.has_markers(y, shuffled) and p.has_markers(y, grouped) for p in drawing.panels)
    if together:
        named = drawing.has_legend(2) and drawing.tells_apart((y, shuffled), (y, grouped))
    else:
        named = sum(bool(panel.title or panel.legend) for panel in drawing.panels) >= 2
    expect(
        named, "A reader cannot tell which split is which.", mistake="splits_unnamed", credit=0.75
    )
    expect(
        not names_only(drawing, y, shuffled, "group", "shuffl")
        or not names_only(drawing, y, grouped, "shuffl", "group"),
        "Each split bears the other's name.",
        mistake="names_exchanged",
        credit=0.5,
    )
    expect(drawing.is_labelled(), "Label both axes.", credit=0.75)


def audit_groups(model, X, y, groups, opening=""):
    folds = folds_seen(model, X, y)
    expect(
        not any(np.isin(groups[test], groups[train]).any() for train, test in folds),
        opening + "A model was tested on a specimen that it was also fitted on.",
        mistake="specimen_on_both_sides",
    )
    expect_cross_validation(folds, len(X))
    return folds


def test_repair_group_rows(student, rng):
    """Tests every row with a model that never saw its specimen."""
    X, y, groups = specimens(rng, 5, named=True, n_features=6)
    model = Spy(NearestRow())
    student.repair_group(model, X, y, groups)
    audit_groups(model, X, y, groups)


def test_repair_group_no_signal(student, rng):
    """Returns the honest pooled score when the features are only fingerprints."""
    X, y, groups = specimens(rng, 6, named=False, n_features=6, signal=0)
    model = Spy(NearestRow())
    score = as_number(student.repair_group(model, X, y, groups))
    expect_pooled(score, y, audit_groups(model, X, y, groups, invented(score)), recall(X, y))


@pytest.mark.parametrize("study", ["wafers", "tiles", "partner", "sites", "fridays"])
def test_axes_of_new(answer, study):
    """The axis of '{study}' is right."""
    answer.check(study)


@pytest.mark.parametrize("part", ["shared", "width", "dropped"])
def test_overlap_by_hand(answer, part):
    """The value of '{part}' is right for your crops."""
    answer.check(part)


def check_guard_band(student, reference, starts, size, test):
    train = as_indices(student.guard_band(starts, size, test), len(starts))
    expect(
        same_rows(train, reference.guard_band(starts, size, test)),
        "These are not exactly the crops that share no pixel with a test crop.",
    )


def test_guard_band_block(student, reference, rng):
    """Guards both sides of a block, and keeps the crops that only touch it."""
    stride, first = int(rng.integers(3, 9)), int(rng.integers(8, 16))
    check_guard_band(student, reference, stride * np.arange(32), 4 * stride, first + np.arange(5))


def test_guard_band_scattered(student, reference, rng):
    """Guards separate test crops, when the starts are not sorted, down to a single shared pixel."""
    starts = rng.permutation(70)
    test = np.flatnonzero(np.isin(starts, rng.integers(0, 5, 2) + [14, 50]))
    check_guard_band(student, reference, starts, int(rng.integers(5, 10)), test)


def check_distances(student, reference, X_train, X_test):
    expected = reference.nearest_train_distance(X_train, X_test)
    # Expanding the square leaves a rounding error near 0, which the root then enlarges.
    slack = 2e-3 * expected.max()
    assert_close(student.nearest_train_distance(X_train, X_test), expected, rtol=1e-4, atol=slack)


def test_nearest_train_distance_values(student, reference, rng):
    """Gives one distance for each test row, also when a set has a single row."""
    X = rng.normal(size=(23, 5)) * rng.uniform(0.5, 3, 5)
    check_distances(student, reference, X[:15], X[15:])
    check_distances(student, reference, X[:1], X[1:4])
    check_distances(student, reference, X[:6], X[6:7])


def test_nearest_train_distance_copies(student, reference, rng):
    """Gives 0 for exact copies among other crops."""
    X = rng.normal(size=(15, 9))
    check_distances(student, reference, X[:9], rng.permutation(X[6:]))


def check_chronological_split(student, reference, rng, n_test, gap):
    times = rng.permutation(np.cumsum(rng.uniform(1.5, 4, int(rng.integers(24, 32)))))
    train, test = as_items(student.chronological_split(times, n_test, gap), 2)
    train, test = as_indices(train, len(times)), as_indices(test, len(times))
    right_train, right_test = reference.chronological_split(times, n_test, gap)
    # The order is free, so the usual slips are recognised here, as sets.
    order, rows = np.argsort(times), np.arange(len(times))
    if not same_rows(test, right_test):
        slips = {
            "pair_swapped": right_train,
            "rows_as_they_come": rows[-n_test:],
            "ranks_for_indices": np.argsort(order)[-n_test:],
            "earliest_tested": order[:n_test],
            "gap_taken_from_test": order[len(times) - n_test + gap :],
        }
        slip = next((name for name, wrong in slips.items() if same_rows(test, wrong)), None)
        expect(False, "The test set is not the last `n_test` rows in time.", mistake=slip)
    if not same_rows(train, right_train):
        slips = {
            "gap_ignored": order[:-n_test],
            "empty_without_gap": [],
            "gap_in_seconds": rows[times < times[right_test].min() - gap],
        }
        slip = next((name for name, wrong in slips.items() if same_rows(train, wrong)), None)
        if not slip and any(same_rows(train, order[: len(right_train) + k]) for k in (-1, 1)):
            slip = "gap_off_by_one"
        expect(False, "The training set is not all the rows before the gap.", mistake=slip)


@pytest.mark.weight(2)
def test_chronological_split_gap(student, reference, rng):
    """Splits unsorted times, and leaves the gap out."""
    check_chronological_split(student, reference, rng, int(rng.integers(6, 9)), 5)
    check_chronological_split(student, reference, rng, 1, 1)


def test_chronological_split_no_gap(student, reference, rng):
    """Keeps every earlier row when the gap is 0."""
    check_chronological_split(student, reference, rng, int(rng.integers(4, 9)), 0)


def round_particles(rng):
    """Small crops that resemble their mirror images, and random labels."""
    n = int(rng.integers(14, 20))
    halves = rng.normal(size=(n, 3, 3))
    crops = halves + 0.8 * halves[:, :, ::-1]
    return crops, rng.normal(size=n)


def audit_mirrors(model, rows, labels, opening=""):
    """`rows` holds the originals, then their mirror images. Returns folds of the originals."""
    n, folds = len(rows) // 2, []
    for train, test in folds_seen(model, rows, labels):
        expect(
            not np.isin(test % n, train % n).any(),
            opening
            + "A model was fitted on a crop and tested on its mirror image, or the reverse.",
            mistake="copy_on_both_sides",
        )
        originals = np.unique(train % n)
        expect(
            same_rows(train, [*originals, *(originals + n)]),
            "Each training set should hold its crops and their mirror images, once each.",
            mistake="augmentation_dropped" if train.max() < n else None,
        )
        folds.append((originals, test[test < n]))
    expect_cross_validation(folds, n)
    return folds


def test_repair_duplicate_rows(student, reference, rng):
    """Trains on mirror images, but never on that of a test crop."""
    crops, y = round_particles(rng)
    model = Spy(NearestRow())
    student.repair_duplicate(model, crops, y)
    audit_mirrors(model, *reference.add_mirror_images(crops, y))


def test_repair_duplicate_no_signal(student, reference, rng):
    """Returns the honest pooled score of the original crops when the labels are random."""
    crops, y = round_particles(rng)
    rows, labels = reference.add_mirror_images(crops, y)
    model = Spy(Lopsided())
    score = as_number(student.repair_duplicate(model, crops, y))
    folds = audit_mirrors(model, rows, labels, invented(score))

    def predict(train, test):
        return recall(rows, labels, Lopsided)(np.r_[train, train + len(y)], test)

    both = [(train, np.r_[test, test + len(y)]) for train, test in folds]
    scored = np.concatenate([test for _, test in both])
    with_mirrors = r2(labels[scored], np.concatenate([predict(*fold) for fold in both]))
    expect_pooled(score, y, folds, predict, mirrors_scored=with_mirrors)


def audit_forecast(student, rng):
    """Runs the repair on shuffled frames, one of them exactly `delay` before the test frames."""
    film = data.drifting_series(rng, n_frames=40, n_features=4)
    times = np.cumsum(rng.integers(2, 6, 40)).astype(float)
    n_test = int(rng.integers(5, 9))
    delay = float(times[-n_test] - times[-n_test - int(rng.integers(3, 6))])
    order = rng.permutation(40)
    X, y, times = film.X[order], film.y[order], times[order]
    model = Spy(NearestRow())
    error = student.repair_temporal(model, X, y, times, n_test, delay)
    folds = folds_seen(model, X, y)
    latest = np.flatnonzero(order >= 40 - n_test)
    predicted = np.concatenate([test for _, test in folds])
    if np.isin(latest, predicted).all():
        # Predicting other frames too is harmless. The result shows which ones were scored.
        folds = [(train, latest[np.isin(latest, test)]) for train, test in folds]
        folds = [(train, test) for train, test in folds if len(test)]
    for train, test in folds:
        lead = times[test].min() - times[train].max()
        expect(lead > 0, "A model was fitted on frames later than a test frame.", mistake="future")
        expect(lead >= delay, "A model was fitted on frames not yet labelled.", mistake="no_delay")
    expect(
        same_rows(np.concatenate([test for _, test in folds]), latest),
        "The test frames should be the last `n_test` in time.",
        mistake="other_frames_tested",
    )
    labelled = np.flatnonzero(times <= times[latest].min() - delay)
    residuals = recall(X, y)(labelled, latest) - y[latest]
    return error, folds, labelled, residuals


def test_repair_temporal_rows(student, rng):
    """Tests on the latest frames, with a model that saw none within the delay or after it."""
    audit_forecast(student, rng)


def test_repair_temporal_no_signal(student, rng):
    """Uses every frame that it may, and returns the honest RMSE when the features only drift."""
    error, folds, labelled, residuals = audit_forecast(student, rng)
    for train, _ in folds:
        expect(
            np.isin(train, labelled).all(),
            "Nothing leaks, but one model should serve for all the test frames.",
            mistake="refitted_for_each_frame",
        )
        expect(
            same_rows(train, labelled),
            "Nothing leaks, but the model was not fitted on all the frames that it may use.",
            mistake="boundary_frame_lost" if len(train) == len(labelled) - 1 else "frames_wasted",
        )
    error, mse = as_number(error), np.mean(residuals**2)
    slips = {"root_missing": mse, "root_before_mean": np.abs(residuals).mean()}
    expect(
        near(error, np.sqrt(mse)),
        "The split is sound, but the result is not the RMSE of its predictions.",
        mistake=next((name for name, wrong in slips.items() if near(error, wrong)), None),
    )


def check_honest_score(student, reference, X, y, groups):
    score = as_number(student.honest_score(X, y, groups))
    expected = reference.honest_score(X, y, groups)
    assert_close(score, expected, rtol=SCORE_TOLERANCE, atol=SCORE_TOLERANCE, what="the score")


def test_honest_score_specimens(student, reference, rng):
    """Scores named specimens of unequal size, whose features have different scales."""
    X, y, groups = specimens(rng, 4, named=True, n_features=45, crop_noise=0.8, gain_spread=0.4)
    check_honest_score(student, reference, X * rng.lognormal(0, 1.5, 45), y + 3, groups)


def test_honest_score_no_signal(student, reference, rng):
    """Gives the honest score of pure noise."""
    noise = data.pure_noise(rng, n=33, n_features=150)
    groups = rng.permutation(np.repeat([7, 12, 40], [8, 11, 14]))
    check_honest_score(student, reference, noise.X, noise.y, groups)


def preprocess(X, y, train):
    """All the rows, after steps that were fitted on the training rows alone."""
    scaled = Standardise().fit(X[train]).transform(X)
    return KeepCorrelated().fit(scaled[train], y[train]).transform(scaled)


def blame_step(scaler, selector, sizes, n, opening, is_unscaled):
    """Fails, saying why a model with training sets of `sizes` did not get the right rows."""
    steps = {
        "selector": (selector, "selection_before_split"),
        "scaler": (scaler, "scaling_before_split"),
    }
    for name, (spy, slip) in steps.items():
        fitted = {len(call.X) for call in spy.calls if call.method.startswith("fit")}
        expect(fitted, f"The {name} that you were given was never fitted.", mistake="step_left_out")
        expect(n not in fitted, f"{opening}The {name} was fitted on all the rows.", mistake=slip)
        expect(
            fitted <= sizes, f"The {name} was fitted on a test fold.", mistake="refitted_on_test"
        )
    expect(
        False,
        "The model should get rows scaled and selected as its own training fold dictates.",
        mistake="rows_not_scaled" if is_unscaled else None,
    )


def audit_steps(student, rng, signal):
    noise = data.pure_noise(rng, n=int(rng.integers(20, 26)), n_features=80)
    X, y = noise.X * rng.uniform(1, 5, 80) + 10, noise.y + signal * noise.X[:, 0]
    scaler, selector, model = Spy(Standardise()), Spy(KeepCorrelated()), Spy(NearestRow())
    score = student.repair_preprocessing(scaler, selector, model, X, y)
    fits = [call for call in model.calls if call.method == "fit"]
    pairs = []
    for call in predictions_of(model):
        # The steps have changed the features, so the labels tell which rows these are.
        fit = next(fit for fit in fits if np.array_equal(fit.X, call.fitted_on))
        train = locate(np.reshape(fit.y, (-1, 1)), y[:, None])
        expect(train is not None, "The model was fitted on altered labels.")
        rows = preprocess(X, y, train)
        test = locate(call.X, rows)
        if test is None or locate(call.fitted_on, rows) is None:
            opening = "" if signal else invented(as_number(score))
            is_unscaled = any(np.isin(seen, X).all() for seen in (call.X, call.fitted_on))
            blame_step(scaler, selector, {len(fit.X) for fit in fits}, len(y), opening, is_unscaled)
        pairs.append((train, test))
    folds = merge(pairs)
    expect_cross_validation(folds, len(y))
    return score, X, y, folds


def test_repair_preprocessing_rows(student, rng):
    """Fits the scaler, the selector and the model on the training fold alone."""
    audit_steps(student, rng, signal=2)


def test_repair_preprocessing_no_signal(student, rng):
    """Returns the honest pooled score of pure noise."""
    score, X, y, folds = audit_steps(student, rng, signal=0)

    def predict(train, test):
        return recall(preprocess(X, y, train), y)(train, test)

    expect_pooled(as_number(score), y, folds, predict)


KNOWN = ["particle_size", "nickel_fraction", "crack_density", "rated_capacity", "coating_thickness"]
BY_PRODUCTS = ["rock_salt_depth", "cost_per_mah"]


def export_order(rng, first):
    """An order of the columns in which the by-product `first` comes before the other."""
    while True:
        order = rng.permutation(7)
        places = np.flatnonzero(order >= 5)
        # Neither the positions in the notebook's table nor the last column may happen to be right.
        if order[places[0]] == first and list(places) != [1, 4] and places[1] < 6:
            return order


def audit_columns(student, rng, signal, first=5):
    """With `signal`, an allowed column follows the label more closely than the by-products do."""
    n = int(rng.integers(20, 26))
    y, X = rng.normal(size=n), rng.normal(size=(n, 7))
    X[:, 1] += signal * y
    X[:, 5:] -= 3 * y[:, None]
    order = export_order(rng, first)
    names = [(KNOWN + BY_PRODUCTS)[column] for column in order]
    model = Spy(NearestRow())
    score = student.repair_target(model, X[:, order], y, names)
    opening = "" if signal else invented(as_number(score))
    for call in predictions_of(model):
        seen = np.asarray(call.fitted_on, dtype=float)
        # A column that was set to a constant tells the model nothing, so it counts as dropped.
        live = np.flatnonzero(np.ptp(seen, axis=0))
        seen = seen[:, live]
        expect(
            live.size and locate(seen[0].reshape(-1, 1), X.reshape(-1, 1)) is not None,
            "The model was given altered values. Add no steps of your own.",
            mistake="steps_added",
        )
        # Single values can be alike by chance, so match each column as a whole.
        used = [np.abs(X[:, None] - column[:, None]).min(0).max(0).argmin() for column in seen.T]
        leaked = len(set(used) & {5, 6})
        message = opening + "The model was given a column that will not exist before cycling."
        expect(leaked < 2, message, mistake="by_products_kept")
        expect(leaked < 1 or len(used) != 5, message, mistake="wrong_column_dropped")
        expect(leaked < 1, message, mistake="one_by_product_kept")
        expect(
            same_rows(used, range(5)),
            "Nothing leaks, but the model should get every column that is known before cycling.",
            mistake="honest_column_dropped",
        )
    folds = folds_seen(model, X[:, :5], y, live[np.argsort(used)])
    expect_cross_validation(folds, n)
    return score, X[:, :5], y, folds


def test_repair_target_columns(student, rng):
    """Uses exactly the columns that the claim allows, however well they follow the label."""
    for first in (5, 6):
        audit_columns(student, rng, signal=12, first=first)


def test_repair_target_no_signal(student, rng):
    """Returns the honest pooled score when the allowed columns are pure noise."""
    score, X, y, folds = audit_columns(student, rng, signal=0)
    expect_pooled(as_number(score), y, folds, recall(X, y))


@pytest.mark.parametrize(
    ("case", "part"),
    [
        pytest.param(
            case, part, marks=[pytest.mark.exercise(f"case_{case}"), pytest.mark.weight(weight)]
        )
        for case in CASES.split()
        for part, weight in [("kinds", 2), ("lines", 1), ("fixes", 1)]
    ],
)
def test_verdict(answer, case, part):
    """Names the right {part}."""
    chosen, right = answer.read(part), answer.right(part)
    if not chosen and right == {"none"}:
        return
    try:
        answer.check(part)
    except Failure as failure:
        # A false accusation cancels a true one, so hedging between labels does not pay.
        failure.credit = max(0, len(chosen & right) - len(chosen - right)) / len(right)
        if part != "kinds" and chosen == {"none"}:
            # One question about the missed leak serves better than three.
            failure.mistakes = (f"{part}_none",)
        raise
