"""The sentence-term graph network of `termgraph`."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, pad

from extsum.devices import device_of
from extsum.terms import features
from extsum.terms.features import Graph
from extsum.terms.index import MAX_BIGRAM_COUNT, MAX_UNIGRAM_COUNT
from extsum.terms.settings import TermGraphSettings

ASPECTS = ("challenge", "approach", "outcome")
_TYPICAL_WORDS = 160
_BIGRAM_EMBEDDING = 4


class Output(NamedTuple):
    """Each term has a logit for every count, and that logit's slope in the log of the summary's length."""

    unigrams: Tensor  # (U, 2, MAX_UNIGRAM_COUNT)
    bigrams: Tensor  # (P, 2, MAX_BIGRAM_COUNT)
    sentences: Tensor  # (N, 1 + aspects): logits of being in the oracle, and of stating each aspect

    def at_length(self, words: float) -> tuple[Tensor, Tensor]:
        stretch = math.log(min(max(words, 20), 1000) / _TYPICAL_WORDS)  # no reference is outside that range
        unigrams, bigrams = (terms[:, 0] + stretch * (1 + terms[:, 1]) for terms in (self.unigrams, self.bigrams))
        return unigrams, bigrams


class Edges:
    """Sums values along the edges between terms and sentences, in either direction."""

    def __init__(self, terms: Tensor, sentences: Tensor, term_count: int, sentence_count: int) -> None:
        self.terms, self.sentences, self.term_count = terms, sentences, term_count
        self.starts = torch.searchsorted(sentences, torch.arange(sentence_count, device=terms.device))

    def to_sentences(self, values: Tensor) -> Tensor:
        return embedding_bag(self.terms, values, self.starts, mode="mean")

    def to_terms(self, gates: Tensor) -> Tensor:
        """A log of summed exponentials: a soft count of a term's uses in the sentences that a gate favours."""
        weights = gates.float().clamp(-12, 12).exp().index_select(0, self.sentences)
        return weights.new_zeros(self.term_count, gates.shape[1]).index_add(0, self.terms, weights).log()


class Round(nn.Module):
    """Terms inform their sentences, sentences see their surroundings, and their gates inform the terms."""

    def __init__(self, width: int, gates: int) -> None:
        super().__init__()
        self.message = nn.Linear(width, width // 2)
        self.read_terms = _Residual(width // 2, width)
        self.read_context = _Residual(6 * width, width)
        self.gate = nn.Linear(width, gates)
        self.read_gates = _Residual(gates, width)

    def forward(
        self, unigrams: Tensor, sentences: Tensor, edges: Edges | None, sections: Tensor
    ) -> tuple[Tensor, Tensor]:
        if edges:
            sentences = self.read_terms(sentences, 3 * edges.to_sentences(self.message(unigrams).relu()))
        sentences = self.read_context(sentences, _surroundings(sentences, sections))
        if edges:
            unigrams = self.read_gates(unigrams, edges.to_terms(self.gate(sentences)))
        return unigrams, sentences


class TermGraphNetwork(nn.Module):
    def __init__(self, settings: TermGraphSettings) -> None:
        super().__init__()
        self.settings = settings
        width, embedding, narrow = settings.width, settings.embedding, settings.width // 2
        self.stems = nn.Embedding(settings.embedded_stems + 1, embedding)
        self.pairs = nn.Embedding(settings.bigram_buckets + 1, _BIGRAM_EMBEDDING)
        for table in (self.stems, self.pairs):
            nn.init.normal_(table.weight, std=0.05)
        sentence_words = features.OPENING_WORDS + features.HEADING_WORDS
        self.unigram_input = nn.Linear(features.UNIGRAM_FEATURES + embedding, width)
        self.sentence_input = nn.Linear(features.SENTENCE_FEATURES + sentence_words * embedding, width)
        self.rounds = nn.ModuleList(Round(width, settings.gates) for _ in range(settings.rounds))
        # There are three bigrams to a unigram, so they get a narrower network, and only at the end.
        self.bigram_gate = nn.Linear(width, settings.gates)
        self.bigram_input = nn.Linear(features.BIGRAM_FEATURES + _BIGRAM_EMBEDDING + settings.gates, narrow)
        self.halves = nn.ModuleList(nn.Linear(width, narrow, bias=False) for _ in range(2))
        self.unigram_output = _head(width, 2 * MAX_UNIGRAM_COUNT)
        self.bigram_output = nn.Sequential(nn.ReLU(), _head(narrow, 2 * MAX_BIGRAM_COUNT))
        self.sentence_output = _head(width, 1 + len(ASPECTS))

    def forward(self, graph: Graph) -> Output:
        settings, device = self.settings, device_of(self)
        given = {name: torch.from_numpy(array).to(device) for name, array in graph._asdict().items()}
        ranks, halves = self._embedded(given["ranks"]), given["halves"]
        unigrams = self.unigram_input(torch.cat([given["unigram_features"], self.stems(ranks)], 1))
        first_words = self.stems(self._embedded(given["sentence_ranks"])).flatten(1)
        sentences = self.sentence_input(torch.cat([given["sentence_features"], first_words], 1))

        edges = Edges(given["unigrams"], given["unigram_sentences"], len(unigrams), len(sentences))
        for step in self.rounds:
            unigrams, sentences = step(unigrams, sentences, edges if settings.term_nodes else None, given["sections"])

        first, second = ranks[halves]
        bucket = ((first * 4099 + second) % settings.bigram_buckets + 1) * (first * second > 0)
        edges = Edges(given["bigrams"], given["bigram_sentences"], len(bucket), len(sentences))
        inputs = [given["bigram_features"], self.pairs(bucket), edges.to_terms(self.bigram_gate(sentences))]
        bigrams = self.bigram_input(torch.cat(inputs, 1))
        for project, half in zip(self.halves, halves, strict=True):
            bigrams = bigrams + project(unigrams).index_select(0, half)

        # Most terms and sentences are not in the summary, so all logits start low.
        start = torch.tensor([[-2.5], [0.0]], device=device)
        return Output(
            self.unigram_output(unigrams).float().unflatten(1, (2, -1)) + start,
            self.bigram_output(bigrams).float().unflatten(1, (2, -1)) + 1.6 * start,
            self.sentence_output(sentences).float() - 3,
        )

    def _embedded(self, ranks: Tensor) -> Tensor:
        """Rare stems share row 0, as do some common ones in training, so that no one word is relied on."""
        keep = ranks <= self.settings.embedded_stems
        if self.training:
            keep &= torch.rand(ranks.shape, device=ranks.device) >= self.settings.word_dropout
        return ranks * keep


class _Residual(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(width + inputs, width), nn.Linear(width, width)

    def forward(self, nodes: Tensor, inputs: Tensor) -> Tensor:
        return nodes + self.output(self.hidden(torch.cat([nodes, inputs], 1)).relu())


def _head(width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, outputs))


def _surroundings(sentences: Tensor, sections: Tensor) -> Tensor:
    """(N, 6D): the neighbours, the five sentences either side, the section and the document, as means."""
    count, reach = len(sentences), 5
    padded = pad(sentences, (0, 0, reach, reach))
    windows = padded.unfold(0, reach, 1).mean(-1)
    sizes = sections.bincount()[:, None]
    by_section = sentences.new_zeros(len(sizes), sentences.shape[1]).index_add(0, sections, sentences) / sizes
    neighbours = padded[reach - 1 : reach - 1 + count], padded[reach + 1 : reach + 1 + count]
    wider = windows[:count], windows[reach + 1 :], by_section[sections], sentences.mean(0).expand(count, -1)
    return torch.cat([*neighbours, *wider], 1)
