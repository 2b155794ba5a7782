"""The desk's kinds of job, and how they are queued. `tasks` says what each one runs."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from corpus.judges import language_model
from corpus.models import Project
from corpus.predictions import JUDGING
from corpus.resolution.runs import RESOLUTION
from jobs.models import Job
from jobs.queue import enqueue_unless_waiting

IMPORT = "import"
RELEASE = "release"
FIGURES = "figures"
MEASURE_JUDGES = "measure-judges"
REMOVE_DOCUMENT = "remove-document"
REMOVE_PROJECT = "remove-project"

# The jobs that a curator is shown, and may cancel.
TITLES = {
    IMPORT: _("Importing texts"),
    RELEASE: _("Making a release"),
    JUDGING: _("The resolver is reading new documents"),
    language_model.JOB: _("The language model is judging"),
    RESOLUTION: _("Resolve and aggregate"),
}
# A long job that can be split requeues itself this often, so that other jobs get a turn.
TURN_SECONDS = 15


def scope_of(project: Project) -> str:
    return f"project:{project.pk}"


def jobs_of(project: Project) -> QuerySet[Job]:
    return Job.objects.filter(scope=scope_of(project)).defer("state").order_by("-pk")


def jobs_under_way(project: Project) -> QuerySet[Job]:
    return jobs_of(project).filter(kind__in=TITLES, status__in=Job.UNFINISHED).reverse()


def queue_figures(project: Project) -> Job:
    return enqueue_unless_waiting(FIGURES, scope_of(project), {"project_id": project.pk})
