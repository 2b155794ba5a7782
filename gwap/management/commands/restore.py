import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from gwap.backup.archive import CannotRestore, restore_backup


class Command(BaseCommand):
    help = "Load a backup into an empty site, on SQLite or PostgreSQL, whichever it came from."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a zip file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            made_at = restore_backup(file)
        except (BadZipFile, zlib.error) as error:
            raise CommandError(f"Cannot restore {file}: it is damaged, or no backup.") from error
        except (CannotRestore, DatabaseError, OSError) as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from error
        call_command("prepare", verbosity=0)
        self.stdout.write(f"Restored the site as it was at {made_at}.")
