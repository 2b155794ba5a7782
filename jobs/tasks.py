from celery import shared_task
from celery.signals import worker_shutting_down

from jobs import events, queue, running


@shared_task
def run_quick_jobs() -> None:
    running.run_waiting("quick")


@shared_task
def run_heavy_jobs() -> None:
    running.run_waiting("heavy")


@shared_task
def run_remote_jobs() -> None:
    running.run_waiting("remote")


@shared_task
def sweep() -> None:
    queue.requeue_abandoned()
    events.forget_old_events()


@worker_shutting_down.connect
def hand_back_the_running_job(**_: object) -> None:
    running.worker_stopping.set()
