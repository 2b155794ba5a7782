"""Compares the planner's forecast, made after a fifth of a replay, with how the replay ends."""

from __future__ import annotations

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from anaphora.aggregation import METHODS
from anaphora.aggregation.routing import Rule
from anaphora.evidence import Evidence
from anaphora.planning.forecast import Point, Worlds
from anaphora.planning.tallies import Asking, Present, Tallies, tally_history, tally_present
from benchmarks.replay.predictions import add_machine_options, give_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.run import POLICIES, Tape, is_passage, replay
from benchmarks.replay.scoring import mark, measures

METHOD = METHODS["entity"]
SHARE_READ = 0.2
# None reads every recorded judgment.
RULES = {**POLICIES, "fixed": None}
# A record's position, and one of its markables.
Reading = tuple[int, int]


class Trial(NamedTuple):
    order: str
    # The end of the forecast's curve, and what the replay went on to read and to score.
    expected: Point
    judgments: int
    accuracy: float

    @property
    def miss(self) -> float:
        """In points of accuracy."""
        return 100 * (self.expected.accuracy - self.accuracy)

    @property
    def is_covered(self) -> bool:
        return self.expected.low <= self.accuracy <= self.expected.high


def trials(
    lines: Sequence[dict[str, Any]],
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    rule: Rule | None,
    shuffles: int,
) -> Iterator[Trial]:
    """`lines` hold the experts' labels of `records`, and serve only to score the whole replay."""
    readings, accuracy = _replayed(lines, records, gold, rule)
    part = round(SHARE_READ * len(readings))
    # Under a fixed policy the curator has set this number beforehand.
    each = None if rule else len(readings) / len(set(readings))
    orders = {"round by round": readings}
    for seed in range(shuffles):
        turns = random.Random(seed).sample(range(len(records)), len(records))
        orders[f"text by text ({seed})"] = sorted(readings, key=lambda r: turns[r[0]])
    for name, order in orders.items():
        curve = forecast_after(order[:part], records, gold, rule, each)
        yield Trial(name, curve[-1], len(readings) - part, accuracy)


def _replayed(
    lines: Sequence[dict[str, Any]],
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    rule: Rule | None,
) -> tuple[list[Reading], float]:
    """What the replay read, round by round, and the accuracy that it ended with."""
    positions = {id(record.document): position for position, record in enumerate(records)}
    readings, read = [], Tape.read

    def noting(tape: Tape, markable: int) -> bool:
        if was_read := read(tape, markable):
            turn = 0 if rule else tape.used[markable]
            readings.append((turn, (positions[id(tape.evidence.document)], markable)))
        return was_read

    with patch.object(Tape, "read", noting):
        outcomes = replay(records, gold, METHOD, rule)
    marks = [
        mark(line, [verdict.label for verdict in outcome.verdicts], outcome.used)
        for line, outcome in zip(lines, outcomes, strict=True)
    ]
    readings.sort(key=lambda pair: pair[0])
    return [reading for _, reading in readings], measures(marks)[1] / 100


def forecast_after(
    readings: Sequence[Reading],
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    rule: Rule | None,
    each: float | None,
) -> list[Point]:
    """Sees the gold, the machine's predictions and the judgments read, as the dashboard would."""
    tapes = [Tape(record) for record in records]
    for position, markable in readings:
        tapes[position].read(markable)
    work = [tape.evidence for tape in tapes]
    gold = [_as_played(document) for document in gold]
    reliability, rule, tallies = METHOD.fit([*gold, *work]), rule or Rule(), Tallies()

    def asking_of(evidence: Evidence) -> Asking:
        whole = [range(len(evidence.document.markables))]
        return Asking(rule, whole, has_clues=False) if tapes[0].is_passage else Asking(rule)

    for evidence in gold:
        tallies += tally_history(evidence, METHOD, reliability, asking_of(evidence), is_gold=True)
    for tape, evidence in zip(tapes, work, strict=True):
        asking, verdicts = asking_of(evidence), METHOD.decide(evidence, reliability)
        if evidence.judgments:
            tallies += tally_history(evidence, METHOD, reliability, asking, is_gold=False)
        asks = asking(evidence, verdicts, reliability)
        tallies += tally_present(
            Present(used, v.confidence if v.label else None, used < each if each else is_asked)
            for used, v, is_asked in zip(tape.used, verdicts, asks, strict=True)
        )
    cap = rule.passage_cap if tapes[0].is_passage else rule.cap
    return Worlds(tallies).by_policy(replace(rule, cap=cap), each)


def _as_played(document: Evidence) -> Evidence:
    """Gold passages were played as passages, like the rest."""
    if not is_passage(document):
        return document
    tape = Tape(document)
    while tape.read_each(range(len(tape.used))):
        pass
    return tape.evidence


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.replay.forecast", description=__doc__
    )
    parser.add_argument("records", type=Path)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--gold", type=Path, metavar="GOLD_RECORDS", help="the project's gold")
    source.add_argument(
        "--gold-every", type=int, metavar="N", help="make one record in N gold, and replay the rest"
    )
    parser.add_argument("--policy", choices=RULES, nargs="+", default=list(RULES))
    parser.add_argument("--shuffles", type=int, default=2, help="orders of the texts to try")
    parser.add_argument("--no-resolver", action="store_true")
    add_machine_options(parser)
    options = parser.parse_args()
    lines, records = list(read_lines(options.records)), read_records(options.records)
    gold = read_gold_records(options.gold) if options.gold else []
    if options.gold_every:
        gold = read_gold_records(options.records)[:: options.gold_every]
        del lines[:: options.gold_every], records[:: options.gold_every]
    if not options.no_resolver:
        give_machine(records, gold, options.predictions)
    for policy in options.policy:
        for trial in trials(lines, records, gold, RULES[policy], options.shuffles):
            judgments, accuracy, low, high = trial.expected
            print(
                f"{policy}, {trial.order}: forecast {accuracy:.1%} ({low:.1%} to {high:.1%}) after"
                f" {judgments} more judgments; ended with {trial.accuracy:.1%} after"
                f" {trial.judgments}; missed by {trial.miss:+.1f}"
                f"{'' if trial.is_covered else ', outside the band'}",
                flush=True,
            )


if __name__ == "__main__":
    main()
