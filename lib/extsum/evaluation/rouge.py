"""ROUGE F1 with stemming, as the `rouge-score` package computes it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, scoring, tokenize

from extsum.evaluation.subsequence import Subsequences

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")


class _Stemmer:
    stem = staticmethod(lru_cache(maxsize=200_000)(PorterStemmer().stem))


@lru_cache(maxsize=1024)
def rouge_tokens(sentence: str) -> list[str]:
    """The package's own tokens. Stemming is most of its cost, so stems are remembered."""
    return tokenize.tokenize(sentence, _Stemmer)


class _LineTokenizer:
    def tokenize(self, text: str) -> list[str]:
        return [token for line in text.split("\n") for token in rouge_tokens(line)]


_NGRAM_SCORER = rouge_scorer.RougeScorer(["rouge1", "rouge2"], tokenizer=_LineTokenizer())


def rouge_n(summary: Sequence[str], reference: Sequence[str]) -> dict[str, float]:
    """ROUGE-1 and ROUGE-2 of two lists of sentences, in percent."""
    scores = _NGRAM_SCORER.score("\n".join(reference), "\n".join(summary))
    return {name: 100 * score.fmeasure for name, score in scores.items()}


def rouge(summary: Sequence[str], reference: Sequence[str]) -> dict[str, float]:
    """All of `METRICS`, in percent.

    The package fills its subsequence tables cell by cell, so the two ROUGE-L variants come from
    `Subsequences` instead. A property test holds them equal to the package's.
    """
    found = [rouge_tokens(sentence) for sentence in summary]
    wanted = [rouge_tokens(sentence) for sentence in reference]
    all_found = [token for tokens in found for token in tokens]
    all_wanted = [token for tokens in wanted for token in tokens]

    matched: Counter[str] = Counter()
    for tokens in wanted:
        subsequences = Subsequences(tokens)
        matched.update(tokens[at] for at in {at for other in found for at in subsequences.positions(other)})

    def f1(hits: int) -> float:
        return 100 * scoring.fmeasure(hits / len(all_found), hits / len(all_wanted)) if hits else 0.0

    return rouge_n(summary, reference) | {
        "rougeL": f1(Subsequences(all_wanted).length(all_found)),
        "rougeLsum": f1((matched & Counter(all_found)).total()),
    }
