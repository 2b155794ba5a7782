from argparse import ArgumentParser
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandError
from tqdm import tqdm

from anaphora.detection import DetectionError
from anaphora.documents import Document
from anaphora.formats import FORMATS
from corpus.judges.resolver import learnt_weights
from corpus.management.output import WritingCommand
from corpus.management.projects import require_project
from corpus.management.reading import add_reading_arguments, read_paths
from corpus.resolution.finding import with_tuned_finder

if TYPE_CHECKING:
    from anaphora.formats.records import Record


class Command(WritingCommand):
    help = "Have the resolver find the chains in files. Without --project it needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILES", help="or folders, or zips"
        )
        self.add_output_arguments(
            parser, (n for n in FORMATS if FORMATS[n].holds_chains or n == "jsonl")
        )
        parser.add_argument("--language", help="such as es; default: the project's, or en")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--project", help="use the resolver that this project has taught")
        which.add_argument("--weights", type=Path, metavar="FILE", help="use a downloaded resolver")
        parser.add_argument(
            "--link-appositions", action="store_true", help="count them as mentions of one entity"
        )
        parser.add_argument(
            "--propose-zeros", action="store_true", help="find dropped pronouns in raw text too"
        )
        add_reading_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        project = options["project"] and require_project(options["project"])
        language = options["language"] or (project.language if project else "en")
        weights = learnt_weights(project) if project else options["weights"]
        # All of them first, so that a bad file is found before any slow work.
        documents, remarks = read_paths(options["files"], options, language)
        for remark in remarks:
            self.stderr.write(remark, style_func=str)
        records = self._resolved(
            documents,
            weights,
            link_appositions=options["link_appositions"]
            or bool(project and project.links_appositions),
            proposes_zeros=options["propose_zeros"] or bool(project and project.proposes_zeros),
            tuned=cache(partial(with_tuned_finder, project)) if project else None,
        )
        self.write_out(records, len(documents), "Resolved", options, with_machine=True)

    def _resolved(
        self, documents: list[Document], weights: Path | None, **options: Any
    ) -> Iterator["Record"]:
        # These import torch, which takes seconds that a mistyped command should not wait for.
        from anaphora.resolver.errors import BadWeights
        from anaphora.resolver.model import Resolver
        from anaphora.resolver.resolving import as_record, resolve

        try:
            resolver = Resolver.load(weights) if weights else None
            for document in tqdm(documents, unit="document", disable=None, leave=False):
                yield as_record(resolve(document, resolver, **options))
        except (BadWeights, DetectionError) as error:
            raise CommandError(str(error)) from None
