"""LexRank, TextRank, LSA and SumBasic, from sumy, on our sentences."""

import warnings
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.utils import get_stop_words

from extsum.document import Document
from extsum.summary import Evidence, Selector
from extsum.text.selection import by_score
from extsum.text.tokens import words

CLASSIC = {
    "lexrank": "lex_rank:LexRankSummarizer",
    "textrank": "text_rank:TextRankSummarizer",
    "lsa": "lsa:LsaSummarizer",
    "sumbasic": "sum_basic:SumBasicSummarizer",
}


class _Tokenizer:
    """Stands in for sumy's, which downloads NLTK data. Like it, this keeps only alphabetic words."""

    def to_words(self, sentence: str) -> list[str]:
        return [word for word in words(sentence) if word.isalpha()]


class Classic:
    def __init__(self, name: str) -> None:
        self.name = name
        self.summarizer = resolve_name(f"sumy.summarizers.{CLASSIC[name]}")(lru_cache(100_000)(Stemmer("english")))
        self.summarizer.stop_words = get_stop_words("english")

    def read(self, document: Document) -> Selector:
        scores = [0.0] * len(document)

        def record(rated: list[Any]) -> list[Any]:
            for sentence in rated:
                scores[sentence.order] = round(float(sentence.rating), 9)  # sumy's last digits follow the hash seed
            return []

        tokenizer = _Tokenizer()
        paragraph = Paragraph([Sentence(text, tokenizer) for text in document.texts])
        with warnings.catch_warnings(action="ignore"):  # LSA warns when there are more sentences than words
            self.summarizer(ObjectDocumentModel([paragraph]), record)  # its count may be a function of the ratings
        return by_score(document, scores, evidence=Evidence(f"{self.name} score", scores))
