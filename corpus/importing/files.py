"""Reads a file, finds the markables it lacks, and stores it."""

from collections.abc import Callable, Iterable, Iterator

from anaphora.detection import detect
from anaphora.formats import FormatError, read_records
from anaphora.formats.errors import Malformed, quoted
from anaphora.formats.limits import check_document
from anaphora.formats.records import Record
from anaphora.formats.sources import SourceFile
from corpus.importing.digests import digest_of
from corpus.importing.staging import Filing, Imported, store_documents
from corpus.models import Project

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
    records: Iterable[Record] = read_records(
        file.load(),
        file.name,
        brat_text=file.brat_text.load() if file.brat_text else None,
        language=language or project.language,
        link_appositions=project.links_appositions,
    )
    if gold:
        records = _with_gold(records, file.name)
    total = 0
    if file.size <= READ_AHEAD_BYTES:
        records = list(records)
        total = sum(len(record.document.text) for record in records)
    report = progress or (lambda done, total, name: None)
    marked = _with_markables(project, records, detector, gold, lambda n, at: report(n, total, at))
    try:
        return store_documents(project, marked, gold=gold, filing=filing)
    except Malformed as error:
        raise FormatError(file.name, error.line, str(error)) from None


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


def _with_markables(
    project: Project,
    records: Iterable[Record],
    detector: str | None,
    gold: bool,
    report: Callable[[int, str], None],
) -> Iterator[Record]:
    done = 0
    for record in records:
        document = record.document

        def advance(
            reached: int, _: int = 0, before: int = done, name: str = document.name
        ) -> None:
            report(before + reached, name)

        advance(0)
        # A document that left another project with no markables has none to find.
        if not (gold or document.markables or record.catalogue.digest):
            # Taken before detection, which is slow and need not give the same result twice.
            record.catalogue.digest = digest_of(document)
            if not project.documents.filter(digest=record.catalogue.digest, is_ready=True).exists():
                detect([document], detector, advance)
                check_document(document)
        yield record
        done += len(document.text)
        report(done, document.name)
