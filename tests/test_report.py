"""Verdicts follow the scores, whichever way they fall."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from extsum.report.claims import claims_finding, claims_table, measure_claims, verdicts_table
from extsum.report.overview import CorpusResults, findings
from extsum.report.theme import look

IDS = [f"d{at}" for at in range(20)]
ENCODERS = {"graphsum": "one", "ib": "two"}


def rows(means, unit="words"):
    """Each system wobbles about its mean in a way of its own."""
    return pd.concat(
        pd.DataFrame({"system": name, "run": 0, "unit": unit, "id": IDS, "rouge1": own, "rouge2": own / 2})
        for shift, (name, mean) in enumerate(means.items())
        for own in [mean + np.roll(np.linspace(-1, 1, len(IDS)), shift)]
    )


def results(name="papers", words=4000, termgraph=50):
    searched = rows({"ib-beam": 35, "ib-greedy": 30, "ib-multiview": 40}, "sentences")
    places = {"oracle": 0.1, "ib-beam": 0.9}
    return CorpusResults(
        name=name,
        settings=None,
        manifest={"totals": {"train": {"documents": 100}, "test": {"documents": 20, "words": 20 * words}}},
        scores=pd.concat(
            [rows({"oracle": 60, "lead": 30, "graphsum": 45, "termprior": 40, "termgraph": termgraph}), searched]
        ),
        ablations=rows({"graphsum": 45, "graphsum-no-ntm": 40, "graphsum-no-gat": 50, "graphsum-lda": 45}),
        topics=None,
        aucs=pd.DataFrame({"topical weight": [0.4] * 20}),
        positions=pd.DataFrame(
            [(one, at, places[one]) for one in places for at in IDS], columns=["system", "id", "position"]
        ),
        ratings=None,
    )


def test_each_claim_gets_the_verdict_of_its_own_difference():
    measured = measure_claims([results()], ENCODERS)
    assert dict(claims_table(measured).frame[["claim", "verdict"]].to_numpy()) == {
        "Topics help long documents": "seen here",
        "GAT helps": "not seen at this scale",
        "NTM beats LDA": "too close to tell",
        "Topical weight marks summary sentences": "not seen at this scale",
        "Beam beats greedy": "seen here",
        "One view beats two": "not seen at this scale",
        "IB covers more of the paper": "seen here",
    }
    assert "Of the 7 claims of the two papers that were tested, we see 3" in claims_finding(measured)


def test_short_documents_do_not_test_a_claim_about_long_ones():
    table = verdicts_table(measure_claims([results(), results("news", words=600)], ENCODERS)).frame
    assert list(table["seen here"][[0, 4]]) == ["papers", "papers, news"]


@pytest.mark.parametrize(
    ("score", "words"), [(50, "is ahead of them all"), (45, "cannot be told from the closest"), (40, "is behind")]
)
def test_the_findings_name_the_closest_rival(score, words):
    first, second, _ = findings([results(termgraph=score)]).splitlines()
    assert f"**termgraph** {words} on papers" in first
    assert "against `graphsum`" in first
    assert "**termprior** is ahead of them all on papers (+10.0" in second


def test_a_users_method_is_a_rival_whatever_its_name():
    corpus = results()
    assert "is behind on papers" in findings(
        [replace(corpus, scores=pd.concat([corpus.scores, rows({"term-count": 55})]))]
    )


def test_an_ablation_of_a_system_keeps_its_look():
    assert look("termgraph, no decoder") == look("termgraph") != look("termgraph-pooled")
