"""The lines of text on each page of a PDF, with their places and their type."""

import ctypes
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extsum.errors import ExtsumError
from extsum.readers.outline import NUMBER

MAX_PAGES = 3000
CELL_GAP = 1.6  # font sizes of empty space that end a line: a column's gutter, or a table's
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_SPELLED = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)} | {
    2: "-",
    0xAD: "-",
    0xFFFE: "-",
}
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "˝": "\u030b"}


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float  # from the top of the page
    size: float
    bold: bool
    lead: int  # how many of its first words are bold, if the rest are not


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    width: float
    height: float


class _Glyph(NamedTuple):
    text: str
    index_on_page: int
    left: float
    right: float
    baseline: float
    size: float


def read_pages(data: bytes, place: str) -> list[Page]:
    try:
        with pdfium.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise ExtsumError(f"{place} has {len(pdf):,} pages, and the limit is {MAX_PAGES:,}")
            return [_read_page(pdf[number], number + 1) for number in range(len(pdf))]
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise ExtsumError(f"{place} is encrypted: save a copy without its password") from None
        raise ExtsumError(f"{place} is not a readable PDF: {error}") from None


def _read_page(page: Any, number: int) -> Page:
    left, bottom, right, top = page.get_bbox()
    text = page.get_textpage()
    lines = [_line(glyphs, text.raw, number) for glyphs in _runs(_glyphs(text.raw, left, top))]
    page.close()
    return Page([line for line in lines if line.text], right - left, top - bottom)


def _glyphs(text: Any, left: float, top: float) -> Iterator[_Glyph | None]:
    """Upright characters in the order in which they are drawn; None for a space."""
    matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        character = _SPELLED.get(code) or chr(min(code, 0x10FFFF))
        if character.isspace():
            yield None
        elif character.isprintable() and raw.FPDFText_GetMatrix(text, index, matrix) and abs(matrix.b) < 0.1 * matrix.a:
            raw.FPDFText_GetLooseCharBox(text, index, box)
            size = round(abs(raw.FPDFText_GetFontSize(text, index) * matrix.d), 1)
            yield _Glyph(character, index, box.left - left, box.right - left, top - matrix.f, size)


def _runs(glyphs: Iterator[_Glyph | None]) -> Iterator[list[_Glyph]]:
    run: list[_Glyph] = []
    accents: list[_Glyph] = []
    spaced, anchor = False, None
    for glyph in glyphs:
        if glyph is None:
            spaced = True
            continue
        if glyph.text in _ACCENTS:
            accents.append(glyph)
            continue
        if anchor:
            size, gap = max(anchor.size, glyph.size), glyph.left - run[-1].right
            if abs(glyph.baseline - anchor.baseline) > 0.6 * size or not -2 * size < gap < CELL_GAP * size:
                yield _accented(run, accents)
                run, anchor, accents = [], None, []
            elif spaced and (gap > 0.08 * size or glyph.size == run[-1].size):
                run.append(run[-1]._replace(text=" "))
        run.append(glyph)
        anchor, spaced = glyph if not anchor or glyph.size > anchor.size else anchor, False
    if run:
        yield _accented(run, accents)


def _accented(run: list[_Glyph], accents: list[_Glyph]) -> list[_Glyph]:
    """TeX draws an accent as a character of its own. Give it to the letter beneath."""
    for accent in accents:
        at = min(range(len(run)), key=lambda at: abs(run[at].left + run[at].right - accent.left - accent.right))
        if run[at].text.isalpha():
            run[at] = run[at]._replace(text=run[at].text.replace("ı", "i") + _ACCENTS[accent.text])
    return run


def _line(glyphs: list[_Glyph], text_page: Any, page: int) -> Line:
    size, baseline = Counter((glyph.size, round(glyph.baseline, 1)) for glyph in glyphs).most_common(1)[0][0]
    text = ""
    for raised, group in groupby(
        glyphs, lambda glyph: glyph.size < 0.85 * size and glyph.baseline < baseline - 0.2 * size
    ):
        part = "".join(glyph.text for glyph in group)
        if raised and part.strip(" 0123456789,–-*∗†‡") == "" and _takes_a_note(text):
            part = " " * part.endswith(" ")
        text += part.translate(_RAISED) if raised and part.strip(" 0123456789+-−") == "" else part
    letters = [glyph for glyph in glyphs if glyph.text.isalpha()]
    # Small capitals in a heading are seldom bold, so its last capitals are no guide; but "A" may open a sentence.
    last_word = text.rsplit(" ", 1)[-1]
    judged = [glyph for glyph in letters if glyph.text.islower() or len(last_word) < 3]
    ends = letters[:1] + judged[-1:]
    bold = bool(ends) and all(_is_bold(text_page, glyph.index_on_page) for glyph in ends)
    text = unicodedata.normalize("NFC", " ".join(text.split()).replace("--", "-"))
    return Line(
        text, page, glyphs[0].left, glyphs[-1].right, baseline, size, bold, 0 if bold else _bold_lead(glyphs, text_page)
    )


def _bold_lead(glyphs: list[_Glyph], text_page: Any) -> int:
    starts = (next(word) for is_space, word in groupby(glyphs, lambda glyph: glyph.text == " ") if not is_space)
    numbered = bool(NUMBER.match("".join(glyph.text for glyph in glyphs[:12])))  # the number may not be bold
    bold = takewhile(lambda glyph: _is_bold(text_page, glyph.index_on_page), islice(starts, numbered, None))
    return count + numbered if (count := len(list(bold))) else 0


def _takes_a_note(text: str) -> bool:
    """A raised number after a word or a stop marks a note or a citation. After "10" or "cm" it is a power."""
    text = text.rstrip()
    return text[-1:] in tuple(".,;:”)") or (len(text) > 2 and text[-3:].isalpha())


def _is_bold(text_page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), None)
    return any(mark in name.value.lower() for mark in (b"bold", b"medi", b"black", b"bx", b"demi", b".b", b"-bd"))
