"""Reads a file, finds the markables it lacks, and stores it."""

from collections.abc import Callable, Iterable, Iterator

from anaphora.detection import detect
from anaphora.formats import FormatError
from anaphora.formats.errors import Malformed, quoted
from anaphora.formats.limits import check_document
from anaphora.formats.records import Record
from anaphora.formats.sources import SourceFile
from corpus.importing.documents import Filing
from corpus.importing.staging import Imported, store_documents
from corpus.models import Project
from corpus.predictions import queue_judging

# Characters done, their total (0 while it is unknown), and the document at hand.
Progress = Callable[[int, int, str], None]

# A file up to this size is read to its end first, so that a fault is found before any slow work.
READ_AHEAD_BYTES = 32 * 2**20


def import_file(
    project: Project,
    file: SourceFile,
    *,
    gold: bool = False,
    language: str = "",
    detector: str | None = None,
    filing: Filing | None = None,
    progress: Progress | None = None,
) -> Imported:
    """Stores nothing if it raises: `FormatError`, `DetectionError`, or whatever `progress` does."""
    records: Iterable[Record] = file.records(
        language=language or project.language, link_appositions=project.links_appositions
    )
    if gold:
        records = _with_gold(records, file.name)
    total = 0
    if file.size <= READ_AHEAD_BYTES:
        records = list(records)
        total = sum(len(record.document.text) for record in records)
    done = 0

    def report(reached: int, name: str) -> None:
        if progress:
            progress(done + reached, total, name)

    def counted(records: Iterable[Record]) -> Iterator[Record]:
        nonlocal done
        for record in records:
            report(0, record.document.name)
            yield record
            done += len(record.document.text)
            report(0, record.document.name)

    def find_markables(record: Record) -> None:
        document = record.document
        # Gold, and a document that left another project with no markables, have none to find.
        if not (gold or document.markables or record.catalogue.role):
            detect([document], detector, lambda reached, _: report(reached, document.name))
            check_document(document)

    try:
        imported = store_documents(
            project, counted(records), gold=gold, filing=filing, prepare=find_markables
        )
    except Malformed as error:
        raise FormatError(file.name, error.line, str(error)) from None
    queue_judging(project)
    return imported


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
