"""Learns the crowd and the prior from a project, by expectation-maximisation anchored on gold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from anaphora.aggregation.entity.model import (
    CROWD_STRENGTH,
    FAIR_PLAYER,
    Model,
    Worth,
    default_weights,
    shrunk,
)
from anaphora.aggregation.entity.polls import FEATURES, LEAST_CANDIDATE
from anaphora.aggregation.entity.table import UNKNOWN, Table
from anaphora.evidence import Evidence

ROUNDS = 10
GOLD_ROUNDS = 8
# An answer on gold counts as GOLD_WEIGHT answers. The default rates count as FAIR_STRENGTH answers
# in the crowd's rates.
GOLD_WEIGHT = 2.0
FAIR_STRENGTH = 20.0
# Without gold, only the weights of the kinds and of the resolver are learnt. An entity is usually a
# hypothesis because somebody chose it, which would inflate the weights of the other features.
LEARNT = np.arange(FEATURES.index("machine") + 1)
# How firmly each regression is held to where it started.
PRIOR_STIFFNESS = 10.0
GOLD_STIFFNESS = 10.0
TRUST_STIFFNESS = 20.0
ENOUGH_GOLD = 200
# Learnt weights are overconfident, so they lose up to this share. They lose half as much at
# VOTES_TO_FLATTER votes.
FLATTERY = 0.5
VOTES_TO_FLATTER = 200
# A crowd cannot reveal the links that all of it misses, so links get this bonus in log odds.
MISSED_LINKS = 0.5
# The regressions sample this many polls, which is plenty for so few weights.
REGRESSION_POLLS = 30_000
# While players are measured against each other, votes count in full. A correction counts for half,
# since it comes with a disagreement.
FULL_TRUST = np.array([1, 0.5, 1, 1])


class _Sample(NamedTuple):
    rows: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, table: Table, eligible: np.ndarray) -> _Sample:
        polls = np.flatnonzero(eligible)
        chosen = np.zeros_like(eligible)
        chosen[polls[:: 1 + len(polls) // REGRESSION_POLLS]] = True
        rows = np.flatnonzero(chosen[table.poll])
        return cls(rows, np.flatnonzero(np.diff(table.poll[rows], prepend=-1)))


def fit(project: Iterable[Evidence]) -> Model:
    table, model = Table(project), Model()
    if not len(table.starts):
        return model
    is_gold = table.known != UNKNOWN
    gold = np.zeros(len(table.poll))
    gold[table.known[is_gold]] = 1
    gold_rows = is_gold[table.poll]
    samples = [_Sample.of(table, table.has_machine == side) for side in (False, True)]
    rates, baseless = model.rates(table.players), _baseless(table)
    for _ in range(ROUNDS):
        prior = table.log_prior(model.weights)
        scores = prior + table.log_likelihood(Worth.of(rates, FULL_TRUST))
        posterior = _softmax(np.where(baseless, -np.inf, scores), table.starts)
        truth = np.where(gold_rows, gold, posterior)
        counts = table.counts(np.where(gold_rows, GOLD_WEIGHT * gold, posterior))
        model.crowd = shrunk(counts.sum(axis=0), FAIR_PLAYER, FAIR_STRENGTH)
        rates = shrunk(counts, model.crowd, CROWD_STRENGTH)
        sides = zip(model.weights, default_weights(), samples, strict=True)
        for weights, defaults, (rows, starts) in sides:
            if len(rows):
                features = table.features[np.ix_(rows, LEARNT)]
                moved = (weights - defaults)[LEARNT]
                weights[LEARNT] += _newton_step(
                    features, prior[rows], truth[rows], starts, moved, PRIOR_STIFFNESS
                )
    by_player = counts.reshape(len(counts), FAIR_PLAYER.size).round(3).tolist()
    model.counts = dict(zip(table.players, by_player, strict=True))
    _temper(model, counts.sum())
    if is_gold.any():
        _calibrate(model, table, rates, gold, _Sample.of(table, is_gold))
    return model


def _baseless(table: Table) -> np.ndarray:
    """The PR and NR hypotheses that neither a player nor the resolver suggests.

    They are left out of EM, which would otherwise learn to use them for any markable on which
    players disagree.
    """
    column = dict(zip(FEATURES, table.features.T, strict=True))
    suggested = table.has_machine[table.poll] & (column["machine"] > np.log(LEAST_CANDIDATE))
    return ((column["PR"] + column["NR"]) * column["unbacked"] > 0) & (suggested == 0)


def _temper(model: Model, votes: float) -> None:
    """Shrink the weights: a crowd agrees with itself more than with the truth."""
    belief = 1 - FLATTERY * votes / (votes + VOTES_TO_FLATTER)
    model.trust *= belief
    # Shrinking the negative weights of PR and NR would make those rare kinds likelier.
    model.weights[:, [feature not in ("PR", "NR") for feature in FEATURES]] *= belief
    model.weights[:, FEATURES.index("DO")] += MISSED_LINKS * (1 - belief)


def _calibrate(
    model: Model, table: Table, rates: np.ndarray, gold: np.ndarray, sample: _Sample
) -> None:
    """Refit every weight, and the trust in each act, to predict the gold."""
    rows, starts = sample
    cues, has_machine = table.features[rows], table.has_machine[table.poll[rows], None]
    by_act = [table.log_likelihood(Worth.of(rates, act))[rows] for act in np.eye(len(model.trust))]
    features = np.column_stack([cues * (1 - has_machine), cues * has_machine, *by_act])
    sizes = [model.weights.size, model.trust.size]
    stiffness = np.repeat([GOLD_STIFFNESS, TRUST_STIFFNESS], sizes)
    weights = start = np.concatenate([model.weights.ravel(), model.trust])
    for _ in range(GOLD_ROUNDS):
        scores, moved = features @ weights, weights - start
        weights = weights + _newton_step(features, scores, gold[rows], starts, moved, stiffness)
    model.weights = weights[: sizes[0]].reshape(model.weights.shape)
    model.trust = weights[sizes[0] :].clip(0)
    model.cues_tested = int((has_machine[starts] == 0).sum()) >= ENOUGH_GOLD


def _softmax(scores: np.ndarray, starts: np.ndarray) -> np.ndarray:
    sizes = np.diff(starts, append=len(scores))
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), dtype=float)
    return odds / np.repeat(np.add.reduceat(odds, starts), sizes)


def _newton_step(
    features: np.ndarray,
    scores: np.ndarray,
    truth: np.ndarray,
    starts: np.ndarray,
    moved: np.ndarray,
    stiffness: float | np.ndarray,
) -> np.ndarray:
    """One Newton step of a ridge regression that predicts each poll's true row."""
    chances = _softmax(scores, starts)
    weighted = features * chances[:, None]
    means = np.add.reduceat(weighted, starts)
    curvature = weighted.T @ features - means.T @ means + stiffness * np.eye(len(moved))
    step = np.linalg.solve(curvature, features.T @ (truth - chances) - stiffness * moved)
    return step / max(1.0, np.abs(step).max())
