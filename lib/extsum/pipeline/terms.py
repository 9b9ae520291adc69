"""Train `termgraph`, and build the systems of the terms stage."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from extsum.pipeline.notebook import CACHE, folder
from extsum.summary import Summarizer
from extsum.terms.model import SHIPPED, TermGraph
from extsum.terms.prior import TermPrior
from extsum.terms.settings import PriorSettings, SelectionSettings, TermGraphSettings
from extsum.terms.training import Source, TermJob
from extsum.training.checkpoint import Progress
from extsum.training.settings import Compute


def source(params: Mapping[str, Any], name: str, stage: str = "prepare", **options: Any) -> Source:
    return Source(folder=str(folder(stage, name)), words=params["corpora"][name]["words"], **options)


def train_termgraph(
    name: str, params: Mapping[str, Any], sources: list[Source], changes: Mapping[str, Any] | None = None
) -> tuple[TermGraph, Progress]:
    """Train, or resume, the network of `terms.network` with `changes`."""
    section = params["terms"]
    settings, start = TermGraphSettings.parse(section["network"]).override(changes or {}), section.get("start")
    task, done = TermJob(
        name=name,
        schedule=settings.schedule,
        seed=settings.seed,
        compute=Compute.parse(params["compute"]),
        settings=settings,
        sources=sources,
        start=str(SHIPPED) if start == "shipped" else start,
    ).run(CACHE)
    return replace(task.model, selection=SelectionSettings.parse(section["selection"])), done


def label_free_systems(prior: dict[str, Any], device: str) -> dict[str, Summarizer]:
    return {"termprior": TermPrior(PriorSettings.parse(prior))}


def stored_system(name: str, model: Path, device: str) -> dict[str, Summarizer]:
    return {name: TermGraph.load(model)}
