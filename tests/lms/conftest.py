"""A built course with one small assignment."""

import json
import shutil

import pytest

from embank.authoring.build import build_assignment
from embank.course import Course

SOLUTION = "return np.sum(counts) * 1.602e-19 / seconds"
MASTER = f'''# %% [markdown]
# # Beam current

# %% given="imports"
import numpy as np

from emkit import check

# %% [markdown] exercise="current" kind="function" points=9 outcome="erm"
# ### From counts to amperes

# %% answer="current"
def current(counts, seconds):
    """The mean current."""
    ### BEGIN SOLUTION
    {SOLUTION}
    ### END SOLUTION

# %% check="current"
check.function("current", check.example(np.array([1e19]), 2.0, gives=0.801))

# %% [markdown] exercise="why" kind="written" points=1 outcome="erm"
# ### Why does it matter?

# %% [markdown] answer="why"
# ### BEGIN SOLUTION
# The beam damages the specimen.
#
# Rubric:
# - 1: names the damage.
# ### END SOLUTION
'''
GRADER = '''from embank.grader import assert_close


def test_current(student, reference, rng):
    """Converts counts."""
    counts = rng.uniform(1e18, 1e19, size=5)
    assert_close(student.current(counts, 3.0), reference.current(counts, 3.0))
'''


@pytest.fixture(scope="session")
def _built_once(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("beam"))
    for path, text in ((course.master("beam"), MASTER), (course.grader("beam"), GRADER)):
        path.parent.mkdir()
        path.write_text(text)
    build_assignment(course, "beam")
    return course


@pytest.fixture
def beam(_built_once, tmp_path):
    return Course(shutil.copytree(_built_once.root, tmp_path / "course"))


@pytest.fixture
def solved_beam(beam):
    """The release, with both answers written."""
    text = beam.release_notebook("beam").read_text()
    stub = '"    raise NotImplementedError()"'
    assert stub in text
    return text.replace(stub, json.dumps(f"    {SOLUTION}")).replace("YOUR ANSWER HERE", "Damage.")
