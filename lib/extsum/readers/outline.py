"""Tell a paper's body from the matter around it, by its headings. Every file format uses these rules."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from extsum.document import Document, Sentence
from extsum.text.sentences import split_sentences

NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.|[A-H](?:\.\d{1,2})+\.?|[A-H]\.) +(?=[A-Z“\"])")
CAPTION = re.compile(
    r"(?:Figure|Fig\.?|Table|Algorithm|Listing) ?(?:S?\d+(?:\.\d+)?|[IVX]+) ?(?:[:.|—–](?!\d)|$)", re.I
)
_FRONT = r"abstract|author summary|key ?words|index terms|highlights|(?:table of )?contents"
_REFERENCES = r"references?|bibliography|literature cited|works cited"
_BACK = (
    rf"{_REFERENCES}|acknowledge?ments?|(?:foot|end)notes|(?:list of )?abbreviations|declarations"
    r"|funding(?: statement| information| sources?|/support)?|role of the fund.*"
    r"|author(?:s|['’]s|s['’])? contributions?"
    r"|(?:competing|conflicts? of|declaration of(?: competing)?) interests?|additional (?:files?|information)"
    r"|(?:supporting|supplementary) (?:information|materials?|data)|data availability(?: statement)?"
    r"|availability of data.*"
)
_OPENING = r"introduction|background|motivation|overview"
_USUAL = (
    r"related work|(?:materials and )?methods?|methodology|experiments?|evaluation|results(?: and discussion)?"
    r"|discussion|conclusions?(?: and future work)?|limitations|summary"
)
_RUN_IN_FRONT = re.compile(r"(?:abstract|key ?words|index terms) ?[:.—–]", re.I)
_RUN_IN_OTHER = re.compile(rf"(?:{_FRONT}|{_BACK}) ?[:.—–] ?\w", re.I)
_MAX_FRONT_WORDS = 800


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: str
    pages: Sequence[tuple[int, int]] = ()  # where each page starts in `text`, and its number


Block = Heading | Paragraph


def is_standard_heading(text: str) -> bool:
    return _is(text, f"{_FRONT}|{_BACK}|{_OPENING}|{_USUAL}")


def is_body_heading(text: str) -> bool:
    return not _is(text, f"{_FRONT}|{_BACK}")


def is_reference_heading(text: str) -> bool:
    return _is(text, _REFERENCES)


def _is(heading: str, names: str) -> bool:
    return re.fullmatch(rf"(?:[\d.]+ *|[IVX]+\.? +)?(?:{names})[:.]?", heading.strip(), re.I) is not None


def assemble(document_id: str, title: str, blocks: Sequence[Block], has_front_matter: bool = True) -> Document:
    """The body alone: no authors, abstract, captions, acknowledgements or references."""
    headings: list[str] = []
    sentences: list[Sentence] = []
    heading, excluded_under, is_new = "", None, True
    for block in blocks[_body_start(blocks) if has_front_matter else 0 :]:
        if isinstance(block, Heading):
            if excluded_under is None or block.level <= excluded_under:
                excluded_under = None if is_body_heading(block.text) else block.level
            heading, is_new = block.text, True
        elif excluded_under is None and not CAPTION.match(block.text) and not _RUN_IN_OTHER.match(block.text):
            offset = 0
            for text in split_sentences(block.text):
                if is_new:
                    headings.append(heading)
                    is_new = False
                page = (
                    block.pages[bisect_right(block.pages, offset, key=lambda at: at[0]) - 1][1] if block.pages else None
                )
                sentences.append(Sentence(text, len(headings) - 1, page))
                offset += len(text) + 1
    return Document(document_id, tuple(sentences), title, tuple(headings))


def _body_start(blocks: Sequence[Block]) -> int:
    """Where the authors and the abstract end. Text is front matter only if something marks it as such."""
    words, start = 0, 0
    for at, block in enumerate(blocks):
        if isinstance(block, Heading) and _is(block.text, _FRONT):
            # With no heading after it, the abstract is taken to be one paragraph.
            ends = any(
                isinstance(one, Heading) and is_body_heading(one.text) and not _is(one.text, "summary|conclusions?")
                for one in blocks[at + 1 :]
            )
            return at if ends else at + 2
        if isinstance(block, Heading) and (_is(block.text, _OPENING) or re.match(r"(?:1|I)\.? ", block.text)):
            return at
        if _RUN_IN_FRONT.match(block.text):
            start = at + 1
        words += len(block.text.split())
        if words > _MAX_FRONT_WORDS:
            break
    return start
