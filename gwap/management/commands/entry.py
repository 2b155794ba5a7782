from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from accounts.entry import curator_entry_path


class Command(BaseCommand):
    help = "Print a link that signs the operator in, once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + curator_entry_path())
