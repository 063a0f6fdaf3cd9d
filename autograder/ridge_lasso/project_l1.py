"""The nearest point of the diamond."""

import numpy as np
import pytest

from embank.grader import assert_close, mistake, wrong_edits

from ._shared import soft


def check_projection(student, reference, w, t):
    assert_close(student.project_l1(w, t), reference.project_l1(w, t), rtol=0, atol=2e-4)


def weights_and_radius(rng):
    """Weights of both signs, and a radius at which the three largest survive."""
    sizes = rng.uniform([0.05, 0.4, 1.15, 2, 3, 4.5], [0.2, 0.7, 1.3, 2.5, 4, 6])
    radius = np.maximum(sizes - rng.uniform(1.45, 1.8), 0).sum()
    return rng.permutation(sizes * [1, -1, 1, -1, 1, -1]), radius


@pytest.mark.weight(2)
def test_project_l1_outside(student, reference, rng):
    """Finds the nearest point when some weights become zero, and when none do."""
    check_projection(student, reference, *weights_and_radius(rng))
    w = rng.uniform(0.2, 0.4, 3) * [1, -1, -1]
    check_projection(student, reference, w, 0.8 * np.abs(w).sum())


def test_project_l1_inside(student, reference, rng):
    """Leaves a point inside the ball alone, and moves one that is just outside."""
    w, _ = weights_and_radius(rng)
    check_projection(student, reference, w, np.abs(w).sum() + rng.uniform(1, 3))
    check_projection(student, reference, np.abs(w), np.abs(w).sum() - rng.uniform(0.1, 0.2))


def test_project_l1_edges(student, reference, rng):
    """Is right for equal weights, for a corner, and for a bound of 0."""
    a, b = rng.uniform([2, 0.3], [3, 0.8])
    check_projection(student, reference, np.array([a, 0, -a, b, a]), rng.uniform(1.2, 2))
    check_projection(student, reference, np.array([b, -a]), rng.uniform(0.3, 0.9))
    check_projection(student, reference, np.array([a, -b, 0]), 0.0)


# Other right answers


def project_l1(w, t):
    if np.abs(w).sum() <= t:
        return w
    low, high = 0, np.abs(w).max()
    for _ in range(25):
        theta = (low + high) / 2
        sizes = np.maximum(np.abs(w) - theta, 0)
        low, high = (theta, high) if sizes.sum() > t else (low, theta)
    return np.sign(w) * sizes


# Mistakes


def _theta(sizes, t):
    return np.max((np.cumsum(sizes) - t) / np.arange(1, len(sizes) + 1))


def _project(w, t):
    return soft(w, max(_theta(np.sort(np.abs(w))[::-1], t), 0))


wrong_edits(
    "project_l1",
    always_thresholded_by_radius=(
        "thresholds.max() -> t",
        "Your result is that of t itself as the threshold, even inside the ball. The bound t is "
        "the L1 norm that must remain, so search for the threshold that leaves this norm.",
    ),
    whole_excess=(
        "np.arange(1, len(w) + 1) -> 1",
        "Your result is that of subtracting the whole excess of the norm from every weight. The k "
        "weights that stay non-zero share that excess.",
    ),
    never_moved=(
        "w - np.clip(w, -theta, theta) -> w",
        "A point outside the ball comes back unchanged. Check your test for the inside, and print "
        "your threshold. If you use bisection, the threshold must rise while the norm is too "
        "large.",
    ),
)


@mistake(
    "project_l1",
    hint="You scale w towards the origin. That reaches the ball, but not at its nearest point, so "
    "use soft thresholding.",
)
def project_l1_rescaled(w, t):
    return w * min(1, t / np.abs(w).sum())


@mistake(
    "project_l1",
    hint="You scale every w to an L1 norm of t, which does not give the nearest point. Use soft "
    "thresholding, and only for a point outside the ball.",
)
def project_l1_always_rescaled(w, t):
    return w * t / np.abs(w).sum()


@mistake(
    "project_l1",
    hint="You return the nearest point of the L2 ball. This exercise limits the L1 norm.",
)
def project_l1_onto_disc(w, t):
    return w * min(1, t / np.linalg.norm(w))


@mistake(
    "project_l1",
    hint="You limit each weight separately to between −t and t. The constraint limits the sum of "
    "their absolute values.",
)
def project_l1_clipped(w, t):
    return np.clip(w, -t, t)


@mistake(
    "project_l1",
    hint="Your result is that of t itself as the threshold. The bound t is the L1 norm that must "
    "remain, so search for the threshold that leaves this norm.",
)
def project_l1_radius_as_threshold(w, t):
    return soft(w, t) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Your result is that of dividing the excess of the norm among all D weights, but a small "
    "weight reaches zero before it has lost its share. Which weights does your threshold count? "
    "If you sort, start with the largest.",
)
def project_l1_excess_shared_by_all(w, t):
    return soft(w, max(np.abs(w).sum() - t, 0) / len(w))


@mistake(
    "project_l1",
    hint="You move a point that is inside the ball out to its boundary. Such a point already "
    "satisfies the constraint, so check for that case first.",
)
def project_l1_inside_pushed_out(w, t):
    return soft(w, _theta(np.sort(np.abs(w))[::-1], t))


@mistake(
    "project_l1",
    hint="For a point outside the ball, your result has the right absolute values but no negative "
    "signs. Put the signs of w back.",
)
def project_l1_signs_lost_outside(w, t):
    return np.abs(_project(w, t)) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Your result is in sorted order. Use the sorted copy only to find the threshold, and "
    "apply the threshold to w.",
)
def project_l1_left_sorted(w, t):
    return _project(w, t)[np.argsort(-np.abs(w))] if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Some points outside the ball come back unchanged. Does your test for the inside add up "
    "the weights with their signs? The L1 norm adds their absolute values.",
)
def project_l1_signed_sum(w, t):
    return w if w.sum() <= t else _project(w, t)


@mistake(
    "project_l1",
    hint="Your result is that of a threshold computed from the weights with their signs. Do you "
    "sort and add up their absolute values?",
)
def project_l1_sorted_with_signs(w, t):
    return soft(w, _theta(np.sort(w)[::-1], t)) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="Some points outside the ball come back unchanged. Does your test for the inside use the "
    "L2 norm? This exercise limits the L1 norm.",
)
def project_l1_inside_by_l2(w, t):
    return w if np.linalg.norm(w) <= t else _project(w, t)


@mistake(
    "project_l1",
    hint="Some points outside the ball come back unchanged. Do you compare only single weights "
    "with t? The constraint limits the sum of all the absolute values.",
)
def project_l1_inside_by_largest(w, t):
    return w if np.abs(w).max() <= t else _project(w, t)


@mistake(
    "project_l1",
    hint="Some points outside the ball come back unchanged. Does your test for the inside add up "
    "the weights before it takes the absolute value? They can then cancel.",
)
def project_l1_inside_by_size_of_sum(w, t):
    return w if abs(w.sum()) <= t else _project(w, t)


@mistake(
    "project_l1",
    hint="Your small weights pass through zero and change their sign. Soft thresholding stops "
    "them at zero. [see soft_threshold]",
)
def project_l1_not_clipped(w, t):
    return w - np.sign(w) * max(_theta(np.sort(np.abs(w))[::-1], t), 0)


@mistake(
    "project_l1", hint="You return the threshold. Apply it to w, and return the resulting point."
)
def project_l1_threshold_returned(w, t):
    return _theta(np.sort(np.abs(w))[::-1], t) if np.abs(w).sum() > t else w


@mistake(
    "project_l1",
    hint="A point outside the ball comes back as all zeros. Print your threshold: is it too "
    "large? If you use bisection, it must fall while the norm is too small.",
)
def project_l1_bisection_reversed(w, t):
    return w * (np.abs(w).sum() <= t)
