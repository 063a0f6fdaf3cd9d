"""Works out the `diff` and `subs` in a key, exactly, for formulas in scalars."""

from functools import reduce

from emkit.formula.errors import FormError
from emkit.formula.tree import ONE, TWO, ZERO, Node, call, minus, over, product, times


def expand(node: Node) -> Node:
    """The same formula with no `diff` or `subs` left in it."""
    if not node.args:
        return node
    args = tuple(map(expand, node.args))
    if node.op == "diff":
        return _Derivative(args[1].text).of(args[0])
    if node.op == "subs":
        return _substitute(args[0], args[1], args[2], {})
    return Node(node.op, args, node.text)


def _substitute(node: Node, name: Node, value: Node, done: dict[int, Node]) -> Node:
    if not node.args:
        return value if node == name else node
    if id(node) not in done:
        args = tuple(_substitute(arg, name, value, done) for arg in node.args)
        done[id(node)] = Node(node.op, args, node.text)
    return done[id(node)]


def _add(*terms: Node) -> Node:
    kept = tuple(term for term in terms if term is not ZERO)
    return Node("add", kept) if len(kept) > 1 else kept[0] if kept else ZERO


def _scaled(slope: Node, factor: Node) -> Node:
    # An exact zero must stay one, even where the factor is undefined.
    return ZERO if slope is ZERO else factor if slope is ONE else times(slope, factor)


class _Derivative:
    def __init__(self, variable: str) -> None:
        self.variable = variable
        # Derivatives share subtrees. Holding each node keeps its id from being used again.
        self.done: dict[int, tuple[Node, Node]] = {}

    def of(self, node: Node) -> Node:
        if not node.args:
            return ONE if node.op == "name" and node.text == self.variable else ZERO
        if id(node) not in self.done:
            self.done[id(node)] = node, self._rule(node)
        return self.done[id(node)][1]

    def _rule(self, node: Node) -> Node:
        slopes = [self.of(arg) for arg in node.args]
        if node.op == "sign" or all(slope is ZERO for slope in slopes):
            return ZERO
        match node.op:
            case "add":
                return _add(*slopes)
            case "mul":
                return self._product(node)
            case "pow":
                base, exponent = node.args
                by_base = times(exponent, call("pow", base, minus(exponent, ONE)))
                by_exponent = times(node, call("log", base))
                return _add(_scaled(slopes[0], by_base), _scaled(slopes[1], by_exponent))
            case "max" | "min":
                return self.of(reduce(lambda a, b: _extreme(node.op, a, b), node.args))
        return _scaled(slopes[0], _outer_slope(node))

    def _product(self, node: Node) -> Node:
        if node.text[1:] == "/":
            top, bottom = node.args
            by_bottom = call("neg", over(node, bottom))
            return _add(
                _scaled(self.of(top), over(ONE, bottom)), _scaled(self.of(bottom), by_bottom)
            )
        # Halving keeps the tree shallow, however many factors there are.
        half = (len(node.args) + 1) // 2
        left = product(node.args[:half], node.text[:half])
        right = product(node.args[half:], node.text[half:])
        return _add(_scaled(self.of(left), right), _scaled(self.of(right), left))


def _extreme(op: str, a: Node, b: Node) -> Node:
    gap = call("abs", minus(a, b))
    return over(call("add", a, b, gap if op == "max" else call("neg", gap)), TWO)


def _outer_slope(node: Node) -> Node:
    inner = node.args[0]
    slopes = {
        "neg": call("neg", ONE),
        "exp": node,
        "log": over(ONE, inner),
        "sqrt": over(ONE, times(TWO, node)),
        "abs": call("sign", inner),
        "sigmoid": times(node, minus(ONE, node)),
        "sin": call("cos", inner),
        "cos": call("neg", call("sin", inner)),
        "tan": call("add", ONE, times(node, node)),
        "tanh": minus(ONE, times(node, node)),
    }
    if node.op not in slopes:
        raise FormError(f"diff cannot differentiate {node.op}.")
    return slopes[node.op]
