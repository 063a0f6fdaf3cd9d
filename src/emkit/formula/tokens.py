"""Cuts a formula into numbers, known names and signs."""

import re
from functools import lru_cache
from typing import NamedTuple

from emkit.formula.errors import FormError, quoted
from emkit.formula.notation import JOINT
from emkit.formula.tree import FUNCTIONS, KEY_FUNCTIONS, MATRIX_FUNCTIONS, SCALAR_FUNCTIONS


class Token(NamedTuple):
    kind: str  # "number", "name", "constant", "function", "end", or the sign itself
    text: str = ""
    tight: bool = False  # no space stands before it


class Vocabulary(NamedTuple):
    variables: tuple[str, ...] = ()
    matrices: bool = False
    key: bool = False


_SYNONYMS = [
    ("lambda", "lam", "lmbda", "lamda", "lamb", "lmb"),
    ("epsilon", "eps", "varepsilon"),
    ("sigma", "sig"),
    ("theta", "vartheta"),
    ("phi", "varphi"),
]
_FUNCTION_SYNONYMS = {
    "ln": "log",
    "loge": "log",
    "sgn": "sign",
    "fabs": "abs",
    "absolute": "abs",
    "maximum": "max",
    "minimum": "min",
    "power": "pow",
    "expit": "sigmoid",
    "sigma": "sigmoid",
    "inverse": "inv",
    "matmul": "dot",
    "tr": "trace",
    "identity": "eye",
}
_PIECE = re.compile(
    r"(?P<number>(?:[0-9]+(?:\.(?![A-Za-z]{3}|T)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<word>[A-Za-z][A-Za-z0-9_]*)|(?P<space>\s+)|(?P<sign>.)",
    re.DOTALL,
)
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?")
_LONGEST_WORD = 60


@lru_cache(maxsize=256)
def _spellings(vocabulary: Vocabulary) -> dict[str, Token]:
    """Every spelling of every name, less its underscores. Later entries outrank earlier ones."""
    functions = [*SCALAR_FUNCTIONS]
    functions += MATRIX_FUNCTIONS if vocabulary.matrices else ()
    functions += KEY_FUNCTIONS if vocabulary.key else ()
    variables = {name.replace("_", ""): Token("name", name) for name in vocabulary.variables}

    known = {}
    for spelling, token in variables.items():
        known[spelling.lower()] = known[spelling.upper()] = known[spelling.title()] = token
    for spelling, name in [*zip(functions, functions, strict=True), *_FUNCTION_SYNONYMS.items()]:
        if name in functions and (spelling != "sigma" or spelling not in known):
            known[spelling] = Token("function", name)
            known.setdefault(spelling.title(), known[spelling])
    known |= {"pi": Token("constant", "pi"), "Pi": Token("constant", "pi"), "frac": Token("frac")}
    known["e"] = Token("constant", "e")
    if vocabulary.matrices:
        known |= {"I": Token("constant", "identity"), "Id": Token("constant", "identity")}
        known |= {f"I{name}": known["I"] for name in variables if name in ("D", "N", "d", "n")}
        known["T"] = Token("T", "T")
    for spelling, token in variables.items():
        for group in _SYNONYMS:
            if (stem := spelling.rstrip("0123456789")) in group:
                known |= {other + spelling[len(stem) :]: token for other in group}
    return known | variables


@lru_cache(maxsize=4096)
def _split_word(word: str, vocabulary: Vocabulary) -> tuple[Token, ...]:
    """Read "Nlog2b" or "Xw" as the fewest known names that spell it."""
    known, letters = _spellings(vocabulary), word.replace("_", "")
    if letters not in known and word.endswith("_i") and not vocabulary.matrices:
        letters = letters[:-1]  # r_i is how one residual is written in a sum
    exact = {name.replace("_", "") for name in vocabulary.variables}
    best: dict[int, tuple[Token, ...]] = {0: ()}
    for end in range(1, min(len(letters), _LONGEST_WORD) + 1):
        for start in [start for start in best if start < end]:
            piece, before = letters[start:end], best[start]
            token = known.get(piece)
            if piece.isdigit() and before and before[-1].kind == "function":
                token = Token("number", piece)
            # Inside a longer word the other case is no slip: "nan" is not N times A times N.
            if token and token.kind == "name" and len(piece) == 1 < len(letters):
                token = token if piece in exact or len(letters) == 2 else None
            if token and (end not in best or len(before) + 1 < len(best[end])):
                best[end] = (*before, token._replace(tight=True))
    if len(letters) not in best:
        names = ", ".join(vocabulary.variables)
        allowed = f"Use only {names}" if names else "Use only numbers"
        raise FormError(f"The name {quoted(word)} is not known here. {allowed}.")
    return best[len(letters)]


def tokenise(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    takes_commas = [False]  # for each open bracket: does it hold a list of arguments?
    position, tight = 0, False
    while found := _PIECE.match(text, position):
        kind, piece = found.lastgroup, found[0]
        if kind == "number":
            if not takes_commas[-1] and (decimal := _DECIMAL_COMMA.match(text, position)):
                piece = decimal[0].replace(",", ".")
            tokens.append(Token("number", piece, tight))
        elif kind == "word":
            first, *others = _split_word(piece, vocabulary)
            tokens += [Token(first.kind, first.text, tight), *others]
        elif piece in "([{":
            function = tokens[-1].text if tokens and tokens[-1].kind == "function" else "exp"
            # Nobody asks for a logarithm of 0 to the base 5.
            half = function == "log" and text.startswith("0,", position + 1)
            takes_commas.append(FUNCTIONS[function][1] > 1 and not half)
            tokens.append(Token("(", piece, tight))
        elif piece in ")]}":
            takes_commas = takes_commas[:-1] or [False]
            tokens.append(Token(")", piece, tight))
        elif piece in "+-*/@^|!',._√":
            tokens.append(Token(piece, piece, tight))
        elif kind == "sign" and piece != JOINT:
            raise FormError(f"A formula cannot hold the sign {quoted(piece)}.")
        position += len(piece)
        tight = tight if piece == JOINT else kind != "space"
    return [*tokens, Token("end")]
