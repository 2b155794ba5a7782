import json
import threading
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from tqdm import tqdm

from anaphora.resolver.rounds import as_table
from corpus.management.projects import require_project
from corpus.resolution.runs import report_of, start_resolution
from games.routing.router import bring_up_to_date
from jobs.models import Job
from jobs.queue import cancel, requeue_abandoned
from jobs.running import run_job

POLL_SECONDS = 1.0


class Command(BaseCommand):
    help = "Train the resolver on a project's labels, and aggregate it with the players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("--genre", default="", help="train on this genre alone")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        project = require_project(options["project"])
        bring_up_to_date(project)
        job = start_resolution(project, options["genre"])
        if job.arguments["genre"] != options["genre"]:
            raise CommandError("A run with another genre is under way. Wait for it, or cancel it.")
        _see_through(job, quietly=not options["verbosity"])
        if job.status != Job.Status.DONE:
            raise CommandError(job.message if job.status == Job.Status.FAILED else "Cancelled.")
        bring_up_to_date(project)
        report = report_of(job)
        summary = {"rounds": report.rounds, "best": job.result["number"] if job.result else None}
        self.stdout.write(json.dumps(summary) if options["json"] else as_table(report.rounds))


def _see_through(job: Job, quietly: bool) -> None:
    """Run the job here, unless a worker has it; then wait, and take over if that worker dies."""
    ended = threading.Event()
    display = threading.Thread(target=_show_progress, args=(job.pk, ended), daemon=True)
    if not quietly:
        display.start()
    try:
        while True:
            requeue_abandoned()
            run_job(job.pk)
            job.refresh_from_db()
            if job.finished:
                return
            ended.wait(POLL_SECONDS)
    except KeyboardInterrupt:
        cancel(job)
        raise CommandError("Cancelled.") from None
    finally:
        ended.set()
        if not quietly:
            display.join()


def _show_progress(job_id: int, ended: threading.Event) -> None:
    with tqdm(leave=False, disable=None, bar_format="{l_bar}{bar}| {elapsed}") as bar:
        while not bar.disable and not ended.wait(POLL_SECONDS):
            job = Job.objects.defer("state").get(pk=job_id)
            bar.n, bar.total = job.done, job.total
            bar.set_description(job.message)
    connection.close()
