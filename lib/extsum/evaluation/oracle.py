"""The greedy oracle: the training labels, and a ceiling for extractive systems."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, repeat

import numpy as np

from extsum.evaluation.rouge import rouge_tokens


def greedy_oracle(sentences: Sequence[str], reference: Sequence[str]) -> list[int]:
    """Add the sentence that most raises ROUGE-1 + ROUGE-2 F1 until none does; return them in order.

    Bigrams that span two chosen sentences count, as they do when the summary is scored.
    """
    wanted = list(chain.from_iterable(map(rouge_tokens, reference)))
    tokens = [rouge_tokens(sentence) for sentence in sentences]
    if not wanted or not sentences:
        return []
    vocabulary = {token: number for number, token in enumerate(dict.fromkeys(wanted), 1)}  # 0: not wanted
    wanted_ids = [vocabulary[token] for token in wanted]
    wanted_pairs = Counter(pairwise(wanted_ids))
    pair_ids = np.zeros((len(vocabulary) + 1,) * 2, dtype=np.int32)
    for number, pair in enumerate(wanted_pairs, 1):
        pair_ids[pair] = number
    unigram_need, bigram_need = np.bincount(wanted_ids), np.array([0, *wanted_pairs.values()])

    lengths = np.array([len(sentence) for sentence in tokens])
    ids = np.array([*map(vocabulary.get, chain(*tokens), repeat(0)), 0])
    owner = np.repeat(np.arange(len(tokens)), lengths)
    ends = np.cumsum(lengths)
    first, last = ids[ends - lengths], ids[ends - 1]
    inside = np.flatnonzero(owner[:-1] == owner[1:])
    unigrams = _count(owner, ids[:-1], len(tokens), len(unigram_need))
    bigrams = _count(owner[inside], pair_ids[ids[inside], ids[inside + 1]], len(tokens), len(bigram_need))

    everyone = np.arange(len(tokens))
    chosen: list[int] = []
    have_unigrams, have_bigrams = np.zeros_like(unigram_need), np.zeros_like(bigram_need)
    best = 0.0
    while True:
        # Inserting a sentence breaks the bigram between its chosen neighbours and makes two new ones.
        slot = np.searchsorted(chosen, everyone)
        before, after = np.array([0, *last[chosen]])[slot], np.array([*first[chosen], 0])[slot]
        with_unigrams, with_bigrams = have_unigrams + unigrams, have_bigrams + bigrams
        with_bigrams[everyone, pair_ids[before, after]] -= 1
        with_bigrams[everyone, pair_ids[before, first]] += 1
        with_bigrams[everyone, pair_ids[last, after]] += 1

        total = lengths[chosen].sum() + lengths + len(wanted)
        score = 2 * np.minimum(with_unigrams, unigram_need)[:, 1:].sum(1) / total
        score += 2 * np.minimum(with_bigrams, bigram_need)[:, 1:].sum(1) / np.maximum(total - 2, 1)
        score[chosen] = score[lengths == 0] = 0
        pick = int(score.round(12).argmax())
        if score[pick] <= best + 1e-12:
            return chosen
        best, chosen = score[pick], sorted([*chosen, pick])
        have_unigrams, have_bigrams = with_unigrams[pick], with_bigrams[pick]


def _count(rows: np.ndarray, columns: np.ndarray, height: int, width: int) -> np.ndarray:
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width)
