"""What a student needs: synthetic EM data and the visible checks."""
