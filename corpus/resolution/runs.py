"""Starting resolve-and-aggregate, by hand or on schedule, and reading what came of it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from anaphora.resolver.rounds import Round, best_round
from corpus.judges.registry import JUDGES
from corpus.models import Project, Submission
from corpus.predictions import JUDGING, due_documents, outdated_documents, queue_judge
from jobs.models import Job
from jobs.queue import enqueue

RESOLUTION = "resolve-and-aggregate"
RETRY_JUDGING_AFTER = timedelta(hours=1)


@dataclass(frozen=True)
class Report:
    job: Job
    genre: str
    # Those that have ended so far.
    rounds: list[Round]
    # The one that is kept, once the job is done.
    best: Round | None


def start_resolution(project: Project, genre: str = "") -> Job:
    """A project has one run at a time: while it lasts, that run is returned."""
    going = _jobs(project, RESOLUTION).filter(status__in=Job.UNFINISHED, cancel_requested=False)
    arguments = {"project_id": project.pk, "genre": genre}
    return going.first() or enqueue(RESOLUTION, f"project:{project.pk}", arguments)


def report_of(job: Job) -> Report:
    rounds = job.state.get("rounds", [])
    return Report(job, job.arguments["genre"], rounds, best_round(rounds) if rounds else None)


def reports(project: Project, most: int = 10) -> list[Report]:
    """The latest first."""
    return [report_of(job) for job in _jobs(project, RESOLUTION)[:most]]


def resolver_trouble(project: Project) -> str:
    """For the curator: why documents are waiting for the resolver. Empty if all is well."""
    last = _jobs(project, JUDGING).first()
    failed = last and last.status == Job.Status.FAILED and due_documents(project).exists()
    return last.message if last and failed else ""


def start_due_jobs() -> None:
    """Start the scheduled runs that have new answers to learn from, and judging that is due."""
    now = timezone.now()
    for project in Project.objects.filter(state=Project.State.ACTIVE):
        for judge in JUDGES:
            judging = _jobs(project, judge.JOB).first()
            if judging and judging.status == Job.Status.FAILED:
                if judging.created_at < now - RETRY_JUDGING_AFTER:
                    queue_judge(project, judge)
            elif outdated_documents(project, judge).exists():
                queue_judge(project, judge)
        if not project.resolve_every_hours:
            continue
        last = _jobs(project, RESOLUTION).first()
        if last and last.created_at > now - timedelta(hours=project.resolve_every_hours):
            continue
        news = Submission.objects.filter(project=project)
        if last and last.status == Job.Status.DONE:
            news = news.filter(created_at__gt=last.created_at)
        if news.exists():
            start_resolution(project, last.arguments["genre"] if last else "")


def _jobs(project: Project, kind: str) -> QuerySet[Job]:
    return Job.objects.filter(kind=kind, scope=f"project:{project.pk}").order_by("-pk")
