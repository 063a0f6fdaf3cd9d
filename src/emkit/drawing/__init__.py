"""Read what a plot function draws as plain data, in data coordinates."""

from emkit.drawing.capturing import capture, form_problem
from emkit.drawing.speed import speed_up

__all__ = ["capture", "form_problem", "speed_up"]
