"""Find the files of each split in a folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from extsum.corpora.settings import Split
from extsum.errors import ExtsumError
from extsum.readers.record import Record

# A record's split is None where the source has no splits, and the project makes them.
Records = Iterator[tuple[Split | None, Record]]

_NAMES: dict[Split, str] = {
    "train": "train(?:ing)?",
    "validation": "val(?:id(?:ation)?)?|dev",
    "test": "test",
}


def split_files(path: Path, suffixes: tuple[str, ...]) -> list[tuple[Split | None, Path]]:
    """The files under `path` whose names start with a split's, as `val.txt` or `train-00001.parquet` do.

    If `path` is a file, or no name tells a split, the files come back without one.
    """
    if path.is_file():
        return [(None, path)]
    files = [file for file in visible_files(path, "*") if file.name.lower().endswith(suffixes)]
    if not files:
        raise ExtsumError(f"{path} has no file that ends in {' or '.join(suffixes)}")
    named: list[tuple[Split | None, Path]] = [
        (split, file)
        for split, name in _NAMES.items()
        for file in files
        if re.match(rf"(?:{name})[._-]", file.name.lower())
    ]
    if len(folders := sorted({str(file.parent) for _, file in named})) > 1:
        raise ExtsumError(f"{path} holds several copies of the corpus; set `path` to one of {', '.join(folders)}")
    return named or [(None, file) for file in files]


def visible_files(folder: Path, pattern: str) -> list[Path]:
    """Matching files at any depth, without the hidden ones that editors and macOS archives leave."""
    return sorted(
        file
        for file in folder.rglob(pattern)
        if not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    )


def parquet_rows(path: Path, columns: list[str]) -> Iterator[dict[str, str]]:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(path)
    if missing := [column for column in columns if column not in file.schema_arrow.names]:
        raise ExtsumError(f"{path} has no column {missing[0]!r} (it has {', '.join(file.schema_arrow.names)})")
    for batch in file.iter_batches(256, columns=columns):
        yield from ({name: value or "" for name, value in row.items()} for row in batch.to_pylist())
