"""One document, with every system's sentences marked."""

from collections.abc import Mapping, Sequence
from html import escape

from extsum.document import Document
from extsum.report.theme import colour
from extsum.text.highlight import Html, document_html


def compare_choices(document: Document, reference: Sequence[str], choices: Mapping[str, Sequence[int]]) -> Html:
    """The reference, then the paper: a chosen sentence is shaded, and labelled with who chose it."""

    def chip(system: str) -> str:
        style = (
            f"border:2px solid {colour(system)};border-radius:4px;padding:0 3px;font:11px sans-serif;white-space:nowrap"
        )
        return f'<span style="{style}">{escape(system)}</span>'

    def sentence(index: int) -> str:
        text = escape(document.texts[index])
        if systems := [system for system, indices in choices.items() if index in indices]:
            return f'<mark style="background:#fdf0cf">{text}</mark> {" ".join(map(chip, systems))}'
        return text

    abstract = (
        f'<blockquote class="mathjax_ignore"><strong>Reference.</strong> {escape(" ".join(reference))}</blockquote>'
    )
    legend = "Each shaded sentence is followed by the systems that chose it."
    return Html(abstract + document_html(document, [sentence(index) for index in range(len(document))], legend))
