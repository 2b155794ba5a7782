"""How alike two markables are, in ways that hold in any language.

A case ending or a joined-on article defeats the matching of whole words, so this compares runs of
letters. In place of a list of function words, it learns which words of a phrase matter.
"""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.resolver.lexicon import TRIGRAM_BAG

MEASURES = 8
# Each measure is given as it is and squared, and as its shortfall from the best candidate's.
FEATURES = 3 * MEASURES


class Looks(NamedTuple):
    """A row for each markable."""

    letters: Tensor  # 3 × TRIGRAM_BAG: the trigrams present, and weighted in phrase and in head
    senses: Tensor  # 2 × width: the encoder's vectors for the phrase and for the head, of length 1


def looks_of(trigrams: Tensor, weights: Tensor, senses: Tensor) -> Looks:
    """`trigrams` is markable × word × trigram, and `weights` is markable × 2 × word."""
    present = (trigrams > 0).float()
    shares = weights[..., None] * (present / present.sum(2, keepdim=True).clamp(min=1))[:, None]
    values = torch.cat([present[:, None], shares], 1).flatten(2)
    places = trigrams.flatten(1)[:, None].expand_as(values)
    letters = values.new_zeros(len(values), 3, TRIGRAM_BAG).scatter_add(2, places, values)
    return Looks(letters, functional.normalize(senses, dim=2))


def likeness(these: Looks, earlier: Looks, possible: Tensor) -> Tensor:
    """Markable × earlier markable × FEATURES."""
    mine, theirs = (looks.letters[:, 0].detach().clamp(max=1) for looks in (these, earlier))
    my_head, their_head = (functional.normalize(looks.letters[:, 2]) for looks in (these, earlier))
    measures = torch.stack(
        [
            *(these.letters[:, 1:] @ theirs.T).unbind(1),
            *(earlier.letters[:, 1:] @ mine.T).permute(1, 2, 0),
            my_head.detach() @ their_head.detach().T,
            mine @ theirs.T / (mine.sum(1, keepdim=True) * theirs.sum(1)).clamp(min=1).sqrt(),
            *(these.senses.transpose(0, 1) @ earlier.senses.permute(1, 2, 0)),
        ],
        dim=2,
    )
    best = (measures.detach() * possible[..., None]).amax(1, keepdim=True)
    return torch.cat([measures, measures * measures, measures - best], dim=2)


class Likeness(nn.Module):
    """It starts at nothing, so a ranker that was saved without one scores as it did."""

    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.importance = nn.Parameter(torch.zeros(width))
        self.coarse = nn.Parameter(torch.zeros(FEATURES))
        self.fine = nn.Parameter(torch.zeros(FEATURES, pair_width))
