"""The gradebook without nbgrader's Jupyter extensions, which double the time of its import."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

_EXTENSIONS = ("assignment_list", "course_list", "formgrader", "validate_assignment")


def _load_extension(name: str, server: object) -> None:
    import_module(name).load_jupyter_server_extension(server)


def _import_nbgrader() -> None:
    """The package takes one function from each. It gets one that imports the real one if called."""
    names = [f"nbgrader.server_extensions.{each}" for each in _EXTENSIONS]
    for name in names:
        sys.modules[name] = stand_in = ModuleType(name)
        vars(stand_in)["load_jupyter_server_extension"] = partial(_load_extension, name)
    try:
        import_module("nbgrader")
    finally:
        for name in names:
            del sys.modules[name]


if "nbgrader" not in sys.modules:
    _import_nbgrader()

api, dbutil, utils = (import_module(f"nbgrader.{name}") for name in ("api", "dbutil", "utils"))
