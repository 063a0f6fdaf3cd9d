"""HAADF-STEM images with Z contrast, and the true masks of what is in them."""

from dataclasses import dataclass

import numpy as np

from .detector import shot_noise

Z_EXPONENT = 1.7
COLUMN_CLASSES = ("pristine", "vacancy", "dopant", "displaced")
_LATTICE_CONSTANT = 3.905  # Å, SrTiO3
_PROBE_SIGMA = 0.45  # Å
_Z_O, _Z_TI, _Z_SR, _Z_LA = 8, 22, 38, 57


@dataclass(frozen=True)
class Lattice:
    """SrTiO₃ along [001], with M strontium columns.

    Attributes:
        image: The measurement in electrons per pixel, shape (H, W).
        expected: Its mean, shape (H, W).
        mask: True within 1.2 Å of a defective column, shape (H, W).
        positions: (row, column) of each Sr column in pixels, shape (M, 2).
        labels: 0 pristine, 1 rich in vacancies (dim), 2 doped with La (bright), shape (M,).
        pixel_size: In Å.
    """

    image: np.ndarray
    expected: np.ndarray
    mask: np.ndarray
    positions: np.ndarray
    labels: np.ndarray
    pixel_size: float


@dataclass(frozen=True)
class Particles:
    """Round nanoparticles on a carbon film.

    Attributes:
        image: The measurement in electrons per pixel, shape (H, W).
        expected: Its mean, shape (H, W).
        mask: True inside a particle, shape (H, W).
        centres: (row, column) of each particle in pixels, shape (M, 2).
        radii: In pixels, shape (M,).
        pixel_size: In Å.
    """

    image: np.ndarray
    expected: np.ndarray
    mask: np.ndarray
    centres: np.ndarray
    radii: np.ndarray
    pixel_size: float


def column_brightness(*atomic_numbers: int) -> float:
    """Return the brightness of a column with these atoms in each cell, relative to Sr."""
    return sum((z / _Z_SR) ** Z_EXPONENT for z in atomic_numbers)


def _squared_distances(size: int, points: np.ndarray) -> np.ndarray:
    """From each of M points to each pixel, shape (M, size, size)."""
    rows, columns = (np.arange(size) - points.T[:, :, None]) ** 2
    return rows[:, :, None] + columns[:, None, :]


def haadf_lattice(
    rng: np.random.Generator,
    cells: int = 8,
    pixels_per_cell: int = 12,
    defect_fraction: float = 0.06,
    dose: float = 100.0,
) -> Lattice:
    """Image `cells` × `cells` unit cells. A pristine Sr column peaks `dose` above the floor."""
    size, pixel_size = cells * pixels_per_cell, _LATTICE_CONSTANT / pixels_per_cell
    labels = np.zeros(cells**2, dtype=int)
    defects = rng.permutation(labels.size)[: round(defect_fraction * labels.size)]
    labels[defects] = 1 + np.arange(defects.size) % 2
    by_label = np.array([1.0, 0.55, (1 + column_brightness(_Z_LA)) / 2])

    def probe(centres: np.ndarray) -> np.ndarray:
        return np.exp(
            -0.5 * ((np.arange(size)[:, None] - centres) * pixel_size / _PROBE_SIGMA) ** 2
        )

    centres = (np.arange(cells) + 0.5) * pixels_per_cell
    sr, ti = probe(centres), probe(np.arange(cells + 1) * pixels_per_cell)
    columns = sr @ by_label[labels].reshape(cells, cells) @ sr.T
    columns += column_brightness(_Z_TI, _Z_O) * np.outer(ti.sum(axis=1), ti.sum(axis=1))
    expected = dose * (0.12 + columns)

    positions = np.stack(np.meshgrid(centres, centres, indexing="ij"), axis=-1).reshape(-1, 2)
    nearest = _squared_distances(size, positions[defects]).min(axis=0, initial=np.inf)
    mask = nearest <= (1.2 / pixel_size) ** 2
    return Lattice(shot_noise(rng, expected), expected, mask, positions, labels, pixel_size)


def haadf_particles(
    rng: np.random.Generator, size: int = 96, n_particles: int = 6, dose: float = 30.0
) -> Particles:
    """Image spheres, whose brightness follows their thickness and so fades towards the rim.

    The film gives half of `dose`, and the middle of the largest possible sphere twice `dose` more.
    """
    largest = 0.1 * size
    radii = largest * rng.uniform(0.45, 1.0, n_particles)
    centres = rng.uniform(largest, size - largest, (n_particles, 2))
    depth = np.sqrt(np.maximum(radii[:, None, None] ** 2 - _squared_distances(size, centres), 0))
    expected = dose * (0.5 + 2 * depth.sum(axis=0) / largest)
    mask = (depth > 0).any(axis=0)
    return Particles(shot_noise(rng, expected), expected, mask, centres, radii, pixel_size=2.0)
