"""A laboratory's hardness database, with the flaws that such a table collects."""

from dataclasses import dataclass

import numpy as np

_TEXTURES = 24
_HV_PER_GPA = 102.0
_NAMED = (
    "grain_size",
    "precipitate_fraction",
    "precipitate_count",
    "dislocation_density",
    "brightness",
    "strength",
    "pile_up",
)


@dataclass(frozen=True)
class Campaign:
    """N images of alloy specimens, several of each, as D features.

    Attributes:
        X: Shape (N, D). The capstone's laboratory log gives the unit of each column.
        y: The hardness of each row's specimen as it was entered, shape (N,).
        specimens: The specimen of each row, as a number, shape (N,).
        sessions: The date on which it was imaged, such as "2025-03-17", shape (N,).
        names: What each column of X is.
    """

    X: np.ndarray
    y: np.ndarray
    specimens: np.ndarray
    sessions: np.ndarray
    names: tuple[str, ...]


def hardness_campaign(
    rng: np.random.Generator,
    n_sessions: int = 10,
    per_session: int = 6,
    per_specimen: int = 4,
    flawed: bool = True,
) -> Campaign:
    """Image `per_session` fresh specimens each week, then indent them.

    With `flawed`, some rows are exported twice and some labels are in another unit.
    """
    n_specimens = n_sessions * per_session
    specimen = np.repeat(np.arange(n_specimens), per_specimen)
    session, n = specimen // per_session, specimen.size

    def spread(low: float, high: float) -> np.ndarray:
        """A designed series covers its range evenly."""
        return rng.permutation(np.linspace(low, high, n_specimens))[specimen]

    def shared(index: np.ndarray, columns: int) -> np.ndarray:
        return rng.normal(size=(index.max() + 1, columns))[index]

    def measured(values: np.ndarray, error: float) -> np.ndarray:
        return values * rng.lognormal(0.0, error, n)

    grain, fraction, density = np.exp(spread(0.0, 3.9)), spread(1.0, 8.0), np.exp(spread(-1.5, 2.5))
    hardness = 70 + 150 / np.sqrt(grain) + 9 * fraction + 22 * np.sqrt(density)
    hardness += 9 * shared(specimen, 1)[:, 0] + 2 * shared(session, 1)[:, 0]
    textures = shared(specimen, _TEXTURES) + 0.6 * shared(session, _TEXTURES)
    X = np.column_stack(
        [
            measured(grain, 0.06),
            measured(fraction, 0.06),
            measured(12 * fraction, 0.06),
            measured(density, 0.1),
            measured(900 * np.exp(0.2 * shared(session, 1)[:, 0]), 0.02),
            hardness * (3.0 + 0.04 * shared(specimen, 1)[:, 0]),
            measured(9e4 / hardness, 0.04),
            rng.normal(textures, 0.2),
        ]
    )
    rows, y = np.arange(n), hardness
    if flawed:
        in_gpa = np.isin(specimen, rng.choice(n_specimens, rng.integers(2, 6), replace=False))
        y = np.where(in_gpa, hardness / _HV_PER_GPA, hardness)
        again = rng.choice(n, rng.integers(n // 16, n // 6), replace=False)
        rows = rng.permutation(np.concatenate([rows, again]))
    numbers = 100 + rng.choice(5 * n_specimens, n_specimens, replace=False)
    dates = (np.datetime64("2025-03-03") + 7 * session).astype("U10")
    names = (*_NAMED, *(f"texture_{k + 1}" for k in range(_TEXTURES)))
    return Campaign(X[rows], y[rows], numbers[specimen[rows]], dates[rows], names)
