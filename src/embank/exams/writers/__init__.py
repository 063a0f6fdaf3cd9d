"""Each output format is a writer of the same format-neutral exams."""
