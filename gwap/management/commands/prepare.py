from typing import Any

from django.core.management import BaseCommand, call_command

from games.packs.lending import lend_bundled_stories
from gwap.planner import advise_planner

# Shipped by our libraries, and used by no page.
UNUSED_FILES = ["*.map", "redoc", "rest_framework"]


class Command(BaseCommand):
    help = "Bring the database, static files and bundled training up to date."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=verbosity)
        call_command(
            "collectstatic", interactive=False, clear=True, ignore=UNUSED_FILES, verbosity=0
        )
        advise_planner()
        lend_bundled_stories()
