"""Train one Topic-GraphSum on one corpus, store it, and write its choices."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from extsum.document import Budget
from extsum.graphsum.model import GraphSum
from extsum.graphsum.settings import GraphSumSettings
from extsum.graphsum.training import GraphSumJob, GraphSumTask
from extsum.pipeline.notebook import CACHE, folder
from extsum.pipeline.predictions import extract, open_corpus
from extsum.training.checkpoint import Progress
from extsum.training.settings import Compute


def model_settings(params: Mapping[str, Any], name: str) -> GraphSumSettings:
    return GraphSumSettings.parse(params["train"]["defaults"]).override(params["train"]["models"][name])


def train(
    name: str, settings: GraphSumSettings, params: Mapping[str, Any], corpus_name: str, model: Path
) -> tuple[GraphSumTask, Progress]:
    """Train, or resume, and store the weights with the best validation ROUGE-2 in the folder `model`."""
    task, done = GraphSumJob(
        name=name,
        schedule=settings.schedule,
        seed=settings.seed,
        compute=Compute.parse(params["compute"]),
        settings=settings,
        corpus=str(folder("prepare", corpus_name)),
        vectors=str(folder("embed", corpus_name)) if settings.encoder == "vectors" else None,
        topics=None if settings.topics == "none" else str(folder("topics", corpus_name, settings.topics)),
        words=params["corpora"][corpus_name]["words"],
    ).run(CACHE)
    GraphSum(task.network).save(model)
    return task, done


def predict(name: str, model: Path, params: Mapping[str, Any], corpus_name: str, output: Path, run: int = 0) -> None:
    """The choices come from the stored folder, so loading it gives the same ones."""
    compute, budget = Compute.parse(params["compute"]), Budget(params["corpora"][corpus_name]["words"])
    corpus = open_corpus(corpus_name, vectors=True)
    extract(partial(_stored, name, model), corpus, [budget], output, compute.device, compute.processes, run=run)


def ablate(
    name: str, settings: GraphSumSettings, run: int, params: Mapping[str, Any], corpus_name: str
) -> list[dict[str, float]]:
    """Train one variant with one seed, write its choices, and return its training curve."""
    output = folder("ablations", corpus_name)
    model = output / "models" / f"{name}-{run}"
    _, done = train(name, settings.override({"seed": settings.seed + run}), params, corpus_name, model)
    predict(name, model, params, corpus_name, output / "predictions" / f"{name}-{run}", run)
    return done.curve


def _stored(name: str, model: Path, device: str) -> dict[str, GraphSum]:
    return {name: GraphSum.load(model, device)}
