"""What a forecast rests on. A markable's state is its number of judgments and its band of doubt."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from anaphora.aggregation import Method, Reliability, Verdict
from anaphora.aggregation.routing import Rule, needs_passage, next_steps
from anaphora.aggregation.voices import heard
from anaphora.evidence import Evidence
from anaphora.labels import Entities

# Judgments of a markable beyond this many are taken to change nothing.
DEEPEST = 15
# Doubt is one minus confidence. One more band, after these, holds the markables with no label.
EDGES = np.array([0, 0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 1])
_INNER_EDGES = EDGES[1:-1].tolist()
UNLABELLED = len(EDGES) - 1
STATES = (DEEPEST + 1, UNLABELLED + 1)

Packed = dict[str, list[tuple[int, int]]]
_by_state = partial(np.zeros, STATES)


@dataclass
class Tallies:
    """Counts by state. They add up over documents."""

    # The markables in play as they stand now, by whether the policy wants more answers.
    open: np.ndarray = field(default_factory=_by_state)
    closed: np.ndarray = field(default_factory=_by_state)
    # Those of them that lie in a passage which wants another player.
    offered: np.ndarray = field(default_factory=_by_state)
    # The band to which the next judgment took a markable.
    moves: np.ndarray = field(default_factory=partial(np.zeros, (*STATES, STATES[1])))
    # What the stopping rule said when a markable reached the state.
    asked: np.ndarray = field(default_factory=_by_state)
    stopped: np.ndarray = field(default_factory=_by_state)
    # The labels of the gold markables that passed through the state.
    right: np.ndarray = field(default_factory=_by_state)
    wrong: np.ndarray = field(default_factory=_by_state)

    def __add__(self, other: Tallies) -> Tallies:
        return Tallies(**{name: own + vars(other)[name] for name, own in vars(self).items()})

    def packed(self) -> Packed:
        """As JSON, without the zeros."""
        return {
            name: [(at, int(counts.flat[at])) for at in np.flatnonzero(counts).tolist()]
            for name, counts in vars(self).items()
        }

    def add_packed(self, packed: Mapping[str, Iterable[tuple[int, int]]]) -> None:
        for name, pairs in packed.items():
            counts = vars(self)[name].reshape(-1)
            for at, count in pairs:
                counts[at] += count


def band_of(confidence: float | None) -> int:
    """Pass None for a markable with no label."""
    return UNLABELLED if confidence is None else bisect_left(_INNER_EDGES, 1 - confidence)


class Present(NamedTuple):
    """A markable as it stands now."""

    judgments: int
    # None if it has no label.
    confidence: float | None
    is_open: bool
    is_offered: bool = False


class Asking(NamedTuple):
    """How a document's markables are asked about: by the rule, as clues or as whole passages."""

    rule: Rule
    passages: Sequence[range] = ()
    has_clues: bool = True

    def __call__(
        self, evidence: Evidence, verdicts: Sequence[Verdict], reliability: Reliability
    ) -> list[bool]:
        steps = next_steps(evidence, verdicts, reliability, self.rule)
        asks = [self.has_clues and step.asks for step in steps]
        counts = Counter(judgment.markable for judgment in evidence.judgments)
        for passage in filter(None, self.passages):
            players = min(counts[index] for index in passage)
            if needs_passage(steps[passage.start : passage.stop], players, self.rule):
                asks[passage.start : passage.stop] = [True] * len(passage)
        return asks


def tally_present(markables: Iterable[Present]) -> Tallies:
    tallies = Tallies()
    for judgments, confidence, is_open, is_offered in markables:
        state = min(judgments, DEEPEST), band_of(confidence)
        (tallies.open if is_open else tallies.closed)[state] += 1
        tallies.offered[state] += is_offered
    return tallies


def tally_history(
    evidence: Evidence, method: Method, reliability: Reliability, asking: Asking, is_gold: bool
) -> Tallies:
    """Decides the document with no judgments, then with each markable's first, and so on.

    Known labels are hidden meanwhile. Those of a gold document mark the verdicts.
    """
    tallies, blind = Tallies(), replace(heard(evidence), known={})
    depths = [min(len(judgments), DEEPEST) for judgments in blind.by_markable()]
    gold = [evidence.known.get(index) if is_gold else None for index in range(len(depths))]
    agree = Entities(gold).agree
    bands, is_asked = [UNLABELLED] * len(depths), [True] * len(depths)
    for depth, so_far, verdicts in _rehearsal(blind, method, reliability, max(depths, default=0)):
        asks = asking(so_far, verdicts, reliability)
        for index, verdict in enumerate(verdicts):
            if depths[index] < depth:
                continue
            band = band_of(verdict.confidence if verdict.label else None)
            if depth:
                tallies.moves[depth - 1, bands[index], band] += 1
            bands[index] = band
            if is_asked[index]:
                is_asked[index] = asks[index]
                (tallies.asked if is_asked[index] else tallies.stopped)[depth, band] += 1
            if verdict.label and (truth := gold[index]):
                marks = tallies.right if agree(verdict.label, truth) else tallies.wrong
                marks[depth, band] += 1
    return tallies


def _rehearsal(
    evidence: Evidence, method: Method, reliability: Reliability, deepest: int
) -> Iterator[tuple[int, Evidence, list[Verdict]]]:
    decide, by_markable = method.follow(evidence.document), evidence.by_markable()
    for depth in range(deepest + 1):
        so_far = replace(evidence, judgments=[j for own in by_markable for j in own[:depth]])
        yield depth, so_far, decide(so_far, reliability)
