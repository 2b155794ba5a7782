import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand
from django.utils.module_loading import autodiscover_modules

from gwap.celery import app, queues_of
from gwap.collector import relax_collector

HEAVY_NICENESS = 10


class Command(BaseCommand):
    help = (
        "Run one Celery worker: quick for routing and scoring, heavy for imports and training, "
        "remote for the language model."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=["quick", "heavy", "remote"])

    def handle(self, *args: Any, kind: str, **options: Any) -> None:
        if kind == "heavy":
            os.nice(HEAVY_NICENESS)
            # Torch reads this when it loads, and so leaves a core to the players.
            os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) - 1)))
        # Celery's warning about root concerns pickled messages, and ours are JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        autodiscover_modules("tasks")
        relax_collector()
        app.Worker(
            hostname=f"{kind}-{os.getpid()}@{os.uname().nodename}",
            queues=queues_of(kind),
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
