"""The one door for changes to a project or a document, other than a player's answer.

A caller says what changed, in the transaction that changes it. The tables here say which derived
data that makes stale, and this module has it worked out again.
"""

import uuid
from collections.abc import Iterable, Mapping
from enum import Enum, Flag, auto
from typing import Any

from django.db import connection, transaction

from corpus.appositions import relabel_gold
from corpus.models import Change, Document, Prediction, Project
from database.prepared import insert
from database.statements import execute
from jobs.queue import enqueue_unless_waiting

REFIT = "refit"
POOLING = "pool-judges"
BATCH = 500


class Stale(Flag):
    NOTHING = 0
    # The copy of a document's text, markables and gold that each process caches.
    LAYOUT = auto()
    # What the router works out: the consensus, the points due and the questions.
    ROUTING = auto()
    RELIABILITY = auto()
    # The machine's judgments, because another version of it is now the judge.
    JUDGE = auto()
    # What several machine judges say together.
    POOL = auto()
    # All that follows the project's rule for appositions: gold, and whatever has learnt from it.
    APPOSITIONS = auto()


class Changed(Enum):
    """Rows that belong to a document."""

    MARKABLES = auto()
    GOLD = auto()
    RULINGS = auto()
    # A flag, a take-back, an imported answer, or how much a player's answers count.
    ANSWERS = auto()
    # Answers that leave the project wholesale, or return: an excluded player's, a deleted text's.
    EXCLUSIONS = auto()
    # One judge's, and that of the judges together.
    PREDICTION = auto()
    POOL = auto()
    RELIABILITY = auto()


_ROWS = dict.fromkeys(Changed, Stale.ROUTING) | {
    Changed.MARKABLES: Stale.LAYOUT | Stale.ROUTING | Stale.POOL,
    Changed.PREDICTION: Stale.ROUTING | Stale.POOL,
    Changed.GOLD: Stale.LAYOUT | Stale.ROUTING,
    Changed.EXCLUSIONS: Stale.ROUTING | Stale.RELIABILITY,
}
# A field that is not named here is taken to make the layout and the routing stale.
DOCUMENT_FIELDS = {
    **dict.fromkeys(("licence", "split", "digest", "gold_began_as_guess"), Stale.NOTHING),
    **dict.fromkeys(("priority", "is_ready"), Stale.ROUTING),
}
# A setting that is not named here is taken to make the routing stale.
PROJECT_FIELDS = {
    **dict.fromkeys(("slug", "name", "description", "guidelines", "licence"), Stale.NOTHING),
    **dict.fromkeys(("state", "is_public", "is_listed", "invitation"), Stale.NOTHING),
    **dict.fromkeys(("borrows_training", "tutorial", "resolve_every_hours"), Stale.NOTHING),
    **dict.fromkeys(("graduation_accuracy", "screening_b3"), Stale.NOTHING),
    **dict.fromkeys(("budget", "least_value"), Stale.NOTHING),
    **dict.fromkeys(("language", "encoder"), Stale.JUDGE),
    "aggregator": Stale.ROUTING | Stale.RELIABILITY,
    "proposes_zeros": Stale.NOTHING,
    "links_appositions": Stale.ROUTING | Stale.JUDGE | Stale.APPOSITIONS,
}


def record_change(what: Changed, document_ids: Iterable[int]) -> None:
    _invalidate(_ROWS[what], list(document_ids))


@transaction.atomic
def change_documents(document_ids: Iterable[int], **values: Any) -> int:
    """Set these fields, and return how many of the documents still exist."""
    found: list[int] = []
    for batch in _batches(list(document_ids)):
        documents = Document.objects.filter(pk__in=batch)
        documents.update(**values)
        found += documents.values_list("pk", flat=True)
    _invalidate(_stale(values, DOCUMENT_FIELDS, Stale.LAYOUT | Stale.ROUTING), found)
    return len(found)


def show_documents(document_ids: Iterable[int]) -> int:
    """`change_documents` with `is_ready=True`, cheap enough for an import to call for each file."""
    showing = f"UPDATE {Document._meta.db_table} SET is_ready = TRUE WHERE id = %s RETURNING id"
    found = [pk for pk in document_ids if execute(connection, showing, [pk])]
    insert(*(Change(document_id=pk) for pk in found))
    return len(found)


@transaction.atomic
def change_project(project: Project, **settings: Any) -> Project:
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    for name in changed:
        setattr(project, name, settings[name])
    project.save(update_fields=changed)
    stale = _stale(changed, PROJECT_FIELDS, Stale.ROUTING)
    if Stale.APPOSITIONS in stale:
        record_change(Changed.GOLD, relabel_gold(project))
    if Stale.ROUTING in stale:
        route_again(project)
    if Stale.RELIABILITY in stale:
        queue_refit(project.pk)
    if Stale.JUDGE in stale:
        _judge_again(project, must_retrain=Stale.APPOSITIONS in stale)
    return project


def route_again(project: Project) -> None:
    """Have every document decided afresh."""
    ready = project.documents.filter(is_ready=True)
    _invalidate(Stale.ROUTING, list(ready.values_list("pk", flat=True)))


def queue_refit(project_id: int) -> None:
    enqueue_unless_waiting(REFIT, f"project:{project_id}", {"project_id": project_id})


def queue_pooling(project_id: int) -> None:
    enqueue_unless_waiting(POOLING, f"project:{project_id}", {"project_id": project_id})


def _stale(names: Iterable[str], table: Mapping[str, Stale], otherwise: Stale) -> Stale:
    stale = Stale.NOTHING
    for name in names:
        stale |= table.get(name, otherwise)
    return stale


def _invalidate(stale: Stale, document_ids: list[int]) -> None:
    for batch in _batches(document_ids):
        documents = Document.objects.filter(pk__in=batch)
        if Stale.LAYOUT in stale:
            documents.update(revision=uuid.uuid4())
        if Stale.ROUTING in stale:
            Change.objects.bulk_create(Change(document_id=pk) for pk in batch)
        if Stale.RELIABILITY in stale:
            for project_id in documents.values_list("project", flat=True).distinct():
                queue_refit(project_id)
        if Stale.POOL in stale:
            own = Prediction.objects.filter(document__in=batch).exclude(judge=Prediction.RESOLVER)
            for project_id in own.values_list("document__project", flat=True).distinct():
                queue_pooling(project_id)


def _judge_again(project: Project, must_retrain: bool) -> None:
    # Imported here, since storing a prediction comes through this door too.
    from corpus.judges.resolver import weights_of
    from corpus.predictions import queue_judging
    from corpus.resolution.runs import start_resolution

    # A project's own resolver must not judge the documents that it has learnt from.
    if must_retrain and weights_of(project).exists():
        start_resolution(project)
    else:
        queue_judging(project)


def _batches(ids: list[int]) -> Iterable[list[int]]:
    return (ids[first : first + BATCH] for first in range(0, len(ids), BATCH))
