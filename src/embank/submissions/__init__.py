"""Find the notebook in what a student handed in."""
