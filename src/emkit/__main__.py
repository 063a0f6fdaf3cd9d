"""python -m emkit check NOTEBOOK"""

import argparse
import io
import sys
from pathlib import Path

from .notebook import Unreadable
from .selfcheck.finding import find_outline, read_saved
from .selfcheck.review import SECONDS, review


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m emkit")
    command = parser.add_subparsers(dest="command", required=True).add_parser(
        "check",
        help="check a saved notebook before you hand it in",
        description="Read a saved notebook as the grader will, and run its visible checks.",
        epilog="Exit status: 0 ready, 1 something fails or is still to do, 2 unreadable.",
    )
    command.add_argument("notebooks", metavar="NOTEBOOK", type=Path, nargs="+")
    command.add_argument(
        "--seconds", type=_positive, default=SECONDS, help=f"time for each answer ({SECONDS})"
    )
    options = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show a tick
    return max([_check(path, options.seconds) for path in options.notebooks])


def _positive(text: str) -> float:
    if not 0 < float(text) <= 86_400:
        raise argparse.ArgumentTypeError("give a number of seconds above 0, and at most a day")
    return float(text)


def _check(path: Path, seconds: float) -> int:
    try:
        saved = read_saved(path)
        result = review(saved, find_outline(saved), seconds)
    except Unreadable as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    print(result)
    return 0 if result.is_ready else 1


if __name__ == "__main__":
    sys.exit(main())
