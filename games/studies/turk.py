"""The page that Mechanical Turk shows in its frame.

Browsers keep cookies from a framed site, so this page uses none. It opens the study in a tab of
its own, takes the code that the worker brings back, and submits the assignment. It is the only
page of the site that may be framed.
"""

from __future__ import annotations

from functools import partial
from typing import cast

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.clickjacking import xframe_options_exempt

from games.models import Study
from games.studies import platforms


@xframe_options_exempt
def task_frame(request: HttpRequest, study: Study) -> HttpResponse:
    origins = platforms.turk_origins()
    framed = csp_replace({"frame-ancestors": origins, "form-action": ["'self'", *origins]})
    return cast(HttpResponse, framed(partial(_frame, study=study))(request))


def _frame(request: HttpRequest, study: Study) -> HttpResponse:
    arrival = platforms.read_arrival(study, request.GET)
    submit_to = request.GET.get("turkSubmitTo", "")
    submit_url = platforms.turk_submit_url(submit_to)
    context: dict[str, object] = {"study": study, "arrival": arrival}
    if arrival and submit_url:
        code = request.GET.get("code", "").strip().upper()
        query = platforms.arrival_query(study, arrival)
        context |= {
            "submit_to": submit_to,
            "submit_url": submit_url,
            "start_url": f"{reverse('study-consent', args=[study.key])}?{query}",
            "code": code,
            "is_code_right": _is_right(study, arrival, code),
        }
    status = 400 if arrival and not submit_url else 200
    return render(request, "games/studies/turk_frame.html", context, status=status)


def _is_right(study: Study, arrival: platforms.Arrival, code: str) -> bool:
    """A code is good for one assignment, so that one piece of work is not paid twice."""
    finished = study.enrolments.filter(**arrival._asdict()).exclude(finished_at=None).first()
    return finished is not None and constant_time_compare(finished.code, code)
