"""Wrong answers to the assignment `ridge_lasso`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import equivalent_mutant, mistake, wrong_answer

_NO_N = "Your result belongs to a summed squared error. Ours is a mean: where does its 1/N end up?"
_LOST_TWO = (
    "Your threshold is twice too large, as for a loss with a factor 1/2 in front. What does "
    "differentiating a square bring down?"
)
_INTERCEPT = (
    "Your result is that of centred data, or of a fit with an intercept. Does this "
    "objective have one?"
)
_STANDARDISED = (
    "You standardise or normalise the columns, which changes what each weight pays. Which X "
    "does the objective use?"
)
_NO_PENALTY = "That is plain least squares. Where does lam enter your calculation?"
_POSITIVE_ONLY = (
    "You never let a weight be negative. What happens on the other side of the dead zone?"
)
_HARD = (
    "You zero the small values but leave the others at full size. What does the penalty's "
    "slope do to a survivor?"
)
_LATE_THRESHOLD = (
    "You threshold after dividing by the column's squared norm, without dividing the "
    "threshold too. Which quantity has the dead zone?"
)
_FULL_RESIDUAL = (
    "You use the full residual, from which reference j's own share is still subtracted. "
    "Which terms does the partial residual leave out?"
)
_ALMOST_ZERO = (
    "Your weights hover near zero without reaching it, as plain gradient steps do at a "
    "kink. Which operation gives exact zeros?"
)
_PENALTY_SLOPE = "Look again at the penalty's term. What is the derivative of |w| for w > 0?"
_UNIT_COLUMNS = (
    "You divide by N, as if each column had a mean square of 1. What is S for this column?"
)
_NORM_NOT_SQUARED = "You divide by each column's length. Is S the length, or its square?"
_WRONG_COUNT = "You scale lam by the number of references. Over what does the mean run?"
_NO_IDENTITY = (
    "You add a number to every entry of the matrix. Which entries does the identity matrix touch?"
)
_UNLABELLED = "A reader cannot tell what your axes show. What is on each?"


def _soft(z, t):
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def _solve(X, y, lift):
    return np.linalg.lstsq(X.T @ X + lift * np.eye(X.shape[1]), X.T @ y, rcond=None)[0]


def _sweep(X, y, w, threshold, lift=0.0, shrink=_soft):
    """One sweep; the threshold and the lift are each one number, or one for each column."""
    w, thresholds, divisors = (
        w.astype(float),
        np.broadcast_to(threshold, w.shape),
        _squares(X) + lift,
    )
    for j, x in enumerate(X.T):
        w[j] = shrink(x @ (y - X @ w + w[j] * x), thresholds[j]) / divisors[j]
    return w


def _descend(X, y, threshold, lift=0.0, shrink=_soft, sweeps=300):
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        w, before = _sweep(X, y, w, threshold, lift, shrink), w
        if np.abs(w - before).max() < 1e-9:
            break
    return w


def _hard(z, t):
    return z * (np.abs(z) > t)


def _upper_branch(z, t):
    return np.maximum(z - t, 0)


def _squares(X):
    return np.sum(X**2, axis=0)


wrong_answer("ridge_one_weight", "slope_of_sum", "2 (S w - P) + 2 lam w", part="slope", hint=_NO_N)
wrong_answer(
    "ridge_one_weight",
    "penalty_slope_halved",
    "2 (S w - P)/N + lam w",
    part="slope",
    hint="Look again at the penalty's term. What is the derivative of w²?",
)
wrong_answer(
    "ridge_one_weight",
    "loss_slope_halved",
    "(S w - P)/N + 2 lam w",
    part="slope",
    hint="Look again at the squared residuals. What does differentiating a square bring down?",
)
wrong_answer(
    "ridge_one_weight",
    "penalty_averaged",
    "2 (S w - P + lam w)/N",
    part="slope",
    hint="You divide the penalty by N too. Is it inside the mean?",
)
wrong_answer(
    "ridge_one_weight",
    "residual_reversed",
    "2 (P - S w)/N + 2 lam w",
    part="slope",
    hint="The loss's slope has the wrong sign. Should it rise or fall as w grows?",
)
wrong_answer("ridge_one_weight", "best_of_sum", "P/(S + lam)", part="best_w", hint=_NO_N)
wrong_answer("ridge_one_weight", "unpenalised", "P/S", part="best_w", hint=_NO_PENALTY)
wrong_answer("ridge_one_weight", "shrinkage_of_sum", "S/(S + lam)", part="shrinkage", hint=_NO_N)
wrong_answer(
    "ridge_one_weight",
    "shrinkage_inverted",
    "(S + N lam)/S",
    part="shrinkage",
    hint="Your factor is above 1. Which of the two weights is the numerator?",
)
wrong_answer(
    "ridge_one_weight",
    "penalty_slope_missing",
    "2 (S w - P)/N",
    part="slope",
    hint="That is the slope of the MSE alone. What does the penalty add?",
)
wrong_answer(
    "ridge_one_weight",
    "lasso_slope",
    "2 (S w - P)/N + lam",
    part="slope",
    hint="Your penalty's slope does not grow with w. What is the derivative of w²?",
)
wrong_answer(
    "ridge_one_weight",
    "cross_term_halved",
    "(2 S w - P)/N + 2 lam w",
    part="slope",
    hint="Multiply out the square. Which factor does its mixed term have?",
)
wrong_answer(
    "ridge_one_weight",
    "cross_term_added",
    "2 (S w + P)/N + 2 lam w",
    part="slope",
    hint="Check the sign of the term in P. Is y added to the prediction, or subtracted?",
)
wrong_answer(
    "ridge_one_weight",
    "price_subtracted",
    "P/(S - N lam)",
    part="best_w",
    hint="Your weight grows with λ. Which signs do the two terms in w have in the slope?",
)
wrong_answer(
    "ridge_one_weight",
    "price_divided",
    "P/(S + lam/N)",
    part="best_w",
    hint="You divide λ by N. Multiply the whole equation by N: what happens to the penalty?",
)
wrong_answer(
    "ridge_one_weight",
    "price_doubled",
    "P/(S + 2 N lam)",
    part="best_w",
    hint="Both terms of the slope carry a factor 2. Did you cancel it in both?",
)
wrong_answer(
    "ridge_one_weight",
    "best_inverted",
    "(S + N lam)/P",
    part="best_w",
    hint="Your fraction is upside down. Should a higher price give a larger weight?",
)
wrong_answer(
    "ridge_one_weight",
    "share_removed",
    "N lam/(S + N lam)",
    part="shrinkage",
    hint="That is the share which is taken away. What should the factor be at λ = 0?",
)


@mistake("ridge", hint=_NO_N)
def ridge_summed_loss(X, y, lam):
    return _solve(X, y, lam)


@mistake(
    "ridge",
    hint="You divide lam by N. Multiply the whole equation by N: what happens to the penalty's "
    "term?",
)
def ridge_divided_by_n(X, y, lam):
    return _solve(X, y, lam / len(y))


@mistake("ridge", hint=_WRONG_COUNT)
def ridge_wrong_count(X, y, lam):
    return _solve(X, y, X.shape[1] * lam)


@mistake(
    "ridge",
    hint="Your penalty is twice too strong. Both gradients carry a factor 2: did you cancel it "
    "in both?",
)
def ridge_penalty_doubled(X, y, lam):
    return _solve(X, y, 2 * len(y) * lam)


@mistake(
    "ridge",
    hint="Your penalty is half as strong as it should be. What is the gradient of the squared "
    "norm?",
)
def ridge_penalty_halved(X, y, lam):
    return _solve(X, y, len(y) * lam / 2)


@mistake("ridge", hint="You square lam. Is it the price or the norm that is squared?")
def ridge_penalty_squared(X, y, lam):
    return _solve(X, y, len(y) * lam**2)


@mistake(
    "ridge",
    hint="You subtract the penalty, which rewards large weights. Should the curvature rise or "
    "fall?",
)
def ridge_penalty_subtracted(X, y, lam):
    return _solve(X, y, -len(y) * lam)


@mistake(
    "ridge",
    hint=_NO_IDENTITY,
)
def ridge_no_identity(X, y, lam):
    return np.linalg.lstsq(X.T @ X + len(y) * lam, X.T @ y, rcond=None)[0]


@mistake(
    "ridge",
    hint="You divide the matrix by N, but not the right-hand side. Are both from the same "
    "gradient?",
)
def ridge_one_side_averaged(X, y, lam):
    return len(y) * _solve(X, y, len(y) * lam)


@mistake(
    "ridge",
    hint="You leave the first weight unpenalised, like an intercept. Is the first column special "
    "here?",
)
def ridge_first_weight_free(X, y, lam):
    lift = len(y) * lam * np.diag(np.arange(X.shape[1]) > 0)
    return np.linalg.lstsq(X.T @ X + lift, X.T @ y, rcond=None)[0]


@mistake("ridge", hint=_INTERCEPT)
def ridge_intercept(X, y, lam):
    return _solve(X - X.mean(axis=0), y - y.mean(), len(y) * lam)


@mistake(
    "ridge",
    hint="You shrink the least-squares fit by one common factor. Is the bowl equally steep in "
    "all directions?",
)
def ridge_uniform_shrinkage(X, y, lam):
    return _solve(X, y, 0) / (1 + lam)


@mistake("ridge", hint=_NO_PENALTY)
def ridge_no_penalty(X, y, lam):
    return _solve(X, y, 0)


@mistake("ridge", hint=_NO_IDENTITY)
def ridge_sum_without_identity(X, y, lam):
    return np.linalg.lstsq(X.T @ X + lam, X.T @ y, rcond=None)[0]


@mistake(
    "ridge",
    hint="Your weights are half the right size. The factor 2 stands before every term of the "
    "gradient: did the right-hand side keep it?",
)
def ridge_two_on_the_left(X, y, lam):
    return _solve(X, y, len(y) * lam) / 2


@mistake(
    "ridge",
    hint="Your weights are twice the right size. Did you cancel the factor 2 on both sides?",
)
def ridge_two_on_the_right(X, y, lam):
    return 2 * _solve(X, y, len(y) * lam)


@mistake(
    "ridge",
    hint="You divide the right-hand side by N once more than the matrix. Are both from the "
    "same equation?",
)
def ridge_right_side_averaged(X, y, lam):
    return _solve(X, y, len(y) * lam) / len(y)


@mistake(
    "ridge", hint="You divide Xᵀy by N, but not XᵀX. Which terms does the gradient's 1/N cover?"
)
def ridge_only_right_side_averaged(X, y, lam):
    return _solve(X, y, lam) / len(y)


@mistake(
    "ridge",
    hint="Every weight has the wrong sign. What happens to Xᵀy when it crosses the equals sign?",
)
def ridge_sign_reversed(X, y, lam):
    return -_solve(X, y, len(y) * lam)


@mistake("ridge", hint="Your penalty is N/2 times too weak. Does the loss's gradient keep its 2/N?")
def ridge_summed_and_doubled(X, y, lam):
    return _solve(X, y, 2 * lam)


@mistake(
    "ridge",
    hint="You multiply by the matrix. How do you get w alone on the left of (a matrix) w = (a "
    "vector)?",
)
def ridge_not_inverted(X, y, lam):
    return (X.T @ X + len(y) * lam * np.eye(X.shape[1])) @ X.T @ y


@mistake(
    "ridge",
    hint="You add lam after inverting the matrix. Which matrix multiplies w in your equation?",
)
def ridge_penalty_outside(X, y, lam):
    return _solve(X, y, 0) + lam * X.T @ y


wrong_answer(
    "eigenvalue_lift",
    "inverted",
    lambda ref: (1 - ref.your_overlap) / (1 + ref.your_overlap),
    part="plain",
    hint="That is the smaller eigenvalue over the larger. Can a condition number be below 1?",
)
wrong_answer(
    "eigenvalue_lift",
    "root_taken",
    lambda ref: np.sqrt(ref.eigenvalue_lift["plain"]),
    part="plain",
    hint="That is the condition number of X, the root of the one asked for. What are the "
    "eigenvalues of G?",
)
wrong_answer(
    "eigenvalue_lift",
    "floor_only",
    lambda ref: (1 + ref.your_overlap) / (1.1 - ref.your_overlap),
    part="lifted",
    hint="You lift only the smaller eigenvalue. What does λI do to the other eigenvector?",
)
wrong_answer(
    "eigenvalue_lift",
    "price_for_floor_only",
    lambda ref: (1 + ref.your_overlap) / 5 - 1 + ref.your_overlap,
    part="lam_for_five",
    hint="You lift only the smaller eigenvalue. Where else does λ appear in the ratio?",
)
wrong_answer(
    "eigenvalue_lift",
    "lifted_inverted",
    lambda ref: 1 / ref.eigenvalue_lift["lifted"],
    part="lifted",
    hint="That is the smaller lifted eigenvalue over the larger. Which belongs on top?",
)
wrong_answer(
    "eigenvalue_lift",
    "top_only",
    lambda ref: (1.1 + ref.your_overlap) / (1 - ref.your_overlap),
    part="lifted",
    hint="You lift only the larger eigenvalue. What does λI do to the other eigenvector?",
)
wrong_answer(
    "eigenvalue_lift",
    "floor_alone",
    lambda ref: 1 / (1 - ref.your_overlap),
    part="plain",
    hint="You take the larger eigenvalue to be 1. What is G times (1, 1)?",
)
wrong_answer(
    "eigenvalue_lift",
    "price_sign",
    lambda ref: -ref.eigenvalue_lift["lam_for_five"],
    part="lam_for_five",
    hint="The size is right. Can a price be negative?",
)

wrong_answer(
    "round_bowl",
    "disc_by_l1",
    lambda ref: ref.your_centre[0] * ref.your_budget / np.abs(ref.your_centre).sum(),
    part="disc_w1",
    hint="You scale c by its L1 norm. Which length is the radius of a disc?",
)
wrong_answer(
    "round_bowl",
    "disc_radius_rooted",
    lambda ref: (
        ref.round_bowl["disc_w1"] / np.sqrt(ref.your_budget) if ref.your_budget != 1 else None
    ),
    part="disc_w1",
    hint="Your disc has the radius √t. Is the budget on the norm, or on its square?",
)
wrong_answer(
    "round_bowl",
    "diamond_by_scaling",
    lambda ref: ref.your_centre[0] * ref.your_budget / np.abs(ref.your_centre).sum(),
    part="diamond_w1",
    hint="You walk straight towards the origin. Does that way meet the edge at a right angle?",
)
wrong_answer(
    "round_bowl",
    "corner_assumed",
    lambda ref: ref.your_budget,
    part="diamond_w1",
    hint="You took the corner. Is a point on the edge nearer to your c?",
)
wrong_answer(
    "round_bowl",
    "zero_assumed",
    lambda ref: 0,
    part="diamond_w2",
    hint="The diamond does not always give a zero. Where does the perpendicular from c meet the "
    "edge?",
)
wrong_answer(
    "round_bowl",
    "sign_lost",
    lambda ref: -ref.round_bowl["diamond_w2"],
    part="diamond_w2",
    hint="The size is right. In which quadrant does your c lie?",
)
wrong_answer(
    "round_bowl",
    "disc_unit_radius",
    lambda ref: ref.round_bowl["disc_w1"] / ref.your_budget if ref.your_budget != 1 else None,
    part="disc_w1",
    hint="That point is on the disc of radius 1. What is your budget?",
)
wrong_answer(
    "round_bowl",
    "disc_sign_lost",
    lambda ref: -ref.round_bowl["disc_w2"],
    part="disc_w2",
    hint="The size is right. On which side of the first axis does your c lie?",
)
wrong_answer(
    "round_bowl",
    "excess_taken_twice",
    lambda ref: ref.your_budget + ref.your_centre[1],
    part="diamond_w1",
    hint="You take the whole excess from the first weight. In which direction does a "
    "perpendicular to the edge run?",
)

wrong_answer(
    "corner_condition",
    "budget_not_kept",
    "(t - a)^2 + 2 rho (t - a) (s - b) + (s - b)^2",
    part="on_edge",
    hint="You leave the first weight at t, which steps outside the diamond. What must it give up?",
)
wrong_answer(
    "corner_condition",
    "overlap_dropped",
    "(t - s - a)^2 + (s - b)^2",
    part="on_edge",
    hint="That holds for round contours. Where is the term in ρ?",
)
wrong_answer(
    "corner_condition",
    "cross_term_halved",
    "(t - s - a)^2 + rho (t - s - a) (s - b) + (s - b)^2",
    part="on_edge",
    hint="Compare your middle term with that of R. Which factor is missing?",
)
wrong_answer(
    "corner_condition",
    "chain_rule_sign",
    "2 (1 + rho) (t - a - b)",
    part="diamond_slope",
    hint="You treat the first weight as rising with s. What is the derivative of t − s − a?",
)
wrong_answer(
    "corner_condition",
    "round_slope",
    "2 (a - b - t)",
    part="diamond_slope",
    hint="That is the slope for ρ = 0. What does the product rule give for the middle term?",
)
wrong_answer(
    "corner_condition",
    "full_budget",
    "a + b",
    part="largest_t",
    hint="At that budget the diamond reaches the least-squares fit. At which t does your slope "
    "change sign?",
)
wrong_answer(
    "corner_condition",
    "limit_reversed",
    "b - a",
    part="largest_t",
    hint="That budget is negative, since a > b. Check the signs when you solve for t.",
)
wrong_answer(
    "corner_condition",
    "disc_without_overlap",
    "-2 b",
    part="disc_slope",
    hint="That is the slope of the last term alone. Which other term holds the second weight?",
)
wrong_answer(
    "corner_condition",
    "first_weight_rises",
    "(t + s - a)^2 + 2 rho (t + s - a) (s - b) + (s - b)^2",
    part="on_edge",
    hint="Your first weight rises with s. Does that point stay on the diamond?",
)
wrong_answer(
    "corner_condition",
    "second_weight_dropped",
    "(t - s - a)^2 - 2 rho (t - s - a) b + b^2",
    part="on_edge",
    hint="You leave the second weight at 0. What has it gained?",
)
wrong_answer(
    "corner_condition",
    "slope_negated",
    "2 (1 - rho) (t + b - a)",
    part="diamond_slope",
    hint="Your sign is reversed. For a tiny budget, should leaving the corner raise the risk "
    "or lower it?",
)
wrong_answer(
    "corner_condition",
    "overlap_sign",
    "2 (1 + rho) (a - b - t)",
    part="diamond_slope",
    hint="Check the signs in the product rule. Do both brackets of the middle term rise with s?",
)
wrong_answer(
    "corner_condition",
    "only_first",
    "a",
    part="largest_t",
    hint="At that budget the corner has reached the first weight. At which t does your slope "
    "change sign?",
)
wrong_answer(
    "corner_condition",
    "disc_negated",
    "2 rho (a - t) + 2 b",
    part="disc_slope",
    hint="Your sign is reversed. Does a step towards the least-squares fit raise the risk?",
)
wrong_answer(
    "corner_condition",
    "disc_first_weight",
    "2 (t - a) - 2 rho b",
    part="disc_slope",
    hint="That is the slope along the first weight. Which one does the step change?",
)
wrong_answer(
    "corner_condition",
    "disc_cross_term_halved",
    "rho (t - a) - 2 b",
    part="disc_slope",
    hint="Look again at the middle term. Which factor stands in front of it?",
)
wrong_answer(
    "corner_condition",
    "disc_centre_sign",
    "2 rho (t - a) + 2 b",
    part="disc_slope",
    hint="Look again at the last term. What is w₂ − b at w₂ = 0?",
)


def _prediction(panel, label, key_is_neither):
    """The label, where it is wrong for that panel and the panel is of the given kind."""

    def value(reference):
        key = reference.which_dies[panel]
        return label if label != key and (key == "neither") == key_is_neither else None

    return value


_ON_AN_EDGE = (
    "You expected a corner. Grow the ellipse: does it meet a flat edge before it gets there?"
)
_OTHER_CORNER = (
    "Try another corner, and remember that the weight which dies is the one across that "
    "corner's axis. Along which direction do these contours grow fastest?"
)
_AT_A_CORNER = (
    "You expected an edge. Where would an ellipse of this shape be tangent to the edge's "
    "line: on the diamond, or beyond its end?"
)
for _panel in "ABCD":
    for _name, _label, _is_edge, _hint in [
        ("w1_at_an_edge", "w1", True, _ON_AN_EDGE),
        ("w2_at_an_edge", "w2", True, _ON_AN_EDGE),
        ("w1_survives", "w1", False, _OTHER_CORNER),
        ("w2_survives", "w2", False, _OTHER_CORNER),
        ("corner_missed", "neither", False, _AT_A_CORNER),
    ]:
        _value = _prediction(_panel, _label, _is_edge)
        wrong_answer("which_dies", f"{_name}_{_panel}", _value, part=_panel, hint=_hint)


def _draw_contact(X, y, w, shape, radius, slip=""):
    plain = np.linalg.lstsq(X, y, rcond=None)[0]
    curvature = np.eye(2) if slip == "round" else X.T @ X
    axis = np.linspace(-2, 2, 61)
    grid = np.dstack(np.meshgrid(axis, axis, indexing="ij" if slip == "grid" else "xy"))
    offset = grid - (w if slip == "bowl" else plain)
    levels = np.array({"levels": [0.2, 0.5, 1.6], "one level": [1.0]}.get(slip, [0.2, 0.5, 1]))
    levels *= (w - plain) @ curvature @ (w - plain)
    plt.contour(axis, axis, np.sum(offset @ curvature * offset, axis=2), levels)
    angle = np.linspace(0, (1.5 if slip == "open" else 2) * np.pi, 121)
    circle = np.array([np.cos(angle), np.sin(angle)])
    outline = radius * circle / np.linalg.norm(circle, shape, axis=0)
    plt.plot(*outline + (slip == "region") * w[:, None])
    plt.plot(*w, "o")
    if slip != "marker":
        plt.plot(*plain, "+")
    if slip != "labels":
        plt.gca().set(xlabel="w1", ylabel="w2")


@mistake(
    "plot_contact",
    hint="Your grid of MSE values is transposed. Does `contour` run the first weight along the "
    "rows or along the columns?",
    by_symptom=True,
)
def plot_contact_transposed_grid(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "grid")


@mistake(
    "plot_contact",
    hint="You draw the distance from the least-squares fit. Does the MSE rise equally fast in "
    "all directions?",
    by_symptom=True,
)
def plot_contact_round_contours(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "round")


@mistake(
    "plot_contact",
    hint="You draw the other penalty's shape. Which norm has corners, and does your code look at "
    "p?",
    by_symptom=True,
)
def plot_contact_wrong_shape(X, y, w, p):
    _draw_contact(X, y, w, 3 - p, np.linalg.norm(w, p))


@mistake(
    "plot_contact",
    hint="You draw an upright square, which limits the largest weight. Where are the corners of "
    "|w₁| + |w₂| = t?",
    by_symptom=True,
)
def plot_contact_square(X, y, w, p):
    _draw_contact(X, y, w, np.inf, np.linalg.norm(w, p))


@mistake(
    "plot_contact",
    hint="The shape is right, but w is not on its rim. Which norm of w gives the budget for this "
    "p?",
    by_symptom=True,
)
def plot_contact_wrong_norm(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w))


@mistake(
    "plot_contact",
    hint="Your radius is the squared norm. Does the rim pass through w?",
    by_symptom=True,
)
def plot_contact_squared_radius(X, y, w, p):
    _draw_contact(X, y, w, p, np.sum(np.abs(w) ** p))


@mistake(
    "plot_contact",
    hint="Your region always has the radius 1. What is this fit's budget?",
    by_symptom=True,
)
def plot_contact_unit_budget(X, y, w, p):
    _draw_contact(X, y, w, p, 1)


@mistake(
    "plot_contact",
    hint="Your region is half as large as it should be. Is the budget its radius, or its width?",
    by_symptom=True,
)
def plot_contact_radius_as_diameter(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p) / 2)


@mistake(
    "plot_contact",
    hint="You add the weights with their signs. What does a negative weight cost?",
    by_symptom=True,
)
def plot_contact_signed_budget(X, y, w, p):
    _draw_contact(X, y, w, p, abs(w.sum()) if p == 1 else np.linalg.norm(w))


@mistake(
    "plot_contact",
    hint="Your region surrounds w. Which weights cost nothing at all?",
    by_symptom=True,
)
def plot_contact_centred_on_fit(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "region")


@mistake(
    "plot_contact",
    hint="A part of your rim is missing. Does your outline cover every sign, and return to its "
    "first point?",
    by_symptom=True,
)
def plot_contact_rim_open(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "open")


@mistake(
    "plot_contact",
    hint="Your contours are right, but fewer than three are in view. Do your levels lie "
    "between the lowest and the highest MSE on the grid, whatever the data?",
    by_symptom=True,
)
def plot_contact_few_contours(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "one level")


@mistake(
    "plot_contact",
    hint="Your contours surround w. At which fit is the MSE lowest?",
    by_symptom=True,
)
def plot_contact_centred_on_contact(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "bowl")


@mistake(
    "plot_contact",
    hint="Your contours miss the contact point. Which level does the MSE have at w?",
    by_symptom=True,
)
def plot_contact_no_touching_contour(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "levels")


@mistake(
    "plot_contact",
    hint="One of the two fits has no marker. Where is the bottom of the bowl, and where is the "
    "contact?",
    by_symptom=True,
)
def plot_contact_unmarked(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "marker")


@mistake("plot_contact", hint=_UNLABELLED, by_symptom=True)
def plot_contact_unlabelled(X, y, w, p):
    _draw_contact(X, y, w, p, np.linalg.norm(w, p), "labels")


wrong_answer(
    "lasso_one_weight",
    "ridge_slope",
    "2 (S w - P)/N + 2 lam w",
    part="slope",
    hint="That is Ridge's slope. What is the derivative of |w| for w > 0?",
)
wrong_answer("lasso_one_weight", "slope_of_sum", "2 (S w - P) + lam", part="slope", hint=_NO_N)
wrong_answer(
    "lasso_one_weight",
    "loss_slope_halved",
    "(S w - P)/N + lam",
    part="slope",
    hint="Look again at the squared residuals. What does differentiating a square bring down?",
)
wrong_answer("lasso_one_weight", "two_lost", "(P - N lam)/S", part="if_positive", hint=_LOST_TWO)
wrong_answer("lasso_one_weight", "n_lost", "(P - lam/2)/S", part="if_positive", hint=_NO_N)
wrong_answer(
    "lasso_one_weight",
    "same_side",
    "(P - N lam/2)/S",
    part="if_negative",
    hint="That is the candidate for the positive side. What is the slope of |w| for w < 0?",
)
wrong_answer(
    "lasso_one_weight",
    "negated",
    "(N lam/2 - P)/S",
    part="if_negative",
    hint="You negate the whole answer. Which term of the slope changes sign with the side?",
)
wrong_answer(
    "lasso_one_weight",
    "zone_of_weight",
    "N lam/(2 S)",
    part="dead_zone",
    hint="That is the dead zone of the least-squares weight P/S. What is it for P itself?",
)
wrong_answer(
    "lasso_one_weight",
    "zone_is_price",
    "lam",
    part="dead_zone",
    hint="That holds for another scaling of the loss. For which P is your positive candidate "
    "exactly zero?",
)
wrong_answer(
    "lasso_one_weight", "weight_kept", "2 (S w - P)/N + lam w", part="slope", hint=_PENALTY_SLOPE
)
wrong_answer(
    "lasso_one_weight",
    "penalty_doubled",
    "2 (S w - P)/N + 2 lam",
    part="slope",
    hint=_PENALTY_SLOPE,
)
wrong_answer(
    "lasso_one_weight",
    "penalty_subtracted",
    "2 (S w - P)/N - lam",
    part="slope",
    hint="That is the slope on the other side of zero. Does |w| rise or fall for w > 0?",
)
wrong_answer(
    "lasso_one_weight",
    "penalty_averaged",
    "(2 (S w - P) + lam)/N",
    part="slope",
    hint="You divide the penalty by N too. Is it inside the mean?",
)
wrong_answer(
    "lasso_one_weight",
    "residual_reversed",
    "2 (P - S w)/N + lam",
    part="slope",
    hint="The loss's slope has the wrong sign. Should it rise or fall as w grows?",
)
wrong_answer(
    "lasso_one_weight",
    "pushed_outwards",
    "(P + N lam/2)/S",
    part="if_positive",
    hint="Your weight grows with λ. What happens to λ when it crosses the equals sign?",
)
wrong_answer(
    "lasso_one_weight",
    "threshold_not_divided",
    "P/S - N lam/2",
    part="if_positive",
    hint="You divide only P by S. What about the other term?",
)
wrong_answer(
    "lasso_one_weight", "negative_two_lost", "(P + N lam)/S", part="if_negative", hint=_LOST_TWO
)
wrong_answer(
    "lasso_one_weight",
    "zone_doubled",
    "N lam",
    part="dead_zone",
    hint="That is twice too large, like the whole width of the zone. For which P is your "
    "positive candidate exactly zero?",
)
wrong_answer("lasso_one_weight", "zone_of_sum", "lam/2", part="dead_zone", hint=_NO_N)


@mistake(
    "soft_threshold",
    hint="You zero the small entries but leave the others at full size. What should happen to a "
    "survivor?",
)
def soft_threshold_hard_threshold(z, t):
    return _hard(z, t)


@mistake(
    "soft_threshold",
    hint="You zero the entries below t but leave the others at full size. What should happen to "
    "a survivor?",
)
def soft_threshold_hard_threshold_inclusive(z, t):
    return z * (np.abs(z) >= t)


@mistake(
    "soft_threshold",
    hint="Negative entries come back positive. How do you restore the sign after shrinking the "
    "size?",
)
def soft_threshold_sign_lost(z, t):
    return np.maximum(np.abs(z) - t, 0)


@mistake("soft_threshold", hint="Every negative entry becomes zero. What should happen below −t?")
def soft_threshold_positive_only(z, t):
    return np.maximum(z - t, 0)


@mistake(
    "soft_threshold",
    hint="Small entries cross zero and come out on the other side. Where should they stop?",
)
def soft_threshold_overshoots(z, t):
    return z - t * np.sign(z)


@mistake(
    "soft_threshold",
    hint="You subtract t from negative entries too, which makes them larger. Which way is zero "
    "from there?",
)
def soft_threshold_always_subtracts(z, t):
    return np.where(np.abs(z) > t, z - t, 0)


@mistake(
    "soft_threshold",
    hint="You move the survivors away from zero. Should a penalty make a weight larger?",
)
def soft_threshold_pushes_outwards(z, t):
    return np.where(np.abs(z) > t, z + t * np.sign(z), 0)


@mistake(
    "soft_threshold",
    hint="You return the part that should be taken away. What is left of z after that?",
)
def soft_threshold_clipped(z, t):
    return np.clip(z, -t, t)


@mistake(
    "soft_threshold",
    hint="You use t/2. That factor belongs to the Lasso's own threshold: does this function need "
    "it?",
)
def soft_threshold_half_threshold(z, t):
    return _soft(z, t / 2)


@mistake(
    "soft_threshold",
    hint="Entries inside the dead zone come back unchanged. What should they become?",
)
def soft_threshold_dead_zone_kept(z, t):
    return np.where(np.abs(z) > t, _soft(z, t), z)


@mistake(
    "soft_threshold",
    hint="An entry of size exactly t falls between your cases. Which case owns it?",
)
def soft_threshold_edge_missed(z, t):
    return np.where(np.abs(z) == t, z, _soft(z, t))


@mistake(
    "soft_threshold",
    hint="You look for small entries after shrinking, so some survivors are zeroed too. On "
    "which values should all three cases be decided?",
)
def soft_threshold_zeroed_afterwards(z, t):
    return _hard(_soft(z, t), t)


@mistake(
    "soft_threshold",
    hint="Small entries get t added to them. Below which value does the third case begin?",
)
def soft_threshold_lower_limit_positive(z, t):
    return np.where(z > t, z - t, np.where(z < t, z + t, 0))


@mistake("soft_threshold", hint="You take the size after subtracting t. Which should come first?")
def soft_threshold_absolute_too_late(z, t):
    return np.sign(z) * np.abs(z - t)


@mistake(
    "soft_threshold",
    hint="Small entries bounce back from zero. What keeps |z| − t from going below 0?",
)
def soft_threshold_size_of_difference(z, t):
    return np.sign(z) * np.abs(np.abs(z) - t)


@mistake(
    "soft_threshold",
    hint="You keep the part of |z| − t that is below zero. Which entries should survive?",
)
def soft_threshold_minimum(z, t):
    return np.sign(z) * np.minimum(np.abs(z) - t, 0)


@mistake(
    "soft_threshold",
    hint="Every entry gets the size of the largest. Which numpy function compares entry by entry?",
)
def soft_threshold_largest_only(z, t):
    return np.sign(z) * np.max(np.abs(z) - t)


@mistake(
    "soft_threshold",
    hint="Your decimals are lost. Is the array that you fill an array of integers?",
)
def soft_threshold_integers(z, t):
    return np.trunc(_soft(z, t))


def _theta(sizes, t):
    return np.max((np.cumsum(sizes) - t) / np.arange(1, len(sizes) + 1))


def _project(w, t):
    return _soft(w, max(_theta(np.sort(np.abs(w))[::-1], t), 0))


@mistake(
    "project_l1",
    hint="You scale w towards the origin, which reaches the ball but not at its nearest point. "
    "Can scaling ever make a zero?",
)
def project_l1_rescaled(w, t):
    return w * min(1, t / np.abs(w).sum())


@mistake(
    "project_l1",
    hint="You scale w to an L1 norm of t. Is the way towards the origin the shortest way to an "
    "edge?",
)
def project_l1_always_rescaled(w, t):
    return w * t / np.abs(w).sum()


@mistake(
    "project_l1", hint="That is the nearest point of the disc. Which norm has the budget here?"
)
def project_l1_onto_disc(w, t):
    return w * min(1, t / np.linalg.norm(w))


@mistake(
    "project_l1",
    hint="You limit each weight separately, which is a box. What does the budget limit?",
)
def project_l1_clipped(w, t):
    return np.clip(w, -t, t)


@mistake("project_l1", hint="You use the radius as the threshold. What L1 norm is left afterwards?")
def project_l1_radius_as_threshold(w, t):
    return _soft(w, t) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="You soft-threshold by t itself. Is t the amount to take away, or the norm to be left?",
)
def project_l1_always_thresholded_by_radius(w, t):
    return _soft(w, t)


@mistake(
    "project_l1",
    hint="You share the excess among all D weights. Can a weight that reaches zero pay its full "
    "share?",
)
def project_l1_excess_shared_by_all(w, t):
    return _soft(w, max(np.abs(w).sum() - t, 0) / len(w))


@mistake(
    "project_l1",
    hint="A point inside the ball is pushed out to the rim. Which allowed point is nearest to it?",
)
def project_l1_inside_pushed_out(w, t):
    return _soft(w, _theta(np.sort(np.abs(w))[::-1], t))


@mistake(
    "project_l1", hint="The sizes are right, but all are positive. When do the signs go back on?"
)
def project_l1_signs_lost(w, t):
    return np.abs(_project(w, t))


@mistake(
    "project_l1",
    hint="For a point outside, the sizes are right but all positive. When do the signs go back on?",
)
def project_l1_signs_lost_outside(w, t):
    return np.abs(_project(w, t)) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Your result is in sorted order. Should the threshold be applied to the sorted copy, or "
    "to w?",
)
def project_l1_left_sorted(w, t):
    return _project(w, t)[np.argsort(-np.abs(w))] if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="You test the sum of w with its signs, so an outside point can pass for inside. What is "
    "the L1 norm?",
)
def project_l1_signed_sum(w, t):
    return w if w.sum() <= t else _project(w, t)


@mistake(
    "project_l1", hint="You sort the sizes from small to large. Which weights are the survivors?"
)
def project_l1_sorted_upwards(w, t):
    return _soft(w, _theta(np.sort(np.abs(w)), t)) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="You look for the threshold among the signed weights. What does a large negative "
    "weight cost?",
)
def project_l1_sorted_with_signs(w, t):
    return _soft(w, _theta(np.sort(w)[::-1], t)) if np.abs(w).sum() > t else w


@mistake(
    "project_l1", hint="You test whether w is inside the disc. Which norm has the budget here?"
)
def project_l1_inside_by_l2(w, t):
    return w if np.linalg.norm(w) <= t else _project(w, t)


@mistake(
    "project_l1", hint="You test only the largest weight against t. What does the budget limit?"
)
def project_l1_inside_by_largest(w, t):
    return w if np.abs(w).max() <= t else _project(w, t)


@mistake(
    "project_l1",
    hint="You add the weights before you take the size, so they can cancel. What is the L1 norm?",
)
def project_l1_inside_by_size_of_sum(w, t):
    return w if abs(w.sum()) <= t else _project(w, t)


@mistake(
    "project_l1", hint="You take the whole excess from every weight. How many weights share it?"
)
def project_l1_whole_excess(w, t):
    return _soft(w, max(np.abs(w).sum() - t, 0))


@mistake(
    "project_l1",
    hint="Small weights cross zero and come out on the other side. Where should they stop?",
)
def project_l1_not_clipped(w, t):
    return w - np.sign(w) * max(_theta(np.sort(np.abs(w))[::-1], t), 0)


@mistake("project_l1", hint="You return the threshold. What has still to be done with it?")
def project_l1_threshold_returned(w, t):
    return _theta(np.sort(np.abs(w))[::-1], t) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Nothing is left of a point outside. If the norm is still too large, should the "
    "threshold rise or fall?",
)
def project_l1_bisection_reversed(w, t):
    return w * (np.abs(w).sum() <= t)


@mistake(
    "project_l1",
    hint="A point outside comes back as it was. If the norm is still too large, should the "
    "threshold rise or fall?",
)
def project_l1_never_moved(w, t):
    return w + 0.0


@mistake("coordinate_sweep", hint=_LOST_TWO)
def coordinate_sweep_threshold_doubled(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam)


@mistake("coordinate_sweep", hint=_NO_N)
def coordinate_sweep_summed_loss(X, y, w, lam):
    return _sweep(X, y, w, lam / 2)


@mistake(
    "coordinate_sweep",
    hint="You threshold the dot product by lam itself. How wide was the dead zone in your "
    "derivation?",
)
def coordinate_sweep_price_as_threshold(X, y, w, lam):
    return _sweep(X, y, w, lam)


@mistake("coordinate_sweep", hint=_LATE_THRESHOLD)
def coordinate_sweep_late_threshold(X, y, w, lam):
    return _sweep(X, y, w, lam / 2 * _squares(X))


@mistake(
    "coordinate_sweep",
    hint="Every update uses the weights from before the sweep. Should the second update see the "
    "first?",
)
def coordinate_sweep_stale_weights(X, y, w, lam):
    return _soft(X.T @ (y - X @ w) + _squares(X) * w, len(y) * lam / 2) / _squares(X)


@mistake("coordinate_sweep", hint=_FULL_RESIDUAL)
def coordinate_sweep_full_residual(X, y, w, lam):
    w = w.copy()
    for j, x in enumerate(X.T):
        w[j] = _soft(x @ (y - X @ w), len(y) * lam / 2) / (x @ x)
    return w


@mistake("coordinate_sweep", hint=_UNIT_COLUMNS)
def coordinate_sweep_unit_columns(X, y, w, lam):
    w = w.copy()
    for j, x in enumerate(X.T):
        w[j] = _soft(x @ (y - X @ w + w[j] * x) / len(y), lam / 2)
    return w


@mistake(
    "coordinate_sweep",
    hint="Your result is that of a sweep from zeros. Do you start from the given weights, and "
    "does each partial residual take out the later references too?",
)
def coordinate_sweep_start_ignored(X, y, w, lam):
    return _sweep(X, y, 0 * w, len(y) * lam / 2)


@mistake(
    "coordinate_sweep",
    hint="Every weight falls into your dead zone, which is far too wide. Did you divide P by S "
    "or by N, without dividing the threshold too?",
)
def coordinate_sweep_undivided_threshold(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam / 2 * _squares(X))


@mistake(
    "coordinate_sweep",
    hint="You threshold the least-squares weight by lam itself. How wide was the dead zone, "
    "and of which quantity?",
)
def coordinate_sweep_late_price(X, y, w, lam):
    return _sweep(X, y, w, lam * _squares(X))


@mistake("coordinate_sweep", hint=_WRONG_COUNT)
def coordinate_sweep_wrong_count(X, y, w, lam):
    return _sweep(X, y, w, len(w) * lam / 2)


@mistake(
    "coordinate_sweep",
    hint="You divide lam by N. Multiply the slope by N: what happens to the penalty?",
)
def coordinate_sweep_divided_by_n(X, y, w, lam):
    return _sweep(X, y, w, lam / (2 * len(y)))


@mistake("coordinate_sweep", hint=_NORM_NOT_SQUARED)
def coordinate_sweep_norm_not_squared(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam / 2, np.sqrt(_squares(X)) - _squares(X))


@mistake(
    "coordinate_sweep",
    hint="You keep the thresholded dot product as the weight. By what was it divided in your "
    "derivation?",
)
def coordinate_sweep_not_divided(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam / 2, 1 - _squares(X))


@mistake("coordinate_sweep", hint=_POSITIVE_ONLY)
def coordinate_sweep_positive_only(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam / 2, shrink=_upper_branch)


@mistake("coordinate_sweep", hint=_HARD)
def coordinate_sweep_hard_threshold(X, y, w, lam):
    return _sweep(X, y, w, len(y) * lam / 2, shrink=_hard)


@mistake("coordinate_sweep", hint="Nothing is thresholded. Where does lam enter your update?")
def coordinate_sweep_no_penalty(X, y, w, lam):
    return _sweep(X, y, w, 0)


@mistake(
    "coordinate_sweep",
    hint="You solve each reference alone against y. What does the partial residual take out first?",
)
def coordinate_sweep_overlap_ignored(X, y, w, lam):
    return _soft(X.T @ y, len(y) * lam / 2) / _squares(X)


@mistake("coordinate_sweep", hint="Only the first weight moves. Is your `return` inside the loop?")
def coordinate_sweep_first_weight_only(X, y, w, lam):
    return np.append(_sweep(X, y, w, len(y) * lam / 2)[0], w[1:])


@mistake(
    "coordinate_sweep", hint="That is the minimum itself. How often should each weight be updated?"
)
def coordinate_sweep_converged(X, y, w, lam):
    return _descend(X, y, len(y) * lam / 2)


@mistake(
    "lasso",
    hint="Your penalty is twice too strong, as for a loss with a factor 1/2 in front, which is "
    "scikit-learn's. What does differentiating a square bring down?",
)
def lasso_threshold_doubled(X, y, lam):
    return _descend(X, y, len(y) * lam)


@mistake(
    "lasso",
    hint="Your penalty is half as strong as it should be. Did you apply the factor 1/2 twice?",
)
def lasso_threshold_halved(X, y, lam):
    return _descend(X, y, len(y) * lam / 4)


@mistake(
    "lasso",
    hint="Your penalty is four times too strong. Should the factor 2 multiply lam, or divide it?",
)
def lasso_doubled_not_halved(X, y, lam):
    return _descend(X, y, 2 * len(y) * lam)


@mistake("lasso", hint=_NO_N)
def lasso_summed_loss(X, y, lam):
    return _descend(X, y, lam / 2)


@mistake(
    "lasso",
    hint="Your result belongs to half the summed squared error. How wide was the dead zone for "
    "our mean?",
)
def lasso_price_as_threshold(X, y, lam):
    return _descend(X, y, lam)


@mistake("lasso", hint=_LATE_THRESHOLD)
def lasso_late_threshold(X, y, lam):
    return _descend(X, y, lam / 2 * _squares(X))


@mistake(
    "lasso",
    hint="Your result is that of a single sweep. Does your loop end too soon, perhaps because "
    "the old weights and the new are one and the same array?",
)
def lasso_one_sweep(X, y, lam):
    return _sweep(X, y, np.zeros(X.shape[1]), len(y) * lam / 2)


@mistake("lasso", hint=_POSITIVE_ONLY)
def lasso_positive_only(X, y, lam):
    return _descend(X, y, len(y) * lam / 2, shrink=_upper_branch)


@mistake("lasso", hint=_HARD)
def lasso_hard_threshold(X, y, lam):
    return _descend(X, y, len(y) * lam / 2, shrink=_hard)


@mistake("lasso", hint=_INTERCEPT)
def lasso_intercept(X, y, lam):
    return _descend(X - X.mean(axis=0), y - y.mean(), len(y) * lam / 2)


@mistake("lasso", hint=_STANDARDISED)
def lasso_normalised_columns(X, y, lam):
    return _descend(X, y, lam / 2 * np.sqrt(len(y) * _squares(X)))


@mistake(
    "lasso",
    hint="You threshold the least-squares fit once. That works only without overlap: when one "
    "weight shrinks, what should its neighbours do?",
)
def lasso_thresholded_least_squares(X, y, lam):
    return _soft(_solve(X, y, 0), lam / 2)


@mistake(
    "lasso",
    hint="You solve each reference alone against y. What does the partial residual take out first?",
)
def lasso_overlap_ignored(X, y, lam):
    return _soft(X.T @ y, len(y) * lam / 2) / _squares(X)


@mistake("lasso", hint="That is the Ridge fit. Which norm does the Lasso charge for?")
def lasso_ridge_instead(X, y, lam):
    return _solve(X, y, len(y) * lam)


@mistake(
    "lasso",
    hint="You threshold the least-squares weight by lam itself. How wide was the dead zone, "
    "and of which quantity?",
)
def lasso_late_price(X, y, lam):
    return _descend(X, y, lam * _squares(X))


@mistake("lasso", hint=_WRONG_COUNT)
def lasso_wrong_count(X, y, lam):
    return _descend(X, y, X.shape[1] * lam / 2)


@mistake(
    "lasso",
    hint="You stop after two sweeps. Does your test of convergence ask whether all weights "
    "have settled?",
)
def lasso_two_sweeps(X, y, lam):
    return _descend(X, y, len(y) * lam / 2, sweeps=2)


@mistake(
    "lasso",
    hint="You stop after ten sweeps, before the weights have settled. When does the task say "
    "to stop?",
)
def lasso_ten_sweeps(X, y, lam):
    return _descend(X, y, len(y) * lam / 2, sweeps=10)


@mistake(
    "lasso",
    hint="Your result is scikit-learn's with alpha = lam and an intercept. How is its "
    "objective scaled, and has ours an intercept?",
)
def lasso_library_defaults(X, y, lam):
    return _descend(X - X.mean(axis=0), y - y.mean(), len(y) * lam)


@mistake(
    "lasso",
    hint="Every weight is zero, even at a low price. Do you keep what each sweep returns, and "
    "is the threshold the one that you derived?",
)
def lasso_never_moves(X, y, lam):
    return np.zeros(X.shape[1])


@mistake(
    "lasso",
    hint="Your solver is right only if the columns are normalised, and these are not. Where "
    "should each column's own squared length enter your update?",
    by_symptom=True,
)
def lasso_unit_columns(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(100):
        for j, x in enumerate(X.T):
            w[j] = _soft(x @ (y - X @ w + w[j] * x), len(y) * lam / 2)
    return w


@mistake("lasso", hint=_FULL_RESIDUAL)
def lasso_full_residual(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(300):
        for j, x in enumerate(X.T):
            w[j] = _soft(x @ (y - X @ w), len(y) * lam / 2) / (x @ x)
    return w


@mistake("lasso", hint=_ALMOST_ZERO, by_symptom=True)
def lasso_almost_zero(X, y, lam):
    return _descend(X, y, len(y) * lam / 2) + 2e-5


@mistake(
    "lasso_lambda_max",
    hint="Your value is half the right one, as in scikit-learn's scaling. What does "
    "differentiating a square bring down?",
)
def lasso_lambda_max_two_lost(X, y):
    return np.abs(X.T @ y).max() / len(y)


@mistake("lasso_lambda_max", hint=_NO_N)
def lasso_lambda_max_summed_loss(X, y):
    return 2 * np.abs(X.T @ y).max()


@mistake(
    "lasso_lambda_max",
    hint="That is the largest dot product itself. For which lam is the dead zone that wide?",
)
def lasso_lambda_max_bare_overlap(X, y):
    return np.abs(X.T @ y).max()


@mistake(
    "lasso_lambda_max",
    hint="You divide by 2. Solve the dead zone's condition for lam: on which side does the 2 land?",
)
def lasso_lambda_max_two_inverted(X, y):
    return np.abs(X.T @ y).max() / (2 * len(y))


@mistake(
    "lasso_lambda_max", hint="You miss negative dot products. Can a weight leave zero downwards?"
)
def lasso_lambda_max_no_absolute_value(X, y):
    return 2 * (X.T @ y).max() / len(y)


@mistake(
    "lasso_lambda_max",
    hint="You take the size after the maximum. Which is larger in size, 1 or −5?",
)
def lasso_lambda_max_absolute_too_late(X, y):
    return 2 * abs((X.T @ y).max()) / len(y)


@mistake(
    "lasso_lambda_max",
    hint="At your price only the weakest reference is dead. Which one dies last?",
)
def lasso_lambda_max_weakest_reference(X, y):
    return 2 * np.abs(X.T @ y).min() / len(y)


@mistake(
    "lasso_lambda_max",
    hint="You add up the references' dot products. Does each have its own dead zone?",
)
def lasso_lambda_max_summed_overlaps(X, y):
    return 2 * np.abs(X.T @ y).sum() / len(y)


@mistake(
    "lasso_lambda_max",
    hint="You take the Euclidean length of the dot products. Which single reference decides?",
)
def lasso_lambda_max_euclidean_norm(X, y):
    return 2 * np.linalg.norm(X.T @ y) / len(y)


@mistake(
    "lasso_lambda_max", hint="You divide by the number of references. Over what does the mean run?"
)
def lasso_lambda_max_wrong_count(X, y):
    return 2 * np.abs(X.T @ y).max() / X.shape[1]


@mistake("lasso_lambda_max", hint=_INTERCEPT)
def lasso_lambda_max_centred(X, y):
    return 2 * np.abs(X.T @ (y - y.mean())).max() / len(y)


@mistake(
    "lasso_lambda_max", hint="You return a price for each reference. Which of them silences all?"
)
def lasso_lambda_max_one_for_each(X, y):
    return 2 * np.abs(X.T @ y) / len(y)


@mistake(
    "lasso_lambda_max",
    hint="You divide each dot product by S. Does the dead zone belong to P, or to the weight?",
)
def lasso_lambda_max_dead_zone_of_weight(X, y):
    return 2 * np.max(np.abs(X.T @ y) / _squares(X))


@mistake(
    "lasso_lambda_max",
    hint="You divide each dot product by S, as well as by N. Is S in the condition for the "
    "dead zone?",
)
def lasso_lambda_max_weight_and_count(X, y):
    return 2 * np.max(np.abs(X.T @ y) / _squares(X)) / len(y)


@mistake("lasso_lambda_max", hint=_STANDARDISED)
def lasso_lambda_max_normalised_columns(X, y):
    return 2 * np.max(np.abs(X.T @ y) / np.sqrt(_squares(X))) / len(y)


@mistake(
    "lasso_lambda_max",
    hint="You put the dot product into the formula for the threshold. Which of its quantities "
    "is the unknown here?",
)
def lasso_lambda_max_threshold_of_overlap(X, y):
    return len(y) * np.abs(X.T @ y).max() / 2


@mistake(
    "lasso_lambda_max",
    hint="You take sizes before the dot product, so nothing can cancel. Of what does the dead "
    "zone limit the size?",
)
def lasso_lambda_max_sizes_first(X, y):
    return 2 * (np.abs(X.T) @ np.abs(y)).max() / len(y)


@mistake(
    "lasso_lambda_max", hint="You return which reference overlaps most. At which price does it die?"
)
def lasso_lambda_max_position_returned(X, y):
    return int(np.abs(X.T @ y).argmax())


wrong_answer(
    "your_elements",
    "price_halved",
    lambda ref: ref.your_elements["lam_max"] / 2,
    part="lam_max",
    hint="Your value is half the right one, as in scikit-learn's scaling. Is every weight really "
    "zero there?",
)
wrong_answer(
    "your_elements",
    "all_seven",
    lambda ref: ref.ELEMENTS,
    part="found",
    hint="Least squares and Ridge keep every element. Which weights of your Lasso are exactly "
    "zero?",
)
wrong_answer(
    "your_elements",
    "still_shrunk",
    lambda ref: _metals(ref.lasso(ref.library, ref.your_y, 4.0)),
    part="metals",
    hint="Those are the Lasso's own weights. What does least squares give on the "
    "surviving columns?",
)
wrong_answer(
    "your_elements",
    "price_of_sum",
    lambda ref: ref.your_elements["lam_max"] * len(ref.your_y),
    part="lam_max",
    hint=_NO_N,
)
wrong_answer(
    "your_elements",
    "oxygen_counted",
    lambda ref: _refit(ref, _found(ref)).sum(),
    part="metals",
    hint="Your total includes oxygen. Is that a metal?",
)
wrong_answer(
    "your_elements",
    "oxygen_not_fitted",
    lambda ref: _refit(ref, _found(ref) & np.not_equal(ref.ELEMENTS, "O")).sum(),
    part="metals",
    hint="You leave oxygen out of the fit, so the metals must explain its edge. Which "
    "references did you find?",
)
wrong_answer(
    "your_elements",
    "all_seven_fitted",
    lambda ref: _metals(_refit(ref, True) * _found(ref)),
    part="metals",
    hint="Those weights come from the fit of all seven references. Which columns should the "
    "refit use?",
)


def _metals(weights):
    return np.delete(weights, 1).sum()


def _found(reference):
    return np.isin(reference.ELEMENTS, reference.your_elements["found"])


def _refit(reference, columns):
    """Least squares on those columns, with zeros for the others."""
    return _solve(reference.library * columns, reference.your_y, 0)


for _element in ("Ti", "O", "Cr", "Mn", "Fe", "Co", "Ni"):
    wrong_answer(
        "your_elements",
        f"misread_{_element}",
        [_element],
        part="found",
        hint=f"Look again at {_element}. Print each symbol beside its weight at λ = 4: "
        "is this one exactly zero?",
    )

wrong_answer(
    "matching_price",
    "ratio_only",
    lambda ref: ref.matching_price["ridge_lam"] + 1,
    part="ridge_lam",
    hint="That is the factor by which c is divided. How much of it is there already at λ = 0?",
)
wrong_answer(
    "matching_price",
    "threshold_as_price",
    lambda ref: ref.matching_price["lasso_lam"] / 2,
    part="lasso_lam",
    hint="That is the amount by which each weight shrank. What is the slope of the squared "
    "distance there?",
)
wrong_answer(
    "matching_price",
    "ridge_doubled",
    lambda ref: 2 * ref.matching_price["ridge_lam"],
    part="ridge_lam",
    hint="That is twice too large. Does the penalty's slope carry a factor 2, like that of the "
    "risk?",
)
wrong_answer(
    "matching_price",
    "ridge_halved",
    lambda ref: ref.matching_price["ridge_lam"] / 2,
    part="ridge_lam",
    hint="That is half the right price. Does the risk's slope carry a factor 2, like that of "
    "the penalty?",
)
wrong_answer(
    "matching_price",
    "share_removed",
    lambda ref: 1 - 1 / (1 + ref.matching_price["ridge_lam"]),
    part="ridge_lam",
    hint="That is the share by which the weights shrank. Is the penalty's slope taken at c, or "
    "at the contact point?",
)
wrong_answer(
    "matching_price",
    "ridge_sign",
    lambda ref: -ref.matching_price["ridge_lam"],
    part="ridge_lam",
    hint="The size is right. Can a price be negative?",
)
wrong_answer(
    "matching_price",
    "lasso_sign",
    lambda ref: -ref.matching_price["lasso_lam"],
    part="lasso_lam",
    hint="The size is right. Which sign has the risk's slope at the contact point?",
)

wrong_answer(
    "priors",
    "prior_subtracted",
    "N M/(2 sigma^2) - Q/(2 tau^2)",
    part="total",
    hint="Your total rewards large weights. What is minus the logarithm of the prior?",
)
wrong_answer(
    "priors",
    "prior_for_each_channel",
    "N M/(2 sigma^2) + N Q/(2 tau^2)",
    part="total",
    hint="You count the prior once for each channel. How often is each weight drawn?",
)
wrong_answer("priors", "ridge_of_sum", "sigma^2/tau^2", part="ridge_lam", hint=_NO_N)
wrong_answer(
    "priors",
    "ridge_inverted",
    "N tau^2/sigma^2",
    part="ridge_lam",
    hint="Your price rises as the prior gets wider. Should a vaguer belief penalise more?",
)
wrong_answer(
    "priors",
    "ridge_not_rescaled",
    "1/(2 tau^2)",
    part="ridge_lam",
    hint="That is the factor of Q before rescaling. What must the factor of M become?",
)
wrong_answer(
    "priors",
    "lasso_two_lost",
    "sigma^2/(N b)",
    part="lasso_lam",
    hint="For the Gaussian prior two factors of 2 cancelled. Does the Laplace prior have one?",
)
wrong_answer("priors", "lasso_of_sum", "2 sigma^2/b", part="lasso_lam", hint=_NO_N)
wrong_answer(
    "priors",
    "prior_not_halved",
    "N M/(2 sigma^2) + Q/tau^2",
    part="total",
    hint="Compare your second term with the prior's exponent. Which factor is missing?",
)
wrong_answer(
    "priors",
    "norm_squared_twice",
    "N M/(2 sigma^2) + Q^2/(2 tau^2)",
    part="total",
    hint="You square Q. Is it not a sum of squares already?",
)
wrong_answer(
    "priors",
    "count_missing",
    "M/(2 sigma^2) + Q/(2 tau^2)",
    part="total",
    hint="Your first term is that of one channel. How many were measured?",
)
wrong_answer(
    "priors",
    "ridge_two_kept",
    "2 sigma^2/(N tau^2)",
    part="ridge_lam",
    hint="Both terms of the total carry a factor 1/2. Did you cancel it in both?",
)
wrong_answer(
    "priors",
    "lasso_not_rescaled",
    "1/b",
    part="lasso_lam",
    hint="That is the factor of the norm before rescaling. What must the factor of M become?",
)
wrong_answer(
    "priors",
    "lasso_scale_squared",
    "2 sigma^2/(N b^2)",
    part="lasso_lam",
    hint="You square b, as for a Gaussian. Which power stands in this prior's exponent?",
)
wrong_answer(
    "priors",
    "lasso_inverted",
    "N b/(2 sigma^2)",
    part="lasso_lam",
    hint="Your price rises as the prior gets wider. Should a vaguer belief penalise more?",
)

wrong_answer(
    "what_holds",
    "price_and_budget",
    ["a"],
    hint="On (a): a higher price makes the fit buy less. What does that do to its norm?",
)
wrong_answer(
    "what_holds",
    "always_a_zero",
    ["b"],
    hint="On (b): recall your round bowl. Where did the contour touch the diamond?",
)
wrong_answer(
    "what_holds",
    "training_error",
    ["c"],
    hint="On (c): a higher price is a tighter budget. Can fewer allowed points hold a better fit?",
)
wrong_answer(
    "what_holds",
    "each_weight_shrinks",
    ["d"],
    hint="On (d): the norm shrinks, but overlapping references can pass weight to each other. "
    "What did Ridge do to the absent elements?",
)
wrong_answer(
    "what_holds",
    "prior_mass_at_zero",
    ["e"],
    hint="On (e): the Laplace prior is a density, with a sharp peak. How much probability does a "
    "density give to one point?",
)
wrong_answer(
    "what_holds",
    "slack_budget",
    ["f"],
    hint="On (f): draw a region so large that it holds the bottom of the bowl. Which allowed "
    "point is best?",
)

wrong_answer(
    "change_of_units",
    "weight_grows",
    "k",
    part="weight",
    hint="The feature's numbers grew. What must its weight do to keep their product?",
)
wrong_answer(
    "change_of_units",
    "penalty_not_squared",
    "1/k",
    part="penalty",
    hint="That is the factor for the Lasso. Which power of the weight does Ridge charge for?",
)
wrong_answer(
    "change_of_units",
    "held_back_more",
    "a",
    part="effect",
    hint="The penalty sees the weight, and not the feature. Did the weight that is needed grow "
    "or shrink?",
)
wrong_answer(
    "change_of_units",
    "units_do_not_matter",
    "b",
    part="effect",
    hint="That is so for plain least squares. Does the same prediction still cost the same "
    "penalty?",
)


def _draw_path(x, path, names, scale="log", labels=("lambda", "weight")):
    plt.plot(x, path, label=names)
    plt.gca().set(xscale=scale, xlabel=labels[0], ylabel=labels[1])
    if names is not None:
        plt.legend()


@mistake(
    "plot_path",
    hint="You draw the weights' sizes. What does a negative weight tell the reader?",
    by_symptom=True,
)
def plot_path_sizes_only(lams, path, names):
    _draw_path(lams, np.abs(path), names)


@mistake(
    "plot_path",
    hint="You draw against the row number. Which array belongs on the horizontal axis?",
    by_symptom=True,
)
def plot_path_against_index(lams, path, names):
    _draw_path(np.arange(len(lams)), path, names, "linear")


@mistake(
    "plot_path",
    hint="You take the logarithm yourself, so the ticks no longer read as λ. How do you make the "
    "axis logarithmic instead?",
    by_symptom=True,
)
def plot_path_log_of_values(lams, path, names):
    _draw_path(np.log10(lams), path, names, "linear")


@mistake(
    "plot_path",
    hint="Most of the path is squeezed against the left edge. Which scale gives each decade the "
    "same room?",
    by_symptom=True,
)
def plot_path_linear_axis(lams, path, names):
    _draw_path(lams, path, names, "linear")


@mistake(
    "plot_path",
    hint="A reader cannot tell which curve is which feature. Where do the names go?",
    by_symptom=True,
)
def plot_path_no_legend(lams, path, names):
    _draw_path(lams, path, None)


@mistake("plot_path", hint=_UNLABELLED, by_symptom=True)
def plot_path_unlabelled(lams, path, names):
    _draw_path(lams, path, names, labels=("", ""))


@mistake(
    "plot_path",
    hint="A logarithmic axis cannot show a weight that is zero or negative. Which of the two "
    "axes should be logarithmic?",
    by_symptom=True,
)
def plot_path_log_weights(lams, path, names):
    _draw_path(lams, path, names)
    plt.yscale("log")


@mistake(
    "plot_path",
    hint="Your figure lies on its side. What belongs on the horizontal axis?",
    by_symptom=True,
)
def plot_path_sideways(lams, path, names):
    plt.plot(path, lams)


@mistake(
    "plot_path",
    hint="Your weights grow with λ. Does row i still belong to lams[i]?",
    by_symptom=True,
)
def plot_path_reversed(lams, path, names):
    _draw_path(lams[::-1], path, names)


wrong_answer(
    "twins",
    "other_twin_has_all",
    "u + v",
    part="l1",
    hint="You give the second twin all of u. What is left for it after v?",
)
wrong_answer(
    "twins",
    "absolute_left",
    "abs(v) + abs(u - v)",
    part="l1",
    hint="That is true, but both weights are at least 0 here. What is left without the absolute "
    "values?",
)
wrong_answer(
    "twins",
    "sum_squared",
    "u^2",
    part="l2",
    hint="You square the sum. Is that the sum of the squares?",
)
wrong_answer(
    "twins",
    "root_taken",
    "sqrt(v^2 + (u - v)^2)",
    part="l2",
    hint="That is the norm itself. What does Ridge charge for?",
)
wrong_answer(
    "twins",
    "one_takes_all",
    "u",
    part="best_v",
    hint="That is an end of the range. Is your parabola lowest there?",
)
wrong_answer(
    "twins",
    "difference",
    "u - 2 v",
    part="l1",
    hint="You subtract one weight from the other. What does the L1 norm do with their sizes?",
)
wrong_answer(
    "twins",
    "other_twin_squared",
    "v^2 + u^2",
    part="l2",
    hint="Your second twin has the weight u. What is left for it after v?",
)
wrong_answer(
    "twins",
    "one_twin_only",
    "(u - v)^2",
    part="l2",
    hint="That is the square of one weight. What does the other twin pay?",
)
wrong_answer(
    "twins",
    "none_at_all",
    "0",
    part="best_v",
    hint="That is an end of the range. Where is the slope of your parabola zero?",
)


@mistake(
    "elastic_net",
    hint="You charge lam2 for the L1 norm and lam1 for the square. Which price makes the dead "
    "zone?",
)
def elastic_net_prices_swapped(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam2 / 2, len(y) * lam1)


@mistake(
    "elastic_net",
    hint="That is the plain Lasso. Where did Ridge's price enter its solution for one weight?",
)
def elastic_net_l2_ignored(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2)


@mistake(
    "elastic_net",
    hint="Your L2 price is N times too weak. What stood beside it in your Ridge solution?",
)
def elastic_net_l2_without_n(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, lam2)


@mistake(
    "elastic_net",
    hint="Your L2 price is twice too strong. Does the 2 from its slope cancel against the loss's?",
)
def elastic_net_l2_doubled(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, 2 * len(y) * lam2)


@mistake(
    "elastic_net",
    hint="Your L2 price is half as strong as it should be. What is the derivative of w²?",
)
def elastic_net_l2_halved(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, len(y) * lam2 / 2)


@mistake("elastic_net", hint=_LOST_TWO)
def elastic_net_threshold_doubled(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1, len(y) * lam2)


@mistake(
    "elastic_net",
    hint="You solve the Lasso and shrink its result afterwards. Would that ever make twins share?",
)
def elastic_net_shrunk_afterwards(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2) / (1 + lam2)


@mistake(
    "elastic_net",
    hint="You divide each update by 1 + lam2, which is right only for columns with a mean "
    "square of 1. What stood beside S in your Ridge solution?",
)
def elastic_net_shrunk_in_each_update(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, lam2 * _squares(X))


@mistake(
    "elastic_net",
    hint="Your L2 price enters as 2 lam2. Multiply the whole slope by N/2: what stands beside S?",
)
def elastic_net_l2_doubled_without_n(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, 2 * lam2)


@mistake("elastic_net", hint=_NO_N)
def elastic_net_summed_loss(X, y, lam1, lam2):
    return _descend(X, y, lam1 / 2, lam2)


@mistake(
    "elastic_net",
    hint="Your L1 price is N times too weak. How wide was the dead zone in your derivation?",
)
def elastic_net_l1_without_n(X, y, lam1, lam2):
    return _descend(X, y, lam1 / 2, len(y) * lam2)


@mistake(
    "elastic_net",
    hint="Both prices are twice too strong, as for a loss with a factor 1/2 in front. What "
    "does differentiating a square bring down?",
)
def elastic_net_both_doubled(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1, 2 * len(y) * lam2)


@mistake(
    "elastic_net",
    hint="You add both prices into the threshold. Does the squared norm have a dead zone?",
)
def elastic_net_prices_added(X, y, lam1, lam2):
    return _descend(X, y, len(y) * (lam1 + lam2) / 2)


@mistake("elastic_net", hint="That is plain Ridge. Which price makes the dead zone?")
def elastic_net_l1_ignored(X, y, lam1, lam2):
    return _solve(X, y, len(y) * lam2)


@mistake("elastic_net", hint="Your result is that of a single sweep. When should the sweeps stop?")
def elastic_net_one_sweep(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, len(y) * lam2, sweeps=1)


@mistake("elastic_net", hint=_POSITIVE_ONLY)
def elastic_net_positive_only(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, len(y) * lam2, _upper_branch)


@mistake("elastic_net", hint=_ALMOST_ZERO, by_symptom=True)
def elastic_net_almost_zero(X, y, lam1, lam2):
    return _descend(X, y, len(y) * lam1 / 2, len(y) * lam2) + 2e-5


def _fold_errors(fit, X, y, groups, lam, slip=""):
    """The squared errors of each held-out specimen."""
    errors = []
    for specimen in np.unique(groups):
        test = (groups == specimen) != (slip == "swapped")
        train = np.ones_like(test) if slip == "all rows" else ~test
        basis, axis = X if slip == "scaler" else X[train], None if slip == "axis" else 0
        spread = basis.std(axis=axis, ddof=int(slip == "ddof"))
        Z = (X - basis.mean(axis=axis)) / {"variance": spread**2, "no scaling": 1}.get(slip, spread)
        if slip == "own scaler":
            Z[test] = (X[test] - X[test].mean(axis=0)) / X[test].std(axis=0)
        if slip == "raw test":
            Z[test] = X[test]
        level = {"mean of all": y.mean(), "no centring": 0}.get(slip, y[train].mean())
        predicted = Z[test] @ fit(Z[train], y[train] - level * (slip != "not subtracted"), lam)
        added = {"not added": 0, "test mean": y[test].mean()}.get(slip, level)
        errors.append((predicted + added - y[test]) ** 2)
    return errors


def _pooled(*arguments):
    return np.concatenate(_fold_errors(*arguments)).mean()


@mistake(
    "grouped_error",
    hint="You standardise with all rows, so the held-out specimen shapes its own features. Which "
    "rows may the scaler see?",
)
def grouped_error_scaled_before_split(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "scaler")


@mistake(
    "grouped_error",
    hint="You standardise the held-out rows with their own statistics, which erases how that "
    "specimen differs. Whose scale do the weights expect?",
)
def grouped_error_test_scaled_alone(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "own scaler")


@mistake(
    "grouped_error",
    hint="You centre y with the mean of all rows, held-out ones included. Would you know it for "
    "a new specimen?",
)
def grouped_error_mean_of_all_targets(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "mean of all")


@mistake(
    "grouped_error",
    hint="You fit y as it is, and centred features cannot supply its mean. What serves as the "
    "intercept?",
)
def grouped_error_target_not_centred(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "no centring")


@mistake(
    "grouped_error",
    hint="You compare centred predictions with uncentred targets. What has to be added back?",
)
def grouped_error_mean_not_restored(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "not added")


@mistake("grouped_error", hint="You scale with ddof = 1. Which convention does the task state?")
def grouped_error_sample_deviation(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "ddof")


@mistake(
    "grouped_error",
    hint="The fit sees the rows that it is scored on. Which rows are the training rows?",
)
def grouped_error_nothing_held_out(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "all rows")


@mistake(
    "grouped_error",
    hint="You average the specimens' MSEs, so a small specimen counts as much as a large one. "
    "Over what should the mean run?",
)
def grouped_error_mean_of_folds(fit, X, y, groups, lam):
    return np.mean([errors.mean() for errors in _fold_errors(fit, X, y, groups, lam)])


@mistake("grouped_error", hint="That is the root of the MSE. Which one is asked for?")
def grouped_error_root_taken(fit, X, y, groups, lam):
    return np.sqrt(_pooled(fit, X, y, groups, lam))


@mistake(
    "grouped_error",
    hint="You fit Ridge whatever `fit` is. How would your function score the Lasso?",
)
def grouped_error_own_ridge(fit, X, y, groups, lam):
    return _pooled(lambda X, y, lam: _solve(X, y, len(y) * lam), X, y, groups, lam)


@mistake(
    "grouped_error",
    hint="You train on one specimen and score all the others. Which rows are held out?",
)
def grouped_error_roles_swapped(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "swapped")


@mistake(
    "grouped_error",
    hint="You take one mean and one deviation of the whole table. Which axis is missing?",
)
def grouped_error_one_scale(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "axis")


@mistake(
    "grouped_error",
    hint="You divide by the variance. What must you divide by to get a spread of 1?",
)
def grouped_error_scaled_by_variance(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "variance")


@mistake(
    "grouped_error",
    hint="You centre the features but do not scale them. What else does standardising do?",
)
def grouped_error_only_centred(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "no scaling")


@mistake(
    "grouped_error",
    hint="You apply the weights to raw held-out rows. In which units were they learnt?",
)
def grouped_error_test_not_scaled(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "raw test")


@mistake(
    "grouped_error",
    hint="You add the held-out specimen's own mean. Would you know it for a new specimen?",
)
def grouped_error_test_mean_added(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "test mean")


@mistake(
    "grouped_error",
    hint="You add the mean back, but never took it away. Which targets should `fit` be given?",
)
def grouped_error_mean_not_subtracted(fit, X, y, groups, lam):
    return _pooled(fit, X, y, groups, lam, "not subtracted")


@mistake("grouped_error", hint="You add up the squared errors. What does the M of MSE stand for?")
def grouped_error_summed(fit, X, y, groups, lam):
    return len(y) * _pooled(fit, X, y, groups, lam)


@mistake(
    "grouped_error",
    hint="You divide the total by the number of specimens. How many predictions are there?",
)
def grouped_error_divided_by_folds(fit, X, y, groups, lam):
    return len(y) * _pooled(fit, X, y, groups, lam) / len(np.unique(groups))


@mistake(
    "grouped_error", hint="You score only the first specimen. Is your `return` inside the loop?"
)
def grouped_error_first_fold_only(fit, X, y, groups, lam):
    return _fold_errors(fit, X, y, groups, lam)[0].mean()


@mistake(
    "grouped_error",
    hint="You score only the last specimen. Does each pass of your loop keep its errors?",
)
def grouped_error_last_fold_only(fit, X, y, groups, lam):
    return _fold_errors(fit, X, y, groups, lam)[-1].mean()


for _description in [
    "range(5000) -> range(5001)",
    "np.abs(w - before).max() < 1e-08 -> np.abs(w - before).max() <= 1e-08",
    "w - before -> w + before",
]:
    equivalent_mutant("lasso", _description, why="It only adds sweeps after convergence.")
