"""Writes brat standoff: the text, and its spans and relations."""

from __future__ import annotations

import re

from anaphora.documents import Span
from anaphora.formats import placing
from anaphora.formats.records import Record
from anaphora.formats.report import Loss, Report
from anaphora.labels import Kind

_TYPES = {Kind.PR: "Predicative", Kind.NR: "NonReferring"}

CONFIGURATION = """[entities]
Mention
Predicative
NonReferring
Unjudged

[relations]
Coreference Arg1:<ENTITY>, Arg2:<ENTITY>
Predicate Arg1:<ENTITY>, Arg2:<ENTITY>
SplitAntecedent Arg1:<ENTITY>, Arg2:<ENTITY>
<OVERLAP> Arg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>

[events]

[attributes]
Source Arg:<ENTITY>, Value:curator|people|both|machine
Status Arg:<ENTITY>, Value:open|exhausted|undecided|complete|machine
"""


def write(record: Record, report: Report) -> dict[str, str]:
    """The files' contents, by suffix."""
    document = record.document
    placing.count_the_rest(record, report, held=(Loss.SPLIT,))
    spans, relations, attributes = [], [], []
    written: set[int] = set()
    latest: dict[int | None, int] = {}
    for index, markable in enumerate(document.markables):
        label = markable.label
        pieces = [
            line.span()
            for start, end in markable.parts or [Span(markable.start, markable.end)]
            for line in re.compile(r"\S(?:[^\r\n]*\S)?").finditer(document.text, start, end)
        ]
        if not pieces or markable.extras.get("added"):
            report.lose(Loss.NON_REFERRING if pieces else Loss.ZERO)
            continue
        kind = _TYPES.get(label.kind, "Mention") if label else "Mention"
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        words = " ".join(document.text[start:end] for start, end in pieces)
        spans.append(
            f"T{index + 1}\t{kind if record.source_of(index) else 'Unjudged'} {offsets}\t{words}"
        )
        if markable.entity in latest:
            relations.append(("Coreference", index, latest[markable.entity]))
        if label and label.kind is Kind.PR:
            relations += [("Predicate", index, a) for a in label.antecedents if a in written]
            report.lose(Loss.SUBJECT, not written.issuperset(label.antecedents))
        if parts := markable.extras.get("split"):
            relations += [("SplitAntecedent", index, latest[p]) for p in parts if p in latest]
            report.lose(Loss.SPLIT, not all(part in latest for part in parts))
        if standing := record.standings.get(index):
            attributes += [f"Source T{index + 1} {standing.source}"]
            attributes += [f"Status T{index + 1} {standing.status}"]
        if markable.entity is not None:
            latest[markable.entity] = index
        written.add(index)
    placing.note_caveats(record, written, report)
    lines = [
        *spans,
        *(
            f"R{number}\t{kind} Arg1:T{source + 1} Arg2:T{target + 1}"
            for number, (kind, source, target) in enumerate(relations, 1)
        ),
        *(f"A{number}\t{attribute}" for number, attribute in enumerate(attributes, 1)),
    ]
    return {".txt": document.text, ".ann": "".join(line + "\n" for line in lines)}
