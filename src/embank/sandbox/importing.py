"""Import the libraries for students' code, without the parts that only cost time."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

_COMPOSERS_OF_HELP = {
    "matplotlib": ("matplotlib.artist", "Artist", "_update_set_signature_and_docstring"),
    "scipy": ("scipy._lib._docscrape", "NumpyDocString", "_parse"),
}


def import_libraries(names: list[str]) -> None:
    """scikit-learn imports pandas wherever it finds it, so that is hidden unless it is named."""
    skip_help_texts("scipy")
    hides_pandas = "pandas" not in names and "pandas" not in sys.modules
    if hides_pandas:
        sys.modules["pandas"] = None  # type: ignore[assignment]
    for name in names:
        import_module(name)
    if hides_pandas:
        del sys.modules["pandas"]


def skip_help_texts(library: str) -> None:
    """Composing them takes a quarter of its import. It runs without, as under `python -OO`."""
    module, owner, method = _COMPOSERS_OF_HELP[library]
    with suppress(ImportError, AttributeError):  # Another version is merely slower.
        setattr(getattr(import_module(module), owner), method, staticmethod(_nothing))


def _nothing(*args: Any) -> None:
    return None
