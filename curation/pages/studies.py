"""The curator's pages for paid studies."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from corpus.models import Project
from curation.api.studies import StudySerializer, WorkerSerializer
from curation.pages.base import Context, page_of, project_page
from curation.studies import AGREED_TERMS, studies_of
from games.models import Study
from games.studies.enrolling import deals_passages
from games.studies.payment import work_of

WORKERS_A_PAGE = 100


@project_page("studies/list", tab="studies")
def studies(request: HttpRequest, project: Project) -> Context:
    return {"studies": studies_of(project), "is_playable": deals_passages(project)}


@project_page("studies/form", tab="studies")
def study_form(request: HttpRequest, project: Project, pk: int | None = None) -> Context:
    if pk is None:
        return _context(request, Study(project=project, screened_out_reward=0))
    shown = get_object_or_404(project.studies, pk=pk)
    return _context(request, shown) | {"fixed": AGREED_TERMS if shown.enrolments.exists() else ()}


@project_page("studies/detail", tab="studies")
def study(request: HttpRequest, project: Project, pk: int) -> Context:
    shown = get_object_or_404(project.studies, pk=pk)
    rows = work_of(shown)
    page = page_of(request, rows, WORKERS_A_PAGE)
    workers = WorkerSerializer(page.object_list, many=True, context={"request": request}).data
    return _context(request, shown) | {
        "page": page,
        "workers": zip(workers, (row["enrolment"] for row in page), strict=True),
        "passages": sum(row["passages"] for row in rows),
        "bonuses": sum(row["bonus"] for row in rows),
    }


def _context(request: HttpRequest, study: Study) -> Context:
    return {
        "study": study,
        "form": StudySerializer(study, context={"request": request}),
        "is_playable": deals_passages(study.project),
    }
