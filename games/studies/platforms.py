"""What Prolific and Mechanical Turk send with a worker, and where they want them back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import ValidationError

from games.models.studies import PLATFORM_ID, Enrolment, Study

PROLIFIC = "https://app.prolific.com"
TURK_SERVERS = ("https://www.mturk.com", "https://workersandbox.mturk.com")
# The marketplace frames a task, and redirects a submitted form, from several of its hosts.
TURK_HOSTS = "https://*.mturk.com"
TURK_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
MOST_ID_LENGTH = 255

_PARAMETERS: dict[str, tuple[str, str]] = {
    Study.Platform.PROLIFIC: ("PROLIFIC_PID", "SESSION_ID"),
    Study.Platform.MTURK: ("workerId", "assignmentId"),
}


class Arrival(NamedTuple):
    worker_id: str
    submission_id: str


def link_query(study: Study) -> str:
    """Prolific fills in these placeholders. Mechanical Turk appends its parameters unasked."""
    if study.platform == Study.Platform.MTURK:
        return ""
    names = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
    return "?" + "&".join(f"{name}={{{{%{name}%}}}}" for name in names)


def read_arrival(study: Study, query: Mapping[str, str]) -> Arrival | None:
    """None for a preview, or a link whose ids are missing or were never filled in."""
    worker, submission = (query.get(name, "").strip() for name in _PARAMETERS[study.platform])
    needs_submission = study.platform == Study.Platform.MTURK
    if submission == TURK_PREVIEW or not _is_id(worker):
        return None
    if not _is_id(submission):
        return None if needs_submission else Arrival(worker, "")
    return Arrival(worker, submission)


def arrival_query(study: Study, arrival: Arrival) -> str:
    return urlencode(dict(zip(_PARAMETERS[study.platform], arrival, strict=True)))


def prolific_code(enrolment: Enrolment) -> str:
    """Blank if a screened-out worker should return their submission instead."""
    study = enrolment.study
    screened_out = enrolment.outcome == Enrolment.Outcome.SCREENED_OUT
    return study.screened_out_code if screened_out else study.completion_code


def prolific_completion_url(code: str) -> str:
    return f"{settings.STUDY_STAND_IN or PROLIFIC}/submissions/complete?{urlencode({'cc': code})}"


def turk_origins() -> list[str]:
    return [TURK_HOSTS, *filter(None, [settings.STUDY_STAND_IN])]


def turk_submit_url(submit_to: str) -> str | None:
    """Anyone can write `turkSubmitTo`, so it only chooses among the servers that we know."""
    server = submit_to.rstrip("/")
    if server and server in (*TURK_SERVERS, settings.STUDY_STAND_IN):
        return f"{server}/mturk/externalSubmit"
    return None


def _is_id(text: str) -> bool:
    try:
        PLATFORM_ID(text)
    except ValidationError:
        return False
    return len(text) <= MOST_ID_LENGTH
