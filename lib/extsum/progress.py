"""Progress bars on standard error."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None, description: str, total: int | None = None, **options: Any) -> tqdm:
    """A bar that stays silent for quick work, and updates slowly enough for a log file."""
    return tqdm(items, desc=description, total=total, delay=2, mininterval=2, ncols=100, **options)
