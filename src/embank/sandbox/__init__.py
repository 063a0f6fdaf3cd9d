"""Run students' code in limited processes that exchange only data."""
