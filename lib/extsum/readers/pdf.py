"""PDF papers: sort their lines into a title, headings and prose, and leave out the rest."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from extsum.document import Document
from extsum.errors import ExtsumError
from extsum.readers.outline import (
    CAPTION,
    NUMBER,
    Block,
    Heading,
    Paragraph,
    assemble,
    is_body_heading,
    is_reference_heading,
    is_standard_heading,
)
from extsum.readers.pdf_layout import reading_order
from extsum.readers.pdf_lines import Line, read_pages
from extsum.readers.pdf_style import WORD, Style

_CLOSED = re.compile(r"[.!?:][\"”’)\]]*$")
_BULLET = re.compile(r"^[•◦▪■●∙] *")
_MIN_CHARACTERS_A_PAGE = 40
_MAX_HEADING_WORDS = 14

Kind = Literal["prose", "heading", "more heading", "caption", "other"]


def read_pdf(data: bytes, document_id: str) -> Document:
    pages = read_pages(data, document_id)
    lines = reading_order(pages)
    if sum(len(line.text) for line in lines) < _MIN_CHARACTERS_A_PAGE * len(pages) or not lines:
        raise ExtsumError(f"{document_id} has no text to read: it is probably scanned, so run OCR on it first")
    style = Style(lines)
    title, lines = _take_title(lines, style)
    return assemble(document_id, title, list(_blocks(lines, style)))


def _take_title(lines: list[Line], style: Style) -> tuple[str, list[Line]]:
    """The most prominent words near the start, and the lines after them."""
    opening = [line for line in lines[:25] if line.page == lines[0].page and len(WORD.findall(line.text)) > 1]
    first = max(opening, key=lambda line: line.size, default=None)
    if first and first.size < 1.1 * style.size:
        first = opening[0] if opening[0].bold or opening[0].text.isupper() else None
    if not first or is_standard_heading(first.text) or NUMBER.match(first.text):
        return "", lines
    title, end = first.text, lines.index(first) + 1
    while (
        end < len(lines)
        and lines[end].size == first.size
        and 0 < lines[end].baseline - lines[end - 1].baseline < 1.7 * first.size
    ):
        title, end = style.join(title, lines[end].text), end + 1
    return title, lines[end:]


def _blocks(lines: list[Line], style: Style) -> Iterator[Block]:
    prose: list[Line] = []
    kind: Kind = "other"
    heading = ""
    for previous, line in zip([None, *lines], lines, strict=False):
        above = kind if previous and style.follows(previous, line) else None
        unfinished = bool(prose) and not _CLOSED.search(prose[-1].text)
        kind = _kind(line, above, unfinished, style)
        if heading and kind != "more heading":
            yield Heading(heading)
            if is_reference_heading(heading):  # what follows is references and appendices
                return
            heading = ""
        # An open sentence runs on past footnotes, floats and page ends, unless its line stopped short.
        interrupted = above != "prose" and bool(prose) and (not style.is_full(prose[-1]) or prose[-1].text[-1] == ":")
        lead, rest = _run_in_heading(line) if not (above and unfinished) else ("", line)
        if prose and (kind == "heading" or (kind == "prose" and (interrupted or lead or _BULLET.match(line.text)))):
            yield _paragraph(prose, style)
            prose = []
        if kind == "prose":
            prose.append(rest)
        elif kind in ("heading", "more heading"):
            heading = style.join(heading, line.text.replace("\t", " "))
    if prose:
        yield _paragraph(prose, style)


def _kind(line: Line, above: Kind | None, unfinished: bool, style: Style) -> Kind:
    """`above` is the kind of the line directly over this one; `unfinished`: a sentence is still open."""
    text, mid_sentence = line.text.replace("\t", " "), above == "prose" and unfinished
    if above == "caption" or (above != "prose" and (CAPTION.match(text) or _opens_float(line))):
        return "caption"
    wordy = sum(map(len, WORD.findall(text))) > 0.55 * len(text.replace(" ", ""))
    if wordy and not mid_sentence and (kind := _heading_kind(line, above, unfinished, style)):
        return kind
    cells = line.text.count("\t") - bool(re.match(r"\S{1,3}\t", line.text))  # a list's marker is no cell
    if not style.is_body_sized(line) or cells > (above == "prose"):
        return "other"  # a footnote, a table's row, a formula or a figure's label
    ends_a_sentence = _CLOSED.search(text) and (text[0].islower() if unfinished else len(text.split()) > 3)
    return "prose" if mid_sentence or (wordy and (style.is_full(line) or ends_a_sentence)) else "other"


def _run_in_heading(line: Line) -> tuple[str, Line]:
    """Take off bold words that open a paragraph without being part of its first sentence."""
    words = line.text.split()
    lead, rest = " ".join(words[: line.lead]), " ".join(words[line.lead :])
    if not (lead and rest[:1].isupper() and lead[0].isalnum()):
        return "", line
    if not is_body_heading(lead):  # kept, and marked, so that the paragraph is known for what it is
        rest = f"{lead.rstrip('.:')}: {rest}"
    return lead, replace(line, text=rest)


def _opens_float(line: Line) -> bool:
    """A caption with no punctuation after its number."""
    return re.match(r"(?:Figure|Fig\.|Table|Algorithm) \d+\s[A-Z]", line.text) is not None


def _heading_kind(line: Line, above: Kind | None, unfinished: bool, style: Style) -> Kind | None:
    text = line.text.replace("\t", " ")
    if len(text.split()) > _MAX_HEADING_WORDS or line.text.count("\t") > 1 or line.size < 0.75 * style.size:
        return None
    prominent = (line.bold and line.size > 0.9 * style.size) or line.size > 1.08 * style.size
    set_apart = not above and style.is_body_sized(line) and not style.is_full(line) and text[-1] != "."
    if (NUMBER.match(text) or (is_standard_heading(text) and not text.islower())) and (
        prominent or text.isupper() or set_apart
    ):
        return "heading"
    if not prominent or "\t" in line.text:
        return None
    if above in ("heading", "more heading"):
        return "more heading"
    return (
        "heading"
        if not above and not unfinished and text[0].isupper() and not line.lead and line.size >= 0.98 * style.size
        else None
    )


def _paragraph(lines: list[Line], style: Style) -> Paragraph:
    text = ""
    pages: dict[int, int] = {}
    for line in lines:
        pages.setdefault(line.page, len(text))
        text = style.join(text, _BULLET.sub("", line.text.replace("\t", " ")))
    return Paragraph(text, [(offset, page) for page, offset in pages.items()])
