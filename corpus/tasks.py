"""The machine judges' work and refits."""

from celery import shared_task
from django.utils.translation import gettext as _

from anaphora.resolver.rounds import Round
from corpus.changes import POOLING, REFIT
from corpus.judges import language_model
from corpus.judges.language_model.runs import queue_due_projects, run_model
from corpus.judges.resolver import telling_the_curator
from corpus.models import Project
from corpus.predictions import JUDGING, judge_due_documents
from corpus.resolution.runs import RESOLUTION, start_due_jobs
from jobs.kinds import job
from jobs.running import Run


@job(JUDGING)
def judge(run: Run, project_id: int) -> int | None:
    if not (project := Project.objects.filter(pk=project_id).first()):
        return None
    message = _("The resolver is judging")
    return judge_due_documents(project, lambda done, total: run.progress(done, total, message))


@job(language_model.JOB, queue="remote")
def ask_the_language_model(run: Run, project_id: int) -> None:
    if project := Project.objects.filter(pk=project_id).first():
        run_model(run, project)


@shared_task
def ask_about_new_documents() -> None:
    queue_due_projects()


@job(RESOLUTION)
def resolve(run: Run, project_id: int, genre: str) -> Round | None:
    # Imported late because it loads torch, and the web process imports this module.
    from corpus.resolution.running import resolve_and_aggregate

    if not (project := Project.objects.filter(pk=project_id).first()):
        return None
    with telling_the_curator():
        return resolve_and_aggregate(run, project, genre)


@shared_task
def start_due_resolver_jobs() -> None:
    start_due_jobs()


@job(REFIT)
def refit_project(run: Run, project_id: int) -> None:
    from corpus.reliability import refit

    if project := Project.objects.filter(pk=project_id).first():
        refit(project)


@job(POOLING)
def pool_judges(run: Run, project_id: int) -> None:
    from corpus.judges.pooling import needs_weighing, pool_documents
    from corpus.reliability import refit

    if project := Project.objects.filter(pk=project_id).first():
        (refit if needs_weighing(project) else pool_documents)(project)
