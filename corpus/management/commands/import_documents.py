import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from tqdm import tqdm

from anaphora.adjudication.attribution import Signed, attribute
from anaphora.detection import DETECTORS, DetectionError
from anaphora.formats import FormatError
from anaphora.formats.errors import Malformed
from anaphora.formats.sources import gather
from corpus.changes import change_project
from corpus.importing import Filing, Imported, Importer
from corpus.importing.annotators.people import checked_name
from corpus.importing.choices import choices_from
from corpus.importing.judges import checked_judge
from corpus.importing.samples import Sample, chains_in
from corpus.importing.staging import discard_if_empty
from corpus.management.projects import find_project
from corpus.management.questions import how_to_answer
from corpus.management.reading import add_reading_arguments
from corpus.models import Document, Project
from corpus.slugs import slug_for


class Command(BaseCommand):
    help = "Import files, folders and zip archives into a project. A new project is private."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", metavar="PROJECT")
        parser.add_argument("paths", metavar="FILE_OR_FOLDER", nargs="+", type=Path)
        chains = parser.add_mutually_exclusive_group()
        chains.add_argument("--gold", action="store_true", help="keep the files' chains as gold")
        chains.add_argument(
            "--annotator", metavar="NAME", help="store the files' chains as this person's judgments"
        )
        chains.add_argument(
            "--annotators",
            action="store_true",
            help="the same, where each folder or file is called after its annotator",
        )
        chains.add_argument(
            "--judge", metavar="NAME", help="store the files' chains as this system's output"
        )
        parser.add_argument(
            "--language", default="", help="such as en or he; default: the project's"
        )
        add_reading_arguments(parser)
        parser.add_argument(
            "--verbatim", action="store_true", help="take nothing out of a text but its markup"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="show what would be imported, and store nothing"
        )
        parser.add_argument("--detector", choices=sorted(DETECTORS), help="what finds markables")
        parser.add_argument("--genre", default="")
        parser.add_argument("--licence", default="")
        parser.add_argument("--split", choices=Document.Split.values, default="")
        parser.add_argument(
            "--public", action="store_true", help="let anyone read the project's texts and play"
        )
        parser.add_argument(
            "--policy",
            choices=Project.Policy.values,
            help="how many people are asked: " + "; ".join(map(str, Project.Policy.labels)),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for option, longest in (("language", 20), ("genre", 100), ("licence", 200)):
            if len(options[option]) > longest:
                raise CommandError(f"--{option} can be {longest} characters at most.")
        try:
            choices = choices_from(options["choose"], verbatim=options["verbatim"])
        except ValueError as error:
            raise CommandError(f"--choose: {error}") from None
        try:
            annotator = "" if options["annotator"] is None else checked_name(options["annotator"])
        except Malformed as error:
            raise CommandError(f"--annotator: {error}.") from None
        try:
            judge = "" if options["judge"] is None else checked_judge(options["judge"])
        except Malformed as error:
            raise CommandError(f"--judge: {error}.") from None
        if judge and not find_project(options["project"]):
            raise CommandError("--judge needs a project that has the texts. Import them first.")
        project, created = _project(options["project"], options["language"])
        try:
            found = gather(((str(path), path) for path in options["paths"]), self._tell_of_skip)
            files = attribute(
                found,
                annotator=annotator,
                by_path=options["annotators"],
                on_skip=self._tell_of_skip,
            )
            with Importer(
                project,
                gold=options["gold"],
                language=options["language"],
                encoding=options["encoding"],
                choices=choices,
                detector=options["detector"],
                filing=Filing(options["genre"], options["licence"], split=options["split"]),
                preview=options["dry_run"],
                judge=judge,
            ) as importer:
                total, refused = self._import(importer, files, options)
        finally:
            if created:
                discard_if_empty(project)
        if refused < len(files):
            self._conclude(project, total, options)
        if refused:
            raise CommandError(f"{refused} of {len(files)} files could not be imported.")

    def _tell_of_skip(self, name: str, why: str) -> None:
        self.stdout.write(f"Skipped {name}: {why}.")

    def _import(
        self, importer: Importer, files: list[Signed], options: Any
    ) -> tuple[Imported, int]:
        """The sum of the files' results, and how many files were refused."""
        total, refused = Imported(), 0
        # None shows the bar only on a terminal; a line for each file is written anyway.
        hidden = None if options["verbosity"] else True
        size = sum(file.size for file, _ in files)
        with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=hidden) as bar:
            for number, (file, annotator) in enumerate(files, 1):
                before = bar.n

                def progress(
                    done: int, of: int, _: str, at: int = before, size: int = file.size
                ) -> None:
                    bar.update(at + (size * done // of if of else 0) - bar.n)

                try:
                    imported = importer.take(file, progress, int(options["dry_run"]), annotator)
                except FormatError as error:
                    refused += 1
                    bar.clear()
                    self.stderr.write("\n".join([str(error), *how_to_answer(error)]))
                except DetectionError as error:
                    raise CommandError(f"{file.name}: {error}") from None
                else:
                    total.add(imported)
                    if options["verbosity"]:
                        bar.clear()
                        head = f"[{number}/{len(files)}] {file.name}"
                        self._tell_of_file(head, imported, options, is_alone=len(files) == 1)
                progress(1, 1, "")
        return total, refused

    def _tell_of_file(self, head: str, imported: Imported, options: Any, is_alone: bool) -> None:
        counts = imported.account.summary() if options["dry_run"] else _counts(imported)
        # Those of a lone file are about to be said of the whole import.
        remarks = [] if is_alone else imported.account.remarks()
        samples = [line for sample in imported.samples for line in _shown(sample)]
        self.stdout.write("\n    ".join([f"{head}: {counts}", *remarks, *imported.notes, *samples]))

    def _conclude(self, project: Project, total: Imported, options: Any) -> None:
        lines = total.account.lines()
        if total.unused_chains and not options["gold"]:
            lines.append(
                f"Chains not used: {total.unused_chains:,}. --annotator NAME stores them as that "
                "person's judgments, and --judge NAME as a system's. --gold makes gold of "
                "documents that the project lacks."
            )
        if options["dry_run"] and options["judge"]:
            lines.append("Nothing was stored.")
        elif options["dry_run"]:
            lines.append(f"Nothing was stored. Already in the project: {len(total.duplicates):,}.")
        else:
            if options["public"]:
                project.is_public = True
                project.save(update_fields=["is_public"])
            if options["policy"]:
                change_project(project, policy=options["policy"])
            lines += [f"Imported into {project.slug}: {_counts(total)}.", _way_in(project)]
        self.stdout.write("\n".join(lines))


def _shown(sample: Sample) -> Iterator[str]:
    speakers = {turn["start"]: f"{turn['speaker']}: " for turn in sample["turns"]}
    text = sample["text"] + ("" if sample["is_whole"] else " …")
    for line in re.finditer(r".+", text):
        words = "".join(
            c if c.isprintable() else " " for c in speakers.get(line.start(), "") + line[0]
        )
        yield f"| {words}"
    for number, mentions in chains_in(sample).items():
        yield f"Chain {number}: {', '.join(map(repr, mentions))}"


def _project(name: str, language: str) -> tuple[Project, bool]:
    if project := find_project(name):
        return project, False
    if not (slug := slug_for(name)):
        raise CommandError("A project's name needs a letter or a digit, for its address.")
    defaults = {"name": name[:200], "language": language or "en", "is_public": False}
    return Project.objects.get_or_create(slug=slug, defaults=defaults)


def _way_in(project: Project) -> str:
    if project.is_public:
        return "The project is public: anyone can read its texts and play."
    site = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    link = site + reverse("invited", args=[project.invitation])
    return f"The project is private (--public opens it). Players join by this link:\n{link}"


def _counts(imported: Imported) -> str:
    documents = len(imported.document_ids) or imported.judged
    counts = [
        f"{documents:,} document{'' if documents == 1 else 's'}{' judged' * bool(imported.judged)}"
    ]
    for count, what in (
        (imported.markables, "markable" + "s" * (imported.markables != 1)),
        (imported.judgments, "judgment" + "s" * (imported.judgments != 1)),
        (len(imported.duplicates), "already in the project"),
        (imported.not_made_gold, "of them not as gold"),
    ):
        if count:
            counts.append(f"{count:,} {what}")
    return ", ".join(counts)
