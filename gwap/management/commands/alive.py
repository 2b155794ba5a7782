from argparse import ArgumentParser
from math import inf
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from gwap.pulse import seconds_since_pulses
from jobs.models import Job
from jobs.queue import SILENCE_MEANS_DEATH

LONGEST_SILENCE_SECONDS = {"beat": 60, "quick": 60, "heavy": 600, "remote": 60}


class Command(BaseCommand):
    help = "Succeed if beat or a kind of worker has lately been at work: a health check."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("process", choices=LONGEST_SILENCE_SECONDS)

    def handle(self, *args: Any, process: str, **options: Any) -> None:
        pulse = "beat" if process == "beat" else f"jobs.tasks.run_{process}_jobs"
        if seconds_since_pulses().get(pulse, inf) < LONGEST_SILENCE_SECONDS[process]:
            return
        lately = timezone.now() - SILENCE_MEANS_DEATH
        running = Job.objects.filter(status=Job.Status.RUNNING, heartbeat_at__gt=lately)
        if not running.filter(queue=process).exists():
            raise CommandError(f"No sign of {process}. Check its log, and that Redis is up.")
