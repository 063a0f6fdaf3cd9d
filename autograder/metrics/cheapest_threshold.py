"""The threshold from the data."""

import math

import numpy as np
import pytest

from embank.grader import as_number, expect, mistake, wrong_edits

from ._shared import ranking, untied

COSTLIER = (
    "Another threshold has a lower total cost than yours. Print the cost of each threshold that "
    "you try, and see whether you return the cheapest."
)


def own_thresholds(student, cases):
    found = [student.cheapest_threshold(*case) for case in cases]
    return [t if isinstance(t, float) and np.isinf(t) else as_number(t) for t in found]


def total_cost(threshold, y, score, alarm, miss):
    """Of one threshold, or of each in an array."""
    return ((score >= np.expand_dims(threshold, -1)) != y) @ np.where(y, miss, alarm)


def are_cheapest(thresholds, cases, cost=total_cost):
    """For each case, whether no score as the threshold, nor infinity, has a lower `cost`."""
    return [
        cost(own, *case) <= cost(np.append(case[1], np.inf), *case).min() + 1e-9
        for own, case in zip(thresholds, cases, strict=True)
    ]


def is_cheapest_among(threshold, candidates, case):
    return total_cost(threshold, *case) == total_cost(candidates, *case).min()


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
    """Finds the lowest cost when either kind of error costs more, and with tied scores."""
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


# Other right answers


def cheapest_threshold(y, score, alarm_cost, miss_cost):
    levels = np.unique(score)
    between = [levels[0] - 1, *(levels[1:] + levels[:-1]) / 2, levels[-1] + 1]

    def cost(t):
        return alarm_cost * sum(score[y == 0] >= t) + miss_cost * sum(score[y == 1] < t)

    return min(reversed(between), key=cost)


def cheapest_threshold__running_total(y, score, alarm_cost, miss_cost):
    best, least, change = math.inf, 0, 0
    for level in sorted(set(score), reverse=True):
        change += sum(-miss_cost if label else alarm_cost for label in y[score == level])
        if change < least:
            best, least = level, change
    return np.float32(best)


# Mistakes


def _cheapest(y, score, alarm, miss, candidates=None, reaches=np.greater_equal, pick=np.argmin):
    candidates = np.append(np.unique(score), np.inf) if candidates is None else candidates
    flagged = reaches(score, candidates[:, None])
    return candidates[pick(alarm * (flagged @ (1 - y)) + miss * (~flagged @ y))]


wrong_edits(
    "cheapest_threshold",
    always_flags=(
        "np.append(score, np.inf) -> np.unique(score)",
        "Your threshold flags a column even where flagging nothing is cheapest. Do you try a "
        "threshold above the highest score, and can it be the one that you return?",
    ),
    fixed_grid=(
        "np.append(score, np.inf) -> np.linspace(0, 1, 101)",
        "Your thresholds all lie between 0 and 1, but the scores can be any real numbers. Do you "
        "try a fixed grid, or return something other than a threshold? At which thresholds do the "
        "flags change?",
    ),
    cost_returned=(
        "candidates[np.argmin(costs)] -> costs.min()",
        "You return the lowest cost. The docstring asks for the threshold that gives this cost.",
    ),
    boundary_missed=(
        "~flagged -> (score <= candidates[:, None])",
        "Your thresholds are those that you get if a defect whose score equals the threshold "
        "counts as missed. Such a column is flagged: check your comparisons.",
    ),
    boundary_free=(
        "flagged @ (1 - y) -> (score > candidates[:, None]) @ (1 - y)",
        "Your thresholds are those that you get if a pristine column whose score equals the "
        "threshold costs nothing. Such a column is flagged: check your comparisons.",
    ),
    dearest=(
        "np.argmin -> np.argmax",
        "Your threshold has the highest cost, not the lowest. Do you flag the high scores, count "
        "the wrong decisions, and keep the smallest cost?",
    ),
    never_flags_all=(
        "np.append(score, np.inf) -> np.append(np.unique(score)[1:], np.inf)",
        "You leave a column unflagged even where flagging everything is cheapest. Do you try a "
        "threshold that flags the lowest score too?",
    ),
    even_grid=(
        "np.append(score, np.inf) -> np.linspace(score.min(), score.max(), 100)",
        "Your thresholds match those of an evenly spaced grid, which can miss the best threshold "
        "between two close scores. At which thresholds do the flags change?",
    ),
)


@mistake(
    "cheapest_threshold",
    hint="Your thresholds are the cheapest ones if the two costs are swapped. Is a flagged "
    "pristine column a false alarm or a miss?",
)
def cheapest_threshold_costs_swapped(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, miss_cost, alarm_cost)


@mistake(
    "cheapest_threshold",
    hint="Your thresholds give the fewest errors, as if the two costs were equal. Is each kind of "
    "error multiplied by its own cost?",
)
def cheapest_threshold_costs_ignored(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, 1, 1)


@mistake(
    "cheapest_threshold",
    hint="Your threshold is one score too low. Does your cost count a score equal to the "
    "threshold as flagged, and do you return the threshold that belongs to that cost?",
)
def cheapest_threshold_strictly_above(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost, miss_cost, np.unique(score), reaches=np.greater)


@mistake(
    "cheapest_threshold",
    hint="Your thresholds are the cheapest ones if both classes count as equally large. Do you "
    "multiply the costs by the numbers of errors, or by the error rates?",
)
def cheapest_threshold_rates_not_counts(y, score, alarm_cost, miss_cost):
    return _cheapest(y, score, alarm_cost / np.sum(1 - y), miss_cost / np.sum(y))


@mistake(
    "cheapest_threshold",
    hint="You use the formula for calibrated probabilities, and ignore the data. These "
    "scores are not probabilities, so compare the total costs of different thresholds.",
)
def cheapest_threshold_rule_not_data(y, score, alarm_cost, miss_cost):
    return alarm_cost / (alarm_cost + miss_cost)


@mistake(
    "cheapest_threshold",
    by_symptom=True,
    hint="Your threshold was not the best one in a test with tied scores. A threshold flags all "
    "columns with the same score together. Does your cost count them together?",
)
def cheapest_threshold_cuts_through_ties(y, score, alarm_cost, miss_cost):
    rank = _cheapest(y, untied(score), alarm_cost, miss_cost)
    return np.inf if np.isinf(rank) else np.sort(score)[int(rank)]


@mistake(
    "cheapest_threshold",
    hint="You return the position of the best threshold in your list. The docstring asks for "
    "its value.",
)
def cheapest_threshold_index_returned(y, score, alarm_cost, miss_cost):
    tried = np.append(np.unique(score), np.inf)
    return np.argmax(tried == _cheapest(y, score, alarm_cost, miss_cost))
