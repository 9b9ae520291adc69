"""The JSON parses of S2ORC and CORD-19."""

from itertools import groupby

from extsum.readers.jsonl import Row
from extsum.readers.record import Text

FORMULA_PLACEHOLDER = "EQUATION"  # stands for a displayed formula, and is no part of the paper


def body_sections(parse: Row) -> list[tuple[str, Text]]:
    """Group the paragraphs of `body_text` under their headings."""
    if isinstance(parse.values.get("pdf_parse"), dict):
        parse = Row(parse.values["pdf_parse"], parse.place)
    paragraphs = [row for row in parse.rows("body_text") if row.string("text") != FORMULA_PLACEHOLDER]
    return [
        (heading, "\n\n".join(row.string("text") for row in rows))
        for heading, rows in groupby(paragraphs, key=lambda row: row.string("section", ""))
    ]
