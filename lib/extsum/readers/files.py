"""Read any supported file into documents, refusing what cannot be summarized."""

import gzip
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from string import ascii_letters
from typing import BinaryIO

from extsum.document import Document
from extsum.errors import ExtsumError
from extsum.readers.jsonl import Fields, Row, parse_row, read_lines, to_record
from extsum.readers.outline import Block, Heading, Paragraph, assemble
from extsum.readers.plain import read_plain
from extsum.readers.s2orc import body_sections

Reading = Callable[[], Document]

MAX_FILE_BYTES = 100_000_000  # after decompression
MAX_CHARACTERS = 5_000_000  # about 800,000 words, or eight long theses
FORMATS = {
    **dict.fromkeys([".txt", ".text", ""], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".xml", ".nxml"], "jats"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".json": "json",
    ".pdf": "pdf",
}


def format_of(path: Path) -> str | None:
    return FORMATS.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def readings(path: Path, encoding: str | None = None) -> Iterator[Reading]:
    """A function to read each document of a file, so that one may fail alone, or be read in another process."""
    if not path.exists():
        raise ExtsumError(f"{path}: no such file")
    if (kind := format_of(path)) is None:
        raise ExtsumError(f"{path}: cannot read {path.suffix} files, only {', '.join(filter(None, FORMATS))}")
    if kind != "jsonl":
        yield partial(_read_whole, path, kind, encoding)
        return
    line = None
    with _naming(path):
        for line in read_lines(path):
            yield partial(_read_line, *line)
    if line is None:
        raise ExtsumError(f"{path} is empty")


def read_stream(file: BinaryIO, kind: str, name: str, encoding: str | None = None) -> Document:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ExtsumError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**6} MB")
    if kind == "pdf" or data.startswith(b"%PDF-"):
        from extsum.readers.pdf import read_pdf

        return checked(read_pdf(data, name))
    if kind == "jats":  # XML declares its own encoding
        from extsum.readers.jats import read_jats

        return checked(read_jats(data, name))
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        raise ExtsumError(f"{name} is not {encoding or 'UTF-8'} ({error}): name its encoding with --encoding") from None
    except LookupError:
        raise ExtsumError(f"there is no encoding named {encoding!r}") from None
    if "\0" in text:
        raise ExtsumError(f"{name} is not {encoding or 'UTF-8'} text: if it is UTF-16, say so with --encoding")
    if kind == "json":
        return _from_json(parse_row(text.removeprefix("\ufeff"), name, name))
    return read_text(text, name, markdown=kind == "markdown")


def read_text(text: str, name: str = "text", markdown: bool = False) -> Document:
    """A document from a string, which is never taken for a path."""
    _check_size(len(text), name)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    if markdown:
        from extsum.readers.markdown import read_markdown

        return checked(read_markdown(text, name))
    return checked(read_plain(text, name))


def checked(document: Document) -> Document:
    """Refuse a document that is empty, too long, or in a script that models of English cannot read."""
    text = "".join(document.texts)
    _check_size(len(text), document.id)
    if not any(map(str.isalnum, text)):
        raise ExtsumError(f"{document.id} has no body text to summarize")
    plain = text.encode("ascii", "ignore")
    if len(plain) - len(plain.translate(None, ascii_letters.encode())) >= len(text) - len(plain):
        return document  # a-z alone outnumber all that is not ASCII
    scripts: Counter[str] = Counter()
    for character, count in Counter(text).items():
        if character.isalpha():
            scripts[unicodedata.name(unicodedata.normalize("NFKC", character)[0], "unknown").split()[0]] += count
    if scripts.pop("LATIN", 0) < scripts.total():
        script = scripts.most_common(1)[0][0].title().replace("Cjk", "Chinese")
        raise ExtsumError(f"{document.id} is mostly in {script} script, and these methods read English only")
    return document


def _check_size(characters: int, name: str) -> None:
    if characters > MAX_CHARACTERS:
        raise ExtsumError(f"{name} has {characters:,} characters, and the limit is {MAX_CHARACTERS:,}")


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        raise ExtsumError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def _read_whole(path: Path, kind: str, encoding: str | None) -> Document:
    with _naming(path), gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        return read_stream(file, kind, str(path), encoding)  # type: ignore[arg-type]


def _read_line(line: bytes, place: str, default_id: str) -> Document:
    return _from_json(parse_row(line, place, default_id))


def _from_json(row: Row) -> Document:
    """A parse from S2ORC or CORD-19, or the project's own form, whose summary is never read."""
    if not {"body_text", "pdf_parse"} & set(row.values):
        return checked(to_record(Row(row.values | {"summary": None}, row.place, row.default_id), Fields()).document())
    blocks: list[Block] = []
    for heading, text in body_sections(row):
        blocks += [Heading(heading), *map(Paragraph, str(text).split("\n\n"))]
    metadata = row.values.get("metadata")
    title = row.string("title", Row(metadata if isinstance(metadata, dict) else {}, row.place).string("title", ""))
    return checked(assemble(row.string("paper_id", row.default_id), title, blocks, has_front_matter=False))
