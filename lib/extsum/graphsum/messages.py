"""Two ways to pass attention-weighted messages over a complete bipartite graph (Eq. 5-7).

Both take a batch's nodes, document after document with no padding, and give the same values and gradients:
target scores (N, H), source scores (M, H) and source values (M, H, D) to updates (N, H, D).
"""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import leaky_relu, leaky_relu_

from extsum.errors import ExtsumError

SLOPE = 0.2  # of the LeakyReLU, as in the original GAT


def choose_backend(name: str, device: torch.device) -> str:
    """`auto` is DGL where it can run. The last release that works with a current torch is CPU-only."""
    usable = device.type == "cpu" and find_spec("dgl") is not None
    if name == "dgl" and not usable:
        raise ExtsumError("backend 'dgl' needs DGL (Python 3.11) and the CPU; use 'dense', which is equivalent")
    return name if name != "auto" else "dgl" if usable else "dense"


class DenseEdges:
    """Each document's edges as one matrix for each head. `targets` and `sources` count its nodes."""

    def __init__(self, targets: list[int], sources: list[int]) -> None:
        self.targets, self.sources = targets, sources

    def attention(self, target_scores: Tensor, source_scores: Tensor) -> Iterator[Tensor]:
        """For each document, (H, N, M): how much each target attends to each source (Eq. 5)."""
        targets, sources = (scores.float().T.contiguous() for scores in (target_scores, source_scores))
        for target, source in zip(targets.split(self.targets, 1), sources.split(self.sources, 1), strict=True):
            yield leaky_relu_(target[:, :, None] + source[:, None, :], SLOPE).softmax(-1)

    def __call__(self, target_scores: Tensor, source_scores: Tensor, values: Tensor, tanh_inside: bool) -> Tensor:
        by_head = values.permute(1, 2, 0).contiguous().split(self.sources, -1)  # each (H, D, M)
        documents = zip(self.attention(target_scores, source_scores), by_head, strict=True)
        if tanh_inside:
            updates = [(alpha[:, :, None] * own[:, None]).tanh_().sum(-1) for alpha, own in documents]
        else:
            updates = [(alpha @ own.mT).tanh_() for alpha, own in documents]
        return torch.cat([update.transpose(0, 1) for update in updates])


class DglEdges(DenseEdges):
    """The batch as one DGL graph."""

    @cached_property
    def graph(self) -> Any:
        targets, sources = (torch.arange(sum(sizes)).split(sizes) for sizes in (self.targets, self.sources))
        target, source = torch.cat([torch.cartesian_prod(*nodes) for nodes in zip(targets, sources, strict=True)]).T
        return _dgl().heterograph({("source", "informs", "target"): (source.contiguous(), target.contiguous())})

    def __call__(self, target_scores: Tensor, source_scores: Tensor, values: Tensor, tanh_inside: bool) -> Tensor:
        ops, graph = _dgl().ops, self.graph
        with torch.autocast("cpu", enabled=False):
            z = ops.u_add_v(graph, source_scores.float(), target_scores.float())
            alpha = ops.edge_softmax(graph, leaky_relu(z, SLOPE))[..., None]
            if tanh_inside:
                return ops.copy_e_sum(graph, ops.u_mul_e(graph, values.float(), alpha).tanh())
            return ops.u_mul_e_sum(graph, values.float(), alpha).tanh()


EDGES = {"dense": DenseEdges, "dgl": DglEdges}


@cache
def _dgl() -> Any:
    os.environ["DGLBACKEND"] = "pytorch"  # or it prints a notice and writes to the home folder
    import dgl

    return dgl
