"""Figures that the notebooks show, whose drawing code would clutter them."""
