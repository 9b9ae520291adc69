"""The sentence-term graph network of `termgraph`: U unigrams, P bigrams and N sentences."""

import math
from typing import NamedTuple

import numpy as np

from extsum.terms.arrays import Array, Arrays, Edges
from extsum.terms.features import Graph
from extsum.terms.index import MAX_BIGRAM_COUNT, MAX_UNIGRAM_COUNT
from extsum.terms.settings import TermGraphSettings

ASPECTS = ("challenge", "approach", "outcome")
_TYPICAL_WORDS = 160
_BIGRAM_EMBEDDING = 4
_REACHES = (1, 5, 25)  # in sentences, on either side


class Output(NamedTuple):
    """Each term has a logit for every count, and then each logit's slope in the log of the summary's length."""

    unigrams: Array  # (U, 2 * MAX_UNIGRAM_COUNT)
    bigrams: Array  # (P, 2 * MAX_BIGRAM_COUNT)
    sentences: Array  # (N, 1 + aspects): logits of being in the oracle, and of stating each aspect

    def at_length(self, words: float) -> tuple[Array, Array]:
        stretch = math.log(min(max(words, 20), 1000) / _TYPICAL_WORDS)  # no reference is outside that range

        def logits(terms: Array, counts: int, start: float) -> Array:
            return terms[:, :counts] + stretch * terms[:, counts:] + (start + stretch)

        # Most terms are not in the summary, so the logits start low.
        return logits(self.unigrams, MAX_UNIGRAM_COUNT, -2.5), logits(self.bigrams, MAX_BIGRAM_COUNT, -4.0)


class Network:
    def __init__(self, settings: TermGraphSettings, arrays: Arrays) -> None:
        self.settings, self.arrays = settings, arrays

    def __call__(self, graph: Graph) -> Output:
        settings, on, width = self.settings, self.arrays, self.settings.width
        count, table = len(graph.sizes), (settings.embedded_stems + 1, settings.embedding)
        ranks, sentence_ranks = (own * (own <= settings.embedded_stems) for own in (graph.ranks, graph.sentence_ranks))
        first_words = on.embed("stem", sentence_ranks.ravel(), table).reshape(count, -1)
        unigrams = on.linear(
            "unigram", on.join(on.given(graph.unigram_features), on.embed("stem", ranks, table)), width
        )
        sentences = on.linear("sentence", on.join(on.given(graph.sentence_features), first_words), width)

        edges = on.edges(graph.unigrams, graph.unigram_sentences, len(ranks), count)
        sections = on.edges(graph.sections, np.arange(count), graph.sections[-1] + 1, count)
        per_token, per_sentence = (
            on.given(1 / np.maximum(sizes, 1).astype(np.float32)[:, None])
            for sizes in (graph.sizes, np.bincount(graph.sections))
        )
        for step in range(settings.rounds):
            if settings.term_nodes:  # terms inform their sentences,
                messages = on.relu(on.linear(f"message_{step}", unigrams, width // 2))
                sentences = self._update(f"terms_{step}", sentences, edges.to_sentences(messages) * (3 * per_token))
            # sentences see their surroundings,
            section = on.rows(sections.to_terms(sentences) * per_sentence, graph.sections)
            sentences = sentences + on.linear(f"document_{step}", sentences.mean(0)[None], width)
            sentences = self._update(f"context_{step}", sentences, section, *self._neighbours(sentences))
            if settings.term_nodes:  # and the document and its sentences inform the terms.
                unigrams = unigrams + on.linear(f"topic_{step}", sentences.mean(0)[None], width)
                unigrams = self._update(f"counts_{step}", unigrams, self._soft_counts(f"gate_{step}", sentences, edges))

        return Output(
            self._head("unigram", unigrams, 2 * MAX_UNIGRAM_COUNT),
            self._head("bigram", self._bigrams(graph, ranks, unigrams, sentences), 2 * MAX_BIGRAM_COUNT),
            self._head("sentence", sentences, 1 + len(ASPECTS)) - 3,
        )

    def _bigrams(self, graph: Graph, ranks: np.ndarray, unigrams: Array, sentences: Array) -> Array:
        """There are three bigrams to a unigram, so they get a narrower network, and only at the end."""
        on, buckets, width = self.arrays, self.settings.bigram_buckets, self.settings.width // 2
        first, second = ranks[graph.halves]
        bucket = ((first * 4099 + second) % buckets + 1) * (first * second > 0)
        edges = on.edges(graph.bigrams, graph.bigram_sentences, len(bucket), len(sentences))
        pairs = on.embed("pair", bucket, (buckets + 1, _BIGRAM_EMBEDDING))
        inputs = on.join(on.given(graph.bigram_features), pairs, self._soft_counts("bigram_gate", sentences, edges))
        bigrams = on.linear("bigram", inputs, width)
        for side, half in enumerate(graph.halves):
            bigrams += on.rows(on.linear(f"half_{side}", unigrams, width), half)
        return on.relu(bigrams)

    def _soft_counts(self, name: str, sentences: Array, edges: Edges) -> Array:
        """For each of several learned gates: the log of a term's uses in the sentences that the gate favours."""
        on = self.arrays
        gates = on.linear(name, sentences, self.settings.gates).clip(-12, 12)
        return on.library.log(edges.to_terms(on.library.exp(gates)))

    def _neighbours(self, sentences: Array) -> list[Array]:
        """How the sentences before each one, and those after it, differ from the document's mean."""
        on, place = self.arrays, np.arange(len(sentences))
        centred = sentences - sentences.mean(0)
        sums = on.library.concat([0 * centred[:1], centred.cumsum(0)])
        before = [(sums[:-1] - on.rows(sums, (place - reach).clip(0))) / reach**0.8 for reach in _REACHES]
        after = [(on.rows(sums, (place + 1 + reach).clip(0, len(place))) - sums[1:]) / reach**0.8 for reach in _REACHES]
        return before + after

    def _update(self, name: str, nodes: Array, *inputs: Array) -> Array:
        on, width = self.arrays, nodes.shape[1]
        return nodes + on.linear(f"{name}_out", on.relu(on.linear(name, on.join(nodes, *inputs), width)), width)

    def _head(self, name: str, nodes: Array, outputs: int) -> Array:
        on = self.arrays
        return on.linear(f"{name}_logits", on.relu(on.linear(f"{name}_head", nodes, nodes.shape[1])), outputs)
