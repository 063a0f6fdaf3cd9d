"""Wrong answers to the assignment `generalisation`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import mistake, wrong_answer

_SUM = "You add up the squared errors. Should a set with more points have a larger error?"
_ROOT = "Your errors are in nm: you took the root. Which unit does the docstring ask for?"
_ABSOLUTE = "You average the sizes of the misses. What does the MSE do to each of them first?"
_CANCELLED = "You square after averaging, so opposite misses cancel. Which comes first?"
_LAST_ONLY = "Only the last result is there. Does your loop collect the results, or replace them?"
_DIVIDED_TWICE = "You divide by the number of points twice. Does a mean not do so already?"
_SWAPPED = "Your two results are right, but in the other order. Which does the docstring put first?"
_REFITTED = (
    "You fit a new curve to the held-out points, so they are no longer held out. "
    "Which points may a fit see?"
)


def _predict(x, y, x_new, degree):
    series = np.polynomial.legendre.legfit(x / 5, y, int(degree))
    return np.polynomial.legendre.legval(x_new / 5, series)


def _mse(misses):
    return np.mean(misses**2)


def _sum_of_squares(misses):
    return np.sum(misses**2)


def _square_of_mean(misses):
    return np.mean(misses) ** 2


def _divided_twice(misses):
    return np.mean(misses**2) / len(misses)


def _rmse(misses):
    return np.sqrt(np.mean(misses**2))


def _mae(misses):
    return np.mean(np.abs(misses))


# polynomial_features


@mistake("polynomial_features", hint="Your powers fall from left to right. Which goes with w_0?")
def polynomial_features_falling_powers(x, degree):
    return np.vander(x, degree + 1)


@mistake(
    "polynomial_features", hint="Your last column is one power short. Where does a range stop?"
)
def polynomial_features_top_power_missing(x, degree):
    return np.vander(x, degree, increasing=True)


@mistake("polynomial_features", hint="Your powers start at 1. Which column does w_0 multiply?")
def polynomial_features_no_constant(x, degree):
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


@mistake("polynomial_features", hint="Your powers are in rows. What should one row of X stand for?")
def polynomial_features_transposed(x, degree):
    return np.array([x**power for power in range(degree + 1)])


@mistake("polynomial_features", hint="You multiply x by the exponent. How is a power written?")
def polynomial_features_multiplied(x, degree):
    return np.outer(x, np.arange(degree + 1))


@mistake(
    "polynomial_features", hint="Your last column is never filled in. Where does a range stop?"
)
def polynomial_features_last_column_empty(x, degree):
    return np.column_stack([np.vander(x, degree, increasing=True), np.zeros(len(x))])


@mistake("polynomial_features", hint="Your first column is zero. What is x to the power 0?")
def polynomial_features_first_column_empty(x, degree):
    return np.vander(x, degree + 1, increasing=True) * (np.arange(degree + 1) > 0)


@mistake(
    "polynomial_features",
    hint="Your powers run from 1 to degree + 1. Which column does w_0 multiply?",
)
def polynomial_features_powers_shifted(x, degree):
    return np.vander(x, degree + 2, increasing=True)[:, 1:]


@mistake(
    "polynomial_features",
    hint="Your powers have lost their decimals. Does your array hold integers?",
)
def polynomial_features_whole_numbers(x, degree):
    return np.vander(x, degree + 1, increasing=True).astype(int)


# fit_polynomial


@mistake(
    "fit_polynomial",
    hint="Your weights start with the highest power, as np.polyfit's do. Which should come first?",
)
def fit_polynomial_highest_first(x, y, degree):
    return np.polyfit(x, y, degree)


@mistake("fit_polynomial", hint="You return fitted shifts. What does the docstring ask for?")
def fit_polynomial_predictions(x, y, degree):
    return _predict(x, y, x, degree)


@mistake("fit_polynomial", hint="Your curve is one degree short. How many weights has a cubic?")
def fit_polynomial_one_degree_short(x, y, degree):
    return np.linalg.lstsq(np.vander(x, degree, increasing=True), y, rcond=None)[0]


@mistake(
    "fit_polynomial",
    hint="Polynomial.fit rescales x to run from −1 to 1, and your weights belong to that rescaled "
    "x. How do you get weights for the current in mA?",
)
def fit_polynomial_rescaled_domain(x, y, degree):
    return np.polynomial.Polynomial.fit(x, y, degree).coef


@mistake("fit_polynomial", hint="You fit the current as a function of the shift. Which is x?")
def fit_polynomial_axes_swapped(x, y, degree):
    return np.polyfit(y, x, degree)[::-1]


@mistake(
    "fit_polynomial", hint="You return all four results of lstsq. Which one holds the weights?"
)
def fit_polynomial_whole_tuple(x, y, degree):
    return np.linalg.lstsq(np.vander(x, degree + 1, increasing=True), y, rcond=None)


@mistake(
    "fit_polynomial",
    hint="`solve` needs as many points as weights. What finds the best fit to more?",
)
def fit_polynomial_not_square(x, y, degree):
    return np.linalg.solve(np.vander(x, degree + 1, increasing=True), y)


@mistake("fit_polynomial", hint="Your curve is one degree too high. How many weights has a line?")
def fit_polynomial_one_degree_more(x, y, degree):
    return np.linalg.lstsq(np.vander(x, degree + 2, increasing=True), y, rcond=None)[0]


# error_curves


def _error_curves(x_train, y_train, x_val, y_val, degrees, score=_mse):
    return tuple(
        np.array([score(_predict(x_train, y_train, x, degree) - y) for degree in degrees])
        for x, y in ((x_train, y_train), (x_val, y_val))
    )


@mistake("error_curves", hint=_REFITTED)
def error_curves_fitted_to_validation(x_train, y_train, x_val, y_val, degrees):
    train, _ = _error_curves(x_train, y_train, x_val, y_val, degrees)
    return train, _error_curves(x_val, y_val, x_val, y_val, degrees)[1]


@mistake("error_curves", hint="Your fits use both sets of points. Which points may a fit see?")
def error_curves_fitted_to_both(x_train, y_train, x_val, y_val, degrees):
    x, y = np.r_[x_train, x_val], np.r_[y_train, y_val]
    sets = ((x_train, y_train), (x_val, y_val))
    return tuple(_error_curves(x, y, *points, degrees)[1] for points in sets)


@mistake(
    "error_curves", hint="You fit the degrees 0, 1, 2, … Is a degree the same as its position?"
)
def error_curves_position_as_degree(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, range(len(degrees)))


@mistake("error_curves", hint=_SUM)
def error_curves_sum_not_mean(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees, _sum_of_squares)


@mistake("error_curves", hint=_ROOT)
def error_curves_root_taken(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees, _rmse)


@mistake("error_curves", hint=_ABSOLUTE)
def error_curves_not_squared(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees, _mae)


@mistake("error_curves", hint=_SWAPPED)
def error_curves_swapped(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees)[::-1]


@mistake("error_curves", hint=_CANCELLED)
def error_curves_square_of_mean(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees, _square_of_mean)


@mistake(
    "error_curves", hint="Your errors are in order of rising degree. Which order is asked for?"
)
def error_curves_sorted(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, np.sort(degrees))


@mistake(
    "error_curves", hint="Only the first degree is there. Does your `return` stand inside the loop?"
)
def error_curves_first_degree_only(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees[:1])


@mistake("error_curves", hint="You return a pair for each degree. Which two arrays are asked for?")
def error_curves_pairs(x_train, y_train, x_val, y_val, degrees):
    return np.transpose(_error_curves(x_train, y_train, x_val, y_val, degrees))


@mistake("error_curves", hint=_LAST_ONLY)
def error_curves_last_degree_only(x_train, y_train, x_val, y_val, degrees):
    train, val = _error_curves(x_train, y_train, x_val, y_val, degrees)
    return train[-1], val[-1]


@mistake("error_curves", hint=_DIVIDED_TWICE)
def error_curves_divided_twice(x_train, y_train, x_val, y_val, degrees):
    return _error_curves(x_train, y_train, x_val, y_val, degrees, _divided_twice)


# plot_error_curves


def _plot(degrees, train, val, floor, scale="log", labels=("Degree", "MSE"), legend=True):
    plt.plot(degrees, train, label="training")
    plt.plot(degrees, val, label="validation")
    plt.axhline(floor)
    plt.gca().set(yscale=scale, xlabel=labels[0], ylabel=labels[1])
    if legend:
        plt.legend()


def _plot_mistake(hint):
    return mistake("plot_error_curves", hint=hint, by_symptom=True)


@_plot_mistake("Given one array, plot counts from 0. What belongs on the horizontal axis?")
def plot_error_curves_against_position(degrees, train_errors, val_errors, noise):
    _plot(np.arange(len(degrees)), train_errors, val_errors, noise**2)


@_plot_mistake("You take logarithms of the errors. Can you change the axis, and keep them in nm²?")
def plot_error_curves_logarithm_of_values(degrees, train_errors, val_errors, noise):
    _plot(degrees, np.log10(train_errors), np.log10(val_errors), np.log10(noise**2), "linear")


@_plot_mistake("Your line stands at the standard deviation, in nm. Which unit does an MSE have?")
def plot_error_curves_floor_at_sigma(degrees, train_errors, val_errors, noise):
    _plot(degrees, train_errors, val_errors, noise)


@_plot_mistake("On a linear axis the large errors flatten all the others. Look up `yscale`.")
def plot_error_curves_linear_axis(degrees, train_errors, val_errors, noise):
    _plot(degrees, train_errors, val_errors, noise**2, "linear")


@_plot_mistake("The curves are right. Could a reader tell what each axis shows?")
def plot_error_curves_unlabelled(degrees, train_errors, val_errors, noise):
    _plot(degrees, train_errors, val_errors, noise**2, labels=("", ""))


@_plot_mistake("Which curve is which? Give each a `label`, and then call `legend`.")
def plot_error_curves_no_legend(degrees, train_errors, val_errors, noise):
    _plot(degrees, train_errors, val_errors, noise**2, legend=False)


# simulate_refits


def _refit_mistake(hint):
    return mistake("simulate_refits", hint=hint, by_symptom=True)


@_refit_mistake("Refits of the same readings are all the same curve. Where must the measuring go?")
def simulate_refits_measured_once(measure, x, grid, degree, n_refits):
    y = measure(x)
    return np.array([_predict(x, y, grid, degree) for _ in range(n_refits)])


@_refit_mistake(
    "You measure at other currents than x. Which are for measuring, which for predicting?"
)
def simulate_refits_measured_on_grid(measure, x, grid, degree, n_refits):
    return np.array([_predict(grid, measure(grid), grid, degree) for _ in range(n_refits)])


@_refit_mistake("Your rows have one value for each training current. Where should you predict?")
def simulate_refits_predicted_at_x(measure, x, grid, degree, n_refits):
    return np.array([_predict(x, measure(x), x, degree) for _ in range(n_refits)])


@_refit_mistake("Each of your refits is a column. What should a row hold?")
def simulate_refits_transposed(measure, x, grid, degree, n_refits):
    return np.column_stack([_predict(x, measure(x), grid, degree) for _ in range(n_refits)])


@mistake(
    "simulate_refits",
    by_symptom=True,
    hint="Your curves have another degree than the one passed. Where does `degree` go?",
)
def simulate_refits_fixed_degree(measure, x, grid, degree, n_refits):
    return np.array([_predict(x, measure(x), grid, 3) for _ in range(n_refits)])


# bias_variance


def _squared_bias(predictions, truth):
    return _mse(predictions.mean(axis=0) - truth)


def _variance(predictions):
    return predictions.var(axis=0).mean()


@mistake(
    "bias_variance",
    hint="You average the bias over the points and then square it, so misses above and below the "
    "truth cancel. Which comes first?",
)
def bias_variance_square_of_mean_bias(predictions, truth):
    return np.mean(predictions - truth) ** 2, _variance(predictions)


@mistake(
    "bias_variance",
    hint="Your first value is the error of the single refits, which includes their scatter. "
    "Which one curve does the bias compare with the truth?",
)
def bias_variance_total_error_as_bias(predictions, truth):
    return _mse(predictions - truth), _variance(predictions)


@mistake(
    "bias_variance", hint="Your average curve is one number for all points. Which axis is missing?"
)
def bias_variance_one_mean(predictions, truth):
    return _mse(predictions.mean() - truth), _variance(predictions)


@mistake(
    "bias_variance", hint="Your first value is the root of the squared bias. Should it be in nm?"
)
def bias_variance_root_of_bias(predictions, truth):
    return np.sqrt(_squared_bias(predictions, truth)), _variance(predictions)


@mistake("bias_variance", hint="You average the bias with its sign. Where is the square?")
def bias_variance_bias_not_squared(predictions, truth):
    return np.mean(predictions - truth), _variance(predictions)


@mistake("bias_variance", hint="Your first value is the mean size of the bias. Should it be in nm?")
def bias_variance_absolute_bias(predictions, truth):
    return _mae(predictions.mean(axis=0) - truth), _variance(predictions)


@mistake(
    "bias_variance", hint="Your variance divides by one less than the refits. Which ddof is asked?"
)
def bias_variance_sample_variance(predictions, truth):
    return _squared_bias(predictions, truth), predictions.var(axis=0, ddof=1).mean()


@mistake(
    "bias_variance",
    hint="Your variance runs along each curve, so it measures the curve's shape. "
    "Along which axis do the refits differ?",
)
def bias_variance_wrong_axis(predictions, truth):
    return _squared_bias(predictions, truth), predictions.var(axis=1).mean()


@mistake(
    "bias_variance",
    hint="You take one variance of the whole array, which mixes in the curve's shape. "
    "Would it be 0 if all refits agreed?",
)
def bias_variance_pooled_variance(predictions, truth):
    return _squared_bias(predictions, truth), predictions.var()


@mistake(
    "bias_variance",
    hint="Your variance is measured about the truth, so it includes the bias. "
    "About which curve do the refits scatter?",
)
def bias_variance_variance_about_truth(predictions, truth):
    return _squared_bias(predictions, truth), _mse(predictions - truth)


@mistake(
    "bias_variance", hint="Your second value averages standard deviations. Should it be in nm?"
)
def bias_variance_standard_deviation(predictions, truth):
    return _squared_bias(predictions, truth), predictions.std(axis=0).mean()


@mistake("bias_variance", hint="You add over the points. Should a finer grid give larger values?")
def bias_variance_sum_over_points(predictions, truth):
    return _squared_bias(predictions, truth) * len(truth), _variance(predictions) * len(truth)


@mistake("bias_variance", hint="You return values for each point. Which step makes two numbers?")
def bias_variance_not_averaged(predictions, truth):
    return (predictions.mean(axis=0) - truth) ** 2, predictions.var(axis=0)


@mistake("bias_variance", hint=_SWAPPED)
def bias_variance_swapped(predictions, truth):
    return _variance(predictions), _squared_bias(predictions, truth)


@mistake(
    "bias_variance",
    hint="You take the variance of the average curve, which measures its shape. What "
    "scatters about it?",
)
def bias_variance_variance_of_mean_curve(predictions, truth):
    return _squared_bias(predictions, truth), predictions.mean(axis=0).var()


@mistake(
    "bias_variance", hint="You average each refit before you take the variance. Which comes first?"
)
def bias_variance_variance_of_refit_means(predictions, truth):
    return _squared_bias(predictions, truth), predictions.mean(axis=1).var()


@mistake(
    "bias_variance",
    hint="You take one variance of all the misses, which mixes in the bias. Would it be 0 "
    "if all refits agreed?",
)
def bias_variance_variance_of_misses(predictions, truth):
    return _squared_bias(predictions, truth), np.var(predictions - truth)


@mistake(
    "bias_variance", hint="You average the standard deviations, and then square. Which comes first?"
)
def bias_variance_square_of_mean_deviation(predictions, truth):
    return _squared_bias(predictions, truth), predictions.std(axis=0).mean() ** 2


@mistake(
    "bias_variance", hint="You average along each refit. Along which axis do the refits differ?"
)
def bias_variance_mean_of_each_refit(predictions, truth):
    return _mse(predictions.mean(axis=1) - truth), predictions.var(axis=1).mean()


# learning_curve


def _learning_curve(x, y, x_val, y_val, degree, subsets, score=_mse):
    errors = [_error_curves(x[rows], y[rows], x_val, y_val, [degree], score) for rows in subsets]
    return tuple(np.array(errors)[:, :, 0].T)


@mistake(
    "learning_curve",
    hint="Your training error includes points that this fit never saw. "
    "Which points was it fitted to?",
)
def learning_curve_scored_on_all_training(x_train, y_train, x_val, y_val, degree, sizes):
    firsts, sets = [slice(n) for n in sizes], ((x_train, y_train), (x_val, y_val))
    return tuple(_learning_curve(x_train, y_train, *points, degree, firsts)[1] for points in sets)


@mistake("learning_curve", hint="You shorten the validation set too. Should the yardstick change?")
def learning_curve_validation_cut(x_train, y_train, x_val, y_val, degree, sizes):
    errors = [
        _error_curves(x_train[:n], y_train[:n], x_val[:n], y_val[:n], [degree]) for n in sizes
    ]
    return tuple(np.array(errors)[:, :, 0].T)


@mistake(
    "learning_curve", hint="Every fit of yours uses all the points. Where does the size enter?"
)
def learning_curve_size_ignored(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, [slice(None) for _ in sizes])


@mistake("learning_curve", hint="Each fit has one point too many. How many items does [:n] hold?")
def learning_curve_one_too_many(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, [slice(n + 1) for n in sizes])


@mistake("learning_curve", hint=_ROOT)
def learning_curve_root_taken(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes), _rmse)


@mistake("learning_curve", hint=_SWAPPED)
def learning_curve_swapped(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes))[::-1]


@mistake("learning_curve", hint="Each fit has one point too few. How many items does [:n] hold?")
def learning_curve_one_too_few(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes - 1))


@mistake("learning_curve", hint="Your fits leave out the first point. Which index has it?")
def learning_curve_first_point_missed(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, [slice(1, n) for n in sizes])


@mistake("learning_curve", hint="You fit the last n points. Which are asked for?")
def learning_curve_last_points(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, [slice(-n, None) for n in sizes])


@mistake("learning_curve", hint=_SUM)
def learning_curve_sum_not_mean(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(
        x_train, y_train, x_val, y_val, degree, map(slice, sizes), _sum_of_squares
    )


@mistake("learning_curve", hint=_ABSOLUTE)
def learning_curve_not_squared(x_train, y_train, x_val, y_val, degree, sizes):
    return _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes), _mae)


@mistake(
    "learning_curve",
    hint="Your validation error is the same for every size. Which fit does it score?",
)
def learning_curve_validates_the_full_fit(x_train, y_train, x_val, y_val, degree, sizes):
    train, _ = _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes))
    _, val = _error_curves(x_train, y_train, x_val, y_val, [degree] * len(sizes))
    return train, val


@mistake("learning_curve", hint=_LAST_ONLY)
def learning_curve_last_size_only(x_train, y_train, x_val, y_val, degree, sizes):
    train, val = _learning_curve(x_train, y_train, x_val, y_val, degree, map(slice, sizes))
    return train[-1], val[-1]


# early_stopping


def _stop(errors, patience, beats=np.less, reset=True):
    kept = waited = now = 0
    for now in range(1, len(errors)):
        if beats(errors[now], errors[kept]):
            kept, waited = now, 0 if reset else waited
        else:
            waited += 1
        if waited >= patience:
            break
    return kept, now


@mistake(
    "early_stopping",
    hint="You keep the lowest error of the whole run. Has training seen what comes after the stop?",
)
def early_stopping_looks_ahead(val_errors, patience):
    kept = int(np.argmin(val_errors))
    return kept, min(kept + patience, len(val_errors) - 1)


@mistake(
    "early_stopping", hint="You wait one checkpoint too long. When should a patience of 1 stop?"
)
def early_stopping_one_late(val_errors, patience):
    return _stop(val_errors, patience + 1)


@mistake("early_stopping", hint="You count an equal error as a record. Is it strictly lower?")
def early_stopping_ties_are_records(val_errors, patience):
    return _stop(val_errors, patience, np.less_equal)


@mistake(
    "early_stopping", hint="Your count of failures runs on past a record. What does 'in a row' ask?"
)
def early_stopping_never_reset(val_errors, patience):
    return _stop(val_errors, patience, reset=False)


@mistake(
    "early_stopping",
    hint="You compare each error with the one before. What must a record beat?",
)
def early_stopping_against_previous(val_errors, patience):
    kept = now = 0
    for now in range(1, len(val_errors)):
        if val_errors[now] < val_errors[now - 1]:
            kept = now
        if now - kept >= patience:
            break
    return kept, now


@mistake(
    "early_stopping",
    hint="When the run ends first, your last index lies past it. Which is its last?",
)
def early_stopping_past_the_end(val_errors, patience):
    kept, now = _stop(val_errors, patience)
    return kept, now if now - kept == patience else len(val_errors)


@mistake("early_stopping", hint=_SWAPPED)
def early_stopping_swapped(val_errors, patience):
    return _stop(val_errors, patience)[::-1]


@mistake("early_stopping", hint="You return the lowest error. Which checkpoint had it?")
def early_stopping_error_returned(val_errors, patience):
    kept, now = _stop(val_errors, patience)
    return val_errors[kept], now


@mistake("early_stopping", hint="Your indices are one too high. Where does the counting start?")
def early_stopping_counts_from_one(val_errors, patience):
    kept, now = _stop(val_errors, patience)
    return kept + 1, now + 1


@mistake(
    "early_stopping",
    hint="You return nothing when the run ends first. What should follow your loop?",
)
def early_stopping_nothing_at_the_end(val_errors, patience):
    kept, now = _stop(val_errors, patience)
    return (kept, now) if now - kept == patience else None


@mistake(
    "early_stopping",
    hint="Your second index is one short. Was the checkpoint that made you stop looked at?",
)
def early_stopping_last_look_missed(val_errors, patience):
    kept, now = _stop(val_errors, patience)
    return kept, now - (now - kept == patience)


# three_way_split


def _split_mistake(hint):
    return mistake("three_way_split", hint=hint, by_symptom=True)


def _cut(order, n_val, n_test):
    return np.split(order, [len(order) - n_val - n_test, len(order) - n_test])


@_split_mistake(
    "A block of rows covers only one part of the range. What should you do before cutting?"
)
def three_way_split_not_shuffled(n, n_val, n_test, seed):
    return _cut(np.arange(n), n_val, n_test)


@_split_mistake("Your random numbers do not come from `seed`. Could a colleague repeat your split?")
def three_way_split_unseeded(n, n_val, n_test, seed):
    return _cut(np.random.default_rng().permutation(n), n_val, n_test)


@_split_mistake(
    "Your generator always starts from the same number. Where does the argument `seed` go?"
)
def three_way_split_fixed_seed(n, n_val, n_test, seed):
    return _cut(np.random.default_rng(0).permutation(n), n_val, n_test)


@_split_mistake("`choice` and `integers` can draw a row again. How do you get each row just once?")
def three_way_split_with_replacement(n, n_val, n_test, seed):
    return _cut(np.random.default_rng(seed).choice(n, n), n_val, n_test)


@_split_mistake("A row in two sets is not held out. Could all three be cut from one shuffle?")
def three_way_split_sets_overlap(n, n_val, n_test, seed):
    order = np.random.default_rng(seed).permutation(n)
    return order[n_val + n_test :], order[:n_val], order[:n_test]


@_split_mistake("Your second set has the size of the third. In which order are they returned?")
def three_way_split_held_out_sets_swapped(n, n_val, n_test, seed):
    return _cut(np.random.default_rng(seed).permutation(n), n_test, n_val)


@_split_mistake("With no test rows asked for, you hold out all of them. What is `rows[-0:]`?")
def three_way_split_minus_zero(n, n_val, n_test, seed):
    order = np.random.default_rng(seed).permutation(n)
    return order[n_val:-n_test], order[:n_val], order[-n_test:]


# kfold_indices


def _fold_mistake(hint):
    return mistake("kfold_indices", hint=hint, by_symptom=True)


def _with_rest(n, tests):
    return [(np.setdiff1d(np.arange(n), test), test) for test in tests]


@_fold_mistake("All your folds have n // k rows. Where do the rows go that are left over?")
def kfold_indices_remainder_dropped(n, k):
    return _with_rest(n, np.arange(n // k * k).reshape(k, -1))


@_fold_mistake("One fold takes all the rows that are left over. How could they be shared out?")
def kfold_indices_remainder_in_one_fold(n, k):
    return _with_rest(n, np.split(np.arange(n), n // k * np.arange(1, k)))


@_fold_mistake(
    "You round the fold size up, and run out of rows. How many folds need the extra row?"
)
def kfold_indices_size_rounded_up(n, k):
    return _with_rest(n, np.split(np.arange(n), -(-n // k) * np.arange(1, k)))


@_fold_mistake(
    "You make more than k folds. Should rows that are left over get a fold of their own?"
)
def kfold_indices_extra_fold(n, k):
    return _with_rest(n, [np.arange(n)[start : start + n // k] for start in range(0, n, n // k)])


@_fold_mistake("You return one half of each pair. Which other rows does a fold need?")
def kfold_indices_no_pairs(n, k):
    return np.array_split(np.arange(n), k)


@_fold_mistake("Your pairs are (test, train). Which does the docstring put first?")
def kfold_indices_swapped(n, k):
    return [pair[::-1] for pair in _with_rest(n, np.array_split(np.arange(n), k))]


@_fold_mistake("Your test folds overlap. Are they all cut from one and the same list of the rows?")
def kfold_indices_rows_held_out_twice(n, k):
    rng = np.random.default_rng(0)
    return _with_rest(n, [np.array_split(rng.permutation(n), k)[fold] for fold in range(k)])


@_fold_mistake("Each fold ends on the row with which the next begins. Should its end be included?")
def kfold_indices_shared_boundary(n, k):
    return _with_rest(n, [np.arange(n)[i * n // k : (i + 1) * n // k + 1] for i in range(k)])


@_fold_mistake(
    "A curve would be scored on rows that it was fitted to. What must `train` leave out?"
)
def kfold_indices_trains_on_test(n, k):
    return [(np.arange(n), test) for test in np.array_split(np.arange(n), k)]


@_fold_mistake(
    "Some rows are in neither half of a pair. Does `train` hold every row outside the fold?"
)
def kfold_indices_train_incomplete(n, k):
    return [(np.arange(test[-1] + 1, n), test) for test in np.array_split(np.arange(n), k)]


@mistake(
    "kfold_indices",
    by_symptom=True,
    hint="You return True or False for each row. How do you get the row numbers?",
)
def kfold_indices_masks(n, k):
    return [(np.arange(n) % k != fold, np.arange(n) % k == fold) for fold in range(k)]


# cross_validate


def _fold_scores(x, y, degree, folds, score=_mse):
    return np.array([score(_predict(x[a], y[a], x[b], degree) - y[b]) for a, b in folds])


@mistake(
    "cross_validate", hint="You fit all the rows, held-out ones included. Which may a fit see?"
)
def cross_validate_fitted_to_all(x, y, degree, folds):
    return _fold_scores(x, y, degree, [(slice(None), test) for _, test in folds])


@mistake("cross_validate", hint="Those are training errors. On which rows should a fold be scored?")
def cross_validate_scored_on_training(x, y, degree, folds):
    return _fold_scores(x, y, degree, [(train, train) for train, _ in folds])


@mistake("cross_validate", hint=_REFITTED)
def cross_validate_fitted_to_test(x, y, degree, folds):
    return _fold_scores(x, y, degree, [(test, test) for _, test in folds])


@mistake(
    "cross_validate", hint="You fit the small fold and score the rest. Which comes first in a pair?"
)
def cross_validate_swapped(x, y, degree, folds):
    return _fold_scores(x, y, degree, [(test, train) for train, test in folds])


@mistake(
    "cross_validate", hint="You return the mean of the folds. Could you still find their spread?"
)
def cross_validate_averaged(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds).mean()


@mistake("cross_validate", hint=_SUM)
def cross_validate_sum_not_mean(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds, _sum_of_squares)


@mistake("cross_validate", hint=_ROOT)
def cross_validate_root_taken(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds, _rmse)


@mistake("cross_validate", hint=_ABSOLUTE)
def cross_validate_not_squared(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds, _mae)


@mistake("cross_validate", hint=_CANCELLED)
def cross_validate_square_of_mean(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds, _square_of_mean)


@mistake("cross_validate", hint="You score each curve on all the rows. Which has it not seen?")
def cross_validate_scored_on_all(x, y, degree, folds):
    return _fold_scores(x, y, degree, [(train, slice(None)) for train, _ in folds])


@mistake(
    "cross_validate", hint="Only the first fold is there. Does your `return` stand inside the loop?"
)
def cross_validate_first_fold_only(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds[:1])


@mistake("cross_validate", hint=_DIVIDED_TWICE)
def cross_validate_divided_twice(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds, _divided_twice)


@mistake("cross_validate", hint=_LAST_ONLY)
def cross_validate_last_fold_only(x, y, degree, folds):
    return _fold_scores(x, y, degree, folds)[-1]


# choose_degree


def _within(scores, ddof=0, power=0.5, compare=np.less_equal):
    means = scores.mean(axis=1)
    best = scores[means.argmin()]
    return np.flatnonzero(compare(means, means.min() + best.std(ddof=ddof) / len(best) ** power))


def _lowest_within(degrees, scores, margin):
    means = scores.mean(axis=1)
    return degrees[means <= means.min() + margin][0]


def _best(scores):
    return scores[scores.mean(axis=1).argmin()]


@mistake(
    "choose_degree", hint="You take the lowest mean score. Is a simpler curve within the limit?"
)
def choose_degree_lowest_mean(degrees, scores):
    return degrees[scores.mean(axis=1).argmin()]


@mistake("choose_degree", hint="You return a position in `degrees`. Which degree stands there?")
def choose_degree_position(degrees, scores):
    return _within(scores)[0]


@mistake("choose_degree", hint="Your limit lies a whole s above the best mean. Where does k enter?")
def choose_degree_whole_deviation(degrees, scores):
    return degrees[_within(scores, power=0)[0]]


@mistake(
    "choose_degree", hint="Your limit is a little too high, as with ddof = 1. Which is asked for?"
)
def choose_degree_sample_deviation(degrees, scores):
    return degrees[_within(scores, ddof=1)[0]]


@mistake(
    "choose_degree", hint="You reject a mean that lies exactly on the limit. What is 'at most'?"
)
def choose_degree_strictly_below(degrees, scores):
    return degrees[_within(scores, compare=np.less)[0]]


@mistake(
    "choose_degree", hint="You take the highest degree within the limit. Which is the simplest?"
)
def choose_degree_highest_within(degrees, scores):
    return degrees[_within(scores)[-1]]


@mistake("choose_degree", hint="You divide s by k. What does the rule divide by?")
def choose_degree_root_missing(degrees, scores):
    return degrees[_within(scores, power=1)[0]]


@mistake(
    "choose_degree",
    hint="You divide by the root of the number of degrees. Which axis does k count?",
)
def choose_degree_root_of_degrees(degrees, scores):
    return _lowest_within(degrees, scores, _best(scores).std() / np.sqrt(len(scores)))


@mistake("choose_degree", hint="Your s is a variance. Can you add that to a mean score?")
def choose_degree_variance(degrees, scores):
    return _lowest_within(degrees, scores, _best(scores).var() / np.sqrt(scores.shape[1]))


@mistake(
    "choose_degree",
    hint="Your s is the spread between the degrees. Whose k scores does the rule take?",
)
def choose_degree_spread_of_means(degrees, scores):
    return _lowest_within(degrees, scores, scores.mean(axis=1).std() / np.sqrt(scores.shape[1]))


@mistake(
    "choose_degree",
    hint="Each degree gets a limit from its own spread. Whose s does the rule take?",
)
def choose_degree_own_spreads(degrees, scores):
    return _lowest_within(degrees, scores, scores.std(axis=1) / np.sqrt(scores.shape[1]))


@mistake(
    "choose_degree",
    hint="You always choose the lowest degree. Does any mean lie within your limit?",
)
def choose_degree_always_the_lowest(degrees, scores):
    return degrees[0]


# Typed answers


def _explain(exercise, part, **wrong):
    """Each keyword is a mistake's name, with its value and its hint."""
    for name, (value, hint) in wrong.items():
        wrong_answer(exercise, f"{part}_{name}", value, part=part, hint=hint)


def _explain_options(exercise, part=None, **hints):
    for label, hint in hints.items():
        wrong_answer(exercise, f"{part or 'option'}_{label}", label, part=part, hint=hint)


_explain_options(
    "diagnose",
    "north",
    a="A tiny training error is no merit. How far is the validation error from the noise floor?",
    b="A stiff curve misses its own training points too. Does this one?",
    c="Reused points would give a validation error that is too low. Is this one low?",
)
_explain_options(
    "diagnose",
    "east",
    b="A stiff curve has a training error well above the noise floor. Where is the floor, in nm²?",
    c="Fresh readings give a little more than the noise floor. Where is the floor, in nm²?",
    d="Some gap is normal for any fit. How much could the validation error still fall?",
)
_explain_options(
    "diagnose",
    "south",
    a="The two errors agree, but agreeing is not enough. How do they compare with the noise floor?",
    c="A curve can miss old and new points alike. What would make it miss its own training points?",
    d="A curve that follows the noise has a small training error. Does this one?",
)
_explain_options(
    "diagnose",
    "west",
    a="It looks better than good. What MSE would even the true curve have on 200 fresh readings?",
    b="A stiff curve has large errors. Compare these with the noise floor.",
    d="The training error does suggest that. But could such a curve score 1.7 on fresh readings?",
)

_explain(
    "decomposition",
    "prediction",
    no_variance=("m^2", "That is the square of the mean. What does the scatter add?"),
    variance_squared=("m^2 + v^2", "v is a variance already. Does it need squaring?"),
)
_explain(
    "decomposition",
    "measurement",
    no_noise=("f^2", "The measurement scatters about f. What does that add to its mean square?"),
    one_reading=("f^2 + sigma^2", "That holds for one reading. What does averaging n of them do?"),
    deviation=("f^2 + sigma/n", "sigma is a standard deviation. What is the variance?"),
    n_squared=(
        "f^2 + sigma^2/n^2",
        "You divide the variance by n². What does the second fact say?",
    ),
)
_explain(
    "decomposition",
    "product",
    unbiased=("f^2", "You take the mean prediction to be the truth. Need it be?"),
    doubled=("2 m f", "The factor 2 belongs to the next step. What is the product alone?"),
)
_explain(
    "decomposition",
    "error",
    no_noise=("(m - f)^2 + v", "That is the error against the truth. Is y the truth?"),
    one_reading=("(m - f)^2 + v + sigma^2", "That holds for one reading. Where did n go?"),
    product_added=(
        "(m + f)^2 + v + sigma^2/n",
        "You add the product. Which sign has it in the square of a difference?",
    ),
    product_once=(
        "m^2 + f^2 - m f + v + sigma^2/n",
        "You subtract the product once. How often is it in the square?",
    ),
)

_explain(
    "refits_by_hand",
    "bias_squared",
    not_squared=(
        lambda reference: reference.four_predictions.mean() - reference.four_truth,
        "That is the bias itself, in nm. What is asked for?",
    ),
    total=(
        lambda reference: _mse(reference.four_predictions - reference.four_truth),
        "You square each refit's miss, which includes the scatter. What do you average first?",
    ),
)
_explain(
    "refits_by_hand",
    "variance",
    sample=(
        lambda reference: reference.four_predictions.var(ddof=1),
        "You divide by 3. How many refits does the mean run over?",
    ),
    deviation=(
        lambda reference: reference.four_predictions.std(),
        "That is the standard deviation. Which unit should a variance have?",
    ),
    about_truth=(
        lambda reference: _mse(reference.four_predictions - reference.four_truth),
        "You measure the scatter about the truth. About what do the refits scatter?",
    ),
)
_explain(
    "refits_by_hand",
    "error",
    no_noise=(
        lambda reference: _mse(reference.four_predictions - reference.four_truth),
        "That is the error against the truth. What does a new reading add?",
    ),
    noise_not_squared=(
        lambda reference: (
            _mse(reference.four_predictions - reference.four_truth) + reference.four_noise
        ),
        "You add sigma, in nm, to terms in nm². What is the variance of a reading?",
    ),
)

_explain(
    "shrinkage",
    "bias",
    sign=("(1 - c) f", "That is the truth minus the mean report. Which way round is a bias?"),
    mean=("c f", "That is the mean of your report. How far is it from the truth?"),
    squared=(
        "(c - 1)^2 f^2",
        "That is the squared bias. This step asks for the bias with its sign.",
    ),
)
_explain(
    "shrinkage",
    "variance",
    factor_not_squared=("c sigma^2", "Scaling by c scales the standard deviation. And its square?"),
    unchanged=("sigma^2", "That is the variance of y. Does c y scatter as much?"),
    deviation=("c sigma", "That is the standard deviation. What is the variance?"),
)
_explain(
    "shrinkage",
    "slope",
    halved=("(c - 1) f^2 + c sigma^2", "Your slope is half the true one. What does a square give?"),
    chain_rule=(
        "2 (c - 1) f + 2 c sigma^2",
        "The bias has its own slope in c. Use the chain rule.",
    ),
)
_explain(
    "shrinkage",
    "best_c",
    unbiased=("1", "That removes the bias. Is the slope of the whole error zero there?"),
    complement=(
        "sigma^2/(f^2 + sigma^2)",
        "Try sigma = 0. Should a perfect reading be shrunk to 0?",
    ),
)

_explain(
    "optimism",
    "train",
    total=("sigma^2 (n - p)", "That is the sum of the squared residuals. What makes it a mean?"),
    absorbed=("sigma^2 p/n", "That noise went into the fit. How many dimensions are left over?"),
    floor=("sigma^2", "That is the error of the true curve. What has the fit taken out of it?"),
)
_explain(
    "optimism",
    "variance",
    total=("sigma^2 p", "That is the sum over the points. What is the average?"),
    one_weight=(
        "sigma^2/n",
        "That holds for a fitted constant. How many dimensions does this fit take?",
    ),
)
_explain(
    "optimism",
    "fresh",
    floor=("sigma^2", "That is the noise of the new readings alone. Is the fitted curve exact?"),
    training_error=(
        "sigma^2 (1 - p/n)",
        "That is the training error. Has the fit followed the new noise too?",
    ),
    variance_only=("sigma^2 p/n", "That is the error against the truth. What do new readings add?"),
)
_explain(
    "optimism",
    "noise",
    inverted=("T (n - p)/n", "The training error flatters. Should σ² be below T, or above it?"),
    root=("sqrt(T n/(n - p))", "That is σ. The step asks for its square."),
)

_explain_options(
    "more_data",
    a="With 16 points a cubic soaks up part of the noise. "
    "How much of it can four weights soak up of 1600?",
    b="More points pin the line down. Do they let it bend?",
    c="The validation readings have noise of their own. Can any curve predict that noise?",
    d="Extra weights cost variance. How does that cost depend on the number of points?",
    e="The bias belongs to the average of many refits. "
    "Does the average line gain a bend from more data?",
    f="Even a wrong model scatters from refit to refit. What do more points do to that scatter?",
)

_explain_options(
    "which_set",
    "report",
    b="The curve was fitted to these points, so its error on them flatters. "
    "Which has it never met?",
    c="New points would do, but they cost microscope time. Is there a set that is still untouched?",
    d="These points chose the curve, so the winner's luck is in their score. Which chose nothing?",
)
_explain_options(
    "which_set",
    "loss",
    a="Any choice spoils the points that make it. What would be left for the final report?",
    b="Each fit was tuned to these points, and least squares always wins their MSE. Is that fair?",
    c="This is an ordinary choice between two models. Was no set put aside for such choices?",
)
_explain_options(
    "which_set",
    "scaling",
    a="These two numbers become part of the model. May the locked points shape the model?",
    c="Nothing has been spoilt. These two numbers are learnt, like weights: from which points?",
    d="These two numbers are learnt, like weights, and not chosen by a score. From which points?",
)
_explain_options(
    "which_set",
    "second_try",
    a="You chose the degree by its test error. What has that made of the test set?",
    b="The curve was fitted to these points. Can they say how it does on others?",
    d="These points have guided choices too. Is any set left that has not?",
)


def _test_mse(reference, rows, x_new, y_new):
    x, y = reference.your_x[rows], reference.your_y[rows]
    return _mse(_predict(x, y, x_new, reference.your_degree) - y_new)


def _chosen_scores(reference):
    return reference.your_scores[reference.your_degree - 1]


_explain(
    "your_calibration",
    "degree",
    position=(
        lambda reference: reference.your_degree - 1,
        "That is the position of the rule's degree in `your_degrees`. Where do they start?",
    ),
    lowest_mean=(
        lambda reference: (
            best
            if (best := reference.your_scores.mean(axis=1).argmin() + 1) != reference.your_degree
            else None
        ),
        "That degree has the lowest mean score. Is a simpler one within the limit?",
    ),
)
_explain(
    "your_calibration",
    "cv_mean",
    root=(
        lambda reference: np.sqrt(_chosen_scores(reference).mean()),
        "That is the root of the mean score. Which unit is asked for?",
    ),
)
_explain(
    "your_calibration",
    "cv_spread",
    sample=(
        lambda reference: _chosen_scores(reference).std(ddof=1),
        "That standard deviation has ddof = 1. Which is asked for?",
    ),
    standard_error=(
        lambda reference: _chosen_scores(reference).std() / np.sqrt(5),
        "You divide by the root of k, as the rule does. "
        "What is the spread of the scores themselves?",
    ),
    variance=(
        lambda reference: _chosen_scores(reference).var(),
        "That is the variance of the scores. What is their standard deviation?",
    ),
)
_explain(
    "your_calibration",
    "test_mse",
    training=(
        lambda reference: _test_mse(reference, slice(None), reference.your_x, reference.your_y),
        "That is the training error. On which points should the final curve be scored?",
    ),
    last_fold=(
        lambda reference: _test_mse(
            reference, reference.your_folds[-1][0], reference.your_test_x, reference.your_test_y
        ),
        "That is the curve of the last fold. To how many points should the final curve be fitted?",
    ),
    fitted_to_test=(
        lambda reference: _mse(
            _predict(
                reference.your_test_x,
                reference.your_test_y,
                reference.your_test_x,
                reference.your_degree,
            )
            - reference.your_test_y
        ),
        _REFITTED,
    ),
    root=(
        lambda reference: np.sqrt(reference.your_calibration["test_mse"]),
        "That is the root of the MSE. Which unit is asked for?",
    ),
)

_explain_options(
    "cv_claims",
    a="That formula needs independent scores. How many training rows do two folds share?",
    b="Recall the learning curves. What do fewer training points do to the held-out error?",
    c="Recall the contest of 30 equal curves. "
    "What did the winner's score say about its true error?",
    d="A low score may only mean easy held-out points. "
    "And why use a curve that saw just 24 of the 30?",
    e="Recall the long run of gradient descent. What did the two errors do towards its end?",
)
