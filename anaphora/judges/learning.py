"""Learns which judges to hear and how far, by a regression on what gold and people say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from anaphora.judges.ballots import (
    CONFUSIONS,
    EACH,
    FULL_SUPPORT,
    SHARED,
    SUPPORT,
    ballot,
    features,
    softmax,
)
from anaphora.judges.pool import RESOLVER, Panel, Pool
from anaphora.judges.trials import Trial

# A judge is heard if it makes the labels e^6, or 400, times as likely as they are without it.
# A useless one does that by luck about once in a thousand tries.
PROOF = 6.0
# People err together, so their answers count for less as gold grows: for half at this many labels.
ENOUGH_GOLD = 50
# How firmly the weights are held to where they start.
SHARED_STIFFNESS, JUDGE_STIFFNESS, CONFUSION_STIFFNESS = 1.0, 0.25, 4.0
# The commonest sets of judges get a panel of their own.
MOST_SETS = 8

Names = tuple[str, ...]


class _Table(NamedTuple):
    # For each hypothesis: its features, and how likely the labels are if it is true.
    features: np.ndarray
    likelihoods: np.ndarray
    # For each markable: how many hypotheses it has, and how much it counts.
    sizes: np.ndarray
    counts: np.ndarray


def learn_pool(trials: Sequence[Trial]) -> Pool:
    """Judges join one at a time, the most telling first, so a copy or a useless one never does."""

    @cache
    def tried(names: Names) -> tuple[float, Panel | None]:
        """What the last of them adds to the others, and their panel if that is enough."""
        if (table := _table(trials, names)) is None:
            return 0.0, None
        others = SHARED + EACH * (len(names) - 1)
        gain = _fit(table, names, others + CONFUSIONS)[0] - _fit(table, names, others)[0]
        if gain < PROOF:
            return gain, None
        return gain, Panel(list(names), _fit(table, names, others + EACH)[1].round(2).tolist())

    panels: dict[Names, tuple[int, float, Panel]] = {}
    for speakers in _sets_of_judges(trials):
        names: Names = (RESOLVER,) if RESOLVER in speakers else ()
        while waiting := sorted(speakers.difference(names)):
            names = max(((*names, name) for name in waiting), key=lambda grown: tried(grown)[0])
            gain, panel = tried(names)
            if panel is None:
                break
            panels[names] = len(names), gain, panel
    ranked = sorted(panels.values(), key=lambda entry: entry[:2], reverse=True)
    return Pool([panel for *_, panel in ranked])


def _sets_of_judges(trials: Sequence[Trial]) -> list[frozenset[str]]:
    """Those that judged the same markables. Each judge is also tried with no help, for the texts
    that the others have not judged."""
    seen = Counter(
        frozenset(name for name, judge in trial.judges.items() if judge.answers[markable])
        for trial in trials
        for markable in trial.labelled
    )
    everyone = sorted(frozenset[str]().union(*seen))
    return [
        *(speakers for speakers, _ in seen.most_common(MOST_SETS)),
        *(frozenset([name, *base]) for name in everyone for base in ([], [RESOLVER])),
    ]


def _table(trials: Sequence[Trial], names: Names) -> _Table | None:
    """The labelled markables that all of these judges have judged."""
    rows, likelihoods, sizes, known = [], list[float](), list[int](), list[bool]()
    for trial in trials:
        if not all(name in trial.judges for name in names):
            continue
        panel = [trial.judges[name] for name in names]
        ballots = [ballot(m, panel) for m in trial.labelled if all(j.answers[m] for j in panel)]
        rows.append(features(ballots, panel))
        for each in ballots:
            likelihoods.extend(trial.likelihoods(each, panel))
            sizes.append(len(each.labels))
            known.append(each.markable in trial.known)
    if not sizes:
        return None
    counts = np.where(known, 1, ENOUGH_GOLD / (ENOUGH_GOLD + sum(known)))
    return _Table(np.concatenate(rows), np.array(likelihoods), np.array(sizes), counts)


def _fit(table: _Table, names: Names, columns: int) -> tuple[float, np.ndarray]:
    """The best weights for the first so many features, and their penalised log likelihood."""
    rows = table.features[:, :columns].astype(float)
    starts = np.cumsum(table.sizes) - table.sizes
    counts = np.repeat(table.counts, table.sizes)
    own = [JUDGE_STIFFNESS] * CONFUSIONS + [CONFUSION_STIFFNESS] * (EACH - CONFUSIONS)
    stiffness = np.array([SHARED_STIFFNESS] * SHARED + own * len(names))[:columns]
    start = np.zeros(columns)
    if names[0] == RESOLVER:
        start[SHARED + SUPPORT] = FULL_SUPPORT

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(rows @ weights, table.sizes)
        joint = chances * table.likelihoods
        totals = np.add.reduceat(joint, starts).clip(1e-300)
        truth = joint / np.repeat(totals, table.sizes)
        pull = stiffness * (weights - start)
        value = pull @ (weights - start) / 2 - table.counts @ np.log(totals)
        return value, pull - ((truth - chances) * counts) @ rows

    # That a judge gives a label is never evidence against it.
    bounds = [(0 if firmness == JUDGE_STIFFNESS else None, None) for firmness in stiffness]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6)
    return -best.fun, best.x
