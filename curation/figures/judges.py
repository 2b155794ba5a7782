"""A project's machine judges as the desk lists them, each with its accuracy."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from anaphora.judges.marks import CROWD, PLAYER, Reference
from corpus.judges import language_model
from corpus.judges.language_model.runs import switch_off
from corpus.models import JudgePool, Prediction, Project
from corpus.predictions import forget_predictions
from curation.access import Refused
from curation.background import MEASURE_JUDGES, jobs_of, scope_of
from curation.figures.shares import share
from jobs.models import Job
from jobs.queue import enqueue

Json = dict[str, Any]

FRESH_FOR = timedelta(minutes=1)


def judges_of(project: Project) -> Json:
    """With the latest accuracies. If those are old, a worker is asked for new ones."""
    documents = _documents_by_judge(project)
    pools = JudgePool.objects.filter(project=project).values_list("panels", "weighed_at")
    panels, weighed_at = pools.first() or ([], None)
    jobs = jobs_of(project).filter(kind=MEASURE_JUDGES)
    measured = jobs.filter(status=Job.Status.DONE).first()
    latest = _fresh_job(project, repr((sorted(documents), str(weighed_at))))
    tallies = (measured and measured.result) or {}

    def accuracy(who: str) -> Json:
        own = tallies.get(who, {})
        return {kind.value: share(*own.get(kind, (0, 0))) for kind in Reference}

    def heard(name: str) -> str:
        seats = [panel["judges"] for panel in panels if name in panel["judges"]]
        if not seats:
            return "everywhere" if name == Prediction.RESOLVER else "nowhere"
        adds = any(Prediction.RESOLVER in judges for judges in seats)
        return "everywhere" if adds or Prediction.RESOLVER not in documents else "without_resolver"

    return {
        "measured_at": measured and measured.finished_at,
        "is_updating": not latest.finished,
        "judges": [
            {"name": name, "documents": count, "heard": heard(name), **accuracy(name)}
            for name, count in documents.items()
        ],
        "crowd": accuracy(CROWD),
        "player": accuracy(PLAYER),
    }


def _documents_by_judge(project: Project) -> dict[str, int]:
    """The resolver first."""
    own = Prediction.objects.filter(document__project=project, document__is_ready=True)
    counts = own.exclude(judge=Prediction.POOL).values_list("judge").annotate(Count("pk"))
    return dict(sorted(counts, key=lambda row: (row[0] != Prediction.RESOLVER, row[0])))


@transaction.atomic
def _fresh_job(project: Project, state: str) -> Job:
    """The figures are the job's result, so only the latest that ended well is kept."""
    jobs = jobs_of(project).filter(kind=MEASURE_JUDGES)
    is_recent = Q(arguments__state=state, finished_at__gt=timezone.now() - FRESH_FOR)
    if fresh := jobs.filter(is_recent | Q(status__in=Job.UNFINISHED)).first():
        return fresh
    kept = list(jobs.filter(status=Job.Status.DONE).values_list("pk", flat=True)[:1])
    jobs.exclude(pk__in=kept).delete()
    return enqueue(MEASURE_JUDGES, scope_of(project), {"project_id": project.pk, "state": state})


def remove_judge(project: Project, name: str) -> bool:
    """False if the project has no such judge."""
    if name == Prediction.RESOLVER:
        raise Refused(_("The resolver cannot be removed."))
    if name == language_model.NAME:
        switch_off(project)
    return forget_predictions(project, name) > 0
