"""What the front page says about all the corpora together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from extsum.corpora.settings import SPLITS, CorpusSettings
from extsum.report import published
from extsum.report.display import Table, Text
from extsum.report.scores import comparable, compare, intervals
from extsum.storage import read_json

TUNING = Text(
    "Tuning used validation documents only. `graphsum` got about ten runs on ACLSum, over its learning rate, width, "
    "dropout and filters. `termgraph` got one network, and about twenty settings of its decoder; its design was "
    "chosen with ROUGE in view, which its decoder aims at directly."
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
    lines = []
    for corpus in results:
        if corpus.scores is None:
            where = f"data/evaluate/{corpus.name}/summaries"
            lines.append(f"- **{corpus.name}** has no references, so it is not scored. Its summaries are in `{where}`.")
            continue
        rows = comparable(corpus.scores)
        means = rows[rows.system != "oracle"].groupby("system")[["rouge1", "rouge2"]].mean()
        best = means.rouge1.idxmax()
        at_budget = corpus.scores[(corpus.scores.unit == "words") & (corpus.scores.run == 0)]
        pairs = [("termgraph", "graphsum"), ("termprior", "hiporank"), ("graphsum", "lexrank"), ("ib-beam", "lexrank")]
        claims = [compare(at_budget, *pair) for pair in pairs if pair[0] in means.index or pair[0] == "ib-beam"]
        lines.append(
            f"- **{corpus.name}** ({corpus.size('train'):,} training documents). `{best}` scores highest, with "
            f"ROUGE-1/ROUGE-2 of {means.rouge1[best]:.1f}/{means.rouge2[best]:.1f}. " + " ".join(claims)
        )
    return Text("\n".join(lines))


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
