"""Markdown and LaTeX as Typst. All text goes into string literals, so it cannot become code."""

import re
from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode
from tex2typst import tex2typst

from .markdown import markdown_parser

_PARSER = markdown_parser()
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=[^\W\d]{1,2}\b)")
# LaTeX that tex2typst refuses, or gets wrong without a word.
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\lVert", r"\\left\\|"),
        (r"\\rVert", r"\\right\\|"),
        (r"\\lvert", r"\\left|"),
        (r"\\rvert", r"\\right|"),
        (r"(?<!left)(?<!right)\\\|(.+?)(?<!left)(?<!right)\\\|", r"\\left\\|\1\\right\\|"),
        # A pair of bare bars would be spaced like relations. In p(y|x) p(x|w) they are.
        (
            r"(?<!left)(?<!right)(?<!\\)\|((?:[^|()\\]|\\(?!left|right|\|)|\([^|()]*\))+)\|",
            r"\\left|\1\\right|",
        ),
        (r"\\[bB]igg?[lr]?(?![a-zA-Z])|\\limits|\\displaystyle|\\!", ""),
        (r"\\bm(?![a-zA-Z])", r"\\boldsymbol"),
        (r"\\operatorname\*?\{arg\\,(min|max)\}|\\arg(min|max)", r"\\arg\\\1\2"),
        (r"\\textbf", r"\\mathbf"),
        (r"\\dfrac", r"\\frac"),
        (r"\\odot", "⊙"),
        (r"\\otimes", "⊗"),
        (r"\\AA(?![a-zA-Z])", r"\\text{Å}"),
        (r"\{,\}", r"\\text{,}"),
        (r"(?s)\\begin\{cases\}.*?\\end\{cases\}", lambda m: m[0].replace("&", r"&\quad ")),
    ]
]


def literal(text: str) -> str:
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", text)
    return f'"{escaped}"'


@lru_cache(maxsize=8192)
def content(markdown: str) -> str:
    """A Typst content block."""
    return f"[{_blocks(SyntaxTreeNode(_PARSER.parse(markdown)))}]"


@lru_cache(maxsize=8192)
def _formula(latex: str) -> str:
    for pattern, replacement in _REWRITES:
        latex = pattern.sub(replacement, latex)  # type: ignore[call-overload]
    try:
        return tex2typst(latex.strip(), frac_to_slash=False)
    except Exception as error:  # It passes on whatever its JavaScript engine raises.
        raise ValueError(f"the formula ${latex}$ cannot be read as LaTeX") from error


def _blocks(node: SyntaxTreeNode) -> str:
    return "\n\n".join(map(_convert, node.children))


def _inline(node: SyntaxTreeNode) -> str:
    return "".join(map(_convert, node.children))


def _convert(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            return "#" + literal(_BEFORE_A_UNIT.sub("\N{NO-BREAK SPACE}", node.content))
        case "softbreak":
            return " "
        case "hardbreak":
            return "#linebreak()"
        case "strong" | "heading":
            return f"#strong[{_inline(node)}]"
        case "em":
            return f"#emph[{_inline(node)}]"
        case "code_inline":
            return f"#raw({literal(node.content)})"
        case "fence" | "code_block":
            return f"#raw({literal(node.content.rstrip())}, block: true)"
        case "math_inline":
            return f"${_formula(node.content)}$"
        case "math_block" | "math_inline_double":
            return f"$ {_formula(node.content)} $"
        case "bullet_list" | "ordered_list":
            entries = ", ".join(f"[{_blocks(entry)}]" for entry in node.children)
            return f"#{'list' if node.type == 'bullet_list' else 'enum'}({entries})"
        case "table":
            rows = [row for section in node.children for row in section.children]
            cells = ", ".join(f"[{_inline(cell)}]" for row in rows for cell in row.children)
            return f"#data-table({len(rows[0].children)}, {cells})"
        case "blockquote":
            return f"#quote(block: true)[{_blocks(node)}]"
    return _inline(node)
