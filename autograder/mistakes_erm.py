"""Wrong answers to the assignment `erm`, each with its hint."""

import math

import matplotlib.pyplot as plt
import numpy as np

from embank.grader import equivalent_mutant, mistake, wrong_answer
from emkit import data

_SUM = "You return the total over the channels. Should a longer spectrum have a larger risk?"
_PER_CHANNEL = "You return one loss for each channel. How does the risk make one number of them?"
_OVERWRITTEN = "Only the last channel counts. Does your loop add to the total, or replace it?"
_NOT_ADDED = "You divide each channel's loss by N, and return them all. Where is the sum?"
_FIRST_ONLY = "Only the first channel counts. Does your `return` stand inside the loop?"
_SQUARES_SUBTRACTED = "You square each value, and then subtract. What should be squared?"
_SIZES_SUBTRACTED = (
    "You take the size of each value, and then subtract. What should the bars enclose?"
)
_N_MINUS_ONE = "You divide by N − 1, as for a sample variance. How many terms does the mean have?"


@mistake("mse", hint=_SUM)
def mse_sum_not_mean(y, y_hat):
    return np.sum((y_hat - y) ** 2)


@mistake("mse", hint="That is the root of the MSE, in counts. Which unit should the MSE have?")
def mse_root_taken(y, y_hat):
    return np.sqrt(np.mean((y_hat - y) ** 2))


@mistake("mse", hint="Your value is half the MSE. Some books add a factor 1/2. Does this formula?")
def mse_halved(y, y_hat):
    return np.mean((y_hat - y) ** 2) / 2


@mistake("mse", hint="You square after averaging, so opposite misses cancel. Which comes first?")
def mse_square_of_mean(y, y_hat):
    return np.mean(y_hat - y) ** 2


@mistake("mse", hint="That is the mean absolute error. What does the MSE do to each residual?")
def mse_absolute_not_squared(y, y_hat):
    return np.mean(np.abs(y_hat - y))


@mistake("mse", hint="You average the residuals as they are, signs and all. Where is the square?")
def mse_not_squared(y, y_hat):
    return np.mean(y_hat - y)


@mistake("mse", hint=_N_MINUS_ONE)
def mse_n_minus_one(y, y_hat):
    return np.sum((y_hat - y) ** 2) / (len(y) - 1)


@mistake(
    "mse", hint="That is the variance of the residuals. Should a constant offset cost nothing?"
)
def mse_variance(y, y_hat):
    return np.var(y_hat - y)


@mistake(
    "mse", hint="You divide the length of the residual vector by N. Is a norm a sum of squares?"
)
def mse_norm_not_squared(y, y_hat):
    return np.linalg.norm(y_hat - y) / len(y)


@mistake("mse", hint=_PER_CHANNEL)
def mse_not_averaged(y, y_hat):
    return (y_hat - y) ** 2


@mistake("mse", hint=_SQUARES_SUBTRACTED)
def mse_difference_of_squares(y, y_hat):
    return np.mean(y**2 - y_hat**2)


@mistake("mse", hint=_OVERWRITTEN)
def mse_last_channel_only(y, y_hat):
    return (y_hat[-1] - y[-1]) ** 2 / len(y)


@mistake("mae", hint=_OVERWRITTEN)
def mae_last_channel_only(y, y_hat):
    return abs(y_hat[-1] - y[-1]) / len(y)


@mistake("mae", hint="That is the largest error. How many channels should the risk listen to?")
def mae_largest(y, y_hat):
    return np.max(np.abs(y_hat - y))


@mistake("mae", hint=_SUM)
def mae_sum_not_mean(y, y_hat):
    return np.sum(np.abs(y_hat - y))


@mistake("mae", hint="You average y_hat − y with its sign. Should a miss above cancel one below?")
def mae_signed(y, y_hat):
    return np.mean(y_hat - y)


@mistake("mae", hint="You average y − y_hat with its sign. Should a miss above cancel one below?")
def mae_signed_other_way(y, y_hat):
    return np.mean(y - y_hat)


@mistake(
    "mae", hint="You take the size of the mean, after misses have cancelled. Which comes first?"
)
def mae_absolute_of_mean(y, y_hat):
    return abs(np.mean(y_hat - y))


@mistake("mae", hint="That is the median absolute error. Which average is an empirical risk?")
def mae_median(y, y_hat):
    return np.median(np.abs(y_hat - y))


@mistake("mae", hint="That is the mean squared error. What does the MAE do to each residual?")
def mae_squared(y, y_hat):
    return np.mean((y_hat - y) ** 2)


@mistake("mae", hint="That is the root of the MSE. Does a root after the mean undo each square?")
def mae_root_mean_square(y, y_hat):
    return np.sqrt(np.mean((y_hat - y) ** 2))


@mistake("mae", hint=_N_MINUS_ONE)
def mae_n_minus_one(y, y_hat):
    return np.sum(np.abs(y_hat - y)) / (len(y) - 1)


@mistake("mae", hint=_PER_CHANNEL)
def mae_not_averaged(y, y_hat):
    return np.abs(y_hat - y)


@mistake("mae", hint=_NOT_ADDED)
def mae_not_added(y, y_hat):
    return np.abs(y_hat - y) / len(y)


@mistake("mae", hint=_FIRST_ONLY)
def mae_first_channel_only(y, y_hat):
    return abs(y_hat[0] - y[0]) / len(y)


@mistake("mae", hint="Your sum leaves out the last channel. Where does a range stop?")
def mae_last_channel_missed(y, y_hat):
    return np.sum(np.abs(y_hat - y)[:-1]) / len(y)


@mistake("mae", hint="Your sum leaves out a channel. Which index has the first?")
def mae_first_channel_missed(y, y_hat):
    return np.sum(np.abs(y_hat - y)[1:]) / len(y)


@mistake("mae", hint="`norm` gives the root of the summed squares. Is that the sum of the sizes?")
def mae_euclidean_norm(y, y_hat):
    return np.linalg.norm(y_hat - y) / len(y)


@mistake("mae", hint=_SIZES_SUBTRACTED)
def mae_difference_of_sizes(y, y_hat):
    return np.mean(np.abs(y) - np.abs(y_hat))


@mistake("mae", hint=_SIZES_SUBTRACTED)
def mae_difference_of_sizes_other_way(y, y_hat):
    return np.mean(np.abs(y_hat) - np.abs(y))


@mistake("mae", hint="Your value is half the MAE. Has this formula a factor 1/2?")
def mae_halved(y, y_hat):
    return np.mean(np.abs(y_hat - y)) / 2


@mistake("poisson_nll", hint=_SUM)
def poisson_nll_sum_not_mean(counts, rate):
    return np.sum(rate - counts * np.log(rate))


@mistake(
    "poisson_nll", hint="That is the log-likelihood. Should a better fit score higher or lower?"
)
def poisson_nll_sign_flipped(counts, rate):
    return np.mean(counts * np.log(rate) - rate)


@mistake("poisson_nll", hint="You add the logarithmic term. Does the minus in −log p reach it?")
def poisson_nll_log_added(counts, rate):
    return np.mean(rate + counts * np.log(rate))


@mistake("poisson_nll", hint="The rate enters with the wrong sign. What is −log of exp(−λ)?")
def poisson_nll_rate_subtracted(counts, rate):
    return np.mean(-rate - counts * np.log(rate))


@mistake("poisson_nll", hint="Only the logarithmic term is there. What became of exp(−λ)?")
def poisson_nll_rate_dropped(counts, rate):
    return np.mean(-counts * np.log(rate))


@mistake("poisson_nll", hint="You keep log(n!). Which term does the exercise ask you to leave out?")
def poisson_nll_factorial_kept(counts, rate):
    log_factorial = np.array([math.lgamma(n + 1) for n in counts])
    return np.mean(rate - counts * np.log(rate) + log_factorial)


@mistake("poisson_nll", hint="Your logarithm has base 10. Which base undoes exp?")
def poisson_nll_base_ten(counts, rate):
    return np.mean(rate - counts * np.log10(rate))


@mistake("poisson_nll", hint="Counts and rate have changed places. Which one is raised to a power?")
def poisson_nll_arguments_swapped(counts, rate):
    return np.mean(counts - rate * np.log(counts))


@mistake("poisson_nll", hint="The logarithm stands alone. What does it do with the power in λⁿ?")
def poisson_nll_counts_dropped(counts, rate):
    return np.mean(rate - np.log(rate))


@mistake(
    "poisson_nll", hint="You skip channels with no counts. Does a zero say nothing of the rate?"
)
def poisson_nll_empty_channels_skipped(counts, rate):
    return np.mean((rate - counts * np.log(rate))[counts > 0])


@mistake("poisson_nll", hint="You take log(1 + rate). Does a positive rate need such a guard?")
def poisson_nll_one_added(counts, rate):
    return np.mean(rate - counts * np.log1p(rate))


@mistake("poisson_nll", hint=_PER_CHANNEL)
def poisson_nll_not_averaged(counts, rate):
    return rate - counts * np.log(rate)


@mistake("poisson_nll", hint=_NOT_ADDED)
def poisson_nll_not_added(counts, rate):
    return (rate - counts * np.log(rate)) / len(rate)


@mistake("poisson_nll", hint="You take the logarithm of the counts. What is raised to the power n?")
def poisson_nll_log_of_counts(counts, rate):
    return np.mean(rate - counts * np.log(counts + 1e-12))


@mistake(
    "poisson_nll", hint="Your n stands inside the logarithm. What is the logarithm of a power?"
)
def poisson_nll_log_of_product(counts, rate):
    return np.mean(rate - np.log(counts * rate))


@mistake("poisson_nll", hint="You take the rate times the counts. Where is the logarithm?")
def poisson_nll_logarithm_missing(counts, rate):
    return np.mean(rate - counts * rate)


@mistake("poisson_nll", hint="Your logarithm has base 2. Which base undoes exp?")
def poisson_nll_base_two(counts, rate):
    return np.mean(rate - counts * np.log2(rate))


@mistake("poisson_nll", hint="Your logarithm multiplies the rate too. What is −log of exp(−λ)?")
def poisson_nll_brackets_misplaced(counts, rate):
    return np.mean((rate - counts) * np.log(rate))


@mistake("poisson_nll", hint="You divide by the number of electrons. What does N count?")
def poisson_nll_per_electron(counts, rate):
    return np.sum(rate - counts * np.log(rate)) / np.sum(counts)


@mistake("poisson_nll", hint=_FIRST_ONLY)
def poisson_nll_first_channel_only(counts, rate):
    return (rate - counts * np.log(rate))[0] / len(rate)


@mistake("poisson_nll", hint=_OVERWRITTEN)
def poisson_nll_last_channel_only(counts, rate):
    return (rate - counts * np.log(rate))[-1] / len(rate)


def _log_likelihoods(y, p, low=0.001, high=0.999):
    p = np.clip(p, low, high)
    return y * np.log(p) + (1 - y) * np.log(1 - p)


@mistake("cross_entropy", hint="You return the total. Should more spectra mean a larger risk?")
def cross_entropy_sum_not_mean(y, p):
    return -np.sum(_log_likelihoods(y, p))


@mistake("cross_entropy", hint="That is the log-likelihood. Should a better model score higher?")
def cross_entropy_sign_flipped(y, p):
    return np.mean(_log_likelihoods(y, p))


@mistake("cross_entropy", hint="Only label 1 is charged for. What should a false alarm cost?")
def cross_entropy_positives_only(y, p):
    return -np.mean(y * np.log(np.clip(p, 0.001, 0.999)))


@mistake("cross_entropy", hint="Your value is in bits. Which logarithm does the docstring ask for?")
def cross_entropy_base_two(y, p):
    return -np.mean(_log_likelihoods(y, p)) / np.log(2)


@mistake("cross_entropy", hint="You treat p as the probability of label 0. Whose is it?")
def cross_entropy_labels_swapped(y, p):
    return -np.mean(_log_likelihoods(1 - y, p))


@mistake(
    "cross_entropy", hint="A certain model makes you take log 0. What should happen to p first?"
)
def cross_entropy_not_clipped(y, p):
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("cross_entropy", hint="You clip p only from below. What is log(1 − p) when p is 1?")
def cross_entropy_clipped_below_only(y, p):
    return -np.mean(_log_likelihoods(y, p, high=1))


@mistake("cross_entropy", by_symptom=True, hint="Your formula is right. Which limits should p get?")
def cross_entropy_other_limits(y, p):
    return -np.mean(_log_likelihoods(y, p, 1e-12, 1 - 1e-12))


@mistake("cross_entropy", hint="Your minus reaches only the term of label 1. Check the brackets.")
def cross_entropy_minus_on_first_term(y, p):
    p = np.clip(p, 0.001, 0.999)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@mistake("cross_entropy", hint="Your term for label 1 is negative. Can a loss reward a miss?")
def cross_entropy_minus_on_second_term(y, p):
    p = np.clip(p, 0.001, 0.999)
    return np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))


@mistake("cross_entropy", hint="You take 1 − log p. What is the probability of label 0?")
def cross_entropy_one_minus_log(y, p):
    p = np.clip(p, 0.001, 0.999)
    return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))


@mistake("cross_entropy", hint="Your logarithm has base 10. Which does the docstring ask for?")
def cross_entropy_base_ten(y, p):
    return -np.mean(_log_likelihoods(y, p)) / np.log(10)


@mistake("cross_entropy", hint="You return one loss for each spectrum. What makes them a risk?")
def cross_entropy_not_averaged(y, p):
    return -_log_likelihoods(y, p)


@mistake("mse_gradient", hint="Your gradient is half as long. What is the derivative of a square?")
def mse_gradient_factor_two_missing(X, y, w):
    return X.T @ (X @ w - y) / len(y)


@mistake("mse_gradient", hint="That is the gradient of the summed squares. Is the risk a sum?")
def mse_gradient_sum_not_mean(X, y, w):
    return 2 * X.T @ (X @ w - y)


@mistake("mse_gradient", hint="The direction is right, but the whole factor in front is missing.")
def mse_gradient_prefactor_missing(X, y, w):
    return X.T @ (X @ w - y)


@mistake("mse_gradient", hint="Your vector points downhill. Which way round is the residual?")
def mse_gradient_sign_flipped(X, y, w):
    return 2 * X.T @ (y - X @ w) / len(y)


@mistake("mse_gradient", hint="You divide by the number of weights. Which axis of X does N count?")
def mse_gradient_divided_by_columns(X, y, w):
    return 2 * X.T @ (X @ w - y) / len(w)


@mistake("mse_gradient", hint="You divide by every entry of X. Which axis of X does N count?")
def mse_gradient_divided_by_size(X, y, w):
    return 2 * X.T @ (X @ w - y) / X.size


@mistake("mse_gradient", hint="You average the slopes into one number. How many weights are there?")
def mse_gradient_averaged_over_weights(X, y, w):
    return 2 * np.mean(X.T * (X @ w - y))


@mistake("mse_gradient", hint="That is the slope along each prediction. How does w move those?")
def mse_gradient_chain_rule_missing(X, y, w):
    return 2 * (X @ w - y) / len(y)


@mistake("mse_gradient", hint="Your 2/N multiplies only the term with w. Check the brackets.")
def mse_gradient_factor_on_first_term(X, y, w):
    return 2 / len(y) * X.T @ X @ w - X.T @ y


@mistake("mse_gradient", hint="You subtract y from a vector of D slopes. Check the brackets.")
def mse_gradient_y_not_projected(X, y, w):
    return 2 / len(y) * X.T @ X @ w - y


@mistake(
    "mse_gradient",
    hint="The shapes in your product do not fit. Which axis of X meets the residuals?",
)
def mse_gradient_transpose_missing(X, y, w):
    return 2 * X @ (X @ w - y) / len(y)


@mistake(
    "mse_gradient",
    hint="`*` multiplies entry by entry. Which operator also adds over the channels?",
)
def mse_gradient_elementwise(X, y, w):
    return 2 * X.T * (X @ w - y) / len(y)


@mistake("mse_gradient", hint="You divide by N twice. Does a mean not do so already?")
def mse_gradient_averaged_twice(X, y, w):
    return 2 * X.T @ (X @ w - y) / len(y) ** 2


@mistake("mse", hint=_SQUARES_SUBTRACTED)
def mse_difference_of_squares_other_way(y, y_hat):
    return np.mean(y_hat**2 - y**2)


@mistake("mse", hint="The square reaches only y. Check the brackets.")
def mse_only_y_squared(y, y_hat):
    return np.mean(y_hat - y**2)


@mistake("mse", hint="The square reaches only y_hat. Check the brackets.")
def mse_only_y_hat_squared(y, y_hat):
    return np.mean(y - y_hat**2)


@mistake("mse", hint="You square after adding, so opposite misses cancel. Which comes first?")
def mse_square_of_sum(y, y_hat):
    return np.sum(y_hat - y) ** 2 / len(y)


@mistake("mse", hint="In Python `^` is no power. Which operator is?")
def mse_caret(y, y_hat):
    return np.mean((y_hat - y) ^ 2)


@mistake("mse", hint=_NOT_ADDED)
def mse_not_added(y, y_hat):
    return (y_hat - y) ** 2 / len(y)


@mistake("mse", hint=_FIRST_ONLY)
def mse_first_channel_only(y, y_hat):
    return (y_hat[0] - y[0]) ** 2 / len(y)


@mistake("mse", hint="Your sum leaves out the last channel. Where does a range stop?")
def mse_last_channel_missed(y, y_hat):
    return np.sum((y_hat - y)[:-1] ** 2) / len(y)


@mistake("mse", hint="Your sum leaves out a channel. Which index has the first?")
def mse_first_channel_missed(y, y_hat):
    return np.sum((y_hat - y)[1:] ** 2) / len(y)


@mistake("least_squares", hint="You fit each reference alone. What if two of them overlap?")
def least_squares_columns_fitted_separately(X, y):
    return X.T @ y / np.sum(X**2, axis=0)


@mistake("least_squares", hint="You invert XᵀX entry by entry. Is that the inverse of a matrix?")
def least_squares_elementwise_inverse(X, y):
    return (X.T @ X) ** -1 @ X.T @ y


@mistake("least_squares", hint="You multiply by XᵀX. On which side of the equation does it stand?")
def least_squares_not_inverted(X, y):
    return X.T @ X @ X.T @ y


@mistake(
    "least_squares", hint="That is the right-hand side of the normal equations. Now solve them."
)
def least_squares_not_solved(X, y):
    return X.T @ y


@mistake(
    "least_squares",
    hint="`solve` and `inv` need a square matrix. Which is in the normal equations?",
)
def least_squares_not_square(X, y):
    return np.linalg.solve(X, y)


@mistake(
    "least_squares", hint="You add the identity to XᵀX, which shrinks w. Is a penalty asked for?"
)
def least_squares_penalised(X, y):
    return np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)


@mistake("least_squares", hint="Your slopes come from a fit with an intercept. Does Xw have one?")
def least_squares_intercept_fitted(X, y):
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]


@mistake("least_squares", hint="You add a column of ones. How many weights does the model Xw have?")
def least_squares_intercept_returned(X, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), y, rcond=None)[0]


@mistake(
    "least_squares", hint="You return the fitted spectrum. Which shape should the result have?"
)
def least_squares_prediction_returned(X, y):
    return X @ np.linalg.lstsq(X, y, rcond=None)[0]


@mistake("least_squares", hint="You return all four results of lstsq. Which one holds the weights?")
def least_squares_whole_tuple(X, y):
    return np.linalg.lstsq(X, y, rcond=None)


@mistake("least_squares", hint="You set negative weights to zero. Is that still the minimiser?")
def least_squares_clipped(X, y):
    return np.maximum(np.linalg.lstsq(X, y, rcond=None)[0], 0)


@mistake(
    "least_squares", hint="You rescale the weights to add up to 1. Is that still the minimiser?"
)
def least_squares_normalised(X, y):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    return w / w.sum()


@mistake(
    "least_squares", hint="You form XXᵀ, with a row for each channel. How many equations are there?"
)
def least_squares_outer_product(X, y):
    return np.linalg.solve(X @ X.T, X @ y)


def _huber_losses(r, delta):
    return np.where(np.abs(r) <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))


@mistake("huber", hint=_SUM)
def huber_sum_not_mean(y, y_hat, delta):
    return np.sum(_huber_losses(y_hat - y, delta))


@mistake("huber", hint="Your parabola is twice as high. Do the branches meet at δ?")
def huber_inner_half_missing(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2, delta * (size - delta / 2)))


@mistake("huber", hint="Your straight branch has no offset. Do the branches meet at δ?")
def huber_offset_missing(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * size))


@mistake(
    "huber", hint="Your straight branch starts from zero at δ. How high is the parabola there?"
)
def huber_offset_not_halved(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta)))


@mistake("huber", hint="Your straight branch has slope 1. How steep is the parabola at δ?")
def huber_outer_slope_one(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, size - delta / 2))


@mistake("huber", hint="In the straight branch δ multiplies only |r|. Check the brackets.")
def huber_brackets_missing(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * size - delta / 2))


_SIGNED_TEST = (
    "You compare the signed residual with δ. Which branch does a large negative one take?"
)
_SIGNED_LINE = "Your straight branch uses the signed residual. Can a loss be negative?"


@mistake("huber", hint=_SIGNED_TEST)
def huber_signed_threshold(y, y_hat, delta):
    r = y_hat - y
    return np.mean(np.where(r <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2)))


@mistake("huber", hint=_SIGNED_TEST)
def huber_signed_threshold_other_way(y, y_hat, delta):
    r = y - y_hat
    return np.mean(np.where(r <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2)))


@mistake("huber", hint=_SIGNED_LINE)
def huber_signed_line(y, y_hat, delta):
    r = y_hat - y
    return np.mean(np.where(np.abs(r) <= delta, r**2 / 2, delta * (r - delta / 2)))


@mistake("huber", hint=_SIGNED_LINE)
def huber_signed_line_other_way(y, y_hat, delta):
    r = y - y_hat
    return np.mean(np.where(np.abs(r) <= delta, r**2 / 2, delta * (r - delta / 2)))


@mistake("huber", hint="Your branches have changed places. Which one should large residuals take?")
def huber_branches_swapped(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size > delta, size**2 / 2, delta * (size - delta / 2)))


@mistake("huber", hint="You compare the squared residual with δ. In which unit is δ?")
def huber_square_compared(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size**2 <= delta, size**2 / 2, delta * (size - delta / 2)))


@mistake("huber", hint="A residual of exactly δ costs nothing in your code. Which branch takes it?")
def huber_join_left_out(y, y_hat, delta):
    r = y_hat - y
    return np.mean(_huber_losses(r, delta) * (np.abs(r) != delta))


@mistake("huber", hint="You use δ = 1 whatever is passed. Where does the argument `delta` go?")
def huber_fixed_delta(y, y_hat, delta):
    return np.mean(_huber_losses(y_hat - y, 1.0))


@mistake(
    "huber", hint="You take the lower branch, which is always the line. What decides the branch?"
)
def huber_lower_branch(y, y_hat, delta):
    return np.mean(delta * (np.abs(y_hat - y) - delta / 2))


@mistake("huber", hint="You always take the parabola. What should happen beyond δ?")
def huber_parabola_only(y, y_hat, delta):
    return np.mean((y_hat - y) ** 2 / 2)


@mistake("huber", hint="You average first, and then choose one branch. Which comes first?")
def huber_of_the_mean(y, y_hat, delta):
    return float(_huber_losses(np.mean(np.abs(y_hat - y)), delta))


@mistake("huber", hint="One `if` cannot choose for a whole array. Try `np.where`, or a loop.")
def huber_if_on_array(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(size**2 / 2 if size <= delta else delta * (size - delta / 2))


@mistake("huber", hint=_PER_CHANNEL)
def huber_not_averaged(y, y_hat, delta):
    return _huber_losses(y_hat - y, delta)


def _draw_losses(r, curves, labelled=True, legend=True):
    _, ax = plt.subplots()
    for name, curve in zip(["squared", "absolute", "Huber"], curves, strict=True):
        ax.plot(r, curve, label=name)
    if labelled:
        ax.set(xlabel="Residual", ylabel="Loss")
    if legend:
        ax.legend()


@mistake(
    "plot_losses", by_symptom=True, hint="Only Huber's parabola is halved. Is the squared loss?"
)
def plot_losses_halved_square(r, delta):
    _draw_losses(r, [r**2 / 2, np.abs(r), _huber_losses(r, delta)])


@mistake("plot_losses", by_symptom=True, hint="One curve goes below zero. Can a loss be negative?")
def plot_losses_signed_residual(r, delta):
    _draw_losses(r, [r**2, r, _huber_losses(r, delta)])


@mistake("plot_losses", by_symptom=True, hint="You draw δ = 1 whatever is passed. Use `delta`.")
def plot_losses_fixed_delta(r, delta):
    _draw_losses(r, [r**2, np.abs(r), _huber_losses(r, 1.0)])


@mistake("plot_losses", by_symptom=True, hint="Your straight branch has no offset. Look at r = δ.")
def plot_losses_huber_jumps(r, delta):
    _draw_losses(r, [r**2, np.abs(r), np.where(np.abs(r) <= delta, r**2 / 2, delta * np.abs(r))])


@mistake("plot_losses", by_symptom=True, hint="The curves are right. What does each axis show?")
def plot_losses_unlabelled(r, delta):
    _draw_losses(r, [r**2, np.abs(r), _huber_losses(r, delta)], labelled=False)


@mistake(
    "plot_losses", by_symptom=True, hint="The curves are right. How can a reader tell them apart?"
)
def plot_losses_no_legend(r, delta):
    _draw_losses(r, [r**2, np.abs(r), _huber_losses(r, delta)], legend=False)


@mistake(
    "plot_losses",
    by_symptom=True,
    hint="Your Huber curve is right on one side only. Where does it need |r|?",
)
def plot_losses_huber_signed(r, delta):
    line = delta * (r - delta / 2)
    _draw_losses(r, [r**2, np.abs(r), np.where(r <= delta, r**2 / 2, line)])


@mistake(
    "plot_losses",
    by_symptom=True,
    hint="`huber` returns one mean. How do you get a loss for each residual?",
)
def plot_losses_huber_averaged(r, delta):
    _draw_losses(r, [r**2, np.abs(r), np.full(len(r), _huber_losses(r, delta).mean())])


@mistake(
    "plot_losses",
    by_symptom=True,
    hint="Your Huber parabola is twice as high. Do the branches meet at δ?",
)
def plot_losses_huber_half_missing(r, delta):
    inside = np.abs(r) <= delta
    _draw_losses(r, [r**2, np.abs(r), np.where(inside, r**2, _huber_losses(r, delta))])


def _reweighted_fit(X, y, trust_of, rounds=50):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    for _ in range(rounds):
        trusted = X.T * trust_of(X @ w - y)
        w = np.linalg.solve(trusted @ X, trusted @ y)
    return w


@mistake("huber_fit", hint="That is the plain least-squares fit. Do your trusts reach the solver?")
def huber_fit_plain_fit(X, y, delta):
    return np.linalg.lstsq(X, y, rcond=None)[0]


@mistake("huber_fit", hint="You reweight only once. Are the residuals recomputed for each new w?")
def huber_fit_one_round(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.maximum(np.abs(r), delta), rounds=1)


@mistake("huber_fit", hint="Your trusts act squared. If you scale a row by t, what scales its r²?")
def huber_fit_trust_squared(X, y, delta):
    return _reweighted_fit(X, y, lambda r: (delta / np.maximum(np.abs(r), delta)) ** 2)


@mistake("huber_fit", hint="Your trusts exceed 1, which fits the MAE. What if |r| is below δ?")
def huber_fit_trust_not_capped(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.maximum(np.abs(r), 1e-12))


@mistake("huber_fit", hint="Beyond δ your trust is 1/|r|, so it jumps. What should it be at δ?")
def huber_fit_delta_missing(X, y, delta):
    return _reweighted_fit(X, y, lambda r: 1 / np.where(np.abs(r) <= delta, 1, np.abs(r)))


@mistake("huber_fit", hint="You distrust only channels that read too high. What of those too low?")
def huber_fit_high_side_only(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.maximum(-r, delta))


@mistake("huber_fit", hint="You distrust only channels that read too low. What of those too high?")
def huber_fit_low_side_only(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.maximum(r, delta))


@mistake("huber_fit", hint="Your trusts weight only the left side of the equations. And XᵀTy?")
def huber_fit_targets_not_weighted(X, y, delta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    for _ in range(50):
        t = delta / np.maximum(np.abs(X @ w - y), delta)
        w = np.linalg.solve(X.T * t @ X, X.T @ y)
    return w


@mistake("huber_fit", hint="Your trusts weight only the right side of the equations. And XᵀTX?")
def huber_fit_references_not_weighted(X, y, delta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    for _ in range(50):
        t = delta / np.maximum(np.abs(X @ w - y), delta)
        w = np.linalg.solve(X.T @ X, X.T * t @ y)
    return w


@mistake("huber_fit", hint="Your trust grows with the residual. Which channels deserve less?")
def huber_fit_trust_inverted(X, y, delta):
    return _reweighted_fit(X, y, lambda r: np.maximum(np.abs(r), delta) / delta)


@mistake("huber_fit", hint="Some of your trusts are negative. What stands under δ?")
def huber_fit_trust_signed(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.where(np.abs(r) <= delta, delta, r))


@mistake("huber_fit", hint="Some of your trusts are negative. What stands under δ?")
def huber_fit_trust_signed_other_way(X, y, delta):
    return _reweighted_fit(X, y, lambda r: delta / np.where(np.abs(r) <= delta, delta, -r))


@mistake("huber_fit", hint="You use δ = 1 whatever is passed. Where does the argument `delta` go?")
def huber_fit_fixed_delta(X, y, delta):
    return _reweighted_fit(X, y, lambda r: 1 / np.maximum(np.abs(r), 1))


@mistake("huber", hint="Your straight branch is half as steep. What does the 1/2 belong to?")
def huber_line_halved(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta) / 2))


@mistake("huber", hint="Your straight branch adds its offset. Do the branches meet at δ?")
def huber_offset_added(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, size**2 / 2, delta * (size + delta / 2)))


@mistake("huber", hint="You square the 1/2 as well. Check the brackets.")
def huber_square_of_half(y, y_hat, delta):
    size = np.abs(y_hat - y)
    return np.mean(np.where(size <= delta, (size / 2) ** 2, delta * (size - delta / 2)))


@mistake("huber", hint=_OVERWRITTEN)
def huber_last_channel_only(y, y_hat, delta):
    return _huber_losses(y_hat - y, delta)[-1] / len(y)


@mistake("huber", hint=_FIRST_ONLY)
def huber_first_channel_only(y, y_hat, delta):
    return _huber_losses(y_hat - y, delta)[0] / len(y)


@mistake(
    "huber", hint="You average each branch by itself. Over how many channels does the mean run?"
)
def huber_two_means(y, y_hat, delta):
    size = np.abs(y_hat - y)
    inside = size <= delta
    return np.mean(size[inside] ** 2 / 2) + np.mean(delta * (size[~inside] - delta / 2))


def _slips(exercise, part, **slips):
    """Register the wrong answers to one part, each given as name=(value, hint)."""
    for name, (value, hint) in slips.items():
        wrong_answer(exercise, f"{part}_{name}" if part else name, value, part=part, hint=hint)


def _five(reference):
    return np.abs(reference.five_measured - reference.five_predicted)


_slips(
    "risk_by_hand",
    "mse",
    summed=(lambda ref: np.sum(_five(ref) ** 2), _SUM),
    root_taken=(
        lambda ref: np.sqrt(np.mean(_five(ref) ** 2)),
        "That is the root of the MSE. Which unit should the MSE have?",
    ),
    n_minus_one=(lambda ref: np.sum(_five(ref) ** 2) / 4, _N_MINUS_ONE),
)
_slips(
    "risk_by_hand",
    "mae",
    summed=(lambda ref: np.sum(_five(ref)), _SUM),
    signed=(
        lambda ref: np.mean(ref.five_measured - ref.five_predicted),
        "You average the misses with their signs. Should one above cancel one below?",
    ),
    n_minus_one=(lambda ref: np.sum(_five(ref)) / 4, _N_MINUS_ONE),
    median=(
        lambda ref: np.median(_five(ref)),
        "That is the median size. Which average is an empirical risk?",
    ),
)
_slips(
    "risk_by_hand",
    "share",
    per_cent=(
        lambda ref: 100 * ref.risk_by_hand["share"],
        "That is a percentage. Give a fraction between 0 and 1.",
    ),
    of_absolute_error=(
        lambda ref: _five(ref).max() / _five(ref).sum(),
        "That is its share of the absolute error. What does squaring do to that share?",
    ),
    of_mean=(
        lambda ref: 5 * ref.risk_by_hand["share"],
        "You divide by the mean of the squares. What is a share a part of?",
    ),
)

_RISK_NOT_LEVEL = "That is the least value of the risk. Which constant c reaches it?"
_LOG_P = "That is log p. Should a likelier fit have a larger loss, or a smaller one?"
_ONE_NORMALISER = "Your logarithmic term is counted once. How many channels bring one?"
_NO_NORMALISER = "You dropped the factor in front of exp. Is it constant when the width is unknown?"
_MEAN_FOR_SUM = "You put the mean where the sum over the channels belongs. How are the two related?"
_PER_CHANNEL_NLL = "That is the mean over the channels. The step asks for their sum."
_RECIPROCAL = "One term has the wrong sign. Does a reciprocal rise or fall as the width grows?"

_slips(
    "gaussian_nll",
    None,
    sign_flipped=("-r^2/(2 sigma^2)", _LOG_P),
    half_missing=("r^2/sigma^2", "A factor of the exponent is lost. Compare it with the density."),
    sigma_not_squared=("r^2/(2 sigma)", "An exponent has no unit. Do r and σ cancel in yours?"),
    factors_dropped=(
        "r^2",
        "This has the right minimum, but the step asks you to keep every factor.",
    ),
    sigma_dropped=("r^2/2", "That holds for σ = 1 only. Keep every factor of the term with r."),
    brackets_missing=(
        "r^2 sigma^2/2",
        "Your σ² multiplies r². If you meant to divide, put the whole denominator in brackets.",
    ),
    logarithm_missing=(
        "exp(-r^2/(2 sigma^2))/(sqrt(2 pi) sigma)",
        "That is the density itself. What does −log make of it?",
    ),
    times_normaliser=(
        "log(sqrt(2 pi) sigma) r^2/(2 sigma^2)",
        "You multiply the two parts. What is the logarithm of a product?",
    ),
)
_slips(
    "gaussian_to_mse",
    "total",
    normaliser_dropped=("N M/(2 sigma^2)", _NO_NORMALISER),
    normaliser_once=("N M/(2 sigma^2) + log(sigma)", _ONE_NORMALISER),
    mean_for_sum=("M/(2 sigma^2) + N log(sigma)", _MEAN_FOR_SUM),
    averaged=("M/(2 sigma^2) + log(sigma)", _PER_CHANNEL_NLL),
    normaliser_sign=("N M/(2 sigma^2) - N log(sigma)", "Check a sign: what is −log of 1/σ?"),
    mse_squared=("N M^2/(2 sigma^2) + N log(sigma)", "You square M. Is it not a mean of squares?"),
    log_of_variance=(
        "N M/(2 sigma^2) + N log(sigma^2)",
        "Your logarithmic term is doubled. Does σ or σ² stand in front of exp?",
    ),
    root_of_sigma=(
        "N M/(2 sigma^2) + N log(sigma)/2",
        "Your logarithmic term is halved. Does the root reach σ?",
    ),
    half_missing=(
        "N M/sigma^2 + N log(sigma)",
        "A factor of the exponent is lost. Compare it with the density.",
    ),
    sign_flipped=("-N M/(2 sigma^2) - N log(sigma)", _LOG_P),
)
_slips(
    "gaussian_to_mse",
    "slope",
    sign=("N/sigma + N M/sigma^3", _RECIPROCAL),
    power_rule=("N/sigma - N M/(2 sigma^3)", "Differentiate σ⁻² again. Which factor comes down?"),
)
_slips(
    "gaussian_to_mse",
    "best_sigma",
    variance=("M", "That is in counts squared. Have you solved for σ, or for σ²?"),
    divided_again=("sqrt(M/N)", "You divide by N once more. Is M a sum, or already a mean?"),
)
_slips(
    "laplace_nll",
    None,
    sign_flipped=("-abs(r)/b", _LOG_P),
    signed=("r/b", "Your loss is negative for a negative residual. What does the density hold?"),
    squared=("r^2/b", "A square belongs to Gaussian noise. What stands in this exponent?"),
    halved=("abs(r)/(2 b)", "The 2 stands in front of exp. Does log make that a factor or a term?"),
    factors_dropped=("abs(r)", "That holds for b = 1 only. Keep every factor of the term with r."),
)
_slips(
    "laplace_to_mae",
    "total",
    normaliser_dropped=("N A/b", _NO_NORMALISER),
    normaliser_once=("N A/b + log(2 b)", _ONE_NORMALISER),
    mean_for_sum=("A/b + N log(2 b)", _MEAN_FOR_SUM),
    averaged=("A/b + log(2 b)", _PER_CHANNEL_NLL),
    normaliser_sign=("N A/b - N log(2 b)", "Check a sign: what is −log of 1/(2b)?"),
    sign_flipped=("-N A/b - N log(2 b)", _LOG_P),
)
_slips(
    "laplace_to_mae",
    "slope",
    sign=("N/b + N A/b^2", _RECIPROCAL),
    chain_rule=("N/(2 b) - N A/b^2", "Differentiate log(2b) again. What is the inner derivative?"),
)
_slips(
    "laplace_to_mae",
    "best_b",
    root_taken=("sqrt(A)", "The width b is in counts. In which unit is your answer?"),
    divided_again=("A/N", "You divide by N once more. Is A a sum, or already a mean?"),
)
_slips(
    "poisson_steps",
    "nll",
    sign_flipped=("n log(w x) - w x", _LOG_P),
    rate_dropped=("-n log(w x)", "This loss falls for ever as w grows. What became of exp(−λ)?"),
    log_added=("w x + n log(w x)", "You add the logarithmic term. Does the minus reach it?"),
)
_slips(
    "poisson_steps",
    "slope",
    chain_rule=("x - n/(w x)", "Differentiate log(wx) again. What is the inner derivative?"),
    by_rate=("1 - n/(w x)", "That is the slope along the rate λ. How does λ change with w?"),
)
_slips(
    "poisson_steps",
    "best_w",
    inverted=("S/C", "Your concentration falls as the counts rise. Solve for w again."),
    mean_count=(
        "C/N",
        "That is the mean count, which holds if every x is 1. What do the x add up to?",
    ),
)
_slips(
    "best_constant",
    "mse_slope",
    summed=("2 (N c - S)", "That is the slope of the summed squares. Is the MSE a sum?"),
    factor_two_missing=("c - S/N", "A factor is missing. What is the derivative of a square?"),
    sign_flipped=("2 (S/N - c)", "Your slope is negative for a huge c. Does the MSE fall there?"),
    c_counted_once=("2 (c - S)/N", "You count c once. In how many terms of the sum does it stand?"),
)
_slips(
    "best_constant",
    "mse_best",
    total=("S", "That grows with the number of readings. Should a dark level?"),
)
_slips(
    "best_constant",
    "mae_slope",
    summed=("2 k - N", "That is the slope of the summed errors. Is the MAE a sum?"),
    sign_flipped=("(N - 2 k)/N", "If all readings lie below c, does raising c help or harm?"),
    one_side=("k/N", "You count the readings below c. What do those above it contribute?"),
)
_slips(
    "best_constant",
    "mae_best",
    rank=("(N + 1)/2", "That is the rank of the middle reading. At which k is the slope zero?"),
)


def _hotter(reference):
    readings = reference.dark_readings
    return readings + 700 * (readings == readings.max())


def _least_mae(readings):
    return np.mean(np.abs(readings - np.median(readings)))


_slips(
    "dark_level",
    "by_mse",
    median=(
        lambda ref: np.median(ref.dark_readings),
        "That is the middle reading. At which c did the slope of the MSE vanish?",
    ),
    hot_pixel_removed=(
        lambda ref: np.sort(ref.dark_readings)[:-1].mean(),
        "You left out the hot pixel. Does the MSE know which reading is faulty?",
    ),
    risk=(lambda ref: ref.dark_readings.var(), _RISK_NOT_LEVEL),
)
_slips(
    "dark_level",
    "by_mae",
    mean=(
        lambda ref: ref.dark_readings.mean(),
        "That is the mean. How many readings lie below it, and what is the MAE's slope there?",
    ),
    hot_pixel_removed=(
        lambda ref: np.median(np.sort(ref.dark_readings)[:-1]),
        "You left out the hot pixel. It still counts as one reading above c.",
    ),
    risk=(lambda ref: _least_mae(ref.dark_readings), _RISK_NOT_LEVEL),
)
_slips(
    "dark_level",
    "hotter_by_mse",
    whole_rise=(
        lambda ref: ref.dark_readings.mean() + 700,
        "You raise the level by all 700 counts. How many of the readings changed?",
    ),
    risk=(lambda ref: _hotter(ref).var(), _RISK_NOT_LEVEL),
    unmoved=(
        lambda ref: ref.dark_readings.mean(),
        "Your level has not moved. Does the sum S stay the same?",
    ),
    reads_700=(
        lambda ref: (np.sort(ref.dark_readings)[:-1].sum() + 700) / 7,
        "You let the hot pixel read 700. It reads 700 more than before.",
    ),
)
_slips(
    "dark_level",
    "hotter_by_mae",
    moved=(
        lambda ref: np.median(ref.dark_readings) + 100,
        "You move it like a mean. Does the MAE's slope depend on how far above c a reading is?",
    ),
    risk=(lambda ref: _least_mae(_hotter(ref)), _RISK_NOT_LEVEL),
)
for _part, _bracket, _alone in [
    ("slope_u", "(A u + B v - P)", "(A u - P)"),
    ("slope_v", "(B u + C v - Q)", "(C v - Q)"),
]:
    _slips(
        "normal_equations",
        _part,
        summed=(f"2 {_bracket}", "That is the slope of the summed squares. Is the risk a sum?"),
        factor_two_missing=(f"{_bracket}/N", "What is the derivative of a square?"),
        sign_flipped=(f"-2 {_bracket}/N", "Your slope points downhill. Which way round is r?"),
        overlap_dropped=(
            f"2 {_alone}/N",
            "The other element is missing. Is it not in the residual?",
        ),
    )
_slips(
    "normal_equations",
    "best_u",
    overlap_dropped=("P/A", "That fits one reference alone. What if the two overlap?"),
    solved_for_v=("(A Q - B P)/(A C - B^2)", "That is the other concentration, v."),
    sign_flipped=("(B Q - C P)/(A C - B^2)", "Try B = 0 with a positive P. Is your u positive?"),
    overlap_added=(
        "(C P + B Q)/(A C - B^2)",
        "Check a sign in the numerator: what did you do to remove v?",
    ),
    denominator_added=(
        "(C P - B Q)/(A C + B^2)",
        "Check a sign in the denominator. Should it not vanish for two equal references?",
    ),
)
_slips(
    "projection",
    None,
    residuals_sum_to_zero=(
        "a",
        "Residuals must add up to zero only if a constant is a mixture of the references. "
        "Is there an intercept here?",
    ),
    orthogonality_missed=(
        "b",
        "Write the normal equations as Xᵀ(Xw − y) = 0. What does one row say?",
    ),
    extra_column_harms=(
        "c",
        "The fit may give a new reference the weight 0. Can its best be worse?",
    ),
    scale_changes_fit=("d", "Does doubling a column change which spectra can be mixed?"),
    refit_missed=("e", "The fitted spectrum is itself a mixture. How well can it be fitted?"),
    weights_positive=(
        "f",
        "Nothing constrains the signs. Try two similar references, and a y beyond one of them.",
    ),
)
_slips(
    "huber_join",
    "height",
    a_fixed=("delta^2/2", "That holds for a = 1/2 only. Keep a general."),
)
_slips(
    "huber_join",
    "slope",
    factor_two_missing=("a delta", "A factor is missing. What is the derivative of a square?"),
    a_fixed=("delta", "That holds for a = 1/2 only. Keep a general."),
)
_slips(
    "huber_join",
    "right",
    through_origin=("2 a delta r", "The slope is right. How high is your line at r = δ?"),
    not_shifted=("a delta^2 + 2 a delta r", "Your line has that height at r = 0. Where should it?"),
    height_dropped=("2 a delta (r - delta)", "Your line is zero at r = δ. Is the parabola?"),
    a_fixed=("delta (r - delta/2)", "That holds for a = 1/2 only. Keep a general."),
)
_slips(
    "huber_join",
    "left",
    negated=(
        "-a delta (2 r - delta)",
        "You negate the loss. Which quantity does the mirror negate?",
    ),
    not_mirrored=(
        "a delta (2 r - delta)",
        "That is the right-hand line. Is it positive for r < −δ?",
    ),
)


_CHROMIUM = "That is the weight of chromium. Which column is iron?"
_EXAMPLE = "That belongs to the example at the top. Which names hold your own spectrum?"
_RESCALED = "You rescale the weights to add up to 1. Report iron's as it comes."


def _example():
    problem = data.unmixing_problem(np.random.default_rng(3), "gaussian")
    return problem.X, problem.y


def _iron_share(weights):
    return weights[2] / weights.sum()


_slips(
    "iron_content",
    "plain",
    manganese=(
        lambda ref: ref.least_squares(ref.your_X, ref.your_y)[1],
        "That is the weight of manganese. Which column is iron, counting from 0?",
    ),
    robust_fit=(
        lambda ref: ref.iron_content["robust"],
        "That is the Huber fit's weight. Have the two changed places?",
    ),
    chromium=(lambda ref: ref.least_squares(ref.your_X, ref.your_y)[0], _CHROMIUM),
    example=(lambda ref: ref.least_squares(*_example())[2], _EXAMPLE),
    rescaled=(lambda ref: _iron_share(ref.least_squares(ref.your_X, ref.your_y)), _RESCALED),
)
_slips(
    "iron_content",
    "robust",
    manganese=(
        lambda ref: ref.huber_fit(ref.your_X, ref.your_y, 4.0)[1],
        "That is the weight of manganese. Which column is iron, counting from 0?",
    ),
    plain_fit=(
        lambda ref: ref.iron_content["plain"],
        "That is the least-squares weight. Does your robust fit distrust any channel?",
    ),
    chromium=(lambda ref: ref.huber_fit(ref.your_X, ref.your_y, 4.0)[0], _CHROMIUM),
    example=(lambda ref: ref.huber_fit(*_example(), 4.0)[2], _EXAMPLE),
    rescaled=(lambda ref: _iron_share(ref.huber_fit(ref.your_X, ref.your_y, 4.0)), _RESCALED),
)

_NOT_LABELS = "Cross-entropy scores probabilities of labels. Is this measurement a yes or a no?"
_NOT_SHOT_NOISE = "Poisson noise grows with brightness. Does this camera's?"
_slips(
    "which_loss",
    "counting",
    huber=("a", "Huber guards against outliers. Are these counts faulty, or merely few?"),
    cross_entropy=("c", "Cross-entropy needs labels of 0 or 1. What would it do with 2 electrons?"),
    mse=("d", "The MSE assumes one bell curve for all channels. Can 0, 1 or 2 counts follow one?"),
)
_slips(
    "which_loss",
    "cooled",
    huber=("a", "Huber would work, but it pays a little precision for safety. Are there outliers?"),
    poisson=("b", _NOT_SHOT_NOISE),
    cross_entropy=("c", _NOT_LABELS),
)
_slips(
    "which_loss",
    "x_rays",
    poisson=(
        "b",
        "The X-rays arrive at random, but they are not the signal. Does this loss resist them?",
    ),
    cross_entropy=("c", _NOT_LABELS),
    mse=("d", "That suits 99 channels in 100. How hard does the hundredth pull on the fit?"),
)
_slips(
    "which_loss",
    "phases",
    huber=(
        "a",
        "Huber is for measured values with outliers. What kind of value is the truth here?",
    ),
    poisson=("b", "Poisson counts have no upper limit. Which values can the truth take here?"),
    mse=("d", "The MSE belongs to Gaussian noise. What is the likelihood of a yes or a no?"),
)

equivalent_mutant("huber", "size <= delta -> size < delta", why="The branches meet at delta.")
equivalent_mutant("huber_fit", "range(50) -> range(51)", why="The fit has converged by then.")
