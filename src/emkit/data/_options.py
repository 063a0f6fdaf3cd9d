"""The one error message for a misspelt option."""

from collections.abc import Collection


def require_one_of(what: str, value: str, options: Collection[str]) -> None:
    if value not in options:
        raise ValueError(f"Unknown {what} {value!r}. Choose from: {', '.join(options)}.")
