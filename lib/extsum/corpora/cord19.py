"""CORD-19 (Wang et al. 2020): `metadata.csv` and the parses that it points to. It has no splits."""

import csv
from pathlib import Path

from extsum.corpora.files import Records
from extsum.errors import ExtsumError
from extsum.readers.jsonl import MAX_LINE_BYTES, parse_row
from extsum.readers.record import Record
from extsum.readers.s2orc import body_sections

_COLUMNS = ("cord_uid", "title", "abstract", "pmc_json_files", "pdf_json_files")


def read(path: Path) -> Records:
    """One record a paper. Most have no full text: they come back empty, to be counted."""
    tables = [*path.glob("metadata.csv"), *sorted(path.glob("*/metadata.csv"), reverse=True)]
    if not tables:
        raise ExtsumError(f"{path} has no metadata.csv")
    table = tables[0]
    csv.field_size_limit(MAX_LINE_BYTES)  # some author lists pass the default
    parsed: set[str] = set()
    unparsed: set[str] = set()
    with table.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        if missing := [column for column in _COLUMNS if column not in (rows.fieldnames or ())]:
            raise ExtsumError(f"{table} has no column {missing[0]!r}: use a release from 2020-05-26 or later")
        for row in rows:
            # PMC's parses come from XML, so they are cleaner than those of PDFs.
            paper, name = row["cord_uid"], (row["pmc_json_files"] or row["pdf_json_files"]).split("; ")[0]
            if not name:
                unparsed.add(paper)
            elif paper not in parsed:  # a paper has a row for each of its sources
                parsed.add(paper)
                if not (parse := table.parent / name).is_file():
                    raise ExtsumError(f"{table}, line {rows.line_num}: no {parse}; unpack document_parses.tar.gz")
                sections = body_sections(parse_row(parse.read_bytes(), str(parse)))
                yield None, Record(paper, sections, row["title"], row["abstract"])
    yield from ((None, Record(paper, [])) for paper in sorted(unparsed - parsed))
