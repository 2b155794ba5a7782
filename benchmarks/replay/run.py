"""Plays recorded judgments to the product's rule, one at a time and only as it asks."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from anaphora.aggregation import Method, Verdict
from anaphora.aggregation.base import GROWTH_BEFORE_REFIT
from anaphora.aggregation.doubts import Doubts
from anaphora.aggregation.routing import Rule, Step, needs_passage, next_steps
from anaphora.evidence import Act, Evidence, View

POLICIES = {"adaptive": Rule(), "doubts": Doubts()}
# Where the order matters, a round reads at most this many judgments for each markable.
WAVE = 0.1


class Outcome(NamedTuple):
    verdicts: list[Verdict]
    # For each markable, how many of its judgments were read.
    used: list[int]


def is_passage(record: Evidence) -> bool:
    """The format does not name the game, but passage players each answer everything, in turn."""
    turns = {tuple((j.player, j.act) for j in judgments) for judgments in record.by_markable()}
    return len(turns) == 1 and all(act is Act.ANNOTATE for _, act in turns.pop())


class Tape:
    """Holds a record's judgments back. `evidence` has only those that have been read."""

    def __init__(self, record: Evidence) -> None:
        self._held = record.by_markable()
        self.evidence = replace(record, judgments=[])
        self.used = [0] * len(self._held)
        self.is_passage = is_passage(record)

    def has_more(self, markable: int) -> bool:
        return self.used[markable] < len(self._held[markable])

    def read(self, markable: int) -> bool:
        """Whether the markable had another judgment."""
        if not self.has_more(markable):
            return False
        judgment = self._held[markable][self.used[markable]]
        if self.is_passage:
            judgment = judgment._replace(act=Act.GROUP, view=View(first=0))
        self.evidence.judgments.append(judgment)
        self.used[markable] += 1
        return True

    def read_each(self, markables: Sequence[int]) -> bool:
        return sum(map(self.read, markables)) > 0


class _Question(NamedTuple):
    value: float
    tape: Tape
    # One markable, or all of a passage's.
    markables: Sequence[int]


def _questions(tape: Tape, steps: list[Step], rule: Rule) -> Iterator[_Question]:
    """Those that the rule asks, and that have a recorded answer left."""
    if not tape.is_passage:
        for markable, step in enumerate(steps):
            if step.asks and tape.has_more(markable):
                yield _Question(step.value, tape, [markable])
    elif needs_passage(steps, max(tape.used), rule) and tape.has_more(0):
        yield _Question(fmean(step.value for step in steps), tape, range(len(steps)))


def _read_best(questions: list[_Question], most: float) -> int:
    read = 0
    for _, tape, markables in sorted(questions, key=attrgetter("value"), reverse=True):
        if read >= most:
            break
        read += sum(map(tape.read, markables))
    return read


def replay(
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    method: Method,
    rule: Rule | None,
    budget: float = math.inf,
) -> list[Outcome]:
    """In each round the open questions get one answer. With no rule, everything is read.

    Under `doubts` or a `budget` of judgments, a round reaches only the most valuable questions.
    """
    tapes = [Tape(record) for record in records]
    for tape in tapes:
        while rule is None and tape.read_each(range(len(tape.used))):
            pass
    heard = [tape.evidence for tape in tapes]
    is_ordered = isinstance(rule, Doubts) or budget < math.inf
    wave = WAVE * sum(len(tape.used) for tape in tapes) if is_ordered else math.inf
    spent, fitted_at, is_fit_due = 0, 0, True
    while True:
        if is_fit_due:
            reliability, fitted_at = method.fit([*gold, *heard]), spent
            deciders = [method.follow(evidence.document) for evidence in heard]
        verdicts = [decide(e, reliability) for decide, e in zip(deciders, heard, strict=True)]
        questions = [
            question
            for tape, decided in zip(tapes, verdicts, strict=True)
            if rule
            for question in _questions(
                tape, next_steps(tape.evidence, decided, reliability, rule), rule
            )
        ]
        read = _read_best(questions, min(wave, budget - spent))
        if not read and spent == fitted_at:
            return [Outcome(v, tape.used) for v, tape in zip(verdicts, tapes, strict=True)]
        spent += read
        is_fit_due = not read or spent >= GROWTH_BEFORE_REFIT * fitted_at
