from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from corpus.management.projects import require_project
from games.packs.checking import MOST_BYTES, read_pack
from games.packs.files import BadPack
from games.packs.lending import add_to_pack, remove_from_pack
from games.packs.library import has_bundled_pack, pack_of


class Command(BaseCommand):
    help = "Replace a project's lessons, tutorial or training stories with those in a file."
    # What --bundled restores; None is everything.
    parts: tuple[str, ...] | None = None

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("project", help="the project's slug")
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("file", nargs="?", type=Path, help="YAML or JSON")
        source.add_argument("--bundled", action="store_true", help="go back to the bundled one")

    def handle(self, *, project: str, file: Path | None, **options: Any) -> None:
        found = require_project(project)
        if file:
            try:
                with file.open("rb") as stream:
                    add_to_pack(found, read_pack(stream.read(MOST_BYTES + 1), found.language))
            except OSError as error:
                raise CommandError(f"{file}: {error.strerror}") from None
            except BadPack as error:
                raise CommandError(f"{file} was not used.\n{error}") from None
        else:
            remove_from_pack(found, self.parts)
        pack = pack_of(found)
        has_stories = has_bundled_pack(found) or "stories" in (found.tutorial or {})
        self.stdout.write(
            f"{found.slug} has {len(pack['steps'])} steps, {len(pack['screening'])} screening "
            f"passages, {len(pack['guidelines'])} guidelines and "
            f"{len(pack['stories']) if has_stories else 'no'} stories."
        )
