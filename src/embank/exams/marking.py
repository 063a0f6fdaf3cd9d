"""Marks the typed answers to one question, with tolerances and follow-through."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from emkit.forms import FormError, Formula

from .model import Part, Question


@dataclass(frozen=True)
class Mark:
    credit: float  # from 0 to 1
    status: str  # right, followed, partial, wrong, blank or by_hand
    why: str = ""


def mark_question(question: Question, values: Mapping[str, Any]) -> list[Mark]:
    """`values` holds what each part's form read, or the points that a person gave."""
    return [_mark(question, part, values) for part in question.parts]


def sources_of(question: Question, part: Part) -> list[Part]:
    """The earlier parts that its `follow` names."""
    words = set(re.findall(r"[A-Za-z_]\w*", part.follow))
    names = [each.name for each in question.parts]
    return [each for each in question.parts[: names.index(part.name)] if each.name in words]


def followed_key(question: Question, part: Part, values: Mapping[str, Any]) -> Any:
    """The key that follows from a student's own earlier answers, or None if none does."""
    sources = sources_of(question, part)
    if not sources or any(values.get(source.name) is None for source in sources):
        return None
    own = {source.name: source.form.plain(values[source.name]) for source in sources}
    text = re.sub(
        r"[A-Za-z_]\w*",
        lambda word: f"({own[word[0]]})" if word[0] in own else word[0],
        part.follow,
    )
    forms = [each.form for each in (part, *sources) if isinstance(each.form, Formula)]
    form = forms[0] if forms else Formula("")
    try:
        key = form.read_key(text)
    except FormError:
        return None
    if part.kind == "formula":
        return key
    return float(key.samples[0].flat[0]) if form.is_trivial(key) else None


def _mark(question: Question, part: Part, values: Mapping[str, Any]) -> Mark:
    value = values.get(part.name)
    if value is None:
        return Mark(0, "blank")
    if part.by_hand:
        return Mark(value / part.points, "by_hand")
    credit = part.form.credit(value, part.key_value)
    if credit == 1:
        return Mark(1, "right")
    key = followed_key(question, part, values)
    if key is not None and part.form.same(value, key) and _is_work(question, part, values):
        return Mark(1, "followed", "It follows from an earlier answer.")
    return Mark(credit, "partial" if credit else "wrong", _explanation(part, value))


def _is_work(question: Question, part: Part, values: Mapping[str, Any]) -> bool:
    """A chain of zeros, or one value copied into every box, follows from itself for nothing."""
    value = values[part.name]
    for source in sources_of(question, part):
        own, form = values[source.name], source.form
        if isinstance(form, Formula) and form.is_trivial(own) > form.is_trivial(source.key_value):
            return False
        if source.kind == "number" and own == 0 != source.key:
            return False
        if source.kind == part.kind == "number" and own == value and source.key != part.key:
            return False
    return True


def _explanation(part: Part, value: Any) -> str:
    if part.options:
        ticked = {value} if part.kind == "choice" else value
        missed = [o for o in part.options if (o.label in ticked) != o.right]
        return " ".join(option.why for option in missed if option.why)
    for distractor in part.distractors:
        if part.form.same(value, part.form.read_key(distractor.value)):
            return distractor.why
    return part.form.observe(value, part.key_value) or ""
