from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty

import pytest
from celery import Celery
from django.utils.module_loading import autodiscover_modules

from gwap.celery import DUTIES, OneAtATimeScheduler, app, queues_of


@pytest.fixture
def embedded(tmp_path):
    with Celery(set_as_current=False, fixups=[]) as embedded:
        embedded.conf.update(
            beat_schedule=app.conf.beat_schedule,
            broker_url="memory://localhost",
            broker_transport="gwap.broker:Transport",
            broker_transport_options={"folder": tmp_path},
            result_expires=None,
        )
        yield embedded


def test_each_message_reaches_exactly_one_of_several_readers(embedded):
    def write_then_read(writer):
        taken = []
        with embedded.connection() as connection, connection.SimpleQueue("q") as queue:
            for number in range(100):
                queue.put(writer * 100 + number)
            with suppress(Empty):
                while True:
                    message = queue.get_nowait()
                    message.ack()
                    taken.append(message.payload)
        return taken

    with ThreadPoolExecutor(4) as threads:
        shares = list(threads.map(write_then_read, range(4)))
    assert sorted(number for share in shares for number in share) == list(range(400))


def test_ticks_do_not_pile_up_while_the_workers_are_away(embedded, tmp_path):
    scheduler = OneAtATimeScheduler(embedded)
    for entry in list(scheduler.schedule.values()) * 5:
        scheduler.apply_entry(entry)
    waiting = sorted(message.parent.name for message in tmp_path.glob("*/*.json"))
    assert waiting == sorted(duty.queue for duty in DUTIES)


def test_workers_unpickle_no_message():
    assert list(app.conf.accept_content) == ["json"]


def test_every_duty_is_a_task_that_some_worker_takes():
    autodiscover_modules("tasks")
    for duty in DUTIES:
        assert duty.task in app.tasks
        assert duty.queue in queues_of("quick") + queues_of("heavy") + queues_of("remote")
