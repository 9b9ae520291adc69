"""What the network is told about each node of the sentence-term graph."""

from typing import NamedTuple

import numpy as np

from extsum.evaluation.positions import SECTION_KINDS, section_kind
from extsum.terms import cues
from extsum.terms.index import TermIndex, stems_of
from extsum.terms.vocabulary import Stems
from extsum.text.tokens import words

OPENING_WORDS, HEADING_WORDS = 3, 2


class Graph(NamedTuple):
    unigram_features: np.ndarray  # (U, features)
    bigram_features: np.ndarray  # (P, features)
    sentence_features: np.ndarray  # (N, features)
    ranks: np.ndarray  # (U,) in the vocabulary
    sentence_ranks: np.ndarray  # (N, OPENING_WORDS + HEADING_WORDS) of its first words and its heading's
    sections: np.ndarray  # (N,)
    sizes: np.ndarray  # (N,) tokens
    unigrams: np.ndarray  # (T,) each edge's term,
    unigram_sentences: np.ndarray  # and its sentence
    bigrams: np.ndarray
    bigram_sentences: np.ndarray
    halves: np.ndarray  # (2, P)


def build_graph(index: TermIndex, stems: Stems, title: bool = True, headings: bool = True) -> Graph:
    """Without `title` or `headings`, the document is read as if it had none."""
    document = index.document
    ranks = stems.ranks(index.numbers)
    idf = stems.idf[ranks]
    in_title, bigram_in_title = (counts > 0 for counts in index.counts_in(document.title if title else ""))
    spans = document.sections if headings else [range(len(document))]
    names = [document.heading(span.start) if headings else "" for span in spans]
    sections = np.repeat(np.arange(len(spans)), [len(span) for span in spans])
    is_number = np.array([stem[0].isdigit() for stem in index.numbers], bool)
    counts, scale = index.unigram_counts, np.log1p(len(index.unigrams)) - 8

    unigram_columns = [
        *_placement(index.unigrams, index.unigram_sentences, counts, len(document)),
        np.log(counts) - scale - 1,
        idf / 3 - 1,
        np.log1p(counts * idf) / 2,
        ranks == 0,
        in_title,
        in_title.any(),
        index.is_stop,
        is_number,
        np.fromiter(map(len, index.numbers), float).clip(max=14) / 4 - 1,
        scale,
    ]
    bigram_columns = [
        *_placement(index.bigrams, index.bigram_sentences, index.bigram_counts, len(document)),
        *(index.bigram_counts / counts[half] for half in index.halves),
        bigram_in_title,
    ]
    kinds = np.array([section_kind(name) if name else "" for name in names])[:, None] == np.array(SECTION_KINDS)
    sentence_columns = [
        *_position(sections, spans),
        *_similarities(index, idf, in_title),
        *_composition(index, is_number),
        *kinds[sections].T,
        in_title.any(),
        len(spans) > 1,
        scale,
    ]

    firsts = (np.cumsum(index.sizes) - index.sizes)[:, None] + np.arange(OPENING_WORDS)
    token_ranks = np.append(ranks[index.unigrams], np.zeros(OPENING_WORDS, np.int64))
    opening = token_ranks[firsts] * (np.arange(OPENING_WORDS) < index.sizes[:, None])
    heading_words = [([word for word in words(name) if word.isalpha()] + [""] * HEADING_WORDS) for name in names]
    heading = stems.ranks(stems_of([word for own in heading_words for word in own[:HEADING_WORDS]]))
    return Graph(
        _table(unigram_columns, len(ranks)),
        _table(bigram_columns, len(index.bigram_counts)),
        _table(sentence_columns, len(document)),
        ranks,
        np.concatenate([opening, heading.reshape(-1, HEADING_WORDS)[sections]], 1),
        sections,
        index.sizes,
        index.unigrams,
        index.unigram_sentences,
        index.bigrams,
        index.bigram_sentences,
        index.halves,
    )


def _placement(terms: np.ndarray, sentences: np.ndarray, counts: np.ndarray, length: int) -> list[np.ndarray]:
    """How often and where each term occurs."""
    first, last = np.full(len(counts), length), np.zeros(len(counts), np.int64)
    np.minimum.at(first, terms, sentences)
    np.maximum.at(last, terms, sentences)
    mean = np.bincount(terms, sentences, len(counts)) / counts
    return [
        np.log(counts),
        2 * first / length - 1,
        2 * last / length - 1,
        2 * mean / length - 1,
        np.log1p(first) / 2 - 2,
        np.log(length - last) / 2 - 2,
    ]


def _position(sections: np.ndarray, spans: list[range]) -> list[np.ndarray]:
    place = np.arange(len(sections))
    starts, stops = np.array([(span.start, span.stop) for span in spans])[sections].T
    return [
        2 * place / len(place) - 1,
        np.log1p(place) / 2 - 2,
        np.log1p(place[::-1]) / 2 - 2,
        2 * np.exp(-place / 3),
        2 * np.exp(-place[::-1] / 3),
        2 * (place - starts) / (stops - starts) - 1,
        np.log1p(place - starts) / 2 - 1,
        np.log(stops - place) / 2 - 1,
        sections == 0,
        sections == sections[-1],
    ]


def _similarities(index: TermIndex, idf: np.ndarray, in_title: np.ndarray) -> list[np.ndarray]:
    """TF-IDF similarity of each sentence to the document, its title, its opening and its close."""
    length, terms, sentences = len(index.sizes), index.unigrams, index.unigram_sentences
    weights = (idf + 0.5) * ~index.is_stop
    norms = np.sqrt(np.bincount(sentences, weights[terms] ** 2, length)) + 1e-6
    edge = max(length // 10, 1)
    ends = (np.bincount(terms[part], minlength=len(idf)) for part in (sentences < edge, sentences >= length - edge))
    targets = [np.sqrt(counts) * weights for counts in (index.unigram_counts, in_title, *ends)]
    return [
        4 * np.bincount(sentences, (weights * target)[terms], length) / norms / (np.linalg.norm(target) + 1e-6)
        for target in targets
    ]


def _composition(index: TermIndex, is_number: np.ndarray) -> list[np.ndarray]:
    def share(sentences: np.ndarray, values: np.ndarray) -> np.ndarray:
        return 2 * np.bincount(sentences, values, len(index.sizes)) / np.maximum(index.sizes, 1)

    terms, sentences, document = index.unigrams, index.unigram_sentences, index.document
    is_new = np.diff(np.maximum.accumulate(terms), prepend=-1) > 0  # unigrams are numbered as they appear
    return [
        np.log1p(index.sizes) - 3,
        share(sentences, is_number[terms]),
        share(sentences, index.is_stop[terms]),
        share(sentences, is_new),
        share(sentences, index.unigram_counts[terms] == 1),
        share(index.bigram_sentences, index.bigram_counts[index.bigrams] > 1),
        cues.cites(index),
        cues.speaks_of_own_work(index),
        np.log1p([text.count("@xmath") + text.count("=") for text in document.texts]),
    ]


def _table(columns: list, rows: int) -> np.ndarray:
    table = np.empty((len(columns), rows), np.float32)
    for row, column in zip(table, columns, strict=True):
        row[:] = column
    return table.T
