"""The resolver's work in the heavy worker.

What needs torch is imported late, since the web process imports this module to queue jobs.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from django.utils.translation import gettext as _

from anaphora.resolver.errors import EncoderUnavailable
from anaphora.resolver.rounds import Round
from corpus.models import Project
from corpus.predictions import JUDGING
from corpus.resolution.runs import RESOLUTION, start_due_jobs
from jobs.kinds import job
from jobs.running import JobFailed, Run


@job(JUDGING)
def judge(run: Run, project_id: int) -> int | None:
    from corpus.resolution.judging import judge_new_documents

    if not (project := Project.objects.filter(pk=project_id).first()):
        return None
    message = _("The resolver is judging")
    with _telling_the_curator():
        return judge_new_documents(project, lambda done, total: run.progress(done, total, message))


@job(RESOLUTION)
def resolve(run: Run, project_id: int, genre: str) -> Round | None:
    from corpus.resolution.running import resolve_and_aggregate

    if not (project := Project.objects.filter(pk=project_id).first()):
        return None
    with _telling_the_curator():
        return resolve_and_aggregate(run, project, genre)


@shared_task
def start_due_resolver_jobs() -> None:
    start_due_jobs()


@contextmanager
def _telling_the_curator() -> Iterator[None]:
    try:
        yield
    except EncoderUnavailable as error:
        raise JobFailed(f"{_('The games go on without the resolver.')} {error}") from error
