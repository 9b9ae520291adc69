"""Two ways to pass attention-weighted messages over a complete bipartite graph (Eq. 5-7).

Both take the same tensors and give the same values and gradients:
target scores (B, N, H), source scores (B, M, H) and source values (B, M, H, D) to updates (B, N, H, D).
"""

import os
from functools import cache, cached_property
from importlib.util import find_spec
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import leaky_relu

from extsum.errors import ExtsumError

SLOPE = 0.2  # of the LeakyReLU, as in the original GAT


def choose_backend(name: str, device: torch.device) -> str:
    """`auto` is DGL where it can run. The last release that works with a current torch is CPU-only."""
    usable = device.type == "cpu" and find_spec("dgl") is not None
    if name == "dgl" and not usable:
        raise ExtsumError("backend 'dgl' needs DGL (Python 3.11) and the CPU; use 'dense', which is equivalent")
    return name if name != "auto" else "dgl" if usable else "dense"


class DenseEdges:
    """Every edge at once, as padded tensors. The masks, (B, N) and (B, M), are true on real nodes."""

    def __init__(self, targets: Tensor, sources: Tensor) -> None:
        self.targets, self.sources = targets, sources

    def attention(self, target_scores: Tensor, source_scores: Tensor) -> Tensor:
        """(B, H, N, M): how much each target attends to each source (Eq. 5)."""
        source_scores = source_scores.float().masked_fill(~self.sources[..., None], -torch.inf)
        z = target_scores.mT.contiguous()[..., None] + source_scores.mT.contiguous()[..., None, :]
        return leaky_relu(z, SLOPE).softmax(-1)

    def __call__(self, target_scores: Tensor, source_scores: Tensor, values: Tensor, tanh_inside: bool) -> Tensor:
        alpha, values = self.attention(target_scores, source_scores), values.transpose(1, 2)
        if tanh_inside:  # one document at a time, so that the edge-sized tensors stay small
            updates = torch.stack(
                [(a[..., None] * v[:, None]).tanh().sum(2) for a, v in zip(alpha, values, strict=True)]
            )
        else:
            updates = (alpha @ values).tanh()
        return updates.transpose(1, 2) * self.targets[..., None, None]


class DglEdges(DenseEdges):
    """The batch as one DGL graph over its real nodes."""

    @cached_property
    def graph(self) -> Any:
        def numbers(mask: Tensor) -> Tensor:
            return mask.flatten().cumsum(0).view_as(mask) - 1

        batch, target, source = (self.targets[:, :, None] & self.sources[:, None, :]).nonzero(as_tuple=True)
        edges = numbers(self.sources)[batch, source], numbers(self.targets)[batch, target]
        sizes = {"source": int(self.sources.sum()), "target": int(self.targets.sum())}
        return _dgl().heterograph({("source", "informs", "target"): edges}, sizes)

    def __call__(self, target_scores: Tensor, source_scores: Tensor, values: Tensor, tanh_inside: bool) -> Tensor:
        ops, graph = _dgl().ops, self.graph
        with torch.autocast("cpu", enabled=False):
            z = ops.u_add_v(graph, source_scores[self.sources].float(), target_scores[self.targets].float())
            alpha, messages = (
                ops.edge_softmax(graph, leaky_relu(z, SLOPE))[..., None],
                values[self.sources].float(),
            )
            if tanh_inside:
                updates = ops.copy_e_sum(graph, ops.u_mul_e(graph, messages, alpha).tanh())
            else:
                updates = ops.u_mul_e_sum(graph, messages, alpha).tanh()
        return updates.new_zeros(*self.targets.shape, *updates.shape[1:]).index_put((self.targets,), updates)


EDGES = {"dense": DenseEdges, "dgl": DglEdges}


@cache
def _dgl() -> Any:
    os.environ["DGLBACKEND"] = "pytorch"  # or it prints a notice and writes to the home folder
    import dgl

    return dgl
