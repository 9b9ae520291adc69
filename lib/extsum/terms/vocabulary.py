"""The stems that `termgraph` knows, commonest first, with their document frequencies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np

from extsum.document import Document
from extsum.terms.index import stems_of
from extsum.text.tokens import tokens


class Stems:
    def __init__(self, stems: Sequence[str], idf: np.ndarray) -> None:
        """idf has one more entry than `stems`: its first is for any unknown stem."""
        self.stems, self.idf = list(stems), idf
        self._ranks = {stem: rank for rank, stem in enumerate(stems, 1)}

    @classmethod
    def fit(cls, documents: Iterable[Document], size: int) -> "Stems":
        frequency: Counter[str] = Counter()
        total = 0
        for document in documents:
            frequency.update(
                set(stems_of(list({token for text in [*document.texts, *document.headings] for token in tokens(text)})))
            )
            total += 1
        # A stem of one document would let the model recognise that document.
        ranked = sorted((-count, stem) for stem, count in frequency.items() if count > 1)[:size]
        counts = np.array([1, *(-count for count, _ in ranked)])
        return cls([stem for _, stem in ranked], np.log((total + 1) / counts).astype(np.float32))

    def ranks(self, stems: Iterable[str]) -> np.ndarray:
        """From 1 for the commonest; 0 if unknown."""
        return np.fromiter(map(self._ranks.get, stems, repeat(0)), np.int64)
