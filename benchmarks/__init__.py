"""Grading speed, measured beside nbgrader and Otter."""
