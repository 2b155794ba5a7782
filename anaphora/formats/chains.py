"""Settles which chain each markable is exported in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from anaphora.documents import Markable
from anaphora.formats.gold import place_extras
from anaphora.formats.records import Record
from anaphora.formats.report import Caveat, Loss, Report
from anaphora.labels import Kind, close_chains


def with_chains(record: Record) -> Record:
    """Gold keeps its source's chains until someone relabels it. Otherwise links close."""
    markables = record.document.markables
    if _source_chains_hold(markables):
        return record
    return _with_markables(record, _chained(markables))


def without_machine_labels(record: Record, report: Report) -> Record:
    guessed = {index for index, s in record.standings.items() if s.source == "machine"}
    if not guessed:
        return record
    report.lose(Loss.MACHINE, len(guessed))
    markables = [
        replace(markable, label=None if index in guessed else markable.label, entity=None)
        for index, markable in enumerate(record.document.markables)
    ]
    standings = {index: s for index, s in record.standings.items() if index not in guessed}
    return replace(_with_markables(record, markables), standings=standings)


def note_caveats(record: Record, report: Report) -> None:
    standings = record.standings.values()
    report.warn(Caveat.MACHINE, sum(s.source == "machine" for s in standings))
    report.warn(
        Caveat.PROVISIONAL, sum(s.status != "complete" and s.source != "machine" for s in standings)
    )
    report.warn(Caveat.SIMULATED, bool(record.simulated))


def _with_markables(record: Record, markables: list[Markable]) -> Record:
    return replace(record, document=replace(record.document, markables=markables))


def _source_chains_hold(markables: Sequence[Markable]) -> bool:
    begun = set()
    for markable in markables:
        label = markable.label
        if label is None or not label.refers:
            continue
        if markable.entity is None:
            return False
        if label.link is not None:
            if markables[label.link].entity != markable.entity:
                return False
        elif markable.entity in begun or (label.antecedents and not markable.extras.get("split")):
            return False
        if markable.end > markable.start:
            begun.add(markable.entity)
    return True


def _chained(markables: Sequence[Markable]) -> list[Markable]:
    labels = [markable.label for markable in markables]
    chains = close_chains(labels)
    pointed_at = {
        a for label in labels if label and label.kind is Kind.DO for a in label.antecedents
    }
    chained = []
    for index, (markable, label) in enumerate(zip(markables, labels, strict=True)):
        extras = place_extras(markable)
        if markable.extras.get("added") and label and not label.refers:
            extras["added"] = True
        if label and label.kind is Kind.DO and label.link is None:
            extras["split"] = list(dict.fromkeys(chains[a] for a in label.antecedents))
        in_chain = index in pointed_at or (label is not None and label.refers)
        chained.append(replace(markable, entity=chains[index] if in_chain else None, extras=extras))
    return chained
