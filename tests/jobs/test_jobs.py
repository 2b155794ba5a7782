import json
import time
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from jobs import kinds, queue, running
from jobs.models import Event, Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def queued(monkeypatch):
    """Queue a job that runs the given function."""
    monkeypatch.setattr(running, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(kinds, "_kinds", dict(kinds._kinds))

    def enqueue(function, **options):
        kinds.job("sample")(function)
        return queue.enqueue("sample", "project:3", **options)

    yield enqueue
    running.worker_stopping.clear()


def after_running(job):
    running.run_job(job.pk)
    job.refresh_from_db()
    return job


def miss_heartbeat(job):
    Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now() - timedelta(minutes=5))
    queue.requeue_abandoned()
    job.refresh_from_db()


def test_job_announces_each_step_to_its_scope_and_keeps_its_result(queued):
    def double(run, number):
        run.progress(1, 2, "Halfway")
        return number * 2

    job = after_running(queued(double, arguments={"number": 21}))

    heard = [json.loads(e.text)["job"] for e in Event.objects.filter(group="jobs.project.3")]
    assert (job.status, job.result) == ("done", 42)
    steps = [(step["status"], step["done"]) for step in heard]
    assert steps == [("queued", 0), ("running", 0), ("running", 1), ("done", 2)]


def test_job_delivered_twice_runs_once(queued):
    runs = []
    after_running(after_running(queued(runs.append)))
    assert len(runs) == 1


def test_unique_job_joins_its_unfinished_twin_only(queued):
    first = queued(print, unique=True)
    assert queued(print, unique=True) == first
    assert queued(print, unique=True, arguments={"other": 1}) != first
    queue.cancel(first)
    assert queued(print, unique=True) != first


def test_job_failure_shows_its_own_message_but_never_a_bugs(queued):
    def refuse(run):
        raise running.JobFailed("Line 3 has no tab")

    def break_down(run):
        raise ValueError("/srv/secret")

    refused, broken = after_running(queued(refuse)), after_running(queued(break_down))
    assert (refused.status, refused.message) == ("failed", "Line 3 has no tab")
    assert broken.status == "failed"
    assert "secret" not in broken.message


def test_job_whose_result_is_not_json_fails(queued):
    assert after_running(queued(lambda run: {1, 2})).status == "failed"


def test_cancelled_waiting_job_never_runs(queued):
    runs = []
    job = queued(runs.append)
    queue.cancel(job)
    assert (after_running(job).status, runs) == ("cancelled", [])


def test_cancelled_running_job_stops_at_its_next_report(queued):
    def work(run):
        queue.cancel(Job.objects.get())
        run.progress(1, 2)
        return "finished anyway"

    job = after_running(queued(work))
    assert (job.status, job.result) == ("cancelled", None)


def test_job_of_a_stopping_worker_resumes_from_its_saved_state(queued):
    def work(run):
        if not run.state:
            run.save_state({"round": 4})
            running.worker_stopping.set()
        run.progress(1, 2)
        return run.state

    job = after_running(queued(work))
    assert (job.status, job.crashes) == ("queued", 0)
    running.worker_stopping.clear()
    assert after_running(job).result == {"round": 4}


def test_job_of_a_dead_worker_comes_back_until_it_has_killed_three(queued):
    job, statuses = queued(print), []
    for _ in range(3):
        queue.claim(job.pk)
        miss_heartbeat(job)
        statuses.append(job.status)
    assert statuses == ["queued", "queued", "failed"]


def test_job_with_a_fresh_heartbeat_is_left_to_its_worker(queued):
    queue.claim(queued(print).pk)
    queue.requeue_abandoned()
    assert Job.objects.get().status == "running"


def test_worker_given_up_for_dead_cannot_overwrite_its_successor(queued):
    def work(run):
        if run.job.attempt == 2:
            return "successor"
        miss_heartbeat(Job.objects.get())
        running.run_job(run.job.pk)
        return "latecomer"

    assert after_running(queued(work)).result == "successor"


def test_job_cut_off_from_the_database_is_not_failed(queued):
    def work(run):
        raise OperationalError

    job = queued(work)
    with pytest.raises(OperationalError):
        running.run_job(job.pk)
    miss_heartbeat(job)
    assert job.status == "queued"


def test_worker_takes_only_its_own_queue_in_order(queued):
    order = []
    for number in range(3):
        queued(lambda run, number: order.append(number), arguments={"number": number})
    running.run_waiting("quick")
    assert order == []
    running.run_waiting("heavy")
    assert order == [0, 1, 2]


@pytest.mark.django_db(transaction=True)
def test_heartbeat_goes_on_while_a_job_reports_nothing(queued, monkeypatch):
    monkeypatch.setattr(running, "HEARTBEAT_SECONDS", 0.02)

    def work(run):
        deadline = time.monotonic() + 10
        while Job.objects.get().heartbeat_at == run.job.heartbeat_at:
            assert time.monotonic() < deadline

    assert after_running(queued(work)).status == "done"
