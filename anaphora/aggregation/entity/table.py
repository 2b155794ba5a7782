"""A whole project's polls as arrays, with a row for each hypothesis."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from anaphora.aggregation.entity.entities import Entities, Wording
from anaphora.aggregation.entity.model import (
    FAIR_PLAYER,
    IF_FALSE,
    IF_TRUE,
    WRONG_ENTITY,
    Worth,
    discount,
)
from anaphora.aggregation.entity.polls import (
    AGREED,
    DISAGREED,
    DN,
    DO,
    ELSEWHERE,
    FEATURES,
    KINDS,
    SIGNALS,
    Poll,
    Reader,
)
from anaphora.evidence import Evidence, Player
from anaphora.labels import Label

UNKNOWN = -1
# A link weighs more in `_favourite`, because players miss more links than they invent.
LINK_WEIGHT = 1.5


def _favourite(poll: Poll) -> Label:
    """The likely label by a quick count of votes, which is enough to pool later links by entity."""
    support = [poll.machine.get(position, 0.0) for position in range(len(poll.positions))]
    for _, signal, shares in poll.votes:
        weight = -1 if signal >= DISAGREED else LINK_WEIGHT if signal % len(KINDS) == DO else 1
        for position, share in shares:
            support[position] += weight * share
    for _, position in poll.hidden:
        support[position] += position in poll.backers or position in poll.machine
    support[ELSEWHERE] = -np.inf
    return poll.label(support.index(max(support)))


def _with_unanswered_gold(project: Iterable[Evidence]) -> Iterator[Evidence]:
    """Gold comes again as it was before anybody answered, to calibrate the machine on its own."""
    for evidence in project:
        yield evidence
        if evidence.is_gold and evidence.machine and evidence.judgments:
            yield replace(evidence, judgments=[])


class Table:
    def __init__(self, project: Iterable[Evidence]) -> None:
        self.players: dict[Player, int] = defaultdict(lambda: len(self.players))
        features, shares = array("f"), array("f")
        polls, votes, targets, hidden = (array("i") for _ in range(4))
        rows = 0
        for evidence in _with_unanswered_gold(project):
            reader = Reader(evidence, Entities(Wording(evidence.document)))
            for poll in map(reader.poll, range(len(reader.judgments))):
                reader.entities.settle(evidence.known.get(poll.markable) or _favourite(poll))
                # Keep gold that nobody has answered too. Checks favour the resolver's mistakes, so
                # the answered part alone would underrate it.
                if not poll.votes and not (poll.machine and poll.known is not None):
                    continue
                number = len(polls) // 3
                known = UNKNOWN if poll.known is None else rows + poll.known
                polls.extend((rows, bool(poll.machine), known))
                features.extend(chain.from_iterable(poll.features))
                for player, signal, vote_shares in poll.votes:
                    column = self.players[player] * SIGNALS + signal
                    votes.extend((number, column))
                    if signal >= AGREED or signal % len(KINDS) == DO:
                        for position, share in vote_shares:
                            targets.extend((rows + position, column))
                            shares.append(share)
                for player, position in poll.hidden:
                    hidden.extend((rows + position, self.players[player]))
                rows += len(poll.features)
        self.features = np.asarray(features).reshape(rows, len(FEATURES))
        # For each poll: its first row, whether the resolver spoke, and the row known to be true.
        self.starts, self.has_machine, self.known = np.asarray(polls).reshape(-1, 3).T
        self.poll = np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=rows))
        self._cell = self.poll * len(KINDS) + self.features[:, : len(KINDS)].argmax(axis=1)
        columns = len(self.players) * SIGNALS
        self._votes = _matrix(votes, (len(self.starts), columns))
        self._targets = _matrix(targets, (rows, columns), shares)
        self._hidden = _matrix(hidden, (rows, len(self.players)))
        self._discount = discount(self._votes.sum(axis=1))[self.poll]

    def log_prior(self, weights: np.ndarray) -> np.ndarray:
        without_machine, with_machine = weights.astype(np.float32) @ self.features.T
        return np.where(self.has_machine[self.poll], with_machine, without_machine)

    def log_likelihood(self, worth: Worth) -> np.ndarray:
        said = (self._votes @ worth.by_kind.reshape(-1, len(KINDS))).ravel()[self._cell]
        said += self._targets @ worth.if_true.ravel() + self._hidden @ worth.if_hidden
        return said * self._discount

    def counts(self, truth: np.ndarray) -> np.ndarray:
        """Each player's counts, given how far each row is true."""
        kinds = len(KINDS)
        by_kind = np.bincount(self._cell, truth, len(self.starts) * kinds).reshape(-1, kinds)
        # Player, act, the kind said and the true kind.
        said = (self._votes.T @ by_kind).reshape(-1, SIGNALS // kinds, kinds, kinds)
        true = (self._targets.T @ truth).reshape(said.shape[:-1])
        false = said.sum(axis=-1) - true
        own, validating = slice(AGREED // kinds), slice(AGREED // kinds, None)
        right_entity, out_of_sight = true[:, own, DO].sum(axis=1), self._hidden.T @ truth

        counts = np.zeros((len(self.players), *FAIR_PLAYER.shape))
        counts[:, :, :kinds] = said[:, own].sum(axis=1).transpose(0, 2, 1)
        counts[:, :, [DO, WRONG_ENTITY]] = counts[:, :, [WRONG_ENTITY, DO]]
        counts[:, DO, DO] += right_entity
        counts[:, DO, WRONG_ENTITY] -= right_entity
        counts[:, DN, DN] += out_of_sight
        counts[:, DO, DN] -= out_of_sight
        counts[:, :, IF_TRUE] = true[:, validating].transpose(0, 2, 1)
        counts[:, :, IF_FALSE] = false[:, validating].transpose(0, 2, 1)
        return counts.clip(0)


def _matrix(pairs: array, shape: tuple[int, int], values: array | None = None) -> csr_array:
    rows, columns = np.asarray(pairs).reshape(-1, 2).T
    entries = np.ones(len(rows)) if values is None else np.asarray(values, float)
    return csr_array((entries, (rows, columns)), shape)
