"""Switching the model on and off for a project, and its job."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpus.judges import language_model
from corpus.judges.language_model.judging import TurnOver
from corpus.judges.language_model.plans import (
    NAME,
    agreed_uses,
    choose_examples,
    connected_endpoint,
    terms_of,
)
from corpus.models import ModelReply, ModelUse, Prediction, Project
from corpus.predictions import forget_predictions, judge_due_documents, queue_judge
from jobs.models import Job
from jobs.queue import cancel, enqueue_unless_waiting
from jobs.running import Run


def model_jobs(project: Project) -> QuerySet[Job]:
    """The latest first."""
    return Job.objects.filter(kind=language_model.JOB, scope=f"project:{project.pk}").order_by(
        "-pk"
    )


def replies_of(project: Project) -> QuerySet[ModelReply]:
    return ModelReply.objects.filter(document__project=project)


@transaction.atomic
def switch_on(project: Project, doubts_only: bool, cap: int, asks_again: bool = False) -> None:
    """Also resumes it. With `asks_again`, prompts that got a bad reply are sent once more."""
    use, _is_new = ModelUse.objects.select_for_update().get_or_create(project=project)
    if asks_again:
        replies_of(project).filter(is_bad=True).delete()
    if asks_again or (use.doubts_only and not doubts_only):
        use.revisit_before = timezone.now()
    use.is_on, use.stopped_because, use.terms = True, "", terms_of(connected_endpoint())
    use.doubts_only, use.cap = doubts_only, cap
    use.save()
    # One model's record must not vouch for another.
    own = Prediction.objects.filter(judge=NAME, document__project=project)
    if own.exclude(model=connected_endpoint().model).exists():
        forget_predictions(project, NAME)
    # A running job could still store its judgments of a new example.
    if not model_jobs(project).filter(status=Job.Status.RUNNING).exists():
        use.examples.set(examples := choose_examples(project))
        forget_predictions(project, NAME, [example.pk for example in examples])
    queue_judge(project, language_model)


@transaction.atomic
def switch_off(project: Project) -> None:
    """Its judgments stay."""
    ModelUse.objects.filter(project=project).update(is_on=False, stopped_because="")
    for job in model_jobs(project).filter(status__in=Job.UNFINISHED):
        cancel(job)


def queue_due_projects() -> None:
    """A job that has failed is left to the hourly retry that every judge gets."""
    for use in agreed_uses().exclude(project__state=Project.State.ARCHIVED):
        last = model_jobs(use.project).first()
        if not (last and last.status == Job.Status.FAILED):
            queue_judge(use.project, language_model)


def run_model(run: Run, project: Project) -> None:
    # Two workers on one project would pay twice for each prompt.
    if model_jobs(project).filter(status=Job.Status.RUNNING, pk__lt=run.job.pk).exists():
        return
    try:
        judge_due_documents(project, run.progress, language_model)
    except TurnOver:
        enqueue_unless_waiting(run.job.kind, run.job.scope, run.job.arguments)
