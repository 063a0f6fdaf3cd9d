# Runs the notebook's visible checks on each push. This is no grade, and hands nothing in.
name: Check

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@PYTHON@"
          cache: pip
      - name: Install the packages
        run: python -m pip install -r requirements.txt
      - name: Run the visible checks
        shell: bash
        run: |
          echo '~~~~text' >>"$GITHUB_STEP_SUMMARY"
          python -m emkit check @ASSIGNMENT@.ipynb 2>&1 | tee -a "$GITHUB_STEP_SUMMARY"
