"""The students' package: synthetic EM data, visible checks and plots."""

from .progress import ready

__all__ = ["ready"]
