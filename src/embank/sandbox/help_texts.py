"""Skip the help texts that SciPy and matplotlib compose as they load, in a quarter of that time.

Nobody reads them in a student's process. Both libraries run without, as under `python -OO`.
"""

from contextlib import suppress
from importlib import import_module
from typing import Any

_COMPOSERS = {
    "matplotlib": ("matplotlib.artist", "Artist", "_update_set_signature_and_docstring"),
    "scipy": ("scipy._lib._docscrape", "NumpyDocString", "_parse"),
}


def skip_help_texts(library: str) -> None:
    """Call it before the library's parts are imported."""
    module, owner, method = _COMPOSERS[library]
    with suppress(ImportError, AttributeError):  # Another version is merely slower.
        setattr(getattr(import_module(module), owner), method, staticmethod(_nothing))


def _nothing(*args: Any) -> None:
    return None
