"""Markdown: its prose, without code, tables, images, formulas or footnotes."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extsum.document import Document
from extsum.readers.outline import Block, Heading, Paragraph, assemble, is_standard_heading

_METADATA = re.compile(r"\A---\n(.*?)\n(?:---|\.\.\.)\n", re.S)
_NOT_PROSE = re.compile(
    r"<!--.{0,5000}?-->|^\$\$.{0,5000}?\$\$|^\[\^[^\]\n]+\]:[^\n]*|\[\^[^\]\n]{1,40}\]", re.S | re.M
)


def read_markdown(text: str, document_id: str) -> Document:
    text, title = "\n".join(text.splitlines()).replace("\u00a0", " ") + "\n", ""
    if metadata := _METADATA.match(text):
        named = re.search(r"^title: *(.*)$", metadata[1], re.M)
        text, title = text[metadata.end() :], named[1].strip("\"' ") if named else ""
    blocks: list[Block] = []
    for opener, token in pairwise(
        MarkdownIt("commonmark", {"html": False}).enable("table").parse(_NOT_PROSE.sub("", text))
    ):
        if opener.type in ("heading_open", "paragraph_open") and (content := _plain(token)):
            blocks.append(Heading(content, int(opener.tag[1])) if opener.type == "heading_open" else Paragraph(content))
    if blocks and isinstance(first := blocks[0], Heading) and not title and not is_standard_heading(first.text):
        title, blocks = first.text, blocks[1:]
    return assemble(document_id, title, blocks)


def _plain(inline: Token) -> str:
    parts = (" " if "break" in part.type else part.content for part in inline.children or [] if part.type != "image")
    return " ".join("".join(parts).split())
