"""How work flows upwards: the corpus leaves notes, and routing picks them up."""

import uuid
from collections.abc import Iterable

from corpus.models import Change, Document, Project


def mark_changed(document_ids: Iterable[int]) -> None:
    Change.objects.bulk_create((Change(document_id=pk) for pk in document_ids), batch_size=500)


def mark_project_changed(project: Project) -> None:
    mark_changed(project.documents.filter(is_ready=True).values_list("pk", flat=True))


def mark_revised(document_id: int) -> None:
    """Call this in the transaction that changes a document's markables, gold, title or role."""
    Document.objects.filter(pk=document_id).update(revision=uuid.uuid4())
    mark_changed([document_id])
