"""A simulated class, whose answers come from the reference, the alternatives and the mistakes."""

import json
import random
from datetime import UTC, datetime, timedelta

from emkit.notebook.outline import FUNCTION_KINDS

from ..course import Course
from ..files import write_atomically
from ..grader.answer_key import AnswerKey
from ..grader.mistakes import Mistake
from .samples import Samples


class Simulation:
    def __init__(self, course: Course, assignment: str) -> None:
        self.course = course
        self.assignment = assignment
        self.samples = Samples(AnswerKey(course, assignment))
        self.exercises = self.samples.exercises

    def answers(self, student: str, skill: float) -> dict[str, str]:
        """`skill` is the chance of a right answer. The rest are mistaken, and a few are blank."""
        draw = random.Random(f"{self.assignment}/{student}")
        answers = {}
        for name, exercise in self.exercises.items():
            is_right = draw.random() < skill
            if not is_right and draw.random() < 0.15:
                continue
            if exercise.kind == "written":
                answers[name] = f"This is the simulated answer of {student}."
            else:
                wrong = None if is_right else self._mistaken(name, student, draw)
                answers[name] = wrong or self._right(name, student, draw)
        return answers

    def hand_in(self, student: str, answers: dict[str, str], *, messy: bool = False) -> None:
        notebook, name = self.samples.notebook(answers, student), self.assignment
        if messy:
            cells = [
                {key: value for key, value in cell.items() if key != "id"} | {"metadata": {}}
                for cell in json.loads(notebook)["cells"]
            ]
            bare = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 0}
            notebook, name = json.dumps(bare, indent=1), f"{name} (1)"
        folder = self.course.submitted(student, self.assignment)
        write_atomically(folder / f"{name}.ipynb", notebook)
        moment = datetime.now(UTC) - timedelta(minutes=random.Random(student).randrange(5000))
        write_atomically(folder / "timestamp.txt", f"{moment:%Y-%m-%d %H:%M:%S.%f} UTC")

    def _right(self, name: str, student: str, draw: random.Random) -> str:
        if self.exercises[name].kind not in FUNCTION_KINDS:
            return self.samples.typed(name, student, {})
        styles = [each.source for each in self.samples.alternatives if each.exercise == name]
        return draw.choice([self.samples.reference[name], *styles])

    def _mistaken(self, name: str, student: str, draw: random.Random) -> str | None:
        mistakes: list[Mistake] = self.samples.key.catalogue.of(name)
        if not mistakes:
            return None
        # Authors list the commonest slip first.
        weights = [0.5**rank for rank in range(len(mistakes))]
        sample = self.samples.mistaken(draw.choices(mistakes, weights)[0], student)
        return sample.source if sample else None


def simulate_class(course: Course, assignment: str, size: int) -> None:
    """The first is right throughout, the second blank, and the third has an endless loop."""
    simulation = Simulation(course, assignment)
    first = next(n for n, each in simulation.exercises.items() if each.kind == "function")
    for number in range(1, size + 1):
        student = f"sim{number:0{len(str(size))}}"
        skill = random.Random(student).uniform(0.45, 1) if number > 1 else 1
        answers = simulation.answers(student, skill) if number != 2 else {}
        if number == 3:
            answers[first] = f"def {first}(*args):\n    while True:\n        pass"
        simulation.hand_in(student, answers, messy=number % 10 == 4)
