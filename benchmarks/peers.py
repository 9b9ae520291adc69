"""How each job is usually done."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import torch
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from rouge_score.rouge_scorer import RougeScorer
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from extsum.document import Document
from extsum.encoders import hub
from extsum.evaluation.rouge import METRICS


class _OfflineTokenizer(Tokenizer):
    """sumy's own, with NLTK's tokenizers as they are before their language data is downloaded."""

    def _get_sentence_tokenizer(self, language: str) -> Any:
        return PunktSentenceTokenizer()

    def _get_word_tokenizer(self, language: str) -> Any:
        return NLTKWordTokenizer()


def sumy_lexrank() -> Callable[[str], object]:
    """As in sumy's README."""
    tokenizer, summarizer = _OfflineTokenizer("english"), LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: summarizer(PlaintextParser.from_string(text, tokenizer).document, 8)


_ALL, _NGRAMS = (RougeScorer(list(metrics), use_stemmer=True) for metrics in (METRICS, METRICS[:2]))


def rouge_score(summary: Sequence[str], reference: Sequence[str]) -> dict[str, float]:
    return {name: 100 * one.fmeasure for name, one in _ALL.score("\n".join(reference), "\n".join(summary)).items()}


def oracle_loop(sentences: Sequence[str], reference: Sequence[str]) -> list[int]:
    def merit(indices: list[int]) -> float:
        scores = _NGRAMS.score(" ".join(reference), " ".join(sentences[at] for at in sorted(indices)))
        return sum(one.fmeasure for one in scores.values())

    chosen: list[int] = []
    while rest := [at for at in range(len(sentences)) if at not in chosen]:
        best = max(rest, key=lambda at: merit([*chosen, at]))
        if merit([*chosen, best]) <= merit(chosen):
            break
        chosen.append(best)
    return sorted(chosen)


def all_pairs(name: str) -> Callable[[Document, Sequence[int]], list[float]]:
    """Every forward pair of the candidates through float32 BERT, one at a time, as in Ju et al.'s code."""
    model, tokenizer = hub.from_hub("AutoModelForNextSentencePrediction", name), hub.load_tokenizer(name)

    @torch.inference_mode()
    def score(document: Document, candidates: Sequence[int]) -> list[float]:
        pairs = combinations([document.texts[at] for at in candidates], 2)
        inputs = (tokenizer(*pair, truncation=True, return_tensors="pt") for pair in pairs)
        return [model(**one).logits.log_softmax(-1)[0, 0].item() for one in inputs]

    return score
