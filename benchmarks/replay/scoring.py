"""Scores labels against the experts'. The replay itself never imports this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from anaphora.labels import NEW, Kind, Label, close_chains, meaning, parse_label
from anaphora.metrics import chains_of, score_chains

MEASURES = ("judgments", "accuracy", "B³", "CoNLL")
RESAMPLES = 2_000
BINS = 10


class Marks(NamedTuple):
    # For each of judgments, accuracy, B³, and the three measures in CoNLL: numerators and
    # denominators, which add up over documents.
    tallies: np.ndarray
    # Whether each scored markable is right.
    right: dict[int, bool]


def mark(record: dict[str, Any], labels: Sequence[Label | None], used: Sequence[int]) -> Marks:
    """Only markables with an expert's label and a player's annotation are scored."""
    gold = [[parse_label(label) for label in accepted] for accepted in record["gold"]]
    key = [accepted[0] if accepted else NEW for accepted in gold]
    response = [label or NEW for label in labels]
    annotated = {markable for markable, _, act, _ in record["judgments"] if act == "annotate"}
    truth = close_chains(key)

    def sense(label: Label) -> Label:
        return meaning(label, truth) if label.kind is Kind.DO else Label(label.kind)

    right = {m: sense(response[m]) in map(sense, gold[m]) for m in annotated if gold[m]}
    sides = [
        [kept for chain in chains_of(side) if (kept := [m for m in chain if m in right])]
        for side in (key, response)
    ]
    whole, linked = score_chains(*sides), score_chains(*sides, singletons=False)
    tallies = [
        [sum(used[m] for m in annotated), len(annotated)] * 2,
        [sum(right.values()), len(right)] * 2,
        *(list(vars(t).values()) for t in (whole.bcub, linked.muc, linked.bcub, linked.ceafe)),
    ]
    return Marks(np.array(tallies, float), right)


def measures(marks: Sequence[Marks], repeats: np.ndarray | None = None) -> np.ndarray:
    """MEASURES over the documents, or for each row of `repeats` of them."""
    weights = np.ones(len(marks)) if repeats is None else repeats
    sums = np.tensordot(weights, np.array([m.tallies for m in marks]), axes=1)
    recall, precision = np.moveaxis(sums[..., ::2] / sums[..., 1::2].clip(1), -1, 0)
    f1 = 2 * recall * precision / (recall + precision).clip(1e-12)
    conll = f1[..., 3:].mean(axis=-1, keepdims=True)
    return np.concatenate([f1[..., :3], conll], axis=-1) * [1, 100, 100, 100]


def lead_interval(marks: Sequence[Marks], baseline: Sequence[Marks]) -> np.ndarray:
    """The 95% interval of each measure's lead over a baseline, resampling documents in pairs."""
    even = np.full(len(marks), 1 / len(marks))
    repeats = np.random.default_rng(0).multinomial(len(marks), even, RESAMPLES)
    leads = measures(marks, repeats) - measures(baseline, repeats)
    return np.percentile(leads, [2.5, 97.5], axis=0).T


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))
