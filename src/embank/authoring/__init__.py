"""Turn masters into nbgrader notebooks, releases and solutions."""
