"""Draw the pictures of docs/data.md into docs/images/: `python docs/make_data_pictures.py`."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from emkit import data

IMAGES = Path(__file__).parent / "images"
ENERGY = "Energy loss (eV)"


def show(ax, image, title, **style):
    ax.imshow(image, cmap="gray", **style)
    ax.set(title=title, xticks=[], yticks=[])


def eels(rng, axes):
    spectrum = data.eels_spectrum(rng)
    axes[0].plot(spectrum.energy, spectrum.counts, label="counts")
    axes[0].plot(spectrum.energy, spectrum.background, "--", label="background")
    axes[0].set(title="MnFe₂O₄", xlabel=ENERGY, ylabel="Counts", ylim=(0, None))
    for thickness in (0.2, 1.0, 2.0):
        spectrum = data.eels_spectrum(rng, thickness=thickness, dose=3000)
        axes[1].plot(spectrum.energy, spectrum.counts, label=f"t/λ = {thickness}")
    axes[1].set(title="Thickness", xlabel=ENERGY, ylabel="Counts")
    energy = data.energy_axis(700, 735, 300)
    for ion in ("Fe2+", "Fe3+"):
        axes[2].plot(energy, data.edge_profile(energy, ion), label=ion)
    axes[2].set(title="White lines", xlabel=ENERGY, ylabel="Relative intensity")


def unmixing(rng, axes):
    for ax, noise in zip(axes, ("gaussian", "poisson", "hot_pixels"), strict=True):
        problem = data.unmixing_problem(rng, noise)
        ax.plot(problem.energy, problem.y, ".", markersize=3, label="y")
        ax.plot(problem.energy, problem.expected, label="Xw")
        ax.set(title=noise, xlabel=ENERGY, ylabel="Counts")


def windows(rng, axes):
    table = data.window_table(rng)
    l3, l2, manganese, thickness = table.X.T
    axes[0].scatter(l3, l2, c=table.groups, cmap="tab10")
    axes[0].set(title="By specimen", xlabel="Fe-L3 (counts)", ylabel="Fe-L2 (counts)")
    dots = axes[1].scatter(l3, table.y, c=thickness)
    axes[1].set(xlabel="Fe-L3 (counts)", ylabel="Iron fraction")
    plt.colorbar(dots, label="t/λ")
    axes[2].scatter(manganese, table.y)
    axes[2].set(xlabel="Mn-L3 (counts)", ylabel="Iron fraction")


def haadf(rng, axes):
    lattice, particles = data.haadf_lattice(rng), data.haadf_particles(rng)
    show(axes[0], lattice.image, "SrTiO₃ [001], 3.1 nm across")
    show(axes[1], lattice.image, "Its defect mask")
    axes[1].contour(lattice.mask, [0.5], colors="C1")
    show(axes[2], particles.image, "Particles and mask, 19 nm across")
    axes[2].contour(particles.mask, [0.5], colors="C1")


def columns(rng, axes):
    table = data.column_classes(rng)
    for k, name in enumerate(table.classes):
        axes[0].scatter(*table.X[table.y == k, :2].T, label=name)
        axes[1].scatter(*table.X[table.y == k, 2:].T)
    axes[0].set(xlabel="Relative intensity", ylabel="Width (Å)")
    axes[1].set(xlabel="Ellipticity", ylabel="Shift (pm)")
    rare = data.column_table(rng)
    axes[2].hist([rare.score[rare.y == k] for k in (0, 1)], log=True, label=["pristine", "defect"])
    axes[2].set(title="2% defects", xlabel="Score", ylabel="Columns")


def diffraction(rng, axes):
    for ax, phase in zip(axes, data.PHASES, strict=True):
        show(ax, data.diffraction_pattern(rng, phase).image, phase, norm="asinh")


def phases(rng, axes):
    for ax, kind in zip(axes, data.PHASE_PROBLEMS, strict=True):
        table = data.phase_features(rng, kind)
        for label, phase in zip((-1, 1), table.phases, strict=True):
            ax.scatter(*table.X[table.y == label].T, label=phase)
        ax.set(title=kind, xlabel=table.names[0], ylabel=table.names[1])


def groups(rng, axes):
    crops, sessions = data.specimen_crops(rng), data.session_crops(rng)
    axes[0].scatter(*crops.X[:, 1:3].T, c=crops.groups, cmap="tab10")
    axes[0].set(title="Crops by specimen", xlabel="Feature 1", ylabel="Feature 2")
    for label, name in enumerate(("as cast", "annealed")):
        axes[1].scatter(*sessions.X[sessions.y == label][:, [0, 3]].T, label=name)
    axes[1].set(title="Eight sessions", xlabel="Mean (counts)", ylabel="Grain size (nm)")
    film = data.overlapping_crops(rng, n_crops=12)
    show(axes[2], film.image, "Two overlapping crops")
    for start, colour in zip(film.starts[3:5], ("C0", "C1"), strict=True):
        axes[2].axvspan(start, start + 32, fill=False, color=colour, linewidth=2)


def series(rng, axes):
    film = data.drifting_series(rng)
    axes[0].plot(film.times, film.X)
    axes[0].set(title="Drifting features", xlabel="Time (s)", ylabel="Arbitrary units")
    axes[1].plot(film.times, film.y)
    axes[1].set(title="Target", xlabel="Time (s)", ylabel="Transformed fraction")
    show(axes[2], data.pure_noise(rng).X[:, :80], "pure_noise, first 80 features")


def detector(rng, axes):
    clean = data.haadf_lattice(rng, cells=4, dose=20).expected
    show(axes[0], data.shot_noise(rng, clean), "Shot noise")
    show(axes[1], data.read_noise(rng, clean), "Read noise")
    show(axes[2], data.hot_pixels(rng, clean, 0.003).counts, "Hot pixels", vmax=2 * clean.max())


def calibration(rng, axes):
    grid = np.linspace(-5, 5, 200)
    settings = [("cubic", 1.0), ("cubic", 4.0), ("sine", 1.0)]
    for ax, (curve, noise) in zip(axes, settings, strict=True):
        points = data.calibration_curve(rng, noise=noise, curve=curve)
        ax.scatter(points.x, points.y)
        ax.plot(grid, data.true_response(grid, curve), "C1")
        ax.set(title=f"{curve}, noise {noise:g} nm", xlabel="Current (mA)", ylabel="Shift (nm)")


def save(draw) -> None:
    figure, axes = plt.subplots(1, 3, figsize=(10, 3), dpi=85, layout="constrained")
    draw(np.random.default_rng(0), axes)
    for ax in axes:
        if ax.get_legend_handles_labels()[0]:
            ax.legend()
    figure.canvas.draw()
    # A palette keeps the file small.
    picture = Image.fromarray(np.asarray(figure.canvas.buffer_rgba())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"data_{draw.__name__}.png")
    plt.close(figure)


if __name__ == "__main__":
    plt.switch_backend("agg")
    plt.rcParams.update({"font.size": 9, "lines.linewidth": 1, "lines.markersize": 3.5})
    spectra, images = (eels, unmixing, windows), (haadf, columns, diffraction, phases)
    for picture in (*spectra, *images, groups, series, detector, calibration):
        save(picture)
