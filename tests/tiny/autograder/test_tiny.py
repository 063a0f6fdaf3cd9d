import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from embank.grader import Spy, assert_close, expect


@pytest.mark.parametrize("size", [7, 30])
def test_mse(student, reference, rng, size):
    """Follows the formula on {size} channels."""
    y, y_hat = rng.normal(size=(2, size))
    assert_close(student.mse(y, y_hat), reference.mse(y, y_hat), rtol=1e-5)


def test_rmse(student, reference, rng):
    """Is the root."""
    y, y_hat = rng.normal(size=(2, 9))
    assert_close(student.rmse(y, y_hat), reference.rmse(y, y_hat))


def test_step(student, reference, rng):
    """Goes against the gradient."""
    w = rng.normal(size=3)
    assert_close(student.step(np.sin, w), reference.step(np.sin, w))


def test_holdout(student, reference, rng):
    """Never fits on the last rows."""
    X, y, spy = rng.normal(size=(20, 2)), rng.normal(size=20), Spy(LinearRegression())
    predicted = student.holdout(spy, X, y)
    fits = [call for call in spy.calls if call.method == "fit"]
    expect(all(len(call.X) <= 15 for call in fits), "A fit saw the last rows.")
    assert_close(predicted, reference.holdout(LinearRegression(), X, y))


def test_plot_counts(student, reference):
    """Shows the counts."""
    drawing = student.plot_counts(reference.counts)
    expect(drawing.has_points(np.arange(5), reference.counts), "The counts are missing.")


def test_slope_loss(answer):
    """The loss."""
    answer.check("loss")


def test_slope_slope(answer):
    """Its slope."""
    answer.check("slope", follow=lambda own: f"diff({own['loss']}, r)")


def test_total(answer):
    """The total."""
    answer.check()


def test_warm_up(answer):
    """The sign of a square."""
    answer.check()
