"""Rewrites Unicode, LaTeX and numpy spellings as the plain notation that the tokeniser reads."""

import re
import unicodedata

# Ends a name without counting as a space: "2πσ" is two names, written as one tight product.
JOINT = "`"

GREEK = {
    *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda"),
    *("mu", "nu", "xi", "pi", "rho", "sigma", "tau", "phi", "chi", "psi", "omega"),
    *("Gamma", "Delta", "Theta", "Lambda", "Sigma", "Phi", "Psi", "Omega"),
}

# In a Python string with no r in front, the \f of \frac has become a control character.
_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
_SWALLOWED = re.compile(
    "[\a\b\f\v]|\t(?=heta|au|imes|op|ext|frac|anh?)|\r(?=ight|ho|vert|Vert)|\n(?=u\\b|abla)"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ", "0123456789-+n")
_SYMBOLS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑", "-"),
        **dict.fromkeys("×∗⊙", "*"),
        **dict.fromkeys("·⋅•∙", "@"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("‖∥", "||"),
        **dict.fromkeys("’′", "'"),
        **dict.fromkeys("≈∝", "="),
        **dict.fromkeys("$`\u200b\ufeff", ""),
        "∣": "|",
        "ˆ": "^",
        "⊤": "T",
        "∑": " sum ",
        "ᵀ": "^T ",
    }
)
_COMMANDS = {
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr"), ""),
    **dict.fromkeys(("bigg", "Bigg", "displaystyle", "quad", "qquad"), " "),
    **dict.fromkeys(("lvert", "rvert", "vert", "mid"), "|"),
    **dict.fromkeys(("lVert", "rVert", "Vert"), "||"),
    **dict.fromkeys(("times", "ast", "odot"), "*"),
    **dict.fromkeys(("top", "intercal"), "T "),
    **dict.fromkeys(("approx", "propto"), "="),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), " frac "),
    "cdot": "@",
    "div": "/",
}
_FONT = r"\\(?:math(?:rm|bf|it|sf|cal|bb)|text(?:rm|bf|it)?|operatorname|boldsymbol|bm|vec)"
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\\\(?=[A-Za-z])", r"\\"),
        (r"\\[()\[\]]|\\[,;:! ]|~", " "),
        (r"\\\|", "||"),
        (r"\\([{}_])", r"\1"),
        (r"\{,\}", "."),
        (_FONT + r"\s*(?:\{\s*([^{}]*)\}|(?![A-Za-z]))", JOINT + r"\1"),
        (r"\\(?:wide)?(hat|bar|tilde)\s*\{\s*`?(\\?[A-Za-z]+)\s*\}", JOINT + r"\2_\1"),
        (r"\\(hat|bar|tilde)\s+([A-Za-z])", JOINT + r"\2_\1"),
        (r"(\\[dt]?frac)\s*(\d)\s*([A-Za-z\d])", r"\1{\2}{\3}"),
        (r"\\sqrt\s*\[(\d+)\]\s*(\{[^{}]*\})", r"(\2^(1/\1))"),
        (r"_\{\s*`?(\w+)\s*\}", r"_\1" + JOINT),
        (r"\^\s*\{\s*`?(?:T|\\top|\\intercal)\s*\}", "^T "),
    ]
]
_MODULE = re.compile(r"(?<![A-Za-z_])(?:(?:np|numpy|math|sp|sympy|scipy|linalg|special)\.)+")


def plain_notation(text: str) -> str:
    text = _SWALLOWED.sub(lambda found: "\\" + _ESCAPES[found[0]], text).replace("`", "")
    if not text.isascii():
        text = _from_unicode(text)
    if "\\" in text or "{" in text:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
        text = re.sub(r"\\([A-Za-z]+)", _command, text)
    text = _MODULE.sub(JOINT, text.replace("$", "").replace("**", "^"))
    text = re.sub(JOINT + r"(?=_)|\bord\s*=", "", text)
    # "log2" is a function only before a bracket: log2pi is the logarithm of 2 pi.
    return re.sub(r"log(2|10)(?![\d.]|\s*\()", r"log \1", text).strip()


def _from_unicode(text: str) -> str:
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ]+", lambda found: f"^({found[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉]+", r"_\g<0>", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = unicodedata.normalize("NFKD", text.translate(_SYMBOLS)).translate(_SYMBOLS)
    text = text.replace("\u0302", "_hat").replace("\u0304", "_bar").replace("\u0303", "_tilde")
    return re.sub(r"([Α-Ωα-ω])(\d?)", _greek, text)


def _greek(found: re.Match[str]) -> str:
    words = unicodedata.name(found[1], "unknown").split()
    name = words[-1].lower().replace("lamda", "lambda")
    return JOINT + (name.title() if "CAPITAL" in words else name) + found[2] + JOINT


def _command(found: re.Match[str]) -> str:
    return _COMMANDS.get(found[1], JOINT + found[1] + JOINT)
