"""Random generators that give each student their own data."""

import hashlib

import numpy as np


def personal_rng(student_id: object, topic: str) -> np.random.Generator:
    """Return a generator that depends on the student's id and the topic alone.

    Case and surrounding spaces in the id do not matter, and 17 is the same id as "17".
    A blank id, `None` or `...` gives the default data.
    """
    blank = student_id is None or student_id is Ellipsis
    name = "" if blank else str(student_id).strip().casefold()
    digest = hashlib.sha256(f"{name}\0{topic}".encode()).digest()
    return np.random.default_rng(int.from_bytes(digest, "big"))
