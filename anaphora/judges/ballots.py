"""Sets out what some judges say of a markable as hypotheses, each with a row of features."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np

from anaphora.evidence import Distribution
from anaphora.labels import NEW, NON_REFERRING, Kind, Label, close_chains, is_possible, meaning

# Each judge's distributions for one document. An empty one is no judgment.
Opinions = Mapping[str, Sequence[Distribution]]

# A judge's support for a label is log(chance + FLOOR), scaled to run from 0 to 1.
FLOOR = 0.003
FULL_SUPPORT = log(1 + 1 / FLOOR)
LEAST_CANDIDATE = 0.01

_KINDS = {kind: number for number, kind in enumerate(Kind)}
# A row starts with the hypothesis's kind, and whether it is an entity that no judge has named.
ELSEWHERE = len(_KINDS)
SHARED = ELSEWHERE + 1
# Then, for each judge: its support, whether this is its very answer, and the kind that it
# answered crossed with the hypothesis's kind. The last learn, say, that it calls predicatives new.
SUPPORT, ANSWER, CONFUSIONS = range(3)
EACH = CONFUSIONS + len(_KINDS) ** 2

# Any entity that no judge has named.
UNNAMED = Label(Kind.DO)
_BARE = (NEW, UNNAMED, Label(Kind.PR), NON_REFERRING)
# What a label means to each judge.
Senses = tuple[Label, ...]


class Opinion:
    """One judge's view of a document. Its likeliest labels close into its own chains."""

    def __init__(self, distributions: Sequence[Distribution]) -> None:
        size = len(distributions)
        self.distributions = [
            {label: p for label, p in said.items() if p and is_possible(label, markable, size)}
            for markable, said in enumerate(distributions)
        ]
        self.answers = [max(d, key=d.__getitem__, default=None) for d in self.distributions]
        self._chains = close_chains(self.answers)

    def sense(self, label: Label) -> Label:
        return meaning(label, self._chains) if label.kind is Kind.DO else _BARE[_KINDS[label.kind]]


class Ballot(NamedTuple):
    markable: int
    # The label that stands for each hypothesis. The first four are one of each kind.
    labels: dict[Senses, Label]


def senses(label: Label, panel: Sequence[Opinion]) -> Senses:
    """Two links are one hypothesis only if every judge takes them for one entity."""
    return tuple(judge.sense(label) for judge in panel)


def ballot(markable: int, panel: Sequence[Opinion]) -> Ballot:
    said = [pair for judge in panel for pair in judge.distributions[markable].items()]
    labels = {(bare,) * len(panel): bare for bare in _BARE}
    for label, chance in sorted(said, key=lambda pair: -pair[1]):
        if label.antecedents and chance >= LEAST_CANDIDATE:
            hypothesis = senses(label, panel)
            if not labels.setdefault(hypothesis, label).antecedents:
                labels[hypothesis] = label
    return Ballot(markable, labels)


def features(ballots: Sequence[Ballot], panel: Sequence[Opinion]) -> np.ndarray:
    """A row for each hypothesis of each ballot."""
    rows = np.zeros((sum(len(b.labels) for b in ballots), SHARED + EACH * len(panel)), np.float32)
    if cells := list(_cells(ballots, panel)):
        row, column, value = zip(*cells, strict=True)
        rows[row, column] = value
    return rows


def _cells(ballots: Sequence[Ballot], panel: Sequence[Opinion]) -> Iterator[tuple[int, int, float]]:
    first = 0
    for markable, labels in ballots:
        kinds = [_KINDS[label.kind] for label in labels.values()]
        yield from ((row, kind, 1) for row, kind in enumerate(kinds, first))
        yield first + _KINDS[Kind.DO], ELSEWHERE, 1
        for seat, judge in enumerate(panel):
            chances: Distribution = {}
            for label, chance in judge.distributions[markable].items():
                sense = judge.sense(label)
                chances[sense] = chances.get(sense, 0) + chance
            answer, own = judge.answers[markable] or NEW, SHARED + seat * EACH
            answered = senses(answer, panel)
            confusions = own + CONFUSIONS + _KINDS[answer.kind] * len(_KINDS)
            for row, (hypothesis, kind) in enumerate(zip(labels, kinds, strict=True), first):
                yield row, confusions + kind, 1
                if chance := chances.get(hypothesis[seat], 0):
                    yield row, own + SUPPORT, log1p(chance / FLOOR) / FULL_SUPPORT
                if hypothesis == answered:
                    yield row, own + ANSWER, 1
        first += len(labels)


def softmax(scores: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Within each ballot, given how many hypotheses each has."""
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, starts), sizes)
