"""Replay records as evidence. Only `read_gold_records` looks at the experts' labels."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from anaphora.documents import Document, Markable, Span
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import parse_label


def read_records(path: Path) -> list[Evidence]:
    return [_evidence(record) for record in read_lines(path)]


def read_gold_records(path: Path) -> list[Evidence]:
    """Gold documents: the experts' first label for each markable is known."""
    documents = []
    for record in read_lines(path):
        evidence = _evidence(record)
        evidence.known = {m: parse_label(gold[0]) for m, gold in enumerate(record["gold"]) if gold}
        documents.append(evidence)
    return documents


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    with Path(path).open(encoding="utf-8-sig") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _evidence(record: dict[str, Any]) -> Evidence:
    words = [word for sentence in record["sentences"] for word in sentence]
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    tokens = [Span(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
    document = Document(
        name=record["id"],
        text=" ".join(words),
        tokens=tokens,
        sentence_starts=list(accumulate(map(len, record["sentences"]), initial=0))[:-1],
        markables=[Markable(tokens[a].start, tokens[b - 1].end) for a, b in record["markables"]],
    )
    judgments = [
        Judgment(markable, player, Act(act), parse_label(label))
        for markable, player, act, label in record["judgments"]
    ]
    return Evidence(document, judgments)
