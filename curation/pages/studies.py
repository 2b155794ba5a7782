"""The curator's pages for paid studies."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from corpus.models import Project
from curation.access import curated
from games.models import Study
from games.studies.enrolling import deals_passages, private_link
from games.studies.payment import work_csv, work_rows
from games.studies.platforms import link_query

WORKERS_A_PAGE = 100


class StudyForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = [
            *("name", "platform", "consent", "passages", "screening_tries", "places"),
            *("reward", "hourly_rate", "completion_code", "screened_out_code"),
            *("screened_out_reward", "is_open"),
        ]
        widgets = {"consent": forms.Textarea({"rows": 7})}
        labels = {
            "name": _("Name"),
            "platform": _("Platform"),
            "consent": _("Consent form"),
            "passages": _("Passages for each worker"),
            "screening_tries": _("Tries at the screening"),
            "places": _("Places"),
            "reward": _("Reward"),
            "hourly_rate": _("Hourly rate"),
            "completion_code": _("Completion code"),
            "screened_out_code": _("Screened-out code"),
            "screened_out_reward": _("Screened-out reward"),
            "is_open": _("Open to new workers"),
        }
        help_texts = {
            "name": _("Workers see it."),
            "consent": _("Who you are, what the work is for, and how to reach you or withdraw."),
            "places": _("Everyone who consents takes one, whether or not they finish."),
            "reward": _("What the platform pays for a finished submission."),
            "hourly_rate": _("The bonus brings each worker up to this, in the same currency."),
            "completion_code": _("From Prolific’s study form."),
            "screened_out_code": _("Without one, those who fail are asked to return the study."),
            "screened_out_reward": _("What Prolific pays for the screened-out code."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["screened_out_reward"].required = False
        if self.instance.pk and self.instance.enrolments.exists():
            # Workers have agreed to these.
            for name in ("platform", "consent", "passages", "screening_tries"):
                self.fields[name].disabled = True

    def clean_screened_out_reward(self) -> object:
        return self.cleaned_data["screened_out_reward"] or 0

    def clean(self) -> None:
        is_prolific = self.cleaned_data.get("platform") == Study.Platform.PROLIFIC
        if is_prolific and self.cleaned_data.get("completion_code") == "":
            self.add_error("completion_code", _("Prolific needs a completion code."))


@login_required
def study_list(request: HttpRequest, slug: str) -> HttpResponse:
    project = curated(request.user, slug)
    studies = project.studies.annotate(workers=Count("enrolments")).order_by("-pk")
    return render(request, "curation/studies/list.html", _context(project, studies=studies))


@login_required
def study_form(request: HttpRequest, slug: str, pk: int | None = None) -> HttpResponse:
    project = curated(request.user, slug)
    study = Study(project=project) if pk is None else get_object_or_404(project.studies, pk=pk)
    form = StudyForm(request.POST or None, instance=study)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("The study is saved."))
        return redirect("desk-study", slug, study.pk)
    return render(request, "curation/studies/form.html", _context(project, study=study, form=form))


@never_cache
@login_required
def study_detail(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    project = curated(request.user, slug)
    study = get_object_or_404(project.studies, pk=pk)
    rows = work_rows(study)
    page = Paginator(rows, WORKERS_A_PAGE).get_page(request.GET.get("page"))
    for row in page:
        row["private_link"] = request.build_absolute_uri(private_link(row["enrolment"]))
    context = _context(
        project,
        study=study,
        link=request.build_absolute_uri(reverse("study", args=[study.key])) + link_query(study),
        page=page,
        passages=sum(row["passages"] for row in rows),
        bonuses=sum(row["bonus"] for row in rows),
    )
    return render(request, "curation/studies/detail.html", context)


@never_cache
@login_required
def study_csv(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_object_or_404(curated(request.user, slug).studies, pk=pk)
    # The byte-order mark is how a spreadsheet knows UTF-8.
    response = HttpResponse(work_csv(study).encode("utf-8-sig"), "text/csv; charset=utf-8")
    name = f"{slugify(study.name) or 'study'}-work.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _context(project: Project, **more: object) -> dict[str, object]:
    return {"project": project, "tab": "studies", "is_playable": deals_passages(project), **more}
