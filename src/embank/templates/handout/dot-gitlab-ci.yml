# Runs the notebook's visible checks on each push. This is no grade, and hands nothing in.
check:
  image: python:@PYTHON@-slim
  interruptible: true
  timeout: 20m
  before_script:
    - python -m pip install -r requirements.txt
  script:
    - python -m emkit check @ASSIGNMENT@.ipynb
