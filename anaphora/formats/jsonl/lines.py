"""Our own format, which can hold everything: a line of JSON for each document.

Labels name markables by their index in `markables`, which `retired` continues.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from anaphora.documents import Document, Markable, Span, Turn
from anaphora.formats import records
from anaphora.formats.chains import with_chains
from anaphora.formats.comments import has_comments
from anaphora.formats.errors import Malformed
from anaphora.formats.json_objects import pass_over_keys
from anaphora.formats.jsonl.checks import check_record
from anaphora.formats.lines import json_lines, numbered_lines
from anaphora.formats.placing import note_caveats
from anaphora.formats.records import Natural, Probability, Record, Retired, Standing, WrittenLabel
from anaphora.formats.report import Caveat, Report
from anaphora.formats.source import Source
from anaphora.labels import parse_label

FORMAT = "red-thread/1"
# How every line that we write begins.
SIGNATURE = b'{"format":"%s"' % FORMAT.encode()

Pair = tuple[Natural, Natural]


class _Markable(Struct, gc=False):
    start: Natural
    end: Natural
    label: WrittenLabel | None = None
    source: records.Source | None = None
    confidence: Probability | None = None
    distribution: dict[WrittenLabel, Probability] = {}
    complete: bool = False
    status: records.Status | None = None
    ambiguous: bool = False
    entity: Natural | None = None
    head: Pair | None = None
    parts: list[Pair] = []
    judgments: list[records.Judgment] = []
    details: _Details | None = None


class _Details(Struct, omit_defaults=True, gc=False):
    """What few markables have, and few readers want."""

    explanation: Annotated[str, Meta(max_length=500)] = ""
    doubtful: bool = False
    audited: bool = False
    outranked_gold: WrittenLabel | None = None
    source_entity: Natural | None = None
    successor: Natural | None = None
    passes_on_judgments: bool = True
    extras: dict[str, Any] = {}


class _Line(Struct, kw_only=True):
    format: str = FORMAT
    name: str = ""
    title: str = ""
    language: Annotated[str, Meta(max_length=20)] = ""
    genre: str = ""
    catalogue: records.Catalogue = msgspec.field(default_factory=records.Catalogue)
    text: str
    tokens: list[Pair] = []
    sentence_starts: list[Natural] = []
    turns: list[tuple[Natural, Natural, str]] = []
    markables: list[_Markable] = []
    retired: list[_Markable] = []
    simulated_players: list[records.Pseudonym] = []
    submissions: list[records.Submission] = []
    edits: list[records.Edit] = []
    rulings: list[records.Ruling] = []
    exclusions: list[records.Exclusion] = []
    prediction: records.Prediction | None = None
    judges: dict[records.JudgeName, records.Prediction] = {}
    extras: dict[str, Any] = {}


def write(stream: Iterable[Record], report: Report) -> Iterator[str]:
    for record in stream:
        document = record.document
        closed = with_chains(record)
        chained = closed.document.markables
        note_caveats(closed, range(len(chained)), report)
        report.warn(Caveat.COMMENTS, has_comments(record))
        line = _Line(
            name=document.name,
            title=document.title,
            language=document.language,
            genre=document.genre,
            catalogue=record.catalogue,
            text=document.text,
            tokens=list(document.tokens),
            sentence_starts=document.sentence_starts,
            turns=list(document.turns),
            markables=[_live(record, index, m.entity) for index, m in enumerate(chained)],
            retired=[_retired(record, *pair) for pair in enumerate(record.retired, len(chained))],
            simulated_players=sorted(record.simulated),
            submissions=record.submissions,
            edits=record.edits,
            rulings=record.rulings,
            exclusions=record.exclusions,
            prediction=record.prediction,
            judges=record.judges,
            extras=document.extras,
        )
        yield msgspec.json.encode(line).decode() + "\n"


def _written(record: Record, index: int, markable: Markable, **details: Any) -> _Markable:
    rare = _Details(markable.explanation, markable.doubtful, extras=markable.extras, **details)
    return _Markable(
        markable.start,
        markable.end,
        label=str(markable.label) if markable.label else None,
        entity=markable.entity,
        head=markable.head,
        parts=list(markable.parts),
        judgments=record.judgments.get(index, []),
        details=None if rare == _Details() else rare,
    )


def _live(record: Record, index: int, entity: int | None) -> _Markable:
    markable = record.document.markables[index]
    standing = record.standings.get(index) or Standing()
    written = _written(
        record,
        index,
        markable,
        audited=standing.audited,
        outranked_gold=standing.outranked_gold,
        source_entity=None if markable.entity == entity else markable.entity,
    )
    written.entity = entity
    if written.label:
        written.source, written.status = standing.source, standing.status
        written.confidence, written.ambiguous = standing.confidence, standing.ambiguous
        written.distribution = standing.distribution or {written.label: standing.confidence}
        written.complete = standing.is_complete
    return written


def _retired(record: Record, index: int, retired: Retired) -> _Markable:
    markable, successor, passes_on = retired
    return _written(record, index, markable, successor=successor, passes_on_judgments=passes_on)


def read(source: Source) -> Iterator[Record]:
    if source.head.startswith(SIGNATURE):
        # Our own exports are read a line at a time, so that a corpus of any size can come back.
        lines = source.stream()
    else:
        lines = numbered_lines(source.text)
        _pass_over_unknown_keys(source)
    for number, line in json_lines(lines, _Line):
        try:
            record = _record(line, source.stem)
            check_record(record)
        except ValueError as error:
            raise Malformed(str(error)[:300], number) from None
        yield record


def _pass_over_unknown_keys(source: Source) -> None:
    for _, found in json_lines(numbered_lines(source.text), dict[str, Any]):
        pass_over_keys(found, _Line.__struct_fields__, source.account)
        markables = found.get("markables")
        for markable in markables if isinstance(markables, list) else ():
            if isinstance(markable, dict):
                pass_over_keys(markable, _Markable.__struct_fields__, source.account)


def _record(line: _Line, name: str) -> Record:
    if line.format != FORMAT:
        raise ValueError(f"this is not in the format {FORMAT}")
    document = Document(
        name=line.name or name,
        title=line.title,
        text=line.text,
        tokens=list(map(Span._make, line.tokens)),
        sentence_starts=line.sentence_starts,
        turns=list(map(Turn._make, line.turns)),
        markables=list(map(_markable, line.markables)),
        language=line.language,
        genre=line.genre,
        extras=line.extras,
    )
    record = Record(
        document,
        judgments={
            i: m.judgments for i, m in enumerate(line.markables + line.retired) if m.judgments
        },
        submissions=line.submissions,
        simulated=set(line.simulated_players),
        edits=line.edits,
        rulings=line.rulings,
        exclusions=line.exclusions,
        prediction=line.prediction,
        judges=line.judges,
        catalogue=line.catalogue,
    )
    for index, written in enumerate(line.markables):
        if written.label and written.source not in (None, "gold"):
            record.standings[index] = _standing(written)
    for written in line.retired:
        details = written.details or _Details()
        retired = Retired(_markable(written), details.successor, details.passes_on_judgments)
        record.retired.append(retired)
    return record


def _markable(written: _Markable) -> Markable:
    details = written.details or _Details()
    return Markable(
        written.start,
        written.end,
        head=Span(*written.head) if written.head else None,
        parts=tuple(map(Span._make, written.parts)),
        label=parse_label(written.label) if written.label else None,
        entity=written.entity if details.source_entity is None else details.source_entity,
        explanation=details.explanation,
        doubtful=details.doubtful,
        extras=details.extras,
    )


def _standing(written: _Markable) -> Standing:
    details = written.details or _Details()
    return Standing(
        source=written.source or "gold",
        status=written.status or ("complete" if written.complete else "open"),
        confidence=1.0 if written.confidence is None else written.confidence,
        distribution=written.distribution,
        ambiguous=written.ambiguous,
        audited=details.audited,
        judgment_count=sum(j.counted and j.label is not None for j in written.judgments),
        outranked_gold=details.outranked_gold,
    )
