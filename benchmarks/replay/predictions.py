"""Where a replay's machine comes from: the resolver, or a file of predictions made earlier."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from anaphora.evidence import Evidence
from anaphora.labels import parse_label
from benchmarks.replay.machine import add_machine
from benchmarks.replay.records import read_lines


def add_machine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--predictions",
        type=Path,
        metavar="FILE",
        help="the machine's predictions; if there is no such file, the resolver writes it",
    )


def give_machine(
    records: Sequence[Evidence],
    gold: Sequence[Evidence],
    kept: Path | None,
    weights: Path | None = None,
) -> None:
    if kept and kept.exists():
        read_predictions(kept, [*gold, *records])
        return
    add_machine(records, gold, weights)
    if kept:
        write_predictions(kept, [*gold, *records])


def write_predictions(path: Path, documents: Sequence[Evidence]) -> None:
    """A line for each document: its `id`, and for each markable the labels' probabilities."""
    with path.open("w", encoding="utf-8") as lines:
        for evidence in documents:
            written = [{str(x): float(p) for x, p in d.items()} for d in evidence.machine or ()]
            print(json.dumps({"id": evidence.document.name, "distributions": written}), file=lines)


def read_predictions(path: Path, documents: Sequence[Evidence]) -> None:
    by_name = {line["id"]: line["distributions"] for line in read_lines(path)}
    for evidence in documents:
        written = by_name.get(evidence.document.name)
        if written is None or len(written) != len(evidence.document.markables):
            raise ValueError(f"{path} has no predictions for {evidence.document.name}'s markables.")
        evidence.machine = [{parse_label(x): p for x, p in d.items()} for d in written]
