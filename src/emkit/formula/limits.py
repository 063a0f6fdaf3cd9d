"""How large a typed formula may be."""

from typing import NamedTuple


class Limits(NamedTuple):
    length: int = 2000
    depth: int = 50

    def for_keys(self) -> "Limits":
        """A follow-through key quotes a student's formula several times, inside its own."""
        return Limits(20 * self.length, 2 * self.depth + 20)


_current = Limits()


def set_limits(length: int = 2000, depth: int = 50) -> None:
    """Set the most characters, and the deepest nesting, that a formula may have."""
    global _current
    _current = Limits(length, depth)


def current_limits() -> Limits:
    return _current
