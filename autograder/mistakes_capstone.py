"""Wrong answers that students give in `capstone`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import equivalent_mutant, mistake, wrong_answer


def _wrong(exercise, part, **slips):
    for name, (value, hint) in slips.items():
        wrong_answer(exercise, name, value, part=part, hint=hint)


def _ridge(X, y, X_new, alpha, ddof=0):
    mean, scale = X.mean(axis=0), X.std(axis=0, ddof=ddof)
    return _unscaled_ridge((X - mean) / scale, y, (X_new - mean) / scale, alpha)


def _unscaled_ridge(X, y, X_new, alpha):
    Z = X - X.mean(axis=0)
    slopes = np.linalg.solve(Z.T @ Z + alpha * np.eye(X.shape[1]), Z.T @ y)
    return (X_new - X.mean(axis=0)) @ slopes + y.mean()


def _standardised(X):
    return (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)


_FROM_IMAGE = "is measured in the image, which the foundry will still take. Does it need an indent?"
_wrong(
    "late_columns",
    None,
    **{
        name: (name, f"`{name}` {_FROM_IMAGE}")
        for name in [
            "grain_size",
            "precipitate_fraction",
            "precipitate_count",
            "dislocation_density",
        ]
    },
    brightness=(
        "brightness",
        "The brightness may be useless, but every image has one. Which question was asked?",
    ),
    texture=(
        "texture",
        "The textures may only identify specimens, but any image gives them. Which question "
        "was asked?",
    ),
    strength=("strength", "One column that you kept is calculated, not measured. From what?"),
    pile_up=(
        "pile_up",
        "One column that you kept is measured in the microscope, but on what? Will that be there?",
    ),
)

_wrong(
    "inspection",
    "specimens",
    rows_counted=(
        lambda r: len(r.raw.y),
        "That is the number of rows. How many rows does a specimen have?",
    ),
    images_counted=(
        lambda r: len(np.unique(r.raw.X, axis=0)),
        "That is the number of different images. How many does a specimen have?",
    ),
)
_wrong(
    "inspection",
    "repeats",
    both_copies=(
        lambda r: 2 * r.inspection["repeats"],
        "You count the originals too. Which of two equal rows is a copy of an earlier one?",
    ),
    equal_labels=(
        lambda r: len(r.raw.y) - len(set(r.raw.y)),
        "Different images of a specimen share a label without being copies. What must be equal?",
    ),
)
_wrong(
    "inspection",
    "in_gpa",
    rows_in_gpa=(
        lambda r: int(np.sum(r.raw.y < 20)),
        "That is the number of rows in GPa. To how many specimens do they belong?",
    ),
)


def _firsts(values):
    return np.sort(np.unique(values, axis=0, return_index=True)[1])


def _in_hv(y, rows):
    return rows, np.where(y < 20, 102 * y, y)[rows]


@mistake(
    "clean",
    hint="Your indices are in the order of the rows' values, as np.unique leaves them. Which "
    "order was asked for?",
)
def clean_unsorted(X, y):
    return _in_hv(y, np.unique(X, axis=0, return_index=True)[1])


@mistake(
    "clean",
    hint="You keep one row for each label, and so lose real images. What makes a row a repeat?",
)
def clean_by_label(X, y):
    return _in_hv(y, _firsts(y))


@mistake(
    "clean", hint="You compare only the first column. Can different images agree in one feature?"
)
def clean_by_first_column(X, y):
    return _in_hv(y, _firsts(X[:, 0]))


@mistake("clean", hint="You drop every copy, the first one too. Is that measurement not real?")
def clean_originals_dropped(X, y):
    _, rows, counts = np.unique(X, axis=0, return_index=True, return_counts=True)
    return _in_hv(y, np.sort(rows[counts == 1]))


@mistake(
    "clean",
    hint="You return a label for every row of the input. Which rows should the labels belong to?",
)
def clean_all_labels(X, y):
    return _firsts(X), np.where(y < 20, 102 * y, y)


@mistake(
    "clean",
    hint="The labels in GPa come back unchanged. Did you convert them, and in the array that you "
    "return?",
)
def clean_not_converted(X, y):
    return _firsts(X), y[_firsts(X)]


@mistake(
    "clean",
    hint="You divide the labels in GPa by 102. Is a hardness a larger number in HV, or a smaller "
    "one?",
)
def clean_divided(X, y):
    return _firsts(X), np.where(y < 20, y / 102, y)[_firsts(X)]


@mistake(
    "clean",
    hint="You convert a label of exactly 20 too. Which labels does the docstring say are in GPa?",
)
def clean_twenty_converted(X, y):
    return _firsts(X), np.where(y <= 20, 102 * y, y)[_firsts(X)]


@mistake("clean", hint="You keep the last copy of each row. Which of two equal rows is the repeat?")
def clean_last_copies(X, y):
    return _in_hv(y, np.sort(len(X) - 1 - _firsts(X[::-1])))


@mistake(
    "clean", hint="You compare each row only with the one before it. Where can its earlier copy be?"
)
def clean_neighbours_only(X, y):
    return _in_hv(y, np.flatnonzero(np.r_[True, np.diff(X, axis=0).any(axis=1)]))


@mistake("clean", hint="You return the rows themselves. What does the docstring ask for?")
def clean_rows_not_indices(X, y):
    return X[_firsts(X)], _in_hv(y, _firsts(X))[1]


def _sides(is_locked):
    return np.flatnonzero(~is_locked), np.flatnonzero(is_locked)


@mistake(
    "lock_away",
    by_symptom=True,
    hint="You cut through a session. Does `n_locked` count rows, or sessions?",
)
def lock_away_session_split(sessions, n_locked):
    order = np.argsort(sessions)
    return order[:-n_locked], order[-n_locked:]


@mistake(
    "lock_away",
    by_symptom=True,
    hint="You lock whole sessions, but not the latest. Are the dates sorted, and from which end "
    "do you take them?",
)
def lock_away_wrong_sessions(sessions, n_locked):
    return _sides(np.isin(sessions, list(dict.fromkeys(sessions))[-n_locked:]))


@mistake(
    "lock_away",
    by_symptom=True,
    hint="The split is right, but the wrong way round. Which set comes first?",
)
def lock_away_pair_swapped(sessions, n_locked):
    return _sides(np.isin(sessions, np.unique(sessions)[-n_locked:]))[::-1]


@mistake(
    "lock_away",
    by_symptom=True,
    hint="You lock a single date, however many are asked for. Do you take the last of the rows' "
    "dates, or of the different dates?",
)
def lock_away_latest_only(sessions, n_locked):
    return _sides(np.isin(sessions, np.sort(sessions)[-n_locked:]))


@mistake(
    "lock_away",
    by_symptom=True,
    hint="You lock whole sessions, but not `n_locked` of them. Which dates does your slice or "
    "comparison pick?",
)
def lock_away_wrong_number(sessions, n_locked):
    return _sides(sessions == np.unique(sessions)[-n_locked])


_wrong(
    "claim_precision",
    "mse_variance",
    mean_not_subtracted=(
        "3 sigma^4/n",
        "You use the mean square of e². What must be subtracted to make it a variance?",
    ),
    of_mean_error=(
        "sigma^2/n",
        "That is the variance of the mean error. What is being averaged here?",
    ),
    one_specimen=(
        "2 sigma^4",
        "That is the variance of one squared error. What does averaging n of them do?",
    ),
)
_wrong(
    "claim_precision",
    "rmse_spread",
    of_the_mse=(
        "sigma^2 sqrt(2/n)",
        "That is the spread of the MSE, in HV². How does the root change it?",
    ),
    variance_for_spread=(
        "sigma^3/n",
        "The rule needs the standard deviation of M. Did you put in its variance?",
    ),
)
_wrong(
    "claim_precision",
    "needed",
    not_squared=("1/(2 q)", "The spread falls with the root of n. What undoes a root?"),
)


@mistake(
    "ridge_predict",
    hint="You scale the new rows with their own mean and spread. On which scale did the model "
    "learn?",
)
def ridge_predict_new_rows_refitted(X, y, X_new, alpha):
    return _unscaled_ridge(_standardised(X), y, _standardised(X_new), alpha)


@mistake(
    "ridge_predict",
    hint="Your scaler learns from the training rows and the new rows together. Which may it see?",
)
def ridge_predict_scaled_together(X, y, X_new, alpha):
    Z = _standardised(np.vstack([X, X_new]))
    return _unscaled_ridge(Z[: len(X)], y, Z[len(X) :], alpha)


@mistake(
    "ridge_predict",
    hint="The columns reach the ridge regression in their own units. Which step is missing?",
)
def ridge_predict_not_standardised(X, y, X_new, alpha):
    return _unscaled_ridge(X, y, X_new, alpha)


@mistake(
    "ridge_predict",
    hint="You fit on scaled rows, and predict from unscaled ones. What must happen to `X_new`?",
)
def ridge_predict_new_rows_unscaled(X, y, X_new, alpha):
    return _unscaled_ridge(_standardised(X), y, X_new, alpha)


@mistake("ridge_predict", hint="Your penalty is always 1. Does `alpha` reach the model?")
def ridge_predict_alpha_ignored(X, y, X_new, alpha):
    return _ridge(X, y, X_new, 1)


@mistake(
    "ridge_predict",
    hint="You scale the whole table by one mean and one spread. Along which axis should they be "
    "taken?",
)
def ridge_predict_one_scale_for_all(X, y, X_new, alpha):
    return _unscaled_ridge(X / X.std(), y, X_new / X.std(), alpha)


@mistake(
    "ridge_predict", hint="Your spreads divide by N − 1. Which ddof does `StandardScaler` use?"
)
def ridge_predict_sample_spread(X, y, X_new, alpha):
    return _ridge(X, y, X_new, alpha, ddof=1)


@mistake("ridge_predict", hint="Your predictions scatter about zero. What does the intercept add?")
def ridge_predict_no_intercept(X, y, X_new, alpha):
    return _ridge(X, y, X_new, alpha) - y.mean()


@mistake("ridge_predict", hint="You predict the training rows. Which rows are asked for?")
def ridge_predict_training_rows(X, y, X_new, alpha):
    return _ridge(X, y, X, alpha)


def _folds(model, X, y, sessions):
    for session in np.unique(sessions):
        test = sessions == session
        yield test, model(X[~test], y[~test], sessions[~test], X[test])


def _filled(y_hat, folds):
    for test, predictions in folds:
        y_hat[test] = predictions
    return y_hat


@mistake(
    "out_of_session",
    hint="Your predictions come session by session. Does each still stand beside its own row?",
)
def out_of_session_in_fold_order(model, X, y, sessions):
    return np.concatenate([y_hat for _, y_hat in _folds(model, X, y, sessions)])


@mistake(
    "out_of_session",
    hint="Your predictions are cut to whole numbers. Which type does an array made like `y` have?",
)
def out_of_session_truncated(model, X, y, sessions):
    return _filled(np.zeros_like(y), _folds(model, X, y, sessions))


@mistake(
    "out_of_session",
    hint="Your model is trained on every row, the held-out session too. Which rows may it have?",
)
def out_of_session_trains_on_everything(model, X, y, sessions):
    return model(X, y, sessions, X)


@mistake(
    "out_of_session",
    hint="The model gets rows, labels and sessions of different lengths. Did you take the "
    "training rows of all three?",
)
def out_of_session_sessions_not_split(model, X, y, sessions):
    return _filled(
        np.zeros(len(y)), _folds(lambda X, y, _, new: model(X, y, sessions, new), X, y, sessions)
    )


@mistake(
    "out_of_session", hint="Only one session gets predictions. Is your `return` inside the loop?"
)
def out_of_session_first_session_only(model, X, y, sessions):
    return _filled(np.zeros(len(y)), [next(_folds(model, X, y, sessions))])


@mistake(
    "out_of_session",
    hint="Your model is trained on the very session that it predicts. Which rows may it have?",
)
def out_of_session_trains_on_held_out(model, X, y, sessions):
    tests = [sessions == session for session in np.unique(sessions)]
    return _filled(np.zeros(len(y)), [(t, model(X[t], y[t], sessions[t], X[t])) for t in tests])


def _squares(X, y, sessions, alpha, ridge=_ridge):
    folds = _folds(lambda X, y, _, X_new: ridge(X, y, X_new, alpha), X, y, sessions)
    return [(y_hat - y[test]) ** 2 for test, y_hat in folds]


def _pooled(squares):
    return np.sqrt(np.concatenate(squares).mean())


@mistake(
    "tuning_curve",
    hint="You average one RMSE for each session. How many roots should be taken for each alpha?",
)
def tuning_curve_mean_of_folds(X, y, sessions, alphas):
    return [np.mean([np.sqrt(fold.mean()) for fold in _squares(X, y, sessions, a)]) for a in alphas]


@mistake("tuning_curve", hint="These are mean squared errors, in HV². Which last step is missing?")
def tuning_curve_root_missing(X, y, sessions, alphas):
    return [_pooled(_squares(X, y, sessions, a)) ** 2 for a in alphas]


@mistake(
    "tuning_curve",
    hint="These are training errors, which always favour the smallest penalty. Which rows should "
    "be scored?",
)
def tuning_curve_training_error(X, y, sessions, alphas):
    return [_pooled([(_ridge(X, y, X, a) - y) ** 2]) for a in alphas]


@mistake(
    "tuning_curve",
    hint="You standardise once, with the held-out session included. Where does the scaler belong?",
)
def tuning_curve_scaling_before_split(X, y, sessions, alphas):
    return [_pooled(_squares(_standardised(X), y, sessions, a, _unscaled_ridge)) for a in alphas]


@mistake(
    "tuning_curve",
    hint="The columns reach the ridge regression in their own units. Which step is missing?",
)
def tuning_curve_not_standardised(X, y, sessions, alphas):
    return [_pooled(_squares(X, y, sessions, a, _unscaled_ridge)) for a in alphas]


@mistake(
    "tuning_curve",
    hint="You average one MSE for each session, so a small session counts as much as a large "
    "one. What should count equally?",
)
def tuning_curve_sessions_weigh_alike(X, y, sessions, alphas):
    return [np.sqrt(np.mean([f.mean() for f in _squares(X, y, sessions, a)])) for a in alphas]


@mistake(
    "tuning_curve", hint="Every entry is for the same penalty. Does each alpha reach the model?"
)
def tuning_curve_one_alpha(X, y, sessions, alphas):
    return [_pooled(_squares(X, y, sessions, 1))] * len(alphas)


@mistake(
    "tuning_curve",
    hint="Your errors are for the penalties in ascending order. In which order were they given?",
)
def tuning_curve_sorted_alphas(X, y, sessions, alphas):
    return [_pooled(_squares(X, y, sessions, a)) for a in np.sort(alphas)]


@mistake(
    "fit_predict",
    by_symptom=True,
    hint="Your predictions depend on a column that is 0 in use, so your own validation flattered "
    "the model. Which columns need an indent?",
)
def fit_predict_leans_on_late_columns(X, y, sessions, X_new):
    return _ridge(X, y, X_new, 1)


@mistake(
    "fit_predict",
    by_symptom=True,
    hint="Your predictions move with the textures. Do those still help when whole sessions are "
    "held out, or do they only identify specimens?",
)
def fit_predict_fits_fingerprints(X, y, sessions, X_new):
    return _ridge(np.delete(X, [5, 6], axis=1), y, np.delete(X_new, [5, 6], axis=1), 1)


@mistake(
    "fit_predict",
    by_symptom=True,
    hint="Your model is linear in the columns as they come. Plot its residuals against each "
    "column: what do the laws of hardening say?",
)
def fit_predict_linear_in_raw_columns(X, y, sessions, X_new):
    return _ridge(X[:, :4], y, X_new[:, :4], 1)


@mistake(
    "fit_predict",
    by_symptom=True,
    hint="Your predictions hardly differ from one specimen to the next. Is the penalty too "
    "strong, or are the informative columns missing?",
)
def fit_predict_nearly_constant(X, y, sessions, X_new):
    return _ridge(X[:, :4], y, X_new[:, :4], 1e5)


equivalent_mutant(
    "fit_predict",
    "1 / np.sqrt(column['grain_size']) -> 2 / np.sqrt(column['grain_size'])",
    why="Standardising removes the factor.",
)
equivalent_mutant(
    "fit_predict", "strict=True -> strict=False", why="There is a name for each column."
)
equivalent_mutant(
    "fit_predict",
    "alpha=1.0 -> alpha=2.0",
    why="The predictions move slightly, but any model within the stated error is right.",
)


def _session_rmses(y, y_hat, sessions):
    return np.array([_pooled([(y_hat - y)[sessions == s] ** 2]) for s in np.unique(sessions)])


@mistake(
    "error_report",
    hint="Your first number is the mean of the sessions' RMSEs. How should all the rows be "
    "combined?",
)
def error_report_mean_of_sessions(y, y_hat, sessions):
    each = _session_rmses(y, y_hat, sessions)
    return each.mean(), each.std()


@mistake(
    "error_report",
    hint="Your spread divides by one less than the number of sessions. Which ddof was asked for?",
)
def error_report_sample_spread(y, y_hat, sessions):
    return _pooled([(y_hat - y) ** 2]), _session_rmses(y, y_hat, sessions).std(ddof=1)


@mistake(
    "error_report",
    hint="Your spread is that of the single residuals. Which numbers should it compare?",
)
def error_report_spread_of_residuals(y, y_hat, sessions):
    return _pooled([(y_hat - y) ** 2]), np.std(y_hat - y)


@mistake(
    "error_report",
    hint="Your spread counts a session once for each of its rows. Did you loop over the rows' "
    "sessions, or over the different ones?",
)
def error_report_weighted_by_size(y, y_hat, sessions):
    index = np.unique(sessions, return_inverse=True)[1]
    return _pooled([(y_hat - y) ** 2]), _session_rmses(y, y_hat, sessions)[index].std()


@mistake("error_report", hint="You work with mean squared errors, in HV². Which step is missing?")
def error_report_roots_missing(y, y_hat, sessions):
    return np.mean((y_hat - y) ** 2), np.std(_session_rmses(y, y_hat, sessions) ** 2)


@mistake(
    "error_report",
    hint="You divide the spread by the root of the number of sessions. Is a standard error asked "
    "for?",
)
def error_report_standard_error(y, y_hat, sessions):
    each = _session_rmses(y, y_hat, sessions)
    return _pooled([(y_hat - y) ** 2]), each.std() / np.sqrt(len(each))


def _residual_plot(x, residuals, zero_line=True, style="o"):
    plt.plot(x, residuals, style)
    if zero_line:
        plt.axhline(0)
    plt.xlabel("Hardness")
    plt.ylabel("Residual")


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="You plot predicted minus measured. On which side of zero should an underestimate lie?",
)
def plot_residuals_sign_flipped(y, y_hat):
    _residual_plot(y_hat, y_hat - y)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Against the measurements, even a perfect model's residuals slope, since both hold the "
    "same noise. What belongs on that axis?",
)
def plot_residuals_against_measured(y, y_hat):
    _residual_plot(y, y - y_hat)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="A bias is hard to see without a reference. Where would a perfect prediction lie?",
)
def plot_residuals_no_zero_line(y, y_hat):
    _residual_plot(y_hat, y - y_hat, zero_line=False)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="Your residuals run across the page. Which argument of a plotting call is horizontal?",
)
def plot_residuals_swapped(y, y_hat):
    _residual_plot(y - y_hat, y_hat)


@mistake(
    "plot_residuals",
    by_symptom=True,
    hint="A line joins the rows as if they were a sequence. How do you draw separate points?",
)
def plot_residuals_no_markers(y, y_hat):
    _residual_plot(y_hat, y - y_hat, style="-")


_wrong(
    "claimed_rmse",
    None,
    too_good=(
        lambda r: 0.4 * r.claimed_rmse,
        "You promised more than the model delivers. Did your estimate hold out whole "
        "sessions, and is it that of your final model?",
    ),
    too_modest=(
        lambda r: 2.2 * r.claimed_rmse,
        "Your model is clearly better than you claim, and that misleads too. Is this the "
        "estimate for your final model?",
    ),
    not_rooted=(
        lambda r: r.claimed_rmse**2,
        "Your claim is about the square of the error. Is it in HV, or in HV²?",
    ),
)


@mistake(
    "bootstrap_rows",
    by_symptom=True,
    hint="A specimen that is drawn twice appears only once. Can a mask of the rows count to two?",
)
def bootstrap_rows_repeats_lost(specimens, drawn):
    return np.flatnonzero(np.isin(specimens, drawn))


@mistake(
    "bootstrap_rows",
    by_symptom=True,
    hint="Each draw brings a single row. How many rows does a specimen have?",
)
def bootstrap_rows_one_row_each(specimens, drawn):
    return [np.argmax(specimens == specimen) for specimen in drawn]


@mistake(
    "bootstrap_rows",
    by_symptom=True,
    hint="These are the rows of the specimens that were never drawn. Which ones make up the "
    "sample?",
)
def bootstrap_rows_left_out_rows(specimens, drawn):
    return np.flatnonzero(~np.isin(specimens, drawn))


@mistake(
    "bootstrap_rows",
    by_symptom=True,
    hint="You return a separate list for each draw. How do you join them into one?",
)
def bootstrap_rows_not_joined(specimens, drawn):
    return [np.flatnonzero(specimens == specimen) for specimen in drawn]


_wrong(
    "conclusions",
    "pair",
    both_dropped=(
        "a",
        "Either can stand in for the other, so each alone is uncertain. What does their sum say?",
    ),
    larger_is_cause=(
        "b",
        "Which of the two is larger changes from one resample to the next. Could that "
        "identify a cause?",
    ),
    collinear_is_leak=(
        "d",
        "They resemble each other, not the label, and both come from the image. What does "
        "that do to a fit?",
    ),
)
_wrong(
    "conclusions",
    "width",
    more_points=(
        "b",
        "More rows are more evidence only if they are independent. How many hardness "
        "measurements are there?",
    ),
    averaged=(
        "c",
        "Only one of the two imitates how the data were collected. What would a new study "
        "draw afresh?",
    ),
    more_resamples=(
        "d",
        "More resamples pin each width down more exactly, and leave them different. What does "
        "each method assume?",
    ),
)
_wrong(
    "conclusions",
    "reach",
    causal=(
        "a",
        "The test shows prediction for castings as they are made now. Did anyone change the "
        "grains and hold the rest fixed?",
    ),
    any_microscope=(
        "b",
        "Every session used one microscope. Along which axis were the test data new?",
    ),
    rmse_as_bound=(
        "c",
        "An RMSE is a typical error, not a limit. What share of Gaussian errors exceed one "
        "standard deviation?",
    ),
)
