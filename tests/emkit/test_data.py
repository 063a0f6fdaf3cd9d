"""What every generator promises: repeatable, personal, and clear about a wrong option."""

import dataclasses

import numpy as np
import pytest

from emkit import data

GENERATORS = [
    data.calibration_curve,
    data.column_classes,
    data.column_table,
    data.diffraction_pattern,
    data.drifting_series,
    data.eels_spectrum,
    data.haadf_lattice,
    data.haadf_particles,
    data.overlapping_crops,
    data.phase_features,
    data.pure_noise,
    data.session_crops,
    data.specimen_crops,
    data.unmixing_problem,
    data.window_table,
]


def numbers(generator, seed):
    fields = dataclasses.astuple(generator(np.random.default_rng(seed)))
    return np.concatenate([field.ravel() for field in fields if isinstance(field, np.ndarray)])


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_seed_alone_decides_the_data(generator):
    first = numbers(generator, 1)
    assert np.isfinite(first).all()
    assert np.array_equal(first, numbers(generator, 1))
    assert not np.array_equal(first, numbers(generator, 2))


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_field_is_documented(generator):
    result = generator(np.random.default_rng(0))
    assert [f.name for f in dataclasses.fields(result) if f"{f.name}:" not in result.__doc__] == []


def draw(student_id, topic="erm"):
    return data.personal_rng(student_id, topic).random()


@pytest.mark.parametrize(
    "spellings", [("s17", " S17 ", "s17\n"), (17, "17", np.int64(17)), ("", "  ", None, ...)]
)
def test_spellings_of_one_id_give_the_same_data(spellings):
    assert len({draw(spelling) for spelling in spellings}) == 1


def test_other_ids_and_topics_give_other_data():
    assert len({draw("s17"), draw("s18"), draw(""), draw("s17", "svm"), draw("s1", "7erm")}) == 5


@pytest.mark.parametrize(
    ("generator", "wrong", "suggested"),
    [
        (data.unmixing_problem, {"noise": "gauss"}, "gaussian"),
        (data.unmixing_problem, {"elements": ["fe"]}, "Fe"),
        (data.eels_spectrum, {"composition": {"Au": 1.0}}, "Mn"),
        (data.diffraction_pattern, {"phase": "pearlite"}, "ferrite"),
        (data.phase_features, {"kind": "linear"}, "separable"),
        (data.calibration_curve, {"curve": "sin"}, "sine"),
    ],
)
def test_a_wrong_option_lists_the_right_ones(generator, wrong, suggested):
    with pytest.raises(ValueError, match=f"Choose from: .*{suggested}"):
        generator(np.random.default_rng(0), **wrong)
