"""ACLSum (Takeshita et al. 2024): 250 NLP papers, with sentences that people marked by aspect."""

from pathlib import Path

from extsum.corpora.files import Records, split_files
from extsum.readers.jsonl import parse_row, read_rows
from extsum.readers.record import Record
from extsum.readers.s2orc import body_sections

_MARKED_BODY_SECTIONS = ("introduction", "conclusion")


def read(path: Path) -> Records:
    for split, file in split_files(path, (".jsonl",)):
        for row in read_rows(file):
            parse_path = path / "paper_jsons" / f"{row.string('id')}.json"
            parse = parse_row(parse_path.read_bytes(), str(parse_path))
            marked = {
                aspect: [
                    sentence
                    for section in _MARKED_BODY_SECTIONS
                    for sentence, mark in zip(row.values["sentences"][section], marks[section], strict=True)
                    if mark
                ]
                for aspect, marks in row.values["highlights"].items()
            }
            sections = body_sections(parse)
            yield (
                split,
                Record(row.string("id"), sections, row.string("title"), parse.string("abstract"), marked),
            )
