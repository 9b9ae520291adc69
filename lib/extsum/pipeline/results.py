"""Gather what the stages wrote, for the report."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from extsum.corpora.settings import SPLITS, CorpusSettings
from extsum.evaluation.rouge import METRICS
from extsum.pipeline.notebook import folder
from extsum.pipeline.predictions import open_corpus
from extsum.pipeline.scores import metrics
from extsum.report.overview import CorpusResults
from extsum.storage import write_json


def load_results(params: Mapping[str, Any]) -> list[CorpusResults]:
    def read(stage: str, name: str, file: str) -> pd.DataFrame | None:
        path = folder(stage, name, f"{file}.parquet")
        return pd.read_parquet(path) if path.exists() else None  # a stage skips a corpus with no references

    return [
        CorpusResults(
            name=name,
            settings=CorpusSettings.parse(settings),
            manifest=open_corpus(name).manifest,
            scores=read("evaluate", name, "scores"),
            ablations=read("ablations", name, "scores"),
            topics=read("topical", name, "topics"),
            aucs=read("topical", name, "aucs"),
            positions=read("positions", name, "positions"),
            ratings=read("study", name, "ratings"),
        )
        for name, settings in params["corpora"].items()
    ]


def encoder_names(params: Mapping[str, Any]) -> dict[str, str]:
    """What each paper's method read its sentences with."""
    model = params["train"]["defaults"] | params["train"]["models"]["graphsum"]
    vectors, transformer, nsp = (
        Path(name).name  # without its owner, or the folder that it lies in
        for name in (params["embed"]["model"], model["transformer"], params["bottleneck"]["method"]["nsp_model"])
    )
    tuned = "fine-tuned" if model["finetune"] else "frozen"
    names = {"vectors": f"frozen {vectors}", "transformer": f"{tuned} {transformer}", "gru": "Bi-GRU"}
    return {"graphsum": names[model["encoder"]], "ib": f"{vectors}, {nsp}"}


def export_data(results: Sequence[CorpusResults], models: Iterable[str], site: Path) -> None:
    """What a reader needs to check the tables: metrics, ids, each document's scores, and training curves."""
    write_json(site / "metrics.json", {one.name: metrics(one.scores) for one in results if one.scores is not None})
    for kind in ("scores", "curves"):
        (site / kind).mkdir(exist_ok=True)
    for result in results:
        name, corpus = result.name, open_corpus(result.name)
        tables = {
            "ids": pd.DataFrame(
                [(split, one) for split in SPLITS for one in corpus.ids(split)], columns=["split", "id"]
            )
        }
        if result.scores is not None:
            tables["scores"] = result.scores[["system", "unit", "id", *METRICS, "words"]].round(2)
        for kind, table in tables.items():
            table.to_csv(
                site / "scores" / f"{name}-{kind}.csv.gz", index=False, compression={"method": "gzip", "mtime": 0}
            )
        stages = {"ntm": folder("topics", name), "termgraph": folder("terms", name)}
        for model, stage in (stages | {model: folder("train", name, model) for model in models}).items():
            if (stage / "curve.csv").exists():
                shutil.copyfile(stage / "curve.csv", site / "curves" / f"{name}-{model}.csv")
