"""The two steps together: select content by the views, then search it for a fluent summary."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Literal

from extsum.bottleneck.search import search
from extsum.bottleneck.settings import BottleneckSettings
from extsum.bottleneck.views import CategoryView, Classifier, KeyphraseView, View, relevance
from extsum.document import Budget, Document
from extsum.encoders.sentence import SentenceEncoder
from extsum.summary import Evidence, Selector, Summary
from extsum.text.selection import FILTERS, Filter, best_first, fill

Pair = tuple[str, str]
Search = Literal["greedy", "beam"]
VARIANTS: dict[str, Search | None] = {
    "ib-keywords": None,
    "ib-greedy": "greedy",
    "ib-beam": "beam",
    "ib-multiview": "beam",
}


class Fluency:
    """Scores each pair of a document once, however many searches and budgets ask for it."""

    def __init__(self, settings: BottleneckSettings, device: str = "auto") -> None:
        self.settings, self.device = settings, device
        self._document: Document | None = None
        self._known: dict[Pair, float] = {}

    @cached_property
    def model(self) -> Callable[[Sequence[Pair]], list[float]]:
        from extsum.bottleneck.nsp import NextSentenceModel

        return NextSentenceModel(self.settings.nsp_model, self.settings.nsp_precision, self.device).log_probabilities

    def __call__(self, document: Document, pairs: Sequence[tuple[int, int]]) -> list[float]:
        if document is not self._document:
            self._document, self._known = document, {}
        texts = [(document.texts[first], document.texts[second]) for first, second in pairs]
        if new := [pair for pair in texts if pair not in self._known]:
            self._known.update(zip(new, self.model(new), strict=True))
        return [self._known[pair] for pair in texts]


class Bottleneck:
    """With no `strategy`, the summary is the most relevant sentences and there is no search."""

    def __init__(
        self,
        views: Sequence[View],
        settings: BottleneckSettings,
        strategy: Search | None = None,
        fluency: Fluency | None = None,
    ) -> None:
        self.views, self.settings, self.strategy = views, settings, strategy
        self.fluency = fluency or Fluency(settings)

    def read(self, document: Document) -> Selector:
        settings = self.settings
        signals = [view.signals(document) for view in self.views]
        scores = relevance(signals, [view.weight for view in self.views], settings.scoring).tolist()
        evidence = Evidence(f"relevance to {'; '.join(name for one in signals for name in one.names)}", scores)
        order = best_first(scores)
        filters: list[Filter] = [
            lambda index, _: not settings.min_words <= document.lengths[index] <= settings.max_words,
            *(FILTERS[name](document) for name in settings.filters),
        ]

        def select(budget: Budget) -> Summary:
            chosen = fill(document, order, budget, filters)
            if self.strategy and len(chosen) > 1:
                count = max(settings.candidates or round(settings.candidate_ratio * len(chosen)), len(chosen))
                candidates = fill(document, order, Budget(count, "sentences"), filters)
                chosen = self._search(document, sorted({*candidates, *chosen}), budget)
            return Summary(document, chosen, evidence)

        return select

    def _search(self, document: Document, candidates: list[int], budget: Budget) -> list[int]:
        def score(pairs: list[tuple[int, int]]) -> list[float]:
            return self.fluency(document, [(candidates[first], candidates[second]) for first, second in pairs])

        settings, costs = self.settings, budget.costs(document)
        greedy, beam = (
            (1, 1, settings.greedy_window),
            (settings.beam_starts, settings.beam_width, settings.beam_window),
        )
        path = search([costs[at] for at in candidates], budget, score, *(greedy if self.strategy == "greedy" else beam))
        return [candidates[step] for step in path]


def variant(
    name: str,
    settings: BottleneckSettings,
    encoder: SentenceEncoder,
    fluency: Fluency,
    classifier: Classifier | None = None,
) -> Bottleneck:
    """One of the paper's four systems. Only `ib-multiview` uses the classifier."""
    views: list[View] = [KeyphraseView(encoder, settings.keyphrases, settings.rake == "stock", settings.beta)]
    if name == "ib-multiview":
        assert classifier, "ib-multiview needs a category classifier"
        views.append(CategoryView(classifier, settings.alpha))
    return Bottleneck(views, settings, VARIANTS[name], fluency)
