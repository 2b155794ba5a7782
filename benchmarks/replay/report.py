"""Quality against judgments for replay records, with intervals, calibration and a plot."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from anaphora.aggregation import METHODS, ThresholdVote
from anaphora.aggregation.routing import Rule
from anaphora.evidence import Evidence
from anaphora.labels import parse_label
from benchmarks.replay.predictions import add_machine_options, give_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.run import POLICIES, Outcome, is_passage, replay
from benchmarks.replay.scoring import (
    MEASURES,
    Marks,
    calibration_error,
    lead_interval,
    mark,
    measures,
)

LEVELS = {"adaptive": (0.5, 0.75, 0.85, 0.95), "doubts": (0.6, 0.75, 0.8, 0.9)}
FOLDS, MOST_JUDGMENTS = 5, 1.5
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
    curves: dict[str, dict[str, list[float]]],
    points: dict[str, np.ndarray],
    title: str,
    target: Path,
) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    figure.suptitle(title)
    for column, axes in enumerate(figure.subplots(1, 3), start=1):
        for name, by_setting in curves.items():
            curve, default = np.array(sorted(by_setting.values())), by_setting["default"]
            (line,) = axes.plot(curve[:, 0], curve[:, column], marker=".", label=name)
            axes.plot(default[0], default[column], "*", color=line.get_color(), markersize=12)
        for (name, point), marker in zip(points.items(), "s^", strict=False):
            axes.plot(point[0], point[column], marker, color="black", label=name, markersize=8)
        axes.set(xlabel="judgments a markable", ylabel=MEASURES[column])
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(target, dpi=100)


def cross_validated(trials: dict[str, list[Marks]]) -> str:
    """Each fold of documents takes the setting that does best on the others, within the cost."""

    def merit(setting: str, fold: int) -> tuple[bool, float]:
        others = [marks for n, marks in enumerate(trials[setting]) if n % FOLDS != fold]
        judgments, accuracy, _, conll = measures(others)
        return judgments <= MOST_JUDGMENTS, accuracy + conll

    chosen = [max(trials, key=partial(merit, fold=fold)) for fold in range(FOLDS)]
    held_out = [trials[chosen[n % FOLDS]][n] for n in range(len(trials[chosen[0]]))]
    return f"folds chose {', '.join(chosen)}; held out: {measures(held_out).round(2)}"


def _rules(policy: str, with_levels: bool) -> dict[str, Rule | None]:
    default = POLICIES[policy]
    levels = LEVELS[policy] if with_levels else ()
    rules: dict[str, Rule | None] = {f"level {c}": replace(default, confidence=c) for c in levels}
    return rules | {"default": default} | ({"all": None} if policy == "adaptive" else {})


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay.report", description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--gold", type=Path, metavar="GOLD_RECORDS")
    parser.add_argument(
        "--plot",
        type=Path,
        metavar="FILE.png",
        help="also vary the level; FILE.json keeps the curves, so that one can be added later",
    )
    parser.add_argument("--policy", choices=POLICIES, default="adaptive")
    parser.add_argument("--no-resolver", action="store_true")
    parser.add_argument("--name", help="of the curve")
    add_machine_options(parser)
    return parser.parse_args()


def main() -> None:
    options = _options()
    lines, records = list(read_lines(options.records)), read_records(options.records)
    gold = read_gold_records(options.gold) if options.gold else []
    rivals = baselines(lines, records)
    points = {name: measures(marks) for name, marks in rivals.items()}
    for name, point in points.items():
        print(f"{name}: {point.round(1)}")
    if not options.no_resolver:
        give_machine(records, gold, options.predictions)
    trials, to_beat = {}, list(rivals.values())[-1]
    for setting, rule in _rules(options.policy, bool(options.plot)).items():
        outcomes = replay(records, gold, METHODS["entity"], rule)
        trials[setting] = marked(lines, outcomes)
        print(describe(setting, trials[setting], to_beat, outcomes), flush=True)
    if not options.plot:
        return
    if options.policy == "doubts":
        print(cross_validated(trials))
    kept = options.plot.with_suffix(".json")
    curves = json.loads(kept.read_text(encoding="utf-8")) if kept.exists() else {}
    name = options.name or options.policy + ", no resolver" * options.no_resolver
    curves[name] = {setting: measures(m).round(2).tolist() for setting, m in trials.items()}
    kept.write_text(json.dumps(curves) + "\n", encoding="utf-8")
    plot(curves, points, options.records.stem, options.plot)


if __name__ == "__main__":
    main()
