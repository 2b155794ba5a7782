"""Draws plausible worlds from the tallies: how answers move a markable, and how often it is wrong.

Each part starts from a default, which the project's own counts soon outweigh.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from anaphora.planning.tallies import DEEPEST, EDGES, STATES, UNLABELLED, Tallies

DOUBTS = (EDGES[:-1] + EDGES[1:]) / 2
# In each state, the defaults count as this many markables.
DEFAULT_STRENGTH = 4.0
# By default the first n answers are together worth ANSWER_WORTH * n ** ANSWER_GROWTH in log odds.
ANSWER_WORTH, ANSWER_GROWTH = 1.5, 0.6
FIRST_ANSWER_DOUBT = 0.25
# The log odds of a wrong label are linear in four terms: a constant, the log odds of its doubt, the
# log of its number of judgments, and whether it has any. These are the weights' means and standard
# deviations before gold is seen. Players share mistakes, so their number makes a label look surer
# than it is.
USUAL_DOUBT = 0.1
ERROR_WEIGHTS = np.array([np.log(USUAL_DOUBT / (1 - USUAL_DOUBT)), 0.8, 0.3, 0.0])
ERROR_SPREADS = np.array([0.5, 0.4, 0.4, 0.4])
# Labels with less doubt than this are no better: what is left is shared mistakes, and gold's own.
LEAST_DOUBT = 0.02
# Mistakes run through a chain or a document, so this many gold markables count as one.
CLUSTERING = 1.5
# Gold is never quite like the texts in play. This is the difference's spread in log odds.
GOLD_MISMATCH = 0.1
# Gold counts in full with fewer judgments than this, and less and less with more.
EARLY_STATES = 2
NEWTON_ROUNDS = 12


def draw_moves(tallies: Tallies, worlds: int, random: np.random.Generator) -> np.ndarray:
    """For each world and state, the chance of each band after one more judgment."""
    counts = tallies.moves + DEFAULT_STRENGTH * _default_moves()
    drawn = random.gamma(counts, size=(worlds, *counts.shape))
    return drawn / drawn.sum(axis=-1, keepdims=True)


@cache
def _default_moves() -> np.ndarray:
    """Bayes's rule, for an answer that backs either the leading label or one of its rivals."""
    moves = np.zeros((*STATES, STATES[1]))
    for depth in range(DEEPEST + 1):
        ratio = np.exp(ANSWER_WORTH * ((depth + 1) ** ANSWER_GROWTH - depth**ANSWER_GROWTH))
        for band, doubt in enumerate(DOUBTS):
            leader, rival = 1 - doubt, min(doubt, 1 - doubt)
            agrees, differs = (1 + (ratio - 1) * chance for chance in (leader, rival))
            moves[depth, band] += agrees * _between_bands(doubt / agrees)
            overturned = _between_bands(1 - max(leader, rival * ratio) / differs)
            moves[depth, band] += differs * doubt / rival * overturned
        moves[depth, UNLABELLED] = _between_bands(FIRST_ANSWER_DOUBT)
    return moves / moves.sum(axis=-1, keepdims=True)


def _between_bands(doubt: float) -> np.ndarray:
    """Shares a markable between the two nearest bands, so that its expected doubt is kept."""
    position = np.interp(doubt, DOUBTS, np.arange(UNLABELLED))
    return (1 - np.abs(np.arange(STATES[1]) - position)).clip(0)


def asking_chances(tallies: Tallies, confidence: float) -> np.ndarray:
    """For each state, how often the rule asks again. By default it does below `confidence`."""
    unsure = np.append(((EDGES[1:] - (1 - confidence)) / np.diff(EDGES)).clip(0, 1), 1)
    seen = tallies.asked + tallies.stopped
    by_band = (tallies.asked[1:].sum(axis=0) + unsure) / (seen[1:].sum(axis=0) + 1)
    return (tallies.asked + by_band) / (seen + 1)


def draw_errors(tallies: Tallies, worlds: int, random: np.random.Generator) -> np.ndarray:
    """For each world and state, the chance that the label is wrong. No label counts as wrong."""
    terms = _error_terms()
    # Most markables end after a few judgments, so the fit must be best there.
    relevance = np.minimum(1, EARLY_STATES / np.arange(1, DEEPEST + 2))[:, None]
    marks = np.array([tallies.right, tallies.wrong])[..., :UNLABELLED] * relevance
    right, wrong = marks.reshape(2, -1) / CLUSTERING
    weights, stiffness = ERROR_WEIGHTS.copy(), np.diag(ERROR_SPREADS**-2)
    for _ in range(NEWTON_ROUNDS):
        chances = _logistic(terms @ weights)
        curvature = (terms.T * (right + wrong) * chances * (1 - chances)) @ terms + stiffness
        slope = terms.T @ (wrong - (right + wrong) * chances)
        step = np.linalg.solve(curvature, slope - stiffness @ (weights - ERROR_WEIGHTS))
        weights += step / max(1.0, np.abs(step).max())
    # A gold markable shows in many states, but is only one witness of how sure the fit may be.
    by_depth = marks.sum(axis=(0, 2))
    information = (curvature - stiffness) * by_depth.max() / max(by_depth.sum(), 1)
    drawn = random.multivariate_normal(weights, np.linalg.inv(information + stiffness), worlds)
    drawn[:, 0] += random.normal(0, GOLD_MISMATCH, worlds)
    errors = np.ones((worlds, *STATES))
    errors[..., :UNLABELLED] = _logistic(drawn @ terms.T).reshape(worlds, -1, UNLABELLED)
    return errors


def _error_terms() -> np.ndarray:
    depths, doubts = np.meshgrid(np.arange(DEEPEST + 1), DOUBTS.clip(LEAST_DOUBT), indexing="ij")
    odds = np.log(doubts / (1 - doubts)) - ERROR_WEIGHTS[0]
    terms = [np.ones_like(odds), odds, np.log1p(depths) - 1, depths == 0]
    return np.stack(terms, axis=-1).reshape(-1, len(terms))


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-log_odds))
