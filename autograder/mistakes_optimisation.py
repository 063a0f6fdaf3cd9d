"""Wrong answers to the assignment `optimisation`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import mistake, wrong_answer

_UPHILL = "Your steps go uphill. Which way does the gradient point?"
_NO_START = "Your path begins after the first step. What belongs in row 0?"
_STEP_SHORT = "Your path is one step short. How many points do `steps` steps visit?"
_END_MISSING = "You return only the last point. Which shape should the path have?"
_ALIASED = (
    "Every row is the last point: the list holds one array many times. Does `-=` make a copy?"
)
_IN_PLACE = (
    "Every row is the last point, and so is the caller's w0. Does `w -= …` make a new array?"
)
_UNFILLED = "Your last row is never filled in. Where does the range of your loop stop?"
_START_TWICE = "The start appears twice. Do you record w before or after a step?"
_STEP_MORE = "You take one step too many. How many rows should there be?"
_ALIASED_LATER = "After the start, your rows are all one array. Does `-=` copy?"
_STALE = "Every step uses the gradient at w0. Where should it be evaluated?"


def _walk(w0, steps, move):
    """The path of w ← w − move(w, t), for t from 1."""
    path = [np.array(w0, dtype=float)]
    for t in range(1, steps + 1):
        path.append(path[-1] - move(path[-1], t))
    return np.array(path)


def _descent(grad, w0, eta, steps):
    return _walk(w0, steps, lambda w, t: eta * grad(w))


def _last_row_empty(path):
    return np.vstack([path[:-1], np.zeros_like(path[0])]) if len(path) > 1 else path


def _last_row_repeated(path):
    return np.tile(path[-1], (len(path), 1))


@mistake("gradient_descent", hint=_UPHILL)
def gradient_descent_uphill(grad, w0, eta, steps):
    return _descent(grad, w0, -eta, steps)


@mistake("gradient_descent", hint=_NO_START)
def gradient_descent_start_missing(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps)[1:]


@mistake("gradient_descent", hint=_STEP_SHORT)
def gradient_descent_one_step_short(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps - 1)


@mistake("gradient_descent", hint=_STEP_MORE)
def gradient_descent_one_step_more(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps + 1)


@mistake("gradient_descent", hint=_END_MISSING)
def gradient_descent_last_point_only(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps)[-1]


def _overwriting_start(w0, path):
    w0[:] = path[-1]
    return _last_row_repeated(path)


@mistake("gradient_descent", hint=_IN_PLACE)
def gradient_descent_start_overwritten(grad, w0, eta, steps):
    return _overwriting_start(w0, _descent(grad, w0, eta, steps))


@mistake("gradient_descent", hint=_ALIASED)
def gradient_descent_aliased_rows(grad, w0, eta, steps):
    return _last_row_repeated(_descent(grad, w0, eta, steps))


@mistake("gradient_descent", hint=_ALIASED_LATER)
def gradient_descent_aliased_after_start(grad, w0, eta, steps):
    return np.vstack([w0, _last_row_repeated(_descent(grad, w0, eta, steps))[1:]])


@mistake("gradient_descent", hint=_START_TWICE)
def gradient_descent_recorded_before_step(grad, w0, eta, steps):
    return np.vstack([w0, _descent(grad, w0, eta, steps)[:-1]])


@mistake("gradient_descent", hint=_STALE)
def gradient_descent_stale_gradient(grad, w0, eta, steps):
    return _descent(lambda w: grad(w0), w0, eta, steps)


@mistake("gradient_descent", hint="You step by the whole gradient. Where does `eta` go?")
def gradient_descent_rate_ignored(grad, w0, eta, steps):
    return _descent(grad, w0, 1.0, steps)


@mistake("gradient_descent", hint="All your steps are equally long. Does the rule normalise them?")
def gradient_descent_normalised(grad, w0, eta, steps):
    return _descent(lambda w: grad(w) / np.linalg.norm(grad(w)), w0, eta, steps)


@mistake("gradient_descent", hint=_UNFILLED)
def gradient_descent_last_row_unfilled(grad, w0, eta, steps):
    return _last_row_empty(_descent(grad, w0, eta, steps))


@mistake("gradient_descent", hint="Row 0 of your path is still zero. What belongs there?")
def gradient_descent_start_unfilled(grad, w0, eta, steps):
    return np.vstack([np.zeros_like(w0), _descent(grad, w0, eta, steps)[1:]])


@mistake("gradient_descent", hint="Every step of yours sets out from w0. Is w carried on?")
def gradient_descent_always_from_start(grad, w0, eta, steps):
    return np.array([w0, *[w0 - eta * grad(w0)] * steps])


@mistake(
    "gradient_descent", hint="Your path is one long row. What does `np.append` do without an axis?"
)
def gradient_descent_flattened(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps).ravel()


@mistake("gradient_descent", hint="Your points are columns. What should row t hold?")
def gradient_descent_transposed(grad, w0, eta, steps):
    return _descent(grad, w0, eta, steps).T


def _draw_landscape(X, y, transposed=False, labelled=True):
    first, second = np.meshgrid(np.linspace(-1, 2, 50), np.linspace(-1, 2, 50))
    heights = np.mean((np.stack([first, second], axis=-1) @ X.T - y) ** 2, axis=-1)
    _, ax = plt.subplots()
    ax.contour(first, second, heights.T if transposed else heights)
    if labelled:
        ax.set(xlabel="w1", ylabel="w2")
    return ax


@mistake("plot_descent", by_symptom=True, hint="Which column of `path` holds the first weight?")
def plot_descent_swapped(X, y, path):
    _draw_landscape(X, y).plot(path[:, 1], path[:, 0])


@mistake(
    "plot_descent", by_symptom=True, hint="`plot(path)` draws each column alone. Pass x and y."
)
def plot_descent_against_step(X, y, path):
    _draw_landscape(X, y).plot(path)


@mistake(
    "plot_descent", by_symptom=True, hint="Loose points hide the zigzag. Which call joins them?"
)
def plot_descent_not_joined(X, y, path):
    _draw_landscape(X, y).scatter(*path.T)


@mistake("plot_descent", by_symptom=True, hint="In `contour`, which weight changes along a row?")
def plot_descent_transposed(X, y, path):
    _draw_landscape(X, y, transposed=True).plot(*path.T)


@mistake("plot_descent", by_symptom=True, hint="The picture is right. What does each axis show?")
def plot_descent_unlabelled(X, y, path):
    _draw_landscape(X, y, labelled=False).plot(*path.T)


@mistake(
    "plot_descent",
    by_symptom=True,
    hint="`path[0]` is the first point. How do you take the first weight of every point?",
)
def plot_descent_rows_for_columns(X, y, path):
    _draw_landscape(X, y).plot(path[0], path[1])


def _hessian(X):
    return 2 * X.T @ X / len(X)


def _curvatures(X):
    return np.linalg.eigvalsh(_hessian(X))


@mistake("max_learning_rate", hint="Your rate is twice the limit. Does your Hessian have its 2?")
def max_learning_rate_factor_two_missing(X):
    return 4 / _curvatures(X)[-1]


@mistake(
    "max_learning_rate", hint="That is 1/L, which lands on the valley floor. When does it fail?"
)
def max_learning_rate_one_over_l(X):
    return 1 / _curvatures(X)[-1]


@mistake("max_learning_rate", hint="That is the limit for the summed squares. Is the MSE a sum?")
def max_learning_rate_sum_not_mean(X):
    return 2 / (len(X) * _curvatures(X)[-1])


@mistake(
    "max_learning_rate", hint="You use the eigenvalues of XᵀX. Which factor makes it the Hessian?"
)
def max_learning_rate_prefactor_missing(X):
    return 2 / np.linalg.eigvalsh(X.T @ X)[-1]


@mistake(
    "max_learning_rate", hint="You use the smallest eigenvalue. How does `eigvalsh` sort them?"
)
def max_learning_rate_smallest_eigenvalue(X):
    return 2 / _curvatures(X)[0]


@mistake("max_learning_rate", hint="You use the Hessian's largest entry. Is that an eigenvalue?")
def max_learning_rate_largest_entry(X):
    return 2 / _hessian(X).max()


@mistake("max_learning_rate", hint="You use the trace, the sum of all eigenvalues. Which one is L?")
def max_learning_rate_trace(X):
    return 2 / np.trace(_hessian(X))


@mistake("max_learning_rate", hint="You use a singular value of X. How is it related to L?")
def max_learning_rate_singular_value(X):
    return len(X) / np.linalg.norm(X, 2)


@mistake("max_learning_rate", hint="You divide by the number of columns. Which axis does N count?")
def max_learning_rate_divided_by_columns(X):
    return X.shape[1] / np.linalg.eigvalsh(X.T @ X)[-1]


@mistake("max_learning_rate", hint="That is L itself. Does a steeper bowl allow a longer step?")
def max_learning_rate_curvature_returned(X):
    return _curvatures(X)[-1]


@mistake("max_learning_rate", hint="You use the covariance, which centres X. Does the Hessian?")
def max_learning_rate_centred(X):
    return 1 / np.linalg.eigvalsh(np.atleast_2d(np.cov(X.T, ddof=0)))[-1]


@mistake(
    "max_learning_rate",
    hint="You return a rate for each eigenvalue. Which one must serve them all?",
)
def max_learning_rate_all_eigenvalues(X):
    return 2 / _curvatures(X)


@mistake(
    "condition_number", hint="That is the condition number of X. How often is X in the Hessian?"
)
def condition_number_of_x(X):
    return np.linalg.cond(X)


@mistake(
    "condition_number", hint="Your ratio is below 1. How does `eigvalsh` sort the eigenvalues?"
)
def condition_number_inverted(X):
    return _curvatures(X)[0] / _curvatures(X)[-1]


@mistake("condition_number", hint="You compare diagonal entries. Can they see overlapping columns?")
def condition_number_diagonal(X):
    return np.diag(_hessian(X)).max() / np.diag(_hessian(X)).min()


@mistake("condition_number", hint="You use the covariance, which centres X. Does the Hessian?")
def condition_number_centred(X):
    return np.linalg.cond(np.cov(X.T))


@mistake("condition_number", hint="You take the second eigenvalue. Is that the largest for any D?")
def condition_number_second_eigenvalue(X):
    return _curvatures(X)[1] / _curvatures(X)[0]


@mistake("condition_number", hint="You compare the Hessian's entries. Are those its eigenvalues?")
def condition_number_entries(X):
    return _hessian(X).max() / _hessian(X).min()


@mistake("condition_number", hint="That is κ². Do the eigenvalues of the Hessian need squaring?")
def condition_number_squared(X):
    return np.linalg.cond(_hessian(X)) ** 2


@mistake("condition_number", hint="You subtract the eigenvalues. Should κ depend on the unit of X?")
def condition_number_difference(X):
    return np.ptp(_curvatures(X))


@mistake(
    "standardise", hint="One mean and one spread serve your whole table. Is an `axis` missing?"
)
def standardise_whole_table(X):
    return (X - X.mean()) / X.std()


@mistake("standardise", hint="You return X as it came. Is your new array the one that you return?")
def standardise_unchanged(X):
    return X


@mistake("standardise", hint="You centre each column. What is its standard deviation afterwards?")
def standardise_not_scaled(X):
    return X - X.mean(axis=0)


@mistake("standardise", hint="You map each column to between 0 and 1. What is its mean then?")
def standardise_min_max(X):
    return (X - X.min(axis=0)) / np.ptp(X, axis=0)


@mistake("standardise", hint="You standardise each row. Along which axis does a feature lie?")
def standardise_rows(X):
    return (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)


@mistake("standardise", hint="Your variance divides by N − 1. What does the docstring ask for?")
def standardise_n_minus_one(X):
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


@mistake("standardise", hint="You divide by the variance. Is the result then free of units?")
def standardise_by_variance(X):
    return (X - X.mean(axis=0)) / X.var(axis=0)


@mistake("standardise", hint="The spread is right. What is the mean of each of your columns?")
def standardise_not_centred(X):
    return X / X.std(axis=0)


@mistake("standardise", hint="Only the mean is divided by the spread. Check the brackets.")
def standardise_brackets_missing(X):
    return X - X.mean(axis=0) / X.std(axis=0)


@mistake("standardise", hint="One spread serves all your columns. Is an `axis` missing?")
def standardise_one_spread(X):
    return (X - X.mean(axis=0)) / X.std()


@mistake("standardise", hint="One mean serves all your columns. Is an `axis` missing?")
def standardise_one_mean(X):
    return (X - X.mean()) / X.std(axis=0)


@mistake(
    "standardise", hint="You divide by the range of each column. Is its standard deviation then 1?"
)
def standardise_by_range(X):
    return (X - X.mean(axis=0)) / np.ptp(X, axis=0)


@mistake("chord_gap", hint="Your gap is negative for a bowl. Which height is taken from which?")
def chord_gap_sign_flipped(f, a, b, t):
    return f((1 - t) * a + t * b) - (1 - t) * f(a) - t * f(b)


@mistake("chord_gap", hint="You go from b towards a. Where should t = 0 be?")
def chord_gap_from_b(f, a, b, t):
    return t * f(a) + (1 - t) * f(b) - f(t * a + (1 - t) * b)


@mistake("chord_gap", hint="You always test the midpoint. Where does `t` go?")
def chord_gap_midpoint(f, a, b, t):
    return (f(a) + f(b)) / 2 - f((a + b) / 2)


@mistake("chord_gap", hint="You return the size of the gap. How would it show a chord that dips?")
def chord_gap_absolute(f, a, b, t):
    return abs((1 - t) * f(a) + t * f(b) - f((1 - t) * a + t * b))


@mistake("chord_gap", hint="You evaluate f at t(b − a). Where should you be at t = 0?")
def chord_gap_point_without_start(f, a, b, t):
    return (1 - t) * f(a) + t * f(b) - f(t * (b - a))


@mistake("chord_gap", hint="You evaluate f at a + tb. Where should you be at t = 1?")
def chord_gap_point_overshoots(f, a, b, t):
    return (1 - t) * f(a) + t * f(b) - f(a + t * b)


@mistake("chord_gap", hint="Your chord starts at height 0. How high is it at t = 0?")
def chord_gap_chord_without_start(f, a, b, t):
    return t * (f(b) - f(a)) - f((1 - t) * a + t * b)


@mistake("chord_gap", hint="Your chord starts at b, and your point at a. Where is t = 0?")
def chord_gap_chord_from_b(f, a, b, t):
    return t * f(a) + (1 - t) * f(b) - f((1 - t) * a + t * b)


@mistake("chord_gap", hint="Your point starts at b, and your chord at a. Where is t = 0?")
def chord_gap_point_from_b(f, a, b, t):
    return (1 - t) * f(a) + t * f(b) - f(t * a + (1 - t) * b)


@mistake("chord_gap", hint="That is the height of the chord. What should be taken from it?")
def chord_gap_chord_only(f, a, b, t):
    return (1 - t) * f(a) + t * f(b)


@mistake(
    "chord_gap", hint="Your chord has the height f(a) + t f(b). How high should it be at t = 1?"
)
def chord_gap_chord_overshoots(f, a, b, t):
    return f(a) + t * f(b) - f((1 - t) * a + t * b)


def _verdict(values, tolerance=1e-9):
    rising, falling = values > tolerance, values < -tolerance
    if rising.any() and falling.any():
        return "saddle"
    return "minimum" if rising.all() else "maximum" if falling.all() else "inconclusive"


@mistake(
    "classify_critical_point", hint="You read the diagonal. Is that where the eigenvalues are?"
)
def classify_critical_point_diagonal(H):
    return _verdict(np.diag(H))


@mistake("classify_critical_point", hint="You read the signs of the entries. Which signs matter?")
def classify_critical_point_entries(H):
    return _verdict(H)


@mistake("classify_critical_point", hint="Minimum and maximum are swapped. How does w² curve?")
def classify_critical_point_swapped(H):
    return _verdict(-np.linalg.eigvalsh(H))


@mistake(
    "classify_critical_point", hint="You compare with exactly 0. What does rounding leave of it?"
)
def classify_critical_point_no_tolerance(H):
    return _verdict(np.linalg.eigvalsh(H), tolerance=0)


@mistake("classify_critical_point", hint="Small eigenvalues count as zero. Check your tolerance.")
def classify_critical_point_loose_tolerance(H):
    return _verdict(np.linalg.eigvalsh(H), tolerance=1e-6)


@mistake(
    "classify_critical_point",
    hint="You test for a zero first. Can it undo a way up and a way down?",
)
def classify_critical_point_zero_first(H):
    values = np.linalg.eigvalsh(H)
    return "inconclusive" if np.any(np.abs(values) <= 1e-9) else _verdict(values)


@mistake(
    "classify_critical_point",
    hint="You never answer 'inconclusive'. Is a flat direction a way down?",
)
def classify_critical_point_flat_is_saddle(H):
    return _verdict(np.linalg.eigvalsh(H)).replace("inconclusive", "saddle")


@mistake(
    "classify_critical_point", hint="You use the determinant. Does that test hold beyond D = 2?"
)
def classify_critical_point_determinant(H):
    determinant = np.linalg.det(H)
    if abs(determinant) <= 1e-9:
        return "inconclusive"
    return "saddle" if determinant < 0 else "minimum" if H[0, 0] > 0 else "maximum"


@mistake(
    "classify_critical_point",
    hint="An eigenvalue of zero counts as negative in your code. Below which value is one "
    "negative?",
)
def classify_critical_point_zero_is_negative(H):
    values = np.linalg.eigvalsh(H)
    return _verdict(np.where(values < 1e-9, -1, 1))


@mistake(
    "classify_critical_point",
    hint="An eigenvalue of zero counts as positive in your code. Above which value is one "
    "positive?",
)
def classify_critical_point_zero_is_positive(H):
    values = np.linalg.eigvalsh(H)
    return _verdict(np.where(values > -1e-9, 1, -1))


@mistake(
    "classify_critical_point",
    hint="A negative eigenvalue counts as zero in your code. Should you compare its size?",
)
def classify_critical_point_negative_is_zero(H):
    values = np.linalg.eigvalsh(H)
    return _verdict(values).replace("maximum", "inconclusive")


@mistake("classify_critical_point", hint="You look at two eigenvalues only. How many can there be?")
def classify_critical_point_two_eigenvalues(H):
    return _verdict(np.linalg.eigvalsh(H)[:2])


def _summed_gradient(X, y, w):
    return 2 * X.T @ (X @ w - y)


@mistake("minibatch_gradient", hint="You divide by N. How many gradients are you averaging?")
def minibatch_gradient_divided_by_n(X, y, w, batch):
    return _summed_gradient(X[batch], y[batch], w) / len(y)


@mistake(
    "minibatch_gradient", hint="You add the gradients. Should a larger batch take a longer step?"
)
def minibatch_gradient_sum_not_mean(X, y, w, batch):
    return _summed_gradient(X[batch], y[batch], w)


@mistake("minibatch_gradient", hint="That is the gradient of all rows. Where does `batch` go?")
def minibatch_gradient_batch_ignored(X, y, w, batch):
    return _summed_gradient(X, y, w) / len(y)


@mistake("minibatch_gradient", hint="Yours is half as long. What is the derivative of a square?")
def minibatch_gradient_factor_two_missing(X, y, w, batch):
    return _summed_gradient(X[batch], y[batch], w) / (2 * len(batch))


@mistake("minibatch_gradient", hint="Your vector points downhill. Which way round is the residual?")
def minibatch_gradient_sign_flipped(X, y, w, batch):
    return -_summed_gradient(X[batch], y[batch], w) / len(batch)


@mistake(
    "minibatch_gradient", hint="A row that was drawn twice counts once. Can a mask repeat a row?"
)
def minibatch_gradient_repeats_dropped(X, y, w, batch):
    rows = np.unique(batch)
    return _summed_gradient(X[rows], y[rows], w) / len(rows)


@mistake("minibatch_gradient", hint="You take the first b rows. Which rows does `batch` name?")
def minibatch_gradient_first_rows(X, y, w, batch):
    return _summed_gradient(X[: len(batch)], y[: len(batch)], w) / len(batch)


@mistake(
    "minibatch_gradient",
    hint="You divide by the number of weights. How many gradients are you averaging?",
)
def minibatch_gradient_divided_by_columns(X, y, w, batch):
    return _summed_gradient(X[batch], y[batch], w) / len(w)


@mistake("minibatch_gradient", hint="You average the slopes into one number. Is an `axis` missing?")
def minibatch_gradient_averaged_over_weights(X, y, w, batch):
    return np.mean(_summed_gradient(X[batch], y[batch], w)) / len(batch)


@mistake(
    "minibatch_gradient",
    hint="Only the batch's last row counts. Does your loop add to the total, or replace it?",
)
def minibatch_gradient_last_row_only(X, y, w, batch):
    return _summed_gradient(X[batch[-1:]], y[batch[-1:]], w) / len(batch)


@mistake(
    "minibatch_gradient",
    hint="You pair the rows of the batch with the first targets. Which belong to them?",
)
def minibatch_gradient_targets_unmatched(X, y, w, batch):
    return _summed_gradient(X[batch], y[: len(batch)], w) / len(batch)


def _cosine(first, last, angles):
    return last + (first - last) * (1 + np.cos(angles)) / 2


@mistake(
    "cosine_schedule", hint="You divide by T, so `last` is never reached. Which is the last t?"
)
def cosine_schedule_divided_by_t(first, last, steps):
    return last + (first - last) * (1 + np.cos(np.pi * np.arange(steps) / steps)) / 2


@mistake("cosine_schedule", hint="Your rates fall to 0 whatever `last` is. Where does it go?")
def cosine_schedule_last_ignored(first, last, steps):
    return first * (1 + np.cos(np.linspace(0, np.pi, steps))) / 2


@mistake(
    "cosine_schedule", hint="Your first rate is too high by `last`. How far should the rates fall?"
)
def cosine_schedule_floor_added(first, last, steps):
    return last + first * (1 + np.cos(np.linspace(0, np.pi, steps))) / 2


@mistake("cosine_schedule", hint="Your rates start too high. How large does 1 + cos get?")
def cosine_schedule_half_missing(first, last, steps):
    return last + (first - last) * (1 + np.cos(np.linspace(0, np.pi, steps)))


@mistake(
    "cosine_schedule", hint="You divide by T, and then take 1 from the angle. Check the brackets."
)
def cosine_schedule_brackets_missing(first, last, steps):
    return _cosine(first, last, np.pi * np.arange(steps) / steps - 1)


@mistake("cosine_schedule", hint="Your first rate is already lowered. Where does t start?")
def cosine_schedule_counts_from_one(first, last, steps):
    return _cosine(first, last, np.pi * np.arange(1, steps + 1) / (steps - 1))


@mistake("cosine_schedule", hint="Your schedule is one rate short. Where does a range stop?")
def cosine_schedule_one_short(first, last, steps):
    return _cosine(first, last, np.linspace(0, np.pi, steps))[:-1]


@mistake("cosine_schedule", hint="Your angle runs only to 1. Where does the cosine reach −1?")
def cosine_schedule_pi_missing(first, last, steps):
    return _cosine(first, last, np.linspace(0, 1, steps))


@mistake("cosine_schedule", hint="Your rates rise. Which of the two comes first?")
def cosine_schedule_rising(first, last, steps):
    return _cosine(last, first, np.linspace(0, np.pi, steps))


@mistake(
    "cosine_schedule",
    hint="Your rates swing about `last`. What keeps the bracket from going below 0?",
)
def cosine_schedule_one_missing(first, last, steps):
    return last + (first - last) * np.cos(np.linspace(0, np.pi, steps)) / 2


def _heavy_ball(grad, w0, eta, beta, steps, velocity=0.0, look_ahead=0.0):
    path = [w0]
    for _ in range(steps):
        velocity = beta * velocity + grad(path[-1] - look_ahead * velocity)
        path.append(path[-1] - eta * velocity)
    return np.array(path)


@mistake("momentum", hint="You weight the gradient by 1 − β, as Adam does. Does this rule?")
def momentum_averaged(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta * (1 - beta), beta, steps)


@mistake("momentum", hint="That is plain descent. Does your velocity survive from step to step?")
def momentum_velocity_reset(grad, w0, eta, beta, steps):
    return _descent(grad, w0, eta, steps)


@mistake("momentum", hint="Your first step goes nowhere. Which is updated first, v or w?")
def momentum_old_velocity(grad, w0, eta, beta, steps):
    w, velocity, path = w0, 0.0, [w0]
    for _ in range(steps):
        w, velocity = w - eta * velocity, beta * velocity + grad(w)
        path.append(w)
    return np.array(path)


@mistake("momentum", hint="Your first step is too long. What is v before it?")
def momentum_starts_moving(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps, velocity=grad(w0))


@mistake("momentum", hint="That is Nesterov's look-ahead. Where does this rule take the gradient?")
def momentum_nesterov(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps, look_ahead=eta * beta)


@mistake("momentum", hint="You apply η to the gradient and again to v. How often does the rule?")
def momentum_rate_twice(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta**2, beta, steps)


@mistake("momentum", hint="You use β = 0.9 whatever is passed. Where does `beta` go?")
def momentum_fixed_beta(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, 0.9, steps)


@mistake("momentum", hint=_UPHILL)
def momentum_uphill(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, -eta, beta, steps)


@mistake("momentum", hint=_NO_START)
def momentum_start_missing(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps)[1:]


@mistake("momentum", hint=_STEP_SHORT)
def momentum_one_step_short(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps - 1)


@mistake("momentum", hint=_END_MISSING)
def momentum_last_point_only(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps)[-1]


@mistake("momentum", hint=_IN_PLACE)
def momentum_start_overwritten(grad, w0, eta, beta, steps):
    return _overwriting_start(w0, _heavy_ball(grad, w0, eta, beta, steps))


@mistake("momentum", hint=_ALIASED)
def momentum_aliased_rows(grad, w0, eta, beta, steps):
    return _last_row_repeated(_heavy_ball(grad, w0, eta, beta, steps))


@mistake("momentum", hint=_STALE)
def momentum_stale_gradient(grad, w0, eta, beta, steps):
    return _heavy_ball(lambda w: grad(w0), w0, eta, beta, steps)


@mistake("momentum", hint=_UNFILLED)
def momentum_last_row_unfilled(grad, w0, eta, beta, steps):
    return _last_row_empty(_heavy_ball(grad, w0, eta, beta, steps))


@mistake("momentum", hint=_STEP_MORE)
def momentum_one_step_more(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, beta, steps + 1)


@mistake("momentum", hint=_ALIASED_LATER)
def momentum_aliased_after_start(grad, w0, eta, beta, steps):
    return np.vstack([w0, _last_row_repeated(_heavy_ball(grad, w0, eta, beta, steps))[1:]])


@mistake(
    "momentum",
    hint="Your path runs one step behind. Do you update v, then w, and only then record?",
)
def momentum_one_step_behind(grad, w0, eta, beta, steps):
    return np.vstack([w0, _heavy_ball(grad, w0, eta, beta, steps)[:-1]])


@mistake("momentum", hint="Your β shrinks the new gradient too. Check the brackets.")
def momentum_beta_on_gradient(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta * beta, beta, steps)


@mistake("momentum", hint="Your velocity never fades. What multiplies the old v?")
def momentum_no_friction(grad, w0, eta, beta, steps):
    return _heavy_ball(grad, w0, eta, 1.0, steps)


def _adam(grad, w0, eta, steps, betas=(0.9, 0.999), corrections=None, root=None, kept=False):
    """Adam, with a place for each slip."""
    corrections = corrections or (lambda t: (1 - betas[0] ** t, 1 - betas[1] ** t))
    root = root or (lambda s: np.sqrt(s) + 1e-8)
    path, v, s = [w0], 0.0, 0.0
    for t in range(1, steps + 1):
        g = grad(path[-1])
        v, s = betas[0] * v + (1 - betas[0]) * g, betas[1] * s + (1 - betas[1]) * g**2
        v_hat, s_hat = v / corrections(t)[0], s / corrections(t)[1]
        if kept:
            v, s = v_hat, s_hat
        path.append(path[-1] - eta * v_hat / root(s_hat))
    return np.array(path)


@mistake("adam", hint="Your first step is about 3η long, and should be η. Where are the hats?")
def adam_no_bias_correction(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (1, 1))


@mistake("adam", hint="You correct v but not s. Does s not start at zero too?")
def adam_only_mean_corrected(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (1 - 0.9**t, 1))


@mistake("adam", hint="Your correction is the same in every step. Where does t enter?")
def adam_power_missing(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (0.1, 0.001))


@mistake("adam", hint="Your step counter runs one ahead. What is t in the first step?")
def adam_counter_from_two(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: 1 - np.array([0.9, 0.999]) ** (t + 1))


@mistake("adam", hint="Your first correction divides by zero. What is t in the first step?")
def adam_counter_from_zero(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: 1 - np.array([0.9, 0.999]) ** (t - 1))


@mistake("adam", hint="You store the corrected values in v and s. Which does the next step need?")
def adam_corrections_kept(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, kept=True)


@mistake(
    "adam", hint="Your ε stands under the root, where it swamps faint gradients. Check the rule."
)
def adam_epsilon_inside_root(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, root=lambda s: np.sqrt(s + 1e-8))


@mistake("adam", hint="You have no ε. What happens to a weight whose gradient is zero?")
def adam_epsilon_missing(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, root=np.sqrt)


@mistake("adam", hint="You divide by the mean square itself. Is the step then free of g's unit?")
def adam_root_missing(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, root=lambda s: s + 1e-8)


@mistake("adam", hint="All your weights share one scale. Should s be a number or an array?")
def adam_one_scale(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, root=lambda s: np.sqrt(s.sum()) + 1e-8)


@mistake("adam", hint="The two decay rates have changed places. Which belongs to the squares?")
def adam_betas_swapped(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, betas=(0.999, 0.9))


@mistake("adam", hint="Your mean of squares forgets too quickly. Check the digits of β₂.")
def adam_short_memory(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, betas=(0.9, 0.99))


@mistake("adam", hint=_UPHILL)
def adam_uphill(grad, w0, eta, steps):
    return _adam(grad, w0, -eta, steps)


@mistake("adam", hint=_NO_START)
def adam_start_missing(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps)[1:]


@mistake("adam", hint=_STEP_SHORT)
def adam_one_step_short(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps - 1)


@mistake("adam", hint=_IN_PLACE)
def adam_start_overwritten(grad, w0, eta, steps):
    return _overwriting_start(w0, _adam(grad, w0, eta, steps))


@mistake("adam", hint=_ALIASED)
def adam_aliased_rows(grad, w0, eta, steps):
    return _last_row_repeated(_adam(grad, w0, eta, steps))


@mistake("adam", hint=_STALE)
def adam_stale_gradient(grad, w0, eta, steps):
    return _adam(lambda w: grad(w0), w0, eta, steps)


@mistake("adam", hint=_UNFILLED)
def adam_last_row_unfilled(grad, w0, eta, steps):
    return _last_row_empty(_adam(grad, w0, eta, steps))


@mistake("adam", hint=_STEP_MORE)
def adam_one_step_more(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps + 1)


@mistake("adam", hint=_ALIASED_LATER)
def adam_aliased_after_start(grad, w0, eta, steps):
    return np.vstack([w0, _last_row_repeated(_adam(grad, w0, eta, steps))[1:]])


@mistake("adam", hint=_START_TWICE)
def adam_recorded_before_step(grad, w0, eta, steps):
    return np.vstack([w0, _adam(grad, w0, eta, steps)[:-1]])


@mistake("adam", hint=_END_MISSING)
def adam_last_point_only(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps)[-1]


@mistake("adam", hint="Your ε is ten times too large. What does Python read in `10e-8`?")
def adam_epsilon_tenfold(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, root=lambda s: np.sqrt(s) + 1e-7)


@mistake("adam", hint="You correct s but not v. Does v not start at zero too?")
def adam_only_square_corrected(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (1, 1 - 0.999**t))


@mistake("adam", hint="Both of your corrections use β₁. Which belongs to s?")
def adam_one_correction(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (1 - 0.9**t,) * 2)


@mistake("adam", hint="You raise 1 − β to the power t. Check the brackets.")
def adam_power_of_difference(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (0.1**t, 0.001**t))


@mistake("adam", hint="Your corrections use `steps`. Which t belongs to each step?")
def adam_total_steps_as_counter(grad, w0, eta, steps):
    return _adam(grad, w0, eta, steps, corrections=lambda t: (1 - 0.9**steps, 1 - 0.999**steps))


def _slips(exercise, part, **slips):
    """Register the wrong answers to one part, each given as name=(value, hint)."""
    for name, (value, hint) in slips.items():
        wrong_answer(exercise, f"{part}_{name}" if part else name, value, part=part, hint=hint)


def _stepped(reference, times):
    """Where `times` steps lead, if each uses the slope at the start."""
    parabola = reference.your_parabola
    return parabola["w0"] - times * parabola["eta"] * reference.steps_by_hand["slope"]


_SQUARE = "A factor is missing. What is the derivative of a square?"

_slips(
    "steps_by_hand",
    "slope",
    factor_two_missing=(lambda ref: ref.steps_by_hand["slope"] / 2, _SQUARE),
    sign_flipped=(
        lambda ref: -ref.steps_by_hand["slope"],
        "That is the downhill direction. Does R rise or fall as w grows from w0?",
    ),
    risk=(
        lambda ref: ref.your_parabola["a"] * ref.hand_gap**2,
        "That is the height of R at w0. What is its derivative?",
    ),
)
_slips("steps_by_hand", "w1", uphill=(lambda ref: _stepped(ref, -1), _UPHILL))
_slips("steps_by_hand", "w2", stale_gradient=(lambda ref: _stepped(ref, 2), _STALE))
_slips("stability", "slope", factor_two_missing=("a (w - m)", _SQUARE))
_slips(
    "stability",
    "factor",
    uphill=("1 + 2 a eta", _UPHILL),
    removed_share=("2 a eta", "That is the share of the error that a step removes. What remains?"),
    unit_curvature=("1 - a eta", "Put your slope into the update rule. Did its 2 survive?"),
)
_slips(
    "stability",
    "one_step",
    mirrored=("1/a", "That step lands as far out on the other side. Which factor leaves no error?"),
)
_slips(
    "stability",
    "limit",
    overshoot=("1/(2 a)", "Beyond that rate the error changes sign. Does its size grow yet?"),
    curvature_is_a=("2/a", "You take a for the curvature. What is the second derivative?"),
)
_slips(
    "best_rate",
    "eta",
    steep_only=("1/L", "That makes the steep factor zero. Is the flat one as small?"),
    limit=("2/L", "At that rate the steep part never shrinks. Set the factors' sum to zero."),
    factor_two_missing=("1/(L + mu)", "Add the two factors again. How many ones are there?"),
)
_slips(
    "best_rate",
    "factor",
    steep_direction=(
        "(mu - L)/(L + mu)",
        "That is the steep direction's factor, which overshoots.",
    ),
)
_slips(
    "best_rate",
    "in_kappa",
    inverted=("(1 - kappa)/(1 + kappa)", "Your factor is negative. Is κ = L/μ, or μ/L?"),
    steep_only=("1 - 1/kappa", "That is the factor for η = 1/L. Is that the best rate?"),
)
for _part in ["raw", "scaled", "twins"]:
    _slips(
        "your_valleys",
        _part,
        inverted=(
            lambda ref, part=_part: 1 / ref.your_valleys[part],
            "Your ratio is below 1. Which curvature stands on top?",
        ),
        of_x=(
            lambda ref, part=_part: np.sqrt(ref.your_valleys[part]),
            "That is the condition number of X. The exercise asks for the Hessian's.",
        ),
    )
_slips(
    "your_valleys",
    "twins",
    not_standardised=(
        lambda ref: ref.condition_number(ref.with_l2),
        "That is κ for the raw counts. Standardise them first.",
    ),
)
_slips(
    "which_convex",
    None,
    product_of_weights=("a", "Both (1, 1) and (−1, −1) give the same fit. What lies halfway?"),
    kink=("b", "Convexity needs no derivative. Can a chord dip below the graph of |r|?"),
    flat_valley=("c", "The minimum is not unique. But is a flat direction a negative curvature?"),
    capped_loss=("d", "Draw min(r², 1), and a chord from r = 0 to r = 3."),
    peak_position=("e", "A square is convex in the prediction. Is the prediction linear in w?"),
    logarithm=("f", "Differentiate one term twice with respect to w. Can the result be negative?"),
)
_slips(
    "saddle",
    "slope",
    quarter_kept=("v^3/4 - 2 a v", "Differentiate v⁴/4 again. Which factor comes down?"),
    factor_two_missing=("v^3 - a v", _SQUARE),
    sign_flipped=("2 a v - v^3", "That is the downhill direction. Does R rise for a huge v?"),
)
_slips(
    "saddle",
    "curvature",
    at_origin=("-2 a", "That is the curvature at the origin. Give it for any v."),
)
_slips("saddle", "best_v", root_missing=("2 a", "Have you solved for v, or for v²?"))
_slips(
    "saddle",
    "depth",
    sign_flipped=("a^2", "Give the value of R, with its sign. Is a minimum above the saddle?"),
    quartic_dropped=("-2 a^2", "That is the quadratic term alone. Is v still tiny there?"),
)
_slips(
    "saddle",
    "growth",
    shrinks=("1 - 2 a eta", "Your factor pulls v back to the ridge. Which sign has the slope?"),
    change_only=("2 a eta", "That is the relative change of v. What is the new v over the old?"),
)
_slips(
    "batch_noise",
    "mean",
    summed=("b G", "That is the expected sum. The batch's gradient is an average."),
    share_of_rows=("b G/N", "You divide the batch's sum by N. How many terms has it?"),
    divided_twice=("G/b", "Each of the b terms has the mean G. What is the mean of their sum?"),
)
_slips(
    "batch_noise",
    "variance",
    standard_deviation=("s/sqrt(b)", "That is a standard deviation. The step asks for a variance."),
    one_term=("s^2/b^2", "That is the variance of one term of the average. How many are there?"),
    summed=("b s^2", "That is the variance of the sum. What does dividing by b do to it?"),
    not_squared=("s/b", "Is s a variance, or a standard deviation?"),
)
_slips(
    "batch_noise",
    "spread",
    variance=("eta^2 s^2/b", "That is the variance of a step. The step asks for its root."),
    root_of_b_missing=("eta s/b", "You take the root of s² alone. Does it not reach b?"),
    rate_missing=("s/sqrt(b)", "That is the spread of the gradient. What makes a step of it?"),
)
_slips(
    "batch_noise",
    "batch",
    not_squared=("eta s/d", "Have you solved for b, or for its root?"),
)
_slips(
    "top_speed",
    "third",
    second=("g (1 + beta)", "That is v after two steps. What is it after one?"),
    fourth=("g (1 + beta + beta^2 + beta^3)", "That is v after four steps. Where does v start?"),
    averaged=("g (1 - beta^3)", "You weight g by 1 − β, as Adam does. Does this rule?"),
)
_slips(
    "top_speed",
    "along",
    averaged=("g", "Put v = g into the update. Does it stay unchanged?"),
    old_part=("beta g/(1 - beta)", "That is βv, the part that is kept. What does the update add?"),
    ratio=("g/(1 + beta)", "Put your v into the update. Does it stay unchanged?"),
)
_slips(
    "top_speed",
    "across",
    same_sign=("g/(1 - beta)", "That holds if v keeps its sign. What was v one step before V?"),
    two_steps=("g (1 - beta)", "That is the size of v after two steps. Where does it settle?"),
)

_SYMPTOMS = {
    "a": (
        "too_slow",
        "A rate too small for every direction never gives a quick fall. Is there one?",
    ),
    "b": ("unstable", "Beyond the limit, the risk ends by growing steadily. Does this one?"),
    "c": ("noise", "Minibatch noise makes the risk jump up and down. Does this one?"),
    "d": (
        "valley",
        "A narrow valley gives a quick fall, then a smooth crawl to the end. Is this one?",
    ),
    "e": (
        "saddle",
        "After a saddle's plateau, the risk falls steeply and for good. Does this one?",
    ),
}
for _run, _wrong in enumerate(["abde", "bcde", "abcd", "acde", "abce"], start=1):
    for _letter in _wrong:
        _name, _hint = _SYMPTOMS[_letter]
        _slips("loss_curves", f"run_{_run}", **{_name: (_letter, _hint)})


_UNFINISHED = (
    "You are in the right valley, but not at its floor. Had your path stopped moving, "
    "and did you keep two decimals?"
)


def _left_minimum(reference):
    positions = np.arange(693, 698, 0.005)
    return min(positions, key=lambda position: reference.your_risk([position]))


_slips(
    "peak_position",
    "from_720",
    not_moved=(720.0, "Your path has hardly moved. How long is one of your steps, in eV?"),
    unfinished=(720.1, _UNFINISHED),
    global_minimum=(
        lambda ref: ref.peak_position["best"],
        "That is the global minimum. Can a path that only goes downhill reach it from 720 eV?",
    ),
)
_slips(
    "peak_position",
    "best",
    local_minimum=(
        lambda ref: ref.peak_position["from_720"],
        "That is a local minimum. Compare its risk with what other starts reach.",
    ),
    left_minimum=(
        _left_minimum,
        "That is a local minimum, with the model's L2 on the measured L3. Try other starts.",
    ),
    unfinished=(lambda ref: ref.peak_position["best"] + 0.3, _UNFINISHED),
)
