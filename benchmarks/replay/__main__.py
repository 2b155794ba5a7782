"""Run the product's aggregator and stopping rule, with its defaults, over recorded judgments."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from anaphora.aggregation import METHODS
from anaphora.labels import NEW
from anaphora.resolver.errors import EncoderUnavailable
from benchmarks.replay.predictions import add_machine_options, give_machine
from benchmarks.replay.records import read_gold_records, read_records
from benchmarks.replay.run import POLICIES, replay
from benchmarks.replay.spoiling import spoil_machine


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay", description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="PREDICTIONS")
    parser.add_argument("--gold", type=Path, metavar="GOLD_RECORDS", help="the project's gold")
    parser.add_argument("--policy", choices=POLICIES, default="adaptive")
    parser.add_argument("--all", action="store_true", help="read every judgment")
    parser.add_argument("--method", choices=METHODS, default="entity")
    parser.add_argument("--no-resolver", action="store_true")
    parser.add_argument(
        "--spoil",
        type=float,
        default=0,
        metavar="SHARE",
        help="make the machine confidently wrong on this share of the markables, but not on gold",
    )
    parser.add_argument("--weights", type=Path, help="a resolver other than the English one")
    add_machine_options(parser)
    options = parser.parse_args(argv)
    records = read_records(options.records)
    gold = read_gold_records(options.gold) if options.gold else []
    if not options.no_resolver:
        try:
            give_machine(records, gold, options.predictions, options.weights)
        except EncoderUnavailable as error:
            parser.exit(1, f"{error}\nPass --no-resolver to replay without it.\n")
    for record in records if options.spoil else ():
        spoil_machine(record, options.spoil)
    rule = None if options.all else POLICIES[options.policy]
    outcomes = replay(records, gold, METHODS[options.method], rule)
    with options.out.open("w", encoding="utf-8") as lines:
        for record, (verdicts, used) in zip(records, outcomes, strict=True):
            prediction = {
                "id": record.document.name,
                "labels": [str(verdict.label or NEW) for verdict in verdicts],
                "used": used,
                "confidence": [round(verdict.confidence, 4) for verdict in verdicts],
            }
            print(json.dumps(prediction), file=lines)


if __name__ == "__main__":
    main()
