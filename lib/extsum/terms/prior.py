"""`termprior`: forecast the summary's terms from where and how often they occur. It trains on nothing."""

import numpy as np

from extsum.document import Budget, Document
from extsum.summary import Selector, Summary
from extsum.terms import cues
from extsum.terms.decoder import Decoder, Forecast
from extsum.terms.index import MAX_BIGRAM_COUNT, MAX_UNIGRAM_COUNT, TermIndex
from extsum.terms.settings import PriorSettings
from extsum.text.selection import expected_words


class TermPrior:
    def __init__(self, settings: PriorSettings) -> None:
        self.settings = settings

    def read(self, document: Document) -> Selector:
        settings, index = self.settings, TermIndex(document)
        decoder, weights = Decoder(index, settings.decoder), self.sentence_weights(index)
        share = weights / max(weights @ index.sizes, 1e-9)
        unigram_rates = np.bincount(index.unigrams, share[index.unigram_sentences], len(index.numbers))
        bigram_rates = np.bincount(index.bigrams, share[index.bigram_sentences], len(index.bigram_counts))
        unigram_bonus, bigram_bonus = (settings.title_bonus * (n > 0) for n in index.counts_in(document.title))

        def select(budget: Budget) -> Summary:
            length = expected_words(document, budget)
            unigrams = poisson_tail(length * unigram_rates + unigram_bonus, MAX_UNIGRAM_COUNT)
            bigrams = poisson_tail(length * bigram_rates + bigram_bonus, MAX_BIGRAM_COUNT)
            return decoder.summarize(
                Forecast(unigrams, bigrams, np.zeros(len(document)), np.zeros((len(document), 0))), budget
            )

        return select

    def sentence_weights(self, index: TermIndex) -> np.ndarray:
        """A paper says what matters at both ends, and a news story at the start."""
        settings, place = self.settings, np.arange(len(index.document))
        x = place / max(place[-1], 1)
        ends = np.exp(-x / settings.opening) + np.exp((x - 1) / settings.closing)
        paper = (settings.floor + ends) * settings.own_work ** cues.speaks_of_own_work(index)
        paper *= settings.claim ** cues.makes_a_claim(index) * settings.citation ** cues.cites(index)
        story, mix = 1 / (1 + place / settings.news_opening) ** 2, cues.newsiness(index)
        return (1 - mix) * paper / paper.sum() + mix * story / story.sum()


def poisson_tail(rates: np.ndarray, counts: int) -> np.ndarray:
    """(terms, counts): column k is P(X > k) for a Poisson variable of each rate."""
    tail, mass = np.empty((counts, len(rates))), np.exp(-rates)
    tail[0] = 1 - mass
    for count in range(1, counts):
        mass = mass * rates / count
        tail[count] = tail[count - 1] - mass
    return tail.T.clip(0)
