"""The Celery application, and the duties that beat hands to its workers."""

import logging
from typing import Any, NamedTuple

from celery import Celery, signals
from celery.beat import ScheduleEntry, Scheduler
from django.conf import settings
from django.db import close_old_connections

from gwap.pulse import record_pulse

logger = logging.getLogger(__name__)


class Duty(NamedTuple):
    task: str
    worker: str
    seconds: float

    @property
    def queue(self) -> str:
        """Each duty has a queue of its own, so that a slow one cannot crowd out the rest."""
        return f"{self.worker}.{self.task}"


DUTIES = [
    Duty("games.tasks.route_changed", "quick", 2),
    Duty("games.tasks.expire_leases", "quick", 30),
    Duty("games.tasks.spread_budgets", "quick", 15),
    Duty("demo.tasks.keep_demo_company", "quick", 5),
    Duty("games.tasks.review_players", "quick", 60),
    Duty("corpus.tasks.start_due_resolver_jobs", "quick", 600),
    Duty("games.tasks.refit_projects", "heavy", 60),
    Duty("jobs.tasks.run_quick_jobs", "quick", 2),
    Duty("jobs.tasks.run_heavy_jobs", "heavy", 2),
    Duty("jobs.tasks.run_remote_jobs", "remote", 2),
    Duty("corpus.tasks.ask_about_new_documents", "remote", 30),
    Duty("jobs.tasks.sweep", "quick", 10),
    Duty("curation.tasks.refresh_stale_figures", "heavy", 600),
    Duty("gwap.tasks.clear_expired_sessions", "heavy", 3600),
]


def queues_of(worker: str) -> list[str]:
    return [worker, *(duty.queue for duty in DUTIES if duty.worker == worker)]


class OneAtATimeScheduler(Scheduler):
    """Sends a duty only when none is waiting, so that they never pile up behind a busy worker.

    These messages have no arguments, so the one that is waiting is as good as a new one.
    """

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        record_pulse("beat")
        try:
            waiting = self.connection.default_channel.queue_declare(entry.options["queue"])
            if not waiting.message_count:
                self.app.send_task(entry.task, producer=producer, retry=False, **entry.options)
        except Exception as error:  # whatever the broker's trouble, the next tick tries again
            logger.warning("Cannot send %s: %s", entry.task, error)


# Celery's Django fix-up is left out: it puts the working directory on the import path.
app = Celery("gwap", fixups=[])
app.set_default()
app.conf.update(
    beat_schedule={
        duty.task: {"task": duty.task, "schedule": duty.seconds, "options": {"queue": duty.queue}}
        for duty in DUTIES
    },
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    result_expires=None,
    task_default_queue="quick",
    task_ignore_result=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            # A tick needs no redelivery, and an acknowledgement that fails as Redis goes down
            # would leave the worker waiting for ever with its one place taken.
            "ack_emulation": False,
            "socket_connect_timeout": 5,
            "socket_keepalive": True,
        },
    )
else:
    app.conf.update(
        broker_url="memory://localhost",
        broker_transport="gwap.broker:Transport",
        broker_transport_options={"folder": str(settings.DATA_DIR / "broker")},
    )


@signals.task_prerun.connect
def drop_broken_connections(task: Any, **_: object) -> None:
    if not task.request.is_eager:
        close_old_connections()


@signals.task_success.connect
def note_success(sender: Any, **_: object) -> None:
    record_pulse(sender.name)
