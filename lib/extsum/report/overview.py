"""What the front page says about all the corpora together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from extsum.corpora.settings import SPLITS, CorpusSettings
from extsum.report import published
from extsum.report.display import Table, Text, listing
from extsum.report.scores import comparable, compare, difference, first_runs, intervals
from extsum.storage import read_json

_NO_RIVALS = ("oracle", "termprior", "termgraph", "termgraph-pooled")
TUNING = Text(
    "Tuning used validation documents only. `graphsum` got about ten runs on ACLSum, over its learning rate, width, "
    "dropout and filters. `termgraph` got about thirty runs of its network, most of them on the pooled corpora, and "
    "about sixty settings of its decoder. So it was tuned more, and its decoder aims directly at ROUGE."
)


@dataclass(frozen=True)
class CorpusResults:
    """Each table is None where its stage had no references to work with."""

    name: str
    settings: CorpusSettings
    manifest: Mapping[str, Any]
    scores: pd.DataFrame | None
    ablations: pd.DataFrame | None
    topics: pd.DataFrame | None
    aucs: pd.DataFrame | None
    positions: pd.DataFrame | None
    ratings: pd.DataFrame | None

    def size(self, split: str) -> int:
        return self.manifest["totals"][split].get("documents", 0)


def findings(results: Sequence[CorpusResults]) -> Text:
    scored = {one.name: one.scores for one in results if one.scores is not None}
    at_budget = {name: first_runs(rows) for name, rows in scored.items()}
    lines = [_standing(at_budget, "termgraph", False), _standing(at_budget, "termprior", True)]
    best = []
    for name, rows in scored.items():
        means = comparable(rows).groupby("system")[["rouge1", "rouge2"]].mean().drop("oracle")
        top = means.rouge1.idxmax()
        best.append(f"`{top}` on {name} ({means.rouge1[top]:.1f} / {means.rouge2[top]:.1f})")
    lines += [f"The highest ROUGE-1 / ROUGE-2 short of the oracle: {listing(best)}."] * bool(best)
    lines += [
        f"**{one.name}** has no references, so it is not scored. "
        f"Its summaries are in `data/evaluate/{one.name}/summaries`."
        for one in results
        if one.scores is None
    ]
    return Text("\n".join(f"- {line}" for line in lines if line))


def _standing(scores: Mapping[str, pd.DataFrame], system: str, label_free: bool) -> str:
    """How `system` fares against whichever rival comes closest on each corpus."""
    groups: dict[int, list[str]] = {}
    for name, rows in scores.items():
        if system in set(rows.system):
            rivals = [
                one
                for one in rows.system.unique()
                if one not in _NO_RIVALS and not (label_free and one.startswith("graphsum"))
            ]
            gaps = {rival: difference(rows, system, rival) for rival in rivals}
            closest = min(gaps, key=lambda rival: (gaps[rival].sign, gaps[rival].mean))
            groups.setdefault(gaps[closest].sign, []).append(f"{name} ({gaps[closest]:+.1f} against `{closest}`)")
    verbs = {1: "is ahead of them all on", 0: "cannot be told from the closest on", -1: "is behind on"}
    field = "every other label-free system" if label_free else "every baseline and every system of the two papers"
    parts = [f"{verb} {listing(groups[sign])}" for sign, verb in verbs.items() if sign in groups]
    return f"Set against {field} in ROUGE-1, **{system}** {'; it '.join(parts)}." * bool(parts)


def dataset_table(results: Sequence[CorpusResults]) -> Table:
    rows = []
    for corpus in results:
        test = corpus.manifest["totals"]["test"]
        rows.append(
            {
                "corpus": corpus.name,
                "used here": " / ".join(f"{corpus.size(split):,}" for split in SPLITS),
                "in full (quoted)": published.SIZES.get(corpus.settings.published_as or "", ""),
                "body words": round(test["words"] / test["documents"]),
                "reference words": round(test["reference_words"] / test["documents"]),
                "with sections": f"{test['sectioned'] / test['documents']:.0%}",
                "budget": corpus.settings.words,
            }
        )
    return Table(
        pd.DataFrame(rows),
        "Training / validation / test documents, and the means of the test documents used here.",
    )


def sources(results: Sequence[CorpusResults]) -> Text:
    return Text("\n".join(f"- **{one.name}**: {one.settings.source}." for one in results if one.settings.source))


def beside_published(rows: pd.DataFrame, corpus: CorpusResults, quoted: published.Quoted, caption: str) -> Table:
    """Our rows, then the paper's figures for the same corpus, or for all of its corpora if it lacks this one."""
    ours = {"ROUGE-1": intervals(rows, "rouge1"), "ROUGE-2": intervals(rows, "rouge2")}
    columns: dict[str, Any] = {**ours, "words": rows.groupby("system").words.mean().to_dict()}
    for name in [corpus.settings.published_as] if corpus.settings.published_as in quoted else quoted:
        columns[f"quoted: {name}"] = {
            system: f"{one:.2f} / {two:.2f}" for system, (one, two) in quoted[str(name)].items()
        }
    systems = dict.fromkeys(system for column in columns.values() for system in column)
    frame = pd.DataFrame(
        [{"system": system} | {name: own.get(system, "") for name, own in columns.items()} for system in systems]
    )
    return Table(
        frame,
        f"{caption} Our reimplementations are scored on {rows.id.nunique():,} test documents of {corpus.name}; "
        "the quoted ROUGE-1 / ROUGE-2 are the paper's, on its whole test sets.",
    )


def category_note(classifier: Path) -> Text:
    if read_json(classifier / "model.json")["settings"]["trained"]:
        return Text(
            "The category view uses a classifier trained on arXiv abstracts; its stage's page gives its accuracy."
        )
    return Text("With no labelled papers at hand, the category view matches sentences to the categories' names.")


def cui_table(corpus: CorpusResults) -> Table:
    assert corpus.scores is not None
    rows = comparable(corpus.scores)
    rows = rows[
        rows.system.isin(["oracle", "lead", "lead-3", "sumbasic", "lexrank", "lsa", "graphsum-gru", "graphsum"])
    ]
    caption = (
        f"Cui et al.'s comparison, at {corpus.settings.words} words, with {corpus.size('train'):,} training documents."
    )
    return beside_published(rows, corpus, published.CUI, caption)


def ju_table(corpus: CorpusResults, sentences: int) -> Table:
    assert corpus.scores is not None
    rows = comparable(corpus.scores, "sentences", subset=True)
    return beside_published(
        rows[rows.system != "lead"], corpus, published.JU, f"Ju et al.'s Table 1, at {sentences} sentences."
    )


def ju_verdict(scores: pd.DataFrame) -> Text:
    rows = comparable(scores, "sentences", subset=True)
    pairs = [("ib-beam", "ib-greedy"), ("ib-beam", "ib-keywords"), ("ib-beam", "ib-multiview")]
    return Text(" ".join(compare(rows, *pair) for pair in pairs))
