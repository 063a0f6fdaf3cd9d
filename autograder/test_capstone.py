"""Hidden tests of the assignment `capstone`."""

from contextlib import suppress

import numpy as np
import pytest

from embank.grader import as_array, as_indices, as_items, assert_close, expect
from emkit import data
from emkit.compare import Mismatch

RTOL = 1e-4  # Wide enough for single precision.
LATE = ["strength", "pile_up"]
# The notebook states these four.
RMSE_LIMITS = [32, 20, 13.5]
LOWEST_CLAIM, HIGHEST_CLAIM = 0.8, 1.25
OWN_ESTIMATE_TOLERANCE = 0.05


def rmse(y, y_hat):
    return np.sqrt(np.mean((y - y_hat) ** 2))


def small_table(rng, n_sessions=3):
    """Shuffled rows, from sessions of unequal size."""
    table = data.hardness_campaign(rng, n_sessions, per_session=5, per_specimen=2, flawed=False)
    sizes = rng.permutation(np.resize([4, 10, 7, 6, 9], n_sessions))
    rows = rng.permutation(np.flatnonzero(np.arange(10) < sizes[:, None]))
    return table.X[rows, :5], table.y[rows], table.sessions[rows], table.specimens[rows]


def test_late_columns(answer):
    """Lists exactly the columns that will be unknown."""
    answer.check()


@pytest.mark.parametrize("count", ["specimens", "repeats", "in_gpa"])
def test_inspection(answer, count):
    """The count of '{count}' is right for your records."""
    answer.check(count)


@pytest.mark.promise
def test_inspection_finds_what_the_log_says(reference):
    """The records have both flaws, and the mended labels lie in the range that the log gives."""
    hardness = reference.clean(reference.raw.X, reference.raw.y)[1]
    assert reference.inspection["repeats"] > 0
    assert reference.inspection["in_gpa"] > 0
    assert 80 < hardness.min() < hardness.max() < 450


def cleaned(student, reference, rng):
    table = data.hardness_campaign(rng, n_sessions=2, per_session=4)
    # Some rows come three times, and different rows agree in their first column.
    rows = rng.permutation(np.r_[np.arange(len(table.y)), 0, 0, 1])
    X, y = table.X[rows, :4], table.y[rows]
    X[:, 0] = np.round(X[:, 0], -1)
    y[y == y.max()] = 20  # The lowest label that is in HV.
    kept, hardness = as_items(student.clean(X, y), 2)
    return (as_indices(kept, len(y), "`rows`"), hardness), reference.clean(X, y)


def test_clean_rows(student, reference, rng):
    """Keeps the first copy of every row, in order."""
    (rows, _), (expected, _) = cleaned(student, reference, rng)
    assert_close(rows, expected, what="`rows`")


def test_clean_labels(student, reference, rng):
    """Gives the labels of those rows, all in HV."""
    (_, hardness), (_, expected) = cleaned(student, reference, rng)
    assert_close(hardness, expected, rtol=RTOL, what="`hardness`")


@pytest.mark.parametrize("n_locked", [1, 3])
def test_lock_away(student, reference, rng, n_locked):
    """Locks the latest {n_locked} of five sessions, whose rows are in no order."""
    sessions = small_table(rng, n_sessions=5)[2]
    # The latest session comes first, so that no order of appearance is right by chance.
    sessions = np.roll(sessions, -np.argmax(sessions))
    work, locked = (
        sorted(as_indices(side, len(sessions)))
        for side in as_items(student.lock_away(sessions, n_locked), 2)
    )
    right_work, right_locked = map(sorted, reference.lock_away(sessions, n_locked))
    expect(
        (locked, work) != (right_work, right_locked),
        "The two sets are exchanged.",
        mistake="pair_swapped",
    )
    expect(
        not np.isin(sessions[locked], sessions[work]).any(),
        "A session has rows on both sides.",
        mistake="session_split",
    )
    dates = np.unique(sessions)
    expect(
        n_locked == 1 or set(sessions[locked]) != {dates[-1]},
        "Only the latest session is locked.",
        mistake="latest_only",
    )
    expect(
        len(set(sessions[locked])) == n_locked,
        "The wrong number of sessions is locked.",
        mistake="wrong_number",
    )
    expect(
        locked == right_locked,
        "The locked rows are not those of the latest sessions.",
        mistake="wrong_sessions",
    )
    expect(work == right_work, "The work rows should be all the others, once each.")


@pytest.mark.parametrize("step", ["mse_variance", "rmse_spread", "needed"])
def test_claim_precision(answer, step):
    """The step '{step}' is right."""

    def needed(own):
        """Solves spread = q sigma, for a spread that is a power of n."""
        spread = own["rmse_spread"]
        at_one, power = f"subs({spread}, n, 1)", f"subs(diff({spread}, n)/{spread}, n, 1)"
        return f"(q sigma/{at_one})^(1/{power})"

    follow = {"rmse_spread": lambda own: f"sqrt({own['mse_variance']})/(2 sigma)", "needed": needed}
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("n_new", [6, 1])
def test_ridge_predict(student, reference, rng, n_new):
    """Predicts {n_new} new row(s) with the scaling of the training rows."""
    X, y, _, _ = small_table(rng)
    arguments = X[n_new:], y[n_new:], X[:n_new], float(rng.uniform(3, 9))
    assert_close(student.ridge_predict(*arguments), reference.ridge_predict(*arguments), rtol=RTOL)


def telltale_model(X, y, sessions, X_new):
    """Its predictions depend on each training row, label and session, but not on their order."""
    X, y, sessions, X_new = map(np.asarray, (X, y, sessions, X_new))
    if not len(X) == len(y) == len(sessions):
        return np.zeros(len(X_new))
    order = np.unique(sessions, return_inverse=True)[1]
    return 3 * X_new[:, 1] + np.average(y, weights=X[:, 0] * (1 + order))


def test_out_of_session_dates(student, reference, rng):
    """Gives the model all the other sessions, and returns its predictions in the rows' order."""
    X, y, sessions, _ = small_table(rng, n_sessions=4)
    arguments = telltale_model, X, y, sessions
    assert_close(student.out_of_session(*arguments), reference.out_of_session(*arguments))


def test_out_of_session_integers(student, reference, rng):
    """Does the same with numbered sessions and whole-number labels."""
    X, y, sessions, _ = small_table(rng)
    numbers = 7 + 5 * np.unique(sessions, return_inverse=True)[1]
    arguments = telltale_model, X, y.astype(int), numbers
    assert_close(student.out_of_session(*arguments), reference.out_of_session(*arguments))


def test_tuning_curve(student, reference, rng):
    """Gives the pooled RMSE for each penalty, on sessions of unequal size."""
    X, y, sessions, _ = small_table(rng)
    arguments = X, y, sessions, np.array([20, 0.5, 4]) * rng.uniform(0.8, 1.2)
    assert_close(student.tuning_curve(*arguments), reference.tuning_curve(*arguments), rtol=RTOL)


def records(reference):
    rows, hardness = reference.clean(reference.raw.X, reference.raw.y)
    return reference.raw.X[rows], hardness, reference.raw.sessions[rows]


def in_use(student, reference, mistake=None):
    """The student's model as the foundry runs it, without the columns that come from indenting."""

    def predict(X, y, sessions, X_new):
        return as_array(student.fit_predict(X, y, sessions, X_new), (len(X_new),))

    def model(X, y, sessions, X_new):
        # The logarithm or the inverse of a zeroed column raises, or is not finite.
        with suppress(ValueError, Mismatch):
            return predict(X, y, sessions, np.where(np.isin(reference.names, LATE), 0.0, X_new))
        predict(X, y, sessions, X_new)  # Any other fault shows itself again here.
        return expect(False, "Your model fails when the unknown columns are 0.", mistake=mistake)

    return model


def new_specimens(rng):
    return data.hardness_campaign(rng, n_sessions=100, per_session=4, per_specimen=1, flawed=False)


def explain_error(student, reference, new, y_hat):
    """Names the likely cause of a large error, by seeing which columns move the predictions."""
    table, rows = records(reference), new.X[:40]

    def effect(columns):
        moved = np.where(columns, rows[::-1], rows)
        both = as_array(student.fit_predict(*table, np.vstack([rows, moved])), (80,))
        return rmse(both[:40], both[40:])

    names = np.array(reference.names)
    if effect(np.isin(names, LATE)) > 5:
        return "leans_on_late_columns"
    if np.std(y_hat) < 0.2 * np.std(new.y):
        return "nearly_constant"
    if effect(np.char.startswith(names, "texture")) > 5:
        return "fits_fingerprints"
    with_intercept = np.column_stack([np.ones(len(y_hat)), new.X])
    if rmse(y_hat, with_intercept @ np.linalg.lstsq(with_intercept, y_hat, rcond=None)[0]) < 0.01:
        return "linear_in_raw_columns"
    return None


@pytest.mark.seconds(30)
@pytest.mark.parametrize("limit", RMSE_LIMITS)
def test_fit_predict(student, reference, rng, limit):
    """Has an RMSE below {limit} HV on new specimens."""
    new = new_specimens(rng)
    y_hat = in_use(student, reference, "leans_on_late_columns")(*records(reference), new.X)
    if (error := rmse(new.y, y_hat)) >= limit:
        cause = explain_error(student, reference, new, y_hat)
        expect(False, f"Its RMSE was about {error:.0f} HV.", mistake=cause)


@pytest.mark.promise
def test_fit_predict_needs_more_than_a_penalty(reference):
    """On every usable column, ridge regression is poor, and random folds flatter it."""
    X, y, sessions = records(reference)
    X = X[:, ~np.isin(reference.names, LATE)]
    honest = reference.tuning_curve(X, y, sessions, [1, 30])
    assert honest.min() > RMSE_LIMITS[1]
    assert reference.tuning_curve(X, y, np.arange(len(y)) % 5, [1])[0] < 0.85 * honest[0]


def test_error_report(student, reference, rng):
    """Gives the pooled RMSE and the spread, for sessions of unequal size and quality."""
    _, y, sessions, _ = small_table(rng, n_sessions=4)
    y_hat = rng.normal(y + 3, 4 + 6 * np.unique(sessions, return_inverse=True)[1])
    assert_close(
        student.error_report(y, y_hat, sessions),
        reference.error_report(y, y_hat, sessions),
        rtol=RTOL,
    )


def test_plot_residuals(student, reference):
    """Shows the residuals against the predictions, with a zero line and labels."""
    y = records(reference)[1][:40]
    y_hat = data.personal_rng("", "capstone/plot").normal(y, 12)
    drawing = student.plot_residuals(y, y_hat)
    expect(
        not drawing.has_points(y_hat, y_hat - y) and not drawing.has_points(y, y_hat - y),
        "The residuals are upside down.",
        mistake="sign_flipped",
    )
    expect(
        not drawing.has_points(y, y - y_hat),
        "The horizontal axis shows the measurements.",
        mistake="against_measured",
    )
    expect(not drawing.has_points(y - y_hat, y_hat), "The axes are swapped.", mistake="swapped")
    expect(
        drawing.has_markers(y_hat, y - y_hat),
        "The residuals are not drawn as markers against the predictions.",
        mistake="no_markers" if drawing.has_points(y_hat, y - y_hat) else None,
    )
    expect(drawing.has_hline(0), "The line at zero is missing.", mistake="no_zero_line", credit=0.5)
    expect(drawing.is_labelled(), "Label both axes.", credit=0.75)


def own_estimates(model, reference):
    """The honest estimates that the notebook offers, cheapest first."""
    X, y, sessions = records(reference)
    work, locked = reference.lock_away(sessions, 2)
    yield rmse(y[locked], model(X[work], y[work], sessions[work], X[locked]))
    for rows in (slice(None), work):
        yield rmse(y[rows], reference.out_of_session(model, X[rows], y[rows], sessions[rows]))


@pytest.mark.seconds(60)
def test_claimed_rmse(student, reference, answer, rng):
    """Your claim is true of your own model."""
    claim, model, new = float(answer.read(None)), in_use(student, reference), new_specimens(rng)
    error = rmse(new.y, model(*records(reference), new.X))
    seen = (
        f"You claimed {claim:.3g} HV, and your model's RMSE on new specimens was about {error:.0f} "
        "HV."
    )
    expect(error < np.std(new.y), f"{seen} That is no better than guessing the mean.")
    if LOWEST_CLAIM <= claim / error <= HIGHEST_CLAIM:
        return
    if any(
        claim == pytest.approx(own, rel=OWN_ESTIMATE_TOLERANCE)
        for own in own_estimates(model, reference)
    ):
        return
    expect(claim > error, seen, mistake="too_good")
    expect(not 0.4 < claim / error**2 < 2, seen, mistake="not_rooted")
    expect(False, seen, mistake="too_modest")


def test_bootstrap_rows(student, reference, rng):
    """Brings all the rows of a specimen, once for each time that it is drawn."""
    specimens = small_table(rng)[3]
    # These are drawn three times, twice and once; the first has more than one row.
    numbers, sizes = np.unique(specimens, return_counts=True)
    drawn = rng.permutation(np.repeat(numbers[np.argsort(-sizes)[[0, 1, -1, -2]]], [3, 2, 1, 1]))
    result = student.bootstrap_rows(specimens, drawn)
    expect(
        not isinstance(result, list | np.ndarray)
        or not any(isinstance(item, list | tuple | np.ndarray) for item in result),
        "The result is nested; expected one flat array of row indices.",
        mistake="not_joined",
    )
    rows = np.sort(as_indices(result, len(specimens)))
    expected = np.sort(reference.bootstrap_rows(specimens, drawn))
    if not np.array_equal(rows, expected):
        slips = {
            "repeats_lost": np.array_equal(rows, np.unique(expected)),
            "one_row_each": np.array_equal(np.sort(specimens[rows]), np.sort(drawn)),
            "left_out_rows": np.array_equal(rows, np.flatnonzero(~np.isin(specimens, drawn))),
        }
        slip = next((name for name, shown in slips.items() if shown), None)
        expect(False, "These are not the rows that the draws bring.", mistake=slip)


@pytest.mark.parametrize("finding", ["pair", "width", "reach"])
def test_conclusions(answer, finding):
    """The reading of '{finding}' is right."""
    answer.check(finding)
