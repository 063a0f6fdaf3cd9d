"""Hidden tests of the assignment `generalisation`."""

from collections import Counter

import numpy as np
import pytest

from embank.grader import as_array, as_folds, as_indices, as_items, as_number, assert_close, expect
from emkit import data

# Wide enough for single precision, and for fits by the normal equations.
RTOL = 1e-3


def calibration(rng, n, curve="cubic"):
    """Points in random order, spread out so that a fit to any part of them is well posed."""
    x = rng.permutation(np.linspace(-4.8, 4.8, n) + rng.uniform(-0.1, 0.1, n))
    return x, data.calibration_curve(rng, noise=3, curve=curve, x=x).y


def agree(student, reference, name, *arguments, rtol=RTOL):
    expected = getattr(reference, name)(*arguments)
    assert_close(getattr(student, name)(*arguments), expected, rtol=rtol)


def test_polynomial_features_values(student, reference, rng):
    """Holds the powers in rising order, for currents of both signs."""
    agree(student, reference, "polynomial_features", calibration(rng, 9)[0], 4, rtol=1e-5)


def test_polynomial_features_low_degrees(student, reference, rng):
    """Is right for the degrees 1 and 0."""
    x, _ = calibration(rng, 6)
    agree(student, reference, "polynomial_features", x, 1, rtol=1e-5)
    agree(student, reference, "polynomial_features", x, 0, rtol=1e-5)


def test_fit_polynomial_noisy(student, reference, rng):
    """Finds the least-squares weights of a noisy calibration, for the degrees 3, 1 and 0."""
    x, y = calibration(rng, 14)
    for degree in (3, 1, 0):
        agree(student, reference, "fit_polynomial", x, y + 10, degree)


def test_fit_polynomial_fewest_points(student, reference, rng):
    """Runs through every point when there are as many weights as points."""
    agree(student, reference, "fit_polynomial", *calibration(rng, 5), 4)


@pytest.mark.parametrize(("which", "position"), [("training", 0), ("validation", 1)])
def test_error_curves(student, reference, rng, which, position):
    """The {which} errors are right, for degrees in any order."""
    arguments = *calibration(rng, 13), *calibration(rng, 9), np.array([4, 0, 2])
    errors = as_items(student.error_curves(*arguments), 2)[position]
    expected = reference.error_curves(*arguments)[position]
    assert_close(errors, expected, rtol=RTOL, what=f"the array of {which} errors")


def test_plot_error_curves(student):
    """Shows both errors and the noise floor on a logarithmic axis, with labels and a legend."""
    degrees, noise = np.array([2, 3, 5, 7, 10]), 4.0
    train, val = np.array([88.0, 13, 10, 7, 1.5]), np.array([105.0, 19, 23, 34, 80])
    drawing = student.plot_error_curves(degrees, train, val, noise)
    if not drawing.has_points(degrees, train):
        by_position = drawing.has_points(np.arange(5), train)
        expect(not by_position, "The errors stand at 0, 1, 2, …", mistake="against_position")
        logged = any(drawing.has_points(degrees, log(train)) for log in (np.log, np.log10))
        expect(not logged, "The values drawn are logarithms.", mistake="logarithm_of_values")
        expect(False, "The training errors are not drawn against the degrees.")
    expect(drawing.has_points(degrees, val), "The validation errors are not drawn.")
    if not drawing.has_hline(noise**2):
        expect(
            not drawing.has_hline(noise),
            "The floor is too low.",
            mistake="floor_at_sigma",
            credit=0.5,
        )
        expect(False, "There is no horizontal line at the noise floor.", credit=0.5)
    expect(
        drawing.is_log("y"),
        "The error axis should be logarithmic.",
        mistake="linear_axis",
        credit=0.5,
    )
    expect(drawing.is_labelled(), "Label both axes.", mistake="unlabelled", credit=0.75)
    expect(
        drawing.has_legend(2), "Name the two curves in a legend.", mistake="no_legend", credit=0.75
    )


@pytest.mark.parametrize("coil", ["north", "east", "south", "west"])
def test_diagnose(answer, coil):
    """The verdict on '{coil}' is right."""
    answer.check(coil)


@pytest.mark.parametrize("step", ["prediction", "measurement", "product", "error"])
def test_decomposition(answer, step):
    """The step '{step}' is right."""
    follow = {"error": lambda own: "{prediction} + {measurement} - 2 * {product}".format_map(own)}
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize("part", ["bias_squared", "variance", "error"])
def test_refits_by_hand(answer, reference, part):
    """The value '{part}' is right."""
    follow = {"error": lambda own: own["bias_squared"] + own["variance"] + reference.four_noise**2}
    answer.check(part, follow=follow.get(part))


@pytest.mark.parametrize(("degree", "n_refits"), [(2, 3), (4, 1)])
def test_simulate_refits(student, reference, rng, degree, n_refits):
    """Measures anew for each of {n_refits} refit(s), and predicts on the grid."""
    x, grid = np.sort(calibration(rng, 8)[0]), np.sort(rng.uniform(-4, 4, 5))
    shifts = [data.calibration_curve(rng, noise=3, x=x).y for _ in range(n_refits)]
    asked = []

    def measure(currents):
        asked.append(np.asarray(currents))
        fresh = shifts[(len(asked) - 1) % n_refits]
        return fresh if np.shape(currents) == x.shape else np.zeros(np.shape(currents))

    result = as_array(student.simulate_refits(measure, x, grid, degree, n_refits))
    at_x = all(currents.shape == x.shape and np.allclose(currents, x) for currents in asked)
    expect(at_x, "`measure` should be called with the currents x.", mistake="measured_on_grid")
    expect(len(asked) != 1 or n_refits == 1, "`measure` was called once.", mistake="measured_once")
    expect(len(asked) == n_refits, "`measure` should be called once for each refit.")
    shape = f"The result has the shape {result.shape}; expected {(n_refits, grid.size)}."
    expect(result.shape != (grid.size, n_refits), shape, mistake="transposed")
    expect(result.shape != (n_refits, x.size), shape, mistake="predicted_at_x")

    def refits(degree):
        return np.array([reference.fit_predict(x, y, grid, degree) for y in shifts])

    if result.shape == (n_refits, grid.size) and not np.allclose(result, refits(degree), rtol=RTOL):
        others = (refits(other) for other in range(7) if other != degree)
        is_other = any(np.allclose(result, curves, rtol=1e-6) for curves in others)
        expect(not is_other, "The curves have the wrong degree.", mistake="fixed_degree")
    assert_close(result, refits(degree), rtol=RTOL)


def refitted_curves(rng, n_refits, n_points):
    """Curves that miss the truth on both sides, and scatter more at some points than at others."""
    truth = data.calibration_curve(rng, n_points).truth
    bias = rng.uniform(2, 6, n_points) * np.resize([1, -1, 1], n_points)
    return rng.normal(truth + bias, np.linspace(1, 4, n_points), (n_refits, n_points)), truth


@pytest.mark.parametrize(("which", "position"), [("squared bias", 0), ("variance", 1)])
def test_bias_variance(student, reference, rng, which, position):
    """The {which} is right."""
    arguments = refitted_curves(rng, 6, 11)
    value = as_items(student.bias_variance(*arguments), 2)[position]
    expected = reference.bias_variance(*arguments)[position]
    assert_close(value, expected, rtol=1e-4, what=f"the {which}")


def test_bias_variance_shapes(student, reference, rng):
    """Is right for as many refits as points, for a single point and for a single refit."""
    for shape in [(5, 5), (4, 1), (1, 7)]:
        arguments = refitted_curves(rng, *shape)
        expected = reference.bias_variance(*arguments)
        assert_close(student.bias_variance(*arguments), expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("step", ["bias", "variance", "slope", "best_c"])
def test_shrinkage(answer, step):
    """The step '{step}' is right."""
    follow = {
        "slope": lambda own: "diff({bias}^2 + {variance}, c)".format_map(own),
        "best_c": lambda own: own.zero_of(own["slope"], "c"),
    }
    answer.check(step, follow=follow.get(step))


@pytest.mark.parametrize(("which", "position"), [("training", 0), ("validation", 1)])
def test_learning_curve(student, reference, rng, which, position):
    """The {which} errors are right, up to the full training set."""
    arguments = *calibration(rng, 18), *calibration(rng, 12), 2, np.array([7, 11, 18])
    errors = as_items(student.learning_curve(*arguments), 2)[position]
    expected = reference.learning_curve(*arguments)[position]
    assert_close(errors, expected, rtol=RTOL, what=f"the array of {which} errors")


@pytest.mark.parametrize("step", ["train", "variance", "fresh", "noise"])
def test_optimism(answer, step):
    """The step '{step}' is right."""
    follow = {
        # A factor that is lost from both shares of the noise is one slip.
        "variance": lambda own: f"{own['train']} * p/(n - p)",
        "fresh": lambda own: f"{own['variance']} + sigma^2",
        "noise": lambda own: f"T * sigma^2/{own['train']}",
    }
    answer.check(step, follow=follow.get(step))


def test_more_data(answer):
    """Picks what more data would do."""
    answer.check()


def check_early_stopping(student, reference, rng, *cases):
    """Each case is a patience and the ranks of the errors, which follow a random run of records."""
    for patience, ranks in cases:
        lead = 20 + np.arange(rng.integers(2, 7))[::-1] if len(ranks) > 1 else []
        errors = 9 + np.concatenate([lead, ranks]) * rng.integers(2, 9) / 4
        agree(student, reference, "early_stopping", errors, patience)


def test_early_stopping_patience(student, reference, rng):
    """Waits out a bump, and stops before a later, lower dip."""
    bumpy = (3, [7, 9, 8, 5, 9, 7, 6, 8, 1, 2, 3])
    check_early_stopping(student, reference, rng, bumpy, (1, [5, 6, 2, 3]))


def test_early_stopping_edges(student, reference, rng):
    """Is right for equal errors, for a run that ends first, and for a single checkpoint."""
    cases = (2, [4, 4, 4, 3, 6]), (4, [3, 5, 4]), (2, [3, 2]), (1, [3])
    check_early_stopping(student, reference, rng, *cases)
    agree(student, reference, "early_stopping", 9 + rng.uniform(1, 2, 5).cumsum(), 2)


def split_of(student, n, n_val, n_test, seed):
    """The student's three sets, once they are known to be a partition of the right sizes."""
    sets = as_items(student.three_way_split(n, n_val, n_test, seed), 3)
    train, val, test = (as_indices(rows, n) for rows in sets)
    sizes, wanted = (len(train), len(val), len(test)), (n - n_val - n_test, n_val, n_test)
    message = f"The sets have {sizes} rows; expected {wanted}."
    expect(sizes != (wanted[0], n_test, n_val), message, mistake="held_out_sets_swapped")
    expect(n_test > 0 or len(test) < n, message, mistake="minus_zero")
    expect(sizes == wanted, message)
    repeats = any(len(set(rows)) < len(rows) for rows in (train, val, test))
    expect(not repeats, "A set holds a row twice.", mistake="with_replacement")
    expect(len({*train, *val, *test}) == n, "Some rows are in two sets.", mistake="sets_overlap")
    return set(train), set(val), set(test)


def test_three_way_split_sizes(student, rng):
    """Puts each row in one set, in the sizes asked for, even where a size is 0."""
    for n_val, n_test in [(17, 11), (0, 9), (8, 0)]:
        split_of(student, int(rng.integers(70, 90)), n_val, n_test, int(rng.integers(1000)))


def test_three_way_split_random(student, rng):
    """Draws every set at random, from the seed."""
    n, seed = int(rng.integers(90, 120)), int(rng.integers(1000))
    first, again, other = (split_of(student, n, 25, 20, s) for s in (seed, seed, seed + 1))
    in_one_block = any(max(rows) - min(rows) < len(rows) for rows in first)
    expect(not in_one_block, "A set is one block of neighbouring rows.", mistake="not_shuffled")
    expect(first == again, "The same seed gave two different splits.", mistake="unseeded")
    expect(first != other, "Two seeds gave the same split.", mistake="fixed_seed")
    expect(first[1] != other[1] and first[2] != other[2], "One set is the same for every seed.")


@pytest.mark.parametrize("job", ["report", "loss", "scaling", "second_try"])
def test_which_set(answer, job):
    """The points for '{job}' are the right ones."""
    answer.check(job)


def check_folds(student, n, k):
    result = as_items(student.kfold_indices(n, k), None)
    flat = len(result) == k and all(isinstance(f, np.ndarray) and f.ndim == 1 for f in result)
    expect(not flat, "Each fold is one list of rows; expected a pair.", mistake="no_pairs")
    halves = (half for pair in result for half in as_items(pair, 2, "each fold"))
    is_mask = any(np.size(half) and np.asarray(half).dtype == bool for half in halves)
    expect(not is_mask, "The folds are masks; expected row indices.", mistake="masks")
    folds = as_folds(result, n)
    case = f"With {n} rows and {k} folds,"
    expect(len(folds) <= k, f"{case} there are {len(folds)} pairs.", mistake="extra_fold")
    expect(len(folds) == k, f"{case} there are {len(folds)} pairs.")
    rows = list(range(n))
    trains, tests = ([sorted(pair[side]) for pair in folds] for side in (0, 1))
    held_out = Counter(row for test in tests for row in test)
    sizes = [len(test) for test in tests]

    swapped = k > 2 and sorted(sum(trains, [])) == rows and max(held_out.values(), default=0) > 1
    expect(not swapped, f"{case} the test sets are the large ones.", mistake="swapped")
    if max(held_out.values(), default=0) > 1:
        steps = zip(tests, tests[1:], strict=False)
        shared_ends = all(a and b and a[-1] == b[0] for a, b in steps)
        message = f"{case} a row is held out more than once."
        expect(not shared_ends, message, mistake="shared_boundary")
        expect(False, message, mistake="rows_held_out_twice")
    if len(held_out) < n:
        message = f"{case} {n - len(held_out)} row(s) are never held out."
        expect(set(sizes) != {n // k}, message, mistake="remainder_dropped")
        expect(False, message)
    if max(sizes) - min(sizes) > 1:
        message = f"{case} the test folds have the sizes {sizes}."
        expect(max(sizes) != n // k + n % k, message, mistake="remainder_in_one_fold")
        expect(max(sizes) != n // k + 1, message, mistake="size_rounded_up")
        expect(False, message)
    for train, test in zip(trains, tests, strict=True):
        overlap = set(train) & set(test)
        expect(not overlap, f"{case} a row is on both sides of a pair.", mistake="trains_on_test")
        complete = set(train + test) == set(rows)
        expect(complete, f"{case} a pair leaves out some rows.", mistake="train_incomplete")
        expect(len(train + test) == n, f"{case} a training set lists a row twice.")


def test_kfold_indices_even(student, rng):
    """Gives valid folds when k divides n."""
    check_folds(student, 4 * int(rng.integers(5, 9)), 4)


@pytest.mark.weight(2)
def test_kfold_indices_remainder(student, rng):
    """Shares out the rows that are left over."""
    check_folds(student, 5 * int(rng.integers(4, 8)) + 3, 5)
    check_folds(student, 7 * int(rng.integers(1, 4)) + 1, 7)


def test_kfold_indices_extremes(student, rng):
    """Gives valid folds for k = n and for k = 2."""
    n = int(rng.integers(7, 11))
    check_folds(student, n, n)
    check_folds(student, 2 * n + 1, 2)


@pytest.mark.parametrize(("kind", "degree"), [("consecutive", 3), ("shuffled and unequal", 2)])
def test_cross_validate(student, reference, rng, kind, degree):
    """Scores {kind} folds."""
    if kind == "consecutive":
        n, folds = 18, reference.kfold_indices(18, 3)
    else:
        n, order = 19, rng.permutation(19)
        folds = [(order[train], order[test]) for train, test in reference.kfold_indices(19, 4)]
    agree(student, reference, "cross_validate", *calibration(rng, n), degree, folds)


def check_choose_degree(student, reference, rng, *cases):
    """Each case is the best degree's s, and the mean scores. With k = 4 the margin is s/2."""
    calls = []
    for spread, means in cases:
        degrees = 2 + np.cumsum(rng.integers(1, 4, len(means)))
        spreads = np.where(np.equal(means, min(means)), spread, spread / 8)
        scores = np.array(means)[:, None] + np.outer(spreads, rng.permutation([1, 1, -1, -1]))
        calls.append((degrees, scores + rng.integers(5)))
    # Every call is made before any is judged: one chosen degree cannot tell mistakes apart.
    chosen = [as_number(student.choose_degree(*arguments)) for arguments in calls]
    for degree, arguments in zip(chosen, calls, strict=True):
        assert_close(degree, reference.choose_degree(*arguments), what="the degree")


def test_choose_degree_rule(student, reference, rng):
    """Takes the lowest degree within the limit, and none just outside it."""
    # The means step down so finely that the chosen degree shows where the limit was put.
    ladder = np.array([9, 5, 3.4, 2.6, 1.9, 1.5, 1.25, 1.06, 0.94, 0.8, 0.65, 0.55, 0.45, 0.3, 0.1])
    cases = [
        (s, [*(20 + ladder[skip:] * s / 2), 20, 20 + s / 8])
        for s, skip in [(3, 0), (0.5, 3), (6, 7)]
    ]
    check_choose_degree(student, reference, rng, *cases)


def test_choose_degree_edges(student, reference, rng):
    """Is right for a mean on the limit, behind a bump, and where the best degree stands alone."""
    cases = (4, [40, 12, 15, 10, 30]), (4, [40, 25, 10]), (4, [10, 11, 30])
    check_choose_degree(student, reference, rng, *cases)


@pytest.mark.parametrize("part", ["degree", "cv_mean", "cv_spread", "test_mse"])
def test_your_calibration(answer, reference, part):
    """The value '{part}' is right."""

    def for_own_degree(own):
        if own["degree"] not in reference.your_degrees:
            return None
        x, y, degree = reference.your_x, reference.your_y, int(own["degree"])
        scores = reference.your_scores[degree - 1]
        misses = reference.fit_predict(x, y, reference.your_test_x, degree) - reference.your_test_y
        values = {"cv_mean": scores.mean(), "cv_spread": scores.std()}
        return values.get(part, np.mean(misses**2))

    answer.check(part, follow=None if part == "degree" else for_own_degree)


def test_cv_claims(answer):
    """Picks the sound statements."""
    answer.check()


@pytest.mark.promise
def test_the_four_refits_have_bias_and_variance(reference):
    """The two parts differ, so swapping them shows."""
    parts = reference.refits_by_hand
    assert parts["variance"] > 3 and abs(parts["bias_squared"] - parts["variance"]) > 0.2


@pytest.mark.promise
def test_your_deflector_needs_a_curve(reference):
    """The rule picks a curve, which beats a line by far and predicts the test points."""
    result = reference.your_calibration
    assert result["degree"] >= 3
    assert result["cv_mean"] < reference.your_scores[0].mean() / 4
    assert result["test_mse"] < 15
