"""Electron diffraction of the phases of steel: spot patterns, and features to classify."""

from dataclasses import dataclass

import numpy as np

from ._options import require_one_of
from .detector import shot_noise

# The lattice constants a and b in Å across the beam, and whether the cell is face-centred.
PHASES = {
    "ferrite": (2.866, 2.866, False),
    "austenite": (3.594, 3.594, True),
    "martensite": (2.850, 2.980, False),
}
PHASE_PROBLEMS = ("separable", "overlapping", "nonlinear")
_FIELD_OF_VIEW = 26.0  # 1/nm


@dataclass(frozen=True)
class Pattern:
    """A spot pattern along [100], with M spots.

    Attributes:
        image: The measurement in electrons per pixel, shape (S, S). The direct beam is central.
        expected: Its mean, shape (S, S).
        spots: (gx, gy) of each allowed reflection in 1/nm, shape (M, 2). gy runs along the rows.
        phase: A key of `PHASES`.
        pixel_size: In 1/nm.
    """

    image: np.ndarray
    expected: np.ndarray
    spots: np.ndarray
    phase: str
    pixel_size: float


@dataclass(frozen=True)
class PhaseTable:
    """Two features from each of N diffraction patterns of two phases.

    Attributes:
        X: The features in the units that `names` gives, shape (N, 2).
        Z: X with each column standardised, shape (N, 2).
        y: The true phase, −1 or +1, shape (N,).
        names: What each column of X is, with its unit.
        phases: The names of phase −1 and phase +1.
    """

    X: np.ndarray
    Z: np.ndarray
    y: np.ndarray
    names: tuple[str, str]
    phases: tuple[str, str]


def diffraction_pattern(
    rng: np.random.Generator, phase: str = "ferrite", size: int = 96, dose: float = 500.0
) -> Pattern:
    """Record a randomly rotated pattern, whose direct beam peaks at about `dose` electrons."""
    require_one_of("phase", phase, PHASES)
    a, b, face_centred = PHASES[phase]
    h, k = np.mgrid[-6:7, -6:7].reshape(2, -1)
    allowed = (h % 2 == 0) & (k % 2 == 0) if face_centred else (h + k) % 2 == 0
    g = 10 * (h / a + 1j * k / b)[allowed] * np.exp(1j * rng.uniform(0, np.pi / 2))
    g = g[np.abs(g) < _FIELD_OF_VIEW / 2 - 0.5]

    pixel_size = _FIELD_OF_VIEW / size
    axis = pixel_size * (np.arange(size) - size // 2)
    rows, columns = np.exp(
        -0.5 * ((axis[:, None] - np.array([g.imag, g.real])[:, None]) / 0.3) ** 2
    )
    strength = 1 / (1 + (np.abs(g) / 5.0) ** 2) ** 1.5
    diffuse = 0.02 / (1 + np.add.outer(axis**2, axis**2) / 9)
    expected = dose * ((rows * strength) @ columns.T + diffuse)
    spots = np.column_stack([g.real, g.imag])
    return Pattern(shot_noise(rng, expected), expected, spots, phase, pixel_size)


def phase_features(rng: np.random.Generator, kind: str = "separable", n: int = 80) -> PhaseTable:
    """Measure n patterns, half from each phase, in random order.

    Args:
        kind: "separable" is ferrite and austenite with a gap that a line always fits through.
            "overlapping" is the same at a lower dose, where the two clouds merge.
            "nonlinear" is austenite and martensite by their strain: martensite is strained in
            any direction, so it surrounds austenite and no line separates them.
    """
    require_one_of("kind", kind, PHASE_PROBLEMS)
    y = rng.permutation(np.where(np.arange(n) % 2 == 0, -1, 1))
    if kind == "nonlinear":
        angle = rng.uniform(0, 2 * np.pi, n)
        strain = np.where(y > 0, 2.2, 0.0)[:, None] * np.column_stack(
            [np.cos(angle), np.sin(angle)]
        )
        X = rng.normal(strain, 0.35)
        names, phases = ("axial strain (%)", "shear strain (%)"), ("austenite", "martensite")
    else:
        X = _ring_features(rng, y, separable=kind == "separable")
        names = ("first ring radius (1/nm)", "second ring intensity (counts)")
        phases = ("ferrite", "austenite")
    return PhaseTable(X, (X - X.mean(axis=0)) / X.std(axis=0), y, names, phases)


def _ring_features(rng: np.random.Generator, y: np.ndarray, separable: bool) -> np.ndarray:
    """The first rings are ferrite 110 and austenite 111; austenite has the stronger second ring."""
    ferrite = np.array([10 * np.sqrt(2) / PHASES["ferrite"][0], 1400.0])
    austenite = np.array([10 * np.sqrt(3) / PHASES["austenite"][0], 2200.0])
    # In these coordinates the phases sit at (−1, −1) and (1, 1).
    points = rng.normal(y[:, None], 0.55 if separable else 1.1, (y.size, 2))
    if separable:
        intrusion = np.maximum(0.3 - y * points.mean(axis=1), 0)
        points += (2 * y * intrusion)[:, None]
    return (ferrite + austenite) / 2 + points * (austenite - ferrite) / 2
