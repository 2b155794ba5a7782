"""Decides one document with the project's aggregator, and stores the outcome."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from anaphora.aggregation import Reliability, Verdict
from anaphora.evidence import Act, Judgment
from anaphora.labels import Entities, Label
from corpus.evidence import Dossier, load_dossier
from corpus.models import Consensus, Document
from corpus.reliability import WRITE_BATCH, load_reliability, method_of

_FIELDS = (
    "status",
    "label",
    "entity",
    "confidence",
    "distribution",
    "is_ambiguous",
    "backing",
    "judgment_count",
    "is_audited",
)


@dataclass(slots=True)
class Decision:
    """Each list has an item for each of the layout's markables."""

    dossier: Dossier
    reliability: Reliability
    judgments: list[list[Judgment]]
    verdicts: list[Verdict]
    entities: Entities


def decide(document: Document) -> Decision:
    dossier = load_dossier(document)
    evidence = dossier.evidence
    reliability = load_reliability(document.project, {j.player for j in evidence.judgments})
    verdicts = method_of(document.project).decide(evidence, reliability)
    entities = Entities([verdict.label for verdict in verdicts])
    return Decision(dossier, reliability, evidence.by_markable(), verdicts, entities)


def backing(decision: Decision, index: int, label: Label) -> Consensus.Backing:
    evidence, agree = decision.dossier.evidence, decision.entities.agree
    if index in evidence.known:
        return Consensus.Backing.CURATOR
    judgments = decision.judgments[index]
    by_people = any(j.act is not Act.DISAGREE and agree(j.label, label) for j in judgments)
    guesses = evidence.machine[index] if evidence.machine else None
    if not by_people:
        return Consensus.Backing.MACHINE
    if not guesses:
        return Consensus.Backing.PEOPLE
    by_machine = agree(max(guesses, key=guesses.__getitem__), label)
    return Consensus.Backing.BOTH if by_machine else Consensus.Backing.PEOPLE


def store_consensus(
    document: Document, decision: Decision, statuses: Sequence[str], audited: Container[int] = ()
) -> None:
    """Writes only the rows that differ, in batches short enough not to hold up play."""
    layout = decision.dossier.layout
    wanted = {
        layout.id_at(index): (statuses[index], *_outcome(decision, index, label), index in audited)
        for index, verdict in enumerate(decision.verdicts)
        if (label := verdict.label) is not None
    }
    rows = Consensus.objects.filter(document=document)
    stored = {row[0]: row[1:] for row in rows.values_list("markable_id", *_FIELDS)}
    changed = [
        Consensus(markable_id=pk, document=document, **dict(zip(_FIELDS, values, strict=True)))
        for pk, values in wanted.items()
        if stored.get(pk) != values
    ]
    for first in range(0, len(changed), WRITE_BATCH):
        Consensus.objects.bulk_create(
            changed[first : first + WRITE_BATCH],
            update_conflicts=True,
            unique_fields=["markable"],
            update_fields=_FIELDS,
        )
    if gone := stored.keys() - wanted.keys():
        rows.filter(markable_id__in=gone).delete()
    _store_counts(document, decision, statuses)


def _outcome(decision: Decision, index: int, label: Label) -> tuple[Any, ...]:
    layout, verdict = decision.dossier.layout, decision.verdicts[index]
    # Rounded, so that the last decimal's wobble does not rewrite every row.
    distribution = {
        layout.write(option): rounded
        for option, probability in verdict.distribution.items()
        if (rounded := round(probability, 3)) or option == label
    }
    return (
        layout.write(label),
        layout.numbers[decision.entities.chains[index]] if label.refers else None,
        round(verdict.confidence, 3),
        distribution,
        bool(verdict.ambiguous),
        backing(decision, index, label),
        len(decision.judgments[index]),
    )


def _store_counts(document: Document, decision: Decision, statuses: Sequence[str]) -> None:
    complete = sum(status == Consensus.Status.COMPLETE for status in statuses)
    sizes = Counter(decision.entities.chains)
    finished = complete == len(statuses)
    Document.objects.filter(pk=document.pk).update(
        markable_count=len(statuses),
        complete_count=complete,
        non_singleton_count=sum(size for size in sizes.values() if size > 1),
        judgment_count=len(decision.dossier.evidence.judgments),
        completed_at=(document.completed_at or timezone.now()) if finished else None,
    )
