"""Cross-validates the entity model's constants over the documents of several corpora.

python -m benchmarks.replay.settings RECORDS[,GOLD_RECORDS]...

A setting's merit is the mean of accuracy and CoNLL, over the corpora, with every judgment and with
the first two.
Each constant is tried lower and higher. A fold then takes every change that gained on the other
folds, and is scored with all of them together.
"""

from __future__ import annotations

import argparse
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from anaphora.aggregation import METHODS
from anaphora.aggregation.entity import fitting, model, polls, table
from anaphora.evidence import Evidence
from benchmarks.replay.machine import add_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.report import FOLDS, confidences, marked
from benchmarks.replay.run import replay
from benchmarks.replay.scoring import Marks, calibration_error, measures

ALTERNATIVES = {
    "SHARED_ERROR": (0.2, 0.6),
    "COINCIDENCE": (0.15, 0.45),
    "CROWD_STRENGTH": (2, 12),
    "GOLD_WEIGHT": (1, 4),
    "FAIR_STRENGTH": (7, 60),
    "PRIOR_STIFFNESS": (3, 30),
    "GOLD_STIFFNESS": (3, 30),
    "TRUST_STIFFNESS": (7, 60),
    "FLATTERY": (0.35, 0.65),
    "MISSED_LINKS": (0, 1),
    "MACHINE_FLOOR": (0.001, 0.01),
    "LEAST_CANDIDATE": (0.01, 0.1),
    "CLUSTER_DEPTH": (2, 8),
    "CLUSTER_DECAY": (0.5, 0.9),
    "LINK_WEIGHT": (1, 2),
}
Setting = dict[str, float]


class Corpus(NamedTuple):
    lines: list[dict[str, Any]]
    records: list[Evidence]
    gold: list[Evidence]


class Trial(NamedTuple):
    # For each corpus, each document's.
    marks: list[list[Marks]]

    def merit(self, left_out: int | None = None) -> float:
        kept = ([m for n, m in enumerate(marks) if n % FOLDS != left_out] for marks in self.marks)
        return float(np.mean([measures(marks)[[1, 3]] for marks in kept]))


def whole_and_short(source: Path, gold_source: Path | None = None) -> list[Corpus]:
    lines, records = list(read_lines(source)), read_records(source)
    gold = read_gold_records(gold_source) if gold_source else []
    add_machine(records, gold)
    short = [replace(r, judgments=[j for js in r.by_markable() for j in js[:2]]) for r in records]
    return [Corpus(lines, heard, gold) for heard in (records, short)]


def try_out(setting: Setting, corpora: list[Corpus]) -> Trial:
    marks, errors = [], []
    with ExitStack() as stack:
        for module in (fitting, model, polls, table):
            stack.enter_context(
                patch.dict(vars(module), {k: v for k, v in setting.items() if k in vars(module)})
            )
        for lines, records, gold in corpora:
            outcomes = replay(records, gold, METHODS["entity"], None)
            marks.append(marked(lines, outcomes))
            errors.append(calibration_error(*confidences(marks[-1], outcomes)))
    trial = Trial(marks)
    print(f"{setting or 'defaults'}: merit {trial.merit():.2f}, ECE {max(errors):.3f}", flush=True)
    return trial


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="RECORDS[,GOLD_RECORDS]")
    files = parser.parse_args().corpora
    corpora = [each for pair in files for each in whole_and_short(*map(Path, pair.split(",")))]
    defaults = try_out({}, corpora)
    trials = {
        name: {value: try_out({name: value}, corpora) for value in values}
        for name, values in ALTERNATIVES.items()
    }
    by_fold = []
    for fold in range(FOLDS):
        chosen = {}
        for name, by_value in trials.items():
            merit, value = max((trial.merit(fold), value) for value, trial in by_value.items())
            if merit > defaults.merit(fold):
                chosen[name] = value
        by_fold.append(try_out(chosen, corpora))
    held_out = [
        [by_fold[n % FOLDS].marks[corpus][n] for n in range(len(marks))]
        for corpus, marks in enumerate(defaults.marks)
    ]
    print(f"Cross-validated merit: {Trial(held_out).merit():.2f}")


if __name__ == "__main__":
    main()
