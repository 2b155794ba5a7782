"""Replay with a simulated judge beside the resolver: a good one, a random one, and a copy."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from anaphora.aggregation import METHODS, Method, Reliability, Verdict
from anaphora.aggregation.base import Decide
from anaphora.aggregation.routing import Rule
from anaphora.documents import Document
from anaphora.evidence import Distribution, Evidence, Player
from anaphora.judges.ballots import Opinions
from anaphora.judges.learning import learn_pool
from anaphora.judges.pool import RESOLVER, Pool
from anaphora.judges.trials import Trial, agree_in_sense
from anaphora.labels import NEW, NON_REFERRING, Entities, Kind, Label, old, parse_label
from benchmarks.replay.predictions import add_machine_options, give_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.report import confidences, marked
from benchmarks.replay.run import POLICIES, replay
from benchmarks.replay.scoring import calibration_error, measures

ERROR_RATE = 0.05
# A site weighs the judges at every refit. This is rarer, to keep a replay quick.
GROWTH_BEFORE_WEIGHING = 2
Line = dict[str, Any]
# From a record's line, its evidence and a source of chance, to what the judge says.
Simulation = Callable[[Line, Evidence, Random], Sequence[Distribution]]


def good_judge(line: Line, evidence: Evidence, chance: Random) -> list[Distribution]:
    """The experts' labels, but for one in twenty, where it makes the crowd's commonest mistake.

    A markable is drawn for a mistake in proportion to the square of the share of people who err.
    """
    accepted = [list(map(parse_label, labels)) for labels in line["gold"]]
    entities = Entities([labels[0] if labels else None for labels in accepted])
    labels, mistakes = [], []
    for markable, (right, judgments) in enumerate(
        zip(accepted, evidence.by_markable(), strict=True)
    ):
        said = [j.label for j in judgments if j.act.proposes]
        wrong = Counter(
            label for label in said if not any(agree_in_sense(label, x, entities) for x in right)
        )
        commonest = max(wrong, key=wrong.__getitem__, default=NEW)
        labels.append(right[0] if right else commonest)
        if right and wrong:
            turn = chance.expovariate((wrong.total() / len(said)) ** 2)
            mistakes.append((turn, markable, commonest))
    for _, markable, label in sorted(mistakes)[: round(ERROR_RATE * sum(map(bool, accepted)))]:
        labels[markable] = label
    return [{label: 1.0} for label in labels]


def random_judge(line: Line, evidence: Evidence, chance: Random) -> list[Distribution]:
    def label(markable: int) -> Label:
        link = old(chance.randrange(markable)) if markable else NEW
        return chance.choice([NEW, link, Label(Kind.PR), NON_REFERRING])

    return [{label(markable): 1.0} for markable in range(len(evidence.document.markables))]


def copy(line: Line, evidence: Evidence, chance: Random) -> Sequence[Distribution]:
    return evidence.machine or []


def copy_as_a_file(line: Line, evidence: Evidence, chance: Random) -> list[Distribution]:
    return [{max(said, key=said.__getitem__): 1.0} for said in evidence.machine or ()]


JUDGES: dict[str, Simulation] = {
    "good": good_judge,
    "random": random_judge,
    "copy": copy,
    "copy-as-a-file": copy_as_a_file,
}


class Pooling(Method):
    """Does what a site's refit does: weighs the judges, and then fits the crowd."""

    def __init__(self, method: Method, opinions: dict[str, Opinions]) -> None:
        self._method, self._opinions = method, opinions
        self._reliability, self._due_at = Reliability(), -1
        self.pool = Pool()

    def fit(self, project: Iterable[Evidence]) -> Reliability:
        documents = [(evidence, self._opinions[evidence.document.name]) for evidence in project]
        count = sum(len(evidence.judgments) for evidence, _ in documents if not evidence.known)
        if count > self._due_at:
            self._due_at = GROWTH_BEFORE_WEIGHING * count
            trials = [Trial(*pair, self._method, self._reliability) for pair in documents]
            self.pool = learn_pool(trials)
            for evidence, opinions in documents:
                pooled = self.pool.combine(opinions)
                evidence.machine = pooled if any(pooled) else None
        self._reliability = self._method.fit(evidence for evidence, _ in documents)
        return self._reliability

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        return self._method.decide(evidence, reliability)

    def follow(self, document: Document) -> Decide:
        return self._method.follow(document)

    def skills(self, reliability: Reliability) -> dict[Player, dict[Kind, float]]:
        return self._method.skills(reliability)


class Result(NamedTuple):
    judgments: float
    accuracy: float
    conll: float
    calibration_error: float
    # The judges besides the resolver that had a say in the end.
    heard: set[str]


def replay_with(
    judges: Sequence[str],
    lines: Sequence[Line],
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    rule: Rule,
    seed: int = 0,
) -> Result:
    """`lines` are those of the records and then of the gold. They must have their machine."""
    chance, opinions = Random(seed), dict[str, Opinions]()
    for line, evidence in zip(lines, [*records, *gold], strict=True):
        simulated = {name: JUDGES[name](line, evidence, chance) for name in judges}
        opinions[line["id"]] = simulated | ({RESOLVER: m} if (m := evidence.machine) else {})
    pooling = Pooling(METHODS["entity"], opinions)
    method = pooling if judges else METHODS["entity"]
    outcomes = replay(records, [replace(evidence) for evidence in gold], method, rule)
    marks = marked(lines[: len(records)], outcomes)
    judgments, accuracy, _, conll = np.asarray(measures(marks)).tolist()
    error = calibration_error(*confidences(marks, outcomes))
    panel = pooling.pool.panel_for(opinions[lines[0]["id"]])
    heard = set(panel.judges if panel else ()) - {RESOLVER}
    return Result(judgments, accuracy, conll, error, heard)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay.judges", description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--gold", type=Path, metavar="GOLD_RECORDS", help="the project's gold")
    parser.add_argument("--policy", choices=POLICIES, default="adaptive")
    parser.add_argument(
        "--judges",
        nargs="+",
        default=["none", *JUDGES],
        metavar="NAME[+NAME]",
        help=f"a replay for each; the names are none, {', '.join(JUDGES)}",
    )
    parser.add_argument("--no-resolver", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    add_machine_options(parser)
    options = parser.parse_args(argv)
    panels = [[name for name in names.split("+") if name != "none"] for names in options.judges]
    if unknown := {name for panel in panels for name in panel} - JUDGES.keys():
        parser.error(f"there is no simulated judge called {', '.join(sorted(unknown))}")
    records = read_records(options.records)
    gold = read_gold_records(options.gold) if options.gold else []
    lines = [line for path in (options.records, options.gold) if path for line in read_lines(path)]
    if not options.no_resolver:
        give_machine(records, gold, options.predictions)
    print("| judges | judgments | accuracy | CoNLL | calibration error | heard |")
    for names, panel in zip(options.judges, panels, strict=True):
        result = replay_with(panel, lines, records, gold, POLICIES[options.policy], options.seed)
        figures = "{:.2f} | {:.1f} | {:.1f} | {:.3f}".format(*result)
        print(f"| {names} | {figures} | {', '.join(sorted(result.heard)) or 'none'} |", flush=True)


if __name__ == "__main__":
    main()
