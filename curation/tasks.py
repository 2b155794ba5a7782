"""The desk's work in the heavy worker.

Aggregation is imported late: the web process lists these jobs, but needs no SciPy.
"""

import time
from collections.abc import Iterator

from celery import shared_task

from corpus.models import Project
from curation import background
from curation.figures.dashboard import request_stale_figures
from curation.models import Release, Upload
from curation.projects.removal import erase_document, erase_project
from curation.texts.importing import import_upload
from jobs.kinds import job
from jobs.queue import enqueue
from jobs.running import Run


@job(background.IMPORT)
def import_files(run: Run) -> None:
    if upload := Upload.objects.filter(job=run.job).first():
        import_upload(run, upload)


@job(background.RELEASE)
def make_release(run: Run) -> None:
    from curation.releases.building import build_release

    if release := Release.objects.filter(job=run.job).first():
        build_release(run, release)


@job(background.FIGURES)
def compute_figures(run: Run, project_id: int) -> None:
    from curation.figures.refreshing import refresh_figures

    if project := Project.objects.filter(pk=project_id, removal=None).first():
        _take_a_turn(run, refresh_figures(project))


@job(background.MEASURE_JUDGES)
def measure_judges(run: Run, project_id: int, state: str) -> object:
    """`state` tells later readers which judges these figures are of."""
    from curation.figures import measuring_judges

    project = Project.objects.filter(pk=project_id, removal=None).first()
    return measuring_judges.measure_judges(project) if project else None


@job(background.REMOVE_DOCUMENT)
def remove_document(run: Run, document_id: int) -> None:
    _take_a_turn(run, erase_document(document_id))


@job(background.REMOVE_PROJECT)
def remove_project(run: Run, project_id: int) -> None:
    if project := Project.objects.filter(pk=project_id).first():
        _take_a_turn(run, erase_project(project))


@shared_task
def refresh_stale_figures() -> None:
    request_stale_figures()


def _take_a_turn(run: Run, steps: Iterator[tuple[int, int] | None]) -> None:
    """Run the steps for one turn, and queue a copy of this job for any that remain."""
    deadline = time.monotonic() + background.TURN_SECONDS
    for step in steps:
        done, total = step or (0, 0)
        run.progress(done, total)
        if time.monotonic() > deadline and (step is None or done < total):
            enqueue(run.job.kind, run.job.scope, run.job.arguments)
            return
