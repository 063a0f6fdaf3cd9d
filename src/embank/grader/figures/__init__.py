"""What a plot function drew, and the questions that a grader asks about it."""

from embank.grader.figures.drawing import Drawing
from embank.grader.figures.model import Series
from embank.grader.figures.panel import Panel

__all__ = ["Drawing", "Panel", "Series"]
