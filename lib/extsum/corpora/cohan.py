"""arXiv and PubMed (Cohan et al. 2018): the authors' files, MemSum's, or the hub's Parquet."""

import re
from pathlib import Path

from extsum.corpora.files import Records, parquet_rows, split_files
from extsum.readers.jsonl import Fields, Row, read_rows, to_record
from extsum.readers.record import Record, Text, sentences_of


def read(path: Path) -> Records:
    for split, file in split_files(path, (".txt", ".jsonl", ".jsonl.gz", ".parquet")):
        if file.suffix == ".parquet":
            for number, columns in enumerate(parquet_rows(file, ["article", "abstract"]), 1):
                yield (
                    split,
                    Record(f"{file.stem}-{number}", [("", columns["article"])], "", columns["abstract"]),
                )
        else:
            for row in read_rows(file):
                yield split, _original(row) if "article_id" in row.values else to_record(row, Fields())


def _original(row: Row) -> Record:
    abstract = [re.sub("</?S>", "", sentence) for sentence in sentences_of(row.text("abstract_text"))]
    names, bodies = row.values.get("section_names") or [], row.values.get("sections") or []
    if not isinstance(bodies, list) or len(names) != len(bodies):
        raise row.refuse("sections", "a list with one entry for each of 'section_names'")
    sections: list[tuple[str, Text]] = [
        (str(name), Row({"sections": body}, row.place).text("sections"))
        for name, body in zip(names, bodies, strict=True)
    ]
    return Record(row.string("article_id"), sections or [("", row.text("article_text"))], summary=abstract)
