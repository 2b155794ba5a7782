from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from gwap.backup.archive import write_backup


class Command(BaseCommand):
    help = "Write the database, files and secret key to one zip file, while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to create")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists, and a backup never overwrites. Choose a new name.")
        if not connection.introspection.table_names():
            raise CommandError(
                f"There is no site in {settings.DATA_DIR}. Check GWAP_DATA_DIR and DATABASE_URL."
            )
        try:
            rows = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {rows:,} rows to {file}. It holds the site's secrets: guard it.")
