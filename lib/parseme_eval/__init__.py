"""Score multiword expression identification as the PARSEME shared tasks do.

The names in `__all__` are the public API. Every module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .diagnostics import InputError
from .version import VERSION as __version__  # noqa: F401

__all__ = [
    "Evaluation",
    "InputError",
    "Mwe",
    "Sentence",
    "TrainIndex",
    "evaluate",
    "from_tags",
    "from_words",
    "read",
    "to_tags",
    "write",
]

if TYPE_CHECKING:
    from .api import (
        Evaluation,
        Mwe,
        Sentence,
        TrainIndex,
        evaluate,
        from_tags,
        from_words,
        read,
        to_tags,
        write,
    )
else:

    def __getattr__(name: str) -> object:
        """Load the API on first use, so that the commands start without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
