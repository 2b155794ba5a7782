"""Reads files, finds the markables that they lack, and stores them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, Self

from anaphora.detection import detect
from anaphora.formats import Account, FormatError, Options
from anaphora.formats.errors import Malformed, quoted
from anaphora.formats.limits import check_document
from anaphora.formats.records import Record
from anaphora.formats.sources import SourceFile
from corpus.changes import queue_pooling
from corpus.importing.annotators.intake import Intake
from corpus.importing.documents import Filing
from corpus.importing.judges import Outputs
from corpus.importing.samples import Sample, chain_of_each, sample_of
from corpus.importing.staging import Imported, Store
from corpus.models import Project
from corpus.predictions import further_predictions, queue_judging
from corpus.resolution.finding import with_tuned_finder

# Characters done, their total (0 while it is unknown), and the document at hand.
Progress = Callable[[int, int, str], None]

# A file up to this size is read to its end first, so that a fault is found before any slow work.
READ_AHEAD_BYTES = 32 * 2**20
# One document of this size that needs no detector is stored in a few milliseconds.
SMALL_FILE_BYTES = 64 * 2**10
CHAINS_UNUSED = "The chains are not used: only the mentions are kept, for players to link afresh."
CHAINS_OF_DUPLICATES = (
    "A document that the project already has stays as it is, so its chains are not used."
)


class Importer:
    """One run of files into a project. Use it in a `with` block, which ends the run.

    What is slow in a large project is done once for the run, and not for each file.
    """

    def __init__(
        self,
        project: Project,
        *,
        gold: bool = False,
        language: str = "",
        encoding: str = "",
        choices: Mapping[str, Sequence[str]] | None = None,
        detector: str | None = None,
        filing: Filing | None = None,
        preview: bool = False,
        judge: str = "",
    ) -> None:
        """With `preview`, files are read and reported on, and nothing is stored.

        With a `judge`, the files' chains become what that machine says of the project's documents.
        """
        self._project, self._gold, self._preview = project, gold, preview
        self._detector = detector
        self._tuned = cache(partial(with_tuned_finder, project))
        self._options = Options(
            language=language or project.language,
            encoding=encoding,
            link_appositions=project.links_appositions,
            gold=gold,
            for_play=True,
            choices=choices or {},
        )
        self._store = Store(project, gold=gold, filing=filing)
        self._intake = Intake(project, filing)
        self._outputs = Outputs(project, judge) if judge else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        if not self._preview:
            queue_judging(self._project)
            if further_predictions(self._project).exists():
                queue_pooling(self._project.pk)

    def take(
        self,
        file: SourceFile,
        progress: Progress | None = None,
        samples: int = 0,
        annotator: str = "",
    ) -> Imported:
        """Stores nothing if it raises `FormatError`, `DetectionError` or whatever `progress` does.

        `samples` is how many of the file's documents the result should show the openings of.
        With an `annotator`, the file's chains become that person's judgments.
        """
        if self._outputs:
            keep = self._outputs.rehearse if self._preview else self._outputs.store
            return self._take_chains(file, keep, progress, samples)
        if annotator:
            give = self._intake.rehearse if self._preview else self._intake.store
            return self._take_chains(file, partial(give, annotator), progress, samples)
        reading = _Reading(file, self._options, progress, samples, as_gold=self._gold)
        new_chains = 0

        def prepare(record: Record) -> None:
            nonlocal new_chains
            new_chains += _own_chains(record)
            if not self._preview:
                self._find_markables(record, reading)

        try:
            if self._preview:
                imported = self._store.rehearse(reading, prepare)
            else:
                imported = self._store.add(reading, prepare, at_once=reading.is_quick_to_store)
        except Malformed as error:
            raise error.in_file(file.name) from None
        imported.account, imported.samples = reading.account, reading.samples
        imported.unused_chains = reading.chains - (new_chains if self._gold else 0)
        if new_chains and not self._gold:
            imported.account.note(CHAINS_UNUSED)
        if reading.chains > new_chains:
            imported.account.note(CHAINS_OF_DUPLICATES)
        return imported

    def _take_chains(
        self,
        file: SourceFile,
        keep: Callable[[str, Iterable[Record]], Imported],
        progress: Progress | None,
        samples: int,
    ) -> Imported:
        # As with gold, a file that links no mentions has more likely been misread.
        reading = _Reading(file, self._options | {"gold": True}, progress, samples, as_gold=False)
        try:
            imported = keep(file.name, reading)
        except Malformed as error:
            raise error.in_file(file.name) from None
        imported.account, imported.samples = reading.account, reading.samples
        return imported

    def _find_markables(self, record: Record, reading: "_Reading") -> None:
        document = record.document
        # Gold, and a document that left another project with no markables, have none to find.
        if self._gold or record.catalogue.role:
            return
        # History names markables by position, so no zero may be put in among them.
        zeros = self._project.proposes_zeros and record == Record(
            document, catalogue=record.catalogue
        )
        detect(
            [document],
            self._detector,
            lambda done, _: reading.report(done, document.name),
            proposes_zeros=zeros,
            tuned=self._tuned,
            note=reading.account.note,
        )
        check_document(document)


def import_file(
    project: Project, file: SourceFile, *, progress: Progress | None = None, **options: Any
) -> Imported:
    """A run of one file, with the options of `Importer`."""
    with Importer(project, **options) as importer:
        return importer.take(file, progress)


class _Reading:
    """A file's records. It reports progress, and notes what they hold, as they are taken."""

    def __init__(
        self,
        file: SourceFile,
        options: Options,
        progress: Progress | None,
        samples: int,
        as_gold: bool,
    ) -> None:
        self.account, self.samples, self.chains = Account(), list[Sample](), 0
        self._progress, self._wanted_samples = progress, samples
        self._done = self._total = 0
        self._records: Iterable[Record] = file.records(account=self.account, **options)
        if as_gold:
            self._records = _with_gold(self._records, file.name)
        self.is_quick_to_store = False
        if file.size <= READ_AHEAD_BYTES:
            self._records = records = list(self._records)
            self._total = sum(len(record.document.text) for record in records)
            self.is_quick_to_store = (
                file.size <= SMALL_FILE_BYTES
                and len(records) == 1
                and bool(records[0].document.markables)
                and not records[0].submissions
            )

    def __iter__(self) -> Iterator[Record]:
        for record in self._records:
            document = record.document
            self.report(0, document.name)
            self.chains += _own_chains(record)
            yield record
            # Only now does a raw text have its markables.
            if len(self.samples) < self._wanted_samples:
                self.samples.append(sample_of(document))
            self._done += len(document.text)
            self.report(0, document.name)

    def report(self, reached: int, name: str) -> None:
        if self._progress:
            self._progress(self._done + reached, self._total, name)


def _own_chains(record: Record) -> int:
    """How many chains are lost unless the record is stored as gold.

    Our own exports bring back whatever they hold, and so do labels that came from players.
    """
    if record.catalogue.role or not any(m.label or m.entity for m in record.document.markables):
        return 0
    chains = chain_of_each(record.document)
    sizes = Counter(chain for index, chain in enumerate(chains) if index not in record.standings)
    return sum(size > 1 for chain, size in sizes.items() if chain is not None)


def _with_gold(records: Iterable[Record], name: str) -> Iterator[Record]:
    labelled = False
    for record in records:
        document = record.document
        if not document.tokens:
            cause = f"{quoted(document.name)} is raw text, with no coreference to use as gold"
            raise FormatError(name, None, cause)
        labelled = labelled or any(
            record.source_of(index) not in (None, "machine")
            for index in range(len(document.markables))
        )
        yield record
    if not labelled:
        raise FormatError(name, None, "there is no coreference in this file to use as gold")
