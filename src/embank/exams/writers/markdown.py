"""The Markdown that items are written in."""

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def markdown_parser() -> MarkdownIt:
    """Tables and formulas, but no raw HTML, links or images: such text stays text."""
    return (
        MarkdownIt("commonmark", {"html": False, "typographer": True})
        .enable(["table", "smartquotes"])
        .disable(["image", "link", "autolink", "reference"])
        .use(dollarmath_plugin, double_inline=True, allow_labels=False)
    )
