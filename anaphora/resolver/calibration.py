"""Whether the resolver's probabilities mean what they say, and the temperature that sees to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from anaphora.evidence import Distribution
from anaphora.labels import NEW, Kind, Label, close_chains, meaning
from anaphora.resolver import SMALLEST_CHANCE

# The true labels of a document, and the resolver's probabilities for the same markables.
Judged = tuple[Sequence[Label | None], Sequence[Distribution]]
TEMPERATURES = (0.7, 4.0)


def likeliest(distribution: Distribution) -> Label:
    return max(distribution, key=distribution.__getitem__)


def best_temperature(judge: Callable[[float], Iterable[Judged]]) -> float:
    """The temperature at which `judge` gives the true labels their highest likelihood."""

    # Slow to import, and the web process needs only the rest of this module.
    from scipy.optimize import minimize_scalar

    def surprise(temperature: float) -> float:
        chances = (
            sum(distribution[label] for label in right)
            for distribution, right in _marked(judge(temperature))
        )
        return -sum(math.log(max(chance, SMALLEST_CHANCE)) for chance in chances)

    best = minimize_scalar(surprise, bounds=TEMPERATURES, options={"xatol": 0.1})
    return round(float(best.x), 2)


def accuracy_and_calibration_error(judged: Iterable[Judged]) -> tuple[float, float]:
    """The error is the mean gap between confidence and accuracy, over ten bands of confidence."""
    marks = [(max(d.values()), likeliest(d) in right) for d, right in _marked(judged)]
    confidence, correct = np.array(marks).T
    gaps = np.bincount((confidence * 10).astype(int).clip(max=9), confidence - correct)
    return float(correct.mean()), float(np.abs(gaps).sum() / len(marks))


def _marked(judged: Iterable[Judged]) -> Iterator[tuple[Distribution, list[Label]]]:
    """Each labelled markable's distribution, and the labels in it that are right."""
    for truth, distributions in judged:
        chains = close_chains(truth)
        for true, distribution in zip(truth, distributions, strict=True):
            if true is not None:
                wanted = _sense(true, chains)
                yield distribution, [it for it in distribution if _sense(it, chains) == wanted]


def _sense(label: Label, chains: Sequence[int]) -> Label:
    if label.kind is Kind.PR:  # many corpora name no subject
        return Label(Kind.PR)
    return NEW if len(label.antecedents) > 1 else meaning(label, chains)
