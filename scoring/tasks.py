from celery import shared_task

from scoring import live


@shared_task
def announce_boards() -> None:
    live.announce_boards()
