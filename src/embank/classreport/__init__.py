"""The class report: what a whole class understood, got wrong and handed in."""
