"""Fill a budget from a ranking of sentences."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Literal

from extsum.document import Budget, Document
from extsum.summary import Evidence, Selector, Summary
from extsum.text.faults import dangles, fault
from extsum.text.tokens import content_words, ngrams, words

# Given a sentence and those chosen so far: should it wait until nothing else is left?
Filter = Callable[[int, Sequence[int]], bool]
FilterName = Literal["unreadable", "restating", "dangling", "trigram"]

RESTATEMENT_OVERLAP = 0.5  # Jaccard similarity of content words


def best_first(scores: Sequence[float]) -> list[int]:
    """Indices by falling score. Ties go to the earlier sentence."""
    return sorted(range(len(scores)), key=lambda index: -scores[index])


def expected_words(document: Document, budget: Budget) -> float:
    """About how long the summary will be."""
    return budget.size * (1 if budget.unit == "words" else sum(document.lengths) / len(document))


def distinct(document: Document, order: Iterable[int]) -> Iterable[int]:
    """Pass over sentences whose words have already been seen."""
    seen = set()
    for index in order:
        key = tuple(words(document.texts[index])) or document.texts[index]
        if key not in seen:
            seen.add(key)
            yield index


def fill(document: Document, order: Iterable[int], budget: Budget, filters: Sequence[Filter] = ()) -> list[int]:
    """Take sentences in `order` until the budget is met, and return them in document order."""
    costs = budget.costs(document)
    chosen: list[int] = []
    demoted: list[int] = []
    spent = 0

    def passing() -> Iterable[int]:
        for index in distinct(document, order):
            if any(demotes(index, chosen) for demotes in filters):
                demoted.append(index)
            else:
                yield index

    for index in chain(passing(), demoted):
        if budget.admits(spent, costs[index]):
            chosen.append(index)
            spent += costs[index]
        elif budget.nearly_met(spent):
            break
    return sorted(chosen)


def by_score(
    document: Document,
    scores: Sequence[float],
    filters: Sequence[Filter] = (),
    evidence: Evidence | None = None,
) -> Selector:
    """The selector of any method that scores sentences one at a time."""
    order = best_first(scores)
    return lambda budget: Summary(document, fill(document, order, budget, filters), evidence)


def unreadable(document: Document) -> Filter:
    """Demote fragments, captions, headings, formula debris, signposts and boilerplate."""
    cased = any(text.lower() != text for text in document.texts)
    is_faulty = cache(lambda index: fault(document.texts[index], cased) is not None)
    return lambda index, chosen: is_faulty(index)


def restating(document: Document) -> Filter:
    """Demote a sentence that says again what a chosen one says."""
    content = cache(lambda index: frozenset(content_words(document.texts[index])))

    def restates(index: int, other: int) -> bool:
        first, second = content(index), content(other)
        return len(first & second) >= RESTATEMENT_OVERLAP * len(first | second) > 0

    return lambda index, chosen: any(restates(index, other) for other in chosen)


def dangling(document: Document) -> Filter:
    """Demote a sentence that would open the summary by pointing back at one that is not in it."""
    points_back = cache(lambda index: index > 0 and dangles(words(document.texts[index])))
    return lambda index, chosen: index < min(chosen, default=len(document)) and points_back(index)


def sharing_a_trigram(document: Document) -> Filter:
    """BERTSUM's trigram blocking."""
    trigrams = cache(lambda index: frozenset(ngrams(words(document.texts[index]), 3)))
    return lambda index, chosen: any(trigrams(index) & trigrams(other) for other in chosen)


FILTERS: dict[FilterName, Callable[[Document], Filter]] = {
    "unreadable": unreadable,
    "restating": restating,
    "dangling": dangling,
    "trigram": sharing_a_trigram,
}
