"""What is timed: test documents, on which nothing was tuned."""

import textwrap
from dataclasses import replace
from itertools import islice
from pathlib import Path

from extsum.corpora.labels import label
from extsum.corpora.store import Example
from extsum.document import Document, Sentence
from extsum.pipeline.walkthroughs import aclsum
from extsum.readers.jsonl import Fields, read_rows, to_record

_DOCUMENTS, _PAPERS_A_THESIS = 96, 5


def load_inputs(news: Path | None) -> dict[str, list[Example]]:
    """ACLSum's papers; five of them joined, as long as a thesis; and the stories in a JSON Lines file, if given."""
    papers = list(aclsum().examples("test"))
    joined = [_join(papers[at : at + _PAPERS_A_THESIS]) for at in range(0, len(papers), _PAPERS_A_THESIS)]
    stories = [label(to_record(row, Fields())).example for row in islice(read_rows(news), _DOCUMENTS)] if news else []
    return {**({"news": stories} if news else {}), "paper": papers[:_DOCUMENTS], "long": joined}


def _join(examples: list[Example]) -> Example:
    sentences: list[Sentence] = []
    headings: list[str] = []
    for document in (example.document for example in examples):
        sentences += [replace(one, section=one.section + len(headings)) for one in document.sentences]
        headings += document.headings
    first = examples[0]
    return replace(first, document=replace(first.document, sentences=tuple(sentences), headings=tuple(headings)))


def plain_text(document: Document) -> str:
    blocks = [
        (document.heading(part.start), " ".join(document.texts[part.start : part.stop])) for part in document.sections
    ]
    return "\n\n".join(filter(None, [document.title, *(text for block in blocks for text in block)]))


def typeset(document: Document, path: Path) -> Path:
    """The document as a one-column PDF, for when no real one is given."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = [line for block in plain_text(document).split("\n") for line in textwrap.wrap(block, 100) or [""]]
    with rc_context({"pdf.use14corefonts": True, "text.parse_math": False}), PdfPages(path) as pdf:
        for start in range(0, len(lines), 55):
            page = Figure(figsize=(8.5, 11))
            page.text(0.1, 0.92, "\n".join(lines[start : start + 55]), va="top", fontsize=10)
            pdf.savefig(page)
    return path
