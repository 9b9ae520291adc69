"""A document as HTML, with some sentences marked. All of its text is escaped here."""

import re
from collections.abc import Collection, Mapping, Sequence
from html import escape

from extsum.document import Document

_WORD = re.compile(r"([^\W_]+)")
_CHOSEN = "text-decoration:underline 2px #0072b2;text-underline-offset:3px;font-weight:600;"


class Html(str):
    """Markup that Jupyter displays."""

    def _repr_html_(self) -> str:
        return str(self)


def highlight(
    document: Document,
    chosen: Collection[int],
    meaning: str = "",
    sentence_weights: Sequence[float] = (),
    word_weights: Mapping[str, float] | None = None,
) -> Html:
    """Underline the `chosen` sentences, and shade sentences or words by their weights."""
    low, high = min(sentence_weights, default=0), max(sentence_weights, default=0)

    def span(index: int) -> str:
        style = _CHOSEN if index in chosen else ""
        if high > low:
            style += _shade((sentence_weights[index] - low) / (high - low))
        return f'<span style="{style}">{_shade_words(document.texts[index], word_weights or {})}</span>'

    legend = "Underlined: the summary." + (f" Shading: {escape(meaning)}." if meaning else "")
    return document_html(document, [span(index) for index in range(len(document))], legend)


def document_html(document: Document, sentences: Sequence[str], legend: str) -> Html:
    """Lay out already marked-up `sentences` under the document's title and headings."""
    parts = [f"<p><em>{legend}</em></p><p><strong>{escape(document.title or document.id)}</strong></p>"]
    for section in document.sections:
        heading = escape(document.heading(section.start))
        body = " ".join(sentences[section.start : section.stop])
        parts.append(f"<p><strong>{heading}</strong><br>{body}</p>" if heading else f"<p>{body}</p>")
    style = "max-height:32em;overflow:auto;line-height:1.7"
    return Html(f'<div class="paper tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>')


def _shade(strength: float) -> str:
    return f"background:rgba(230,159,0,{0.6 * strength:.2f});"


def _shade_words(text: str, weights: Mapping[str, float]) -> str:
    return "".join(
        f'<span style="{_shade(weight)}">{escape(piece)}</span>'
        if (weight := weights.get(piece.lower()))
        else escape(piece)
        for piece in _WORD.split(text)
    )
