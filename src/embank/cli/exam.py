"""`embank exam`: list and check the items, build exams, mark them and analyse the results."""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..course import Course
from .options import HERE, CourseOption, JobsOption, JsonOption

app = typer.Typer(
    help="Build exams from the item bank, mark them and analyse the results.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


class Format(StrEnum):
    json = "json"
    pdf = "pdf"
    notebook = "notebook"
    moodle = "moodle"
    canvas = "canvas"
    ilias = "ilias"


ItemsArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ITEM]...", help="Ids, or names of item files. By default, all."),
]
ExamArgument = Annotated[
    Path, typer.Argument(metavar="DIR", help="The folder that `exam build` wrote.")
]
SheetArgument = Annotated[
    Path, typer.Argument(metavar="SHEET", help="The typed answers, as .csv or .xlsx.")
]


@app.command("list")
def list_items(as_json: JsonOption = False, course: CourseOption = HERE) -> None:
    """List the items of the bank."""
    from ..exams.bank import Bank

    entries = sorted(Bank(Course.open(course)).entries, key=lambda entry: (entry.outcome, entry.id))
    if as_json:
        print(json.dumps([asdict(entry) for entry in entries], indent=1))
        return
    rows = [
        [e.id, e.kind, e.outcome, e.difficulty, f"{e.minutes:g}", f"{e.points:g}"]
        + ["practice" if e.practice else "exam"]
        for e in entries
    ]
    _print_table(["Item", "Kind", "Outcome", "Difficulty", "Minutes", "Points", "Pool"], rows)
    fresh, figures = sum(e.fresh for e in entries), sum(e.figure for e in entries)
    print(f"\n{len(entries)} items: {fresh} change with each draw, and {figures} have a figure.")


@app.command()
def check(
    items: ItemsArgument = None,
    seeds: Annotated[int, typer.Option(min=1, metavar="N", help="Draws of each item.")] = 200,
    course: CourseOption = HERE,
) -> None:
    """Stress-test items: keys, distractors, follow-through, figures and printing."""
    from ..exams.stress import stress_bank

    problems = stress_bank(Course.open(course), seeds, items or ())
    print("\n".join(problems) or f"No problem in {seeds} draws of each item.")
    raise typer.Exit(1 if problems else 0)


@app.command()
def preview(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write it.")],
    items: ItemsArgument = None,
    seed: Annotated[int, typer.Option(metavar="S", help="Which draw to show.")] = 0,
    course: CourseOption = HERE,
) -> None:
    """Print items with their worked solutions."""
    from ..exams.bank import Bank
    from ..exams.writers.pdf import preview_of
    from ..files import write_atomically

    bank = Bank(Course.open(course))
    write_atomically(
        out, preview_of([bank.draw(item.id, seed) for item in bank.named(items or ())])
    )
    print(f"Wrote {out}.")


def _print_table(head: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    for row in (head, *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())
