"""Writes a tree as text that reads back the same, and as LaTeX."""

import re

from emkit.formula.notation import GREEK
from emkit.formula.tree import TWO, Node

_LATEX_NAMES = {"lam": "lambda", "eps": "epsilon"}
_LATEX_FUNCTIONS = {"exp", "log", "sin", "cos", "tan", "tanh", "max", "min"}
_COMPOUND = ("add", "neg", "mul")


def to_text(node: Node, within: tuple[str, ...] = _COMPOUND) -> str:
    """The formula, in brackets if its operation is one of `within`."""
    match node.op:
        case "number" | "name":
            text = node.text
        case "pi" | "e" | "identity":
            text = {"pi": "pi", "e": "exp(1)", "identity": "eye(1)"}[node.op]
        case "add":
            text = _joined([to_text(term, ("add",)) for term in node.args])
        case "neg":
            text = "-" + to_text(node.args[0], ("add", "neg"))
        case "mul":
            signs = ["", *node.text[1:]]
            text = "".join(s + to_text(arg) for s, arg in zip(signs, node.args, strict=True))
            text = re.sub(r"(?<=[\d.]) (?=[\d.])", "*", text)
        case "pow":
            text = "^".join(to_text(arg, (*_COMPOUND, "pow")) for arg in node.args)
        case _:
            text = f"{node.op}({', '.join(to_text(arg, ()) for arg in node.args)})"
    return f"({text})" if node.op in within else text


def to_latex(node: Node, within: tuple[str, ...] = ()) -> str:
    latex = _latex(node)
    return rf"\left({latex}\right)" if node.op in within else latex


def _joined(terms: list[str]) -> str:
    later = (f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:])
    return terms[0] + "".join(later)


def _latex(node: Node) -> str:
    base = (*_COMPOUND, "pow", "transpose", "inv", "factorial")
    match node.op, node.args:
        case "number", _:
            digits, _, exponent = node.text.lower().partition("e")
            return rf"{{{digits} \cdot 10^{{{exponent}}}}}" if exponent else digits
        case "name", _:
            return _name(node.text)
        case (("pi" | "e" | "identity"), _):
            return {"pi": r"\pi", "e": "e", "identity": "I"}[node.op]
        case "add", terms:
            return _joined([to_latex(term, ("add",)) for term in terms])
        case "neg", (inner,):
            return "-" + to_latex(inner, ("add", "neg"))
        case "mul", _:
            return _product(node)
        case "pow", (inner, exponent):
            return f"{{{to_latex(inner, base)}}}^{{{to_latex(exponent)}}}"
        case (("transpose" | "inv"), (inner,)):
            return f"{{{to_latex(inner, base)}}}^" + ("{-1}" if node.op == "inv" else r"{\top}")
        case "factorial", (inner,):
            return to_latex(inner, base) + "!"
        case "sqrt", (inner,):
            return rf"\sqrt{{{to_latex(inner)}}}"
        case "abs", (inner,):
            return rf"\left|{to_latex(inner)}\right|"
        case "norm", (inner, order):
            return rf"\|{to_latex(inner)}\|" + ("" if order == TWO else f"_{{{to_latex(order)}}}")
    name = f"\\{node.op}" if node.op in _LATEX_FUNCTIONS else rf"\operatorname{{{node.op}}}"
    return rf"{name}\left({', '.join(map(to_latex, node.args))}\right)"


def _product(node: Node) -> str:
    """Each slash puts all that stands before it over one line, as the evaluation does."""
    latex = ""
    for index, (sign, factor) in enumerate(zip(node.text, node.args, strict=True)):
        if sign == "/":
            latex = rf"\frac{{{latex}}}{{{to_latex(factor)}}}"
            continue
        is_numerator = index == 0 and node.text[1] == "/"
        piece = to_latex(factor, () if is_numerator else ("add", "neg"))
        needs_dot = sign == "@" or piece.lstrip("{").startswith((*"0123456789.", r"\frac"))
        latex += (r" \cdot " if needs_dot else r"\,") + piece if latex else piece
    return latex


def _name(name: str) -> str:
    if found := re.fullmatch(r"(.+?)_?(hat|bar|tilde)", name):
        return rf"\{found[2]}{{{_name(found[1])}}}"
    if found := re.fullmatch(r"([A-Za-z]+)(?:_(\w+)|(\d+))", name):
        return f"{_name(found[1])}_{{{_name(found[2] or found[3])}}}"
    name = _LATEX_NAMES.get(name, name).replace("_", "")
    if name in GREEK:
        return "\\" + name
    return name if len(name) == 1 or name.isdigit() else rf"\mathrm{{{name}}}"
