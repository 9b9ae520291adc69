"""Which systems a pipeline has, in the order of its tables."""

from collections.abc import Mapping
from typing import Any

BASELINES = ("lead", "lead-3", "lexrank", "textrank", "lsa", "sumbasic", "hiporank")
SEARCHING = ("ib-greedy", "ib-beam", "ib-multiview")


def system_names(params: Mapping[str, Any]) -> list[str]:
    trained = [*params["train"]["models"], *params["ablations"]["variants"]]
    return ["oracle", *BASELINES, *trained, "ib-keywords", *SEARCHING, "termprior", "termgraph", "termgraph-pooled"]
