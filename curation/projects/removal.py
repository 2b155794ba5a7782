"""Deleting a project or a document: out of sight at once, then gone a little at a time."""

import shutil
import time
import uuid
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from corpus.changes import Changed, change_documents, change_project, record_change
from corpus.judges import resolver
from corpus.models import Document, Markable, Project, Submission
from corpus.privacy import PROJECT_MARK
from curation.access import Refused
from curation.background import (
    REMOVE_DOCUMENT,
    REMOVE_PROJECT,
    jobs_of,
)
from curation.models import PlayerFigures, Removal, folder_of
from curation.people.curators import owner_of
from games.erasing import erase_answers, forget_document
from games.models import Case, Question
from jobs.models import Job
from jobs.queue import cancel, enqueue
from scoring.ledger import project_board
from scoring.models import Total

BATCH = 500


def may_remove(user: User, project: Project) -> bool:
    return user.is_superuser or owner_of(project) in (user, None)


@transaction.atomic
def remove_project(project: Project, curator: User) -> Job:
    if not may_remove(curator, project):
        raise Refused(_("Only the project’s owner or the site’s operator can delete it."))
    Removal.objects.get_or_create(project=project)
    change_project(
        project, slug=f"deleted-{uuid.uuid4().hex}", state=Project.State.ARCHIVED, is_public=False
    )
    project.curators.clear()
    project.members.clear()
    for job in jobs_of(project).filter(status__in=Job.UNFINISHED):
        cancel(job)
    return enqueue(REMOVE_PROJECT, arguments={"project_id": project.pk})


@transaction.atomic
def remove_document(document: Document) -> Job:
    # Under another digest, the same text can be imported again straight away.
    change_documents([document.pk], is_ready=False, digest=uuid.uuid4().hex)
    document.queues.all().delete()
    if document.submissions.exists():
        record_change(Changed.EXCLUSIONS, [document.pk])
    return enqueue(REMOVE_DOCUMENT, arguments={"document_id": document.pk})


def erase_document(document_id: int) -> Iterator[None]:
    """Yields after each short transaction, and can be begun again at any point."""
    # The router would take back the points for answers that it no longer finds.
    Document.objects.filter(pk=document_id, is_ready=True).update(is_ready=False)
    yield from _erase(Case.objects.filter(document=document_id))
    yield from _erase(Question.objects.filter(document=document_id))
    yield from map(erase_answers, _batches(Submission.objects.filter(document=document_id)))
    # Its judgments no longer count, so neither must the hours. Play is then summed up afresh.
    summed_up = PlayerFigures.objects.filter(project__documents=document_id, play__isnull=False)
    summed_up.update(play=None)
    yield from _erase(Markable.objects.filter(document=document_id))
    forget_document(document_id)
    yield from _erase(Document.objects.filter(pk=document_id))


def erase_project(project: Project) -> Iterator[None]:
    """Likewise. Players keep their points."""
    documents = Document.objects.filter(Q(project=project) | Q(project__borrower=project))
    for document_id in list(documents.values_list("pk", flat=True)):
        yield from erase_document(document_id)
    for batch in _batches(project.entries.all()):
        batch.update(project=None)
        yield
    yield from map(erase_answers, _batches(project.submissions.all()))
    for rows in (
        Case.objects.filter(standing__project=project),
        project.standings.all(),
        project.player_figures.all(),
        project.player_reliabilities.all(),
        project.exclusions.all(),
        project.lapses.all(),
        Total.objects.filter(board=project_board(project.pk)),
        # Those who came with an import exist in this project alone.
        User.objects.filter(is_active=False, pseudonym__endswith=f"{PROJECT_MARK}{project.pk}"),
        jobs_of(project),
    ):
        yield from _erase(rows)
    for folder in (folder_of(project.pk), resolver.folder_of(project)):
        shutil.rmtree(folder, ignore_errors=True)
    project.delete()


def _erase(rows: QuerySet[Any]) -> Iterator[None]:
    for batch in _batches(rows):
        batch.only("pk").delete()
        yield


def _batches(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """The caller takes each batch out of `rows`."""
    while ids := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        began = time.perf_counter()
        yield rows.model._default_manager.filter(pk__in=ids)
        # SQLite has one writer, and those who wait for it only poll: leave them half of the time.
        time.sleep(time.perf_counter() - began)
