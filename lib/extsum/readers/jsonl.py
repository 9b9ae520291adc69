"""JSON Lines, one document a line."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from extsum.errors import ExtsumError
from extsum.readers.record import Record, Text
from extsum.settings import Settings

MAX_LINE_BYTES = 20_000_000


class Fields(Settings):
    """The names that a file uses for each field."""

    id: str = "id"
    title: str = "title"
    text: str = "text"
    sections: str = "sections"
    heading: str = "heading"
    summary: str = "summary"


@dataclass(frozen=True)
class Row:
    """A JSON object that knows where it came from, so that errors can name the file, line and field."""

    values: dict[str, Any]
    place: str
    default_id: str = ""

    def refuse(self, name: str, expected: str) -> ExtsumError:
        if name not in self.values:
            return ExtsumError(f"{self.place}: field {name!r} is missing (it has {', '.join(self.values) or 'none'})")
        return ExtsumError(f"{self.place}: field {name!r} must be {expected}, not {self.values[name]!r:.60}")

    def string(self, name: str, default: str | None = None) -> str:
        value = self.values.get(name)
        if value is None and default is not None:
            return default
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise self.refuse(name, "a string")
        return str(value)

    def text(self, name: str) -> Text:
        value = self.values.get(name)
        if isinstance(value, str) or (isinstance(value, list) and all(isinstance(part, str) for part in value)):
            return value
        raise self.refuse(name, "a string or a list of sentences")

    def rows(self, name: str) -> list["Row"]:
        value = self.values.get(name)
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            raise self.refuse(name, "a list of objects")
        return [Row(item, f"{self.place}, {name}[{index}]") for index, item in enumerate(value)]


def parse_row(data: bytes | str, place: str, default_id: str = "") -> Row:
    try:
        values = json.loads(data)
    except UnicodeDecodeError:
        raise ExtsumError(f"{place}: not UTF-8; save the file as UTF-8") from None
    except json.JSONDecodeError as error:
        raise ExtsumError(f"{place}: not valid JSON ({error.msg} at character {error.pos + 1})") from None
    if not isinstance(values, dict):
        raise ExtsumError(f"{place}: expected a JSON object, not {values!r:.60}")
    return Row(values, place, default_id)


def read_rows(path: Path) -> Iterator[Row]:
    """Stream the objects of a plain or gzipped JSON Lines file."""
    return (parse_row(*line) for line in read_lines(path))


def read_lines(path: Path) -> Iterator[tuple[bytes, str, str]]:
    """Each line that is not blank, with its place and the id that it has if it gives none."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_BYTES + 1), b""), 1):
                place = f"{path}, line {number}"
                if len(line) > MAX_LINE_BYTES:
                    raise ExtsumError(f"{place}: longer than the limit of {MAX_LINE_BYTES // 10**6} MB")
                if b"\0" in line:
                    raise ExtsumError(f"{place}: not UTF-8 (it looks like UTF-16); save the file as UTF-8")
                if line.strip():
                    yield line, place, f"{path.name.split('.')[0]}-{number}"
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ExtsumError(f"{path} is not a whole gzip file: {error}") from None


def to_record(row: Row, fields: Fields) -> Record:
    if row.values.get(fields.sections) or (fields.sections in row.values and fields.text not in row.values):
        parts = row.rows(fields.sections)
        sections = [(part.string(fields.heading, ""), part.text(fields.text)) for part in parts]
    else:
        sections = [("", row.text(fields.text))]
    summary = None if row.values.get(fields.summary) is None else row.text(fields.summary)
    return Record(row.string(fields.id, row.default_id), sections, row.string(fields.title, ""), summary)
