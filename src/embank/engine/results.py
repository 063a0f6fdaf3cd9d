"""The result of grading one submission, as `--json` prints it and `autograded/` stores it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT: Literal[1] = 1
Status = Literal[
    "passed",
    "partial",
    "failed",
    "missing",
    "timeout",
    "crashed",
    "manual",
    "not_graded",
    "withheld",  # only in a try on the server
]


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Check(_Record):
    """One hidden test, as far as a student may know it."""

    title: str
    credit: float  # from 0 to 1
    message: str = ""


class ExerciseResult(_Record):
    status: Status
    score: float | None
    max_score: float
    mistake: str | None = None
    message: str = ""
    title: str = ""
    kind: str = "function"
    outcome: str = ""
    hints: dict[str, str] = Field(default_factory=dict)  # by the mistake's name
    see: dict[str, str] = Field(default_factory=dict)  # the paragraph of each hint that names one
    stood_in: list[str] = Field(default_factory=list)  # answers that the reference replaced
    checks: list[Check] = Field(default_factory=list)
    answer: str = ""
    example: str = ""  # how it fails on public data
    picture: str = ""  # an SVG sketch of what it drew
    behaviour: str = ""  # equal for wrong answers that give the same result on the public example
    comment: str = ""  # the marker's
    marked_by_hand: bool = False
    held: str | None = None  # why a person must decide this exercise


class Provenance(_Record):
    """What produced a result, for appeals."""

    file: str = ""
    submission: str = ""
    folder: str = ""  # all that was handed in with it
    grader: str = ""
    engine: str = ""
    seed: str = ""


class Result(_Record):
    student: str
    assignment: str
    status: Literal["graded", "not_graded"]
    reason: str | None = None
    held: str | None = None  # why a person must decide before this mark leaves the course
    score: float | None
    max_score: float
    sandbox: str
    notes: list[str] = []
    exercises: dict[str, ExerciseResult] = {}
    late_penalty: float = 0
    typed_id: str = ""
    provenance: Provenance = Provenance()
    machine_fault: bool = False  # worth trying again, though nothing has changed
    # A classic assignment's cells and outputs. They hold hidden tests, so no dump includes them.
    transcript: str = Field(default="", exclude=True)
    format: Literal[1] = FORMAT

    @classmethod
    def not_graded(
        cls, student: str, assignment: str, max_score: float, reason: str, sandbox: str
    ) -> "Result":
        return cls(
            student=student,
            assignment=assignment,
            status="not_graded",
            reason=reason,
            score=None,
            max_score=max_score,
            sandbox=sandbox,
        )

    @property
    def automatic_percent(self) -> float | None:
        """The share of the marks that need no person."""
        if self.score is None:
            return None
        automatic = [each for each in self.exercises.values() if each.kind != "written"]
        possible = sum(each.max_score for each in automatic)
        earned = sum(each.score or 0 for each in automatic)
        return round(100 * earned / possible, 6) if possible else 100

    @property
    def unmarked(self) -> list[str]:
        """The written answers that wait for a person."""
        return [
            name
            for name, each in self.exercises.items()
            if each.status == "manual" and not each.marked_by_hand
        ]

    def totalled(self) -> "Result":
        """With the status and score that its exercises add up to."""
        faults = {n: e.message for n, e in self.exercises.items() if e.status == "not_graded"}
        if not self.exercises:
            return self
        if faults:
            name, message = next(iter(faults.items()))
            others = f" Nor were {len(faults) - 1} more." if len(faults) > 1 else ""
            reason = self.reason or f"The exercise {name} was not graded. {message}{others}"
            return self.model_copy(update={"status": "not_graded", "reason": reason, "score": None})
        score = round(sum(each.score or 0 for each in self.exercises.values()), 4)
        held = " ".join(f"{n}: {e.held}" for n, e in self.exercises.items() if e.held) or None
        return self.model_copy(
            update={"status": "graded", "reason": None, "score": score, "held": held}
        )
