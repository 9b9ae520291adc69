"""ROUGE F1 with stemming. A property test holds every score equal to the `rouge-score` package's."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

from extsum.evaluation.subsequence import Subsequences
from extsum.text.tokens import ascii_words

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # the package's own choice; it takes a second to import

    return PorterStemmer().stem


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    return _porter()(word) if len(word) > 3 else word


def rouge_tokens(sentence: str) -> list[str]:
    """Stemming is most of the cost of ROUGE, so stems are remembered."""
    return list(map(_stem, ascii_words(sentence.lower())))


def rouge_n(summary: Sequence[str], reference: Sequence[str]) -> dict[str, float]:
    """ROUGE-1 and ROUGE-2 of two lists of sentences, in percent."""
    return _ngram_scores(rouge_tokens(" ".join(summary)), rouge_tokens(" ".join(reference)))


def rouge(summary: Sequence[str], reference: Sequence[str]) -> dict[str, float]:
    """All of `METRICS`, in percent."""
    found, wanted = list(map(rouge_tokens, summary)), list(map(rouge_tokens, reference))
    all_found, all_wanted = list(chain(*found)), list(chain(*wanted))

    matched = []
    for tokens in wanted:
        subsequences = Subsequences(tokens)
        matched += [tokens[at] for at in {at for other in found for at in subsequences.positions(other)}]

    total = len(all_found) + len(all_wanted)
    return _ngram_scores(all_found, all_wanted) | {
        "rougeL": _f1(Subsequences(all_wanted).length(all_found), total),
        "rougeLsum": _f1(_shared(matched, all_found), total),
    }


def _ngram_scores(found: list[str], wanted: list[str]) -> dict[str, float]:
    total = len(found) + len(wanted)
    return {
        "rouge1": _f1(_shared(found, wanted), total),
        "rouge2": _f1(_shared(pairwise(found), pairwise(wanted)), total - 2),
    }


def _shared(first: Iterable[Hashable], second: Iterable[Hashable]) -> int:
    one, other = Counter(first), Counter(second)
    return sum(min(one[item], other[item]) for item in one.keys() & other.keys())


def _f1(hits: int, total: int) -> float:
    return 200 * hits / total if hits else 0.0
