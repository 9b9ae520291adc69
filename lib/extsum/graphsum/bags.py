"""Bags of words, the topic models' input."""

from collections import Counter
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from extsum.document import Document
from extsum.errors import ExtsumError
from extsum.text.tokens import content_words, words

Bag = Sequence[str]  # the sentences of a document or of a passage


class Vocabulary:
    def __init__(self, known: Sequence[str]) -> None:
        self.words = list(known)
        self._ids = {word: number for number, word in enumerate(known)}
        self._counted: WeakKeyDictionary[Document, np.ndarray] = WeakKeyDictionary()

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def fit(cls, documents: Iterable[Document], size: int, min_documents: int, max_share: float) -> "Vocabulary":
        """The `size` content words of highest total TF-IDF, leaving out the rare and the ubiquitous.

        The commonest words would include "somewhat" and "notably", which belong to no subject.
        """
        frequency: Counter[str] = Counter()
        uses: Counter[str] = Counter()
        total = 0
        for document in documents:
            found = content_words(" ".join(document.texts))
            uses.update(found)
            frequency.update(set(found))
            total += 1
        ranked = sorted(
            (-uses[word] * np.log1p(total / count), word)
            for word, count in frequency.items()
            if min_documents <= count <= max_share * total and len(word) > 2 and word.isalpha()
        )
        if len(ranked) < 2:
            raise ExtsumError(
                f"{total} training documents leave the topic model no vocabulary: "
                "add documents, lower topics.min_documents or raise topics.max_document_share"
            )
        return cls([word for _, word in ranked[:size]])

    def count(self, bags: Sequence[Bag]) -> sparse.csr_array:
        """(bags, V) word counts."""
        rows = [[self._ids[word] for text in bag for word in words(text) if word in self._ids] for bag in bags]
        ids = np.array([word for row in rows for word in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        counts = sparse.csr_array((np.ones(len(ids), np.float32), ids, starts), shape=(len(bags), len(self)))
        counts.sum_duplicates()
        return counts

    def count_documents(self, documents: Sequence[Document]) -> np.ndarray:
        """Likewise, and dense. A document is counted once, however many epochs keep it in memory."""
        if new := [document for document in documents if document not in self._counted]:
            self._counted.update(zip(new, self.count([document.texts for document in new]).toarray(), strict=True))
        return np.stack([self._counted[document] for document in documents])


def passages(document: Document, sentences: int) -> list[Bag]:
    """Each section, cut evenly into runs of at most `sentences`."""
    return [
        document.texts[part[0] : part[-1] + 1]
        for section in document.sections
        for part in np.array_split(section, -(-len(section) // sentences))
    ]
