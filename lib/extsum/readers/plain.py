"""Plain text, wrapped or not, with headings recognised by their shape."""

import re
from collections.abc import Iterator

from extsum.document import Document
from extsum.readers.outline import NUMBER, Block, Heading, Paragraph, assemble, is_standard_heading

_MAX_TITLE_WORDS, _MAX_HEADING_WORDS = 25, 10
_LONG_LINE = 300
_SHORT_LINE = 50  # wrapping leaves so short a line only at the end of a paragraph
_CLOSED = re.compile(r"[.!?][\"'”’)\]]*$")


def read_plain(text: str, document_id: str) -> Document:
    chunks = [lines for chunk in re.split(r"\n\s*\n", "\n".join(text.splitlines())) if (lines := _lines(chunk))]
    title = ""
    if len(chunks) > 1 and _could_be_title(" ".join(chunks[0])):
        title = " ".join(chunks.pop(0))
    elif chunks and (count := _title_lines(chunks[0])):
        title, chunks[0] = " ".join(chunks[0][:count]), chunks[0][count:]
    blocks = [block for lines in chunks for block in _blocks(lines)]
    if not any(isinstance(block, Paragraph) and _CLOSED.search(block.text[-20:]) for block in blocks):
        # With no punctuation to go by, a heading cannot be told from a sentence.
        return assemble(document_id, "", [Paragraph(text)], has_front_matter=False)
    return assemble(document_id, title, blocks)


def _lines(chunk: str) -> list[str]:
    return [" ".join(line.split()) for line in chunk.split("\n") if line.strip()]


def _could_be_title(text: str) -> bool:
    return (
        len(text.split()) <= _MAX_TITLE_WORDS and not re.search(r"[.:,;][\"”)]*$|\. ", text) and not _is_heading(text)
    )


def _title_lines(lines: list[str]) -> int:
    """In a text with no blank lines, the lines of the title are those before a first heading."""
    return next(
        (n for n in (1, 2) if n < len(lines) and _is_heading(lines[n]) and _could_be_title(" ".join(lines[:n]))), 0
    )


def _is_heading(text: str) -> bool:
    if len(text) > _LONG_LINE:
        return False
    numbered = NUMBER.match(text) and len(text.split()) <= _MAX_HEADING_WORDS and text[-1] not in ".,;:"
    return bool(numbered) or is_standard_heading(text)


def _blocks(lines: list[str]) -> Iterator[Block]:
    whole = " ".join(lines)
    short = whole.count(" ") < _MAX_HEADING_WORDS
    if _is_heading(whole) or (short and whole[0].isupper() and whole[-1].isalnum() and ". " not in whole):
        yield Heading(whole)
        return
    pending: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        stands_apart = (not pending or _CLOSED.search(pending[-1])) and not following[:1].islower()
        if stands_apart and len(line) < _SHORT_LINE and _is_heading(line):
            yield from [Paragraph(" ".join(pending))] if pending else []
            yield Heading(line)
            pending = []
        else:
            pending.append(line)
    yield from [Paragraph(" ".join(pending))] if pending else []
