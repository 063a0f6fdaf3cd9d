"""Detectors, spectra, images and patterns obey the physics that they claim."""

import numpy as np
import pytest
from pytest import approx
from scipy import signal, stats

from emkit import data


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_shot_noise(counts, expected):
    """Within five standard errors, for counts that are not tiny."""
    z = (counts - expected) / np.sqrt(expected)
    assert np.array_equal(counts, counts.round())
    assert z.mean() == approx(0, abs=5 / np.sqrt(z.size))
    assert z.var() == approx(1, abs=8 / np.sqrt(z.size))


@pytest.mark.parametrize("dose", [0.5, 20, 5000])
def test_shot_noise_variance_equals_the_mean(rng, dose):
    counts = data.shot_noise(rng, np.full(100_000, dose))
    assert (counts.mean(), counts.var()) == approx((dose, dose), rel=0.03)


@pytest.mark.parametrize("brightness", [0, 1000])
def test_read_noise_ignores_the_brightness(rng, brightness):
    assert data.read_noise(rng, np.full(50_000, brightness), 4).std() == approx(4, rel=0.02)


def test_a_detector_adds_the_variances_of_shot_and_read_noise(rng):
    readout = data.detect(rng, np.full(100_000, 10), gain=2.5, sigma=5)
    assert readout.counts.mean() == approx(readout.expected[0], rel=0.01)
    assert readout.counts.var() == approx(2.5**2 * 10 + 5**2, rel=0.03)


@pytest.mark.parametrize(("fraction", "n_hot"), [(0, 0), (1e-6, 1), (0.01, 20)])
def test_only_the_marked_pixels_are_hot(rng, fraction, n_hot):
    flat = np.full((40, 50), 10.0)
    readout = data.hot_pixels(rng, flat, fraction)
    assert readout.hot.sum() == n_hot
    assert np.array_equal(readout.counts > 100, readout.hot)
    assert (readout.counts[~readout.hot] == 10).all() and (flat == 10).all()


@pytest.mark.parametrize(
    "generator",
    [data.eels_spectrum, data.haadf_lattice, data.haadf_particles, data.diffraction_pattern],
)
def test_measurements_carry_shot_noise(rng, generator):
    result = generator(rng, dose=3000)
    counts = result.counts if generator is data.eels_spectrum else result.image
    assert_shot_noise(counts, result.expected)
    assert generator(np.random.default_rng(0), dose=6000).expected == approx(2 * result.expected)


def test_the_pre_edge_window_gives_the_power_law(rng):
    spectrum = data.eels_spectrum(rng, {"Fe": 0.4}, exponent=3.4, dose=1e6)
    window = spectrum.energy < 650
    slope, _ = np.polyfit(np.log(spectrum.energy[window]), np.log(spectrum.counts[window]), 1)
    assert slope == approx(-3.4, abs=0.05)


@pytest.mark.parametrize(
    ("element", "lines"),
    [
        ("Ti", (456, 462)),
        ("Cr", (575, 584)),
        ("Mn", (640, 651)),
        ("Fe", (708, 721)),
        ("Ni", (855, 872)),
    ],
)
def test_white_lines_lie_at_their_tabulated_energies(element, lines):
    energy = data.energy_axis(400, 950, 5500)
    peaks, _ = signal.find_peaks(data.edge_profile(energy, element), prominence=0.05)
    assert energy[peaks] == approx(lines, abs=0.7)


def test_oxidation_shifts_iron_up_and_weakens_its_l2_line():
    energy = data.energy_axis(700, 730, 600)
    ferrous, ferric = data.reference_spectra(energy, ["Fe2+", "Fe3+"]).T
    assert energy[ferric.argmax()] - energy[ferrous.argmax()] == approx(1.7, abs=0.1)
    assert ferric[energy > 717].max() < ferrous[energy > 717].max()


def test_edges_peak_at_one_mean_free_path_and_sink_into_the_background(rng):
    spectra = [data.eels_spectrum(rng, thickness=t) for t in (0.3, 0.8, 1.0, 1.2, 2.0)]
    edges = np.array([(s.expected - s.background).sum() for s in spectra])
    assert edges.argmax() == 2
    assert (np.diff(edges / [s.background.sum() for s in spectra]) < 0).all()


def test_a_clean_mixture_gives_back_its_concentrations(rng):
    problem = data.unmixing_problem(rng, "none", background=True)
    assert np.linalg.lstsq(problem.X, problem.y, rcond=None)[0] == approx(problem.w)
    assert problem.w[:-1].sum() == approx(1)


@pytest.mark.parametrize(("noise", "kurtosis"), [("gaussian", 0), ("laplace", 3)])
def test_unmixing_noise_has_its_width_and_tails(rng, noise, kurtosis):
    problem = data.unmixing_problem(rng, noise, channels=100_000, sigma=2)
    residuals = problem.y - problem.expected
    assert residuals.std() == approx(2, rel=0.02)
    assert stats.kurtosis(residuals) == approx(kurtosis, abs=0.5)


def test_strontium_is_about_twice_as_bright_as_titanium_oxide(rng):
    lattice = data.haadf_lattice(rng, defect_fraction=0)
    above_floor = lattice.expected - lattice.expected.min()
    assert above_floor[18, 18] / above_floor[12, 12] == approx(2.1, abs=0.05)
    spacing = np.linalg.norm(lattice.positions[1] - lattice.positions[0]) * lattice.pixel_size
    assert spacing == approx(3.905)


def test_vacancies_are_dim_dopants_bright_and_both_masked(rng):
    lattice = data.haadf_lattice(rng)
    at_columns = tuple(lattice.positions.astype(int).T)
    pristine, vacancy, dopant = (
        lattice.expected[at_columns][lattice.labels == k] for k in range(3)
    )
    assert vacancy.max() < 0.7 * pristine.min() and dopant.min() > 1.3 * pristine.max()
    assert np.array_equal(lattice.mask[at_columns], lattice.labels > 0)


def test_a_particle_shines_in_proportion_to_its_volume(rng):
    images = [data.haadf_particles(rng, n_particles=1) for _ in range(4)]
    per_volume = [(p.expected - p.expected.min()).sum() / p.radii[0] ** 3 for p in images]
    assert per_volume == approx([per_volume[0]] * 4, rel=0.03)
    assert [p.mask.sum() for p in images] == approx([np.pi * p.radii[0] ** 2 for p in images], 0.08)


@pytest.mark.parametrize(("phase", "spacing"), [("ferrite", 2.027), ("austenite", 1.797)])
def test_the_first_spots_are_bcc_110_and_fcc_200(rng, phase, spacing):
    radii = np.sort(np.hypot(*data.diffraction_pattern(rng, phase).spots.T))
    assert 10 / radii[1:5] == approx([spacing] * 4, abs=0.002)


@pytest.mark.parametrize("phase", data.PHASES)
def test_a_pattern_obeys_friedels_law_and_is_bright_at_its_spots(rng, phase):
    pattern = data.diffraction_pattern(rng, phase)
    centred = pattern.expected[1:, 1:]
    assert centred == approx(centred[::-1, ::-1])
    columns, rows = (pattern.spots / pattern.pixel_size + 48).round().astype(int).T
    assert pattern.expected[rows, columns].min() > 10 * np.median(pattern.expected)
