"""Read a corpus by its settings."""

from pathlib import Path

from extsum.corpora import aclsum, cnndm, cohan, cord19, nyt
from extsum.corpora.files import Records, split_files, visible_files
from extsum.corpora.settings import CorpusSettings, Split
from extsum.errors import ExtsumError
from extsum.readers.jsonl import read_rows, to_record

_PUBLISHED = {"aclsum": aclsum, "cnndm": cnndm, "cohan": cohan, "cord19": cord19, "nyt": nyt}


def read_corpus(settings: CorpusSettings) -> Records:
    if settings.reader in _PUBLISHED:
        yield from _PUBLISHED[settings.reader].read(Path(settings.path))
        return
    for split, file in _own_files(settings):
        for row in read_rows(file):
            yield split, to_record(row, settings.fields)


def unread_files(settings: CorpusSettings) -> list[str]:
    """The JSON Lines files of a user's folder that belong to no split."""
    if settings.reader in _PUBLISHED:
        return []
    used = {file for _, file in _own_files(settings)}
    return [file.name for file in visible_files(Path(settings.path), "*.jsonl*") if file not in used]


def _own_files(settings: CorpusSettings) -> list[tuple[Split | None, Path]]:
    path = Path(settings.path)
    files = split_files(path, (".jsonl", ".jsonl.gz"))
    for pattern in settings.train_files:
        if not (found := sorted(path.glob(pattern))):
            raise ExtsumError(f"no file in {path} matches {pattern!r}")
        files += [("train", file) for file in found]
    return files
