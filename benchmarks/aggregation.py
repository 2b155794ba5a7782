"""CPU time and memory of aggregation on a CSV file of judgments.

python -m benchmarks.aggregation JUDGMENTS.csv [--crowd-kit PYTHON] [--methods]

PYTHON is an interpreter that has Crowd-Kit, whose Dawid-Skene gets one label for each kind of
answer: with a label for each antecedent, its confusion matrices would not fit in memory.
"""

from __future__ import annotations

import argparse
import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

from anaphora.aggregation import METHODS, Reliability
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import NEW, Kind, Label

CROWD_KIT = """
import sys, pandas
from crowdkit.aggregation import DawidSkene
table = pandas.read_csv(sys.argv[1], usecols=["mention_id", "annotator_id", "annotation"])
table.columns = ["task", "worker", "label"]
table["label"] = table["label"].str[:2]
DawidSkene().fit_predict_proba(table).to_csv(sys.argv[2])
"""


def time_command(name: str, *command: str | Path) -> None:
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{name:28}{seconds:8.1f} s {megabytes:7,.0f} MB", "(failed)" if status else "")


def documents(source: Path, size: int) -> Iterator[Evidence]:
    """Cuts a file whose mentions are ne1, ne2... into documents of `size` markables."""
    text = "".join(f"w{number % 997:03} " for number in range(size))
    document = Document("", text, markables=[Markable(5 * m, 5 * m + 4) for m in range(size)])
    with source.open(encoding="utf-8") as lines:
        rows = islice(csv.reader(lines), 1, None)
        for number, group in groupby(rows, lambda row: int(row[0][2:]) // size):
            first, judgments = number * size, []
            for mention, player, _, written in group:
                antecedents = (int(written[5:-1]) - first,) if written[3:-1] else ()
                label = Label(Kind(written[:2]), antecedents)
                label = label if min(antecedents, default=0) >= 0 else NEW
                judgments.append(Judgment(int(mention[2:]) - first, player, Act.ANNOTATE, label))
            yield Evidence(document, judgments)


def time_methods(source: Path) -> None:
    started = time.process_time()
    judgments = sum(len(evidence.judgments) for evidence in documents(source, 500))
    reading = time.process_time() - started
    book = next(documents(source, 4_000))
    for name, method in METHODS.items():
        started = time.process_time()
        reliability: Reliability = method.fit(documents(source, 500))
        fitted = time.process_time()
        method.decide(book, reliability)
        fitting = fitted - started - (reading if reliability.players else 0)
        print(
            f"{name}: fit {judgments:,} judgments in {fitting:.1f} s, reading apart; "
            f"decide {len(book.judgments):,} in {time.process_time() - fitted:.2f} s; "
            f"peak so far {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments", type=Path)
    parser.add_argument("--crowd-kit", type=Path, metavar="PYTHON")
    parser.add_argument("--methods", action="store_true", help="time each method's fit and decide")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source, out = options.judgments, Path(folder, "posteriors.csv")
        command = ("manage.py", "aggregate", source, "--method", "mpa", "--out", out)
        time_command("aggregate --method mpa", sys.executable, *command)
        if options.crowd_kit:
            time_command("Crowd-Kit's Dawid-Skene", options.crowd_kit, "-c", CROWD_KIT, source, out)
    if options.methods:
        time_methods(options.judgments)


if __name__ == "__main__":
    main()
