"""Damage notebooks at random: python tests/fuzz/fuzz_repair.py --seconds 120

The reader must refuse a file or repair it, give statements that compile, and keep every right
answer whose own cell was left alone.
"""

import argparse
import random
import re
import sys
import time
import traceback
import warnings
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from sample_notebooks import OUTLINE, SOLUTIONS, cell, encoded, right_answers, solved, stripped
from test_notebook_repair import SCRATCH

from emkit.notebook import Unreadable, belongs, parse_notebook, repair

TOKENS = [
    *"()[]{}:;,.=*@\\#'\"%!?`\t\n\0\f“”−é\u00a0\u2028",
    *("\n    ", '"""', "%%time\n", ">>> ", "```", "...", ":=", "lambda: ", "await ", "f'{"),
    *("def ", "class ", "if x:", "else:", "return ", "global ", "del ", "yield ", "import "),
    *("mse", "dose", "counts", "np", "raise NotImplementedError()", "(" * 300, "-" * 3000),
]
STATEMENTS = [
    *SCRATCH,
    *SOLUTIONS.values(),
    "@np.vectorize\ndef f(x, *a, k=mse, **b):\n    global dose\n    dose = x",
    "class A(dict, metaclass=type):\n    mse = 1\n    def f(self):\n        return mse",
    "match dose:\n    case {'total': total, **rest} | [total, *rest]:\n        pass",
    "with open(f) as (a, b), g as dose.x:\n    a, *counts = b",
    "try:\n    mse = f\nexcept* E as rmse:\n    pass\nfinally:\n    del f",
    "x = [(total := c) for c in counts if c for d in c]; dose: int; dose |= {}",
    "async with a as b:\n    await b",
    "if ready('mse'):\n    s = '''a\n  b\nc'''; detector = s\nelse:\n    pass",
    "from __future__ import annotations",
    "from . import *",
    "a = b\nb = a\ndose = a",
]
VALUES = [None, 1, True, "", "mse", [], [1, "x"], {}, {"nbgrader": 3}, {"id": []}]


def garbled(text, rng):
    for _ in range(rng.randint(0, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 5, 40])
        text = text[:start] + rng.choice(["", rng.choice(TOKENS)]) + text[end:]
    return text


def damaged_anywhere(rng):
    document = solved()
    cells = document["cells"]
    for _ in range(rng.randint(1, 8)):
        entry = rng.choice(cells)
        extra = "\n" + rng.choice(STATEMENTS) if rng.random() < 0.5 else ""
        entry["source"] = garbled(entry["source"] + extra, rng)
        cells.insert(rng.randint(0, len(cells)), cell(garbled(rng.choice(STATEMENTS), rng)))
    if rng.random() < 0.3:
        rng.shuffle(cells)
    if rng.random() < 0.3:
        document = stripped(document)
    if rng.random() < 0.3:
        entry = rng.choice(document["cells"])
        entry[rng.choice(list(entry))] = rng.choice([*VALUES, "markdown", "raw"])
    raw = encoded(document)
    return garbled(raw.decode(), rng).encode() if rng.random() < 0.1 else raw


def damaged_beside_answers(rng):
    document = solved()
    for entry in document["cells"]:
        if entry["id"] not in SOLUTIONS and rng.random() < 0.4:
            entry["source"] = garbled(entry["source"], rng)
        elif entry["id"] in ("mse", "rmse", "detector") and rng.random() < 0.5:
            # A new statement below the answer, which binds none of the answer's names.
            junk = re.sub(r"mse|np|detector|dose", "z", garbled(rng.choice(SCRATCH), rng))
            entry["source"] += "\nq = 0\n" + junk
    return encoded(document)


def try_seed(seed):
    rng = random.Random(seed)
    spared = seed % 2 == 0
    try:
        notebook = parse_notebook((damaged_beside_answers if spared else damaged_anywhere)(rng))
    except Unreadable:
        assert not spared
        return
    belongs(notebook, OUTLINE)
    submission = repair(notebook, OUTLINE)
    for answer in submission.answers.values():
        assert (answer.state in ("broken", "unplaced")) == bool(answer.problem)
        for statement in answer.statements:
            if statement.problem is None:
                compile(statement.source, "<cell>", "exec")
    if spared:
        assert len(right_answers(submission)) == 4, submission.notes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    seed, failures, end = options.seed, 0, time.monotonic() + options.seconds
    while time.monotonic() < end and failures < 10:
        try:
            try_seed(seed)
        except Exception:
            failures += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-2)}")
        seed += 1
    print(f"{seed - options.seed} notebooks, {failures} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
