"""A plain nbgrader course with two notebooks, and simulated work on it."""

import copy
import json
import re
import subprocess
import sys

from embank.course import Course

CONFIG = """c = get_config()
c.CourseDirectory.submitted_directory = "handed_in"
c.CourseDirectory.db_url = "sqlite:///marks.db"
c.Execute.timeout = 2
"""
AUTOMATIC, TOTAL = 11, 16


def cell(source, name=None, kind="code", points=None, **roles):
    made = {"cell_type": kind, "metadata": {}, "source": source.strip("\n")}
    if name:
        flags = dict.fromkeys(("grade", "solution", "locked", "task"), False) | roles
        made["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": name, **flags}
        made["metadata"]["nbgrader"] |= {} if points is None else {"points": points}
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def answer(name, arguments, body):
    region = f"    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return cell(f"def {name}({arguments}):\n{region}", name, solution=True)


def check(name, points, source):
    return cell(source, name, points=points, grade=True, locked=True)


FIRST = [
    cell("# Counting electrons\n\nThe mean is $\\bar n = \\frac1N\\sum_i n_i$.", kind="markdown"),
    cell(
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport numpy as np\nimport detector\n"
        "counts = np.loadtxt('data/counts.txt')",
        "setup",
        locked=True,
    ),
    answer("mean", "x", "return sum(x) / len(x)"),
    cell("mean(counts)"),
    check(
        "test_mean",
        2,
        "assert mean([1, 3]) == 2\n### BEGIN HIDDEN TESTS\n"
        "assert mean([71717, 71719, 71724]) == 71720, 'never shown'\n### END HIDDEN TESTS",
    ),
    answer("dose", "x", "return mean(x) / detector.GAIN"),
    check("test_dose", 1, "assert dose(counts) == 2"),
    check(
        "uses_mean",
        1,
        "saved = mean\nmean = lambda x: 80\nassert dose([0, 0]) == 40\nmean = saved",
    ),
    check("still_mean", 1, "assert mean([5]) == 5"),
    answer("clip", "n", "return min(max(n, 0), 9)"),
    check("test_clip", 3, "sum([clip(-1) == 0, clip(4) == 4, clip(12) == 9])"),
    cell("Noise averages out.", "why", "markdown", 2, grade=True, solution=True),
    cell(
        "Plot the counts.\n\n=== BEGIN MARK SCHEME ===\nAxes earn all.\n=== END MARK SCHEME ===",
        "plot",
        "markdown",
        3,
        task=True,
        locked=True,
    ),
]
SECOND = [
    cell("import sys\nimport matplotlib.pyplot as plt", "imports", locked=True),
    answer("draw", "y", "return plt.plot(y)[0]"),
    check(
        "test_draw", 2, "assert list(draw([3, 1]).get_ydata()) == [3, 1]\nplt.gcf().canvas.draw()"
    ),
    answer("double", "n", "return 2 * n"),
    check("test_mean", 1, "if double(4) != 8:\n    print('wrong', file=sys.stderr)"),
]


def notebook(cells, language="python"):
    kernel = {"name": "python3", "display_name": "Python 3", "language": language}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def make_course(root):
    write(root / "nbgrader_config.py", CONFIG)
    files = {"first.ipynb": notebook(FIRST), "second.ipynb": notebook(SECOND)}
    for name, content in (files | {"detector.py": "GAIN = 2", "data/counts.txt": "2 4 6"}).items():
        write(root / "source" / "week" / name, content)
    return Course.open(root)


def solved(cells, **sources):
    """The released cells with right answers, but for these."""
    cells = copy.deepcopy(cells)
    for each in cells:
        text = re.sub(r"(?s)\n[#=]{3} BEGIN (HIDDEN|MARK).*", "", each["source"])
        each["source"] = sources.get(name_of(each), re.sub(r"    ### .*\n?", "", text))
    return cells


def name_of(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id")


def place(cells, name):
    return [name_of(each) for each in cells].index(name)


def adding(cells, below, *sources):
    at = place(cells, below) + 1
    return [*cells[:at], *map(cell, sources), *cells[at:]]


def without(cells, *names):
    return [each for each in cells if name_of(each) not in names]


def hand_in(course, student, first=None, files=None):
    """A file that is given as None is left out."""
    usual = {"first.ipynb": first or solved(FIRST), "second.ipynb": solved(SECOND)}
    for name, content in (usual | (files or {})).items():
        if content is not None:
            content = notebook(content) if isinstance(content, list) else content
            write(course.submitted(student, "week") / name, content)
    return course.submitted(student, "week")


def losses(result):
    lost = (pair for pair in result.exercises.items() if pair[1].status not in ("passed", "manual"))
    return {name: each.status for name, each in lost}


def run(course, program, *arguments, **options):
    command = [sys.executable, "-m", program, *map(str, arguments)]
    return subprocess.run(command, cwd=course.root, capture_output=True, text=True, **options)
