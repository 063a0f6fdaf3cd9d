"""Prove the graders: write right, wrong and mutated answers, and grade them for real."""
