"""Cross-validates the entity model's main settings over the documents of several corpora.

python -m benchmarks.replay.settings RECORDS[,GOLD_RECORDS]...

A setting's merit is the mean of accuracy and CoNLL, over the corpora, with every judgment and with
the first two. Each fold is scored with the setting that did best on the other folds.
"""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from anaphora.aggregation import METHODS
from anaphora.aggregation.entity import model
from benchmarks.replay.machine import add_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.report import confidences, marked
from benchmarks.replay.run import replay
from benchmarks.replay.scoring import Marks, calibration_error, measures

GRID = {"SHARED_ERROR": (0.2, 0.4, 0.6), "COINCIDENCE": (0.15, 0.3, 0.45)}
FOLDS = 5
Setting = tuple[float, ...]


def trials(source: Path, gold_source: Path | None = None) -> list[dict[Setting, list[Marks]]]:
    lines, records = list(read_lines(source)), read_records(source)
    gold = read_gold_records(gold_source) if gold_source else []
    add_machine(records, gold)
    short = [replace(r, judgments=[j for js in r.by_markable() for j in js[:2]]) for r in records]
    results: list[dict[Setting, list[Marks]]] = [{}, {}]
    for setting in product(*GRID.values()):
        with patch.multiple(model, **dict(zip(GRID, setting, strict=True))):
            for result, heard in zip(results, (records, short), strict=True):
                outcomes = replay(heard, gold, METHODS["entity"], None)
                result[setting] = marked(lines, outcomes)
                error = calibration_error(*confidences(result[setting], outcomes))
                budget = "first two" if heard is short else "all"
                print(f"{source.stem}, {setting}, {budget}: ECE {error:.3f}")
    return results


def merit(runs: list[list[Marks]], left_out: int | None = None) -> float:
    kept = ([m for n, m in enumerate(marks) if n % FOLDS != left_out] for marks in runs)
    return float(np.mean([measures(marks)[[1, 3]] for marks in kept]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="RECORDS[,GOLD_RECORDS]")
    runs = [
        r for files in parser.parse_args().corpora for r in trials(*map(Path, files.split(",")))
    ]
    by_setting = {setting: [run[setting] for run in runs] for setting in runs[0]}
    chosen = [max(by_setting, key=lambda s: merit(by_setting[s], fold)) for fold in range(FOLDS)]
    for setting, marks in by_setting.items():
        named = dict(zip(GRID, setting, strict=True))
        print(f"{named}: merit {merit(marks):.2f}, chosen by {Counter(chosen)[setting]} folds")
    held_out = [[run[chosen[n % FOLDS]][n] for n in range(len(run[chosen[0]]))] for run in runs]
    print(f"Cross-validated merit: {merit(held_out):.2f}")


if __name__ == "__main__":
    main()
