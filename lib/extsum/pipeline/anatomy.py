"""Measurements that show why `termgraph` works, and where it stops working."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from extsum.corpora.store import Example
from extsum.document import Budget, Document, Sentence
from extsum.evaluation.rouge import rouge_n
from extsum.pipeline.terms import source, train_termgraph
from extsum.summary import Summarizer, Summary
from extsum.terms.index import TermIndex
from extsum.terms.model import TermGraph
from extsum.text.faults import dangles
from extsum.text.selection import restating, unreadable
from extsum.text.tokens import words


def ablated_models(params: Mapping[str, Any], corpus_name: str, size: int, run: int) -> dict[str, TermGraph]:
    """The full model, then each with one thing taken away. `size`: the corpus's training documents."""

    def trained(documents: int | None = None, **changes: bool) -> TermGraph:
        seed = {"seed": params["terms"]["network"]["seed"] + run}
        return train_termgraph("termgraph", params, [source(params, corpus_name, documents=documents)], changes | seed)[
            0
        ]

    full = trained()
    sizes = [max(round(share * size), 2) for share in params["anatomy"]["training_shares"]]
    return {
        "termgraph": full,
        "termgraph, no decoder": TermGraph(full.network, full.stems, full.selection.override({"cover": False})),
        "termgraph, no term nodes": trained(term_nodes=False),
        "termgraph, no structure": trained(structure=False),
        **{f"termgraph, {documents} documents": trained(documents) for documents in sizes},
    }


def measure(systems: Mapping[str, Summarizer], examples: Sequence[Example], budgets: Sequence[Budget]) -> pd.DataFrame:
    """One row for each system, budget and document: its ROUGE, its length and its faults as prose."""
    rows = []
    for name, system in systems.items():
        for example in examples:
            select = system.read(example.document)
            for budget in budgets:
                summary = select(budget)
                row = {"system": name, "budget": budget.size, "id": example.document.id, "words": summary.words}
                rows.append(row | rouge_n(summary.sentences, example.reference) | prose_faults(summary))
    return pd.DataFrame(rows)


def prose_faults(summary: Summary) -> dict[str, bool]:
    restates, is_unreadable = restating(summary.document), unreadable(summary.document)
    return {
        "says a thing twice": any(restates(one, [other]) for one, other in combinations(summary.indices, 2)),
        "has an unreadable sentence": any(is_unreadable(index, []) for index in summary.indices),
        "opens on a dangling reference": dangles(words(summary.sentences[0])),
    }


def without_structure(example: Example) -> Example:
    """The same sentences, as if pasted with no title and no headings."""
    document = example.document
    bare = Document(document.id, tuple(map(Sentence, document.texts)), vectors=document.vectors)
    return Example(bare, example.reference, example.oracle)


def calibration(model: TermGraph, examples: Sequence[Example], budget: Budget) -> pd.DataFrame:
    """One row a term: its kind, its predicted probability, and whether the reference has it."""
    tables = []
    for example in examples:
        index = TermIndex(example.document)
        logits, counts = model.infer(index).at_length(budget.size), index.counts_in(" ".join(example.reference))
        for kind, own, found in zip(("unigrams", "bigrams"), logits, counts, strict=True):
            predicted = np.asarray(own[:, 0].sigmoid().cpu())
            tables.append(pd.DataFrame({"kind": kind, "predicted": predicted, "observed": found > 0}))
    return pd.concat(tables)
