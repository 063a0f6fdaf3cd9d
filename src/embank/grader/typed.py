"""The `answer` fixture: mark a number, choice or formula by its form, with follow-through."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from emkit.forms import Choices, Form, FormError, Formula, Number
from emkit.plain import describe

from .answer_key import AnswerKey
from .answers import Answers
from .assertions import Failure

FOLLOWS = "This is not the key's value, but it follows from your earlier step, so it counts."


class Own:
    """A student's own parts of a typed answer: numbers, labels, and formulas as text."""

    def __init__(self, answer: "TypedAnswer") -> None:
        self._answer = answer

    def __getitem__(self, part: str | None) -> Any:
        form, value = self._answer.form(part), self._answer.read(part)
        if self._answer.is_empty(part, value):
            raise Failure("Nothing follows from a constant.")
        return form.plain(value)

    def of(self, exercise: str) -> Any:
        """Another exercise's answer: its value, or its parts."""
        other = self._answer.sibling(exercise)
        return Own(other)[None] if None in other.forms else Own(other)


class TypedAnswer:
    def __init__(self, key: AnswerKey, exercise: str, answers: Answers, typed_id: Any) -> None:
        self.key = key
        self.exercise = exercise
        self.answers = answers
        self.typed_id = typed_id
        self.forms = key.forms(exercise)
        self.remarks: list[str] = []

    def sibling(self, exercise: str) -> "TypedAnswer":
        return TypedAnswer(self.key, exercise, self.answers, self.typed_id)

    def check(self, part: str | None = None, follow: Callable[[Own], Any] | None = None) -> None:
        """Pass if the part equals the key, or what `follow` derives from earlier parts."""
        __tracebackhide__ = True
        if part is None and self.forms and None not in self.forms:
            for each in self.forms:
                self.check(each, follow)
            return
        form, right = self.form(part), self.right(part)
        value = self.read(part)
        credit = form.credit(value, right)
        if credit == 1:
            return
        if follow and not self.is_empty(part, value) and self._follows(form, value, follow):
            self.remarks.append(FOLLOWS)
            return
        seen = f"Your answer was read as {form.show(value)}."
        observed = form.observe(value, right) or ""
        raise Failure(f"{seen} {observed}".strip(), *self._mistakes(part, value), credit=credit)

    def form(self, part: str | None) -> Form:
        if part not in self.forms:
            raise LookupError(f"The check cell of {self.exercise} states no form for {part!r}")
        return self.forms[part]

    def right(self, part: str | None) -> Any:
        raw = self.key.names(self.typed_id)[self.exercise]
        return self.form(part).read_key(raw if part is None else raw[part])

    def read(self, part: str | None) -> Any:
        raw = self.answers.value(self.exercise)
        if part is not None:
            if not isinstance(raw, dict):
                keys = ", ".join(f"`{name}`" for name in self.forms)
                raise Failure(
                    f"The answer is {describe(raw)}; expected a dict with the keys {keys}."
                )
            raw = raw.get(part, ...)
        if raw is ...:
            raise Failure("This is not answered.")
        try:
            return self.form(part).read(raw)
        except FormError as error:
            raise Failure(str(error)) from None

    def is_empty(self, part: str | None, value: Any) -> bool:
        """Whether a value is no attempt: a chain of zeros must not earn follow-through marks."""
        form = self.form(part)
        if isinstance(form, Formula):
            return form.is_trivial(value) and not form.is_trivial(self.right(part))
        return isinstance(form, Number) and value == 0 != self.right(part) and not form.integer

    def _follows(self, form: Form, value: Any, follow: Callable[[Own], Any]) -> bool:
        # The student's earlier step may be unreadable, or make the next one meaningless.
        with suppress(Failure, ValueError, ArithmeticError):
            derived = follow(Own(self))
            return derived is not None and form.same(value, form.read_key(derived))
        return False

    def _mistakes(self, part: str | None, value: Any) -> list[str]:
        form, right = self.form(part), self.right(part)
        reference = self.key.reference(self.typed_id)
        whole, single = [], []
        for mistake in self.key.catalogue.of(self.exercise):
            with suppress(FormError, ArithmeticError):
                raw = mistake.value_for(reference) if mistake.part == part else None
                if raw is None:
                    continue
                wrong = form.read_key(raw)
                if isinstance(form, Choices) and len(wrong) == 1:
                    single += [mistake.name] * (wrong <= value ^ right)
                elif form.same(value, wrong):
                    whole.append(mistake.name)
        return whole[:1] or single
