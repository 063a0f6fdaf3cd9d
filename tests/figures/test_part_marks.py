"""The independent parts of a figure are marked apart."""

import pytest

from embank.grader import expect, expect_each
from embank.grader.assertions import Failure


def test_each_part_keeps_its_share_and_names_its_mistake():
    with pytest.raises(Failure, match="No rim. No contact.") as caught:
        expect_each(
            (0.3, lambda: expect(False, "No rim.", "no_rim")),
            (0.2, lambda: expect(True, "No marker.", "unmarked")),
            (0.4, lambda: expect(False, "No contact.", "no_contact", credit=0.5)),
        )
    assert caught.value.credit == pytest.approx(0.4)
    assert caught.value.mistakes == ("no_rim", "no_contact")


def test_a_fault_of_the_grader_is_not_turned_into_a_mark():
    with pytest.raises(ZeroDivisionError):
        expect_each((0.5, lambda: expect(False, "No rim.")), (0.5, lambda: 1 / 0))
