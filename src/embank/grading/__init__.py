"""Judge a submission: run the hidden tests against it, and explain what failed."""
