"""The IPython shell in a student's process. It behaves like a Jupyter kernel, without sockets."""

import base64
import importlib
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from ...sandbox import stack

LONGEST_TEXT = 20_000
_MOST_OUTPUTS = 100
_LARGEST_PICTURE = 3_000_000
_NO_PROGRAMS = "No other program can be started while a notebook is graded."


class Recorder:
    """What the running cell has shown and raised."""

    def __init__(self) -> None:
        self.students_files: set[str] = set()
        self.begin()

    def begin(self) -> None:
        self.outputs: list[list[str]] = []  # each a kind and its text
        self.room = LONGEST_TEXT
        self.value = ""
        self.error: BaseException | None = None
        self.complaint = ""  # what the instructor's code wrote to stderr
        self.is_noisy = False  # whether anything else was written there

    def add(self, kind: str, text: str) -> None:
        if kind.startswith("image/"):
            if len(text) > _LARGEST_PICTURE or sum(len(t) for _, t in self.outputs) > 2**23:
                kind, text = "text", "A picture is left out, as it is too large."
        elif kind != "error":
            if self.room <= 0 or not text:
                return
            self.room -= len(text)
            text = text if self.room > 0 else text[: len(text) + self.room] + "\n… cut short …\n"
        if kind.startswith("std") and self.outputs and self.outputs[-1][0] == kind:
            self.outputs[-1][1] += text
        elif len(self.outputs) < _MOST_OUTPUTS + (kind == "error"):
            self.outputs.append([kind, text])

    def show(self, data: dict[str, Any]) -> None:
        """Keep one form that cannot run a script."""
        for kind in ("image/png", "image/jpeg", "image/svg+xml"):
            if picture := data.get(kind):
                picture = picture.encode() if kind.endswith("xml") else picture
                is_raw = isinstance(picture, bytes)
                return self.add(kind, base64.b64encode(picture).decode() if is_raw else picture)
        text = str(data.get("text/plain", ""))
        if text.startswith("<IPython."):
            forms = (data.get(f"text/{form}") for form in ("markdown", "latex", "html"))
            text = str(next(filter(None, forms), text))
        return self.add("text", text)

    def add_stderr(self, text: str, *, may_complain: bool = True) -> None:
        callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
        if may_complain and not self.students_files.intersection(callers):
            self.complaint = (self.complaint + text)[:LONGEST_TEXT]
        else:
            self.is_noisy = self.is_noisy or bool(text)
        self.add("stderr", text)


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, take: Callable[[str], None]) -> None:
        self.take = take

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self.take(text + "")
        return len(text)


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        RECORDER.value = str(format_dict.get("text/plain", ""))[:100]
        RECORDER.show(format_dict)


class _Displays(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        RECORDER.show(data)

    def clear_output(self, wait: bool = False) -> None:
        RECORDER.outputs, RECORDER.room = [], LONGEST_TEXT


class _Compiler(CachingCompiler):
    file = ""  # for the next cell; cells that it runs in turn are named after it
    count = 0

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        self.count += 1
        name = f"<{self.file}>" if self.count == 1 else f"<{self.file}, part {self.count}>"
        if f"<{self.file}>" in RECORDER.students_files:
            RECORDER.students_files.add(name)
        return name


class Shell(InteractiveShell):
    may_run: Callable[[], bool]  # asked before each statement

    async def run_code(self, code_obj: CodeType, result: Any = None, **options: Any) -> bool:
        return not self.may_run() or await super().run_code(code_obj, result, **options)

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            RECORDER.error = RECORDER.error or error
            RECORDER.add("error", _formatted(error))

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """IPython would spend up to a minute on a traceback for its history."""
        return {}

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    def showindentationerror(self) -> None:
        self.showtraceback()

    def system(self, cmd: str) -> None:
        print(f"This shell line was skipped. {_NO_PROGRAMS}")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | str:
        self.system(cmd)
        return SList() if split else ""

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")


RECORDER = Recorder()


def load(modules: Iterable[str] = ()) -> None:
    """Import what the notebooks will. Unlike a master's plots, figures are really drawn."""
    import matplotlib
    import pandas  # noqa: F401
    import sklearn  # noqa: F401

    stack.keep_to_one_process()
    matplotlib.rcdefaults()
    for name in modules:
        with suppress(Exception):  # The notebook's own import will report it.
            importlib.import_module(name)


def open_shell(folder: Path) -> Shell:
    if Shell.initialized():
        return Shell.instance()
    shell = Shell.instance(
        config=Config({"HistoryManager": {"enabled": False}}),
        ipython_dir=str(folder / ".ipython"),
        compiler_class=_Compiler,
        displayhook_class=_Results,
        display_pub_class=_Displays,
    )
    shell.system = Shell.system.__get__(shell)  # type: ignore[method-assign]
    shell.enable_matplotlib()
    for name in ("bash", "sh", "script", "python", "python3", "perl", "ruby", "sx", "system"):
        shell.magics_manager.register_function(_refuse_program, "cell", name)
    for name in ("pip", "conda", "mamba", "micromamba", "uv"):
        shell.magics_manager.register_function(shell.system, "line", name)
    return shell


def take_over_streams() -> None:
    sys.stdout = _Stream(lambda text: RECORDER.add("stdout", text))
    sys.stderr = _Stream(RECORDER.add_stderr)
    warnings.showwarning = _show_warning  # type: ignore[assignment]


def _refuse_program(line: str, cell: str) -> None:
    """Skipping the cell would pass a test that never ran."""
    raise PermissionError(_NO_PROGRAMS)


def _show_warning(message: Any, category: Any, filename: str, lineno: int, *_: Any) -> None:
    """Only a warning that a cell itself issues can be a test's complaint."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__") in ("warnings", "_py_warnings"):
        frame = frame.f_back
    code = frame.f_code if frame else None
    is_meant = bool(code and code.co_filename.startswith("<") and "warn" in code.co_names)
    text = f"{os.path.basename(filename)}:{lineno}: {category.__name__}: {message}\n"
    RECORDER.add_stderr(text, may_complain=is_meant)


def _formatted(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    ours = (f"{os.sep}IPython{os.sep}", os.path.dirname(__file__))
    frames = [frame for frame in report.stack if not any(part in frame.filename for part in ours)]
    report.stack = traceback.StackSummary.from_list(frames[:10] + frames[10:][-10:])
    text = "".join(report.format(chain=False)).replace(os.getcwd() + os.sep, "")
    return text[:LONGEST_TEXT].rstrip()
