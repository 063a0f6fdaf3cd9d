"""Hidden tests of the assignment `metrics`."""

import numpy as np
import pytest

from embank.grader import as_number, assert_close, expect
from emkit import data

# Wide enough for single precision, and for a tiny guard in a denominator.
TOLERANCE = {"rtol": 1e-4, "atol": 1e-5}


def agree(name, student, reference, *cases):
    """Make every call before judging any, so that similar mistakes can be told apart."""
    results = [getattr(student, name)(*case) for case in cases]
    for result, case in zip(results, cases, strict=True):
        assert_close(result, getattr(reference, name)(*case), **TOLERANCE)


def gauge(rng, offset=3.0):
    """Thicknesses in nm, and estimates with a wrong gain, an offset and noise."""
    y = rng.uniform(10, 100, rng.integers(21, 40))
    return y, 0.85 * y + offset + rng.normal(0, 6, y.size)


def flags(rng, tp, fp, fn):
    """Truth and flags with these counts, in random order, among pristine columns."""
    counts = [rng.integers(31, 50), fp, fn, tp]
    return tuple(np.divmod(rng.permutation(np.repeat(np.arange(4), counts)), 2))


def typical_flags(rng):
    return flags(rng, tp=rng.integers(7, 10), fp=rng.integers(11, 16), fn=rng.integers(2, 6))


def ranking(rng, step=None):
    """Classes and log-odds that overlap. With a step, they are rounded to it and so tied."""
    table = data.column_table(rng, int(rng.integers(45, 60)), 0.25, separation=1.5)
    y, score = table.y, np.log(table.score / (1 - table.score))
    defects, pristine = np.flatnonzero(y), np.flatnonzero(1 - y)
    score[defects[0]], score[pristine[0]] = np.quantile(score, [0.22, 0.87]) + 1e-3
    if step is None:
        # Distinct even in single precision, and a few closer together than any fixed grid.
        ranks = np.argsort(np.argsort(score))
        return y, np.round(score * 8) / 8 + ranks / 4096
    score[defects[1:3]] = score[pristine[1:3]] = np.median(score)
    return y, np.round(score / step) * step


def masks(rng):
    """A true mask of particles, and a shifted, smaller prediction. Neither is square."""
    truth = data.haadf_particles(rng, size=28, n_particles=5).mask[:, 1:]
    truth[3:7, 3:8] = True
    predicted = np.roll(truth, 1, axis=0)
    predicted[:, 3] = False
    predicted[0, :2] = True
    return truth, predicted


def root_of(expression, variable):
    """Where an expression that is linear in the variable vanishes."""
    return f"-subs({expression}, {variable}, 0)/diff({expression}, {variable})"


def minutes_lost(reference, threshold):
    flagged, is_defect = reference.survey.score >= threshold, reference.survey.y == 1
    alarms, misses = np.sum(flagged & ~is_defect), np.sum(~flagged & is_defect)
    return reference.alarm_minutes * alarms + reference.miss_minutes * misses


@pytest.mark.weight(2)
def test_rmse_values(student, reference, rng):
    """Follows the formula on a thickness gauge."""
    agree("rmse", student, reference, gauge(rng))


def test_rmse_extremes(student, reference, rng):
    """Is right with one gross error, and for a single spot."""
    y, y_hat = gauge(rng)
    y_hat[rng.integers(y.size)] += 300
    agree("rmse", student, reference, (y, y_hat), (y[:1], y[:1] + rng.uniform(2, 9)))


@pytest.mark.weight(2)
def test_r2_values(student, reference, rng):
    """Follows the formula on a gauge with a small bias."""
    agree("r2", student, reference, gauge(rng))


def test_r2_poor_models(student, reference, rng):
    """Is right for a model that is worse than the mean, and for one that predicts a constant."""
    y, y_hat = gauge(rng, offset=70)
    agree("r2", student, reference, (y, y_hat), (y, np.full(y.size, y.mean() + 9)))


@pytest.mark.parametrize("part", ["mae", "rmse", "r2", "r2_drifted"])
def test_errors_by_hand(answer, reference, part):
    """The {part} of your five spots is right."""
    follow = {"r2": lambda own: 1 - own["rmse"] ** 2 / reference.five_true.var()}
    answer.check(part, follow=follow.get(part))


def test_plot_residuals(student, reference):
    """Shows each residual against its prediction, with a zero line and labelled axes."""
    # Not the spots of the visible check, so that the function must use its arguments.
    y, y_hat = reference.thickness[:60], reference.estimate[:60]
    drawing, residuals = student.plot_residuals(y, y_hat), y - y_hat
    if not drawing.has_markers(y_hat, residuals, only=True):
        near_misses = {
            "sign_flipped": [(y_hat, -residuals), (y, -residuals)],
            "against_truth": [(y, residuals)],
            "against_index": [(np.arange(y.size), residuals)],
            "axes_swapped": [(residuals, y_hat)],
            "sizes_only": [(y_hat, abs(residuals)), (y_hat, residuals**2)],
            "parity_plot": [(y, y_hat), (y_hat, y)],
        }
        message = "The markers are not at the prediction across and the residual up."
        for name, plots in near_misses.items():
            expect(not any(drawing.has_points(*xy) for xy in plots), message, mistake=name)
        expect(not drawing.has_markers(y_hat, residuals), "Draw only the spots that are passed in.")
        expect(not drawing.has_points(y_hat, residuals), "No markers.", mistake="no_markers")
        expect(False, message)
    expect(
        drawing.has_hline(0),
        "There is no horizontal line at zero.",
        mistake="no_zero_line",
        credit=0.5,
    )
    expect(drawing.is_labelled(), "An axis has no label.", mistake="unlabelled", credit=0.75)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_read_residuals(answer, number):
    """The diagnosis of gauge {number} is right."""
    answer.check(f"gauge_{number}")


def classes(rng):
    """True and predicted classes of four kinds. All occur, and the errors are not symmetric."""
    table = data.column_classes(rng, int(rng.integers(50, 70)), (0.25, 0.15, 0.1), separation=2)
    extra = 1 + np.sum((table.y == 0) & (table.predicted == 1))
    y = np.r_[table.y, np.arange(4), np.ones(extra, dtype=int)]
    return y, np.r_[table.predicted, np.arange(4), np.zeros(extra, dtype=int)]


@pytest.mark.weight(2)
def test_confusion_matrix_counts(student, reference, rng):
    """Counts two classes and four, with the truth in the rows."""
    agree("confusion_matrix", student, reference, (*typical_flags(rng), 2), (*classes(rng), 4))


def test_confusion_matrix_absent_classes(student, reference, rng):
    """Keeps the row and column of a class that is never true, never predicted, or neither."""
    y, y_hat = typical_flags(rng)
    cases = (2 * y, 2 * y_hat, 4), (y + 1, 2 * y_hat, 3), (y, 0 * y_hat, 2)
    agree("confusion_matrix", student, reference, *cases)


@pytest.mark.parametrize("part", ["accuracy", "accuracy_off", "precision", "recall", "f1"])
def test_rates_by_hand(answer, part):
    """The {part} for your rival detector is right."""

    def harmonic_mean(own):
        total = own["precision"] + own["recall"]
        return 2 * own["precision"] * own["recall"] / total if total else None

    answer.check(part, follow=harmonic_mean if part == "f1" else None)


@pytest.mark.weight(2)
def test_precision_recall_f1_values(student, reference, rng):
    """Is right when defects are rare, and when they are the majority."""
    crowded = flags(rng, tp=rng.integers(55, 70), fp=rng.integers(2, 6), fn=rng.integers(9, 20))
    agree("precision_recall_f1", student, reference, typical_flags(rng), crowded)


def test_precision_recall_f1_empty_counts(student, reference, rng):
    """Is right with a single hit, no hit, nothing flagged, no defects, or neither."""
    counts = (1, 0, rng.integers(2, 9)), (0, 3, 2), (0, 0, 4), (0, 3, 0), (0, 0, 0)
    agree("precision_recall_f1", student, reference, *(flags(rng, *case) for case in counts))


@pytest.mark.parametrize("step", ["flagged", "precision", "break_even"])
def test_precision_from_rates(answer, step):
    """The step '{step}' is right."""
    follow = {
        "precision": lambda own: f"p t/{own['flagged']}",
        "break_even": lambda own: root_of(f"{own['flagged']} - 2 p t", "f"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("step", ["if_flagged", "if_passed", "threshold"])
def test_cost_rule(answer, step):
    """The step '{step}' is right."""
    follow = {"threshold": lambda own: root_of(f"{own['if_flagged']} - {own['if_passed']}", "s")}
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("part", ["threshold", "at_half", "at_threshold"])
def test_survey_costs(answer, reference, part):
    """The value '{part}' is right for your survey and your costs."""

    def at_own_threshold(own):
        is_new = 0 < own["threshold"] < 1 and own["threshold"] != 0.5
        return minutes_lost(reference, own["threshold"]) if is_new else None

    answer.check(part, follow=at_own_threshold if part == "at_threshold" else None)


COSTLIER = (
    "Another threshold has a lower total cost than yours. Do you try every distinct score, "
    "however close to the next, and flag the columns that reach it?"
)


def own_thresholds(student, cases):
    found = [student.cheapest_threshold(*case) for case in cases]
    return [t if isinstance(t, float) and np.isinf(t) else as_number(t) for t in found]


def total_cost(threshold, y, score, alarm, miss):
    return np.where(y, miss, alarm) @ ((score >= threshold) != y)


def are_cheapest(thresholds, cases, cost=total_cost):
    """For each case, whether no score as the threshold, nor infinity, has a lower `cost`."""
    return [
        cost(own, *case) <= min(cost(t, *case) for t in (*case[1], np.inf)) + 1e-9
        for own, case in zip(thresholds, cases, strict=True)
    ]


def is_cheapest_among(threshold, candidates, case):
    return total_cost(threshold, *case) == min(total_cost(t, *case) for t in candidates)


# Many thresholds give the same flags, so a slip is known by the cost that it minimises.
MISTAKEN_COSTS = {
    "costs_swapped": lambda t, y, score, alarm, miss: total_cost(t, y, score, miss, alarm),
    "costs_ignored": lambda t, y, score, alarm, miss: total_cost(t, y, score, 1, 1),
    "rates_not_counts": lambda t, y, score, alarm, miss: total_cost(
        t, y, score, alarm / np.sum(1 - y), miss / np.sum(y)
    ),
    "dearest": lambda t, *case: -total_cost(t, *case),
}


@pytest.mark.weight(2)
def test_cheapest_threshold_costs(student, rng):
    """Finds the least cost when misses are dear, when false alarms are, and with tied scores."""
    (y, score), (tied_y, tied) = ranking(rng), ranking(rng, step=0.5)
    # Defects at the top and a pristine column at the bottom keep the best cut inside the range.
    y[np.argsort(score)[[0, -1, -2, -3]]] = 0, 1, 1, 1
    cases = (y, score, 2.0, 13.0), (y, score, 2.5, 1.5), (y, score + 20, 0.25, 0.75)
    cases += (tied_y, tied, 1.0, 3.5), (tied_y, tied, 3.0, 4.0)
    thresholds = own_thresholds(student, cases)
    if all(are_cheapest(thresholds, cases)):
        return
    for name, cost in MISTAKEN_COSTS.items():
        expect(not all(are_cheapest(thresholds, cases, cost)), COSTLIER, mistake=name)
    on_a_grid = all(0 <= t <= 1 for t in thresholds) and len({0, 1, *thresholds}) > 2
    expect(not on_a_grid or len(set(thresholds)) == 1, COSTLIER, mistake="fixed_grid")
    expect(False, COSTLIER)


def test_cheapest_threshold_extremes(student, rng):
    """Flags everything or nothing when that is cheapest, and cuts between close scores."""
    y, score = ranking(rng)
    y[[score.argmin(), score.argmax()]] = 1, 0
    cut = np.sort(score)[rng.integers(15, 30)]
    close = np.where(score < cut, np.maximum(score, cut - 1 / 4096), score)
    cases = (y, score, 1.0, 500.0), (y, score, 500.0, 1.0), (1 * (score >= cut), close, 1.0, 1.0)
    # Inside a run of ties, a cut that no threshold can make would look free.
    labels, tied = np.array([0, 1, 0, 0, 0, 0, 0, 1]), cut + np.array([0.0, 1, 1, 1, 1, 1, 1, 2])
    ties = [(labels[::way], tied[::way], 1.0, 1.5) for way in (1, -1)]
    cases += tuple(ties)
    thresholds = own_thresholds(student, cases)
    flags_all, flags_none, cuts_close, *keeps_ties = are_cheapest(thresholds, cases)
    if cuts_close and all(keeps_ties):
        some_flagged = is_cheapest_among(thresholds[1], score, cases[1])
        some_passed = is_cheapest_among(thresholds[0], np.sort(score)[1:], cases[0])
        expect(flags_none or not some_flagged, COSTLIER, mistake="always_flags")
        expect(flags_all or not some_passed, COSTLIER, mistake="never_flags_all")
    if flags_all and flags_none and cuts_close:
        expect(all(keeps_ties), COSTLIER, mistake="cuts_through_ties")
    expect(flags_all and flags_none and cuts_close and all(keeps_ties), COSTLIER)


@pytest.mark.weight(3)
def test_roc_points_distinct_scores(student, reference, rng):
    """Gives (0, 0) and then a point for each score, from the highest down."""
    agree("roc_points", student, reference, ranking(rng))


@pytest.mark.weight(2)
def test_roc_points_tied_scores(student, reference, rng):
    """Makes one step of tied scores."""
    agree("roc_points", student, reference, ranking(rng, step=0.5))


@pytest.mark.parametrize("part", ["pairs", "wins", "auc"])
def test_auc_by_hand(answer, part):
    """The value '{part}' is right for your eight columns."""

    def share_won(own):
        return own["wins"] / own["pairs"] if 0 < own["wins"] < own["pairs"] else None

    answer.check(part, follow=share_won if part == "auc" else None)


@pytest.mark.weight(3)
def test_roc_auc_distinct_scores(student, reference, rng):
    """Is right for distinct scores, as log-odds and as probabilities."""
    y, score = ranking(rng)
    agree("roc_auc", student, reference, (y, score), (y, 1 / (1 + np.exp(-score / 2))))


@pytest.mark.weight(2)
def test_roc_auc_ties(student, reference, rng):
    """Counts a tie as half, also when all scores are equal."""
    y, score = ranking(rng, step=0.5)
    agree("roc_auc", student, reference, (y, score), (y, np.full(y.size, 0.25)))


def test_roc_auc_reversed(student, reference, rng):
    """Is right for a detector that ranks the wrong way round."""
    y, score = ranking(rng)
    agree("roc_auc", student, reference, (y, -score), (y, -1.0 * y))


@pytest.mark.weight(3)
def test_average_precision_distinct_scores(student, reference, rng):
    """Follows the formula, whether the top score is a defect's or not."""
    y, score = ranking(rng)
    is_top = score == score.max()
    agree("average_precision", student, reference, (y | is_top, score), (y & ~is_top, score))


def test_average_precision_ties(student, reference, rng):
    """Makes one step of tied scores, also when all are equal."""
    y, score = ranking(rng, step=0.5)
    agree("average_precision", student, reference, (y, score), (y, np.full(y.size, 0.25)))


@pytest.mark.parametrize("part", ["balanced", "low_auc", "squared"])
def test_ranking_claims(answer, part):
    """The answer to '{part}' is right."""
    answer.check(part)


def other_shapes(rng):
    a, b = masks(rng)
    return (a[4], b[4]), (a.reshape(4, 7, -1), b.reshape(4, 7, -1))


def empty_masks(rng):
    a, b = masks(rng)
    none, one = np.zeros_like(a), np.zeros_like(a)
    one[4, 4] = True
    return (b, a), (none, none), (a, none), (none, b), (a, ~a), (one, one)


@pytest.mark.weight(2)
def test_dice_values(student, reference, rng):
    """Follows the formula on an image, a line scan and a volume."""
    agree("dice", student, reference, masks(rng), *other_shapes(rng))


def test_dice_empty_masks(student, reference, rng):
    """Is also right when masks are empty, disjoint or a single pixel."""
    agree("dice", student, reference, *empty_masks(rng))


@pytest.mark.weight(2)
def test_iou_values(student, reference, rng):
    """Follows the formula on an image, a line scan and a volume."""
    agree("iou", student, reference, masks(rng), *other_shapes(rng))


def test_iou_empty_masks(student, reference, rng):
    """Is also right when masks are empty, disjoint or a single pixel."""
    agree("iou", student, reference, *empty_masks(rng))


@pytest.mark.parametrize("step", ["sizes", "dice", "iou"])
def test_overlap_identity(answer, step):
    """The step '{step}' is right."""
    follow = {"dice": lambda own: f"2 J/subs(subs({own['sizes']}, U, 1), I, J)"}
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("part", ["steady_dice", "erratic_dice", "steady_iou", "erratic_iou"])
def test_leaderboard(answer, part):
    """The mean '{part}' is right."""
    answer.check(part)


def imbalanced_matrix(rng, size):
    """Many pristine columns, and rare classes that are often taken for pristine."""
    counts = rng.integers(1, 5, (size, size)) + np.diag(rng.integers(4, 12, size))
    counts[:, 0] += rng.integers(8, 20, size)
    counts[0, 0] += 300
    return counts


@pytest.mark.weight(3)
def test_macro_micro_f1_values(student, reference, rng):
    """Gives both averages for four imbalanced classes, and for two."""
    agree("macro_micro_f1", student, reference, *([imbalanced_matrix(rng, k)] for k in (4, 2)))


def test_macro_micro_f1_empty_classes(student, reference, rng):
    """Counts a class that is never predicted, has one member or is wholly absent."""
    never_predicted, absent = imbalanced_matrix(rng, 3), imbalanced_matrix(rng, 5)
    never_predicted[:, 2] = absent[1] = absent[:, 1] = absent[3] = absent[:, 3] = 0
    absent[3, 3] = 1
    one_missed = np.pad(imbalanced_matrix(rng, 2), (0, 1))
    one_missed[2, 0] = 1
    agree("macro_micro_f1", student, reference, [never_predicted], [absent], [one_missed])


def class_scores(rng, fractions):
    table = data.column_classes(rng, int(rng.integers(40, 50)), fractions, separation=1.2)
    return table.y, table.scores


@pytest.mark.weight(2)
def test_one_vs_rest_auc_values(student, reference, rng):
    """Gives the AUC of each of four classes."""
    agree("one_vs_rest_auc", student, reference, class_scores(rng, (0.25, 0.2, 0.15)))


def test_one_vs_rest_auc_ties(student, reference, rng):
    """Is right for three classes with tied scores."""
    y, scores = class_scores(rng, (0.3, 0.2))
    agree("one_vs_rest_auc", student, reference, (y, np.round(scores * 4) / 4))


@pytest.mark.promise
def test_the_gauge_has_a_high_r2_and_curved_residuals(reference):
    y, y_hat = reference.thickness, reference.estimate
    assert reference.r2(y, y_hat) > 0.9
    bend = np.polyval(np.polyfit(y_hat, y - y_hat, 2), y_hat)
    assert reference.r2(y - y_hat, bend) > 0.6


@pytest.mark.promise
def test_the_drift_makes_r2_negative(reference):
    assert reference.errors_by_hand["r2_drifted"] < 0 < reference.errors_by_hand["r2"]


@pytest.mark.promise
def test_the_rival_is_less_accurate_than_no_detector(reference):
    rates = reference.rates_by_hand
    assert rates["accuracy"] < rates["accuracy_off"] and rates["recall"] > 0.6


@pytest.mark.promise
def test_the_rule_is_cheaper_than_the_default_threshold(reference):
    assert reference.survey_costs["at_threshold"] < reference.survey_costs["at_half"]


@pytest.mark.promise
def test_the_eight_columns_hold_one_tie(reference):
    assert reference.auc_by_hand["wins"] % 1 == 0.5


@pytest.mark.promise
def test_dice_and_iou_crown_different_segmenters(reference):
    means = reference.leaderboard
    assert means["steady_dice"] > means["erratic_dice"]
    assert means["steady_iou"] < means["erratic_iou"]
