"""What a summarizer is given: a document and a budget."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from numbers import Integral
from typing import TYPE_CHECKING, Literal

from extsum.errors import ExtsumError

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    section: int = 0  # index into `Document.headings`
    page: int | None = None


@dataclass(frozen=True)
class Document:
    """The body of a document. It never holds the reference, so no summarizer can see it."""

    id: str
    sentences: tuple[Sentence, ...]
    title: str = ""
    headings: tuple[str, ...] = ("",)
    # Sentence vectors by encoder name, so that methods which share an encoder run it once.
    vectors: dict[str, np.ndarray] = field(default_factory=dict, compare=False, repr=False)

    def __len__(self) -> int:
        return len(self.sentences)

    def __hash__(self) -> int:
        return hash((self.id, len(self)))  # not every sentence, on every look-up

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def lengths(self) -> list[int]:
        """Words in each sentence, counted by white space."""
        return [len(text.split()) for text in self.texts]

    @cached_property
    def sections(self) -> list[range]:
        """The sentence indices of each section."""
        runs = groupby(range(len(self)), key=lambda index: self.sentences[index].section)
        return [range(run[0], run[-1] + 1) for run in (list(indices) for _, indices in runs)]

    def heading(self, index: int) -> str:
        return self.headings[self.sentences[index].section]


@dataclass(frozen=True)
class Budget:
    """The length of a summary: exactly so many sentences, or whole sentences closest to so many words."""

    size: int
    unit: Literal["words", "sentences"] = "words"

    def __post_init__(self) -> None:
        if isinstance(self.size, bool) or not isinstance(self.size, Integral) or self.size < 1:
            raise ExtsumError(f"{self.unit} must be a whole number of at least 1, not {self.size!r}")

    def __str__(self) -> str:
        return f"{self.size} {self.unit}"

    def costs(self, document: Document) -> list[int]:
        """How much of the budget each sentence takes."""
        return document.lengths if self.unit == "words" else [1] * len(document)

    def admits(self, spent: int, cost: int) -> bool:
        """Whether adding a sentence brings the summary closer to the budget. The first always does."""
        return spent == 0 or 2 * spent + cost < 2 * self.size

    def nearly_met(self, spent: int) -> bool:
        """Whether to stop at a sentence that does not fit, rather than look for a worse one that does."""
        return spent >= (0.8 * self.size if self.unit == "words" else self.size)
