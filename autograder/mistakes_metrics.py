"""Wrong answers to the assignment `metrics`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import mistake, wrong_answer

# Regression


@mistake("rmse", hint="That is the mean squared error, in nm². What brings it back to nm?")
def rmse_no_root(y, y_hat):
    return np.mean((y - y_hat) ** 2)


@mistake(
    "rmse",
    hint="That is the MAE: a root taken before the mean just undoes the square. Which comes last?",
)
def rmse_root_before_mean(y, y_hat):
    return np.mean(np.abs(y - y_hat))


@mistake(
    "rmse", hint="You take the root of the total. Should testing more spots make the error larger?"
)
def rmse_sum_not_mean(y, y_hat):
    return np.linalg.norm(y - y_hat)


@mistake(
    "rmse", hint="You divide by N after taking the root. Is the 1/N inside the root or outside?"
)
def rmse_n_outside_root(y, y_hat):
    return np.linalg.norm(y - y_hat) / len(y)


@mistake(
    "rmse", hint="You divide by N − 1, as for a sample variance. How many terms does the mean have?"
)
def rmse_n_minus_one(y, y_hat):
    return np.sqrt(np.sum((y - y_hat) ** 2) / (len(y) - 1))


@mistake(
    "rmse",
    hint="That is the standard deviation of the residuals. Should a constant offset cost nothing?",
)
def rmse_standard_deviation(y, y_hat):
    return np.std(y - y_hat)


@mistake(
    "rmse", hint="You average before squaring, so opposite misses cancel. Check your brackets."
)
def rmse_square_of_mean(y, y_hat):
    return abs(np.mean(y - y_hat))


@mistake(
    "rmse",
    hint="You take the root of the mean absolute error. What happens to each miss before the mean?",
)
def rmse_root_of_mae(y, y_hat):
    return np.sqrt(np.mean(np.abs(y - y_hat)))


@mistake("rmse", hint="You halve the MSE and take no root. How does Python read `x ** 1/2`?")
def rmse_halved_not_rooted(y, y_hat):
    return np.mean((y - y_hat) ** 2) / 2


def _left_over(y, y_hat):
    return np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake(
    "r2",
    hint="That is the share of the variation that is left over. What should a perfect model score?",
)
def r2_not_subtracted(y, y_hat):
    return _left_over(y, y_hat)


@mistake(
    "r2",
    hint="That is the squared correlation, which forgives a wrong offset or gain. Does the "
    "formula?",
)
def r2_squared_correlation(y, y_hat):
    return np.corrcoef(y, y_hat)[0, 1] ** 2


@mistake(
    "r2",
    hint="Your denominator is the spread of the predictions. Whose variation is to be explained?",
)
def r2_arguments_swapped(y, y_hat):
    return 1 - _left_over(y_hat, y)


@mistake("r2", hint="Your baseline predicts the mean of y_hat. Which mean does the formula use?")
def r2_mean_of_predictions(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y_hat.mean()) ** 2)


@mistake(
    "r2", hint="You stop at 0. What should a model score that is worse than predicting the mean?"
)
def r2_clipped(y, y_hat):
    return max(0.0, 1 - _left_over(y, y_hat))


@mistake(
    "r2",
    hint="You drop the sign. What should a model score that is worse than predicting the mean?",
)
def r2_absolute(y, y_hat):
    return abs(1 - _left_over(y, y_hat))


@mistake(
    "r2",
    hint="You use the variance of the residuals, which removes their mean. Should a bias go "
    "unpunished?",
)
def r2_explained_variance(y, y_hat):
    return 1 - np.var(y - y_hat) / np.var(y)


@mistake(
    "r2",
    hint="You divide the spread of the predictions by that of the truth. Where are the residuals?",
)
def r2_explained_over_total(y, y_hat):
    return np.sum((y_hat - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)


@mistake("r2", hint="Your baseline predicts zero. What is subtracted from y in the denominator?")
def r2_not_centred(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum(y**2)


@mistake("r2", hint="You divide a sum by a mean. Do the top and the bottom treat N alike?")
def r2_sum_over_mean(y, y_hat):
    return 1 - len(y) * _left_over(y, y_hat)


@mistake("r2", hint="You divide a mean by a sum. Do the top and the bottom treat N alike?")
def r2_mean_over_sum(y, y_hat):
    return 1 - _left_over(y, y_hat) / len(y)


@mistake("r2", hint="Your top divides by N and your bottom by N − 1. Should those not cancel?")
def r2_sample_variance(y, y_hat):
    return 1 - np.mean((y - y_hat) ** 2) / np.var(y, ddof=1)


@mistake(
    "r2",
    hint="You compare the roots of the two errors, such as RMSE over std. Does the formula take a "
    "root?",
)
def r2_ratio_of_roots(y, y_hat):
    return 1 - np.sqrt(_left_over(y, y_hat))


@mistake(
    "r2",
    hint="You add up the residuals before squaring, so opposite misses cancel. Check your "
    "brackets.",
)
def r2_square_of_sum(y, y_hat):
    return 1 - np.sum(y - y_hat) ** 2 / np.sum((y - y.mean()) ** 2)


@mistake(
    "r2",
    hint="Your ratio is upside down. Whose errors belong on top, the model's or the baseline's?",
)
def r2_upside_down(y, y_hat):
    return 1 - 1 / _left_over(y, y_hat)


@mistake("r2", hint="You subtract from 1 before you divide. Check your brackets.")
def r2_one_in_the_numerator(y, y_hat):
    return (1 - np.sum((y - y_hat) ** 2)) / np.sum((y - y.mean()) ** 2)


@mistake(
    "r2",
    hint="You divide by the standard deviation, so your ratio has a unit. What has the unit of "
    "the MSE?",
)
def r2_spread_not_squared(y, y_hat):
    return 1 - np.mean((y - y_hat) ** 2) / np.std(y)


def _misses(reference, drift=0):
    return reference.five_estimated + drift - reference.five_true


def _unless_close(value, key):
    return value if abs(value - key) > 0.01 * abs(key) else None


def _five_r2(reference, drift=0, ddof=0):
    return 1 - np.mean(_misses(reference, drift) ** 2) / reference.five_true.var(ddof=ddof)


for part, name, value, hint in [
    (
        "mae",
        "signs_kept",
        lambda r: _misses(r).mean(),
        "Misses of opposite sign have cancelled. What does the A in MAE stand for?",
    ),
    (
        "mae",
        "total",
        lambda r: abs(_misses(r)).sum(),
        "That is the total of the five misses. What does the M in MAE stand for?",
    ),
    ("rmse", "no_root", lambda r: np.mean(_misses(r) ** 2), "That is in nm². Which step is left?"),
    (
        "rmse",
        "root_of_total",
        lambda r: np.linalg.norm(_misses(r)),
        "That is the root of the total. What happens before the root?",
    ),
    (
        "rmse",
        "n_minus_one",
        lambda r: np.linalg.norm(_misses(r)) / 2,
        "You divided by 4. How many spots are there?",
    ),
    (
        "r2",
        "not_subtracted",
        lambda r: 1 - _five_r2(r),
        "That is the share left over. What should a perfect gauge score?",
    ),
    ("r2_drifted", "unchanged", _five_r2, "The correlation ignores an offset. Do the residuals?"),
    (
        "r2_drifted",
        "clipped",
        0,
        "R² does not stop at 0. How do the squared residuals compare with the baseline's?",
    ),
    (
        "r2_drifted",
        "drift_reversed",
        lambda r: _five_r2(r, -15),
        "You moved the truth up, or the estimates down. Which of them drifts?",
    ),
    (
        "rmse",
        "root_before_mean",
        lambda r: abs(_misses(r)).mean(),
        "That is the MAE again. Does the root come before the mean, or after it?",
    ),
    (
        "rmse",
        "n_outside_root",
        lambda r: np.linalg.norm(_misses(r)) / 5,
        "You divided by 5 after taking the root. Is the 1/N inside the root or outside?",
    ),
    (
        "r2",
        "sample_variance",
        lambda r: _unless_close(_five_r2(r, ddof=1), _five_r2(r)),
        "Your top divides by 5 and your bottom by 4. Should those not cancel?",
    ),
    (
        "r2",
        "sum_over_mean",
        lambda r: 1 - 5 * (1 - _five_r2(r)),
        "You divide a sum by a mean. Do the top and the bottom treat N alike?",
    ),
    (
        "r2_drifted",
        "sign_dropped",
        lambda r: -_five_r2(r, 15),
        "You dropped the sign. Is the drifted gauge better or worse than the baseline?",
    ),
    (
        "r2_drifted",
        "offset_alone",
        lambda r: 1 - 15**2 / r.five_true.var(),
        "You took every miss to be 15 nm. What has become of the misses that were there before?",
    ),
]:
    wrong_answer("errors_by_hand", name, value, part=part, hint=hint)


def _residual_plot(x, y, style="o", zero_line=True, labels=True):
    plt.plot(x, y, style)
    if zero_line:
        plt.axhline(0)
    if labels:
        plt.xlabel("Estimate (nm)")
        plt.ylabel("Residual (nm)")


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your residuals are upside down. On which side of zero should an underestimate lie?",
)
def plot_residuals_sign_flipped(y, y_hat):
    _residual_plot(y_hat, y_hat - y)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="You plot against the true values, which tilts even a sound model's band. What do you "
    "know at a new spot?",
)
def plot_residuals_against_truth(y, y_hat):
    _residual_plot(y, y - y_hat)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="You plot against the spot's number, which hides any trend. What belongs on the "
    "horizontal axis?",
)
def plot_residuals_against_index(y, y_hat):
    _residual_plot(np.arange(len(y)), y - y_hat)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your residuals run across the page. Which argument of a plot call is the horizontal one?",
)
def plot_residuals_axes_swapped(y, y_hat):
    _residual_plot(y - y_hat, y_hat)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your residuals have lost their signs. How would you tell too high from too low?",
)
def plot_residuals_sizes_only(y, y_hat):
    _residual_plot(y_hat, abs(y - y_hat))


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="That is the truth against the estimate. What is left when you subtract one from the "
    "other?",
)
def plot_residuals_parity_plot(y, y_hat):
    _residual_plot(y_hat, y)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="You join the spots with a line, but they have no order. How do you draw a marker for "
    "each?",
)
def plot_residuals_no_markers(y, y_hat):
    _residual_plot(y_hat, y - y_hat, style="-")


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your points are right. Which line shows where a perfect model's would lie?",
)
def plot_residuals_no_zero_line(y, y_hat):
    _residual_plot(y_hat, y - y_hat, zero_line=False)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your data is right. Could a reader tell what each axis shows?",
)
def plot_residuals_unlabelled(y, y_hat):
    _residual_plot(y_hat, y - y_hat, labels=False)


_DIAGNOSES = {
    "a": (
        "too_high",
        "A constant error moves the whole band off zero. Where is the middle of this band?",
    ),
    "b": (
        "outliers",
        "Gross errors stand far apart from an otherwise narrow band. Do any points here?",
    ),
    "c": (
        "too_low",
        "Estimates that are too low make true − estimated positive. Is this band above zero?",
    ),
    "d": (
        "funnel",
        "An error that grows with thickness widens the band to the right. Does this band widen?",
    ),
    "e": (
        "curve",
        "A missed curve bends the middle of the band, as in your own plot. Does this one bend?",
    ),
}
for part, labels in {"gauge_1": "abce", "gauge_2": "bcde", "gauge_3": "acde"}.items():
    for label in labels:
        name, hint = _DIAGNOSES[label]
        wrong_answer("read_residuals", f"{part}_{name}", label, part=part, hint=hint)

# Counting errors


def _counted(y, y_hat, n):
    return np.bincount(n * y + y_hat, minlength=n * n).reshape(n, n)


@mistake(
    "confusion_matrix",
    hint="Your matrix is transposed. Do the rows hold the truth or the prediction?",
)
def confusion_matrix_transposed(y, y_hat, n_classes):
    return _counted(y_hat, y, n_classes)


@mistake(
    "confusion_matrix",
    hint="No count exceeds 1. `counts[y, y_hat] += 1` adds once to a cell, however often it is "
    "named. How can each pair be counted?",
)
def confusion_matrix_repeats_lost(y, y_hat, n_classes):
    return np.minimum(_counted(y, y_hat, n_classes), 1)


@mistake(
    "confusion_matrix",
    hint="You size the matrix by the largest class that occurs. Which argument gives its size?",
)
def confusion_matrix_size_from_data(y, y_hat, n_classes):
    return _counted(y, y_hat, max(y.max(), y_hat.max()) + 1)


@mistake(
    "confusion_matrix",
    hint="You leave out classes that do not occur. What should an absent class's row and column "
    "hold?",
)
def confusion_matrix_absent_classes_dropped(y, y_hat, n_classes):
    present = np.union1d(y, y_hat)
    return _counted(y, y_hat, n_classes)[np.ix_(present, present)]


@mistake(
    "confusion_matrix",
    hint="Your rows are shares that add up to 1. Are shares or counts asked for?",
)
def confusion_matrix_rows_normalised(y, y_hat, n_classes):
    counts = _counted(y, y_hat, n_classes)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


@mistake(
    "confusion_matrix",
    hint="Your entries are shares of all samples. Are shares or counts asked for?",
)
def confusion_matrix_normalised(y, y_hat, n_classes):
    return _counted(y, y_hat, n_classes) / len(y)


@mistake(
    "confusion_matrix", hint="Your classes run in reverse order. Which class belongs in row 0?"
)
def confusion_matrix_positive_first(y, y_hat, n_classes):
    return _counted(y, y_hat, n_classes)[::-1, ::-1]


@mistake("confusion_matrix", hint="Your matrix is always 2 × 2. What if n_classes is larger?")
def confusion_matrix_two_classes_only(y, y_hat, n_classes):
    return _counted(y, y_hat, n_classes)[:2, :2]


@mistake(
    "confusion_matrix",
    hint="Your counts are one row and one column out. Do the classes start at 0 or at 1?",
)
def confusion_matrix_counted_from_one(y, y_hat, n_classes):
    return np.roll(_counted(y, y_hat, n_classes), -1, axis=(0, 1))


@mistake(
    "confusion_matrix",
    hint="All your rows are equal. `[[0] * n] * n` repeats one list n times. How do you make "
    "separate rows?",
)
def confusion_matrix_shared_rows(y, y_hat, n_classes):
    return np.tile(np.bincount(y_hat, minlength=n_classes), (n_classes, 1))


@mistake(
    "confusion_matrix",
    hint="You number the classes by their place among those that occur. Which row is class 2's "
    "if class 1 is absent?",
)
def confusion_matrix_renumbered(y, y_hat, n_classes):
    both = np.unique([y, y_hat], return_inverse=True)[1].reshape(2, -1)
    return _counted(*both, n_classes)


@mistake(
    "confusion_matrix",
    hint="Your rows and columns follow the classes that occur in each array. Which row is class "
    "2's if class 1 is absent?",
)
def confusion_matrix_renumbered_apart(y, y_hat, n_classes):
    return _counted(*(np.unique(v, return_inverse=True)[1] for v in (y, y_hat)), n_classes)


@mistake(
    "confusion_matrix", hint="Your last row and column stay empty. Does `range` include its end?"
)
def confusion_matrix_last_class_lost(y, y_hat, n_classes):
    return np.pad(_counted(y, y_hat, n_classes)[:-1, :-1], (0, 1))


@mistake(
    "confusion_matrix", hint="You count only the right predictions. Where does a wrong one belong?"
)
def confusion_matrix_diagonal_only(y, y_hat, n_classes):
    return np.diag(np.diag(_counted(y, y_hat, n_classes)))


def _share(reference, cell, *cells):
    return reference.rival[cell] / sum(reference.rival[other] for other in cells)


_TN, _FP, _FN, _TP = (0, 0), (0, 1), (1, 0), (1, 1)
for part, name, value, hint in [
    (
        "accuracy",
        "negatives_only",
        lambda r: r.rival[_TN] / 1000,
        "You count only the true negatives. Which other columns are classed correctly?",
    ),
    (
        "accuracy",
        "error_rate",
        lambda r: 1 - r.rival.trace() / 1000,
        "That is the share of errors. Which cells hold the right decisions?",
    ),
    (
        "accuracy_off",
        "column_total",
        lambda r: r.rival[:, 0].sum() / 1000,
        "That is the share that the rival lets pass. How many columns are truly pristine?",
    ),
    (
        "accuracy_off",
        "alarms_still_wrong",
        lambda r: r.rival[_TN] / 1000,
        "With nothing flagged, what becomes of the rival's false alarms?",
    ),
    (
        "precision",
        "recall_for_precision",
        lambda r: _share(r, _TP, _TP, _FN),
        "You divide by all true defects. Which cells hold the flagged columns?",
    ),
    (
        "precision",
        "wrong_class",
        lambda r: _share(r, _TN, _TN, _FP),
        "You took the top left cell for TP. Which class is row 0?",
    ),
    (
        "recall",
        "precision_for_recall",
        lambda r: _share(r, _TP, _TP, _FP),
        "You divide by all flagged columns. Which cells hold the true defects?",
    ),
    (
        "f1",
        "arithmetic_mean",
        lambda r: (_share(r, _TP, _TP, _FP) + _share(r, _TP, _TP, _FN)) / 2,
        "That is the ordinary mean of precision and recall. Which mean is F1?",
    ),
    (
        "f1",
        "factor_two_missing",
        lambda r: r.rates_by_hand["f1"] / 2,
        "With precision and recall both 1, would your formula give 1?",
    ),
    (
        "accuracy_off",
        "defect_share",
        lambda r: r.rival[1].sum() / 1000,
        "That is the share that a switched-off detector gets wrong. Which columns does it get "
        "right?",
    ),
    (
        "precision",
        "false_share",
        lambda r: _share(r, _FP, _TP, _FP),
        "That is the share of flags that are false. Which flags does precision count?",
    ),
    (
        "recall",
        "missed_share",
        lambda r: _share(r, _FN, _TP, _FN),
        "That is the share of defects that are missed. Which does recall count?",
    ),
    (
        "recall",
        "of_class_zero",
        lambda r: _share(r, _TN, _TN, _FP),
        "That is the share of pristine columns that pass. Which row holds the defects?",
    ),
]:
    wrong_answer("rates_by_hand", name, value, part=part, hint=hint)


def _rates(y, y_hat, undefined=0.0):
    tp = np.sum(y * y_hat)
    p, r = (tp / total if total else undefined for total in (y_hat.sum(), y.sum()))
    return p, r, 2 * p * r / (p + r) if p + r else undefined


@mistake(
    "precision_recall_f1",
    hint="Your precision and recall have changed places. Which one divides by the flagged columns?",
)
def precision_recall_f1_swapped(y, y_hat):
    return _rates(y_hat, y)


@mistake(
    "precision_recall_f1",
    hint="Your F1 is the ordinary mean of the two. What should it be if one of them is near 0?",
)
def precision_recall_f1_arithmetic_mean(y, y_hat):
    p, r, _ = _rates(y, y_hat)
    return p, r, (p + r) / 2


@mistake(
    "precision_recall_f1",
    hint="Your F1 is the geometric mean of the two. Compare it with the table's formula.",
)
def precision_recall_f1_geometric_mean(y, y_hat):
    p, r, _ = _rates(y, y_hat)
    return p, r, np.sqrt(p * r)


@mistake(
    "precision_recall_f1", hint="Your F1 is half what it should be. Would a perfect detector get 1?"
)
def precision_recall_f1_factor_two_missing(y, y_hat):
    p, r, f1 = _rates(y, y_hat)
    return p, r, f1 / 2


@mistake("precision_recall_f1", hint="You score class 0. Which class is the positive one?")
def precision_recall_f1_wrong_class(y, y_hat):
    return _rates(1 - y, 1 - y_hat)


@mistake(
    "precision_recall_f1",
    hint="You count every agreement as a true positive. Is a pristine column that passes one?",
)
def precision_recall_f1_all_agreements(y, y_hat):
    right, fp, fn = np.sum(y == y_hat), np.sum(y < y_hat), np.sum(y > y_hat)
    return right / (right + fp), right / (right + fn), 2 * right / (2 * right + fp + fn)


@mistake(
    "precision_recall_f1",
    hint="You get NaN from 0/0 when nothing is flagged or there is no defect. What does the "
    "docstring ask for there?",
)
def precision_recall_f1_unguarded(y, y_hat):
    return _rates(y, y_hat, undefined=np.nan)


@mistake(
    "precision_recall_f1",
    hint="Your F1 is NaN when precision and recall are both 0. Which division is still unguarded?",
)
def precision_recall_f1_f1_unguarded(y, y_hat):
    p, r, f1 = _rates(y, y_hat)
    return p, r, f1 if p + r else np.nan


@mistake(
    "precision_recall_f1",
    hint="You return 1 where a ratio is undefined. What does the docstring ask for there?",
)
def precision_recall_f1_one_if_undefined(y, y_hat):
    p, r, f1 = _rates(y, y_hat, undefined=1.0)
    return p, r, f1 if p + r else 0.0


@mistake(
    "precision_recall_f1", hint="You return percentages. What range should the three numbers have?"
)
def precision_recall_f1_percentages(y, y_hat):
    return tuple(100 * rate for rate in _rates(y, y_hat))


@mistake(
    "precision_recall_f1",
    hint="Your F1 is NaN when there are flags and defects, but no hit. Which division is still "
    "unguarded?",
)
def precision_recall_f1_no_hits_unguarded(y, y_hat):
    p, r, f1 = _rates(y, y_hat)
    return p, r, np.nan if y.any() and y_hat.any() and not p else f1


@mistake(
    "precision_recall_f1",
    hint="You divide by zero when there is no hit. What does the docstring ask for there?",
)
def precision_recall_f1_zero_division(y, y_hat):
    p, r, _ = map(float, _rates(y, y_hat))
    return p, r, 2 / (1 / p + 1 / r)


@mistake(
    "precision_recall_f1",
    hint="You divide the hits by the errors alone. Are the hits not among the flags, and among "
    "the defects?",
)
def precision_recall_f1_odds(y, y_hat):
    tp = np.sum(y * y_hat)
    p, r = (tp / errors if errors else 0.0 for errors in (np.sum(y < y_hat), np.sum(y > y_hat)))
    return p, r, 2 * p * r / (p + r) if p + r else 0.0


@mistake(
    "precision_recall_f1",
    hint="Your F1 divides by the precision alone, and then adds the recall. Check your brackets.",
)
def precision_recall_f1_sum_not_bracketed(y, y_hat):
    p, r, _ = _rates(y, y_hat)
    return p, r, 3 * r


@mistake(
    "precision_recall_f1",
    hint="Your first number is the accuracy. Which columns does precision ask about?",
)
def precision_recall_f1_accuracy_for_precision(y, y_hat):
    p, r = np.mean(y == y_hat), _rates(y, y_hat)[1]
    return p, r, 2 * p * r / (p + r) if p + r else 0.0


for part, name, value, hint in [
    (
        "flagged",
        "hits_only",
        "p t",
        "Those are the defects that are flagged. Which other columns are?",
    ),
    (
        "flagged",
        "rates_added",
        "t + f",
        "Each rate is a share of its own class. How large is each class?",
    ),
    (
        "flagged",
        "alarms_of_all",
        "p t + f",
        "The false positive rate applies to pristine columns only. What share are they?",
    ),
    (
        "precision",
        "balanced_classes",
        "t/(t + f)",
        "That holds when half of the columns are defects. Where does p enter?",
    ),
    (
        "precision",
        "recall_for_precision",
        "t",
        "That is the share of defects that are flagged. What share of the flags are defects?",
    ),
    (
        "break_even",
        "pristine_share_dropped",
        "p t",
        "That is the share of all columns that are false alarms. Of which columns is f a share?",
    ),
    (
        "break_even",
        "equal_rates",
        "t",
        "Equal rates give equal counts only in classes of equal size. Which two counts must match?",
    ),
    (
        "flagged",
        "shares_swapped",
        "(1 - p) t + p f",
        "You apply each rate to the other class. Of which columns is t a share?",
    ),
    (
        "flagged",
        "misses_added",
        "p t + (1 - p) (1 - f)",
        "That is the share of right decisions. Which pristine columns are flagged?",
    ),
    (
        "precision",
        "hits_not_weighted",
        "t/(p t + (1 - p) f)",
        "Your top is a share of the defects, and your bottom a share of all columns. What share "
        "of all columns are hits?",
    ),
    (
        "precision",
        "false_share",
        "(1 - p) f/(p t + (1 - p) f)",
        "That is the share of flags that are false. Which flags does precision count?",
    ),
    (
        "break_even",
        "half_of_hits",
        "p t/(2 (1 - p))",
        "There the false alarms are half as many as the hits. What share of all flags are they?",
    ),
    (
        "break_even",
        "twice_the_hits",
        "2 p t/(1 - p)",
        "There the false alarms are twice as many as the hits. What share of all flags are they?",
    ),
]:
    wrong_answer("precision_from_rates", name, value, part=part, hint=hint)

# Thresholds

for part, name, value, hint in [
    (
        "if_flagged",
        "alarm_on_a_defect",
        "s a",
        "A flag is a false alarm only if the column is pristine. How likely is that?",
    ),
    (
        "if_flagged",
        "always_paid",
        "a",
        "A right flag costs nothing. How likely is this one to be wrong?",
    ),
    (
        "if_passed",
        "miss_on_pristine",
        "(1 - s) m",
        "Passing is a miss only if the column is a defect. How likely is that?",
    ),
    (
        "threshold",
        "costs_swapped",
        "m/(a + m)",
        "Your threshold rises as misses get dearer. Should you then flag more columns or fewer?",
    ),
    (
        "threshold",
        "odds",
        "a/m",
        "That can exceed 1, so it is the odds and not the probability. Did you keep every s when "
        "solving?",
    ),
    (
        "if_passed",
        "always_missed",
        "m",
        "Passing a pristine column costs nothing. How likely is this one to be a defect?",
    ),
    (
        "threshold",
        "sign_slip",
        "a/(m - a)",
        "Try equal costs. Did a sign change when you gathered the terms in s?",
    ),
    (
        "threshold",
        "other_sign_slip",
        "a/(a - m)",
        "That is negative when misses are dear. Did a sign change when you gathered the terms "
        "in s?",
    ),
]:
    wrong_answer("cost_rule", name, value, part=part, hint=hint)


def _errors(reference, threshold):
    flagged = reference.survey.score >= threshold
    return np.array([np.sum(flagged > reference.survey.y), np.sum(flagged < reference.survey.y)])


for part, name, value, hint in [
    (
        "threshold",
        "costs_swapped",
        lambda r: 1 - r.survey_costs["threshold"],
        "A miss is the dearer error. Should the threshold then be high or low?",
    ),
    (
        "threshold",
        "odds",
        lambda r: r.alarm_minutes / r.miss_minutes,
        "That is the ratio of the costs. Are the two expected costs exactly equal at that score?",
    ),
    (
        "at_half",
        "errors_counted",
        lambda r: _errors(r, 0.5).sum(),
        "That is the number of errors. What does each kind cost?",
    ),
    (
        "at_half",
        "errors_swapped",
        lambda r: _errors(r, 0.5) @ [r.miss_minutes, r.alarm_minutes],
        "You charge each error at the other's price. Is a missed defect FP or FN?",
    ),
    (
        "at_threshold",
        "misses_only",
        lambda r: _errors(r, r.survey_costs["threshold"])[1] * r.miss_minutes,
        "That is the cost of the misses alone. What else does a low threshold bring?",
    ),
]:
    wrong_answer("survey_costs", name, value, part=part, hint=hint)


def _cost_slip(part, total):
    """`total(false alarms, misses, hits, alarm's cost, miss's cost)` at this part's threshold."""

    def value(r):
        alarms, misses = _errors(r, 0.5 if part == "at_half" else r.survey_costs["threshold"])
        wrong = total(alarms, misses, r.survey.y.sum() - misses, r.alarm_minutes, r.miss_minutes)
        return _unless_close(wrong, r.survey_costs[part])

    return value


for part in ("at_half", "at_threshold"):
    for name, total, hint in [
        (
            "hits_charged",
            lambda fp, fn, tp, a, m: a * (fp + tp) + m * fn,
            "You charge for every flag. What does a right decision cost?",
        ),
        (
            "alarms_only",
            lambda fp, fn, tp, a, m: a * fp if fp else a * fp + m * fn,
            "That is the cost of the false alarms alone. Which other error is there?",
        ),
        (
            "mean_cost",
            lambda fp, fn, tp, a, m: (a * fp + m * fn) / 2000,
            "That is the mean cost of a column. What is the total?",
        ),
    ]:
        wrong_answer(
            "survey_costs", f"{part}_{name}", _cost_slip(part, total), part=part, hint=hint
        )


def _cheapest(y, score, alarm, miss, candidates=None, reaches=np.greater_equal, pick=np.argmin):
    candidates = np.append(np.unique(score), np.inf) if candidates is None else candidates
    flagged = reaches(score, candidates[:, None])
    return candidates[pick(alarm * (flagged @ (1 - y)) + miss * (~flagged @ y))]


@mistake(
    "cheapest_threshold",
    hint="You charge each error at the other's price. Is a flagged pristine column an alarm or a "
    "miss?",
)
def cheapest_threshold_costs_swapped(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, miss_cost, alarm_cost)


@mistake(
    "cheapest_threshold", hint="You minimise the number of errors. Where do the two costs come in?"
)
def cheapest_threshold_costs_ignored(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, 1, 1)


@mistake(
    "cheapest_threshold",
    hint="Your threshold is one score too low. Is a column whose score equals the threshold "
    "flagged?",
)
def cheapest_threshold_strictly_above(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.unique(score), reaches=np.greater)


@mistake(
    "cheapest_threshold",
    hint="Every threshold that you try flags at least one column. What if flagging none is "
    "cheapest?",
)
def cheapest_threshold_always_flags(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.unique(score))


@mistake(
    "cheapest_threshold",
    hint="You weight the two error rates, as if the classes were equally large. Is the cost paid "
    "for each rate or for each column?",
)
def cheapest_threshold_rates_not_counts(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost / np.sum(1 - y), miss_cost / np.sum(y))


@mistake(
    "cheapest_threshold",
    hint="You use the rule for calibrated probabilities and ignore the data. Are these scores "
    "probabilities?",
)
def cheapest_threshold_rule_not_data(y, score, alarm_cost, miss_cost):
    return alarm_cost / (alarm_cost + miss_cost)


@mistake(
    "cheapest_threshold",
    hint="You search a fixed grid from 0 to 1. At which thresholds can the flags really change?",
)
def cheapest_threshold_fixed_grid(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.linspace(0, 1, 101))


@mistake(
    "cheapest_threshold", hint="You return the least cost itself. Which threshold achieves it?"
)
def cheapest_threshold_cost_returned(y, score, alarm_cost, miss_cost):
    flagged = score >= _cheapest(y, score, alarm_cost, miss_cost)
    return np.where(y, miss_cost, alarm_cost) @ (flagged != y)


@mistake(
    "cheapest_threshold",
    hint="You count a defect whose score equals the threshold as missed. Is it flagged?",
)
def cheapest_threshold_boundary_missed(y, score, alarm_cost, miss_cost):
    tried = np.append(score, np.inf)[:, None]
    alarms, misses = (score >= tried) @ (1 - y), (score <= tried) @ y
    return tried[np.argmin(alarm_cost * alarms + miss_cost * misses), 0]


@mistake(
    "cheapest_threshold",
    hint="You charge nothing for a pristine column whose score equals the threshold. Is it "
    "flagged?",
)
def cheapest_threshold_boundary_free(y, score, alarm_cost, miss_cost):
    tried = np.append(score, np.inf)[:, None]
    alarms, misses = (score > tried) @ (1 - y), (score < tried) @ y
    return tried[np.argmin(alarm_cost * alarms + miss_cost * misses), 0]


@mistake(
    "cheapest_threshold",
    hint="You return the threshold with the greatest cost. Which way round is your comparison?",
)
def cheapest_threshold_dearest(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, pick=np.argmax)


@mistake(
    "cheapest_threshold",
    hint="Every threshold that you try lets at least one column pass. What if flagging all is "
    "cheapest?",
)
def cheapest_threshold_never_flags_all(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.append(np.unique(score)[1:], np.inf))


@mistake(
    "cheapest_threshold",
    by_symptom=True,
    hint="You go wrong when scores are tied. If you move one column at a time, can a threshold "
    "make every such cut?",
)
def cheapest_threshold_cuts_through_ties(y, score, alarm_cost, miss_cost):
    rank = _cheapest(y, _untied(score), alarm_cost, miss_cost)
    return np.inf if np.isinf(rank) else np.sort(score)[int(rank)]


@mistake(
    "cheapest_threshold",
    hint="You return the position of the best threshold among those that you tried. What is its "
    "value?",
)
def cheapest_threshold_index_returned(y, score, alarm_cost, miss_cost):
    tried = np.append(np.unique(score), np.inf)
    return np.argmax(tried == _cheapest(y, score, alarm_cost, miss_cost))


@mistake(
    "cheapest_threshold",
    hint="You search an even grid, which can step over the best cut. At which thresholds can the "
    "flags really change?",
)
def cheapest_threshold_even_grid(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.linspace(score.min(), score.max(), 100))


# Rankings


def _sweep(y, score, reaches=np.greater_equal):
    """False and true positives at each distinct score, from the highest down."""
    flagged = reaches(score, np.unique(score)[::-1, None])
    return flagged @ (1 - y), flagged @ y


def _roc(y, score, reaches=np.greater_equal):
    fp, tp = _sweep(y, score, reaches)
    return np.append(0, fp / np.sum(1 - y)), np.append(0, tp / np.sum(y))


def _untied(score, way=1):
    """Ranks in which tied scores are ordered by their position."""
    return np.lexsort((way * np.arange(len(score)), score)).argsort()


@mistake(
    "roc_points",
    hint="You return the true positive rates first. Which comes first in the docstring?",
)
def roc_points_swapped(y, score):
    return _roc(y, score)[::-1]


@mistake(
    "roc_points",
    hint="Your curve lacks its first point. What are the rates when nothing is flagged?",
)
def roc_points_no_origin(y, score):
    return tuple(rates[1:] for rates in _roc(y, score))


@mistake(
    "roc_points",
    hint="Your curve never reaches (1, 1). Is a column whose score equals the threshold flagged?",
)
def roc_points_strictly_above(y, score):
    return _roc(y, score, np.greater)


@mistake(
    "roc_points",
    hint="You make a step for each column, even among tied scores. Could any threshold separate "
    "those?",
)
def roc_points_ties_split(y, score):
    return _roc(y, _untied(score))


@mistake(
    "roc_points",
    hint="You split tied scores into a step for each column. Could any threshold separate those?",
)
def roc_points_ties_split_in_order(y, score):
    return _roc(y, _untied(score, -1))


@mistake(
    "roc_points",
    hint="Tied scores repeat the same point in your curve. How many points should each distinct "
    "score give?",
)
def roc_points_repeated(y, score):
    repeats = np.append(1, np.unique(score, return_counts=True)[1][::-1])
    return tuple(np.repeat(rates, repeats) for rates in _roc(y, score))


@mistake(
    "roc_points",
    hint="After (0, 0) your thresholds rise. `np.unique` sorts upwards: which score should come "
    "first?",
)
def roc_points_thresholds_rise(y, score):
    return tuple(np.append(0, rates[:0:-1]) for rates in _roc(y, score))


@mistake(
    "roc_points",
    hint="You flag the lowest scores first. Does a high or a low score stand for a defect?",
)
def roc_points_lowest_first(y, score):
    return _roc(y, -score)


@mistake(
    "roc_points",
    hint="You divide by the number of all columns. Of which columns is each rate a share?",
)
def roc_points_shares_of_all(y, score):
    return tuple(np.append(0, counts / len(y)) for counts in _sweep(y, score))


@mistake(
    "roc_points",
    hint="You divide the false positives by the number of all columns. Of which columns is that "
    "rate a share?",
)
def roc_points_alarms_of_all(y, score):
    false_rate, true_rate = _roc(y, score)
    return false_rate * np.mean(1 - y), true_rate


@mistake(
    "roc_points",
    hint="You divide each count by the size of the other class. Where should the curve end?",
)
def roc_points_totals_swapped(y, score):
    fp, tp = _sweep(y, score)
    return np.append(0, fp / y.sum()), np.append(0, tp / np.sum(1 - y))


@mistake("roc_points", hint="You return counts of columns. What turns each into a rate?")
def roc_points_counts(y, score):
    return tuple(np.append(0, counts) for counts in _sweep(y, score))


@mistake(
    "roc_points",
    hint="You divide the false positives by the number of flags. Of which columns is that rate a "
    "share?",
)
def roc_points_share_of_flags(y, score):
    fp, tp = _sweep(y, score)
    return np.append(0, fp / (fp + tp)), np.append(0, tp / y.sum())


@mistake(
    "roc_points", hint="You add (1, 1) at the end. Which point does the lowest score already give?"
)
def roc_points_end_repeated(y, score):
    return tuple(np.append(rates, 1) for rates in _roc(y, score))


@mistake("roc_points", hint="Your curve runs from (1, 1) down to (0, 0). Which point comes first?")
def roc_points_backwards(y, score):
    return tuple(rates[::-1] for rates in _roc(y, score))


for part, name, value, hint in [
    (
        "pairs",
        "all_pairs",
        28,
        "That counts every pair of columns. Which pairs have one column of each class?",
    ),
    (
        "wins",
        "tie_lost",
        lambda r: r.auc_by_hand["wins"] - 0.5,
        "One pair has equal scores, and you gave it nothing. What is a tie worth?",
    ),
    (
        "wins",
        "tie_won",
        lambda r: r.auc_by_hand["wins"] + 0.5,
        "One pair has equal scores, and you gave it a whole win. What is a tie worth?",
    ),
    (
        "auc",
        "reversed",
        lambda r: 1 - r.auc_by_hand["auc"],
        "That is the share of pairs that the pristine column wins. Who should score higher?",
    ),
    (
        "pairs",
        "columns_counted",
        8,
        "That is the number of columns. With how many pristine columns can each defect be paired?",
    ),
    (
        "pairs",
        "both_orders",
        30,
        "You count each pair twice. Does the order within a pair matter?",
    ),
]:
    wrong_answer("auc_by_hand", name, value, part=part, hint=hint)


def _auc(y, score, tie=0.5):
    leads = score[y == 1, None] - score[y == 0]
    return np.mean(leads > 0) + tie * np.mean(leads == 0)


_TIES_BY_POSITION = (
    "Your sort breaks ties by position, so the order of the rows changes your result. {}"
)


@mistake(
    "roc_auc",
    hint="You give a tied pair nothing. What should a detector score that gives every column the "
    "same score?",
)
def roc_auc_ties_lost(y, score):
    return _auc(y, score, tie=0)


@mistake(
    "roc_auc",
    hint="You count a tied pair as a win. What should a detector score that gives every column the "
    "same score?",
)
def roc_auc_ties_won(y, score):
    return _auc(y, score, tie=1)


@mistake("roc_auc", hint=_TIES_BY_POSITION.format("Which rank should equal scores share?"))
def roc_auc_ties_by_position(y, score):
    return _auc(y, _untied(score))


@mistake("roc_auc", hint=_TIES_BY_POSITION.format("How many steps should equal scores make?"))
def roc_auc_ties_by_position_downwards(y, score):
    return _auc(y, _untied(score, -1))


@mistake("roc_auc", hint=_TIES_BY_POSITION.format("How many steps should equal scores make?"))
def roc_auc_ties_as_sorted_downwards(y, score):
    return _auc(y, -np.argsort(-score).argsort())


@mistake(
    "roc_auc",
    hint="You take `argsort` for ranks. It lists the rows in order; what gives a row's place?",
)
def roc_auc_order_as_ranks(y, score):
    positives = y.sum()
    wins = np.sum(np.argsort(score)[y == 1] + 1) - positives * (positives + 1) / 2
    return wins / (positives * (len(y) - positives))


# numpy's default sort is not stable, so it orders ties in yet other ways.
@mistake("roc_auc", hint=_TIES_BY_POSITION.format("What is a tied pair worth?"))
def roc_auc_ties_as_sorted(y, score):
    return _auc(y, np.argsort(score).argsort())


@mistake(
    "roc_auc",
    hint="You get 1 − AUC: the area above the curve. Which class should have the higher score?",
)
def roc_auc_reversed(y, score):
    return 1 - _auc(y, score)


@mistake(
    "roc_auc",
    hint="Your area is negative. In which direction does the false positive rate run when you "
    "integrate?",
)
def roc_auc_negative_area(y, score):
    return -_auc(y, score)


@mistake(
    "roc_auc",
    hint="You never go below 0.5. What should a detector score that ranks the wrong way round?",
)
def roc_auc_folded(y, score):
    return max(_auc(y, score), 1 - _auc(y, score))


@mistake(
    "roc_auc",
    hint="You turn the scores into flags at 0.5 first. How many thresholds does the ROC curve use?",
)
def roc_auc_thresholded(y, score):
    return _auc(y, 1.0 * (score >= 0.5))


@mistake("roc_auc", hint="You divide the wins by N². How many pairs have one column of each class?")
def roc_auc_all_pairs(y, score):
    return _auc(y, score) * y.mean() * (1 - y.mean())


@mistake("roc_auc", hint="You return the number of wins. What turns it into a probability?")
def roc_auc_wins_not_share(y, score):
    return _auc(y, score) * y.sum() * np.sum(1 - y)


@mistake(
    "roc_auc",
    hint="Your rank sum is one too low for each defect. Does your formula expect ranks from 0 or "
    "from 1?",
)
def roc_auc_ranks_from_zero(y, score):
    return _auc(y, score) - 1 / np.sum(1 - y)


@mistake(
    "roc_auc",
    hint="You lose the area of the first step when the top scores are tied. Where does the curve "
    "start?",
)
def roc_auc_no_origin(y, score):
    x, height = _roc(y, score)
    return _auc(y, score) - x[1] * height[1] / 2


@mistake(
    "roc_auc",
    hint="A tied pair gets a whole win and then a half as well. Does your test for a win include "
    "equal scores?",
)
def roc_auc_ties_counted_twice(y, score):
    return _auc(y, score, tie=1.5)


@mistake("roc_auc", hint="You leave tied pairs out of the count. What is a tie worth?")
def roc_auc_ties_left_out(y, score):
    wins, losses = _auc(y, score, tie=0), _auc(y, -score, tie=0)
    return wins / (wins + losses)


@mistake(
    "roc_auc",
    hint="You average the true positive rates, as if all the steps were equally wide. How wide "
    "is each?",
)
def roc_auc_mean_height(y, score):
    return _roc(y, score)[1].mean()


@mistake("roc_auc", hint="Your area is twice too large. What is the area of a trapezium?")
def roc_auc_half_missing(y, score):
    return 2 * _auc(y, score)


def _steps(y, score):
    """The recall that each step gains, and its precision."""
    fp, tp = _sweep(y, score)
    return np.diff(tp, prepend=0) / y.sum(), tp / (tp + fp)


@mistake(
    "average_precision",
    hint="You give every threshold the same weight. What does the formula multiply each precision "
    "by?",
)
def average_precision_plain_mean(y, score):
    return _steps(y, score)[1].mean()


@mistake(
    "average_precision",
    hint="You add up trapezia. Which single precision does the formula use for each step?",
)
def average_precision_trapezia(y, score):
    gains, precision = _steps(y, score)
    return gains @ (precision + np.append(1, precision[:-1])) / 2


@mistake(
    "average_precision",
    hint="You leave out the first step. What is the recall before the highest score is flagged?",
)
def average_precision_first_step_lost(y, score):
    gains, precision = _steps(y, score)
    return gains[1:] @ precision[1:]


@mistake(
    "average_precision",
    hint="You pair each gain in recall with the precision before the step. Which index does P "
    "have?",
)
def average_precision_previous_precision(y, score):
    gains, precision = _steps(y, score)
    return gains @ np.append(1, precision[:-1])


@mistake(
    "average_precision", hint=_TIES_BY_POSITION.format("How many steps should equal scores make?")
)
def average_precision_ties_split(y, score):
    return np.dot(*_steps(y, _untied(score, -1)))


@mistake(
    "average_precision", hint=_TIES_BY_POSITION.format("Could any threshold separate equal scores?")
)
def average_precision_ties_split_backwards(y, score):
    return np.dot(*_steps(y, _untied(score)))


@mistake("average_precision", hint="You flag the lowest scores first. Where does the sweep start?")
def average_precision_lowest_first(y, score):
    return np.dot(*_steps(y, -score))


@mistake(
    "average_precision",
    hint="You weight each precision by the whole recall so far. Does the previous recall get "
    "updated, and subtracted?",
)
def average_precision_recall_not_gain(y, score):
    gains, precision = _steps(y, score)
    return np.cumsum(gains) @ precision


@mistake(
    "average_precision",
    hint="You weight each precision by the number of defects gained. What turns that into recall?",
)
def average_precision_hits_not_recall(y, score):
    return np.dot(*_steps(y, score)) * y.sum()


@mistake(
    "average_precision",
    hint="You weight each recall by the change in precision. Which of the two does the formula "
    "take differences of?",
)
def average_precision_roles_swapped(y, score):
    gains, precision = _steps(y, score)
    return np.cumsum(gains) @ np.diff(precision, prepend=0)


@mistake(
    "average_precision",
    hint="You replace each precision by the best one that follows, as some benchmarks do. Does "
    "this formula?",
)
def average_precision_interpolated(y, score):
    gains, precision = _steps(y, score)
    return gains @ np.maximum.accumulate(precision[::-1])[::-1]


@mistake(
    "average_precision",
    hint="Each of your steps leaves out the columns at its own score. Is a score that equals the "
    "threshold flagged?",
)
def average_precision_strictly_above(y, score):
    gains, precision = _steps(y, score)
    return gains[:-1] @ precision[:-1]


@mistake(
    "average_precision",
    hint="Your thresholds rise, so the recall falls at each step. `np.unique` sorts upwards: "
    "which score should come first?",
)
def average_precision_thresholds_rise(y, score):
    gains, precision = _steps(y, score)
    return np.diff(np.cumsum(gains)[::-1], prepend=0) @ precision[::-1]


for part, label, name, hint in [
    (
        "balanced",
        "a",
        "both_stay",
        "Each pristine column is as likely to be flagged as before, and there are 49 times as many "
        "for each defect. Which ratio feels that?",
    ),
    (
        "balanced",
        "b",
        "both_fall",
        "One of the two is worked out from the true defects alone. Can extra pristine columns "
        "change it?",
    ),
    (
        "balanced",
        "d",
        "recall_falls",
        "Extra pristine columns add false positives, not misses. Which formula holds FP?",
    ),
    (
        "low_auc",
        "b",
        "uninformative",
        "Scores that say nothing win about half of the pairs. What does it take to lose nearly all "
        "of them?",
    ),
    (
        "low_auc",
        "c",
        "bad_threshold",
        "The AUC covers all thresholds at once. Can the choice of one change it?",
    ),
    (
        "low_auc",
        "d",
        "too_rare",
        "Both axes of the ROC are shares within one class. Did rarity move the AUC in the figure?",
    ),
    (
        "squared",
        "a",
        "auc_changes",
        "The AUC depends only on which column of a pair scores higher. Does squaring change that "
        "between 0 and 1?",
    ),
    (
        "squared",
        "b",
        "fixed_threshold_safe",
        "Follow a defect with a score of 0.6. Is it flagged before, and after?",
    ),
    (
        "squared",
        "c",
        "ap_changes",
        "The sweep flags the columns in order of score. Does that order change?",
    ),
    (
        "squared",
        "d",
        "least_cost_changes",
        "Is there a set of flags that some threshold gave before, and none gives now?",
    ),
    (
        "squared",
        "e",
        "best_threshold_stays",
        "The best cut lies between the same two columns. Are their scores the same numbers?",
    ),
]:
    wrong_answer("ranking_claims", name, label, part=part, hint=hint)

# Masks


def _over(top, bottom, empty=1.0):
    return top / bottom if bottom else empty


def _dice(a, b, empty=1.0):
    return _over(2 * np.sum(a & b), a.sum() + b.sum(), empty)


def _iou(a, b, empty=1.0):
    return _over(np.sum(a & b), np.sum(a | b), empty)


_EMPTY_ZERO = (
    "You return 0 for two empty masks. If there is no defect and none is marked, is the prediction "
    "wrong?"
)
_EMPTY_NAN = "You get NaN from 0/0 for two empty masks. What does the docstring ask for there?"
_EITHER_EMPTY = (
    "You return 1 as soon as one mask is empty. Is missing every defect a perfect result?"
)
_SMOOTHED = (
    "You add 1 to the top and the bottom, which shifts every result. Can you treat the empty case "
    "on its own?"
)
_ACCURACY = (
    "That is the pixel accuracy, which counts the shared background. Which pixels does the formula "
    "count?"
)
_BY_ROW = "You score each row or slice and then average. Over which pixels should the counts run?"


@mistake(
    "dice", hint="Your value is half the Dice coefficient. What should two identical masks score?"
)
def dice_factor_two_missing(a, b):
    return _over(np.sum(a & b), a.sum() + b.sum())


@mistake("dice", hint="That is the IoU. What does Dice divide by?")
def dice_is_iou(a, b):
    return _iou(a, b)


@mistake(
    "dice",
    hint="You divide by the union: for booleans, `a + b` means 'or'. How often should a shared "
    "pixel count in |A| + |B|?",
)
def dice_union_below(a, b):
    return _over(2 * np.sum(a & b), np.sum(a | b))


@mistake("dice", hint="You divide by the number of all pixels. Does |A| count the background?")
def dice_array_sizes(a, b):
    return 2 * np.sum(a & b) / (a.size + b.size)


@mistake(
    "dice",
    hint="Your overlap includes the shared background. Is `a == b` the same as 'in both masks'?",
)
def dice_background_overlap(a, b):
    return _over(2 * np.sum(a == b), a.sum() + b.sum())


@mistake(
    "dice",
    hint="That is the Dice loss, which is 0 for a perfect mask. What should the coefficient be "
    "there?",
)
def dice_loss(a, b):
    return 1 - _dice(a, b)


@mistake("dice", hint=_EMPTY_ZERO)
def dice_empty_is_zero(a, b):
    return _dice(a, b, 0.0)


@mistake("dice", hint=_EMPTY_NAN)
def dice_empty_unguarded(a, b):
    return _dice(a, b, np.nan)


@mistake("dice", hint=_EITHER_EMPTY)
def dice_either_empty(a, b):
    return _dice(a, b) if a.any() and b.any() else 1.0


@mistake("dice", hint=_SMOOTHED)
def dice_smoothed(a, b):
    return (2 * np.sum(a & b) + 1) / (a.sum() + b.sum() + 1)


@mistake("dice", hint=_BY_ROW)
def dice_mean_of_rows(a, b):
    return np.mean(list(map(_dice, np.atleast_2d(a), np.atleast_2d(b))))


@mistake("dice", hint="Your overlap holds every pixel of either mask. Does ∩ mean 'and', or 'or'?")
def dice_union_on_top(a, b):
    return _over(2 * np.sum(a | b), a.sum() + b.sum())


@mistake(
    "dice", hint="You take `len` for the size of a mask. Does |A| count rows, or marked pixels?"
)
def dice_lengths(a, b):
    return 2 * np.sum(a & b) / (len(a) + len(b))


@mistake("dice", hint="You divide by |A| alone, and then add |B|. Check your brackets.")
def dice_sum_not_bracketed(a, b):
    return 2 * np.sum(a & b) / a.sum() + b.sum() if a.any() or b.any() else 1.0


@mistake(
    "dice",
    hint="You return 1 whenever the overlap is empty. Are two masks that never meet a perfect "
    "match?",
)
def dice_no_overlap_is_one(a, b):
    return _dice(a, b) or 1.0


@mistake(
    "iou",
    hint="You divide by |A| + |B|, which counts shared pixels twice. How often does the union "
    "count them?",
)
def iou_overlap_counted_twice(a, b):
    return _over(np.sum(a & b), a.sum() + b.sum())


@mistake("iou", hint="That is the Dice coefficient. What does the IoU divide by?")
def iou_is_dice(a, b):
    return _dice(a, b)


@mistake(
    "iou",
    hint="You divide by the first mask alone. Should pixels that only the other mask covers be "
    "free?",
)
def iou_one_mask_below(a, b):
    return _over(np.sum(a & b), a.sum())


@mistake(
    "iou",
    hint="You take the overlap away twice: for booleans, `a + b` already means 'or'. What is left "
    "in your denominator?",
)
def iou_overlap_removed_twice(a, b):
    return _over(np.sum(a & b), np.sum(a ^ b))


@mistake("iou", hint=_ACCURACY)
def iou_pixel_accuracy(a, b):
    return np.mean(a == b)


@mistake("iou", hint="Your ratio is upside down. Can an IoU exceed 1?")
def iou_inverted(a, b):
    return _over(np.sum(a | b), np.sum(a & b))


@mistake("iou", hint=_EMPTY_ZERO)
def iou_empty_is_zero(a, b):
    return _iou(a, b, 0.0)


@mistake("iou", hint=_EMPTY_NAN)
def iou_empty_unguarded(a, b):
    return _iou(a, b, np.nan)


@mistake("iou", hint=_EITHER_EMPTY)
def iou_either_empty(a, b):
    return _iou(a, b) if a.any() and b.any() else 1.0


@mistake(
    "iou",
    hint="You return 1 whenever the overlap is empty. Are two masks that never meet a perfect "
    "match?",
)
def iou_no_overlap_is_one(a, b):
    return _iou(a, b) or 1.0


@mistake("iou", hint=_SMOOTHED)
def iou_smoothed(a, b):
    return (np.sum(a & b) + 1) / (np.sum(a | b) + 1)


@mistake(
    "iou",
    hint="Your overlap includes the shared background. Is `a == b` the same as 'in both masks'?",
)
def iou_background_overlap(a, b):
    return _over(np.sum(a == b), np.sum(a | b))


@mistake("iou", hint="You keep Dice's factor of 2. What should two identical masks score?")
def iou_doubled(a, b):
    return _over(2 * np.sum(a & b), np.sum(a | b))


@mistake("iou", hint="You divide by the number of all pixels. Does the union hold the background?")
def iou_array_size(a, b):
    return np.mean(a & b) if a.any() or b.any() else 1.0


@mistake("iou", hint=_BY_ROW)
def iou_mean_of_rows(a, b):
    return np.mean(list(map(_iou, np.atleast_2d(a), np.atleast_2d(b))))


for part, name, value, hint in [
    (
        "sizes",
        "union_only",
        "U",
        "The union counts a shared pixel once. How often does |A| + |B| count it?",
    ),
    (
        "sizes",
        "overlap_subtracted",
        "U - I",
        "Those are the pixels in exactly one mask. Is |A| + |B| more or less than the union?",
    ),
    ("dice", "doubled", "2 J", "Try two identical masks. Does your formula give 1?"),
    (
        "dice",
        "factor_two_missing",
        "J/(1 + J)",
        "Try two identical masks. Which factor of the Dice formula is lost?",
    ),
    (
        "dice",
        "direction_reversed",
        "J/(2 - J)",
        "That makes Dice smaller than the IoU. Which is larger in the figure?",
    ),
    ("iou", "sign_slip", "D/(2 + D)", "Try D = 1. Did a sign change when you gathered the terms?"),
    ("iou", "halved", "D/2", "Try two identical masks. Does your formula give 1?"),
    (
        "sizes",
        "overlap_added_twice",
        "U + 2 I",
        "That counts a shared pixel three times. How often does the union count it already?",
    ),
    (
        "dice",
        "inverse_given",
        "(1 + J)/(2 J)",
        "Your ratio is upside down. What should Dice be when J is near 0?",
    ),
    (
        "iou",
        "negative",
        "D/(D - 2)",
        "Try D = 1. Can an IoU be negative?",
    ),
    (
        "iou",
        "not_inverted",
        "2 D/(1 + D)",
        "That is the same conversion again, with the letter changed. Can you solve it for J?",
    ),
]:
    wrong_answer("overlap_identity", name, value, part=part, hint=hint)

for part, name, value, hint in [
    (
        "steady_dice",
        "factor_two_missing",
        lambda r: r.steady_overlaps.mean() / 200,
        "That is half the Dice coefficient. What would two identical masks score?",
    ),
    (
        "steady_iou",
        "overlap_counted_twice",
        lambda r: r.steady_overlaps.mean() / 200,
        "You took 200 pixels for the union. How often does it count a shared pixel?",
    ),
    (
        "erratic_iou",
        "pooled",
        lambda r: r.erratic_overlaps.sum() / (400 - r.erratic_overlaps.sum()),
        "You pooled the images, or converted the mean Dice. Is the IoU of a mean the mean of the "
        "IoUs?",
    ),
    (
        "erratic_dice",
        "erratic_factor_two_missing",
        lambda r: r.erratic_overlaps.mean() / 200,
        "That is half the Dice coefficient. What would two identical masks score?",
    ),
    (
        "erratic_iou",
        "erratic_overlap_counted_twice",
        lambda r: r.erratic_overlaps.mean() / 200,
        "You took 200 pixels for the union. How often does it count a shared pixel?",
    ),
    (
        "steady_iou",
        "one_mask_below",
        lambda r: r.steady_overlaps.mean() / 100,
        "You divide by the size of one mask. How many pixels do the two cover together?",
    ),
]:
    wrong_answer("leaderboard", name, value, part=part, hint=hint)

# Several classes


def _by_class(counts):
    """Each class's precision, recall and F1."""
    hits, predicted, true = np.diag(counts), counts.sum(axis=0), counts.sum(axis=1)
    return [hits / np.maximum(total, 0.5) for total in (predicted, true, (predicted + true) / 2)]


def _accuracy(counts):
    return counts.trace() / counts.sum()


@mistake(
    "macro_micro_f1",
    hint="Your two averages have changed places. In which does every class count equally?",
)
def macro_micro_f1_swapped(counts):
    return _accuracy(counts), _by_class(counts)[2].mean()


@mistake(
    "macro_micro_f1",
    hint="You average precision and recall first, then form one F1. What does the macro average "
    "take the mean of?",
)
def macro_micro_f1_of_mean_rates(counts):
    p, r, _ = np.mean(_by_class(counts), axis=1)
    return 2 * p * r / (p + r), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="Your macro average weights each class by its size. How much should a rare class count?",
)
def macro_micro_f1_weighted_macro(counts):
    return np.average(_by_class(counts)[2], weights=counts.sum(axis=1)), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="Your micro average is a weighted mean of the classes' F1. What is added up before the "
    "formula is applied?",
)
def macro_micro_f1_weighted_micro(counts):
    f1 = _by_class(counts)[2]
    return f1.mean(), np.average(f1, weights=counts.sum(axis=1))


@mistake(
    "macro_micro_f1",
    hint="Your macro average is the mean recall. Where in the matrix are a class's false "
    "positives?",
)
def macro_micro_f1_mean_recall(counts):
    return _by_class(counts)[1].mean(), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="Your FP and FN include the diagonal. What must come off a column's total to leave its "
    "errors?",
)
def macro_micro_f1_hits_among_errors(counts):
    f1, micro = _by_class(counts)[2], _accuracy(counts)
    return np.mean(f1 / (1 + f1)), micro / (1 + micro)


@mistake(
    "macro_micro_f1",
    hint="You leave an empty class out of the mean. What does the docstring say about it?",
)
def macro_micro_f1_empty_class_skipped(counts):
    is_present = counts.sum(axis=0) + counts.sum(axis=1) > 0
    return _by_class(counts)[2][is_present].mean(), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="An empty class gives you 0/0, and the NaN spreads to the mean. What is that class's F1?",
)
def macro_micro_f1_unguarded(counts):
    return np.mean(2 * np.diag(counts) / (counts.sum(0) + counts.sum(1))), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="You leave a class with no true positives out of the mean. What does the docstring say "
    "about it?",
)
def macro_micro_f1_hitless_class_skipped(counts):
    f1 = _by_class(counts)[2]
    return f1[f1 > 0].mean(), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="You give an empty class an F1 of 1, as for two empty masks. What does this docstring "
    "say?",
)
def macro_micro_f1_empty_class_is_one(counts):
    is_absent = counts.sum(axis=0) + counts.sum(axis=1) == 0
    return np.mean(_by_class(counts)[2] + is_absent), _accuracy(counts)


@mistake(
    "macro_micro_f1", hint="You leave out class 0. Over which classes does the docstring average?"
)
def macro_micro_f1_class_zero_left_out(counts):
    hits, sizes = np.diag(counts), counts.sum(axis=0) + counts.sum(axis=1)
    return _by_class(counts)[2][1:].mean(), 2 * hits[1:].sum() / sizes[1:].sum()


@mistake(
    "macro_micro_f1",
    hint="Your micro average counts each error once. For how many classes is a wrong prediction "
    "an FP or an FN?",
)
def macro_micro_f1_errors_counted_once(counts):
    micro = _accuracy(counts)
    return _by_class(counts)[2].mean(), 2 * micro / (1 + micro)


@mistake("macro_micro_f1", hint="Your macro value is the sum over the classes. Can an F1 exceed 1?")
def macro_micro_f1_sum_not_mean(counts):
    return _by_class(counts)[2].sum(), _accuracy(counts)


@mistake(
    "macro_micro_f1",
    hint="Your macro average is the mean precision. Where in the matrix are a class's false "
    "negatives?",
)
def macro_micro_f1_mean_precision(counts):
    return _by_class(counts)[0].mean(), _accuracy(counts)


def _each_auc(y, scores, tie=0.5):
    return np.array([_auc(1 * (y == k), score, tie) for k, score in enumerate(scores.T)])


@mistake(
    "one_vs_rest_auc",
    hint="You return the macro average. How many values does the docstring ask for?",
)
def one_vs_rest_auc_averaged(y, scores):
    return _each_auc(y, scores).mean()


@mistake(
    "one_vs_rest_auc",
    hint="You rank by the winning class alone, which throws the scores away. Which column scores "
    "class k?",
)
def one_vs_rest_auc_hard_predictions(y, scores):
    return _each_auc(y, np.eye(scores.shape[1])[scores.argmax(axis=1)])


@mistake(
    "one_vs_rest_auc", hint="Each value is 1 − AUC. Is class k the positive class, or the rest?"
)
def one_vs_rest_auc_rest_is_positive(y, scores):
    return 1 - _each_auc(y, scores)


@mistake(
    "one_vs_rest_auc",
    hint="You compare class 1 with class 0 every time. What must the labels become for class k?",
)
def one_vs_rest_auc_labels_unchanged(y, scores):
    return [_auc(y, score) for score in scores.T]


@mistake("one_vs_rest_auc", hint="You give a tied pair nothing. What is a tie worth?")
def one_vs_rest_auc_ties_lost(y, scores):
    return _each_auc(y, scores, tie=0)


@mistake("one_vs_rest_auc", hint="You count a tied pair as a win. What is a tie worth?")
def one_vs_rest_auc_ties_won(y, scores):
    return _each_auc(y, scores, tie=1)


@mistake(
    "one_vs_rest_auc",
    hint="You give each sample the score of its own class. Which column should rank all the "
    "samples for class k?",
)
def one_vs_rest_auc_own_scores(y, scores):
    own = scores[np.arange(len(y)), y]
    return [_auc(1 * (y == k), own) for k in range(scores.shape[1])]


@mistake(
    "one_vs_rest_auc",
    hint="You rank by each sample's highest score. Which column should rank the samples for "
    "class k?",
)
def one_vs_rest_auc_highest_scores(y, scores):
    return [_auc(1 * (y == k), scores.max(axis=1)) for k in range(scores.shape[1])]


@mistake("one_vs_rest_auc", hint=_TIES_BY_POSITION.format("What is a tied pair worth?"))
def one_vs_rest_auc_ties_by_position(y, scores):
    return _each_auc(y, np.column_stack([_untied(score) for score in scores.T]))
