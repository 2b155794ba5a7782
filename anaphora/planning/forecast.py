"""Expected accuracy against further judgments, with a band for its uncertainty."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from anaphora.aggregation.routing import Rule
from anaphora.planning.beliefs import asking_chances, draw_errors, draw_moves
from anaphora.planning.tallies import DEEPEST, UNLABELLED, Tallies

WORLDS = 400
POINTS = 21
# The percentiles of the worlds that the band runs between.
BAND = (5, 95)


class Point(NamedTuple):
    judgments: int
    accuracy: float
    low: float
    high: float


class Worlds:
    """Plausible futures of one project. The same tallies always give the same ones."""

    def __init__(self, tallies: Tallies) -> None:
        random = np.random.default_rng(0)
        self._tallies, self._markables = tallies, max((tallies.open + tallies.closed).sum(), 1)
        self._moves = draw_moves(tallies, WORLDS, random)
        self._errors = draw_errors(tallies, WORLDS, random)
        self._luck = random.normal(size=(WORLDS, 1))

    def by_policy(self, rule: Rule, each: float | None = None) -> list[Point]:
        """From now until the policy wants no more, with the most doubtful markables first.

        Under a fixed policy, pass the judgments that `each` markable gets, and `rule` is ignored.
        """
        depths = np.arange(DEEPEST + 1)[:, None]
        if each is None:
            asks = asking_chances(self._tallies, rule.confidence) * (depths < rule.cap)
        else:
            asks = (each - depths).clip(0, 1)
        # Lowering the band at which asking begins traces the curve, from nothing to everything.
        outcomes = [
            self._play_out(asks, least_band, max((each or 0) - DEEPEST, 1))
            for least_band in reversed(range(UNLABELLED + 2))
        ]
        costs, mistakes = np.array(outcomes).transpose(1, 2, 0)
        needed = costs[:, -1].mean()
        shares = np.linspace(0, 1, min(POINTS, round(needed) + 1))
        curves = [np.interp(shares * c[-1], c, m) for c, m in zip(costs, mistakes, strict=True)]
        return self._points(shares * needed, np.array(curves))

    def by_passages(self) -> list[Point]:
        """From now, and after each further player has done every passage that is on offer."""
        tallies, errors = self._tallies, self._errors
        untouched = (errors * (tallies.open + tallies.closed - tallies.offered)).sum(axis=(1, 2))
        states, mistakes = np.broadcast_to(tallies.offered, errors.shape), []
        for _ in range(DEEPEST + 1):
            mistakes.append(untouched + (errors * states).sum(axis=(1, 2)))
            moved = np.zeros(errors.shape)
            moved[:, 1:] = np.einsum("wdb,wdbc->wdc", states[:, :-1], self._moves[:, :-1])
            moved[:, -1] += states[:, -1]
            states = moved
        return self._points(np.arange(DEEPEST + 1) * tallies.offered.sum(), np.array(mistakes).T)

    def _play_out(
        self, asks: np.ndarray, least_band: int, deepest_cost: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each world's further judgments and wrong labels, if the bands below `least_band` wait."""
        tallies, is_due = self._tallies, np.arange(UNLABELLED + 1) >= least_band
        cost, mistakes = np.zeros(WORLDS), np.zeros(WORLDS)
        arriving = np.zeros((WORLDS, UNLABELLED + 1))
        for depth in range(DEEPEST + 1):
            present = arriving + tallies.open[depth] + tallies.closed[depth]
            asked = (arriving * asks[depth] + tallies.open[depth]) * is_due
            cost += asked.sum(axis=1) * (deepest_cost if depth == DEEPEST else 1)
            staying = present if depth == DEEPEST else present - asked
            mistakes += (staying * self._errors[:, depth]).sum(axis=1)
            arriving = np.einsum("wb,wbc->wc", asked, self._moves[:, depth])
        return cost, mistakes

    def _points(self, judgments: np.ndarray, mistakes: np.ndarray) -> list[Point]:
        """`mistakes` has a row for each world, and a column for each number of `judgments`."""
        right = (1 - mistakes / self._markables).clip(0, 1)
        # A small corpus strays from its expected accuracy by chance.
        spread = np.sqrt(right * (1 - right) / self._markables)
        low, high = np.percentile((right + self._luck * spread).clip(0, 1), BAND, axis=0)
        # More answers are not expected to do harm, so a dip in the mean is noise.
        mean = isotonic_regression(right.mean(axis=0)).x
        columns = (mean, np.minimum(low, mean), np.maximum(high, mean))
        return [
            Point(round(count), *map(float, values))
            for count, *values in zip(judgments, *columns, strict=True)
        ]
