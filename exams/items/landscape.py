"""Convexity, curvature, conditioning and critical points."""

import numpy as np
from scipy import optimize

from embank.exams.items import (
    choice,
    choices,
    figure,
    formula,
    item,
    matrix,
    num,
    number,
    question,
    reference,
    require,
)
from emkit.forms import Formula

_KINDS = {
    "minimum": "A minimum needs every eigenvalue of the Hessian to be positive.",
    "maximum": "A maximum needs every eigenvalue of the Hessian to be negative.",
    "saddle": "A saddle needs eigenvalues of both signs.",
    "inconclusive": "The test fails only if an eigenvalue is zero.",
}


def _hessian(function, at):
    """By central differences, as a check that shares no algebra with the keys."""
    steps = 1e-3 * np.eye(len(at))
    return (
        np.array(
            [
                [
                    function(at + a + b)
                    - function(at + a - b)
                    - function(at - a + b)
                    + function(at - a - b)
                    for a in steps
                ]
                for b in steps
            ]
        )
        / 4e-6
    )


def _panel_choice(name, prompt, reasons, solution, points):
    """`reasons` says why each panel is wrong, and is empty for the right one."""
    panels = {f"Panel {letter}": why for letter, why in zip("ABCD", reasons, strict=True)}
    return choice(
        name,
        prompt,
        min(panels, key=panels.get),
        wrong=[(panel, why) for panel, why in panels.items() if why],
        shuffle=False,
        solution=solution,
        points=points,
    )


@item(outcome="landscape", difficulty="easy", minutes=3)
def critical_point_kind(rng):
    """What kind of critical point?"""
    a, d = rng.integers(1, 7, size=2) * rng.choice([-1, 1])
    b = rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
    H = np.array([[a, b], [b, d]])
    kind = reference("optimisation").classify_critical_point(H)
    determinant = a * d - b**2
    require(determinant != 0)
    return question(
        f"The gradient of a loss vanishes at a point where its Hessian is $H = {matrix(H)}$.",
        number(
            "determinant",
            "What is the product of the eigenvalues?",
            determinant,
            integer=True,
            wrong=[
                (a * d, "The diagonal entries are the eigenvalues only if the others are zero.")
            ],
            solution=f"It is the determinant, ${a * d} - {b**2}$.",
            check=lambda: np.linalg.eigvalsh(H).prod(),
        ),
        choice(
            "kind",
            "What does the second-derivative test say?",
            kind,
            wrong=[(other, why) for other, why in _KINDS.items() if other != kind],
            solution=f"The eigenvalues have the product ${determinant}$ and the sum ${a + d}$. A "
            "negative product means opposite signs; otherwise both have the sign of the sum.",
            check=lambda: "saddle" if determinant < 0 else ("minimum" if a > 0 else "maximum"),
        ),
    )


@item(outcome="landscape", difficulty="easy", minutes=2)
def which_losses_are_convex(rng):
    """Convex or not?"""
    convex = [
        ("A linear model with the Huber loss", "A convex loss of a linear function is convex."),
        ("A linear model with the MAE", "A kink does not spoil convexity."),
        ("A linear model with an L1 penalty and the MSE", "A sum of convex terms is convex."),
        (
            "A cubic polynomial in $x$ with the MSE",
            "It is linear in its weights, which is what counts.",
        ),
    ]
    others = [
        ("A two-layer network with the MSE", "Swapping hidden units gives separate, equal minima."),
        ("A peak of unknown position with the MSE", "Far from the peak, the loss is a plateau."),
        ("A sine of unknown frequency with the MAE", "The loss has a dip near many frequencies."),
        (
            "A linear model with a capped squared loss",
            "A loss that levels off lies above its chords.",
        ),
    ]
    count = rng.integers(2, 4)
    return question(
        "A convex loss has no local minimum that is not also global.",
        choices(
            "convex",
            "Which of these are convex in their parameters, for any data?",
            [convex[i] for i in rng.permutation(4)[:count]],
            wrong=[others[i] for i in rng.permutation(4)[: 5 - count]],
            solution="The prediction must be linear in the parameters, and the loss and penalty "
            "convex.",
        ),
    )


@item(outcome="landscape", difficulty="easy", minutes=2, practice=True)
def spot_the_convex_curve(rng):
    """Convexity by eye"""
    w = np.linspace(-3, 3, 301)
    u = w - rng.uniform(-0.7, 0.7)
    convex = [
        np.abs(u) + 0.5 * u,
        np.maximum(np.abs(u) - 1, 0) ** 2,
        np.maximum(-2 * u, 0.4 * u**2),
    ]
    curves = [
        (convex[rng.integers(3)], ""),
        (
            1 - np.exp(-(u**2)),
            "It has one minimum, but a chord from there to the plateau passes under it.",
        ),
        (
            (w**2 - 3) ** 2 + rng.uniform(1, 3) * (w + 3),
            "A chord between its two dips passes under the hump.",
        ),
        (np.sqrt(np.abs(u)), "Each branch bends downwards, so it lies above its chords."),
    ]
    curves = [curves[index] for index in rng.permutation(4)]

    def draw(axes):
        for ax, letter, (loss, _) in zip(axes, "ABCD", curves, strict=True):
            ax.plot(w, loss)
            ax.set(title=letter, xlabel="$w$", yticks=[])
        axes[0].set_ylabel("Loss")

    return question(
        "The panels show four losses of one weight.",
        _panel_choice(
            "panel",
            "Which is convex?",
            [why for _, why in curves],
            "No chord of a convex curve passes under it. Kinks and flat stretches are allowed.",
            2,
        ),
        figure=figure(draw, "Four curves of loss against a weight", panels=4, height=4),
    )


@item(outcome="landscape", difficulty="easy", minutes=3)
def condition_from_contours(rng):
    """Conditioning from a contour"""
    short = int(rng.choice([1, 2]))
    long = int(rng.choice([3, 4, 5, 6]))
    axes_lengths = rng.permutation([short, long])
    flat = int(axes_lengths.argmax()) + 1

    def draw(ax):
        angle = np.linspace(0, 2 * np.pi, 200)
        for scale, width in ((1, 1.8), (2 / 3, 0.6), (1 / 3, 0.6)):
            ax.plot(
                *(scale * axes_lengths[:, None] * [np.cos(angle), np.sin(angle)]), "k-", lw=width
            )
        ax.set(xlabel="$w_1$", ylabel="$w_2$", xticks=range(-6, 7), yticks=range(-6, 7), aspect=1)
        ax.set(xlim=(-6.5, 6.5), ylim=(-6.5, 6.5))
        ax.grid(True)

    return question(
        "The figure shows contours of a quadratic loss. The bold one crosses both axes at whole "
        "numbers.",
        number(
            "kappa",
            "What is the condition number of the Hessian?",
            (long / short) ** 2,
            points=2,
            wrong=[
                (
                    long / short,
                    "That is the ratio of the axes. The loss grows with the square of the "
                    "distance.",
                )
            ],
            solution=r"On a contour $\lambda w^2$ is the same along both axes, so "
            rf"$\kappa = ({long}/{short})^2$.",
            check=lambda: np.linalg.cond(
                _hessian(lambda w: np.sum((w / axes_lengths) ** 2), np.zeros(2))
            ),
        ),
        choice(
            "slow",
            "Along which weight does gradient descent with a small rate converge more slowly?",
            f"$w_{flat}$",
            shuffle=False,
            wrong=[
                (
                    f"$w_{3 - flat}$",
                    "That direction is steep: it limits the rate, but converges first.",
                )
            ],
            solution="The long axis has the small curvature, and so the small gradient.",
        ),
        figure=figure(draw, "Three nested ellipses on a grid", width=9, height=8),
    )


@item(outcome="landscape", difficulty="medium", minutes=4)
def chord_test(rng):
    """A chord"""
    c = int(rng.choice([4, 6, 8, 10]))
    left, right = -int(rng.integers(1, 3)), int(rng.integers(1, 4))
    middle = (left + right) / 2

    def loss(w):
        return w**4 - c * w**2

    chord = (loss(left) + loss(right)) / 2
    require(abs(chord - loss(middle)) > 0.5 and chord and middle)
    verdicts = {
        "It shows that the loss is not convex.": "That needs a chord that passes under the curve.",
        "It leaves open whether the loss is convex.": "One chord under the curve settles it.",
        "It shows that the loss is convex everywhere.": "One chord cannot speak for all chords.",
    }
    verdict = list(verdicts)[int(chord > loss(middle))]
    return question(
        f"A loss is $L(w) = w^4 - {c}w^2$. Draw its chord from $w = {left}$ to $w = {right}$.",
        number(
            "chord",
            "How high is the chord at its midpoint?",
            chord,
            wrong=[(loss(middle), "That is the curve. The chord is straight.")],
            solution=f"It is the mean of the ends, ${loss(left)}$ and ${loss(right)}$.",
            check=lambda: np.interp(
                middle, [left, right], np.polyval([1, 0, -c, 0, 0], [left, right])
            ),
        ),
        number(
            "curve",
            "How high is the loss at the same $w$?",
            loss(middle),
            solution=f"Put in $w = {num(middle)}$.",
            check=lambda: np.polyval([1, 0, -c, 0, 0], middle),
        ),
        choice(
            "verdict",
            "What does this comparison alone tell you?",
            verdict,
            points=2,
            wrong=[(other, why) for other, why in verdicts.items() if other != verdict],
            solution="A chord under the curve disproves convexity. A chord above it proves "
            "nothing.",
        ),
    )


@item(outcome="landscape", difficulty="medium", minutes=5)
def units_and_conditioning(rng):
    """Units change the landscape"""
    spreads = np.array([rng.choice([10, 20, 30, 50]), rng.choice([0.5, 1, 2])])
    X = spreads * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    curvatures = np.diag(_hessian(lambda w: np.mean((X @ w) ** 2), np.zeros(2)))
    return question(
        "A linear model is fitted by the MSE to two centred, uncorrelated features. The thickness "
        f"has the standard deviation {num(spreads[0])} nm, and an edge ratio has "
        f"{num(spreads[1])}.",
        number(
            "steep",
            "What is the larger eigenvalue of the Hessian?",
            2 * spreads[0] ** 2,
            wrong=[
                (spreads[0] ** 2, "Differentiating the square twice leaves a factor 2."),
                (2 * spreads[0], "The Hessian holds variances, not standard deviations."),
            ],
            solution=r"$H = \frac{2}{N} X^\top X$ is diagonal here, with twice each variance.",
            check=curvatures.max,
        ),
        number(
            "kappa",
            "What is the condition number?",
            (spreads[0] / spreads[1]) ** 2,
            follow=f"steep/{2 * spreads[1] ** 2}",
            wrong=[
                (
                    spreads[0] / spreads[1],
                    "That is the ratio of standard deviations, not of variances.",
                )
            ],
            solution=f"The smaller eigenvalue is {num(2 * spreads[1] ** 2)}.",
            check=lambda: np.linalg.cond(X.T @ X),
        ),
        choice(
            "cure",
            "What does standardising both features do?",
            "It rounds the contours, and the best predictions stay the same.",
            points=2,
            wrong=[
                (
                    "It rounds the contours, and the lowest training error falls.",
                    "The weights absorb any scale, so the same predictions are available.",
                ),
                (
                    "It makes the loss convex, which it was not in the old units.",
                    "The MSE of a linear model is convex in any units.",
                ),
                (
                    "It leaves the contours alone, and only moves their centre.",
                    "Both curvatures become 2.",
                ),
            ],
            solution=r"Both variances become 1, so $\kappa = 1$. Only the units of the weights "
            "change.",
        ),
    )


@item(outcome="landscape", difficulty="medium", minutes=4)
def points_on_a_landscape(rng):
    """Reading a landscape"""
    reach = rng.uniform(1.2, 1.7)
    turn = rng.uniform(-0.6, 0.6) + rng.choice([0, np.pi / 2])
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    places = np.array([[0, 0], [0, reach], [0, -reach], [1.4, 0.4]]) @ rotation.T
    saddle, low, other_low, slope = rng.permutation(list("ABCD")).tolist()

    def draw(ax):
        grid = np.stack(np.meshgrid(*[np.linspace(-2.6, 2.6, 90)] * 2), axis=-1)
        u, v = np.moveaxis(grid @ rotation, -1, 0)
        loss = u**2 + 2 * ((v / reach) ** 2 - 1) ** 2
        lines = ax.contour(
            grid[..., 0], grid[..., 1], loss, [0.5, 1.2, 2, 3, 5, 8], colors="0.45", linewidths=0.7
        )
        ax.clabel(lines, [0.5, 3, 5, 8], fontsize=6)
        for letter, place in zip((saddle, low, other_low, slope), places, strict=True):
            ax.plot(*place, "ko")
            ax.annotate(letter, place, xytext=(4, 2), textcoords="offset points", weight="bold")
        ax.set(xlabel="$w_1$", ylabel="$w_2$", aspect=1)

    at_minimum = "Closed contours surround it, and the loss rises in every direction."
    return question(
        "The figure shows contours of a loss, with four marked points.",
        choice(
            "saddle",
            "Which point is a saddle?",
            f"Point {saddle}",
            shuffle=False,
            points=2,
            wrong=[
                (f"Point {low}", at_minimum),
                (f"Point {other_low}", at_minimum),
                (f"Point {slope}", "It lies on a slope, where the gradient is not zero."),
            ],
            solution="At a saddle a contour crosses itself: the loss rises one way and falls the "
            "other.",
        ),
        choice(
            "start",
            "Training starts exactly on the saddle. What happens?",
            "Full-batch descent stays, but minibatch noise can leave.",
            points=2,
            wrong=[
                (
                    "Full-batch descent leaves, because the curvature is negative.",
                    "The step follows the gradient, which is zero whatever the curvature.",
                ),
                (
                    "Full-batch descent leaves if its learning rate is raised.",
                    "Any multiple of a zero gradient is zero.",
                ),
                (
                    "Neither can leave, since no direction leads downhill.",
                    "One direction does, as soon as something nudges the weights.",
                ),
            ],
            solution="The full gradient is zero, but a minibatch's is not. A small nudge then "
            "grows along the falling direction.",
        ),
        figure=figure(draw, "Contours with four lettered points", width=8, height=7),
    )


@item(outcome="landscape", difficulty="medium", minutes=4, practice=True)
def where_it_is_convex(rng):
    """Convex in part"""
    a, b = int(rng.integers(1, 4)), int(rng.choice([6, 12, 18, 24, 36]))
    return question(
        f"A loss is $L(w) = {a if a > 1 else ''}w^4 - {b}w^2 + {rng.integers(2, 9)}w$.",
        formula(
            "curvature",
            "Give its second derivative.",
            f"{12 * a} w^2 - {2 * b}",
            Formula("w"),
            points=2,
            check=lambda: f"diff(diff({a} w^4 - {b} w^2, w), w)",
            wrong=[(f"{4 * a} w^2 - {2 * b}", "Each differentiation brings down a power.")],
            solution=f"The first derivative is ${4 * a}w^3 - {2 * b}w$ plus a constant. "
            "Differentiate again.",
        ),
        number(
            "edge",
            "Beyond which $|w|$ does the loss curve upwards?",
            (b / (6 * a)) ** 0.5,
            points=2,
            follow="sqrt(-subs(curvature, w, 0)/(subs(curvature, w, 1) - subs(curvature, w, 0)))",
            wrong=[((b / (2 * a)) ** 0.5, "That sets a slope to zero, not the curvature.")],
            solution=f"The second derivative changes sign at $w^2 = {2 * b}/{12 * a}$.",
            check=lambda: np.roots(np.polyder([a, 0, -b, 0, 0], 2)).max(),
        ),
    )


@item(outcome="landscape", difficulty="hard", minutes=7)
def escape_from_the_saddle(rng):
    """Leaving a saddle"""
    a, root = int(rng.integers(2, 6)), int(rng.choice([2, 3, 4]))
    half = root**2 / 2
    eta, power = float(rng.choice([0.02, 0.05, 0.1])), int(rng.choice([5, 6, 8]))
    growth = 1 + eta * root**2

    def steps_by_simulation():
        w, steps = 10.0**-power, 0
        while w < 0.01:
            w, steps = w - eta * (w**3 - 2 * half * w), steps + 1
        return steps

    exact = (power - 2) * np.log(10) / np.log(growth)
    require(0.15 < exact % 1 < 0.85)
    return question(
        f"The loss $L = {a}w_1^2 - {num(half)}w_2^2 + w_2^4/4$ has a saddle at the origin.",
        number(
            "minimum",
            "At which positive $w_2$ does it have a minimum?",
            root,
            points=2,
            wrong=[
                (root**2, "That is $w_2^2$."),
                (half**0.5, "The derivative of $w_2^2$ has a factor 2."),
            ],
            solution=f"The slope $w_2^3 - {root**2}w_2$ vanishes at $w_2^2 = {root**2}$.",
            check=lambda: (
                optimize.minimize_scalar(lambda w: w**4 / 4 - half * w**2, bounds=(0, 9)).x
            ),
        ),
        number(
            "growth",
            rf"Near the origin, by what factor does a gradient step with $\eta = {eta}$ multiply "
            "$w_2$?",
            growth,
            points=2,
            wrong=[
                (2 - growth, "The curvature is negative, so a step leads away from the origin.")
            ],
            solution=rf"The cubic term is negligible, so the factor is $1 + {root**2}\eta$.",
            check=lambda: (
                1 - eta * _hessian(lambda w: w[0] ** 4 / 4 - half * w[0] ** 2, np.zeros(1))[0, 0]
            ),
        ),
        number(
            "steps",
            f"Noise leaves $w_2 = 10^{{-{power}}}$. After how many steps does $w_2$ first exceed "
            "0.01?",
            np.ceil(exact),
            integer=True,
            points=2,
            wrong=[(np.floor(exact), "After that many steps it is still just below.")],
            solution=f"${num(growth)}^n > 10^{power - 2}$ needs $n > {num(exact)}$. All that time "
            "the loss looks like a plateau.",
            check=steps_by_simulation,
        ),
    )


@item(outcome="landscape", difficulty="hard", minutes=7)
def collinear_valley(rng):
    """A valley that standardising leaves"""
    rho = float(rng.choice([0.6, 0.75, 0.8, 0.9, 0.95, 0.96, 0.98]))
    lam = float(rng.choice([0.1, 0.2, 0.25, 0.5]))
    H = 2 * np.array([[1, rho], [rho, 1]])
    return question(
        f"The Fe-L3 and Fe-L2 windows are standardised, and their correlation is {rho}. The "
        f"Hessian of the MSE is then $H = {matrix(H)}$.",
        number(
            "large",
            "What is its larger eigenvalue?",
            2 * (1 + rho),
            wrong=[(2, "The diagonal gives the eigenvalues only for uncorrelated features.")],
            solution="$H$ multiplies $(1, 1)$ by the sum of a row.",
            check=lambda: np.linalg.eigvalsh(H)[1],
        ),
        number(
            "small",
            "What is its smaller eigenvalue?",
            2 * (1 - rho),
            follow="4 - large",
            solution="$H$ multiplies $(1, -1)$ by the difference within a row.",
            check=lambda: np.linalg.eigvalsh(H)[0],
        ),
        choice(
            "valley",
            "Along which direction does the valley's floor run?",
            "$(1, -1)$",
            points=2,
            wrong=[
                (
                    "$(1, 1)$",
                    "Raising both weights changes the predictions most: that is the steep wall.",
                ),
                ("$(1, 0)$", "A valley follows an axis only if the features are uncorrelated."),
                ("$(0, 1)$", "By symmetry, neither weight alone is special."),
            ],
            solution="Trading one weight for the other hardly changes the predictions.",
        ),
        number(
            "kappa",
            rf"You add the penalty ${lam}\,\|w\|^2$. What is the condition number now?",
            (1 + rho + lam) / (1 - rho + lam),
            points=2,
            follow=f"(large + {2 * lam})/(small + {2 * lam})",
            wrong=[
                (
                    (2 + 2 * rho + lam) / (2 - 2 * rho + lam),
                    r"The Hessian of $\lambda \|w\|^2$ is $2\lambda I$.",
                ),
                ((1 + rho) / (1 - rho), "That is the condition number without the penalty."),
            ],
            solution=f"Both eigenvalues rise by {num(2 * lam)}, which helps the small one far "
            "more.",
            check=lambda: np.linalg.cond(
                _hessian(lambda w: w @ H @ w / 2 + lam * w @ w, np.zeros(2))
            ),
        ),
    )
