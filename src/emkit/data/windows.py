"""EELS spectra reduced to a table of window integrals, with the iron fraction as the target."""

from dataclasses import dataclass

import numpy as np

from .detector import shot_noise
from .eels import EDGES

_ABSENT_EDGES = ("Ti-L3", "V-L3", "Cr-L3", "Co-L3", "Ni-L3", "Cu-L3", "Zn-L3", "Ca-L3")
_BACKGROUND_SHARE = 0.12


@dataclass(frozen=True)
class WindowTable:
    """N spectra of (Fe, Mn, Mg) oxides, as D features each.

    Attributes:
        X: Fe-L3, Fe-L2 and Mn-L3 in background-subtracted counts, thickness as t/λ, then
            the irrelevant windows in counts, shape (N, D).
        y: The iron fraction of the cations, as X-ray analysis measured it, shape (N,).
        names: What each column of X is.
        groups: The specimen of each row, from 0, in order, shape (N,).
        iron: The true iron fraction, shape (N,).
        expected: X without measurement noise, shape (N, D).
        relevant: False for the windows that hold only noise, shape (D,).
    """

    X: np.ndarray
    y: np.ndarray
    names: tuple[str, ...]
    groups: np.ndarray
    iron: np.ndarray
    expected: np.ndarray
    relevant: np.ndarray


def window_table(
    rng: np.random.Generator,
    n_specimens: int = 8,
    per_specimen: int = 10,
    n_irrelevant: int = 0,
    dose: float = 80_000.0,
    label_noise: float = 0.03,
    gain_spread: float = 0.02,
) -> WindowTable:
    """Measure `per_specimen` spectra on each of several specimens.

    An edge's counts are proportional to concentration times thickness. So Fe-L3 and Fe-L2 are
    nearly collinear, and at equal counts a thicker spot holds a smaller fraction of iron.
    Manganese takes a varying share of the sites that iron leaves.

    Args:
        n_irrelevant: Windows at the edges of absent elements.
        dose: The Fe-L3 counts of a pure iron oxide, per unit t/λ.
        label_noise: The standard deviation of y about the true fraction.
        gain_spread: The relative spread of the beam current between specimens.
    """
    groups = np.repeat(np.arange(n_specimens), per_specimen)
    n = groups.size
    nominal = rng.permutation(np.linspace(0.25, 0.6, n_specimens))
    iron = np.clip(rng.normal(nominal[groups], 0.06), 0.05, 0.9)
    manganese = (1 - iron) * rng.uniform(0.3, 0.9, n)
    thickness = rng.uniform(0.38, 0.62, n)
    exposure = dose * thickness * rng.lognormal(0.0, gain_spread, n_specimens)[groups]

    shares = np.column_stack([iron, iron / EDGES["Fe"].ratio, manganese])
    signal = exposure[:, None] * shares
    background = _BACKGROUND_SHARE * exposure[:, None]
    counts = shot_noise(rng, signal + background) - background
    measured_thickness = rng.normal(thickness, 0.01)
    y = rng.normal(iron, label_noise)
    # Drawn last, so that adding windows leaves the other columns as they were.
    empty = shot_noise(rng, np.repeat(background, n_irrelevant, axis=1)) - background

    spare = [f"window {k + 1}" for k in range(len(_ABSENT_EDGES), n_irrelevant)]
    names = ("Fe-L3", "Fe-L2", "Mn-L3", "thickness", *_ABSENT_EDGES[:n_irrelevant], *spare)
    return WindowTable(
        X=np.column_stack([counts, measured_thickness, empty]),
        y=y,
        names=names,
        groups=groups,
        iron=iron,
        expected=np.column_stack([signal, thickness, np.zeros_like(empty)]),
        relevant=np.arange(len(names)) < 4,
    )
