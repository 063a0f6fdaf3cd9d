"""Detector noise. Each kind can be used alone, on an array of any shape, in counts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Readout:
    """What a detector reports. Every field has the shape of the signal.

    Attributes:
        counts: The measurement, in counts.
        expected: Its mean without hot pixels, in counts.
        hot: True at the hot pixels.
    """

    counts: np.ndarray
    expected: np.ndarray
    hot: np.ndarray


def shot_noise(rng: np.random.Generator, expected: ArrayLike) -> np.ndarray:
    """Count electrons: whole numbers, as floats, whose mean and variance are `expected`."""
    return np.asarray(rng.poisson(np.asarray(expected, dtype=float)), dtype=float)


def read_noise(rng: np.random.Generator, signal: ArrayLike, sigma: float = 3.0) -> np.ndarray:
    """Add Gaussian noise of `sigma` counts, whatever the brightness."""
    return rng.normal(np.asarray(signal, dtype=float), sigma)


def hot_pixels(
    rng: np.random.Generator, signal: ArrayLike, fraction: float = 0.001, strength: float = 30.0
) -> Readout:
    """Make a fraction of the pixels, at least one unless it is 0, read far too high.

    Each gains between half and one and a half times `strength` times the mean signal.
    """
    expected = np.array(signal, dtype=float)
    n_hot = max(1, round(fraction * expected.size)) if fraction > 0 else 0
    hot = rng.permutation(expected.size).reshape(expected.shape) < n_hot
    counts = expected.copy()
    counts[hot] += strength * np.abs(expected).mean() * rng.uniform(0.5, 1.5, n_hot)
    return Readout(counts, expected, hot)


def detect(
    rng: np.random.Generator,
    electrons: ArrayLike,
    gain: float = 1.0,
    sigma: float = 3.0,
    hot_fraction: float = 0.0,
) -> Readout:
    """Record a mean number of `electrons` with shot noise, read noise and hot pixels.

    `gain` is in counts per electron. Away from hot pixels the variance is
    gain² · electrons + sigma².
    """
    counts = read_noise(rng, gain * shot_noise(rng, electrons), sigma)
    spiked = hot_pixels(rng, counts, hot_fraction)
    return Readout(spiked.counts, gain * np.asarray(electrons, dtype=float), spiked.hot)
