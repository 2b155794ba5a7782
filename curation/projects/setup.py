"""Making a project, changing its settings, and who is in it."""

import secrets
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from corpus.changes import change_project
from corpus.models import Document, Exclusion, Project
from corpus.models.projects import new_invitation
from corpus.slugs import slug_for
from curation.access import Refused, documents_of
from curation.models import Ownership
from curation.people.curators import owner_of, require_room
from scoring.listing import recount

_WORK = Q(role=Document.Role.WORK)
TOTALS = {
    "documents": Count("pk"),
    "gold_documents": Count("pk", filter=~_WORK),
    "finished_documents": Count("pk", filter=_WORK & Q(completed_at__isnull=False)),
    "tokens": Sum("token_count", default=0),
    "markables": Sum("markable_count", filter=_WORK, default=0),
    "complete": Sum("complete_count", filter=_WORK, default=0),
    "left_to_machine": Sum("machine_count", filter=_WORK, default=0),
    "judgments": Sum("judgment_count", filter=_WORK, default=0),
}


def totals_of(project: Project) -> dict[str, int]:
    """`markables`, `complete` and `judgments` count only the documents that are there to play."""
    # Through aliases, since `tokens` and `markables` name a document's own fields too.
    sums = documents_of(project).aggregate(**{f"all_{name}": t for name, t in TOTALS.items()})
    return {name: sums[f"all_{name}"] for name in TOTALS}


@transaction.atomic
def create_project(owner: User, name: str, **settings: Any) -> Project:
    """It starts private, so that its texts are not public until the curator chooses."""
    # The lock keeps two requests from both finding room for one more.
    require_room(User.objects.select_for_update().get(pk=owner.pk), "projects")
    slug = slug_for(name, 50) or "project"
    # "demo" is reserved, or the demo's loader would mistake this project for its own.
    if slug == "demo" or Project.objects.filter(slug=slug).exists():
        slug += f"-{secrets.token_hex(3)}"
    project = Project.objects.create(slug=slug, name=name, **{"is_public": False, **settings})
    project.curators.add(owner)
    Ownership.objects.create(project=project, owner=owner)
    return project


def renew_invitation(project: Project) -> Project:
    """The old link stops working. Those who came by it stay."""
    return change_project(project, invitation=new_invitation())


def invited_project(invitation: str, user: User | AnonymousUser) -> Project | None:
    """The link does not work for an account that the project has excluded."""
    excluded = Exclusion.objects.filter(player=user.pk, undone_at=None)
    return (
        Project.objects.filter(invitation=invitation, removal=None)
        .exclude(purpose=Project.Purpose.LENDER)
        .exclude(is_public=False, pk__in=excluded.values("project"))
        .first()
    )


def add_curator(project: Project, name: str) -> User:
    curators = User.objects.filter(is_curator=True, is_active=True)
    if not (user := curators.filter(username__iexact=name).first()):
        raise Refused(_("No curator has that name. The site’s operator can invite new ones."))
    project.curators.add(user)
    recount(project, User.objects.filter(pk=user.pk))
    return user


def remove_curator(project: Project, user: User) -> None:
    if user == owner_of(project):
        raise Refused(_("The project’s owner cannot be taken off it."))
    project.curators.remove(user)
