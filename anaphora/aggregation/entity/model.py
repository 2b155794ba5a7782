"""The entity model's parameters, and what each thing a player does is worth as evidence."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from anaphora.aggregation.base import Reliability
from anaphora.aggregation.entity.polls import DN, DO, FEATURES, KINDS, SIGNALS
from anaphora.aggregation.track_record import TrackRecord
from anaphora.evidence import Player

# Rates and counts have a row for each kind. Five columns say what a player answered when the truth
# was of that kind: DN, the right entity, PR, NR or a wrong entity. Four say what they did with a
# label of that kind: agreed or disagreed when it was true, and when it was false.
WRONG_ENTITY = 4
ANSWERS, IF_TRUE, IF_FALSE = slice(0, 5), slice(5, 7), slice(7, 9)
FAIR_PLAYER = np.array([
    [0.86, 0.00, 0.03, 0.01, 0.10, 0.8, 0.2, 0.3, 0.7],
    [0.20, 0.65, 0.03, 0.01, 0.11, 0.8, 0.2, 0.3, 0.7],
    [0.25, 0.00, 0.55, 0.02, 0.18, 0.8, 0.2, 0.3, 0.7],
    [0.25, 0.00, 0.05, 0.55, 0.15, 0.8, 0.2, 0.3, 0.7],
])  # fmt: skip
# In a player's rates, the crowd's rates count as this many answers.
CROWD_STRENGTH = 4.0
# The chance that a wrong link lands on one given plausible entity.
COINCIDENCE = 0.3
# Players share mistakes, so n votes count as n to the power of 1 - SHARED_ERROR.
SHARED_ERROR = 0.4
# How far answers, corrections, agreements and disagreements are believed.
TRUST = np.array([0.8, 0.7, 1.0, 1.0])

WITHOUT_MACHINE = {
    "DO": -1.0, "PR": -3.0, "NR": -4.5, "elsewhere": -0.8, "split": -2.0, "inner": -1.0,
    "short": 1.5, "length": -0.4, "same words": 1.5, "same head": 1.5, "distance": -0.3,
    "size": 0.3, "encloses": -2.0,
}  # fmt: skip
WITH_MACHINE = {"PR": -0.5, "NR": -1.0, "machine": 0.9, "elsewhere": -0.5, "inner": -1.0}


def default_weights() -> np.ndarray:
    return np.array(
        [[named.get(f, 0.0) for f in FEATURES] for named in (WITHOUT_MACHINE, WITH_MACHINE)]
    )


def discount(votes: np.ndarray) -> np.ndarray:
    return np.maximum(votes, 1) ** -SHARED_ERROR


def shrunk(counts: np.ndarray, rates: np.ndarray, strength: float) -> np.ndarray:
    smoothed = counts + strength * rates
    for columns in (ANSWERS, IF_TRUE, IF_FALSE):
        smoothed[..., columns] /= smoothed[..., columns].sum(axis=-1, keepdims=True)
    return smoothed


class Worth(NamedTuple):
    """The log likelihood of each signal of each player."""

    # For each true kind, when the label spoken of is false.
    by_kind: np.ndarray
    # What is added when it is true.
    if_true: np.ndarray
    # For each player: cancels the evidence of their "new" against an entity that they could not
    # see.
    if_hidden: np.ndarray

    @classmethod
    def of(cls, rates: np.ndarray, trust: np.ndarray) -> Worth:
        logs = np.log(rates.clip(1e-6))
        answer = logs[:, :, : len(KINDS)].transpose(0, 2, 1).copy()
        answer[:, DO] = logs[:, :, WRONG_ENTITY] + np.log(COINCIDENCE)
        right_entity = np.zeros(answer.shape[:2])
        right_entity[:, DO] = (logs[:, DO, DO] - answer[:, DO, DO]).clip(0)
        validation = logs[:, :, IF_TRUE] - logs[:, :, IF_FALSE]
        by_kind = np.zeros((len(rates), SIGNALS, len(KINDS)))
        by_kind[:, : 2 * len(KINDS)] = np.tile(answer, (1, 2, 1))
        if_true = np.hstack([right_entity, right_entity, validation[..., 0], validation[..., 1]])
        by_signal = np.repeat(trust, len(KINDS))
        if_hidden = (logs[:, DN, DN] - logs[:, DO, DN]) * by_signal[DN]
        return cls(by_kind * by_signal[:, None], if_true * by_signal, if_hidden)


@dataclass
class Model:
    crowd: np.ndarray = field(default_factory=FAIR_PLAYER.copy)
    # The prior's weight for each feature, without the resolver and with it.
    weights: np.ndarray = field(default_factory=default_weights)
    trust: np.ndarray = field(default_factory=TRUST.copy)
    # True once enough gold has tested the cues, which may then make a link that no player gave.
    cues_tested: bool = False
    counts: dict[Player, list[float]] = field(default_factory=dict)
    machine: TrackRecord = field(default_factory=TrackRecord.untested)

    @classmethod
    def of(cls, reliability: Reliability) -> Model:
        if (fitted := reliability.crowd.get("entity")) is None:
            return cls(machine=reliability.machine)
        crowd, weights, trust = (np.array(fitted[name]) for name in ("crowd", "weights", "trust"))
        cues_tested = fitted["cues_tested"]
        return cls(crowd, weights, trust, cues_tested, reliability.players, reliability.machine)

    def as_reliability(self) -> Reliability:
        fitted = {name: getattr(self, name).tolist() for name in ("crowd", "weights", "trust")}
        return Reliability({"entity": {**fitted, "cues_tested": self.cues_tested}}, self.counts)

    def rates(self, players: Iterable[Player]) -> np.ndarray:
        unseen = [0.0] * self.crowd.size
        counts = np.array([self.counts.get(player, unseen) for player in players])
        return shrunk(counts.reshape(-1, *self.crowd.shape), self.crowd, CROWD_STRENGTH)
