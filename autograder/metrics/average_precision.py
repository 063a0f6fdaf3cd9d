"""The average precision."""

import numpy as np
import pytest

from embank.grader import mistake, wrong_edits

from ._shared import TIES_BY_POSITION, agree, ranking, sweep, untied


@pytest.mark.weight(3)
def test_average_precision_distinct_scores(student, reference, rng):
    """Follows the formula, whether the top score is a defect's or not."""
    y, score = ranking(rng)
    is_top = score == score.max()
    agree("average_precision", student, reference, (y | is_top, score), (y & ~is_top, score))


def test_average_precision_ties(student, reference, rng):
    """Treats tied scores as one step, also when all are equal."""
    y, score = ranking(rng, step=0.5)
    agree("average_precision", student, reference, (y, score), (y, np.full(y.size, 0.25)))


# Other right answers


def average_precision(y, score):
    total = last_recall = 0
    for threshold in sorted(set(score), reverse=True):
        flagged = y[score >= threshold]
        recall = flagged.sum() / y.sum()
        total, last_recall = total + (recall - last_recall) * flagged.mean(), recall
    return total


# Mistakes


def _steps(y, score):
    """The recall that each step gains, and its precision."""
    fp, tp = sweep(y, score)
    return np.diff(tp, prepend=0) / y.sum(), tp / (tp + fp)


wrong_edits(
    "average_precision",
    lowest_first=(
        "score >= -> score <=",
        "You flag the lowest scores first. A high score stands for a defect, so check the "
        "direction of your comparison or sort.",
    ),
    hits_not_recall=(
        "np.mean -> np.sum",
        "Your result has the number of defects as an extra factor. Is each precision weighted by "
        "the gain in recall, or by the number of defects gained?",
    ),
)


@mistake(
    "average_precision",
    hint="You take the plain mean of the precisions. In the formula, each precision has a "
    "weight. What is that weight?",
)
def average_precision_plain_mean(y, score):
    return _steps(y, score)[1].mean()


@mistake(
    "average_precision",
    hint="You use the trapezoidal rule, which averages two precisions in each step. The "
    "formula uses only one of them.",
)
def average_precision_trapezia(y, score):
    gains, precision = _steps(y, score)
    return gains @ (precision + np.append(1, precision[:-1])) / 2


@mistake(
    "average_precision",
    hint="Your result lacks the first step, k = 1. The formula says what the recall is before "
    "that step.",
)
def average_precision_first_step_lost(y, score):
    gains, precision = _steps(y, score)
    return gains[1:] @ precision[1:]


@mistake(
    "average_precision",
    hint="You multiply each gain in recall by the precision before the step. Look at the "
    "index of P in the formula.",
)
def average_precision_previous_precision(y, score):
    gains, precision = _steps(y, score)
    return gains @ np.append(1, precision[:-1])


@mistake(
    "average_precision",
    hint=TIES_BY_POSITION.format(
        "Columns with equal scores are flagged together, so they must make a single step."
    ),
)
def average_precision_ties_split(y, score):
    return np.dot(*_steps(y, untied(score, -1)))


@mistake(
    "average_precision",
    hint=TIES_BY_POSITION.format(
        "No threshold can separate equal scores, so use each distinct score once as a threshold."
    ),
)
def average_precision_ties_split_backwards(y, score):
    return np.dot(*_steps(y, untied(score)))


@mistake(
    "average_precision",
    hint="You weight each precision by the whole recall, not by the gain in recall. Check "
    "that you store the previous recall and subtract it.",
)
def average_precision_recall_not_gain(y, score):
    gains, precision = _steps(y, score)
    return np.cumsum(gains) @ precision


@mistake(
    "average_precision",
    hint="You replace each precision by the highest one that follows it, as some benchmarks "
    "do. Our formula uses each precision as it is.",
)
def average_precision_interpolated(y, score):
    gains, precision = _steps(y, score)
    return gains @ np.maximum.accumulate(precision[::-1])[::-1]


@mistake(
    "average_precision",
    hint="Your result lacks the last step, at the lowest score. Does your loop reach that step, "
    "and is a score equal to the threshold flagged too?",
)
def average_precision_strictly_above(y, score):
    gains, precision = _steps(y, score)
    return gains[:-1] @ precision[:-1]


@mistake(
    "average_precision",
    hint="Your result is that of thresholds that run from low to high, as `np.unique` sorts them. "
    "Taking differences of the precision in place of the recall gives the same sum. Check both "
    "against the formula.",
)
def average_precision_thresholds_rise(y, score):
    gains, precision = _steps(y, score)
    return np.diff(np.cumsum(gains)[::-1], prepend=0) @ precision[::-1]
