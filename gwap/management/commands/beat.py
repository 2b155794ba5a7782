from typing import Any

from django.core.management import BaseCommand

from gwap.celery import OneAtATimeScheduler, app


class Command(BaseCommand):
    help = "Run Celery beat, which hands the workers their regular duties."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        app.Beat(scheduler_cls=OneAtATimeScheduler, quiet=True, loglevel="WARNING").run()
