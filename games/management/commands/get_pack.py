from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from corpus.management.projects import require_project
from games.packs.files import as_yaml
from games.packs.library import pack_of


class Command(BaseCommand):
    help = "Write a project's language pack to a YAML file, to edit and give to set_pack."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", help="the project's slug")
        parser.add_argument("file", type=Path, help="which must not exist yet")

    def handle(self, *, project: str, file: Path, **options: Any) -> None:
        text = as_yaml(pack_of(require_project(project)))
        try:
            with file.open("x", encoding="utf-8") as stream:
                stream.write(text)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {file}.")
