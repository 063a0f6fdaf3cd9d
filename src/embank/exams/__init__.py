"""The exam bank. Item files import what they need from `embank.exams.items`."""
