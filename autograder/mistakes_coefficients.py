"""Wrong answers to the assignment `coefficients`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import mistake, wrong_answer

_ONE_AT_A_TIME = "You fit each feature on its own. Which features must a coefficient hold fixed?"


def _solve(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


def _slopes(X, y):
    return _solve(X - X.mean(axis=0), y - y.mean())


def _standardised(X, y):
    return _slopes(X, y) * X.std(axis=0)


# raw_coefficients


@mistake(
    "raw_coefficients", hint="Your fit is forced through the origin. What gives it an intercept?"
)
def raw_coefficients_no_intercept(X, y):
    return _solve(X, y), 0.0


@mistake(
    "raw_coefficients",
    hint="You fit slopes through the origin, and add an intercept afterwards. "
    "Would the slopes stay the same if both were fitted together?",
)
def raw_coefficients_intercept_afterwards(X, y):
    slopes = _solve(X, y)
    return slopes, np.mean(y - X @ slopes)


@mistake(
    "raw_coefficients",
    hint="Your intercept is the prediction for the average row. For which row should it be?",
)
def raw_coefficients_mean_as_intercept(X, y):
    return _slopes(X, y), y.mean()


@mistake(
    "raw_coefficients",
    hint="You take the intercept from the wrong end of the weights. Where is your column of ones?",
)
def raw_coefficients_wrong_end(X, y):
    weights = _solve(np.column_stack([np.ones(len(y)), X]), y)
    return weights[:-1], weights[-1]


@mistake("raw_coefficients", hint="You return the intercept first. Which order is asked for?")
def raw_coefficients_swapped(X, y):
    return y.mean() - X.mean(axis=0) @ _slopes(X, y), _slopes(X, y)


@mistake("raw_coefficients", hint=_ONE_AT_A_TIME)
def raw_coefficients_one_at_a_time(X, y):
    slopes = np.array([np.polyfit(column, y, 1)[0] for column in X.T])
    return slopes, y.mean() - X.mean(axis=0) @ slopes


@mistake(
    "raw_coefficients",
    hint="You take the intercept from the front of the weights. Where is your column of ones?",
)
def raw_coefficients_ones_last(X, y):
    weights = _solve(np.column_stack([X, np.ones(len(y))]), y)
    return weights[1:], weights[0]


@mistake(
    "raw_coefficients", hint="Your slopes still hold the intercept. How many slopes are there?"
)
def raw_coefficients_intercept_among_slopes(X, y):
    weights = _solve(np.column_stack([np.ones(len(y)), X]), y)
    return weights, weights[0]


@mistake("raw_coefficients", hint="Your last slope is the intercept. How many slopes are there?")
def raw_coefficients_intercept_after_slopes(X, y):
    weights = _solve(np.column_stack([X, np.ones(len(y))]), y)
    return weights, weights[-1]


@mistake(
    "raw_coefficients",
    hint="Your slopes are right. Is the average row's share added to the mean of y, or taken "
    "from it?",
)
def raw_coefficients_intercept_sign(X, y):
    slopes = _slopes(X, y)
    return slopes, y.mean() + X.mean(axis=0) @ slopes


@mistake(
    "raw_coefficients",
    hint="Those slopes are per standard deviation. In which units should they be?",
)
def raw_coefficients_standardised(X, y):
    return _standardised(X, y), y.mean()


# standardised_coefficients


def _standardising_mistake(hint):
    return mistake("standardised_coefficients", hint=hint)


@_standardising_mistake("Those are the raw slopes. In which unit should each feature be measured?")
def standardised_coefficients_raw(X, y):
    return _slopes(X, y)


@_standardising_mistake("Your standard deviations divide by N − 1. Which ddof is asked for?")
def standardised_coefficients_sample_deviation(X, y):
    return _slopes(X, y) * X.std(axis=0, ddof=1)


@_standardising_mistake("You scale the target too. In which unit should the coefficients be?")
def standardised_coefficients_target_scaled(X, y):
    return _standardised(X, y) / y.std()


@_standardising_mistake(
    "You divide the raw slopes by the standard deviations. "
    "If a feature's values shrink, must its slope shrink or grow?"
)
def standardised_coefficients_divided(X, y):
    return _slopes(X, y) / X.std(axis=0)


@_standardising_mistake(
    "Your features are scaled, but the fit is forced through the origin. What about the intercept?"
)
def standardised_coefficients_no_intercept(X, y):
    return _solve(X / X.std(axis=0), y)


@_standardising_mistake(
    "You scale by the variance. What must you divide by to get a variance of 1?"
)
def standardised_coefficients_by_variance(X, y):
    return _slopes(X, y) * X.var(axis=0)


@_standardising_mistake(
    "You use one standard deviation for the whole table. Which axis is missing?"
)
def standardised_coefficients_one_scale(X, y):
    return _slopes(X, y) * X.std()


@_standardising_mistake("Your first value is the intercept. Is it one of the D slopes?")
def standardised_coefficients_intercept_first(X, y):
    return np.append(y.mean(), _standardised(X, y))


@_standardising_mistake("Your last value is the intercept. Is it one of the D slopes?")
def standardised_coefficients_intercept_last(X, y):
    return np.append(_standardised(X, y), y.mean())


@_standardising_mistake("You return only the sizes. Could you still tell what counts against iron?")
def standardised_coefficients_absolute(X, y):
    return np.abs(_standardised(X, y))


@_standardising_mistake("You scale each feature by its range. Does that give it a variance of 1?")
def standardised_coefficients_by_range(X, y):
    return _slopes(X, y) * np.ptp(X, axis=0)


@_standardising_mistake(_ONE_AT_A_TIME)
def standardised_coefficients_one_at_a_time(X, y):
    return ((X - X.mean(axis=0)) / X.std(axis=0)).T @ y / len(y)


@mistake(
    "standardised_coefficients",
    hint="You divide the raw slopes by the spread of y. Whose spread is the unit here?",
)
def standardised_coefficients_target_only(X, y):
    return _slopes(X, y) / y.std()


@mistake(
    "standardised_coefficients",
    hint="You scale each feature by its mean. Does that give it a variance of 1?",
)
def standardised_coefficients_by_mean(X, y):
    return _slopes(X, y) * X.mean(axis=0)


@mistake(
    "standardised_coefficients",
    hint="You scale each centred column to a length of 1. Is its variance then 1, or 1/N?",
)
def standardised_coefficients_unit_length(X, y):
    return _standardised(X, y) * np.sqrt(len(y))


@mistake(
    "standardised_coefficients",
    hint="You fit standardised features, and then multiply by the deviations again. Is either "
    "step enough?",
)
def standardised_coefficients_scaled_twice(X, y):
    return _standardised(X, y) * X.std(axis=0)


@mistake(
    "standardised_coefficients",
    hint="You return the intercept too. What does the docstring ask for?",
)
def standardised_coefficients_pair_returned(X, y):
    return _standardised(X, y), y.mean()


# explain_prediction


@mistake(
    "explain_prediction", hint="You measure each feature from zero. From which row do you start?"
)
def explain_prediction_from_zero(X, slopes, x_new):
    return slopes * x_new


@mistake("explain_prediction", hint="You add the contributions up. How many values are asked for?")
def explain_prediction_summed(X, slopes, x_new):
    return slopes @ (x_new - X.mean(axis=0))


@mistake("explain_prediction", hint="Every sign is reversed. Which row is subtracted from which?")
def explain_prediction_reversed(X, slopes, x_new):
    return slopes * (X.mean(axis=0) - x_new)


@mistake("explain_prediction", hint="You take one mean of the whole table. Which axis is missing?")
def explain_prediction_one_mean(X, slopes, x_new):
    return slopes * (x_new - X.mean())


@mistake("explain_prediction", hint="You standardise the row. Which unit do raw slopes expect?")
def explain_prediction_standardised(X, slopes, x_new):
    return slopes * (x_new - X.mean(axis=0)) / X.std(axis=0)


@mistake(
    "explain_prediction",
    hint="You count the new row towards the average. Which rows did the model learn from?",
)
def explain_prediction_new_row_averaged(X, slopes, x_new):
    return slopes * (x_new - np.vstack([X, x_new]).mean(axis=0))


@mistake(
    "explain_prediction",
    hint="You subtract the average after multiplying. What does the slope multiply?",
)
def explain_prediction_brackets_missing(X, slopes, x_new):
    return slopes * x_new - X.mean(axis=0)


@mistake(
    "explain_prediction",
    hint="You return only the sizes. Could they still add up to the difference?",
)
def explain_prediction_sizes_only(X, slopes, x_new):
    return np.abs(slopes * (x_new - X.mean(axis=0)))


@mistake("explain_prediction", hint="You start from the median row. Which row does the task name?")
def explain_prediction_from_median(X, slopes, x_new):
    return slopes * (x_new - np.median(X, axis=0))


@mistake(
    "explain_prediction",
    hint="You return how far the row is from the average. What turns that into the unit of the "
    "target?",
)
def explain_prediction_slopes_missing(X, slopes, x_new):
    return x_new - X.mean(axis=0)


@mistake(
    "explain_prediction", hint="You add the average row. By how much does the new row exceed it?"
)
def explain_prediction_average_added(X, slopes, x_new):
    return slopes * (x_new + X.mean(axis=0))


# bootstrap_fits


@mistake("bootstrap_fits", hint="You resample X but not y. Does each row keep its own target?")
def bootstrap_fits_targets_not_resampled(fit, X, y, resamples):
    return np.array([fit(X[rows], y) for rows in resamples])


@mistake("bootstrap_fits", hint="A row that was drawn twice counts once in your fits. Should it?")
def bootstrap_fits_repeats_lost(fit, X, y, resamples):
    return np.array([fit(X[rows], y[rows]) for rows in map(np.unique, resamples)])


@mistake(
    "bootstrap_fits", hint="Every refit of yours sees the whole table. Where do the indices go?"
)
def bootstrap_fits_not_resampled(fit, X, y, resamples):
    return np.array([fit(X, y) for _ in resamples])


@mistake(
    "bootstrap_fits", hint="You overwrite X and y in the loop. Which table do the indices mean?"
)
def bootstrap_fits_resample_of_resample(fit, X, y, resamples):
    refits = []
    for rows in resamples:
        X, y = X[rows], y[rows]
        refits.append(fit(X, y))
    return np.array(refits)


@mistake("bootstrap_fits", hint="You average the refits. Could you still see how far they move?")
def bootstrap_fits_averaged(fit, X, y, resamples):
    return np.mean([fit(X[rows], y[rows]) for rows in resamples], axis=0)


@mistake(
    "bootstrap_fits", hint="You make a fit of your own. Which function were you given to call?"
)
def bootstrap_fits_own_fit(fit, X, y, resamples):
    return np.array([_standardised(X[rows], y[rows]) for rows in resamples])


@mistake("bootstrap_fits", hint="You resample y but not X. Does each target keep its own row?")
def bootstrap_fits_features_not_resampled(fit, X, y, resamples):
    return np.array([fit(X, y[rows]) for rows in resamples])


@mistake("bootstrap_fits", hint="Each of your refits is a column. What should a row stand for?")
def bootstrap_fits_transposed(fit, X, y, resamples):
    return np.array([fit(X[rows], y[rows]) for rows in resamples]).T


@mistake(
    "bootstrap_fits", hint="You return only the first refit. Is your `return` inside the loop?"
)
def bootstrap_fits_first_only(fit, X, y, resamples):
    return fit(X[resamples[0]], y[resamples[0]])


@mistake(
    "bootstrap_fits",
    hint="Your table holds only the first refit. Is your `return` inside the loop?",
)
def bootstrap_fits_first_row_only(fit, X, y, resamples):
    return np.array([fit(X[rows], y[rows]) for rows in resamples])[:1]


@mistake(
    "bootstrap_fits",
    hint="You return only the last refit. Does each pass of your loop keep its result?",
)
def bootstrap_fits_last_only(fit, X, y, resamples):
    return fit(X[resamples[-1]], y[resamples[-1]])


@mistake(
    "bootstrap_fits",
    hint="You join all refits into one flat array, as `np.append` does. Which shape is asked for?",
)
def bootstrap_fits_flattened(fit, X, y, resamples):
    return np.array([fit(X[rows], y[rows]) for rows in resamples]).ravel()


# summarise_spread


def _ends(refits, level, axis=0):
    return np.quantile(refits, [(1 - level) / 2, (1 + level) / 2], axis=axis)


def _negative(refits):
    return np.mean(refits < 0, axis=0)


@mistake("summarise_spread", hint="You leave out 1 − level at each end. How much is left inside?")
def summarise_spread_tails_not_halved(refits, level):
    return *_ends(refits, 2 * level - 1), _negative(refits)


@mistake("summarise_spread", hint="Your interval is always the 95% one. Where does `level` enter?")
def summarise_spread_level_ignored(refits, level):
    return *_ends(refits, 0.95), _negative(refits)


@mistake("summarise_spread", hint="You give np.percentile shares. On which scale does it count?")
def summarise_spread_shares_as_percentiles(refits, level):
    return *np.percentile(refits, [(1 - level) / 2, (1 + level) / 2], axis=0), _negative(refits)


@mistake(
    "summarise_spread", hint="You get one interval for each refit. Along which axis do they lie?"
)
def summarise_spread_wrong_axis(refits, level):
    return *_ends(refits, level, axis=1), np.mean(refits < 0, axis=1)


@mistake("summarise_spread", hint="You count a coefficient of exactly 0 as negative. Is it?")
def summarise_spread_zero_is_negative(refits, level):
    return *_ends(refits, level), np.mean(refits <= 0, axis=0)


@mistake("summarise_spread", hint="You count the negative refits. What turns a count into a share?")
def summarise_spread_count_not_share(refits, level):
    return *_ends(refits, level), np.sum(refits < 0, axis=0)


@mistake(
    "summarise_spread",
    hint="Your upper end leaves out twice as much as your lower. How much belongs at each end?",
)
def summarise_spread_upper_tail_not_halved(refits, level):
    return *np.quantile(refits, [(1 - level) / 2, level], axis=0), _negative(refits)


@mistake(
    "summarise_spread",
    hint="Your lower end leaves out twice as much as your upper. How much belongs at each end?",
)
def summarise_spread_lower_tail_not_halved(refits, level):
    return *np.quantile(refits, [1 - level, (1 + level) / 2], axis=0), _negative(refits)


@mistake(
    "summarise_spread",
    hint="You leave out the share `level`. Is that the share inside the interval, or outside?",
)
def summarise_spread_level_left_out(refits, level):
    return *_ends(refits, 1 - level), _negative(refits)


@mistake("summarise_spread", hint="You return the upper ends first. Which order is asked for?")
def summarise_spread_ends_swapped(refits, level):
    return *_ends(refits, level)[::-1], _negative(refits)


@mistake(
    "summarise_spread", hint="You find one interval for the whole table. Which axis is missing?"
)
def summarise_spread_no_axis(refits, level):
    return *_ends(refits, level, axis=None), _negative(refits)


@mistake("summarise_spread", hint="You find one share for the whole table. Which axis is missing?")
def summarise_spread_one_share(refits, level):
    return *_ends(refits, level), np.mean(refits < 0)


@mistake("summarise_spread", hint="You count the positive refits. Which sign is asked about?")
def summarise_spread_positive_share(refits, level):
    return *_ends(refits, level), np.mean(refits > 0, axis=0)


@mistake(
    "summarise_spread", hint="Your shares are in per cent. Between which limits does a share lie?"
)
def summarise_spread_per_cent(refits, level):
    return *_ends(refits, level), 100 * _negative(refits)


@mistake(
    "summarise_spread",
    hint="You divide the count by the number of coefficients. Of what is it a share?",
)
def summarise_spread_share_of_features(refits, level):
    return *_ends(refits, level), np.sum(refits < 0, axis=0) / refits.shape[1]


# plot_intervals


def _plot(names, estimates, reach, zero_line=True, label="at% per s.d."):
    plt.errorbar(names, estimates, yerr=reach, fmt="o")
    plt.ylabel(label)
    if zero_line:
        plt.axhline(0)


def _plot_mistake(hint):
    return mistake("plot_intervals", hint=hint, by_symptom=True)


@_plot_mistake(
    "Your bars reach equally far up and down. Does the estimate lie midway between the ends?"
)
def plot_intervals_symmetric(names, estimates, low, high):
    _plot(names, estimates, (high - low) / 2)


@_plot_mistake("`yerr` is drawn both above and below a point. How far is it to each end?")
def plot_intervals_whole_width(names, estimates, low, high):
    _plot(names, estimates, high - low)


@_plot_mistake("You use the distance to one end for both. Is the other end equally far away?")
def plot_intervals_one_reach(names, estimates, low, high):
    _plot(names, estimates, high - estimates)


@_plot_mistake(
    "Your bars reach up as far as they should reach down. Which row of `yerr` comes first?"
)
def plot_intervals_reaches_swapped(names, estimates, low, high):
    _plot(names, estimates, [high - estimates, estimates - low])


@_plot_mistake(
    "You treat `low` and `high` as distances from the estimate. Are they not the ends themselves?"
)
def plot_intervals_ends_as_reaches(names, estimates, low, high):
    _plot(names, estimates, np.abs([low, high]))


@_plot_mistake("Your markers lie midway between the ends. Which array holds the estimates?")
def plot_intervals_midpoints(names, estimates, low, high):
    _plot(names, (low + high) / 2, (high - low) / 2)


@_plot_mistake("Your first feature stands at 1. At which position does the task put it?")
def plot_intervals_counted_from_one(names, estimates, low, high):
    _plot(np.arange(len(names)) + 1, estimates, [estimates - low, high - estimates])


@_plot_mistake("Your figure lies on its side. On which axis should the features stand?")
def plot_intervals_sideways(names, estimates, low, high):
    plt.errorbar(estimates, names, xerr=[estimates - low, high - estimates], fmt="o")


@_plot_mistake(
    "The question is whether an interval crosses zero. What would let a reader see that?"
)
def plot_intervals_no_zero_line(names, estimates, low, high):
    _plot(names, estimates, [estimates - low, high - estimates], zero_line=False)


@_plot_mistake("Which interval belongs to which feature? Look up `xticks`.")
def plot_intervals_unnamed(names, estimates, low, high):
    _plot(range(len(names)), estimates, [estimates - low, high - estimates])


@_plot_mistake("The intervals are right. Could a reader tell their unit?")
def plot_intervals_unlabelled(names, estimates, low, high):
    _plot(names, estimates, [estimates - low, high - estimates], label="")


# specimen_rows


def _rows_mistake(hint):
    return mistake("specimen_rows", hint=hint, by_symptom=True)


@_rows_mistake(
    "You ask only whether a specimen was drawn, as np.isin does. What if it was drawn twice?"
)
def specimen_rows_repeats_lost(specimens, drawn):
    return np.flatnonzero(np.isin(specimens, drawn))


@_rows_mistake("You stop at one row of each specimen. How many of its rows belong in the resample?")
def specimen_rows_one_row_each(specimens, drawn):
    return [list(specimens).index(label) for label in drawn]


@_rows_mistake("You return the rows that a test set would hold. Which rows make up the resample?")
def specimen_rows_rows_not_drawn(specimens, drawn):
    return np.flatnonzero(~np.isin(specimens, drawn))


@_rows_mistake(
    "You return the rows of a single draw. Does each pass of your loop add to the result, "
    "and is your `return` after it?"
)
def specimen_rows_one_draw_only(specimens, drawn):
    return np.flatnonzero(specimens == drawn[-1])


# vif


def _unexplained(X, intercept=True, centred_total=True):
    """1 − R² of each column."""
    shares = []
    for j, column in enumerate(X.T):
        others = np.delete(X, j, axis=1)
        if intercept:
            others = np.column_stack([others, np.ones(len(X))])
        total = column - column.mean() if centred_total else column
        shares.append(np.sum((column - others @ _solve(others, column)) ** 2) / np.sum(total**2))
    return np.array(shares)


@mistake("vif", hint="Your regressions are forced through the origin. What does each of them lack?")
def vif_no_intercept(X):
    return 1 / _unexplained(X, intercept=False)


@mistake(
    "vif",
    hint="Your regressions have no intercept, and your R² measures a column from zero. "
    "Should adding a constant to a feature change its VIF?",
)
def vif_nothing_centred(X):
    return 1 / _unexplained(X, intercept=False, centred_total=False)


@mistake(
    "vif", hint="Your R² compares the residuals with the column itself. From what does it deviate?"
)
def vif_total_not_centred(X):
    return 1 / _unexplained(X, centred_total=False)


@mistake("vif", hint="You return R², which cannot exceed 1. Which step turns it into a factor?")
def vif_r_squared(X):
    return 1 - _unexplained(X)


@mistake(
    "vif", hint="You return the share that the other columns leave unexplained. What comes next?"
)
def vif_not_inverted(X):
    return _unexplained(X)


@mistake("vif", hint="You square R² once more. Is it not a square already?")
def vif_squared_twice(X):
    return 1 / (1 - (1 - _unexplained(X)) ** 2)


@mistake(
    "vif", hint="You use the correlation R in place of its square. Which does the formula hold?"
)
def vif_r_not_squared(X):
    return 1 / (1 - np.sqrt(1 - _unexplained(X)))


@mistake("vif", hint="You divide by R². Should a well-predicted column get a small factor?")
def vif_one_over_r_squared(X):
    return 1 / (1 - _unexplained(X))


@mistake(
    "vif",
    hint="You use only each column's closest partner. "
    "Could several columns together predict it better?",
)
def vif_pairwise(X):
    squares = np.corrcoef(X.T) ** 2 - np.eye(X.shape[1])
    return 1 / (1 - squares.max(axis=1))


@mistake(
    "vif", hint="You invert the covariance matrix. Should a VIF depend on the features' units?"
)
def vif_covariance(X):
    return np.diag(np.linalg.inv(np.cov(X.T)))


@mistake("vif", hint="You use the adjusted R². Does the formula count degrees of freedom?")
def vif_adjusted(X):
    return (len(X) - X.shape[1]) / (len(X) - 1) / _unexplained(X)


@mistake("vif", hint="That is the factor for the standard deviation. What does the V stand for?")
def vif_root_taken(X):
    return _unexplained(X) ** -0.5


@mistake(
    "vif",
    hint="You compare a sum of squares with a variance, which is a mean. Do both parts of R² "
    "count the rows alike?",
)
def vif_variance_as_total(X):
    return 1 / (len(X) * _unexplained(X))


@mistake(
    "vif",
    hint="You compare a mean squared residual with a sum. Do both parts of R² count the rows "
    "alike?",
)
def vif_mean_residual(X):
    return len(X) / _unexplained(X)


@mistake("vif", hint="Your two variances use different ddof. Does the formula divide by anything?")
def vif_mixed_ddof(X):
    return len(X) / (len(X) - 1) / _unexplained(X)


@mistake("vif", hint="Your factors are negative. Is R² subtracted from 1, or 1 from R²?")
def vif_sign_reversed(X):
    return -1 / _unexplained(X)


@mistake(
    "vif", hint="You return the factor of the first column alone. Is your `return` inside the loop?"
)
def vif_first_only(X):
    return 1 / _unexplained(X)[0]


@mistake(
    "vif",
    hint="You return the whole inverse of the correlation matrix. Which of its entries are the "
    "factors?",
)
def vif_inverse_kept(X):
    return np.linalg.inv(np.corrcoef(X.T))


@mistake(
    "vif",
    hint="Each column is predicted perfectly. Is it among its own regressors?",
    by_symptom=True,
)
def vif_predicts_itself(X):
    centred = X - X.mean(axis=0)
    residuals = centred - centred @ _solve(centred, centred)
    return 1 / (1 - (1 - np.sum(residuals**2, axis=0) / np.sum(centred**2, axis=0)))


# merge_features


@mistake("merge_features", hint="You average the windows. What are the counts in the whole edge?")
def merge_features_averaged(X, groups):
    return np.column_stack([X[:, group].mean(axis=1) for group in groups])


@mistake("merge_features", hint="Each of your groups is a row. What should a row stand for?")
def merge_features_transposed(X, groups):
    return np.array([X[:, group].sum(axis=1) for group in groups])


@mistake("merge_features", hint="You treat a group as a range of columns. Must they be neighbours?")
def merge_features_as_range(X, groups):
    return np.column_stack([X[:, group[0] : group[-1] + 1].sum(axis=1) for group in groups])


@mistake("merge_features", hint="You add up rows of X. Which axis do the indices in a group mean?")
def merge_features_rows_added(X, groups):
    return np.column_stack([X[group].sum(axis=0) for group in groups])


@mistake(
    "merge_features",
    hint="You keep only each group's last column. Does your loop add, or overwrite?",
)
def merge_features_last_of_each(X, groups):
    return X[:, [group[-1] for group in groups]]


@mistake("merge_features", hint="You keep only each group's first column. What about the others?")
def merge_features_first_of_each(X, groups):
    return X[:, [group[0] for group in groups]]


@mistake("merge_features", hint="You add at most two columns. How many may a group have?")
def merge_features_pairs_only(X, groups):
    return np.column_stack([X[:, group[:2]].sum(axis=1) for group in groups])


@mistake(
    "merge_features",
    hint="Each group of yours includes those before it. Where is your total set back to zero?",
)
def merge_features_running_total(X, groups):
    return np.column_stack([X[:, group].sum(axis=1) for group in groups]).cumsum(axis=1)


@mistake("merge_features", hint="You add up whole groups to single numbers. Which axis is missing?")
def merge_features_no_axis(X, groups):
    return np.array([X[:, group].sum() for group in groups])


@mistake(
    "merge_features",
    hint="You join the columns end to end, as `np.hstack` does with flat arrays. Which shape "
    "is asked for?",
)
def merge_features_joined_end_to_end(X, groups):
    return np.hstack([X[:, group].sum(axis=1) for group in groups])


# Typed answers


def _explain(exercise, part, **wrong):
    """Each keyword is a mistake's name, with its value and its hint."""
    for name, (value, hint) in wrong.items():
        wrong_answer(exercise, f"{part}_{name}", value, part=part, hint=hint)


def _explain_options(exercise, part=None, **hints):
    for label, hint in hints.items():
        wrong_answer(exercise, f"{part or 'option'}_{label}", label, part=part, hint=hint)


_RUNGS = {
    "E1": "E1 says which specimens and sessions the rows come from.",
    "E2": "E2 says what physics turns a specimen into a number.",
    "E3": "E3 weighs the inputs against each other, over all cases.",
    "E4": "E4 describes the rule itself, whatever the inputs mean.",
    "E5": "E5 accounts for the output in one single case.",
    "E6": "E6 recommends an action, and predicts its effect.",
}
_SENTENCES = {
    "grain": ("E5", "How many cases is this sentence about, and what does it account for?"),
    "window": ("E2", "Would this sentence still hold with other specimens, and with no model?"),
    "recipe": ("E6", "Does this sentence only describe, or does it ask for something?"),
    "ranking": ("E3", "What does this sentence compare, and over how many cases?"),
    "origin": ("E1", "Does this sentence say how a signal arises, or mention a model at all?"),
    "form": ("E4", "Does this sentence single out any input, specimen or action?"),
}
for _part, (_key, _question) in _SENTENCES.items():
    _hints = {rung: f"{meaning} {_question}" for rung, meaning in _RUNGS.items() if rung != _key}
    _explain_options("ladder", _part, **_hints)

_THOUSANDS = "That is a thousand times too large. In which unit does this model take its lines?"
_explain(
    "read_by_hand",
    "alone",
    in_counts=(lambda reference: 8000 * reference.small_l3, _THOUSANDS),
    with_intercept=(
        lambda reference: 40 + 8 * reference.small_l3,
        "You include the intercept. Is it part of a change in the prediction?",
    ),
    sign=(lambda reference: -8 * reference.small_l3, "Does the prediction rise or fall?"),
)
_explain(
    "read_by_hand",
    "together",
    in_counts=(lambda reference: 1000 * reference.read_by_hand["together"], _THOUSANDS),
    equal_rises=(
        lambda reference: 8 * (reference.small_l3 + reference.small_l2),
        "You raise both lines by the same counts. By how much does Fe-L2 rise?",
    ),
    both_added=(
        lambda reference: 2 * reference.small_l2 - 8 * reference.small_l3,
        "You add both shares as gains. Which sign has the coefficient of Fe-L3?",
    ),
    l2_only=(
        lambda reference: 2 * reference.small_l2,
        "That is the share of Fe-L2. What does the other line contribute?",
    ),
)
_explain(
    "read_by_hand",
    "per_nm",
    multiplied=(
        lambda reference: reference.small_thickness * 110,
        "Should one nanometre change the prediction more than one mean free path does, or less?",
    ),
    sign=(
        lambda reference: -reference.small_thickness / 110,
        "The size is right. Does a change of unit change the sign?",
    ),
    unchanged=(
        lambda reference: reference.small_thickness,
        "That is per mean free path. Can a raw coefficient stay the same when its unit changes?",
    ),
)

_explain(
    "rescaling",
    "slope",
    divided=("w/s", "You scale w as x was scaled. Solve for x in terms of z: what multiplies z?"),
    unchanged=("w", "One unit of z is not one unit of x. How many units of x is it?"),
)
_explain(
    "rescaling",
    "intercept",
    unchanged=("b", "The intercept is the prediction at z = 0. What is x there?"),
    weight_missing=("b + m", "The mean is in the feature's unit. What turns it into a prediction?"),
    other_direction=(
        "b - w m/s",
        "You put z in place of x. Solve for x first: what is it at z = 0?",
    ),
    sign=("b - w m", "Check the sign: which x belongs to z = 0?"),
)
_explain(
    "rescaling",
    "new_raw",
    multiplied=("w k", "If the feature and its slope both grow, can the prediction stay the same?"),
    unchanged=("w", "The feature is now k times as large. Would the prediction stay the same?"),
)
_explain(
    "rescaling",
    "new_standardised",
    old_deviation=("w s/k", "You use the standard deviation of x. What is that of x'?"),
    raw_again=("w/k", "That is the raw coefficient. What does standardising multiply it by?"),
    old_slope=("w s k", "You use the raw coefficient of x. What is that of x'?"),
)

_explain_options(
    "what_changes",
    a="Only the features are standardised. Which unit does a standardised coefficient have?",
    b="A new unit scales the raw slope and the standard deviation. What happens to z?",
    c="A constant moves the values and their mean alike. What happens to z?",
    d="A coefficient holds all other features fixed. Is the Fe-L3 question the same without Fe-L2?",
    e="The standard deviation belongs to the sample. What is one of thickness worth, after this?",
    f="Do the means, the standard deviations (ddof = 0) or the best fit notice a second copy?",
)

_explain(
    "pair_weights",
    "u",
    other_slope=("(b - r a)/(1 - r^2)", "That is v. Which slope should u have at r = 0?"),
    no_denominator=("a - r b", "You put b in place of v. Is v still b when both are fitted?"),
    sign=("(a + r b)/(1 - r^2)", "Check the sign of the term in b as you eliminate v."),
    not_squared=(
        "(a - r b)/(1 - r)",
        "Put v = b − r u into the first equation. How often does r multiply u?",
    ),
    denominator_sign=(
        "(a - r b)/(1 + r^2)",
        "Put v = b − r u into the first equation. Which sign does r² get?",
    ),
    negated=("(a - r b)/(r^2 - 1)", "Your sign is reversed. Which slope should u have at r = 0?"),
)
_explain(
    "pair_weights",
    "total",
    uncorrelated=("a + b", "That holds only at r = 0. What do you get by adding the equations?"),
    sign=("(a + b)/(1 - r)", "Add the two equations again. What multiplies u?"),
)
_explain(
    "pair_weights",
    "flip",
    other_slope=("a r", "That is where v changes its sign. Where is the numerator of u zero?"),
    equal=("a", "At b = a the two share equally. Is u zero there?"),
)

_explain(
    "vif_by_hand",
    "vif",
    r_not_squared=(
        lambda reference: 1 / (1 - reference.pair_correlation),
        "You put the correlation itself in the formula. What is R²?",
    ),
    not_inverted=(
        lambda reference: 1 - reference.pair_correlation**2,
        "That is the share left unexplained. Can a VIF be below 1?",
    ),
)
_explain(
    "vif_by_hand",
    "widening",
    variance=(
        lambda reference: reference.pair_vif,
        "That is the factor for the variance. Does an interval's width follow the variance?",
    ),
)
_explain(
    "vif_by_hand",
    "specimens",
    root=(
        lambda reference: 40 * np.sqrt(reference.pair_vif),
        "You scale N by the interval's widening. Is it the width that falls as 1/N?",
    ),
)

_explain(
    "ridge_pair",
    "total",
    no_penalty=("(a + b)/(1 + r)", "That is the OLS total. Where did the penalty go?"),
    penalty_twice=("(a + b)/(1 + 2 lam + r)", "Add the equations. How often does lam multiply u?"),
)
_explain(
    "ridge_pair",
    "difference",
    no_penalty=("(a - b)/(1 - r)", "That is the OLS difference. Where did the penalty go?"),
    sign_of_r=("(a - b)/(1 + lam + r)", "Subtract the equations again. Which sign does r u get?"),
    negated=("(b - a)/(1 + lam - r)", "That is v − u. Which order is asked for?"),
)
_explain(
    "ridge_pair",
    "u",
    other_slope=(
        "((a + b)/(1 + lam + r) - (a - b)/(1 + lam - r))/2",
        "That is v. Do you add your two results to get u, or subtract them?",
    ),
    uncorrelated=("a/(1 + lam)", "That holds only at r = 0. How do your two results combine to u?"),
    not_halved=(
        "(a + b)/(1 + lam + r) + (a - b)/(1 + lam - r)",
        "How many times does u occur in the total plus the difference?",
    ),
)

_explain_options(
    "three_fits",
    a="The penalty pulls any collinear pair together. Did that agreement come from the data?",
    b="Look at the OLS cloud. Along which direction is it long, and along which is it thin?",
    c="Lasso drops either window, depending on the resample. What if its twin were not there?",
    d="Along the cloud, one window gains what the other loses. What does that do to a prediction?",
    e="Compare the three printed totals. "
    "Does a bootstrap interval show a bias that all refits share?",
    f="More resamples trace the same cloud more finely. Do they add any new specimens?",
)


def _refit_quantile(reference, columns, share):
    return np.quantile(reference.your_refits[:, columns], share, axis=0).sum()


_explain(
    "your_verdict",
    "fe_l3",
    raw=(
        lambda reference: _slopes(reference.your_X, reference.your_y)[0],
        "That is as small as the raw coefficient, per count. Which kind is asked for?",
    ),
    alone=(
        lambda reference: _standardised(reference.your_X[:, :1], reference.your_y)[0],
        "That is Fe-L3 fitted on its own. Which features should be in the model?",
    ),
)
_explain(
    "your_verdict",
    "upper",
    one_sided=(
        lambda reference: _refit_quantile(reference, [0], 0.95),
        "That leaves out 5% at the top. How much does a 95% interval leave out at each end?",
    ),
    lower_end=(
        lambda reference: _refit_quantile(reference, [0], 0.025),
        "That is the lower end. Which is asked for?",
    ),
)
_explain(
    "your_verdict",
    "total_lower",
    one_sided=(
        lambda reference: np.quantile(reference.your_refits[:, :2].sum(axis=1), 0.05),
        "That leaves out 5% at the bottom. How much does a 95% interval leave out at each end?",
    ),
    ends_added=(
        lambda reference: _refit_quantile(reference, [0, 1], 0.025),
        "You add the two lower ends. Are both coefficients low in the same refit?",
    ),
)
_explain(
    "your_verdict",
    "merged",
    coefficients_added=(
        lambda reference: _standardised(reference.your_X, reference.your_y)[:2].sum(),
        "You add the two coefficients of the full model. Which model has a single iron feature?",
    ),
    alone=(
        lambda reference: _standardised(
            reference.your_X[:, :2].sum(axis=1, keepdims=True), reference.your_y
        )[0],
        "That is the merged feature on its own. Which other features stay in the model?",
    ),
)

_explain_options(
    "claims",
    "manganese",
    a="Nobody acts on the specimen here. What changes between the model and 'on its own'?",
    b="The coefficient says what Mn-L3 adds to the other features. Plot it against iron by itself.",
    c="No two numbers are compared here. What changes between the model and 'on its own'?",
)
_explain_options(
    "claims",
    "thicker",
    a="The sentence compares two spectra as they are. Does anybody change a specimen?",
    c="The sentence uses only the sign of one coefficient. Does a unit matter for that?",
    d="The sentence says 'with the same counts in each window'. Which feature has it forgotten?",
)
_explain_options(
    "claims",
    "polish",
    b="Polishing lowers the counts along with the thickness. "
    "Does it change what the oxide is made of?",
    c="The sentence uses only the sign of one coefficient. What does it conclude from that sign?",
    d="The counts would indeed change too. "
    "But could any choice of features show that polishing adds iron?",
)
_explain_options(
    "claims",
    "largest",
    a="Nobody acts on the specimen here. What is being compared?",
    b="Would it still be the largest with the thickness in picometres?",
    d="Leave the features as they are, and give the thickness in picometres. "
    "Is it still the largest?",
)
_explain_options(
    "claims",
    "edge",
    a="'Go with' states an association. Does anybody change a specimen?",
    c="The sentence uses only the sign of one coefficient. Does a unit matter for that?",
    d="The sentence names what it holds fixed. Is any feature of the merged model missing from it?",
)
