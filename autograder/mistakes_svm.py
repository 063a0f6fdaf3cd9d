"""Wrong answers to the assignment `svm`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import equivalent_mutant, mistake, wrong_answer

_L1_NORM = "You add up the sizes of the entries of w. How is a Euclidean length computed?"
_SQUARED_LENGTH = "You divide by w·w, the squared length. Does doubling w then do what it should?"
_HALF_WIDTH = (
    "That is the distance from the boundary to one edge. How many such halves has the band?"
)
_NO_INTERCEPT = "Your scores leave out b. What is the whole score of a pattern?"
_INTERCEPT_SIGN = "You subtract b, as some books do. How does this notebook define the score?"
_MEAN = "You average over the patterns. Does J take the mean of the losses, or their sum?"
_LABEL_OUTSIDE = "Your label multiplies w·x but not b. Where do the brackets of the agreement go?"
_LENGTH_OF_SUM = "You add the entries of w before you square them. Which comes first in a length?"
_DISTANCES = (
    "You compare distances with 1. Is the band's edge at a distance of 1, or at a score of 1?"
)
_UNLABELLED = "A reader cannot tell what your axes show. What is on each?"
_EDGE_ONLY = (
    "You take only the patterns on the edges, as for a hard margin. Do those that fall "
    "short pull as well?"
)
_BAND_ONLY = (
    "You take only the patterns within the band. What is the agreement of one far out on "
    "the wrong side?"
)


def _agreement(X, y, w, b):
    return y * (X @ w + b)


def _losses(X, y, w, b):
    return np.maximum(0, 1 - _agreement(X, y, w, b))


def _slopes(X, y, w, short, C):
    """The subgradient if the patterns in `short` pull."""
    return w - C * (y * short) @ X, -C * np.sum(y * short)


def _right_slopes(X, y, w, b, C):
    return _slopes(X, y, w, _agreement(X, y, w, b) < 1, C)


wrong_answer(
    "score_to_distance",
    "step_not_normalised",
    "d L^2",
    part="score",
    hint="That is the score after a step of d times w. How long is the step that you were asked "
    "to take?",
)
wrong_answer(
    "score_to_distance",
    "score_divided",
    "d/L",
    part="score",
    hint="Work out w·(w/L). What is w·w in terms of L?",
)
wrong_answer(
    "score_to_distance",
    "unsigned",
    "abs(z)/L",
    part="distance",
    hint="That loses the side. What sign should a negative score give?",
)
wrong_answer("score_to_distance", "squared_length", "z/L^2", part="distance", hint=_SQUARED_LENGTH)
wrong_answer("score_to_distance", "half_width", "1/L", part="width", hint=_HALF_WIDTH)
wrong_answer(
    "score_to_distance",
    "width_grows",
    "2 L",
    part="width",
    hint="A longer w makes the score rise faster. Does it then reach 1 sooner, or later?",
)
wrong_answer(
    "score_to_distance",
    "score_is_distance",
    "d",
    part="score",
    hint="That holds only if w has the length 1. What is w·(w/L)?",
)
wrong_answer(
    "score_to_distance",
    "distance_multiplied",
    "z L",
    part="distance",
    hint="Solve your first step for d. Does L multiply the score, or divide it?",
)
wrong_answer(
    "score_to_distance",
    "width_in_score",
    "2",
    part="width",
    hint="That is the difference in score. How far must you walk to gain it?",
)
wrong_answer(
    "score_to_distance", "width_squared_length", "2/L^2", part="width", hint=_SQUARED_LENGTH
)


@mistake(
    "signed_distance",
    hint="That is the score itself. What happens to it when w and b are multiplied by 10?",
)
def signed_distance_raw_score(X, w, b):
    return X @ w + b


@mistake(
    "signed_distance",
    hint="All your distances are positive. How would one tell the two sides apart?",
)
def signed_distance_unsigned(X, w, b):
    return np.abs(X @ w + b) / np.linalg.norm(w)


@mistake("signed_distance", hint=_SQUARED_LENGTH)
def signed_distance_squared_length(X, w, b):
    return (X @ w + b) / (w @ w)


@mistake("signed_distance", hint=_NO_INTERCEPT)
def signed_distance_no_intercept(X, w, b):
    return X @ w / np.linalg.norm(w)


@mistake("signed_distance", hint=_INTERCEPT_SIGN)
def signed_distance_intercept_subtracted(X, w, b):
    return (X @ w - b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    hint="You divide w·x by the length, but not b. Is a point on the boundary then at distance 0?",
)
def signed_distance_intercept_not_scaled(X, w, b):
    return X @ w / np.linalg.norm(w) + b


@mistake("signed_distance", hint="Only b is divided by the length. Which brackets are missing?")
def signed_distance_only_intercept_scaled(X, w, b):
    return X @ w + b / np.linalg.norm(w)


@mistake(
    "signed_distance",
    hint="You count b in the length of w. Does shifting a line change its direction?",
)
def signed_distance_intercept_in_length(X, w, b):
    return (X @ w + b) / np.sqrt(w @ w + b**2)


@mistake("signed_distance", hint=_L1_NORM)
def signed_distance_l1_norm(X, w, b):
    return (X @ w + b) / np.abs(w).sum()


@mistake(
    "signed_distance",
    hint="You multiply by the length of w. Should a longer w put the patterns further away?",
)
def signed_distance_length_multiplied(X, w, b):
    return (X @ w + b) * np.linalg.norm(w)


@mistake("signed_distance", hint="Your sides are swapped. Where should the distance be positive?")
def signed_distance_sign_reversed(X, w, b):
    return -(X @ w + b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    hint="You divide by the length of each pattern. Which vector sets the scale of the score?",
)
def signed_distance_length_of_rows(X, w, b):
    return (X @ w + b) / np.linalg.norm(X, axis=1)


@mistake(
    "signed_distance", hint="You divide by the norm of X. Which vector sets the scale of the score?"
)
def signed_distance_length_of_table(X, w, b):
    return (X @ w + b) / np.linalg.norm(X)


@mistake("signed_distance", hint=_LENGTH_OF_SUM)
def signed_distance_length_of_sum(X, w, b):
    return (X @ w + b) / abs(w.sum())


@mistake(
    "signed_distance",
    hint="You divide by `len(w)`, the number of weights. Which function gives a Euclidean length?",
)
def signed_distance_len_of_w(X, w, b):
    return (X @ w + b) / len(w)


@mistake(
    "signed_distance",
    hint="Your distances are twice too large. Does the 2 of the width belong to one pattern?",
)
def signed_distance_doubled(X, w, b):
    return 2 * (X @ w + b) / np.linalg.norm(w)


@mistake(
    "signed_distance",
    hint="You multiply entry by entry, and never add up. Which operator gives one dot product "
    "for each row?",
)
def signed_distance_not_summed(X, w, b):
    return (X * w + b) / np.linalg.norm(w)


@mistake("signed_distance", hint="You add b once for each feature. Does it belong inside the sum?")
def signed_distance_intercept_for_each_feature(X, w, b):
    return np.sum(X * w + b, axis=1) / np.linalg.norm(w)


@mistake("signed_distance", hint="You return only the side. How far away is each pattern?")
def signed_distance_side_only(X, w, b):
    return np.sign(X @ w + b)


@mistake("margin_width", hint=_HALF_WIDTH)
def margin_width_half_width(w):
    return 1 / np.linalg.norm(w)


@mistake("margin_width", hint=_SQUARED_LENGTH)
def margin_width_squared_length(w):
    return 2 / (w @ w)


@mistake("margin_width", hint=_L1_NORM)
def margin_width_l1_norm(w):
    return 2 / np.abs(w).sum()


@mistake(
    "margin_width",
    hint="Your fraction is upside down. Does a longer w make the band wider, or narrower?",
)
def margin_width_inverted(w):
    return np.linalg.norm(w) / 2


@mistake(
    "margin_width",
    hint="You multiply by the length. Does a steeper score reach 1 sooner, or later?",
)
def margin_width_length_multiplied(w):
    return 2 * np.linalg.norm(w)


@mistake(
    "margin_width",
    hint="That is the penalty, which the SVM makes small. Which distance does that make large?",
)
def margin_width_penalty(w):
    return w @ w / 2


@mistake(
    "margin_width", hint="You return a number for each weight. Which single length does w have?"
)
def margin_width_one_for_each(w):
    return 2 / np.abs(w)


@mistake(
    "margin_width", hint="You use only the first two weights. How long is w in three dimensions?"
)
def margin_width_two_features_only(w):
    return 2 / np.linalg.norm(w[:2])


@mistake("margin_width", hint=_LENGTH_OF_SUM)
def margin_width_length_of_sum(w):
    return 2 / abs(w.sum())


@mistake(
    "margin_width",
    hint="You add up the entries of w with their signs. How is a Euclidean length computed?",
)
def margin_width_signed_sum(w):
    return 2 / w.sum()


@mistake(
    "margin_width",
    hint="You divide by `len(w)`, the number of weights. Which function gives a Euclidean length?",
)
def margin_width_len_of_w(w):
    return 2 / len(w)


@mistake(
    "margin_width",
    hint="You average the squares. Is a length the root of their mean, or of their sum?",
)
def margin_width_root_mean_square(w):
    return 2 / np.sqrt(np.mean(w**2))


@mistake(
    "margin_width",
    hint="You take a root of the length. Has `np.linalg.norm` not taken one already?",
)
def margin_width_root_of_length(w):
    return 2 / np.sqrt(np.linalg.norm(w))


@mistake("margin_width", hint="That is the length of w. How does the width follow from it?")
def margin_width_length_only(w):
    return np.linalg.norm(w)


wrong_answer(
    "two_patterns",
    "half_width",
    lambda ref: ref.two_patterns["width"] / 2,
    part="width",
    hint=_HALF_WIDTH,
)
wrong_answer(
    "two_patterns",
    "unit_normal",
    lambda ref: ref.two_patterns["w1"] * ref.two_patterns["width"] / 2,
    part="w1",
    hint="Your w has the right direction, but the length 1. Which length gives your width?",
)
wrong_answer(
    "two_patterns",
    "half_weight",
    lambda ref: ref.two_patterns["w1"] / 2,
    part="w1",
    hint="With your w the score rises by 1 from one pattern to the other. By how much should it?",
)
wrong_answer(
    "two_patterns",
    "towards_ferrite",
    lambda ref: -ref.two_patterns["w1"],
    part="w1",
    hint="Your w points towards ferrite. Which phase has positive scores?",
)
wrong_answer(
    "two_patterns",
    "intercept_sign",
    lambda ref: -ref.two_patterns["b"],
    part="b",
    hint="Check the sign: what score do your w and b give to the point midway between the "
    "patterns?",
)
wrong_answer(
    "two_patterns",
    "gap_as_weight",
    lambda ref: (ref.your_austenite - ref.your_ferrite)[0],
    part="w1",
    hint="Your w is the step from one pattern to the other. The direction is right, but which "
    "length gives your width?",
)
wrong_answer(
    "two_patterns",
    "width_squared",
    lambda ref: ref.two_patterns["width"] ** 2,
    part="width",
    hint="That is the squared distance between the patterns. What is still to do?",
)
wrong_answer(
    "two_patterns",
    "boundary_through_austenite",
    lambda ref: ref.two_patterns["b"] - 1,
    part="b",
    hint="With your b the boundary passes through austenite. Which score should that pattern have?",
)
wrong_answer(
    "two_patterns",
    "boundary_through_ferrite",
    lambda ref: ref.two_patterns["b"] + 1,
    part="b",
    hint="With your b the boundary passes through ferrite. Which score should that pattern have?",
)

wrong_answer(
    "one_wrong_label",
    "outvoted",
    "a",
    hint="Constraints are not votes. How many of them may a hard margin break?",
)
wrong_answer(
    "one_wrong_label",
    "narrower",
    "b",
    hint="Try to draw it. Can a straight line cut off a point that has ferrite on all sides?",
)
wrong_answer(
    "one_wrong_label",
    "bends",
    "c",
    hint="The score is w·x + b. Which shapes can its boundary take?",
)

wrong_answer(
    "slack_to_hinge",
    "bound_reversed",
    "m - 1",
    part="bound",
    hint="Check the signs as you rearrange. Should a better pattern need more slack?",
)
wrong_answer(
    "slack_to_hinge",
    "not_clipped",
    "1 - m",
    part="least",
    hint="For a safe pattern that is negative. What does the second constraint say?",
)
wrong_answer(
    "slack_to_hinge",
    "smaller_bound",
    "min(0, 1 - m)",
    part="least",
    hint="The slack must be above both bounds. Does the smaller or the larger decide?",
)
wrong_answer(
    "slack_to_hinge",
    "kink_at_zero",
    "max(0, -m)",
    part="least",
    hint="That charges only misclassified patterns. Does one inside the band meet its constraint "
    "without slack?",
)
wrong_answer(
    "slack_to_hinge",
    "two_sided",
    "abs(1 - m)",
    part="least",
    hint="That charges safe patterns too. Do they need any slack?",
)
wrong_answer(
    "slack_to_hinge",
    "depth_divided",
    "d/L",
    part="depth",
    hint="Slack is measured in score. By how much does the score change over a distance d?",
)
wrong_answer(
    "slack_to_hinge",
    "depth_from_boundary",
    "1 - d L",
    part="depth",
    hint="You measure d from the boundary. From which line is it measured here?",
)
wrong_answer(
    "slack_to_hinge",
    "bound_added",
    "1 + m",
    part="bound",
    hint="Check the sign of m as it crosses over. Should a better pattern need more slack?",
)
wrong_answer(
    "slack_to_hinge",
    "one_lost",
    "-m",
    part="bound",
    hint="That asks only for the right side of the boundary. Which agreement does the "
    "constraint demand?",
)
wrong_answer(
    "slack_to_hinge",
    "floor_of_one",
    "max(1, 1 - m)",
    part="least",
    hint="A safe pattern pays 1 in your formula. What is the bound in the second constraint?",
)
wrong_answer(
    "slack_to_hinge",
    "shortfall_reversed",
    "max(0, m - 1)",
    part="least",
    hint="That charges the safe patterns, and no others. Which ones need slack?",
)
wrong_answer(
    "slack_to_hinge",
    "depth_is_slack",
    "d",
    part="depth",
    hint="That holds only if w has the length 1. By how much does the score change over a "
    "distance d?",
)
wrong_answer(
    "slack_to_hinge",
    "depth_beyond_boundary",
    "1 + d L",
    part="depth",
    hint="You measure d from the boundary, into the wrong side. From which line is it measured "
    "here?",
)


@mistake(
    "hinge",
    hint="You charge only misclassified patterns. What does one pay that is on the right side, "
    "but inside the band?",
)
def hinge_kink_at_zero(y, z):
    return np.maximum(0, -y * z)


@mistake(
    "hinge",
    hint="A correctly classified pattern pays nothing in your version, even inside the band. At "
    "which agreement does the loss end?",
)
def hinge_errors_only(y, z):
    return np.where(y * z < 0, 1 - y * z, 0)


@mistake("hinge", hint="Safe patterns get a negative loss. Can slack be below zero?")
def hinge_not_clipped(y, z):
    return 1 - y * z


@mistake(
    "hinge", hint="You treat every pattern as austenite. Which score is good for a label of −1?"
)
def hinge_label_ignored(y, z):
    return np.maximum(0, 1 - z)


@mistake(
    "hinge", hint="Your loss grows as a pattern gets safer. Which sign has y z for a correct one?"
)
def hinge_sign_reversed(y, z):
    return np.maximum(0, 1 + y * z)


@mistake(
    "hinge",
    hint="You measure how far a pattern is beyond its edge on the safe side. Which patterns need "
    "slack?",
)
def hinge_shortfall_reversed(y, z):
    return np.maximum(0, y * z - 1)


@mistake("hinge", hint="You keep the negative part. Must the slack be above both bounds, or below?")
def hinge_minimum(y, z):
    return np.minimum(0, 1 - y * z)


@mistake(
    "hinge",
    hint="You charge safe patterns for their distance from the edge. Do they need any slack?",
)
def hinge_two_sided(y, z):
    return np.abs(1 - y * z)


@mistake(
    "hinge", hint="That is the squared hinge. How does the least slack grow with the shortfall?"
)
def hinge_squared(y, z):
    return np.maximum(0, 1 - y * z) ** 2


@mistake(
    "hinge", hint="Your loss stops at 1. Is that enough slack for a pattern far on the wrong side?"
)
def hinge_capped(y, z):
    return np.clip(1 - y * z, 0, 1)


@mistake(
    "hinge",
    hint="You use only the sign of the score. How would the loss know that a pattern is inside "
    "the band?",
)
def hinge_predicted_labels(y, z):
    return np.maximum(0, 1 - y * np.sign(z))


@mistake("hinge", hint="You use only the size of the score. Should a confident error be free?")
def hinge_side_ignored(y, z):
    return np.maximum(0, 1 - np.abs(z))


@mistake(
    "hinge",
    hint="You treat ferrite's label as 0, so its loss is always 1. Which labels does this "
    "notebook use?",
)
def hinge_zero_one_labels(y, z):
    return np.maximum(0, 1 - (y > 0) * z)


@mistake(
    "hinge", hint="You convert the labels as if they were 0 and 1. What does 2y − 1 make of −1?"
)
def hinge_labels_converted(y, z):
    return np.maximum(0, 1 - (2 * y - 1) * z)


@mistake("hinge", hint="You return the mean loss. How many values are asked for?")
def hinge_averaged(y, z):
    return np.maximum(0, 1 - y * z).mean()


@mistake("hinge", hint="You return the total loss. How many values are asked for?")
def hinge_summed(y, z):
    return np.maximum(0, 1 - y * z).sum()


@mistake(
    "hinge", hint="You return only the largest loss. Which numpy function compares entry by entry?"
)
def hinge_largest_only(y, z):
    return np.max(1 - y * z)


@mistake(
    "hinge",
    hint="Your decimals are lost. Did you copy the type of y, which may hold integers, as "
    "`np.zeros_like` does?",
)
def hinge_integers(y, z):
    return np.trunc(np.maximum(0, 1 - y * z))


@mistake(
    "hinge",
    hint="Your label multiplies the 1 as well as the score. Which product is the agreement?",
)
def hinge_label_outside(y, z):
    return np.maximum(0, y * (1 - z))


@mistake(
    "hinge",
    hint="You subtract the score from the label. What does that charge a misclassified ferrite "
    "pattern?",
)
def hinge_label_on_one_only(y, z):
    return np.maximum(0, y - z)


@mistake(
    "hinge",
    hint="You multiply the loss by the label, so ferrite pays a negative amount. Where does "
    "the label belong?",
)
def hinge_label_times_loss(y, z):
    return y * np.maximum(0, 1 - z)


@mistake(
    "hinge",
    hint="You clip the agreement before you subtract it from 1. Which quantity must not fall "
    "below zero?",
)
def hinge_one_outside(y, z):
    return 1 - np.maximum(0, y * z)


@mistake(
    "hinge",
    hint="No pattern pays less than 1 in your version. What is the least slack of a safe one?",
)
def hinge_floor_of_one(y, z):
    return np.maximum(1, 1 - y * z)


@mistake(
    "hinge",
    hint="You use one dot product of all labels and scores. Which operator multiplies entry by "
    "entry?",
)
def hinge_dot_product(y, z):
    return max(0, 1 - y @ z)


@mistake("hinge", hint="That is the 0-1 loss. How much slack does each pattern need?")
def hinge_zero_one_loss(y, z):
    return 1.0 * (y * z < 0)


@mistake("hinge", hint="You say only whether a pattern falls short. By how much does it?")
def hinge_short_or_not(y, z):
    return 1.0 * (y * z < 1)


@mistake(
    "hinge", hint="For a pattern that falls short you return its agreement. How far is that from 1?"
)
def hinge_agreement_returned(y, z):
    return np.where(y * z < 1, y * z, 0)


@mistake(
    "hinge", hint="You decide who is safe by the score alone. Which score is safe for ferrite?"
)
def hinge_safe_by_score(y, z):
    return np.where(z >= 1, 0, 1 - y * z)


@mistake(
    "hinge",
    hint="You take every pattern outside the band for safe. What about one far out on the "
    "wrong side?",
)
def hinge_safe_by_size(y, z):
    return np.where(np.abs(z) >= 1, 0, 1 - y * z)


@mistake("hinge", hint="You drop the patterns that have no loss. How many values are asked for?")
def hinge_short_ones_only(y, z):
    return (1 - y * z)[y * z < 1]


def _draw_losses(m, legend=True, labels=("m", "loss"), **changed):
    curves = {"step": 1.0 * (m < 0), "hinge": np.maximum(0, 1 - m), "squared": (1 - m) ** 2}
    for name, curve in (curves | changed).items():
        plt.plot(m, curve, label=name)
    plt.gca().set(xlabel=labels[0], ylabel=labels[1])
    if legend:
        plt.legend()


@mistake(
    "plot_hinge",
    hint="Your hinge is a straight line throughout. Can slack be below zero?",
    by_symptom=True,
)
def plot_hinge_not_clipped(m):
    _draw_losses(m, hinge=1 - m)


@mistake(
    "plot_hinge",
    hint="Your hinge ends at the boundary. What does a pattern inside the band pay?",
    by_symptom=True,
)
def plot_hinge_kink_at_zero(m):
    _draw_losses(m, hinge=np.maximum(0, -m))


@mistake(
    "plot_hinge",
    hint="You square the agreement itself. At which m does the score equal the label?",
    by_symptom=True,
)
def plot_hinge_square_of_m(m):
    _draw_losses(m, squared=m**2)


@mistake(
    "plot_hinge",
    hint="You square the hinge. Does least squares forgive a score that overshoots its label?",
    by_symptom=True,
)
def plot_hinge_squared_hinge(m):
    _draw_losses(m, squared=np.maximum(0, 1 - m) ** 2)


@mistake(
    "plot_hinge",
    hint="Your step counts the correct patterns. On which side are the errors?",
    by_symptom=True,
)
def plot_hinge_step_reversed(m):
    _draw_losses(m, step=1.0 * (m > 0))


@mistake(
    "plot_hinge",
    hint="Your step counts every pattern that falls short. At which agreement does an error begin?",
    by_symptom=True,
)
def plot_hinge_step_at_one(m):
    _draw_losses(m, step=1.0 * (m < 1))


@mistake(
    "plot_hinge",
    hint="Your hinge rises with the agreement. Should a safer pattern pay more?",
    by_symptom=True,
)
def plot_hinge_mirrored(m):
    _draw_losses(m, hinge=np.maximum(0, 1 + m))


@mistake(
    "plot_hinge",
    hint="Your hinge charges the patterns beyond m = 1. Which ones need slack?",
    by_symptom=True,
)
def plot_hinge_shortfall_reversed(m):
    _draw_losses(m, hinge=np.maximum(0, m - 1))


@mistake(
    "plot_hinge",
    hint="Your hinge keeps the negative part. Must the slack be above both bounds, or below?",
    by_symptom=True,
)
def plot_hinge_minimum(m):
    _draw_losses(m, hinge=np.minimum(0, 1 - m))


@mistake(
    "plot_hinge",
    hint="Your squared loss is least at m = −1. At which m does the score equal the label?",
    by_symptom=True,
)
def plot_hinge_square_mirrored(m):
    _draw_losses(m, squared=(1 + m) ** 2)


@mistake(
    "plot_hinge",
    hint="You square m before you subtract. Can a squared error be negative?",
    by_symptom=True,
)
def plot_hinge_brackets_missing(m):
    _draw_losses(m, squared=1 - m**2)


@mistake(
    "plot_hinge",
    hint="Your squared loss has a factor 1/2. Has the one in the task?",
    by_symptom=True,
)
def plot_hinge_square_halved(m):
    _draw_losses(m, squared=(1 - m) ** 2 / 2)


@mistake(
    "plot_hinge",
    hint="A reader cannot tell which curve is which. Did you label them, and call `legend`?",
    by_symptom=True,
)
def plot_hinge_no_legend(m):
    _draw_losses(m, legend=False)


@mistake("plot_hinge", hint=_UNLABELLED, by_symptom=True)
def plot_hinge_unlabelled(m):
    _draw_losses(m, labels=("", ""))


def _six(reference):
    return _agreement(reference.six_X, reference.six_y, reference.six_w, reference.six_b)


def _unless_right(part, slip):
    """A slip's value, except for the students whose six patterns hide it."""

    def value(reference):
        wrong = slip(reference)
        return wrong if abs(wrong - reference.hinge_by_hand[part]) > 0.06 else None

    return value


wrong_answer(
    "hinge_by_hand",
    "band_counted_as_errors",
    lambda ref: ref.hinge_by_hand["charged"],
    part="errors",
    hint="You count every pattern with a loss. Is one inside the band always on the wrong side?",
)
wrong_answer(
    "hinge_by_hand",
    "only_errors_charged",
    lambda ref: ref.hinge_by_hand["errors"],
    part="charged",
    hint="You count only the misclassified patterns. What does a correct one inside the band pay?",
)
wrong_answer(
    "hinge_by_hand",
    "edge_charged",
    _unless_right("charged", lambda ref: np.sum(_six(ref) <= 1)),
    part="charged",
    hint="You count a pattern that lies exactly on its edge. How much slack does it need?",
)
wrong_answer(
    "hinge_by_hand",
    "negative_losses",
    lambda ref: np.sum(1 - _six(ref)),
    part="total",
    hint="Safe patterns lower your total. Can slack be below zero?",
)
wrong_answer(
    "hinge_by_hand",
    "kink_at_zero",
    lambda ref: np.maximum(0, -_six(ref)).sum(),
    part="total",
    hint="You measure the shortfall from the boundary. Which agreement does the constraint demand?",
)
wrong_answer(
    "hinge_by_hand",
    "penalty_not_halved",
    lambda ref: ref.hinge_by_hand["objective"] + ref.six_w @ ref.six_w / 2,
    part="objective",
    hint="Your penalty is the whole of w·w. Which factor stands in front of it?",
)
wrong_answer(
    "hinge_by_hand",
    "penalty_missing",
    lambda ref: 3 * ref.hinge_by_hand["total"],
    part="objective",
    hint="That is the charge for slack alone. Which term keeps the band wide?",
)
wrong_answer(
    "hinge_by_hand",
    "intercept_penalised",
    lambda ref: ref.hinge_by_hand["objective"] + ref.six_b**2 / 2,
    part="objective",
    hint="You include b in the penalty. Does it affect the width of the band?",
)
wrong_answer(
    "hinge_by_hand",
    "errors_only",
    lambda ref: np.sum((1 - _six(ref))[_six(ref) < 0]),
    part="total",
    hint="You add up only the misclassified patterns. What does a correct one inside the band pay?",
)
wrong_answer(
    "hinge_by_hand",
    "labels_ignored",
    _unless_right("total", lambda ref: np.maximum(0, 1 - _six(ref) * ref.six_y).sum()),
    part="total",
    hint="You put the score into the hinge. Which score is good for a label of −1?",
)
wrong_answer(
    "hinge_by_hand",
    "price_missing",
    lambda ref: ref.hinge_by_hand["objective"] - 2 * ref.hinge_by_hand["total"],
    part="objective",
    hint="Your losses are not multiplied by anything. What does a unit of slack cost?",
)
wrong_answer(
    "hinge_by_hand",
    "length_not_squared",
    lambda ref: np.linalg.norm(ref.six_w) / 2 + 3 * ref.hinge_by_hand["total"],
    part="objective",
    hint="You halve the length of w. Is w·w the length, or its square?",
)


@mistake("svm_objective", hint=_MEAN)
def svm_objective_mean_loss(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, b).mean()


@mistake(
    "svm_objective", hint="Your penalty is the whole of w·w. Which factor stands in front of it?"
)
def svm_objective_penalty_not_halved(X, y, w, b, C):
    return w @ w + C * _losses(X, y, w, b).sum()


@mistake("svm_objective", hint="You halve the length of w. Is w·w the length, or its square?")
def svm_objective_length_not_squared(X, y, w, b, C):
    return np.linalg.norm(w) / 2 + C * _losses(X, y, w, b).sum()


@mistake(
    "svm_objective", hint="You include b in the penalty. Does it affect the width of the band?"
)
def svm_objective_intercept_penalised(X, y, w, b, C):
    return (w @ w + b**2) / 2 + C * _losses(X, y, w, b).sum()


@mistake(
    "svm_objective", hint="Your C multiplies the penalty, like Ridge's λ. What is C the price of?"
)
def svm_objective_price_on_penalty(X, y, w, b, C):
    return C * w @ w / 2 + _losses(X, y, w, b).sum()


@mistake(
    "svm_objective",
    hint="Your C multiplies both terms, so it trades nothing off. What is C the price of?",
)
def svm_objective_price_on_both(X, y, w, b, C):
    return C * (w @ w / 2 + _losses(X, y, w, b).sum())


@mistake("svm_objective", hint="Your result does not depend on C. Which term should it multiply?")
def svm_objective_price_ignored(X, y, w, b, C):
    return w @ w / 2 + _losses(X, y, w, b).sum()


@mistake("svm_objective", hint="You divide the losses by C. Should a larger C make slack cheaper?")
def svm_objective_price_inverted(X, y, w, b, C):
    return w @ w / 2 + _losses(X, y, w, b).sum() / C


@mistake(
    "svm_objective", hint="That is the charge for slack alone. Which term keeps the band wide?"
)
def svm_objective_penalty_missing(X, y, w, b, C):
    return C * _losses(X, y, w, b).sum()


@mistake("svm_objective", hint="You square each loss, as `LinearSVC` does by default. Does J?")
def svm_objective_squared_hinge(X, y, w, b, C):
    return w @ w / 2 + C * np.sum(_losses(X, y, w, b) ** 2)


@mistake("svm_objective", hint=_NO_INTERCEPT)
def svm_objective_no_intercept(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, 0).sum()


@mistake("svm_objective", hint=_INTERCEPT_SIGN)
def svm_objective_intercept_subtracted(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, -b).sum()


@mistake("svm_objective", hint=_LABEL_OUTSIDE)
def svm_objective_intercept_without_label(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, y * b).sum()


@mistake("svm_objective", hint="Safe patterns lower your total. Can slack be below zero?")
def svm_objective_not_clipped(X, y, w, b, C):
    return w @ w / 2 + C * np.sum(1 - _agreement(X, y, w, b))


@mistake(
    "svm_objective",
    hint="You measure the shortfall from the boundary. Which agreement does the constraint demand?",
)
def svm_objective_kink_at_zero(X, y, w, b, C):
    return w @ w / 2 + C * np.maximum(0, -_agreement(X, y, w, b)).sum()


@mistake(
    "svm_objective",
    hint="You put distances into the hinge. Is the band's edge at a distance of 1, or at a score "
    "of 1?",
)
def svm_objective_distances_as_scores(X, y, w, b, C):
    length = np.linalg.norm(w) or 1
    return w @ w / 2 + C * _losses(X, y, w / length, b / length).sum()


@mistake(
    "svm_objective",
    hint="You clip the total, so safe patterns pay off the others' losses. Where does the "
    "maximum belong?",
)
def svm_objective_clipped_after_summing(X, y, w, b, C):
    return w @ w / 2 + C * max(0, np.sum(1 - _agreement(X, y, w, b)))


@mistake(
    "svm_objective",
    hint="You charge only for the worst pattern. Which numpy function compares entry by entry?",
)
def svm_objective_largest_loss(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, b).max()


@mistake(
    "svm_objective", hint="You return one value for each pattern. What does J do with the losses?"
)
def svm_objective_not_summed(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, b)


@mistake("svm_objective", hint="You add the penalty once for each pattern. Is it inside the sum?")
def svm_objective_penalty_for_each_pattern(X, y, w, b, C):
    return np.sum(w @ w / 2 + C * _losses(X, y, w, b))


@mistake("svm_objective", hint="You halve the losses too. Which term has the factor 1/2?")
def svm_objective_all_halved(X, y, w, b, C):
    return (w @ w + C * _losses(X, y, w, b).sum()) / 2


@mistake("svm_objective", hint=_LENGTH_OF_SUM)
def svm_objective_square_of_sum(X, y, w, b, C):
    return w.sum() ** 2 / 2 + C * _losses(X, y, w, b).sum()


@mistake(
    "svm_objective",
    hint="Your labels cancel, as if every pattern were austenite. Does `hinge` expect scores, "
    "or agreements?",
)
def svm_objective_label_twice(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, 1, w, b).sum()


@mistake(
    "svm_objective",
    hint="You put predicted labels into the hinge. How would it know that a pattern is inside "
    "the band?",
)
def svm_objective_predicted_labels(X, y, w, b, C):
    return w @ w / 2 + C * np.sum(1 - np.sign(_agreement(X, y, w, b)))


@mistake(
    "svm_objective",
    hint="You charge only misclassified patterns. What does a correct one inside the band pay?",
)
def svm_objective_errors_only(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, y, w, b) @ (_agreement(X, y, w, b) < 0)


@mistake(
    "svm_objective",
    hint="Your loss grows as a pattern gets safer. Which sign has y z for a correct one?",
)
def svm_objective_sign_reversed(X, y, w, b, C):
    return w @ w / 2 + C * _losses(X, -y, w, b).sum()


wrong_answer(
    "one_pattern_slopes",
    "pull_reversed",
    "w + C y x",
    part="short_w",
    hint="Check the sign of the loss's slope. Does the loss rise or fall as the agreement grows?",
)
wrong_answer(
    "one_pattern_slopes",
    "penalty_missing",
    "-C y x",
    part="short_w",
    hint="That is the loss's slope alone. What does the penalty add?",
)
wrong_answer(
    "one_pattern_slopes",
    "label_missing",
    "w - C x",
    part="short_w",
    hint="Your pull is the same for both phases. What is the derivative of the agreement?",
)
wrong_answer(
    "one_pattern_slopes",
    "price_missing",
    "w - y x",
    part="short_w",
    hint="Your slope does not depend on C. Which term does it multiply?",
)
wrong_answer(
    "one_pattern_slopes",
    "intercept_pull_reversed",
    "C y",
    part="short_b",
    hint="Check the sign. For austenite, does a larger b raise the loss, or lower it?",
)
wrong_answer(
    "one_pattern_slopes",
    "intercept_penalised",
    "b - C y",
    part="short_b",
    hint="You differentiate a penalty on b. Does J have one?",
)
wrong_answer(
    "one_pattern_slopes",
    "nothing_left",
    "0",
    part="safe_w",
    hint="The loss is flat there. Is the rest of J?",
)
wrong_answer(
    "one_pattern_slopes",
    "feature_missing",
    "w - C y",
    part="short_w",
    hint="Your pull does not depend on the feature. What is the score's derivative with "
    "respect to w?",
)
wrong_answer(
    "one_pattern_slopes",
    "penalty_doubled",
    "2 w - C y x",
    part="short_w",
    hint="Your penalty's slope is twice too large. What does the factor 1/2 cancel?",
)
wrong_answer(
    "one_pattern_slopes",
    "intercept_label_missing",
    "-C",
    part="short_b",
    hint="Both phases push b the same way in your formula. What is the derivative of the "
    "agreement?",
)
wrong_answer(
    "one_pattern_slopes",
    "intercept_price_missing",
    "-y",
    part="short_b",
    hint="Your slope for b lacks C. Does b act on J through anything but the loss?",
)
wrong_answer(
    "one_pattern_slopes",
    "intercept_flat",
    "0",
    part="short_b",
    hint="b pays no penalty, but does it change the loss?",
)
wrong_answer(
    "one_pattern_slopes",
    "still_pulls",
    "w - C y x",
    part="safe_w",
    hint="That is the slope for a pattern that falls short. What is the hinge's slope for a "
    "safe one?",
)


@mistake("svm_subgradient", hint=_MEAN)
def svm_subgradient_mean_loss(X, y, w, b, C):
    return _right_slopes(X, y, w, b, C / len(y))


@mistake(
    "svm_subgradient",
    hint="You average over the patterns that fall short. Do their pulls average, or add up?",
)
def svm_subgradient_mean_of_short(X, y, w, b, C):
    short = _agreement(X, y, w, b) < 1
    return _slopes(X, y, w, short, C / max(1, short.sum()))


@mistake(
    "svm_subgradient",
    hint="The patterns pull the wrong way. Does the loss rise or fall as the agreement grows?",
)
def svm_subgradient_pull_reversed(X, y, w, b, C):
    return _right_slopes(X, y, w, b, -C)


@mistake(
    "svm_subgradient", hint="You return the downhill direction. Which way does a gradient point?"
)
def svm_subgradient_downhill(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return -for_w, -for_b


@mistake(
    "svm_subgradient", hint="Your part for w holds only the losses. What is the slope of w·w/2?"
)
def svm_subgradient_penalty_missing(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w - w, for_b


@mistake(
    "svm_subgradient",
    hint="Your penalty's slope is twice too large. What does the factor 1/2 cancel?",
)
def svm_subgradient_penalty_doubled(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w + w, for_b


@mistake(
    "svm_subgradient",
    hint="You add the penalty's slope once for each pattern. How often does it appear in J?",
)
def svm_subgradient_penalty_for_each_pattern(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w + (len(y) - 1) * w, for_b


@mistake("svm_subgradient", hint="Your part for b holds b itself. Does b pay a penalty?")
def svm_subgradient_intercept_penalised(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w, for_b + b


@mistake(
    "svm_subgradient",
    hint="Your part for b has the wrong sign. For austenite, does a larger b raise the loss, or "
    "lower it?",
)
def svm_subgradient_intercept_pull_reversed(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w, -for_b


@mistake(
    "svm_subgradient",
    hint="Your part for b lacks C. Does b act on J through anything but the losses?",
)
def svm_subgradient_intercept_without_price(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w, for_b / C


@mistake(
    "svm_subgradient",
    hint="Your part for b is always zero. It pays no penalty, but does it change the losses?",
)
def svm_subgradient_intercept_fixed(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w, 0.0


@mistake("svm_subgradient", hint="Your result does not depend on C. Which term does it multiply?")
def svm_subgradient_price_ignored(X, y, w, b, C):
    return _right_slopes(X, y, w, b, 1)


@mistake(
    "svm_subgradient",
    hint="Only misclassified patterns pull in your version. Is the hinge flat inside the band?",
)
def svm_subgradient_errors_only(X, y, w, b, C):
    return _slopes(X, y, w, _agreement(X, y, w, b) < 0, C)


@mistake(
    "svm_subgradient",
    hint="Every pattern pulls in your version. What is the hinge's slope for a safe one?",
)
def svm_subgradient_all_pull(X, y, w, b, C):
    return _slopes(X, y, w, 1, C)


@mistake(
    "svm_subgradient", hint="You select the safe patterns. On which side of 1 does the hinge slope?"
)
def svm_subgradient_safe_ones_pull(X, y, w, b, C):
    return _slopes(X, y, w, _agreement(X, y, w, b) > 1, C)


@mistake(
    "svm_subgradient",
    hint="You leave out b when you decide which patterns fall short. What is the whole score?",
)
def svm_subgradient_selected_without_intercept(X, y, w, b, C):
    return _right_slopes(X, y, w, 0, C)


@mistake(
    "svm_subgradient", hint="You compare the score itself with 1. Which score is safe for ferrite?"
)
def svm_subgradient_selected_without_label(X, y, w, b, C):
    return _slopes(X, y, w, X @ w + b < 1, C)


@mistake(
    "svm_subgradient",
    hint="Your pulls grow with the loss, as for a square. Does the hinge get steeper further out?",
)
def svm_subgradient_weighted_by_loss(X, y, w, b, C):
    return _slopes(X, y, w, _losses(X, y, w, b), C)


@mistake(
    "svm_subgradient",
    hint="Both phases pull the same way in your version. What is the derivative of the agreement?",
)
def svm_subgradient_labels_missing(X, y, w, b, C):
    return _slopes(X, 1, w, _agreement(X, y, w, b) < 1, C)


@mistake(
    "svm_subgradient",
    hint="You return the part for b first. In which order does the docstring list them?",
)
def svm_subgradient_pair_swapped(X, y, w, b, C):
    return _right_slopes(X, y, w, b, C)[::-1]


@mistake(
    "svm_subgradient",
    hint="Every pattern pulls on b in your version, safe ones too. Which patterns did you "
    "select for w?",
)
def svm_subgradient_all_pull_on_intercept(X, y, w, b, C):
    return _right_slopes(X, y, w, b, C)[0], -C * y.sum()


@mistake(
    "svm_subgradient",
    hint="Your part for b counts the patterns that fall short. Do both phases push b the same way?",
)
def svm_subgradient_intercept_labels_missing(X, y, w, b, C):
    return _right_slopes(X, y, w, b, C)[0], -C * np.sum(_agreement(X, y, w, b) < 1)


@mistake(
    "svm_subgradient",
    hint="The patterns pull w the wrong way, though b is right. Does the loss rise or fall as "
    "the agreement grows?",
)
def svm_subgradient_weights_pull_reversed(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return 2 * w - for_w, for_b


@mistake(
    "svm_subgradient", hint="Your part for w lacks C, though b has it. Which term does it multiply?"
)
def svm_subgradient_weights_without_price(X, y, w, b, C):
    return _right_slopes(X, y, w, b, 1)[0], _right_slopes(X, y, w, b, C)[1]


@mistake(
    "svm_subgradient", hint="Your C multiplies the penalty's slope too. What is C the price of?"
)
def svm_subgradient_price_on_penalty(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w + (C - 1) * w, for_b


@mistake(
    "svm_subgradient",
    hint="You keep the factor 1/2 in the penalty's slope. What does differentiating a square "
    "bring down?",
)
def svm_subgradient_penalty_halved(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w - w / 2, for_b


@mistake(
    "svm_subgradient",
    hint="You add the penalty's slope once for each pattern that falls short. How often does "
    "it appear in J?",
)
def svm_subgradient_penalty_for_each_short(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w + (np.sum(_agreement(X, y, w, b) < 1) - 1) * w, for_b


@mistake("svm_subgradient", hint="You divide the whole subgradient by N. Does J take a mean?")
def svm_subgradient_all_averaged(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return for_w / len(y), for_b / len(y)


@mistake("svm_subgradient", hint=_LABEL_OUTSIDE)
def svm_subgradient_intercept_without_label(X, y, w, b, C):
    return _right_slopes(X, y, w, y * b, C)


@mistake(
    "svm_subgradient",
    hint="Only the patterns within the band pull in your version. Is the hinge flat far out on "
    "the wrong side?",
)
def svm_subgradient_band_only(X, y, w, b, C):
    return _slopes(X, y, w, np.abs(X @ w + b) < 1, C)


@mistake(
    "svm_subgradient",
    hint="You add the pulls on all weights into one number. Over which axis should the sum run?",
)
def svm_subgradient_features_added(X, y, w, b, C):
    for_w, for_b = _right_slopes(X, y, w, b, C)
    return w + np.sum(for_w - w), for_b


@mistake(
    "svm_subgradient",
    hint="Only the last pattern that falls short pulls. Does your loop add each pull, or "
    "overwrite it?",
)
def svm_subgradient_last_pull_only(X, y, w, b, C):
    short = _agreement(X, y, w, b) < 1
    return _slopes(X, y, w, short & (np.cumsum(short) == short.sum()), C)


def _train(X, y, C, steps=600, direction=-1, moves_intercept=1, size=lambda k: 1 / k):
    w, b = np.zeros(X.shape[1]), 0.0
    for k in range(1, steps + 1):
        for_w, for_b = _right_slopes(X, y, w, b, C)
        step = direction * size(k)
        w, b = w + step * for_w, b + moves_intercept * step * for_b
    return w, b


@mistake(
    "train_svm",
    hint="Your boundary always passes through the origin. Do you update b as well as w?",
    by_symptom=True,
)
def train_svm_intercept_fixed(X, y, C):
    return _train(X, y, C, moves_intercept=0)


@mistake(
    "train_svm", hint="Your steps climb J. Which way does a subgradient point?", by_symptom=True
)
def train_svm_uphill(X, y, C):
    return _train(X, y, C, direction=1)


@mistake(
    "train_svm",
    hint="Your w never leaves its start. Do you keep the result of each step?",
    by_symptom=True,
)
def train_svm_never_moves(X, y, C):
    return np.zeros(X.shape[1]), 0.0


@mistake(
    "train_svm",
    hint="Your w is good, and a better b alone would reach the target. Is b updated like w, "
    "and returned with its own sign?",
    by_symptom=True,
)
def train_svm_intercept_off(X, y, C):
    w, b = _train(X, y, C)
    return w, b + 1


@mistake(
    "train_svm",
    hint="Your boundary is well placed, but w is too short, so the band is too wide. Are your "
    "steps too small or too few, or your losses too cheap?",
    by_symptom=True,
)
def train_svm_stops_short(X, y, C):
    w, b = _train(X, y, C)
    return w / 3, b / 3


@mistake(
    "train_svm",
    hint="You train for the mean of the losses, which is a much smaller C. Does J average them?",
)
def train_svm_mean_loss(X, y, C):
    return _train(X, y, C / len(y))


@mistake("train_svm", hint="You train for C = 1. Do you pass C on?")
def train_svm_price_ignored(X, y, C):
    return _train(X, y, 1)


@mistake("train_svm", hint="You return after the first step. Is your `return` inside the loop?")
def train_svm_one_step(X, y, C):
    return _train(X, y, C, steps=1)


@mistake(
    "train_svm",
    hint="Your b moves along its subgradient, and your w against its own. Which way is downhill?",
)
def train_svm_intercept_uphill(X, y, C):
    return _train(X, y, C, moves_intercept=-1)


@mistake(
    "train_svm",
    hint="Your steps shrink as 1/k², and die out on the way. How does the recipe shrink them?",
)
def train_svm_steps_fade_too_fast(X, y, C):
    return _train(X, y, C, size=lambda k: 1 / k**2)


@mistake("support_vectors", hint=_EDGE_ONLY)
def support_vectors_edge_only(X, y, w, b):
    return np.flatnonzero(np.abs(_agreement(X, y, w, b) - 1) <= 0.001)


@mistake("support_vectors", hint=_BAND_ONLY)
def support_vectors_band_only(X, y, w, b):
    return np.flatnonzero(np.abs(X @ w + b) <= 1.001)


@mistake(
    "support_vectors",
    hint="You list only the misclassified patterns. Does a correct one inside the band pull?",
)
def support_vectors_errors_only(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) < 0)


@mistake(
    "support_vectors",
    hint="You miss patterns that rounding left just outside their edge. Which limit does the "
    "docstring give?",
)
def support_vectors_no_tolerance(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) <= 1)


@mistake(
    "support_vectors",
    hint="You compare the score itself with the limit. Which score is safe for ferrite?",
)
def support_vectors_label_ignored(X, y, w, b):
    return np.flatnonzero(X @ w + b <= 1.001)


@mistake("support_vectors", hint=_NO_INTERCEPT)
def support_vectors_no_intercept(X, y, w, b):
    return np.flatnonzero(y * (X @ w) <= 1.001)


@mistake(
    "support_vectors",
    hint="You return True or False for each pattern. How do you turn that into row numbers?",
)
def support_vectors_mask(X, y, w, b):
    return _agreement(X, y, w, b) <= 1.001


@mistake(
    "support_vectors", hint="You return the patterns themselves. What does the docstring ask for?"
)
def support_vectors_rows(X, y, w, b):
    return X[_agreement(X, y, w, b) <= 1.001]


@mistake("support_vectors", hint=_LABEL_OUTSIDE)
def support_vectors_intercept_without_label(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, y * b) <= 1.001)


@mistake("support_vectors", hint=_INTERCEPT_SIGN)
def support_vectors_intercept_subtracted(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, -b) <= 1.001)


@mistake("support_vectors", hint="You list the safe patterns. Which ones can pull?")
def support_vectors_safe_ones(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) > 1.001)


@mistake("support_vectors", hint=_DISTANCES)
def support_vectors_distances(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) / np.linalg.norm(w) <= 1.001)


@mistake(
    "support_vectors",
    hint="You allow more than the stated tolerance. Which limit does the docstring give?",
)
def support_vectors_loose_tolerance(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) <= 1.01)


@mistake(
    "support_vectors",
    hint="Your tolerance leaves out the patterns on the edges. On which side of 1 is the limit?",
)
def support_vectors_tolerance_inwards(X, y, w, b):
    return np.flatnonzero(_agreement(X, y, w, b) <= 0.999)


@mistake(
    "support_vectors",
    hint="You return the tuple that `np.where` gives. Which of its items holds the indices?",
)
def support_vectors_tuple_of_indices(X, y, w, b):
    return np.where(_agreement(X, y, w, b) <= 1.001)


@mistake("support_vectors", hint="You return how many there are. Which ones are they?")
def support_vectors_counted(X, y, w, b):
    return int(np.sum(_agreement(X, y, w, b) <= 1.001))


wrong_answer(
    "new_pattern",
    "safe_austenite",
    ["a"],
    hint="On (a): work out its agreement. Does J change near the old minimum if the new loss is "
    "zero there?",
)
wrong_answer(
    "new_pattern",
    "correct_but_in_band",
    ["b"],
    hint="On (b): it is classified correctly, but is that enough to make its loss zero?",
)
wrong_answer(
    "new_pattern",
    "beyond_the_band",
    ["c"],
    hint="On (c): it lies outside the band, but on whose side?",
)
wrong_answer(
    "new_pattern",
    "distant_but_safe",
    ["d"],
    hint="On (d): it would drag a least-squares fit. What does the hinge charge for being very "
    "right?",
)
wrong_answer(
    "new_pattern",
    "misclassified_in_band",
    ["e"],
    hint="On (e): compare the sign of its score with its label. Does it have a loss?",
)
wrong_answer(
    "new_pattern",
    "just_safe",
    ["f"],
    hint="On (f): it is near the band. Is its agreement, with b included, below 1?",
)


def _draw_margin(X, y, w, b, edge=1, ringed=None, styles="o^", labels=("x1", "x2"), line=None):
    """`line` is the w and b of the lines that are drawn, if they are not the true ones."""
    (w1, w2), offset = line or (w, b)
    for label, style in zip((-1, 1), styles, strict=True):
        plt.plot(*X[y == label].T, style, color="C0")
    ends = np.array([X[:, 0].min(), X[:, 0].max()])
    for z in (-edge, 0, edge):
        plt.plot(ends, (z - offset - w1 * ends) / w2, "k")
    ringed = _agreement(X, y, w, b) <= 1.001 if ringed is None else ringed
    plt.scatter(*X[ringed].T, s=120, facecolors="none", edgecolors="k")
    plt.gca().set(xlabel=labels[0], ylabel=labels[1])


@mistake(
    "plot_margin",
    hint="Your line is on the wrong side of the origin. What happens to b when you move it "
    "across the equals sign?",
    by_symptom=True,
)
def plot_margin_intercept_sign(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w, -b))


@mistake(
    "plot_margin",
    hint="Your line passes through the origin. Where is b in your equation?",
    by_symptom=True,
)
def plot_margin_intercept_dropped(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w, 0))


@mistake(
    "plot_margin",
    hint="You shift the line upwards by the half-width, but that is measured at right angles to "
    "it. At which height is the score 1?",
    by_symptom=True,
)
def plot_margin_shifted_by_distance(X, y, w, b):
    _draw_margin(X, y, w, b, edge=w[1] / np.linalg.norm(w))


@mistake(
    "plot_margin",
    hint="You shift the line by 1 in the second feature. Is it the height that should change by "
    "1, or the score?",
    by_symptom=True,
)
def plot_margin_shifted_by_one(X, y, w, b):
    _draw_margin(X, y, w, b, edge=w[1])


@mistake(
    "plot_margin",
    hint="A reader cannot see which patterns are misclassified. Does each marker's style follow "
    "its true label?",
    by_symptom=True,
)
def plot_margin_one_style(X, y, w, b):
    _draw_margin(X, y, w, b, styles="oo")


@mistake("plot_margin", hint=_EDGE_ONLY, by_symptom=True)
def plot_margin_edge_only(X, y, w, b):
    _draw_margin(X, y, w, b, ringed=np.abs(_agreement(X, y, w, b) - 1) < 0.001)


@mistake("plot_margin", hint=_BAND_ONLY, by_symptom=True)
def plot_margin_band_only(X, y, w, b):
    _draw_margin(X, y, w, b, ringed=np.abs(X @ w + b) <= 1.001)


@mistake(
    "plot_margin",
    hint="Your line has the two weights swapped. Which of them multiplies the feature that you "
    "solve for?",
    by_symptom=True,
)
def plot_margin_weights_swapped(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w[::-1], b))


@mistake(
    "plot_margin",
    hint="Your line slopes the wrong way. What happens to w₁x₁ when you move it across the "
    "equals sign?",
    by_symptom=True,
)
def plot_margin_slope_sign(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w * [-1, 1], b))


@mistake(
    "plot_margin",
    hint="Your line is mirrored in the horizontal axis. Which signs change as the terms cross "
    "the equals sign?",
    by_symptom=True,
)
def plot_margin_minus_lost(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w * [1, -1], b))


@mistake(
    "plot_margin",
    hint="Your line has the right slope, but b is not divided by w₂. Which brackets are missing?",
    by_symptom=True,
)
def plot_margin_intercept_not_divided(X, y, w, b):
    _draw_margin(X, y, w, b, line=(w, b * w[1]))


@mistake(
    "plot_margin",
    hint="Your edges lie at a distance of 1 from the boundary. What should be 1 there?",
    by_symptom=True,
)
def plot_margin_edges_at_unit_distance(X, y, w, b):
    _draw_margin(X, y, w, b, edge=np.linalg.norm(w))


@mistake(
    "plot_margin",
    hint="You ring only the misclassified patterns. Does a correct one inside the band pull?",
    by_symptom=True,
)
def plot_margin_errors_only(X, y, w, b):
    _draw_margin(X, y, w, b, ringed=_agreement(X, y, w, b) < 0)


@mistake(
    "plot_margin",
    hint="You choose the rings by the score itself. Which score is safe for ferrite?",
    by_symptom=True,
)
def plot_margin_label_ignored(X, y, w, b):
    _draw_margin(X, y, w, b, ringed=X @ w + b <= 1.001)


@mistake(
    "plot_margin",
    hint="You miss a pattern that lies on its edge, but for rounding. Which limit does the "
    "docstring give?",
    by_symptom=True,
)
def plot_margin_no_tolerance(X, y, w, b):
    _draw_margin(X, y, w, b, ringed=_agreement(X, y, w, b) < 1)


@mistake(
    "plot_margin",
    hint="Your first feature runs upwards. Which column belongs on the horizontal axis?",
    by_symptom=True,
)
def plot_margin_sideways(X, y, w, b):
    _draw_margin(X[:, ::-1], y, w[::-1], b)


@mistake("plot_margin", hint=_UNLABELLED, by_symptom=True)
def plot_margin_unlabelled(X, y, w, b):
    _draw_margin(X, y, w, b, labels=("", ""))


wrong_answer(
    "width_against_price",
    "one_pattern",
    "w^2/2 + C (1 - a w)",
    part="objective",
    hint="You charge for one pattern. How many are inside the band?",
)
wrong_answer(
    "width_against_price",
    "losses_cancel",
    "w^2/2 + 2 C",
    part="objective",
    hint="Your two losses cancel in w. What is ferrite's agreement, with both its label and its "
    "x negative?",
)
wrong_answer(
    "width_against_price",
    "penalty_not_halved",
    "w^2 + 2 C (1 - a w)",
    part="objective",
    hint="Your penalty is the whole of w². Which factor stands in front of it?",
)
wrong_answer(
    "width_against_price",
    "hard_solution",
    "1/a",
    part="best_w",
    hint="That is the hard margin's w. Where is the slope of your J zero?",
)
wrong_answer("width_against_price", "half_width", "1/(2 C a)", part="width", hint=_HALF_WIDTH)
wrong_answer(
    "width_against_price",
    "band_as_wide_as_a",
    "1/a^2",
    part="hard_C",
    hint="At your C the band is as wide as a. How far apart are the two patterns?",
)
wrong_answer(
    "width_against_price",
    "loss_reversed",
    "w^2/2 + 2 C (1 + a w)",
    part="objective",
    hint="Your losses grow with w. Does a steeper score bring the patterns nearer to their edges?",
)
wrong_answer(
    "width_against_price",
    "penalty_missing",
    "2 C (1 - a w)",
    part="objective",
    hint="That is the charge for slack alone. Which term keeps the band wide?",
)
wrong_answer(
    "width_against_price",
    "best_sign",
    "-2 C a",
    part="best_w",
    hint="Your w gives austenite a negative score. Check the signs as you solve for it.",
)
wrong_answer(
    "width_against_price",
    "width_is_weight",
    "2 C a",
    part="width",
    hint="That is the length of w. How does the width follow from it?",
)
wrong_answer(
    "width_against_price",
    "edge_at_weight_one",
    "1/(2 a)",
    part="hard_C",
    hint="At your C the weight is 1. What must be 1 for a pattern to lie on its edge?",
)


def _soft_count(reference, chosen):
    svm = reference.soft_svm
    m = _agreement(reference.your_Z, reference.your_y, svm.coef_[0], svm.intercept_[0])
    return int(np.sum(chosen(m)))


wrong_answer(
    "your_margins",
    "half_soft_width",
    lambda ref: ref.your_margins["soft_width"] / 2,
    part="soft_width",
    hint=_HALF_WIDTH,
)
wrong_answer(
    "your_margins",
    "half_hard_width",
    lambda ref: ref.your_margins["hard_width"] / 2,
    part="hard_width",
    hint=_HALF_WIDTH,
)
wrong_answer(
    "your_margins",
    "length_of_w",
    lambda ref: 2 / ref.your_margins["soft_width"],
    part="soft_width",
    hint="That is the length of w. How does the width follow from it?",
)
wrong_answer(
    "your_margins",
    "edges_not_counted",
    lambda ref: _soft_count(ref, lambda m: m < 0.999),
    part="soft_support",
    hint="You leave out the patterns that lie on the edges. Which limit does `support_vectors` "
    "use?",
)
wrong_answer(
    "your_margins",
    "edges_only",
    lambda ref: _soft_count(ref, lambda m: np.abs(m - 1) <= 0.001),
    part="soft_support",
    hint=_EDGE_ONLY,
)
wrong_answer(
    "your_margins",
    "length_of_hard_w",
    lambda ref: 2 / ref.your_margins["hard_width"],
    part="hard_width",
    hint="That is the length of w at the high price. How does the width follow from it?",
)

wrong_answer(
    "about_price",
    "total_slack",
    ["a"],
    hint="On (a): if the minimum chose less slack when slack was cheap, would it choose more "
    "when it is dear?",
)
wrong_answer(
    "about_price",
    "new_patterns",
    ["b"],
    hint="On (b): J sees only the training patterns. What does a narrow band do with a noisy one?",
)
wrong_answer(
    "about_price",
    "like_lambda",
    ["c"],
    hint="On (c): divide J by C. What then multiplies the penalty?",
)
wrong_answer(
    "about_price",
    "doubled_data",
    ["d"],
    hint="On (d): write J for the doubled list. Are the losses summed or averaged?",
)
wrong_answer(
    "about_price",
    "no_errors",
    ["e"],
    hint="On (e): think of the low-dose clouds. Can any price make a line divide them?",
)

wrong_answer(
    "raw_units",
    "scale_multiplied",
    "u s",
    part="w",
    hint="Expand the score. Is x multiplied by s, or divided?",
)
wrong_answer(
    "raw_units",
    "intercept_kept",
    "c",
    part="b",
    hint="Centring moved the origin. What is the score at x = 0?",
)
wrong_answer(
    "raw_units",
    "mean_not_scaled",
    "c - u mu",
    part="b",
    hint="The mean is subtracted before the division. Is it divided too?",
)
wrong_answer(
    "raw_units",
    "mean_added",
    "c + u mu/s",
    part="b",
    hint="Check the sign: what should the score be at x = μ?",
)
wrong_answer(
    "raw_units",
    "radius_useless",
    "a",
    part="why",
    hint="Look at the plot: the phases differ in radius about as clearly as in intensity. What "
    "differs between the two fits?",
)
wrong_answer(
    "raw_units",
    "tiny_weight",
    "c",
    part="why",
    hint="The radius varies by very little. How large must its weight be to move the score by 1?",
)
wrong_answer(
    "raw_units",
    "corners",
    "d",
    part="why",
    hint="Corners belong to the L1 norm. Which shape has w·w?",
)
wrong_answer(
    "raw_units",
    "weight_kept",
    "u",
    part="w",
    hint="That is the weight of the standardised feature. What multiplies x itself?",
)
wrong_answer(
    "raw_units",
    "weight_missing",
    "c - mu/s",
    part="b",
    hint="Multiply out the brackets. Does u multiply the mean too?",
)

wrong_answer(
    "kernel_trick",
    "radius_squared",
    "c/k",
    part="radius",
    hint="That is the value of x₁² + x₂² on the boundary. How does a radius follow from it?",
)
wrong_answer(
    "kernel_trick",
    "radius_inverted",
    "sqrt(k/c)",
    part="radius",
    hint="Set the score to zero and solve again. Should a larger c shrink the circle?",
)
wrong_answer(
    "kernel_trick",
    "with_constant",
    "(1 + s)^2",
    part="product",
    hint="That kernel has linear and constant features too. Which three terms does this φ give?",
)
wrong_answer(
    "kernel_trick",
    "plain_product",
    "s",
    part="product",
    hint="That is the dot product before φ. Multiply out the three terms: which square do they "
    "form?",
)
wrong_answer(
    "kernel_trick",
    "cross_term_halved",
    "p + q - s",
    part="squared_distance",
    hint="Expand (x − v)·(x − v). How many mixed terms are there?",
)
wrong_answer(
    "kernel_trick",
    "cross_term_added",
    "p + q + 2 s",
    part="squared_distance",
    hint="That is the squared length of x + v. What should you get for x = v?",
)
wrong_answer(
    "kernel_trick",
    "squared_twice",
    "p^2 + q^2 - 2 s",
    part="squared_distance",
    hint="You square p and q. Are they not squared lengths already?",
)
wrong_answer(
    "kernel_trick",
    "product_doubled",
    "2 s^2",
    part="product",
    hint="The factor 2 belongs to the mixed term alone. Which square do the three terms form?",
)
wrong_answer(
    "kernel_trick",
    "root_of_intercept",
    "sqrt(c)",
    part="radius",
    hint="That holds for k = 1. What multiplies x₁² + x₂² in the score?",
)
wrong_answer(
    "kernel_trick",
    "cross_term_missing",
    "p + q",
    part="squared_distance",
    hint="That holds only for perpendicular vectors. What should you get for x = v?",
)


def _distances(A, B, order=2):
    return np.linalg.norm(A[:, None] - B, order, axis=2)


@mistake("rbf_kernel", hint="You use the distance itself. Which power stands in the exponent?")
def rbf_kernel_distance_not_squared(A, B, gamma):
    return np.exp(-gamma * _distances(A, B))


@mistake(
    "rbf_kernel", hint="Your kernel grows with distance. Should far patterns count as more alike?"
)
def rbf_kernel_sign_lost(A, B, gamma):
    return np.exp(gamma * _distances(A, B) ** 2)


@mistake(
    "rbf_kernel",
    hint="You treat gamma as the σ of a Gaussian. Does it multiply the squared distance, or "
    "divide it?",
)
def rbf_kernel_gamma_as_width(A, B, gamma):
    return np.exp(-(_distances(A, B) ** 2) / (2 * gamma**2))


@mistake("rbf_kernel", hint="Your exponent has a factor 1/2. Does this formula?")
def rbf_kernel_exponent_halved(A, B, gamma):
    return np.exp(-gamma * _distances(A, B) ** 2 / 2)


@mistake("rbf_kernel", hint="Your rows belong to B. Which argument does the first index run over?")
def rbf_kernel_transposed(A, B, gamma):
    return np.exp(-gamma * _distances(B, A) ** 2)


@mistake(
    "rbf_kernel",
    hint="You add the differences before you square them. Which comes first in a squared length?",
)
def rbf_kernel_square_of_sum(A, B, gamma):
    return np.exp(-gamma * np.sum(A[:, None] - B, axis=2) ** 2)


@mistake("rbf_kernel", hint="You average over the features. Is a squared length a mean, or a sum?")
def rbf_kernel_mean_over_features(A, B, gamma):
    return np.exp(-gamma * _distances(A, B) ** 2 / A.shape[1])


@mistake(
    "rbf_kernel",
    hint="Your squared distances hold the dot product only once. How many mixed terms has (x − "
    "v)·(x − v)?",
)
def rbf_kernel_cross_term_halved(A, B, gamma):
    return np.exp(-gamma * (_distances(A, B) ** 2 + A @ B.T))


@mistake("rbf_kernel", hint="You use the length of x + v. What should the kernel be for x = v?")
def rbf_kernel_cross_term_added(A, B, gamma):
    return np.exp(-gamma * _distances(A, -B) ** 2)


@mistake("rbf_kernel", hint="You divide by gamma. Should a larger gamma reach further?")
def rbf_kernel_gamma_divides(A, B, gamma):
    return np.exp(-(_distances(A, B) ** 2) / gamma)


@mistake(
    "rbf_kernel", hint="You square gamma along with the distance. What does the square apply to?"
)
def rbf_kernel_gamma_squared(A, B, gamma):
    return np.exp(-((gamma * _distances(A, B)) ** 2))


@mistake("rbf_kernel", hint="Your gamma multiplies the kernel. Where does it stand in the formula?")
def rbf_kernel_gamma_outside(A, B, gamma):
    return gamma * np.exp(-(_distances(A, B) ** 2))


@mistake(
    "rbf_kernel", hint="Your result does not depend on gamma. Where does it stand in the formula?"
)
def rbf_kernel_gamma_ignored(A, B, gamma):
    return np.exp(-(_distances(A, B) ** 2))


@mistake(
    "rbf_kernel", hint="You square the squared distance. Is a sum of squares not a square already?"
)
def rbf_kernel_squared_twice(A, B, gamma):
    return np.exp(-gamma * _distances(A, B) ** 4)


@mistake(
    "rbf_kernel",
    hint="You add up the sizes of the differences. How is a squared Euclidean length computed?",
)
def rbf_kernel_l1_distance(A, B, gamma):
    return np.exp(-gamma * _distances(A, B, 1) ** 2)


@mistake(
    "rbf_kernel",
    hint="You add over the features after the exponential. What stands in the exponent?",
)
def rbf_kernel_summed_after_exponential(A, B, gamma):
    return np.exp(-gamma * (A[:, None] - B) ** 2).sum(axis=2)


wrong_answer(
    "reading_scores",
    "score_as_probability",
    "a",
    hint="Scores can be 3, or −5. In the plot, does one score mean the same share for both "
    "values of C?",
)
wrong_answer(
    "reading_scores",
    "score_as_distance",
    "b",
    hint="That needs one more number. What turns a score into a distance?",
)
wrong_answer(
    "reading_scores",
    "sigmoid",
    "d",
    hint="That is how logistic regression reads its score, because it was trained on that "
    "likelihood. Was the SVM?",
)

equivalent_mutant("svm_subgradient", "C * y -> C / y", why="Each label is its own reciprocal.")
equivalent_mutant(
    "svm_subgradient",
    "y * (X @ w + b) < 1 -> y * (X @ w + b) <= 1",
    why="Either slope is valid at a kink.",
)
equivalent_mutant(
    "support_vectors",
    "y * (X @ w + b) <= 1.001 -> y * (X @ w + b) < 1.001",
    why="Only rounding could tell them apart.",
)
for _description in [
    "(np.zeros(X.shape[1]), 0.0) -> (np.zeros(X.shape[1]), 1.0)",
    "range(1, 601) -> range(2, 601)",
    "range(1, 601) -> range(1, 602)",
]:
    equivalent_mutant("train_svm", _description, why="Any way to the minimum is right.")
