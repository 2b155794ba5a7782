"""The Mention Pair Annotations model (Paun et al. 2018) on arrays, by mean-field inference.

An item is one interpretation of one markable. Counts have the shape (players, classes, 2, 2):
how many true or false items a player said yes or no to.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import digamma, expit

TRUE, FALSE = 0, 1
YES, NO = 0, 1
TOLERANCE = 1e-5
# Once no posterior moves by more than this in a round, inference leaps ahead every few rounds.
SETTLING = 0.1
ROUNDS_PER_LEAP = 6
MOST_ROUNDS = 2_000


class Counts(NamedTuple):
    players: np.ndarray
    # (classes, 2): true and false items.
    items: np.ndarray


class Said(NamedTuple):
    """Parallel arrays: who spoke of which item."""

    item: np.ndarray
    player: np.ndarray


NOTHING = Said(np.empty(0, np.int32), np.empty(0, np.int32))


@dataclass
class Votes:
    """An annotation's no to each rival is never written out, which keeps the matrices small."""

    item_markable: np.ndarray
    item_class: np.ndarray
    players: int
    classes: int
    annotations: Said
    agreements: Said = NOTHING
    disagreements: Said = NOTHING

    def __post_init__(self) -> None:
        markables = int(self.item_markable.max(initial=-1)) + 1
        self._cell = self.item_markable.astype(np.intp) * self.classes + self.item_class
        self._chosen, self._agreed, self._disagreed = map(
            self._by_item, (self.annotations, self.agreements, self.disagreements)
        )
        self._annotated = _incidence(
            self.item_markable[self.annotations.item],
            self.annotations.player,
            (markables, self.players),
        )
        self._votes_cast = self._tally(np.ones(len(self.item_class)))
        self._class_sizes = np.bincount(self.item_class, minlength=self.classes)

    def _by_item(self, said: Said) -> csr_array:
        columns = said.player.astype(np.int32) * self.classes + self.item_class[said.item]
        return _incidence(said.item, columns, (len(self.item_class), self.players * self.classes))

    def _tally(self, weights: np.ndarray) -> np.ndarray:
        """The weight of the items that each player said yes and no to, by class."""
        cells = np.bincount(self._cell, weights, self._annotated.shape[0] * self.classes)
        faced = (self._annotated.T @ cells.reshape(-1, self.classes)).ravel()
        chosen = self._chosen.T @ weights
        yes = chosen + self._agreed.T @ weights
        no = faced - chosen + self._disagreed.T @ weights
        return np.stack([yes, no], axis=-1).reshape(self.players, self.classes, 2)

    def counts(self, posteriors: np.ndarray) -> Counts:
        true = self._tally(posteriors)
        true_items = np.bincount(self.item_class, posteriors, self.classes)
        return Counts(
            np.stack([true, self._votes_cast - true], axis=2).clip(0),
            np.stack([true_items, self._class_sizes - true_items], axis=1),
        )

    def log_odds(self, counts: Counts) -> np.ndarray:
        weights = vote_weights(counts.players)
        yes, no = weights[..., YES], weights[..., NO]
        prior = digamma(counts.items + 1) @ [1, -1]
        odds = (self._annotated @ no + prior).ravel()[self._cell]
        odds += self._chosen @ (yes - no).ravel()
        if self._agreed.nnz or self._disagreed.nnz:
            odds += self._agreed @ yes.ravel() + self._disagreed @ no.ravel()
        return odds


def _incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def vote_weights(counts: np.ndarray) -> np.ndarray:
    """What a yes and a no add to an item's log odds, under Beta(1, 1) priors."""
    expected_logs = digamma(counts + 1) - digamma(counts.sum(axis=-1, keepdims=True) + 2)
    return expected_logs[..., TRUE, :] - expected_logs[..., FALSE, :]


def infer(votes: Votes) -> tuple[np.ndarray, Counts]:
    """Each item's probability of being true, and the counts that go with it."""
    start = np.zeros((votes.players, votes.classes, 2, 2))
    start[..., TRUE, YES] = start[..., FALSE, NO] = 0.1
    counts = Counts(start, np.zeros((votes.classes, 2)))
    posteriors = expit(votes.log_odds(counts))
    recent: list[Counts] = []
    for _ in range(MOST_ROUNDS):
        counts = votes.counts(posteriors)
        previous, posteriors = posteriors, expit(votes.log_odds(counts))
        change = np.abs(posteriors - previous).max(initial=0)
        if change < TOLERANCE:
            break
        recent = [*recent, counts] if change < SETTLING else []
        if len(recent) == ROUNDS_PER_LEAP:
            posteriors = expit(votes.log_odds(_limit(recent)))
            recent = []
    return posteriors, counts


def _limit(recent: list[Counts]) -> Counts:
    """Where successive rounds are heading, by reduced-rank extrapolation."""
    path = np.array([np.concatenate([c.players.ravel(), c.items.ravel()]) for c in recent])
    steps = np.diff(path, axis=0)
    lengths = np.linalg.norm(steps, axis=1)
    if (np.diff(lengths) >= 0).any():
        # The rounds are leaving a saddle point, and extrapolation would lead back to it.
        return recent[-1]
    mix = np.linalg.lstsq((steps[:-1] - steps[-1]).T, -steps[-1], rcond=None)[0]
    limit = (path[-1] + mix @ (path[1:-1] - path[-1])).clip(0)
    players, items = recent[-1]
    return Counts(
        limit[: players.size].reshape(players.shape), limit[players.size :].reshape(items.shape)
    )
