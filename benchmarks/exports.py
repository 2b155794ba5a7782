"""CPU time and peak memory of `import_documents` and `export_corpus` on a large project.

python -m benchmarks.exports GOLD_FILE... [--tokens 1400000] [--judgments 5000000]

The files' documents are repeated up to the size, and judged by a simulated crowd. Everything
happens in a temporary data folder.
"""

from __future__ import annotations

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from anaphora.documents import Document
from anaphora.evidence import Act
from anaphora.formats import FORMATS, read_documents, without_gold, write_records
from anaphora.formats.records import Judgment, Record, Submission

PLAYERS = 20_000
PLAYERS_A_DOCUMENT = 40


def judged(documents: list[Document], tokens: int, judgments: int) -> Iterator[Record]:
    chance, now = random.Random(0), datetime.now(UTC)
    markables_a_token = sum(len(d.markables) for d in documents) / sum(
        len(d.tokens) for d in documents
    )
    each = judgments / (tokens * markables_a_token)
    for number, gold in enumerate(cycle(documents)):
        if tokens <= 0:
            return
        tokens -= len(gold.tokens)
        record = Record(replace(without_gold(gold), name=f"{gold.name}-{number}"))
        crowd = [f"player-{n:012x}" for n in chance.sample(range(PLAYERS), PLAYERS_A_DOCUMENT)]
        for index, markable in enumerate(gold.markables):
            record.judgments[index] = listed = []
            for player in chance.sample(crowd, int(each + chance.random())):
                wrong = f"DO:{chance.randrange(index)}" if index and chance.random() < 0.5 else "DN"
                label = str(markable.label or "DN") if chance.random() < 0.8 else wrong
                listed.append(Judgment(player, Act.ANNOTATE, label, len(record.submissions)))
                record.submissions.append(
                    Submission(player, "annotate", now, markable=index, duration_ms=4_000)
                )
        yield record


def measure(title: str, folder: Path, *arguments: str | Path) -> None:
    environment = {**os.environ, "GWAP_DATA_DIR": str(folder / "data")}
    # Never fill the database of a site that this shell is set up for.
    environment.pop("DATABASE_URL", None)
    environment.pop("REDIS_URL", None)
    command = [sys.executable, "manage.py", *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{title} failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
    print(f"{title:34}{seconds:7.1f} s {megabytes:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tokens", type=int, default=1_400_000)
    parser.add_argument("--judgments", type=int, default=5_000_000)
    options = parser.parse_args()
    documents = [document for path in options.files for document in read_documents(path)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, out = folder / "corpus.jsonl", folder / "out.zip"
        with source.open("wb") as file:
            records = judged(documents, options.tokens, options.judgments)
            file.writelines(write_records(records, "jsonl"))
        measure("migrate", folder, "migrate")
        measure(
            "import the files as gold", folder, "import_documents", "gold", *options.files, "--gold"
        )
        measure("import jsonl", folder, "import_documents", "large", source)
        export = "export_corpus", "large", "--out", out, "--format"
        measure("aggregate all, then export corefud", folder, *export, "corefud")
        for format in FORMATS:
            measure(f"export {format}", folder, *export, format)


if __name__ == "__main__":
    main()
