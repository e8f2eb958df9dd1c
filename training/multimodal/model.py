"""The paper's model: one matrix W, a row a company, is both the input and the output layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_CANDIDATES = 64


class TiedEmbedding(nn.Module):
    def __init__(self, weights: Tensor, exact: bool) -> None:
        super().__init__()
        self.weights = nn.Parameter(weights)
        self.exact = exact

    def forward(self, members: Tensor, target: Tensor, start: Tensor, stop: Tensor) -> Tensor:
        """The mean cross-entropy of the sets, which are laid out as in `Contexts` and shuffled."""
        rows = self.weights.index_select(0, members)
        target_rows = rows.index_select(0, target)
        hidden = hidden_layer(rows, target_rows, start, stop)
        if self.exact:
            return softmax_loss(hidden, self.weights, members[target])
        return sampled_softmax_loss(hidden, target_rows)


def hidden_layer(rows: Tensor, target_rows: Tensor, start: Tensor, stop: Tensor) -> Tensor:
    """h = (1/C) Σ W[c] over the context c, which is a run of `rows` less its target."""
    running = functional.pad(rows.cumsum(0), (0, 0, 1, 0))
    total = running.index_select(0, stop) - running.index_select(0, start) - target_rows
    return total / (stop - start - 1)[:, None]


def softmax_loss(hidden: Tensor, weights: Tensor, companies: Tensor) -> Tensor:
    """-log P(target | context), where P = softmax(W h)."""
    return functional.cross_entropy(hidden @ weights.T, companies)


def sampled_softmax_loss(hidden: Tensor, target_rows: Tensor) -> Tensor:
    """The same, with the softmax taken over the targets of a block of sets, not over all of W.

    A company is then a wrong answer as often as it is a right one, so W need not spend its
    dimensions on who is often in the news or in the tails of the returns.
    """
    size = min(_CANDIDATES, len(hidden))
    blocks = len(hidden) // size
    contexts, targets = (x[: blocks * size].view(blocks, size, -1) for x in (hidden, target_rows))
    answers = torch.arange(size, device=hidden.device).repeat(blocks)
    return functional.cross_entropy((contexts @ targets.mT).flatten(0, 1), answers)
