"""The kinds of assignment. This is the one place that asks which kind a name stands for."""

from ..course import Course, choose_name
from ..engine.assignment import Assignment


def open_assignment(course: Course, name: str) -> Assignment:
    kinds = _kind_by_name(course)
    name = choose_name(course, name, sorted(kinds))
    return kinds[name](course, name)


def assignment_names(course: Course) -> list[str]:
    """Every name that `open_assignment` takes, those of an exam's variants included."""
    return sorted(_kind_by_name(course))


def open_assignments(course: Course) -> list[Assignment]:
    """Each once: an exam, and not also its variants."""
    opened = (kind(course, name) for name, kind in sorted(_kind_by_name(course).items()))
    return [each for each in opened if each.part_of == each.name]


def _kind_by_name(course: Course) -> dict[str, type[Assignment]]:
    # Imported here, so that a judge loads only its own kind.
    from .classic.assignment import ClassicAssignment
    from .native.assignment import NativeAssignment
    from .notebook_exam import NotebookExam
    from .paper_exam import PaperExam

    # The first that knows a name has it: the variants of a notebook exam have masters too.
    kinds: list[type[Assignment]] = [NotebookExam, NativeAssignment, ClassicAssignment, PaperExam]
    return {name: kind for kind in reversed(kinds) for name in kind.names(course)}
