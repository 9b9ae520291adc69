"""Reproducible extractive summarization of long documents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from extsum.api import read, read_text, summarize, summarize_many
    from extsum.comparison import evaluate
    from extsum.document import Document
    from extsum.errors import ExtsumError
    from extsum.summary import Summary

__all__ = ["Document", "ExtsumError", "Summary", "evaluate", "read", "read_text", "summarize", "summarize_many"]
_HOMES = {"Document": "document", "ExtsumError": "errors", "Summary": "summary", "evaluate": "comparison"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a stage which needs one module does not load them all."""
    if name not in __all__:
        raise AttributeError(f"module 'extsum' has no attribute {name!r}")
    return getattr(import_module(f"extsum.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
