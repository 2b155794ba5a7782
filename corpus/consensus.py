"""Decides one document with the project's aggregator, and stores the outcome."""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from anaphora.aggregation import Reliability, Verdict, voices
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import Entities, Label
from corpus.evidence import LoadedEvidence, load_evidence
from corpus.layout import Layout
from corpus.models import Consensus, Document
from corpus.reliability import WRITE_BATCH, load_reliability, method_of, player_reliabilities

# The columns that follow from a decision alone. The policy settles the other two.
OUTCOME_FIELDS = (
    "label",
    "entity",
    "confidence",
    "distribution",
    "is_ambiguous",
    "backing",
    "judgment_count",
)
_FIELDS = ("status", *OUTCOME_FIELDS, "is_audited")


@dataclass(slots=True)
class Decision:
    """Each list has an item for each of the layout's markables."""

    loaded: LoadedEvidence
    reliability: Reliability
    judgments: list[list[Judgment]]
    # Those of them that the verdicts rest on.
    heard: list[list[Judgment]]
    verdicts: list[Verdict]
    entities: Entities
    # The markables of which anything may have changed since the decision before, if there was one.
    revised: Collection[int]

    @property
    def layout(self) -> Layout:
        return self.loaded.layout

    @property
    def evidence(self) -> Evidence:
        return self.loaded.evidence

    def is_backed(self, index: int) -> bool:
        """By a curator, or by two independent voices of which one is a trusted person's."""
        evidence, label = self.evidence, self.verdicts[index].label
        return index in evidence.known or voices.is_backed(
            evidence,
            index,
            label,
            self.heard[index],
            self.entities,
            self.reliability.machine.is_voice,
        )


class Decider:
    """Decides a document, and again whenever judgments have been added to its evidence."""

    def __init__(self, document: Document) -> None:
        self.loaded = load_evidence(document)
        self.players = {j.player for j in self.loaded.evidence.judgments}
        self._project = document.project
        self._reliability = load_reliability(self._project, self.players)
        self._decide = method_of(self._project).follow(self.loaded.evidence.document)
        self._last: Decision | None = None

    def decide(self) -> Decision:
        evidence = self.loaded.evidence
        if newcomers := {j.player for j in evidence.judgments} - self.players:
            self.players |= newcomers
            if self._reliability.crowd:
                self._reliability.players |= player_reliabilities(self._project, newcomers)
        audible = voices.heard(evidence)
        verdicts = self._decide(audible, self._reliability)
        entities = Entities([verdict.label for verdict in verdicts])
        everything = range(len(verdicts))
        judgments = evidence.by_markable()
        heard = judgments if audible is evidence else audible.by_markable()
        decision = Decision(
            self.loaded, self._reliability, judgments, heard, verdicts, entities, everything
        )
        if self._last:
            decision.revised = _revised(self._last, decision)
        self._last = decision
        return decision


def _revised(before: Decision, after: Decision) -> set[int]:
    """Those judged or decided anew, and those whose labels now compare differently by entity."""
    indices = range(len(after.verdicts))
    revised = {
        index
        for index in indices
        if before.verdicts[index] != after.verdicts[index]
        or len(before.judgments[index]) != len(after.judgments[index])
    }
    was, now = before.entities, after.entities
    relabelled = [index for index in revised if was.labels[index] != now.labels[index]]
    if any(_names_a_group(each.labels[index]) for each in (was, now) for index in relabelled):
        return set(indices)
    if not relabelled:
        return revised
    moved = {
        i for i in indices if was.chains[i] != now.chains[i] or was.reached[i] != now.reached[i]
    }
    if not moved:
        return revised
    # A link to a group means its parts.
    if groups := {i for i, x in enumerate(now.labels) if _names_a_group(x)}:
        moved.update(i for i in indices if now.chains[i] in groups)
    machine = after.evidence.machine or [{}] * len(indices)
    for index, judgments, verdict, guesses in zip(
        indices, after.judgments, after.verdicts, machine, strict=True
    ):
        labels = (*verdict.distribution, *verdict.without.values(), *guesses)
        for label in (*labels, *[judgment.label for judgment in judgments]):
            if label and not moved.isdisjoint(label.antecedents):
                revised.add(index)
                break
    return revised | moved


def _names_a_group(label: Label | None) -> bool:
    return label is not None and len(label.antecedents) > 1


def backing(decision: Decision, index: int, label: Label) -> Consensus.Backing:
    evidence, agree = decision.evidence, decision.entities.agree
    if index in evidence.known:
        return Consensus.Backing.CURATOR
    judgments = decision.judgments[index]
    by_people = any(j.act is not Act.DISAGREE and agree(j.label, label) for j in judgments)
    if not by_people:
        return Consensus.Backing.MACHINE
    guess = voices.machine_guess(evidence, index)
    return Consensus.Backing.BOTH if guess and agree(guess, label) else Consensus.Backing.PEOPLE


def store_consensus(
    document: Document,
    decision: Decision,
    statuses: Sequence[str],
    audited: Container[int],
    indices: Collection[int],
) -> None:
    """Writes those of these markables' rows that differ, in batches that do not hold up play."""
    layout = decision.layout
    wanted = {
        layout.id_at(index): (
            statuses[index],
            *outcome_of(decision, index, label),
            index in audited,
        )
        for index in indices
        if (label := decision.verdicts[index].label) is not None
    }
    if len(indices) < min(len(statuses), WRITE_BATCH):
        rows = Consensus.objects.filter(markable__in=map(layout.id_at, indices))
    else:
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
    labelled = {layout.id_at(i) for i, label in enumerate(decision.entities.labels) if label}
    if gone := stored.keys() - labelled:
        rows.filter(markable_id__in=gone).delete()
    _store_counts(document, decision, statuses)


def outcome_of(decision: Decision, index: int, label: Label) -> tuple[Any, ...]:
    """The values of `OUTCOME_FIELDS`."""
    layout, verdict = decision.layout, decision.verdicts[index]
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
    left_to_machine = statuses.count(Consensus.Status.MACHINE)
    complete = statuses.count(Consensus.Status.COMPLETE) + left_to_machine
    sizes = Counter(decision.entities.chains)
    finished = complete == len(statuses)
    Document.objects.filter(pk=document.pk).update(
        markable_count=len(statuses),
        complete_count=complete,
        machine_count=left_to_machine,
        non_singleton_count=sum(size for size in sizes.values() if size > 1),
        judgment_count=len(decision.evidence.judgments),
        completed_at=(document.completed_at or timezone.now()) if finished else None,
    )
