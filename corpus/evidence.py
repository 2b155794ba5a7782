"""Loads a document's judgments from the database as `anaphora`'s `Evidence`."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from anaphora.evidence import Act, Distribution, Evidence, Judgment, View
from anaphora.labels import Label
from corpus.annotators.links import WholeChains
from corpus.gold import answered_on_loan
from corpus.layout import Layout, layout_of, load_layout
from corpus.models import (
    FLATTERS_MACHINES,
    Document,
    Exclusion,
    Prediction,
    Project,
    Ruling,
    Submission,
    Trust,
)
from corpus.trust import is_set_aside, trust_level
from database.prepared import Rows, prepared

_ACTS = {act.value: act for act in Act}
_TRUSTED = Trust.Level.TRUSTED.value


@dataclass(slots=True)
class LoadedEvidence:
    """One document's evidence, with what is needed to trace it back to the records."""

    layout: Layout
    evidence: Evidence
    # The rows behind each of `evidence.judgments`, in the order of the first.
    judgment_ids: list[int]
    submission_ids: list[int]


def counted_submissions(project: Project | int) -> QuerySet[Submission]:
    """The submissions that count. Those in training do not, since they came with feedback."""
    excluded = Exclusion.objects.filter(project=project, undone_at=None).values("player")
    return (
        Submission.objects.filter(project=project, take_back=None)
        .exclude(purpose=Submission.Purpose.TRAINING)
        .exclude(player__in=excluded)
        .exclude(is_set_aside())
    )


def load_evidence(document: Document, project: Project | None = None) -> LoadedEvidence:
    """For borrowed gold, pass the borrowing `project`."""
    return _load(layout_of(document), project or document.project)


def project_evidence(project: Project) -> Iterator[LoadedEvidence]:
    """Every document that the project's players have judged, gold too, one at a time.

    Its own gold comes as soon as a machine has judged it, unless it would flatter the machine.
    """
    ready = Document.objects.filter(is_ready=True)
    own = Q(project=project) & (Q(judgment_count__gt=0) | ~Q(role=Document.Role.WORK))
    lent = answered_on_loan(project)
    fair = Q(project=project) & ~Q(role=Document.Role.WORK) & ~FLATTERS_MACHINES
    documents = ready.filter(own | lent).annotate(tests_machines=fair).order_by("pk")
    for document_id, tests_machines in documents.values_list("pk", "tests_machines"):
        loaded = _load(load_layout(document_id), project)
        if loaded.evidence.judgments or (tests_machines and loaded.evidence.machine):
            yield loaded


def _load(layout: Layout, project: Project) -> LoadedEvidence:
    evidence = Evidence(layout.document, [], known_labels(layout), machine_judgments(layout))
    loaded = LoadedEvidence(layout, evidence, [], [])
    add_judgments(loaded, _document_rows(project.pk, layout.document_id))
    return loaded


def judgment_rows(submissions: QuerySet[Submission]) -> Rows:
    """What `add_judgments` takes. A submission with no judgments has a row too."""
    columns = ("judgments__id", "judgments__markable", "judgments__label", "judgments__act")
    return submissions.annotate(level=trust_level()).values_list(
        *columns, "player_id", "pk", "level"
    )


@prepared
def _document_rows(project_id: int, document_id: int) -> Rows:
    return judgment_rows(counted_submissions(project_id).filter(document=document_id))


def add_judgments(loaded: LoadedEvidence, found: list[tuple[Any, ...]]) -> bool:
    """Add the judgments that are new. Returns False if a row was a skip, a flag or a fix."""
    layout, ids, judgments = loaded.layout, loaded.judgment_ids, loaded.evidence.judgments
    rows = sorted(row for row in found if row[0] is not None)
    views = _views(layout, {row[5] for row in rows if row[3] == Act.GROUP})
    chains = WholeChains(layout, ((row[5], *row[1:3]) for row in rows if row[3] == Act.GROUP))

    for judgment_id, markable_id, stored, act, player, submission_id, level in rows:
        index, at = layout.judged_as.get(markable_id), bisect(ids, judgment_id)
        is_new = not at or ids[at - 1] != judgment_id
        if is_new and index is not None and (label := chains.read(submission_id, stored, index)):
            view = views.get(submission_id)
            judgments.insert(at, Judgment(index, player, _ACTS[act], label, view))
            ids.insert(at, judgment_id)
            loaded.submission_ids.insert(at, submission_id)
            if level != _TRUSTED:
                loaded.evidence.unproven.add((index, player))
                if level == Trust.Level.DOUBTED:
                    loaded.evidence.doubted.add((index, player))
    return len(rows) == len(found)


def _views(layout: Layout, submission_ids: set[int]) -> dict[int, View]:
    if not submission_ids:
        return {}
    passages = Submission.objects.filter(pk__in=submission_ids).values_list(
        "pk", "window_start", "cast"
    )
    return {
        pk: View(
            first=layout.starting_in(start, start).start,
            cast=frozenset(layout.indices[n] for n in cast or () if n in layout.indices),
        )
        for pk, start, cast in passages
    }


def known_labels(layout: Layout) -> dict[int, Label]:
    markables = layout.document.markables
    known = {index: m.label for index, m in enumerate(markables) if m.label is not None}
    rulings = Ruling.objects.filter(document_id=layout.document_id, undone_at=None).order_by("pk")
    for number, stored in rulings.values_list("markable__number", "label"):
        index = layout.indices.get(number)
        if index is not None and (label := layout.read(stored, index)) is not None:
            known[index] = label
    return known


def machine_judgments(layout: Layout) -> list[Distribution] | None:
    """What the machine judges say, as one voice."""
    found = _heard_distributions(layout.document_id)
    return read_distributions(layout, found[0][0]) if found else None


@prepared
def _heard_distributions(document_id: int) -> Rows:
    return Prediction.heard(document_id).values_list("distributions")


def read_distributions(layout: Layout, stored: dict[str, dict[str, float]]) -> list[Distribution]:
    """A markable that the judge passed over, or that was added since, has an empty one."""
    machine: list[Distribution] = [{} for _ in layout.numbers]
    for number, distribution in stored.items():
        if (index := layout.indices.get(int(number))) is not None:
            machine[index] = read_distribution(layout, distribution, index)
    return machine


def read_distribution(layout: Layout, stored: dict[str, float], index: int) -> Distribution:
    return {
        label: probability
        for written, probability in stored.items()
        if (label := layout.read(written, index)) is not None
    }
