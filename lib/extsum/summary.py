"""What a summarizer returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Protocol

from extsum.document import Budget, Document
from extsum.text.highlight import Html, highlight


@dataclass(frozen=True)
class Evidence:
    """Why a method chose as it did, for display."""

    meaning: str
    sentence_weights: Sequence[float] = ()
    word_weights: Mapping[str, float] = field(default_factory=dict)  # lower-case word -> 0 to 1


@dataclass(frozen=True)
class Summary:
    """Sentences of a document, verbatim and in document order."""

    document: Document = field(repr=False)
    indices: list[int]
    evidence: Evidence | None = field(default=None, compare=False, repr=False)

    @property
    def sentences(self) -> list[str]:
        return [self.document.texts[index] for index in self.indices]

    @property
    def words(self) -> int:
        return sum(self.document.lengths[index] for index in self.indices)

    def __str__(self) -> str:
        return "\n".join(self.sentences)

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(sentence)}</li>" for sentence in self.sentences)
        return f'<ul class="tex2jax_ignore mathjax_ignore">{items}</ul>'

    def highlight(self) -> Html:
        """Show the whole document, with the chosen sentences underlined and the evidence shaded."""
        why = self.evidence or Evidence("")
        return highlight(self.document, self.indices, why.meaning, why.sentence_weights, why.word_weights)


Selector = Callable[[Budget], Summary]


class Summarizer(Protocol):
    def read(self, document: Document) -> Selector:
        """Do the work that no budget changes, and return the function that fills a budget."""
