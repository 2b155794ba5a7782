"""Quality against judgments for replay records, with intervals, calibration and a plot."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from anaphora.aggregation import METHODS, ThresholdVote
from anaphora.aggregation.routing import Rule
from anaphora.evidence import Evidence
from anaphora.labels import parse_label
from benchmarks.replay.machine import add_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.run import Outcome, is_passage, replay
from benchmarks.replay.scoring import (
    MEASURES,
    Marks,
    calibration_error,
    lead_interval,
    mark,
    measures,
)

LEVELS = (0.5, 0.75, 0.85, 0.95)
SURE = 0.95


def marked(lines: Sequence[dict[str, Any]], outcomes: Sequence[Outcome]) -> list[Marks]:
    return [
        mark(line, [verdict.label for verdict in verdicts], used)
        for line, (verdicts, used) in zip(lines, outcomes, strict=True)
    ]


def baselines(lines: list[dict[str, Any]], records: list[Evidence]) -> dict[str, list[Marks]]:
    """The last is the one to beat."""
    if is_passage(records[0]):
        votes = {f"{tau} of 5": ThresholdVote(tau) for tau in (3, 2)}
        return {name: marked(lines, replay(records, [], v, None)) for name, v in votes.items()}
    ours = replay(records, [], METHODS["mpa"], None)
    published = [
        mark(line, [parse_label(label or "DN") for label in line["published_mpa"]], outcome.used)
        for line, outcome in zip(lines, ours, strict=True)
    ]
    return {"MPA on these records": marked(lines, ours), "published MPA": published}


def confidences(marks: list[Marks], outcomes: list[Outcome]) -> np.ndarray:
    """Each scored label's confidence, and whether it is right."""
    return np.array(
        [
            (outcome.verdicts[markable].confidence, is_right)
            for outcome, document in zip(outcomes, marks, strict=True)
            for markable, is_right in document.right.items()
        ]
    ).T


def describe(name: str, marks: list[Marks], baseline: list[Marks], outcomes: list[Outcome]) -> str:
    confidence, right = confidences(marks, outcomes)
    scores = zip(MEASURES, measures(marks), lead_interval(marks, baseline), strict=True)
    sure = confidence >= SURE
    return (
        f"{name}: "
        + ", ".join(f"{m} {x:.2f} (lead {low:+.1f} to {high:+.1f})" for m, x, (low, high) in scores)
        + f"; ECE {calibration_error(confidence, right):.3f}; {sure.mean():.1%} have confidence"
        f" >= {SURE}, and {right[sure].sum() / max(sure.sum(), 1):.1%} of those are right"
    )


def plot(
    curves: dict[str, np.ndarray], points: dict[str, np.ndarray], title: str, target: Path
) -> None:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    figure.suptitle(title)
    for column, axes in enumerate(figure.subplots(1, 3), start=1):
        for name, curve in curves.items():
            axes.plot(curve[:, 0], curve[:, column], marker=".", label=name)
        for (name, point), marker in zip(points.items(), "s^*", strict=False):
            axes.plot(point[0], point[column], marker, color="black", label=name, markersize=8)
        axes.set(xlabel="judgments a markable", ylabel=MEASURES[column])
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    figure.savefig(target, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay.report", description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--gold", type=Path, metavar="GOLD_RECORDS")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="also vary the level")
    options = parser.parse_args()
    lines, records = list(read_lines(options.records)), read_records(options.records)
    gold = read_gold_records(options.gold) if options.gold else []
    rivals = baselines(lines, records)
    points = {name: measures(marks) for name, marks in rivals.items()}
    for name, point in points.items():
        print(f"{name}: {point.round(1)}")
    to_beat = list(rivals.values())[-1]
    rules = {f"level {c}": Rule(confidence=c) for c in LEVELS} if options.plot else {}
    curves = {}
    for name in ("without the resolver", "with the resolver"):
        if curves:
            add_machine(records, gold)
        scores = {}
        for setting, rule in {**rules, "default": Rule(), "all": None}.items():
            outcomes = replay(records, gold, METHODS["entity"], rule)
            marks = marked(lines, outcomes)
            scores[setting] = measures(marks)
            print(describe(f"{name}, {setting}", marks, to_beat, outcomes), flush=True)
        curves[name] = np.array(sorted(scores.values(), key=lambda score: score[0]))
    if options.plot:
        plot(curves, {**points, "default": scores["default"]}, options.records.stem, options.plot)


if __name__ == "__main__":
    main()
