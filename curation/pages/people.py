"""The desk's front page, the invitation pages, and the operator's page."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, Sum
from django.http import Http404, HttpRequest, HttpResponse
from rest_framework.authtoken.models import Token

from accounts.models import User
from corpus.models import Document, Project
from curation.access import may_curate, projects_of
from curation.api.fields import SearchSerializer
from curation.api.operating import AccountSerializer, InvitationSerializer
from curation.api.people import PleaSerializer
from curation.api.settings import ProjectSerializer
from curation.models import Application
from curation.pages.base import Context, filters_of, open_page, page_of
from curation.people import curators
from curation.projects.setup import invited_project
from games.packs.library import languages_with_zeros
from scoring.listing import listable_projects

PROJECTS_SHOWN = 200


@login_required
def home(request: HttpRequest) -> HttpResponse:
    if may_curate(request.user) or projects_of(request.user).exists():
        return _projects(request)
    response = _application(request)
    response.status_code = 403
    return response


@open_page("home")
def _projects(request: HttpRequest) -> Context:
    user = cast(User, request.user)
    projects = projects_of(user).defer("guidelines", "tutorial")
    projects = projects.alias(shelved=Q(state=Project.State.ARCHIVED)).order_by("shelved", "-pk")
    page = page_of(request, projects, 24)
    work = Q(role=Document.Role.WORK)
    sums = (
        Document.objects.filter(project__in=list(page), is_ready=True)
        .values("project")
        .annotate(
            documents=Count("pk"),
            total=Sum("markable_count", filter=work, default=0),
            complete=Sum("complete_count", filter=work, default=0),
        )
    )
    totals = {row["project"]: row for row in sums}
    quota = curators.quota_of(user)
    return {
        "page": page,
        "languages_with_zeros": languages_with_zeros(),
        "cards": [(project, totals.get(project.pk, {"documents": 0})) for project in page],
        "form": ProjectSerializer(Project(is_public=False), context={"request": request}),
        "quota": {w: (curators.used_by(user, w), getattr(quota, w)) for w in curators.LIMITED},
        "has_token": Token.objects.filter(user=user).exists(),
        "applications": user.is_superuser and curators.open_applications().count(),
    }


@open_page("application")
def _application(request: HttpRequest) -> Context:
    has_applied = Application.objects.filter(user=request.user.pk).exists()
    return {"form": PleaSerializer(), "has_applied": has_applied}


@open_page("welcome")
def welcome(request: HttpRequest, key: str) -> Context:
    return {"key": key, "is_open": curators.open_invitations().filter(key=key).exists()}


@open_page("invited")
def invited(request: HttpRequest, key: str) -> Context:
    if not (project := invited_project(key, request.user)):
        raise Http404
    return {"project": project}


@login_required
@open_page("people")
def people(request: HttpRequest) -> Context:
    if not request.user.is_superuser:
        raise PermissionDenied
    page = page_of(request, curators.find_accounts(**filters_of(request, SearchSerializer)))
    invitations = curators.open_invitations()
    return {
        "invitations": InvitationSerializer(
            invitations, many=True, context={"request": request}
        ).data,
        "invitation_form": InvitationSerializer(),
        "applications": curators.open_applications()[:50],
        "page": page,
        "accounts": [(user, curators.quota_of(user)) for user in page],
        "listable": listable_projects()[:PROJECTS_SHOWN],
        "account_form": AccountSerializer(),
    }
