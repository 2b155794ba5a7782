from typing import Any

from django.core.management import BaseCommand, call_command

# Shipped by our libraries, and used by no page.
UNUSED_FILES = ["*.map", "redoc", "rest_framework"]


class Command(BaseCommand):
    help = "Bring the database and the static files up to date with the installed version."
    requires_system_checks = []

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=verbosity)
        call_command(
            "collectstatic", interactive=False, clear=True, ignore=UNUSED_FILES, verbosity=0
        )
