import shutil
from typing import Any

from django.conf.locale import LANG_INFO
from django.core.management import BaseCommand, CommandError, CommandParser

from gwap import catalogues
from gwap.environment import BUNDLED_LANGUAGES

MOST_LISTED = 10


class Command(BaseCommand):
    help = "Bring the catalogues of the players' pages up to date, compile them, and list the gaps."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("languages", nargs="*", help="codes; by default the bundled languages")

    def handle(self, *, languages: list[str], **options: Any) -> None:
        languages = [code.lower() for code in languages or BUNDLED_LANGUAGES]
        if unknown := [code for code in languages if "name_local" not in LANG_INFO.get(code, {})]:
            raise CommandError(f"There is no language {unknown[0]!r}; use codes like it, pt-br.")
        if not shutil.which("xgettext"):
            raise CommandError("Install GNU gettext first. Only this command needs it.")
        for domain in catalogues.DOMAINS:
            strings = catalogues.players_strings(domain)
            for language in languages:
                path = catalogues.catalogue_path(language, domain)
                try:
                    catalogue = catalogues.updated_catalogue(language, domain, strings)
                except (OSError, UnicodeError) as error:
                    raise CommandError(f"{path} cannot be read: {error}") from None
                path.parent.mkdir(parents=True, exist_ok=True)
                catalogue.save(path, newline="\n")
                path.with_suffix(".mo").write_bytes(catalogues.compiled(catalogue))
                problems = [
                    f"  {entry.msgid!r} {problem}"
                    for entry in catalogue
                    if (problem := catalogues.problem_of(entry))
                ]
                self.stdout.write(f"{path}: {len(problems)} of {len(catalogue)} strings need work")
                for problem in problems[:MOST_LISTED]:
                    self.stdout.write(problem)
