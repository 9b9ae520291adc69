from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
import sentencex
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from extsum.corpora import aclsum
from extsum.evaluation.intervals import bootstrap
from extsum.evaluation.oracle import greedy_oracle
from extsum.evaluation.positions import section_kind
from extsum.evaluation.rouge import METRICS, rouge, rouge_n
from extsum.pipeline.topical import auc
from extsum.text.tokens import words

PACKAGE = RougeScorer(METRICS, use_stemmer=True)
sentence = st.lists(st.sampled_from("a b c d Running runs naïve 3.5 -".split()), max_size=12).map(" ".join)
texts = st.lists(sentence, max_size=6)


def test_a_worked_example():
    scores = rouge(["The cats sat."], ["The cat ran home."])
    assert scores["rouge1"] == pytest.approx(100 * 2 * 2 / (3 + 4))
    assert scores["rouge2"] == pytest.approx(100 * 2 * 1 / (2 + 3))


@settings(max_examples=400)
@given(texts, texts)
def test_scores_equal_the_packages(summary, reference):
    expected = PACKAGE.score("\n".join(reference), "\n".join(summary))
    assert rouge(summary, reference) == pytest.approx({name: 100 * expected[name].fmeasure for name in METRICS})


@settings(max_examples=200)
@given(texts, texts)
def test_the_oracle_equals_a_plain_greedy_loop(sentences, reference):
    def value(indices):
        return round(sum(rouge_n([sentences[at] for at in sorted(indices)], reference).values()), 8)

    chosen = []
    while options := [at for at in range(len(sentences)) if at not in chosen and value([*chosen, at]) > value(chosen)]:
        chosen.append(max(options, key=lambda at: value([*chosen, at])))
    assert greedy_oracle(sentences, reference) == sorted(chosen)


def test_an_interval_matches_the_normal_one_and_pairing_narrows_it():
    random = np.random.default_rng(1)
    values = random.normal(40, 8, 400)
    interval = bootstrap(values)
    assert interval.high - interval.low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert bootstrap(random.normal(0.2, 0.1, 400)).sign == 1
    assert bootstrap(values - values.mean()).sign == bootstrap([5.0]).sign == 0


def test_seeds_that_disagree_widen_an_interval():
    gains = np.tile([3.0, 1.0, -2.0], (100, 1))
    assert bootstrap(gains.mean(1)).sign == 1
    assert bootstrap(gains).sign == 0


def test_auc():
    assert auc(np.array([4, 3, 2, 1]), [0, 2]) == 0.75
    assert auc(np.ones(4), [1]) == 0.5


def test_section_kinds():
    headings = [
        "1 INTRODUCTION",
        "Materials and methods",
        "Results and Discussion",
        "Conclusions and Future Work",
        "Zebra",
    ]
    assert list(map(section_kind, headings)) == [
        "introduction",
        "method",
        "discussion",
        "conclusion",
        "other",
    ]


def test_the_splitter_is_why_the_oracle_scores_more_than_with_sentencex():
    """The figures of docs/evaluation.md, "Sentences"."""
    from aclsum import ACLSum

    records = {record.id: record for _, record in aclsum.read(Path(str(files("aclsum") / "dataset")))}

    def with_sentencex(record):
        paragraphs = (paragraph for _, text in record.sections for paragraph in text.split("\n\n"))
        return [one.strip() for paragraph in paragraphs for one in sentencex.segment("en", paragraph)]

    def measure(split):
        recovered, scores = [], []
        for paper in ACLSum("train"):
            found = {"".join(words(one)) for one in split(records[paper.id])}
            recovered += [
                "".join(words(one)) in found for one in paper.get_all_sentences(["introduction", "conclusion"])
            ]
        for paper in ACLSum("test"):
            sentences, reference = split(records[paper.id]), [records[paper.id].summary]
            scores.append([*rouge_n([sentences[at] for at in greedy_oracle(sentences, reference)], reference).values()])
        return [100 * np.mean(recovered), *np.mean(scores, axis=0)]

    assert measure(with_sentencex) == pytest.approx([83.5, 63.3, 34.5], abs=0.1)
    assert measure(lambda record: record.document().texts) == pytest.approx([94.7, 64.6, 35.4], abs=0.1)
