"""Cheap signs of what a sentence is doing."""

import re

import numpy as np

from extsum.terms.index import TermIndex

# Apart, each starts with a literal, which is found several times as fast as their union.
_CITATIONS = [
    re.compile(pattern)
    for pattern in (
        "@xcite",
        "et al",
        r"\[ ?\d",
        r"19\d\d[a-z]? ?[);]",
        r"20\d\d[a-z]? ?[);]",
        r"\( ?\d\d?(?: ?[,–-] ?\d\d?)* ?\)",
    )
]
_OWN_WORK = frozenset(["we", "our", "this", "here"])
_CLAIM = frozenset(
    """propose proposed present presented introduce introduced show showed shown shows demonstrate demonstrated
    conclusion paper study results""".split()
)
_REPORTING = ("said", "says", "told", "he", "she", "his", "her")


def cites(index: TermIndex) -> np.ndarray:
    texts = index.document.texts
    joined, ends = "\n".join(texts), np.cumsum([len(text) + 1 for text in texts])
    places = [found.start() for pattern in _CITATIONS for found in pattern.finditer(joined)]
    return np.bincount(np.searchsorted(ends, places, side="right"), minlength=len(texts)) > 0


def speaks_of_own_work(index: TermIndex) -> np.ndarray:
    return np.array([not _OWN_WORK.isdisjoint(own[:6]) for own in index.sentence_words])


def makes_a_claim(index: TermIndex) -> np.ndarray:
    return np.array([not _CLAIM.isdisjoint(own[:8]) for own in index.sentence_words])


def newsiness(index: TermIndex) -> float:
    """From 0 for a paper to 1 for a news story, which is short, undivided and reports what people said."""
    if len(index.document.sections) > 2 or not len(index.unigrams):
        return 0.0
    reporting = sum(index.unigram_counts[index.unigram_of[word]] for word in _REPORTING if word in index.unigram_of)
    odds = 1.5 * np.log(1000 / len(index.unigrams)) + 250 * reporting / len(index.unigrams) - 1
    return float(1 / (1 + np.exp(-2 * odds)))
