"""Choose the sentences that cover most of the expected summary for each word spent."""

from dataclasses import dataclass

import numpy as np

from extsum.document import Budget
from extsum.summary import Evidence, Summary
from extsum.terms.index import MAX_UNIGRAM_COUNT, TermIndex
from extsum.terms.settings import DecoderSettings
from extsum.text.faults import dangles
from extsum.text.selection import FILTERS, distinct

_SHORTLIST = 6  # budgets' worth of the best sentences, so that a step costs the same in a thesis


@dataclass(frozen=True)
class Forecast:
    """What the summary is expected to hold. Column k is the probability of more than k occurrences."""

    unigrams: np.ndarray  # (U, at most MAX_UNIGRAM_COUNT)
    bigrams: np.ndarray  # (P, likewise)
    bonus: np.ndarray  # (N,) the worth of each sentence itself, for each of its words
    aspects: np.ndarray  # (N, A) the probability that a sentence states each aspect
    aspect_worth: float = 0.0  # of stating an aspect at all


class Decoder:
    def __init__(self, index: TermIndex, settings: DecoderSettings) -> None:
        self.index, self.settings, self.document = index, settings, index.document
        self.filters = [FILTERS[name](self.document) for name in settings.filters]
        # Every occurrence of a term, ordered by sentence, with how many times its sentence has had it before.
        size = len(index.numbers) + len(index.bigram_counts) + 1
        terms = np.concatenate([index.unigrams, index.bigrams + len(index.numbers)])
        keys = np.sort(np.concatenate([index.unigram_sentences, index.bigram_sentences]) * size + terms)
        self.sentences, self.terms = np.divmod(keys, size)
        places = np.arange(len(keys))
        self.repeats = places - np.maximum.accumulate(np.where(np.diff(keys, prepend=-1) > 0, places, 0))

    def summarize(self, forecast: Forecast, budget: Budget) -> Summary:
        shown = np.where(self.index.is_stop, 0, forecast.unigrams[:, 0]).tolist()
        weights = {word: shown[term] for word, term in self.index.unigram_of.items() if shown[term] > 0.2}
        evidence = Evidence("the predicted probability that the abstract has each word", word_weights=weights)
        return Summary(self.document, _Search(self, forecast, budget).run(), evidence)


class _Search:
    def __init__(self, decoder: Decoder, forecast: Forecast, budget: Budget) -> None:
        self.decoder, self.forecast, self.budget = decoder, forecast, budget
        self.words, self.costs = np.array(decoder.document.lengths), np.array(budget.costs(decoder.document))
        unigrams, bigrams = forecast.unigrams, forecast.bigrams * decoder.settings.bigram_weight
        self.worth = np.zeros((len(unigrams) + len(bigrams), MAX_UNIGRAM_COUNT + 1), np.float32)
        self.worth[: len(unigrams), : unigrams.shape[1]] = unigrams
        self.worth[len(unigrams) :, : bigrams.shape[1]] = bigrams
        self.sentences, self.terms, self.repeats = decoder.sentences, decoder.terms, decoder.repeats
        self.edges = np.searchsorted(self.sentences, np.arange(len(self.words) + 1))
        self.discounts = np.ones(len(self.words))
        self.held = np.zeros(len(self.worth), np.int64)
        self.chosen: list[int] = []

    def run(self) -> list[int]:
        ranked = iter(distinct(self.decoder.document, np.argsort(-self._merits(), kind="stable").tolist()))
        candidates, listed = [], 0
        while listed < _SHORTLIST * self.budget.size and (sentence := next(ranked, None)) is not None:
            candidates.append(sentence)
            listed += self.costs[sentence]
        if listed <= self.budget.size:
            return sorted(candidates)
        self._fill(np.array(candidates), filtered=True)
        # Filters demote: the rest of the document comes next, and only then what they held back.
        for filtered in (True, False):
            if not self.budget.nearly_met(self.spent):
                candidates += ranked
                self._fill(np.array(candidates), filtered)
        return sorted(self.chosen)

    @property
    def spent(self) -> int:
        return int(self.costs[self.chosen].sum())

    def _focus(self, candidates: np.ndarray) -> None:
        decoder, wanted = self.decoder, np.zeros(len(self.words), bool)
        wanted[candidates] = True
        dangling = [at for at in candidates.tolist() if dangles(decoder.index.sentence_words[at])]
        self.discounts[dangling] = 1 - decoder.settings.dangling_discount
        kept = wanted[decoder.sentences]
        self.sentences, self.terms, self.repeats = decoder.sentences[kept], decoder.terms[kept], decoder.repeats[kept]

    def _gains(self) -> np.ndarray:
        """(N,): what each sentence would add to the expected overlap with the reference."""
        forecast = self.forecast
        counts = np.minimum(self.held[self.terms] + self.repeats, MAX_UNIGRAM_COUNT)
        worth = self.worth.take(self.terms * self.worth.shape[1] + counts)
        gains = np.bincount(self.sentences, worth, len(self.words)) + forecast.bonus * self.words
        unstated = (1 - forecast.aspects[self.chosen]).prod(0)
        return (gains + forecast.aspect_worth * (forecast.aspects @ unstated)) * self.discounts

    def _merits(self) -> np.ndarray:
        """Gain for each word. A sentence costs a little more than its words, since scraps win by luck."""
        return self._gains() / (self.words + self.decoder.settings.sentence_cost)

    def _fill(self, candidates: np.ndarray, filtered: bool) -> None:
        self._focus(candidates)
        while True:
            spent = self.spent
            order = candidates[np.argsort(-self._merits()[candidates], kind="stable")]
            for sentence in order.tolist():
                if sentence in self.chosen or (filtered and self._demoted(sentence)):
                    continue
                if self.budget.admits(spent, int(self.costs[sentence])):
                    self._take(sentence)
                    break
                if self.budget.nearly_met(spent):
                    return
            else:
                return

    def _demoted(self, sentence: int) -> bool:
        return any(demotes(sentence, self.chosen) for demotes in self.decoder.filters)

    def _take(self, sentence: int) -> None:
        np.add.at(self.held, self.decoder.terms[self.edges[sentence] : self.edges[sentence + 1]], 1)
        self.chosen.append(sentence)
