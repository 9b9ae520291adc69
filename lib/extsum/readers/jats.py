"""JATS XML, as PubMed Central and PLOS publish it."""

from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from extsum.document import Document
from extsum.errors import ExtsumError
from extsum.readers.outline import Block, Heading, Paragraph, assemble
from extsum.readers.xml import parse_xml, text_of

_NOT_PROSE = (
    "fig fig-group table-wrap table-wrap-group disp-formula disp-formula-group supplementary-material fn fn-group "
    "ref-list ack boxed-text media graphic code preformat label tex-math glossary def-list annotation"
).split()


def read_jats(data: bytes, document_id: str) -> Document:
    root = parse_xml(data, document_id)
    articles = list(root.iter("{*}article"))
    if len(articles) != 1:
        raise ExtsumError(f"{document_id}: expected one JATS <article>, found {len(articles)}")
    for entity in list(root.iter(etree.Entity)):  # never resolved; only the standard names of characters are read
        _replace(entity, html5.get(f"{entity.name};", entity.text))
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _NOT_PROSE), with_tail=False)
    body = articles[0].find("{*}body")
    title = text_of(articles[0].find("{*}front//{*}article-title"))
    return assemble(document_id, title, [] if body is None else list(_blocks(body, 1)), has_front_matter=False)


def _blocks(parent: etree._Element, level: int) -> Iterator[Block]:
    for child in parent.iterchildren(etree.Element):
        name = etree.QName(child).localname
        if name == "sec":
            yield Heading(text_of(child.find("{*}title")), level)
            yield from _blocks(child, level + 1)
        elif name == "p":
            for inner in child.iterdescendants("{*}p"):  # the items of a list inside a paragraph
                inner.text, inner.tail = f" {inner.text or ''}", f" {inner.tail or ''}"
            yield Paragraph(text_of(child))
        else:
            yield from _blocks(child, level)


def _replace(node: etree._Element, text: str) -> None:
    parent, previous = node.getparent(), node.getprevious()
    text += node.tail or ""
    if previous is None:
        parent.text = (parent.text or "") + text
    else:
        previous.tail = (previous.tail or "") + text
    parent.remove(node)
