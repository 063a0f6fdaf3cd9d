"""From typed text to an expression with its values."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from emkit.formula.calculus import expand
from emkit.formula.errors import FormError
from emkit.formula.limits import Limits, current_limits
from emkit.formula.notation import plain_notation
from emkit.formula.parser import Parser, Reading
from emkit.formula.space import Samples, Space
from emkit.formula.tokens import Token, Vocabulary, tokenise
from emkit.formula.tree import Node

_PLUS_CONSTANT = re.compile(r"\+[\s`]*(const(?:ant)?|[cCK])[\s`]*$|^(const)(?:ant)?\.?\s*(?=[-+])")
# What makes a formula a line of Python: "lambda r: " in front, and a comment behind.
_PYTHON = re.compile(r"^\s*lambda [\w, ]+:(?!=)|\s#.*$")


@dataclass(frozen=True, eq=False)
class Expression:
    """A formula that has been read."""

    text: str
    tree: Node = field(repr=False)  # as typed
    worked: Node = field(repr=False)  # with `diff` and `subs` worked out
    readings: tuple[Samples, ...] = field(repr=False)  # the tree's values, then any other reading's
    rounded: bool = False  # it holds a decimal such as 0.7071

    @property
    def samples(self) -> Samples:
        return self.readings[0]


def read_expression(text: str, space: Space, key: bool = False) -> Expression:
    limits = current_limits().for_keys() if key else current_limits()
    if len(text) > limits.length:
        raise FormError(f"The formula is longer than {limits.length} characters. Simplify it.")
    try:
        return _read(text, space, key, limits)
    except RecursionError:
        raise FormError("The formula is nested too deeply. Simplify it.") from None


def loose_samples(expression: Expression, space: Space) -> Samples | None:
    """The values if all that follows a slash were meant to stand below the line."""
    vocabulary = Vocabulary(space.names, space.has_matrices)
    try:
        tokens = _tokens(expression.text, space, vocabulary)
        return space.sample(
            Parser(tokens, vocabulary, current_limits().depth, Reading.LOOSE).parse()
        )
    except FormError:
        return None


@lru_cache(maxsize=1024)
def _read(text: str, space: Space, key: bool, limits: Limits) -> Expression:
    vocabulary = Vocabulary(space.names, space.has_matrices, key)
    tokens = _tokens(text, space, vocabulary)
    found: list[tuple[Node, Node, Samples]] = []
    errors = []
    for reading in (Reading.USUAL, Reading.LEFT_TO_RIGHT, Reading.TIGHT):
        parser = Parser(tokens, vocabulary, limits.depth, reading)
        try:
            tree = parser.parse()
            worked = expand(tree) if key and not space.has_matrices else tree
            found.append((tree, worked, _defined(space.sample(worked))))
        except FormError as error:
            errors.append(error)
        if not parser.ambiguous or (key and found):
            break
    if not found:
        raise errors[0]
    tree, worked, _ = found[0]
    readings = tuple(samples for _, _, samples in found)
    return Expression(text, tree, worked, readings, any(map(_is_rounded, tokens)))


def _tokens(text: str, space: Space, vocabulary: Vocabulary) -> list[Token]:
    plain = plain_notation(_PYTHON.sub("", text))
    sides = [side.strip() for side in plain.rstrip(".;").split("=")]
    if any(side.endswith(("<", ">")) for side in sides):
        raise FormError("Expected a formula, and found an inequality. Give only the bound.")
    formula = sides[-1]
    if formula == "0" and len(sides) > 1:
        # "x - n/w = 0" gives the slope, and goes on to the next step; "w = 0" gives 0.
        with suppress(FormError):
            tokens = tokenise(sides[-2], vocabulary)
            if len(sides) > 2 or any(token.kind in "+-" for token in tokens[1:]):
                return tokens
    ending = _PLUS_CONSTANT.search(formula) if space.constant_in else None
    if ending and (ending[1] or ending[2]).lower() not in map(str.lower, space.names):
        formula = formula[: ending.start()] + formula[ending.end() :]
    if not formula:
        raise FormError("The formula is empty.")
    return tokenise(formula, vocabulary)


def _defined(samples: Samples) -> Samples:
    if not all(np.isfinite(scene).any() for scene in samples):
        raise FormError(
            "The formula has no finite value. Look for a division by zero, a huge power, "
            "or the root or logarithm of something negative."
        )
    return samples


def _is_rounded(token: Token) -> bool:
    digits = token.text.lower().partition("e")[0]
    return token.kind == "number" and "." in digits and len(digits.replace(".", "").strip("0")) >= 4
