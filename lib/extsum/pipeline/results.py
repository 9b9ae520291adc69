"""Gather what the stages wrote, for the report."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from extsum.corpora.settings import CorpusSettings
from extsum.pipeline.notebook import folder
from extsum.pipeline.predictions import open_corpus
from extsum.report.overview import CorpusResults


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
