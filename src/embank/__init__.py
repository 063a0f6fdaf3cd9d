"""The instructor's package: build, grade and report on a course."""
