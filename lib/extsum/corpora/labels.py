"""Turn a record into an example: sentences, oracle labels and people's marks."""

import hashlib
from dataclasses import dataclass

from extsum.corpora.store import Example
from extsum.evaluation.oracle import greedy_oracle
from extsum.evaluation.rouge import rouge_tokens
from extsum.readers.record import Record, sentences_of
from extsum.text.tokens import ngrams, words

LEAK_NGRAM, LEAK_SHARE = 8, 0.5
MARK_OVERLAP = 0.8


@dataclass(frozen=True)
class Labelled:
    example: Example
    body_digest: bytes  # equal for two copies of a text, whatever their case and spacing
    repeats_reference: bool


def label(record: Record) -> Labelled:
    document, reference = record.document(), sentences_of(record.summary)
    marks = {aspect: find_marked(document.texts, marked) for aspect, marked in record.marked.items()}
    example = Example(document, reference, greedy_oracle(document.texts, reference), marks)
    text = " ".join(document.texts)
    body, phrases = rouge_tokens(text), ngrams(rouge_tokens(" ".join(reference)), LEAK_NGRAM)
    shared = set(phrases).intersection(ngrams(body, LEAK_NGRAM))
    repeated = sum(phrase in shared for phrase in phrases)
    digest = hashlib.sha256((" ".join(body) or text).encode()).digest()[:12]
    return Labelled(example, digest, repeated > LEAK_SHARE * len(phrases))


def find_marked(sentences: list[str], marked: list[str]) -> list[int]:
    """Find marked sentences in the body, though the markers' copy was tokenized and split differently."""
    wanted = [set(ngrams(words(sentence), 2)) for sentence in marked]

    def matches(sentence: str) -> bool:
        pairs = set(ngrams(words(sentence), 2))
        return any(len(pairs & other) >= MARK_OVERLAP * max(min(len(pairs), len(other)), 4) for other in wanted)

    return [index for index, sentence in enumerate(sentences) if matches(sentence)]
