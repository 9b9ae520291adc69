"""Cheap signs of what a sentence is doing."""

import re

import numpy as np

from extsum.terms.index import TermIndex

_CITATION = re.compile(r"@xcite|et al|\[ ?\d|(?:19|20)\d\d[a-z]? ?[);]|\( ?\d\d?(?: ?[,–-] ?\d\d?)* ?\)")
_OWN_WORK = frozenset(["we", "our", "this", "here"])
_REPORTING = ("said", "says", "told", "he", "she", "his", "her")


def cites(index: TermIndex) -> np.ndarray:
    return np.array([_CITATION.search(text) is not None for text in index.document.texts])


def speaks_of_own_work(index: TermIndex) -> np.ndarray:
    return np.array([not _OWN_WORK.isdisjoint(own[:6]) for own in index.sentence_words])


def newsiness(index: TermIndex) -> float:
    """From 0 for a paper to 1 for a news story, which is short, undivided and reports what people said."""
    if len(index.document.sections) > 2 or not len(index.unigrams):
        return 0.0
    reporting = sum(index.unigram_counts[index.unigram_of[word]] for word in _REPORTING if word in index.unigram_of)
    odds = 1.5 * np.log(1000 / len(index.unigrams)) + 250 * reporting / len(index.unigrams) - 1
    return float(1 / (1 + np.exp(-2 * odds)))
