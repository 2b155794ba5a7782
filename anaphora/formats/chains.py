"""Settles which chain each markable is exported in."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from anaphora.documents import Markable
from anaphora.formats.gold import place_extras
from anaphora.formats.placing import count_attributes
from anaphora.formats.records import Record
from anaphora.formats.report import Caveat, Loss, Report
from anaphora.labels import Kind, close_chains


def with_chains(record: Record) -> Record:
    """Gold keeps its source's chains until someone relabels it. Otherwise links close."""
    if _source_chains_hold(record):
        return record
    return _rechained(record, _chained(record.document.markables))


def for_export(record: Record, report: Report, with_machine: bool) -> Record:
    """The record with its chains, and the machine's guesses only `with_machine`.

    Chains close over the guesses either way, so leaving them out never parts judged markables.
    A label that the policy has left to the machine is the corpus's, and always stays.
    """
    markables = record.document.markables
    guesses = {
        index
        for index, standing in record.standings.items()
        if standing.is_guess and standing.status != "machine" and not with_machine
    }
    if not guesses and _source_chains_hold(record):
        return record
    report.lose(Loss.BRIDGE, sum(len(m.extras.get("bridges", ())) for m in markables))
    report.lose(Loss.ATTRIBUTES, count_attributes(markables))
    report.lose(Loss.MACHINE, len(guesses))
    chained = _chained(markables, guesses)
    report.warn(Caveat.JOIN, _joins_by_guesses(chained) if guesses else 0)
    standings = {index: s for index, s in record.standings.items() if index not in guesses}
    return replace(_rechained(record, chained), standings=standings)


def with_predicatives(record: Record) -> Record:
    """Each predicative joins the chain of what it describes, as in AnCora and GUM."""
    markables = list(record.document.markables)
    unused = count(1 + max((m.entity or 0 for m in markables), default=0))
    for index, markable in enumerate(markables):
        label = markable.label
        if markable.entity is None and label and label.kind is Kind.PR and label.antecedents:
            subject = label.antecedents[0]
            if markables[subject].entity is None:
                markables[subject] = replace(markables[subject], entity=next(unused))
            markables[index] = replace(markable, entity=markables[subject].entity)
    return replace(record, document=replace(record.document, markables=markables))


def as_gold(record: Record) -> list[Markable]:
    """The markables with only what a person or the source has said of them."""
    markables = record.document.markables
    if not record.is_by_crowd:
        return markables
    unbacked = [i for i in range(len(markables)) if record.source_of(i) in (None, "machine")]
    gold = [replace(markable, entity=None) for markable in markables] if unbacked else markables
    for index in unbacked:
        gold[index].label = None
    return gold


def _rechained(record: Record, markables: list[Markable]) -> Record:
    document = replace(record.document, markables=markables)
    return replace(record, document=document, chains_follow_labels=True)


def _source_chains_hold(record: Record) -> bool:
    if record.catalogue.role == "work":
        return False
    markables = record.document.markables
    begun = set()
    for index, markable in enumerate(markables):
        label = markable.label
        if label is None:
            continue
        if not label.refers:
            # A source may keep such a mention in its chain. A ruling takes it out.
            if index in record.standings and markable.entity is not None:
                return False
            continue
        if markable.entity is None:
            return False
        if label.link is not None:
            if markables[label.link].entity != markable.entity:
                return False
        elif markable.entity in begun or (label.antecedents and not markable.extras.get("split")):
            return False
        begun.add(markable.entity)
    return True


def _chained(markables: Sequence[Markable], withheld: Collection[int] = ()) -> list[Markable]:
    chains = close_chains([markable.label for markable in markables])
    labels = [None if i in withheld else markable.label for i, markable in enumerate(markables)]
    members = {index for index, label in enumerate(labels) if label and label.refers}
    members.update(a for x in labels if x and x.kind is Kind.DO for a in x.antecedents)
    entities = {chains[index] for index in members}
    chained = []
    for index, (markable, label) in enumerate(zip(markables, labels, strict=True)):
        extras = place_extras(markable) if markable.extras else {}
        if markable.extras.get("added") and label and not label.refers:
            extras["added"] = True
        if label and label.kind is Kind.DO and label.link is None:
            extras["split"] = list(dict.fromkeys(chains[a] for a in label.antecedents))
        # A link may reach a markable that does not refer by way of a withheld guess.
        in_chain = index in members or (label is not None and chains[index] in entities)
        entity = chains[index] if in_chain else None
        chained.append(replace(markable, label=label, entity=entity, extras=extras))
    return chained


def _joins_by_guesses(chained: Sequence[Markable]) -> int:
    """How many more chains there would be if only the labels that are left had closed them."""
    pieces = close_chains([markable.label for markable in chained])
    entities = {
        piece: markable.entity
        for piece, markable in zip(pieces, chained, strict=True)
        if markable.entity is not None
    }
    return len(entities) - len(set(entities.values()))
