import numpy as np

from embank.grader import mistake, wrong_answer


@mistake("mse", hint="You return the total.")
def mse_sum_not_mean(y, y_hat):
    return np.sum((y_hat - y) ** 2)


@mistake("step", hint="You walk uphill.")
def step_uphill(grad, w):
    return w + 0.1 * grad(w)


wrong_answer("slope", "no_half", "r^2", part="loss", hint="Where is the half?")
wrong_answer("warm_up", "always", "b", hint="Square a negative number.")
