"""Score every system's choices, and export its summaries."""

import json
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any, TextIO

import pandas as pd
from joblib import Parallel, delayed

from extsum.corpora.store import Corpus, Example
from extsum.evaluation.rouge import METRICS, rouge
from extsum.pipeline.predictions import choices, shard_choices
from extsum.progress import progress

_DOCUMENTS_WORTH_A_POOL = 400  # below this, starting processes costs more than it saves


def score_predictions(corpus: Corpus, predictions: Path, systems: list[str]) -> pd.DataFrame:
    """One row for each system, run, budget unit and document, in the order of `systems`."""
    shards = corpus.shards("test")
    parallel = Parallel(-1 if corpus.size("test") > _DOCUMENTS_WORTH_A_POOL else 1, return_as="generator")
    tables = parallel(delayed(_score_shard)(corpus, predictions, shard) for shard in shards)
    scores = pd.concat(progress(tables, "score", len(shards)))
    scores = scores[scores.system.isin(systems)]  # a model taken out of the settings leaves its files behind
    return scores.sort_values("system", key=lambda names: names.map(systems.index), kind="stable", ignore_index=True)


def _score_shard(corpus: Corpus, predictions: Path, shard: str) -> pd.DataFrame:
    rows = [
        {"system": one.system, "run": one.run, "unit": one.unit, "id": example.document.id}
        | measure(tuple(one.indices))
        for example, found in shard_choices(corpus, predictions, shard)
        for measure in [cache(lambda indices, example=example: _measure(example, indices))]
        for one in found
    ]
    return pd.DataFrame(rows)


def _measure(example: Example, indices: tuple[int, ...]) -> dict[str, float]:
    document = example.document
    measures = rouge([document.texts[index] for index in indices], example.reference)
    measures |= {"words": sum(document.lengths[index] for index in indices), "sentences": len(indices)}
    if example.marks:
        marked = {index for found in example.marks.values() for index in found}
        measures["marked"] = len(marked.intersection(indices))
        measures |= {f"has {aspect}": not set(found).isdisjoint(indices) for aspect, found in example.marks.items()}
    return measures


def metrics(scores: pd.DataFrame) -> dict[str, Any]:
    """What `metrics.json` holds for a corpus: each system's first run, at the word budget."""
    first = scores[(scores.unit == "words") & (scores.run == 0)]
    return {
        str(system): {name: round(float(rows[name].mean()), 4) for name in (*METRICS, "words")}
        | {"documents": len(rows)}
        for system, rows in first.groupby("system", sort=False)
    }


def export_summaries(corpus: Corpus, predictions: Path, output: Path) -> None:
    """Write `<system>.jsonl`, with one `{id, summary}` a line."""
    output.mkdir(parents=True, exist_ok=True)
    files: dict[str, TextIO] = {}
    with ExitStack() as stack:
        for example, found in choices(corpus, predictions):
            for system, indices in found.items():
                if system not in files:
                    files[system] = stack.enter_context((output / f"{system}.jsonl").open("w", encoding="utf-8"))
                line = {
                    "id": example.document.id,
                    "summary": [example.document.texts[index] for index in indices],
                }
                print(json.dumps(line, ensure_ascii=False), file=files[system])
