"""Each claim of the two papers, as a paired difference that is positive if the claim holds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from extsum.evaluation.intervals import Interval, bootstrap
from extsum.report.display import Table, Text, listing
from extsum.report.overview import CorpusResults
from extsum.report.positions import spread
from extsum.report.scores import comparable, difference, seed_count

VERDICTS = {1: "seen here", 0: "too close to tell", -1: "not seen at this scale"}
_LONG_DOCUMENT_WORDS = 2000
_MEASURES = {
    "Topics help long documents": "ROUGE-1, graphsum minus graphsum-no-ntm",
    "GAT helps": "ROUGE-1, graphsum minus graphsum-no-gat",
    "NTM beats LDA": "ROUGE-1, graphsum minus graphsum-lda",
    "Topical weight marks summary sentences": "AUC for the oracle's sentences, in points above chance",
    "Beam beats greedy": "ROUGE-1, ib-beam minus ib-greedy",
    "One view beats two": "ROUGE-1, ib-beam minus ib-multiview",
    "IB covers more of the paper": "percent of the summary past the first fifth, ib-beam (our search) minus the oracle",
}
_TOPICS, _GAT, _NTM, _WEIGHT, _BEAM, _VIEWS, _COVERAGE = _MEASURES


class Finding(NamedTuple):
    claim: str
    corpus: str
    gap: Interval
    tested: int
    encoder: str
    trained: str


def measure_claims(results: Sequence[CorpusResults], encoders: Mapping[str, str]) -> list[Finding]:
    """`encoders` names what `graphsum` and `ib` read sentences with. A claim whose systems did not run is left out."""
    findings = [
        finding
        for corpus in results
        if corpus.scores is not None
        for finding in (*_cui(corpus, encoders["graphsum"]), *_ju(corpus, encoders["ib"]))
    ]
    return sorted(findings, key=lambda finding: list(_MEASURES).index(finding.claim))


def _cui(corpus: CorpusResults, encoder: str) -> Iterator[Finding]:
    trained, test = f"{corpus.size('train'):,}", corpus.manifest["totals"]["test"]
    if (rows := corpus.ablations) is not None:
        variants = {_TOPICS: "graphsum-no-ntm", _GAT: "graphsum-no-gat", _NTM: "graphsum-lda"}
        if test["words"] < _LONG_DOCUMENT_WORDS * test["documents"]:
            del variants[_TOPICS]
        seeds = f"{trained}, {seed_count(rows)}"
        for claim, variant in variants.items():
            if variant in set(rows.system):
                yield Finding(
                    claim, corpus.name, difference(rows, "graphsum", variant), rows.id.nunique(), encoder, seeds
                )
    if corpus.aucs is not None and len(corpus.aucs):
        gap = bootstrap(100 * corpus.aucs["topical weight"] - 50)
        yield Finding(_WEIGHT, corpus.name, gap, len(corpus.aucs), encoder, trained)


def _ju(corpus: CorpusResults, encoder: str) -> Iterator[Finding]:
    assert corpus.scores is not None and corpus.positions is not None
    rows = comparable(corpus.scores, "sentences", subset=True)
    for claim, other in {_BEAM: "ib-greedy", _VIEWS: "ib-multiview"}.items():
        yield Finding(claim, corpus.name, difference(rows, "ib-beam", other), rows.id.nunique(), encoder, "none")
    gaps = (spread(corpus.positions, "oracle") - spread(corpus.positions, "ib-beam")).opening.dropna()
    yield Finding(_COVERAGE, corpus.name, bootstrap(gaps), len(gaps), encoder, "none")


def claims_table(findings: Sequence[Finding]) -> Table:
    rows = [
        {
            "claim": one.claim,
            "corpus": one.corpus,
            "verdict": VERDICTS[one.gap.sign],
            "difference": f"{one.gap:+.1f}".replace(" ", "\u00a0"),
            "measured as": _MEASURES[one.claim],
            "test documents": one.tested,
            "training documents": one.trained,
            "encoder": one.encoder,
        }
        for one in findings
    ]
    frame = pd.DataFrame(rows)
    several = frame.corpus.nunique() > 1
    caption = f"Each claim, measured with our reimplementations on {'each corpus' if several else frame.corpus[0]}."
    return Table(frame if several else frame.drop(columns="corpus"), caption, folded=several, wordy=True)


def verdicts_table(findings: Sequence[Finding]) -> Table:
    rows = [
        {"claim": claim}
        | {
            verdict: ", ".join(one.corpus for one in findings if (one.claim, one.gap.sign) == (claim, sign))
            for sign, verdict in VERDICTS.items()
        }
        for claim in dict.fromkeys(one.claim for one in findings)
    ]
    return Table(pd.DataFrame(rows), "The corpora on which our reimplementations give each verdict.", wordy=True)


def claims_finding(findings: Sequence[Finding]) -> Text:
    signs: dict[str, list[int]] = {}
    for one in findings:
        signs.setdefault(one.claim, []).append(one.gap.sign)
    several = len({one.corpus for one in findings}) > 1
    seen = [
        f"“{claim}”" + f" ({own.count(1)} of {len(own)} corpora)" * several for claim, own in signs.items() if 1 in own
    ]
    found = f"we see {len(seen)}: {listing(seen)}" if seen else "we see none"
    return Text(f"- Of the {len(signs)} claims of the two papers that were tested, {found}.")
