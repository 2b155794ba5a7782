"""Linear layers that multiply 8-bit integers, for a CPU that has no 16-bit floats."""

from __future__ import annotations

from functools import cache

import torch
from torch import Tensor, nn

LARGEST_INPUT = 255
# The share of the inputs' unevenness that is left for the weights to bear. 0.4 and 0.5 erred more.
MIGRATION = 0.25
# Punctuation, names and several scripts, since they bring out different dimensions.
SAMPLE = (
    "“Where is she?” asked Mr. Lee, the 3rd mayor of Paris. He had lost his keys (twice), "
    "and it rained. María llegó tarde; 她很累。"
)


def _product(inputs: Tensor, packed: Tensor, scales: Tensor) -> Tensor:
    zeros = torch.zeros(len(scales), dtype=torch.int64)
    return torch.ops.onednn.qlinear_pointwise(
        *(inputs, 1.0, 0, packed, scales, zeros, None), *(1.0, 0, torch.float32, "none", [], "")
    )


@cache
def _largest_weight() -> int:
    """Without VNNI, two products are summed in 16 bits, which full-range weights overflow."""
    full, width = 127, 256
    packed = torch.ops.onednn.qlinear_prepack(torch.full((width, width), full).to(torch.int8), None)
    inputs = torch.full((width, width), LARGEST_INPUT, dtype=torch.uint8)
    is_exact = (_product(inputs, packed, torch.ones(width)) == full * LARGEST_INPUT * width).all()
    return full if is_exact else full // 2


class Quantised(nn.Module):
    """A few of a transformer's dimensions dwarf the rest, which rounding would then wipe out.

    So each dimension is scaled by what a sample shows of it (Xiao et al. 2023), and each token
    by its own range.
    """

    def __init__(self, base: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        spread = sample.square().mean(0).sqrt()
        spread = spread.clamp(min=spread.median().item())
        self.smoothing = spread**-MIGRATION * base.weight.square().mean(0).sqrt() ** (1 - MIGRATION)
        weight = base.weight.data / self.smoothing
        self.scales = weight.abs().amax(1).clamp(min=1e-12) / _largest_weight()
        whole = (weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, None)
        # What a token's offset adds to each output, and the bias.
        self.added = torch.stack([whole.sum(1) * self.scales, base.bias.data])

    def forward(self, inputs: Tensor) -> Tensor:
        smooth = inputs.flatten(0, -2) * self.smoothing
        least, most = smooth.amin(1, True), smooth.amax(1, True)
        step = (most - least).clamp_(min=1e-12) / LARGEST_INPUT
        # The extra half makes the cast round to the nearest.
        whole = torch.addcmul(0.5 - least / step, smooth, 1 / step, out=smooth).to(torch.uint8)
        sums = _product(whole, self.packed, self.scales)
        sums.mul_(step).addmm_(torch.cat([least, torch.ones_like(least)], 1), self.added)
        return sums.unflatten(0, inputs.shape[:-1])


@torch.no_grad()
def quantise(model: nn.Module, pieces: Tensor) -> None:
    """Replace each linear layer, having watched what it is given while the model reads `pieces`."""
    layers = {name: it for name, it in model.named_modules() if isinstance(it, nn.Linear)}
    samples: dict[nn.Module, Tensor] = {}
    for layer in layers.values():
        layer.register_forward_pre_hook(lambda it, given: samples.update({it: given[0][0]}))
    model(pieces)
    for name, layer in layers.items():
        model.set_submodule(name, Quantised(layer, samples[layer]))
