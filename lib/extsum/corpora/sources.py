"""Read a corpus by its settings."""

from pathlib import Path

from extsum.corpora import aclsum, cnndm, cohan, cord19, nyt
from extsum.corpora.files import Records, split_files
from extsum.corpora.settings import CorpusSettings
from extsum.readers.jsonl import read_rows, to_record

_PUBLISHED = {"aclsum": aclsum, "cnndm": cnndm, "cohan": cohan, "cord19": cord19, "nyt": nyt}


def read_corpus(settings: CorpusSettings) -> Records:
    path = Path(settings.path)
    if settings.reader in _PUBLISHED:
        yield from _PUBLISHED[settings.reader].read(path)
        return
    for split, file in split_files(path, (".jsonl", ".jsonl.gz")):
        for row in read_rows(file):
            yield split, to_record(row, settings.fields)
