"""The one error that reading a typed answer raises."""


class FormError(ValueError):
    """An answer cannot be read. The text says what was expected, and never holds a key."""


def quoted(text: str) -> str:
    """A piece of an answer, short and printable enough to stand in a message."""
    printable = "".join(c if c.isprintable() else " " for c in text[:30])
    return f"'{printable}…'" if len(text) > 30 else f"'{printable}'"
