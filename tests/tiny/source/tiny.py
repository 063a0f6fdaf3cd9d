# %% [markdown]
# # A tiny assignment

# %% given="imports"
import matplotlib.pyplot as plt
import numpy as np

from emkit import check, data, ready
from emkit.forms import Choice, Formula, Number

# %% answer="student_id"
student_id = ""

# %% given="counts"
counts = data.personal_rng(student_id, "tiny").integers(1, 1000, size=5)

# %% [markdown] exercise="mse" kind="function" points=2 outcome="erm"
# ### The mean squared error
#
# $$\frac{1}{N} \sum_i (\hat y_i - y_i)^2$$


# %% answer="mse"
def mse(y, y_hat):
    ### BEGIN SOLUTION
    return float(np.mean((y_hat - y) ** 2))
    ### END SOLUTION


# %% check="mse"
check.function("mse", check.example(np.array([1.0, 2.0]), np.array([2.0, 5.0]), gives=5))

# %%
if ready("mse"):
    print(mse(counts, counts + 1))

# %% [markdown] exercise="rmse" kind="function" points=1 outcome="erm"
# ### Its root


# %% answer="rmse"
def rmse(y, y_hat):
    ### BEGIN SOLUTION
    return mse(y, y_hat) ** 0.5
    ### END SOLUTION


# %% check="rmse"
check.function("rmse", check.example(np.array([1.0]), np.array([4.0]), gives=3))

# %% [markdown] exercise="step" kind="function" points=2 outcome="optimisers" forbid="scipy"
# ### One step downhill


# %% answer="step"
def step(grad, w):
    ### BEGIN SOLUTION
    return w - 0.1 * grad(w)
    ### END SOLUTION


# %% check="step"
check.function("step", check.example(np.negative, np.array([1.0, 2.0]), gives=[1.1, 2.2]))

# %% [markdown] exercise="holdout" kind="repair" points=1 outcome="leakage"
# ### Predict the last five rows from the others


# %% answer="holdout"
def holdout(model, X, y):
    ### BEGIN SOLUTION
    return model.fit(X[:-5], y[:-5]).predict(X[-5:])
    ### END SOLUTION


# %% check="holdout"
check.function("holdout")

# %% [markdown] exercise="plot_counts" kind="plot" points=1 outcome="erm"
# ### Draw the counts against their index


# %% answer="plot_counts"
def plot_counts(counts):
    ### BEGIN SOLUTION
    plt.plot(counts, "o")
    plt.gca().set(xlabel="Channel", ylabel="Counts")
    ### END SOLUTION


# %% check="plot_counts"
check.plot("plot_counts", counts)

# %% [markdown] exercise="slope" kind="derivation" points=2 outcome="erm"
# ### The loss and its slope

# %% answer="slope"
slope = {"loss": ..., "slope": ...}
### BEGIN SOLUTION
slope = {"loss": "r^2/2", "slope": "r"}
### END SOLUTION

# %% check="slope"
check.answer("slope", loss=Formula("r"), slope=Formula("r"))

# %% [markdown] exercise="total" kind="number" points=1 outcome="erm"
# ### Add up your counts

# %% answer="total"
total = ...
### BEGIN SOLUTION
total = counts.sum()
### END SOLUTION

# %% check="total"
check.answer("total", Number(integer=True))

# %% [markdown] exercise="warm_up" kind="choice" points=0 outcome="erm"
# ### Is a square (a) never or (b) always negative?

# %% answer="warm_up"
warm_up = ...
### BEGIN SOLUTION
warm_up = "a"
### END SOLUTION

# %% check="warm_up"
check.answer("warm_up", Choice("a b"))

# %% [markdown] exercise="why" kind="written" points=1 outcome="erm"
# ### Why square?

# %% [markdown] answer="why"
# ### BEGIN SOLUTION
# Gaussian noise has a quadratic log-likelihood.
#
# Rubric:
# - 1: names the noise.
# ### END SOLUTION
