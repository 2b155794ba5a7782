"""Asking for a release. A worker builds it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from anaphora.formats import FORMATS
from corpus.models import Project
from curation.access import Refused, documents_of
from curation.background import RELEASE, jobs_under_way, scope_of
from curation.curators import owner_of, require_room
from curation.models import Release
from jobs.queue import enqueue


def releases_of(project: Project) -> QuerySet[Release]:
    return project.releases.select_related("job").order_by("-pk")


def release_name(project: Project, number: int | None) -> str:
    return f"{project.slug}-{number}"


@transaction.atomic
def order_release(project: Project, formats: Iterable[str], notes: str = "") -> Release:
    # One at a time, since the data card states the number that the release will get.
    Project.objects.select_for_update().only("pk").get(pk=project.pk)
    if jobs_under_way(project).filter(kind=RELEASE).exists():
        raise Refused(_("A release is being made already. Wait for it, or cancel it."))
    if not documents_of(project).exists():
        raise Refused(_("There is nothing to release yet. Add some texts first."))
    require_room(owner_of(project), "releases")
    project.releases.filter(number=None).delete()
    return project.releases.create(
        job=enqueue(RELEASE, scope_of(project)),
        formats=[name for name in FORMATS if name in formats],
        notes=notes,
    )
