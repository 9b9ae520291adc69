"""Measurements that show why `termgraph` works, and where it stops working."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from typing import Any, get_args

import pandas as pd

from extsum.corpora.store import Example
from extsum.document import Budget, Document, Sentence
from extsum.evaluation.rouge import rouge_n
from extsum.pipeline.parallel import side_by_side
from extsum.pipeline.predictions import open_corpus
from extsum.pipeline.terms import source, train_termgraph
from extsum.summary import Summarizer, Summary
from extsum.terms.index import TermIndex
from extsum.terms.model import TermGraph, sigmoid
from extsum.text.faults import Fault, dangles, fault
from extsum.text.selection import restating
from extsum.text.tokens import words
from extsum.training.settings import Compute


def ablations(params: Mapping[str, Any], corpus_name: str, examples: Sequence[Example]) -> pd.DataFrame:
    """`measure` for the full model and for each with one thing taken away, over several seeds."""
    section, size = params["anatomy"], open_corpus(corpus_name).size("train")
    sizes = [max(round(share * size), 2) for share in section["training_shares"]]
    variants: dict[str, dict[str, Any]] = {
        "termgraph": {},
        "termgraph, no term nodes": {"term_nodes": False},
        "termgraph, no structure": {"structure": False},
        **{f"termgraph, {documents} documents": {"documents": documents} for documents in sizes},
    }
    jobs = [
        partial(_ablation, name, params, corpus_name, examples, run, **changes)
        for run in range(section["seeds"])
        for name, changes in variants.items()
    ]
    return pd.concat(side_by_side(jobs, Compute.parse(params["compute"])))


def _ablation(
    name: str,
    params: Mapping[str, Any],
    corpus_name: str,
    examples: Sequence[Example],
    run: int,
    documents: int | None = None,
    **changes: bool,
) -> pd.DataFrame:
    training, seed = source(params, corpus_name, documents=documents), params["terms"]["network"]["seed"] + run
    model, _ = train_termgraph("termgraph", params, [training], {**changes, "seed": seed})
    systems = {name: model}
    if name == "termgraph":
        systems["termgraph, no decoder"] = replace(model, selection=model.selection.override({"cover": False}))
    return measure(systems, examples, [Budget(training.words)]).assign(run=run)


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
    document = summary.document
    cased = any(text.lower() != text for text in document.texts)
    restates, found = restating(document), {fault(sentence, cased) for sentence in summary.sentences}
    return {
        "says a thing twice": any(restates(one, [other]) for one, other in combinations(summary.indices, 2)),
        **{kind: kind in found for kind in get_args(Fault)},
        "dangling opening": dangles(words(summary.sentences[0])),
        "dangling later": any(
            index - 1 != before and dangles(words(document.texts[index])) for before, index in pairwise(summary.indices)
        ),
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
            tables.append(pd.DataFrame({"kind": kind, "predicted": sigmoid(own[:, 0]), "observed": found > 0}))
    return pd.concat(tables)
