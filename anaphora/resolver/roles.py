"""A second opinion on whether a markable is a predicate, an apposition or neither.

The ranker compares markables, and misses the word that leads into one: a copula, "as" or a comma.
This network reads that word, and the two are averaged.
"""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.resolver.ranker import ALONE, Option
from anaphora.resolver.words import Words

WIDTH = 128
DROPOUT = 0.3
# The role that each option gives a markable.
ROLES = np.array([{Option.PREDICATE: 1, Option.APPOSITION: 2}.get(it, 0) for it in Option])
ROLE_COUNT = 3


class RoleReader(nn.Module):
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Dropout(DROPOUT),
            nn.Linear(4 * encoder_width, WIDTH),
            nn.GELU(),
            nn.Dropout(DROPOUT),
            nn.Linear(WIDTH, ROLE_COUNT),
        )

    def forward(self, states: Tensor, words: Words, spans: np.ndarray, offset: int = 0) -> Tensor:
        """The log of each role's chance, for spans of the tokens from `offset` on."""
        opens_sentence = words.sentences[spans[:, 0]] != words.sentences[spans[:, 0] - 1]
        places = torch.from_numpy((spans - offset).clip(max=len(states) - 1)).to(states.device)
        first, last = places.T
        is_led = torch.from_numpy(~opens_sentence).to(states.device) & (first > 0)
        totals = states.cumsum(0)
        whole = totals[last] - totals[first] + states[first]
        parts = torch.stack(
            [states[first - 1] * is_led[:, None], states[first], whole, states[last]]
        )
        normal = functional.layer_norm(parts, parts.shape[-1:])
        return self.layers(normal.transpose(0, 1).flatten(1)).log_softmax(1)


def with_second_opinion(scores: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """Each role's chance becomes the geometric mean of the ranker's and the reader's.

    `scores` has the options that stand alone, and then the relations to each candidate.
    """
    relations = ROLES[ALONE:]
    role_of = np.append(ROLES[:ALONE], np.resize(relations, len(scores) - ALONE))
    ranked = np.array([np.logaddexp.reduce(scores[role_of == role]) for role in range(ROLE_COUNT)])
    return scores + ((roles - ranked) / 2)[role_of]
