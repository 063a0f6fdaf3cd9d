"""The floor: the bare calls that the hidden tests make to the answers, in one warm process."""

import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

from embank.grader.answers import independent_copy
from embank.sandbox import stack
from emkit.notebook import read_notebook, repair
from emkit.notebook.run import fresh_namespace, run_statements

from .in_kernel import collected, run_tests


def seconds_in_answers(assignment: str) -> float:
    stack.load()
    suite, seconds = collected(str(Path.cwd()), assignment), 0.0
    for path in sorted(Path("submitted").glob(f"*/{assignment}/*.ipynb")):
        names = fresh_namespace()
        for answer in repair(read_notebook(path), suite.key.outline).answers.values():
            run_statements(answer.statements, names)
        names["student_id"] = path.parts[1]
        for exercise in suite.tests:
            for call in run_tests(suite, exercise, names)[1]:
                args, kwargs = independent_copy((call.args, call.kwargs))
                started = time.perf_counter()
                names[call.name](*args, **kwargs)
                seconds += time.perf_counter() - started
                sys.modules["matplotlib.pyplot"].close("all")
    return seconds


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        total = seconds_in_answers(sys.argv[1])
    print(total)
