"""Calibration curves measured at few points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._options import require_one_of
from .detector import read_noise

CALIBRATION_CURVES = ("cubic", "sine")


@dataclass(frozen=True)
class Calibration:
    """The image shift that a deflector causes, at N settings.

    Attributes:
        x: The coil current in mA, between −5 and 5, shape (N,).
        y: The measured shift in nm, shape (N,).
        truth: The shift without noise, shape (N,).
        noise: The standard deviation of y about the truth, in nm.
    """

    x: np.ndarray
    y: np.ndarray
    truth: np.ndarray
    noise: float


def true_response(x: ArrayLike, curve: str = "cubic") -> np.ndarray:
    """Return the shift in nm at x mA: 7 − 8x − x²/2 + x³/2 ("cubic") or 15 sin(πx/5) ("sine")."""
    require_one_of("curve", curve, CALIBRATION_CURVES)
    x = np.asarray(x, dtype=float)
    return 7 - 8 * x - x**2 / 2 + x**3 / 2 if curve == "cubic" else 15 * np.sin(np.pi * x / 5)


def calibration_curve(
    rng: np.random.Generator,
    n: int = 20,
    noise: float = 1.0,
    curve: str = "cubic",
    x: ArrayLike | None = None,
) -> Calibration:
    """Measure `true_response` at n random currents, in random order, or at the given `x`."""
    currents = rng.uniform(-5.0, 5.0, n) if x is None else np.array(x, dtype=float)
    truth = true_response(currents, curve)
    return Calibration(currents, read_noise(rng, truth, noise), truth, noise)
