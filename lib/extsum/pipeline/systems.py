"""Which systems a pipeline has, in the order of its tables."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

BASELINES = ("lead", "lead-3", "lexrank", "textrank", "lsa", "sumbasic", "hiporank")
SEARCHING = ("ib-greedy", "ib-beam", "ib-multiview")
OWN_METHODS = Path("methods")


def own_methods() -> list[Path]:
    return sorted(OWN_METHODS.glob("[!._]*.py"))


def system_names(params: Mapping[str, Any]) -> list[str]:
    trained = [*params["train"]["models"], *params["ablations"]["variants"]]
    untrained = [*BASELINES, *(path.stem for path in own_methods())]
    return ["oracle", *untrained, *trained, "ib-keywords", *SEARCHING, "termprior", "termgraph", "termgraph-pooled"]
