"""Store results: nbgrader's gradebook and folders."""
