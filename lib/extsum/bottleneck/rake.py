"""Keyphrases by RAKE (Rose et al. 2010): runs of content words, scored by their words' degrees."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from extsum.text.tokens import STOP_WORDS, normalize

Phrase = tuple[str, ...]

MAX_WORDS = 4
_TOKEN = re.compile(r"[^\W_]+(?:-[^\W_]+)*|[^\w\s]")
# Words that papers put beside any subject, and that would otherwise glue phrases together.
_PAPER_WORDS = frozenset(
    """use used uses using based show shows shown showed propose proposed present presented presents
    found obtained given following described including compared different paper figure fig table
    section first second new said says""".split()
)


def keyphrases(sentences: Iterable[str], count: int, stock: bool = False) -> list[str]:
    """The `count` best phrases. Ties go to the one that appears first.

    Stock RAKE sums degree over frequency, so on a paper its winners are long runs of formula debris.
    Otherwise a phrase scores its words' mean degree, and must be two to four real words that recur.
    """
    found = Counter(phrase for sentence in sentences for phrase in _runs(sentence, stock))
    degree: Counter[str] = Counter()
    frequency: Counter[str] = Counter()
    for phrase, times in found.items():
        for word in phrase:
            degree[word] += times * len(phrase)
            frequency[word] += times

    def stock_rank(phrase: Phrase) -> tuple[float, ...]:
        return (sum(degree[word] / frequency[word] for word in phrase),)

    def filtered_rank(phrase: Phrase) -> tuple[float, ...]:
        # A short document has few phrases that pass, so the rest come after them.
        return (
            2 <= len(phrase) <= MAX_WORDS,
            found[phrase] > 1,
            sum(degree[word] for word in phrase) / len(phrase),
        )

    ranked = sorted(found, key=stock_rank if stock else filtered_rank, reverse=True)
    return [" ".join(phrase) for phrase in ranked[:count]]


def _runs(sentence: str, stock: bool) -> Iterator[Phrase]:
    def is_content(token: str) -> bool:
        if token in STOP_WORDS or not token[0].isalnum():
            return False
        return stock or (len(token) > 2 and token[0].isalpha() and token not in _PAPER_WORDS)

    tokens = _TOKEN.findall(normalize(sentence).lower().replace(" - ", "-"))  # tokenized text spaces its hyphens
    return (tuple(run) for content, run in groupby(tokens, is_content) if content)
