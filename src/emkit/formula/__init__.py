"""Typed formulas: read by our own parser, and compared by their values at seeded points."""

from emkit.formula.errors import FormError
from emkit.formula.limits import set_limits

__all__ = ["FormError", "set_limits"]
