"""One direction of the graph attention layer (Eq. 7-8)."""

import torch
from torch import Tensor, nn

from extsum.graphsum.messages import DenseEdges


class GraphAttention(nn.Module):
    """Updates one kind of node, the targets, from its neighbours, the sources."""

    def __init__(self, target_width: int, source_width: int, heads: int, tanh_inside: bool) -> None:
        super().__init__()
        self.heads, self.tanh_inside = heads, tanh_inside
        self.project_target = nn.Linear(target_width, target_width)  # f_S or f_T, before its tanh
        self.project_source = nn.Linear(source_width, target_width)
        self.score = nn.Parameter(torch.empty(2, heads, target_width // heads))  # W_a, in its two halves
        self.value = nn.Linear(source_width, target_width, bias=False)  # W_c
        nn.init.normal_(self.score, std=(target_width // heads) ** -0.5)

    def scores(self, targets: Tensor, sources: Tensor) -> tuple[Tensor, Tensor]:
        """Eq. 8 before its LeakyReLU: W_a [f(h_i); f(h_j)] is a term for i plus a term for j."""
        target, source = (torch.block_diag(*half).T for half in self.score)  # a column for each head
        return self.project_target(targets).tanh() @ target, self.project_source(sources).tanh() @ source

    def forward(self, targets: Tensor, sources: Tensor, edges: DenseEdges) -> Tensor:
        """(N, D) and (M, D') to (N, D): the heads' updates, concatenated."""
        values = self.value(sources).unflatten(-1, (self.heads, -1))
        return edges(*self.scores(targets, sources), values, self.tanh_inside).flatten(1)
