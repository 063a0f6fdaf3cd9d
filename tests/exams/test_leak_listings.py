"""The keys of the spot-the-leak programs, found again by running each program with spies."""

import re

import numpy as np
import pytest
from sklearn import model_selection

from embank.course import bundled_course
from embank.exams.bank import Bank

LATE = 1e6  # the value of a column that is not known in time


class Run:
    """Data in which a row's largest column names it, and estimators that note what they see."""

    def __init__(self, item, rows):
        self.item, self.rows, self.found = item, np.arange(rows), set()
        self.prepared = set()  # the rows that a step outside the model was fitted on

    def ids(self, X):
        return set(X[:, : len(self.rows)].argmax(axis=1))

    def judge(self, X_train, X_test):
        train, test = self.ids(X_train), self.ids(X_test)
        grouped = self.item in ("leak_in_code_for_crops", "two_leaks_in_code")
        signs = {
            "Duplicate": train & test,
            "Group": grouped and {row // 8 for row in train} & {row // 8 for row in test},
            "Temporal": self.item == "leak_in_code_for_a_video" and max(train) > min(test),
            "Preprocessing": self.prepared & (test - train),
            "Target": X_train.max() > 10,
        }
        self.found |= {kind for kind, seen in signs.items() if seen}

    def names(self):
        run, count = self, len(self.rows)

        class Step:
            def __init__(self, *args, **options):
                pass

            def fit(self, X, y=None):
                run.prepared |= run.ids(X)
                return self

            def transform(self, X):
                return X

            def fit_transform(self, X, y=None):
                return self.fit(X).transform(X)

        class Model:
            def fit(self, X, y):
                self.seen = X
                return self

            def score(self, X, y):
                run.judge(self.seen, X)

        def cross_val_score(model, X, y, cv):
            return [model.fit(X[train], y).score(X[test], y) for train, test in cv]

        marked = np.eye(count, dtype=np.float32)
        return {
            **vars(model_selection),
            **dict.fromkeys(["StandardScaler", "PCA", "SelectKBest", "f_regression"], Step),
            **dict.fromkeys(["X", "spectra", "contrast"], marked),
            **dict.fromkeys(["y", "dose", "temperature", "coating"], np.zeros(count)),
            **dict.fromkeys(["area", "cracks"], np.full(count, LATE)),
            **dict.fromkeys(["specimen_id", "cathode_id"], self.rows // 8),
            "image_id": self.rows // 2,
            "rows": self.rows,
            "np": np,
            "Ridge": Model,
            "make_pipeline": lambda *steps: steps[-1],
            "cross_val_score": cross_val_score,
            "add_flips": lambda X, y: (np.vstack([X, X]), np.tile(y, 2)),
        }


def leaks_of(question):
    frames = re.search(r"has (\d+) frames", question.stem)
    run = Run(question.id, int(frames[1]) if frames else 64)
    np.random.seed(0)  # noqa: NPY002 (the listings' splitters use the global generator)
    exec("\n".join(re.findall(r"(?m)^\d  (.*)$", question.stem)), run.names())
    return run.found or {"No leak"}


@pytest.fixture(scope="module")
def bank():
    return Bank(bundled_course())


@pytest.mark.filterwarnings("ignore:The groups parameter is ignored")
@pytest.mark.parametrize(
    ("item", "verdicts"),
    [
        ("leak_in_code_for_crops", {"Group", "Preprocessing", "No leak"}),
        ("leak_in_code_for_particles", {"Duplicate", "Preprocessing", "No leak"}),
        ("leak_in_code_for_a_video", {"Temporal", "Target", "Preprocessing", "No leak"}),
        ("two_leaks_in_code", {"Group", "Target", "Preprocessing"}),
    ],
)
def test_the_key_is_what_the_program_does(bank, item, verdicts):
    seen = set()
    for seed in range(25):
        question = bank.draw(item, seed)
        key = {option.text for option in question.parts[1].options if option.right}
        assert leaks_of(question) == key, question.stem
        seen |= key
    assert seen == verdicts
