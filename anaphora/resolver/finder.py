"""The network that finds markables: which words head one, and where each begins and ends."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from anaphora.resolver.ranker import DROPOUT, IMPOSSIBLE

WIDTH = 256
POINTER_WIDTH = 48
# A word heads at most two markables: a phrase, and the coordination that it opens.
SLOTS = 2
DISTANCES = 32
# Less likely than this is no markable; less likely than SURE is a question for the fix game.
KEEP = 0.3
SURE = 0.6


class Found(NamedTuple):
    first: int
    last: int
    head: int
    doubtful: bool
    # A dropped pronoun, for which the other three name its verb.
    is_zero: bool = False


class Finder(nn.Module):
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.word = nn.Sequential(
            nn.LayerNorm(encoder_width),
            nn.Linear(encoder_width, WIDTH),
            nn.GELU(),
            nn.Dropout(DROPOUT / 2),
        )
        self.neighbours = nn.Linear(3 * WIDTH, WIDTH)
        self.heads = nn.Linear(WIDTH, SLOTS)
        self.queries = nn.Linear(WIDTH, SLOTS * 2 * POINTER_WIDTH)
        self.keys = nn.Linear(WIDTH, 2 * POINTER_WIDTH)
        self.distances = nn.Linear(WIDTH, SLOTS * 2 * DISTANCES)
        # Scores a word as a verb whose subject is dropped. Untrained, it finds none.
        self.dropped = nn.Parameter(torch.zeros(WIDTH))

    def forward(self, states: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each word, and its score as the head in each slot."""
        hidden = self.word(states)
        before = hidden.roll(1, 0) * (sentences.roll(1) == sentences)[:, None]
        after = hidden.roll(-1, 0) * (sentences.roll(-1) == sentences)[:, None]
        hidden = hidden + nn.functional.gelu(self.neighbours(torch.cat([before, hidden, after], 1)))
        return hidden, self.heads(hidden)

    def bounds(self, hidden: Tensor, sentences: Tensor, heads: Tensor, slots: Tensor) -> Tensor:
        """For each head, every word's score as the first and as the last: head × 2 × word."""
        rows = torch.arange(len(heads), device=heads.device)
        queries = self.queries(hidden[heads]).view(-1, SLOTS, 2, POINTER_WIDTH)[rows, slots]
        liking = self.distances(hidden[heads]).view(-1, SLOTS, 2, DISTANCES)[rows, slots]
        keys = self.keys(hidden).view(-1, 2, POINTER_WIDTH)
        ahead = torch.arange(len(hidden), device=heads.device) - heads[:, None]
        distance = torch.stack([-ahead, ahead], dim=1)
        scores = torch.einsum("hsd,wsd->hsw", queries, keys) / POINTER_WIDTH**0.5
        scores = scores + liking.gather(2, distance.clamp(0, DISTANCES - 1))
        elsewhere = (sentences != sentences[heads, None])[:, None]
        return scores.masked_fill((distance < 0) | elsewhere, IMPOSSIBLE)

    def find(
        self, states: Tensor, sentence_numbers: np.ndarray, zeros: bool = False
    ) -> list[Found]:
        """One window's markables in reading order. They may nest, and never cross."""
        sentences = torch.from_numpy(sentence_numbers).to(states.device)
        hidden, head_scores = self(states, sentences)
        heads, slots = (head_scores.sigmoid() > KEEP).nonzero().T
        chances = head_scores[heads, slots].sigmoid().cpu().numpy()
        bounds = self.bounds(hidden, sentences, heads, slots).softmax(2).cpu().numpy()
        taken: dict[int, list[Found]] = {}
        for row in np.argsort(-chances * bounds.max(2).prod(1), kind="stable"):
            head = int(heads[row])
            others = taken.setdefault(sentence_numbers[head], [])
            for chance, first, last in _likely_spans(*bounds[row]):
                if not any(_clash(first, last, other) for other in others):
                    others.append(Found(first, last, head, bool(chances[row] * chance < SURE)))
                    break
        found = [markable for sentence in taken.values() for markable in sentence]
        dropped = (hidden @ self.dropped).sigmoid().tolist() if zeros else []
        found += [Found(at, at, at, p < SURE, True) for at, p in enumerate(dropped) if p > 0.5]
        return sorted(found, key=lambda it: (it.first, it.is_zero, -it.last))


def _likely_spans(firsts: np.ndarray, lasts: np.ndarray) -> list[tuple[float, int, int]]:
    return sorted(
        (
            (firsts[first] * lasts[last], first, last)
            for first in np.flatnonzero(firsts > 0.02).tolist()
            for last in np.flatnonzero(lasts > 0.02).tolist()
        ),
        reverse=True,
    )


def _clash(first: int, last: int, other: Found) -> bool:
    return (
        (first, last) == (other.first, other.last)
        or first < other.first <= last < other.last
        or other.first < first <= other.last < last
    )
