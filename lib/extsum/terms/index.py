"""A document as terms: its stemmed unigrams and bigrams, and the sentences in which they occur."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain, count

import numpy as np
import Stemmer

from extsum.document import Document
from extsum.text.tokens import STOP_WORDS, tokens

MAX_UNIGRAM_COUNT, MAX_BIGRAM_COUNT = 8, 3  # further repeats earn nothing


def stems_of(surface: Collection[str]) -> list[str]:
    # A stemmer is cheap to make and must not be shared between threads. Like ROUGE, leave short words alone.
    stemmed = Stemmer.Stemmer("porter", 0).stemWords(surface)
    return [stem if len(word) > 3 else word for word, stem in zip(surface, stemmed, strict=True)]


def _numbered(items: Iterable[str]) -> tuple[dict[str, int], np.ndarray]:
    """A number for each different item, in order of first use, and the items as those numbers."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    running = np.fromiter(map(numbers.__getitem__, items), np.int64)
    return dict(numbers), running


class TermIndex:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.sentence_words = list(map(tokens, document.texts))
        surface, running = _numbered(chain.from_iterable(self.sentence_words))
        self.numbers, stem_of = _numbered(stems_of(surface))  # stem -> unigram
        self.unigram_of = dict(zip(surface, stem_of.tolist(), strict=True))
        self.sizes = np.array([len(sentence) for sentence in self.sentence_words])  # (N,)
        self.unigrams = stem_of[running]  # (T,)
        self.unigram_sentences = np.repeat(np.arange(len(document)), self.sizes)

        starts = np.flatnonzero(self.unigram_sentences[:-1] == self.unigram_sentences[1:])
        codes = self._code(self.unigrams[starts], self.unigrams[starts + 1])
        self._codes, self.bigrams = np.unique(codes, return_inverse=True)
        self.bigram_sentences = self.unigram_sentences[starts]
        self.halves = np.stack(np.divmod(self._codes, len(self.numbers) + 1))  # (2, P): each bigram's unigrams

    @cached_property
    def unigram_counts(self) -> np.ndarray:
        return np.bincount(self.unigrams, minlength=len(self.numbers))

    @cached_property
    def bigram_counts(self) -> np.ndarray:
        return np.bincount(self.bigrams, minlength=len(self._codes))

    @cached_property
    def is_stop(self) -> np.ndarray:
        stop = np.zeros(len(self.numbers), bool)
        stop[[self.unigram_of[word] for word in STOP_WORDS.intersection(self.unigram_of)]] = True
        return stop

    def counts_in(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """How often another text, such as the title, has each of the document's unigrams and bigrams."""
        absent = len(self.numbers)
        ids = np.array([self.numbers.get(stem, absent) for stem in stems_of(tokens(text))], np.int64)
        codes = self._code(ids[:-1], ids[1:])
        slots = np.searchsorted(self._codes, codes)
        known = np.append(self._codes, -1)[slots] == codes
        return np.bincount(ids, minlength=absent + 1)[:-1], np.bincount(slots[known], minlength=len(self._codes))

    def _code(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return first * (len(self.numbers) + 1) + second
