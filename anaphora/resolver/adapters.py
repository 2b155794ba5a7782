"""Low-rank adapters (Hu et al. 2021): a few megabytes that tune the whole encoder."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from anaphora.resolver.encoder import Encoder

# For each adapted layer, `NAME.down` and `NAME.up`.
Adapters = dict[str, Tensor]


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        device = base.weight.device
        self.down = nn.Parameter(torch.randn(rank, base.in_features, device=device))
        self.down.data /= base.in_features**0.5
        self.up = nn.Parameter(torch.zeros(base.out_features, rank, device=device))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.base(inputs) + inputs @ self.down.T @ self.up.T


def attach(encoder: Encoder, rank: int, frozen: int = 0) -> None:
    """Give trainable adapters, which start by changing nothing, to all but the `frozen` layers."""
    kept = set(encoder.model.encoder.layer[:frozen].modules()) if frozen else set()
    for name, module in list(encoder.model.named_modules()):
        if isinstance(module, nn.Linear) and module not in kept:
            encoder.model.set_submodule(name, Adapted(module, rank))


def detach(encoder: Encoder) -> Adapters:
    adapters = {}
    for name, module in list(encoder.model.named_modules()):
        if isinstance(module, Adapted):
            adapters[f"{name}.down"], adapters[f"{name}.up"] = module.down.data, module.up.data
            encoder.model.set_submodule(name, module.base)
    return adapters


def merge(encoder: Encoder, adapters: Adapters) -> None:
    """Add the adapters into the encoder's own weights, so that they cost no time."""
    for name in {key.rpartition(".")[0] for key in adapters}:
        weight = encoder.model.get_parameter(f"{name}.weight").data
        weight += adapters[f"{name}.up"].to(weight) @ adapters[f"{name}.down"].to(weight)
