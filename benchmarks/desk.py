"""Times the desk's jobs on a large project, in the site that GWAP_DATA_DIR names. Use a copy.

python -m benchmarks.desk PROJECT [--release] [--delete]

`--delete` deletes the project.
"""

from __future__ import annotations

import argparse
import os
import resource
import threading
import time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gwap.settings")
django.setup()

from django.db import connection  # noqa: E402

from accounts.models import User  # noqa: E402
from corpus.models import Project  # noqa: E402
from curation.background import MEASURE_JUDGES, jobs_of  # noqa: E402
from curation.figures.dashboard import request_figures  # noqa: E402
from curation.figures.judges import judges_of  # noqa: E402
from curation.projects.removal import remove_project  # noqa: E402
from curation.projects.setup import totals_of  # noqa: E402
from curation.releases.ordering import order_release  # noqa: E402
from curation.review.queues import queue_sizes  # noqa: E402
from jobs.models import Job  # noqa: E402
from jobs.running import run_job  # noqa: E402


def time_job(title: str, job: Job) -> None:
    """Time a job, including the follow-up jobs that it queues to finish its work."""
    cpu, clock = time.process_time(), time.perf_counter()
    waiting = Job.objects.filter(kind=job.kind, scope=job.scope, status=Job.Status.QUEUED)
    while turn := waiting.first():
        run_job(turn.pk)
        turn.refresh_from_db()
        assert turn.status == Job.Status.DONE, turn.message
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    print(f"{title}: {cpu:.1f} CPU s in {clock:.0f} s, peak so far {peak:.0f} MB", flush=True)


def time_deletion(project: Project, operator: User) -> None:
    """Meanwhile another connection writes twenty times a second, as players would."""
    waits, ended = [], threading.Event()

    def write() -> None:
        while not ended.wait(0.05):
            began = time.perf_counter()
            User.objects.filter(pk=operator.pk).update(time_zone="UTC")
            waits.append(1000 * (time.perf_counter() - began))
        connection.close()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        time_job("deleting", remove_project(project, operator))
    finally:
        ended.set()
        writer.join()
    waits.sort()
    median, slow = waits[len(waits) // 2], waits[len(waits) * 99 // 100]
    print(f"a write meanwhile: median {median:.0f} ms, 99% {slow:.0f} ms, most {waits[-1]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("--release", action="store_true")
    parser.add_argument("--delete", action="store_true")
    options = parser.parse_args()
    project = Project.objects.get(slug=options.project)
    operator = User.objects.get_or_create(username="benchmark", is_superuser=True)[0]
    print(totals_of(project), queue_sizes(project), sep="\n")
    time_job("figures", request_figures(project))
    time_job("figures again", request_figures(project))
    judges_of(project)
    time_job("judges' accuracy", jobs_of(project).filter(kind=MEASURE_JUDGES)[0])
    if options.release:
        time_job("release", order_release(project, ["corefud", "conll2012", "jsonlines"]).job)
    if options.delete:
        time_deletion(project, operator)


if __name__ == "__main__":
    main()
