"""A recursive-descent parser from tokens to a tree. Nothing that is typed is ever executed."""

from enum import Enum

from emkit.formula.errors import FormError, quoted
from emkit.formula.tokens import Token, Vocabulary
from emkit.formula.tree import FUNCTIONS, TWO, Node, call, over, product

_STARTS_FACTOR = {"number", "name", "constant", "function", "frac", "(", "√"}
_ELEMENTWISE_INSIDE = {"sum", "mean", "max", "min"}


class Reading(Enum):
    """Ways to read what has no agreed meaning: a/bc, and |w| for a vector."""

    USUAL = "r/2b is r/(2b), but 1/2r and a/b(c) go from left to right; |w| is a length"
    LEFT_TO_RIGHT = "a/bc is (a/b)c; |w| is elementwise"
    TIGHT = "a/bc is a/(bc)"
    LOOSE = "even a/b c is a/(b c); never accepted, but it explains a wrong answer"


class Parser:
    def __init__(
        self, tokens: list[Token], vocabulary: Vocabulary, max_depth: int, reading: Reading
    ) -> None:
        self.tokens, self.position = tokens, 0
        self.matrices, self.max_depth, self.reading = vocabulary.matrices, max_depth, reading
        self.ambiguous = False  # whether Reading.LEFT_TO_RIGHT or TIGHT may give another tree
        self.depth = self.open_bars = self.elementwise = 0

    def parse(self) -> Node:
        tree = self._sum()
        if self._next.kind != "end":
            raise self._unexpected()
        return tree

    @property
    def _next(self) -> Token:
        return self.tokens[self.position]

    def _take(self, *kinds: str) -> Token | None:
        token = self.tokens[self.position]
        if token.kind not in kinds:
            return None
        self.position += 1
        return token

    def _unexpected(self) -> FormError:
        if self._next.kind == "end":
            return FormError("The formula stops too early: a term or a closing bracket is missing.")
        if self._next.kind == ")":
            return FormError("A bracket closes too early, or was never opened.")
        return FormError(f"The formula has {quoted(self._next.text)} where that makes no sense.")

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > self.max_depth:
            raise FormError(f"The formula is nested more than {self.max_depth} deep. Simplify it.")

    def _sum(self) -> Node:
        found = [self._product()]
        while sign := self._take("+", "-"):
            term = self._product()
            found.append(term if sign.kind == "+" else call("neg", term))
        return found[0] if len(found) == 1 else Node("add", tuple(found))

    def _negative(self) -> bool:
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign.kind == "-"
        return negative

    def _factor_follows(self) -> bool:
        kind = self._next.kind
        if kind == "number" and self.tokens[self.position - 1].kind == "number":
            raise FormError("Two numbers stand side by side. Put a sign such as * between them.")
        return kind in _STARTS_FACTOR or (kind == "|" and not self.open_bars)

    def _product(self) -> Node:
        negative = self._negative()
        factors, signs = [self._power()], "*"
        while True:
            if sign := self._take("*", "/", "@"):
                factor = self._signed_power()
                if sign.kind == "/":
                    factor = self._denominator(factors[-1], factor)
                signs += "*" if sign.kind == "@" and not self.matrices else sign.kind
            elif self._factor_follows():
                factor = self._power()
                signs += " "
            else:
                tree = product(tuple(factors), signs)
                return call("neg", tree) if negative else tree
            factors.append(factor)

    def _denominator(self, numerator: Node, first: Node) -> Node:
        factors = [first]
        while self._factor_follows() and (self._next.tight or self.reading is Reading.LOOSE):
            self.ambiguous = True
            is_fraction = numerator.op == first.op == "number"
            stands_apart = is_fraction or self._next.kind in ("(", "|", "function")
            if self.reading is Reading.LEFT_TO_RIGHT or (
                self.reading is Reading.USUAL and stands_apart
            ):
                break
            factors.append(self._power())
        return product(tuple(factors), " " * len(factors))

    def _signed_power(self) -> Node:
        return call("neg", self._power()) if self._negative() else self._power()

    def _power(self) -> Node:
        depth = self.depth
        self._descend()
        tree = self._atom()
        while sign := self._take("^", "!", "'", ".", "T"):
            if sign.kind == "!":
                tree = call("factorial", tree)
            elif sign.kind in "'T" or self._take("T"):
                if not self.matrices:
                    raise FormError("There are no vectors here, so a prime (') has no meaning.")
                tree = call("transpose", tree)
            elif sign.kind == ".":
                tree = self._method(tree)
            else:
                tree = call("pow", tree, self._exponent())
            self._descend()
        self.depth = depth
        return tree

    def _exponent(self) -> Node:
        """What follows ^. In A^-1^T and r^2! the last sign belongs to the whole power."""
        self._descend()
        negative, tree = self._negative(), self._atom()
        if self._next.kind == "^" and self.tokens[self.position + 1].kind != "T":
            self.position += 1
            tree = call("pow", tree, self._exponent())
        return call("neg", tree) if negative else tree

    def _method(self, owner: Node) -> Node:
        name = self._take("function")
        if not name or not self._take("("):
            raise FormError("A full stop stands outside a number. Write a product with *.")
        return _apply(name.text, [owner] if self._take(")") else [owner, *self._arguments()])

    def _arguments(self) -> list[Node]:
        """What stands between a bracket, already taken, and its partner."""
        open_bars, self.open_bars = self.open_bars, 0
        found = [self._sum()]
        while self._take(","):
            found.append(self._sum())
        if not self._take(")"):
            raise self._unexpected()
        self.open_bars = open_bars
        return found

    def _atom(self) -> Node:
        token = self._take(*_STARTS_FACTOR, "|")
        if token is None:
            raise self._unexpected()
        match token.kind:
            case "number" | "name":
                return Node(token.kind, text=token.text)
            case "constant":
                return Node(token.text)
            case "function":
                return self._function(token.text)
            case "|":
                return self._bars()
            case "(":
                inside, *others = self._arguments()
                if others:
                    raise FormError("A comma stands outside a function. Give one formula.")
                return inside
        self._descend()
        if token.kind == "√":
            return call("sqrt", self._atom())
        return over(self._atom(), self._atom())

    def _function(self, name: str) -> Node:
        exponent = self._exponent() if self._take("^") else None
        self.elementwise += name in _ELEMENTWISE_INSIDE
        if self._take("("):
            arguments = self._arguments()
        else:
            # Without brackets, "log 2 b" reaches to the next sign, bracket or function.
            factors = [self._signed_power()]
            while name != "sqrt" and self._next.kind in ("name", "constant"):
                factors.append(self._power())
            arguments = [product(tuple(factors), " " * len(factors))]
        self.elementwise -= name in _ELEMENTWISE_INSIDE
        if name in ("max", "min") and len(arguments) == 1 and not self.matrices:
            raise FormError(f"{name} needs two arguments, as in {name}(0, x).")
        tree = _apply(name, arguments)
        return call("pow", tree, exponent) if exponent else tree

    def _bars(self) -> Node:
        doubled = self._next.kind == "|"
        self.open_bars += 1
        inside = self._sum()
        self.open_bars -= 1
        if not self._take("|"):
            raise FormError("A bar | has no partner. You can also write abs(x).")
        if doubled and inside.text == "|":
            return self._norm(inside.args[0])
        if self.matrices and not self.open_bars:
            self.ambiguous = True
            if self._next.kind == "_" or (self.reading is Reading.USUAL and not self.elementwise):
                return self._norm(inside)
        return Node("abs", (inside,), "|")

    def _norm(self, inside: Node) -> Node:
        """Finish ||w||, ||w||_1 or ||w||^2_2."""
        kinds = [token.kind for token in self.tokens[self.position : self.position + 5]]
        raised = kinds[:3] == ["^", "number", "_"] or kinds == ["^", "(", "number", ")", "_"]
        exponent = self._exponent() if raised and self._take("^") else None
        order = self._atom() if self._take("_") else TWO
        tree = call("norm", inside, order) if self.matrices else call("abs", inside)
        return call("pow", tree, exponent) if exponent else tree


def _apply(name: str, arguments: list[Node]) -> Node:
    """A call, with the functions that only abbreviate something written out."""
    fewest, most = FUNCTIONS[name]
    if not fewest <= len(arguments) <= most:
        wanted = str(fewest) if fewest == most else f"{fewest} to {most}"
        raise FormError(f"{name} takes {wanted} argument(s), and was given {len(arguments)}.")
    first, last = arguments[0], arguments[-1]
    match name:
        case "log" if len(arguments) == 2:
            return over(call("log", first), call("log", last))
        case "log2" | "log10":
            return over(call("log", first), call("log", Node("number", text=name[3:])))
        case "square":
            return call("pow", first, TWO)
        case "norm" if len(arguments) == 1:
            return call("norm", first, TWO)
        case "dot":
            return Node("mul", (first, last), "*@")
        case "solve":
            return Node("mul", (call("inv", first), last), "*@")
        case "eye":
            return Node("identity")
        case "diff" | "subs" if arguments[1].op != "name":
            raise FormError(f"The second argument of {name} must be a variable.")
    return Node(name, tuple(arguments))
