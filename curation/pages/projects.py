from django.contrib.auth.decorators import login_required
from django.db.models import Count, Sum
from django.http import HttpRequest

from corpus.models import Document, Project
from curation.access import documents_of, projects_of
from curation.api.exports import FORMAT_CHOICES
from curation.pages.base import Context, open_page, project_page


@login_required
@open_page("home")
def home(request: HttpRequest) -> Context:
    return {"projects": projects_of(request.user).order_by("name")}


@project_page("overview")
def overview(request: HttpRequest, project: Project) -> Context:
    work = documents_of(project).filter(role=Document.Role.WORK)
    totals = work.aggregate(
        documents=Count("pk"),
        markables=Sum("markable_count", default=0),
        complete=Sum("complete_count", default=0),
    )
    return {"totals": totals, "formats": FORMAT_CHOICES}
