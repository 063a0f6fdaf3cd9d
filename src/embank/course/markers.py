"""nbgrader's solution markers."""

import re

BEGIN = "### BEGIN SOLUTION"
END = "### END SOLUTION"
CODE_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
TEXT_STUB = "YOUR ANSWER HERE"
_TOP_LEVEL_STUB = re.compile(rf"(?m)^{re.escape(CODE_STUB)}$\n?")
_DELIMITER = re.compile("(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_MARKER_LIKE = re.compile(r"(?i)^\s*#*\s*(begin|end|start)[\s_-]*(solution|hidden tests)s?\s*#*$")
_LINK = re.compile(r"\s*\[see:? +([^\]]*)\]\s*$")


class MarkerError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


def split_solution(source: str) -> tuple[dict[int, str], dict[int, str]]:
    """A cell's public lines and its solution's lines, each by line number."""
    public: dict[int, str] = {}
    solution: dict[int, str] = {}
    opened = 0
    for number, line in enumerate(source.split("\n"), start=1):
        marker = " ".join(line.replace("#", " ").split())
        if marker == "BEGIN SOLUTION" and BEGIN[4:] in line:
            if opened:
                raise MarkerError(opened, f"This solution never closes. Add `{END}` below it.")
            opened = number
        elif marker == "END SOLUTION" and END[4:] in line:
            if not opened:
                raise MarkerError(number, f"This solution never opens. Add `{BEGIN}` above it.")
            opened = 0
        elif _MARKER_LIKE.match(line) or _DELIMITER.search(line):
            raise MarkerError(
                number,
                f"The only markers are `{BEGIN}` and `{END}`, each on a line of its own. "
                "Hidden tests belong in autograder/.",
            )
        else:
            (solution if opened else public)[number] = line
    if opened:
        raise MarkerError(opened, f"This solution never closes. Add `{END}` before the cell ends.")
    return public, solution


def without_markers(source: str) -> str:
    public, solution = split_solution(source)
    return "\n".join(line for _, line in sorted((public | solution).items()))


def replace_regions(source: str, begin: str, end: str, stub: str | None) -> str:
    """Put the stub, indented alike, in the place of the lines from each `begin` to its `end`."""
    lines, opened = [], 0
    for number, line in enumerate(source.split("\n"), start=1):
        if begin in line and opened:
            break
        if begin in line:
            opened, indent = number, re.split(r"\S", line)[0]
            lines += [] if stub is None else [indent + each for each in stub.split("\n")]
        elif end in line:
            opened = 0
        elif not opened:
            lines.append(line)
    if opened:
        raise MarkerError(opened, f"'{begin}' is never closed. Add a line with '{end}'.")
    return "\n".join(lines)


def tidied(released_code: str) -> str:
    """A value has its placeholder, so it needs no stub that raises and stops Run All."""
    return _TOP_LEVEL_STUB.sub("", released_code).rstrip() or "# YOUR CODE HERE"


def without_link(hint: str) -> tuple[str, str]:
    """A hint, and the name in its closing `[see name]`."""
    link = _LINK.search(hint)
    return (hint[: link.start()], link[1].strip()) if link else (hint, "")
