"""Writes documents as hidden, in short transactions, and then reveals them all in one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from anaphora import documents
from anaphora.formats import Account
from anaphora.formats.errors import Malformed
from anaphora.formats.records import Record
from corpus.changes import show_documents
from corpus.gold import gold_roles
from corpus.importing.digests import digest_of, digest_of_repeat
from corpus.importing.documents import Filing, write_document
from corpus.importing.history import write_exclusions, write_history
from corpus.importing.players import Players
from corpus.importing.rows import BATCH
from corpus.importing.samples import Sample
from corpus.importing.trust import Doubts
from corpus.models import Document, Project, Submission
from corpus.predictions import keep_detector_judgments
from database.prepared import Rows, prepared

# No import runs this long, so what is still hidden by then was left by a killed process.
ABANDONED_AFTER = timedelta(days=1)
_OVERTAKEN = "another import is storing the same documents"


@dataclass(slots=True)
class Imported:
    document_ids: list[int] = field(default_factory=list)
    # The names of the documents that the project already had.
    duplicates: list[str] = field(default_factory=list)
    # How many of those came as gold, and are not gold in the project.
    not_made_gold: int = 0
    markables: int = 0
    judgments: int = 0
    # How many of the project's documents a machine judge's output was stored on.
    judged: int = 0
    # Sentences for the curator about this file alone.
    notes: list[str] = field(default_factory=list)
    # These are filled in for a file.
    account: Account = field(default_factory=Account)
    unused_chains: int = 0
    samples: list[Sample] = field(default_factory=list)

    def add(self, other: "Imported") -> None:
        """Counts another file's results in with these."""
        self.document_ids += other.document_ids
        self.duplicates += other.duplicates
        self.not_made_gold += other.not_made_gold
        self.markables += other.markables
        self.judgments += other.judgments
        self.judged += other.judged
        self.unused_chains += other.unused_chains
        self.account.add(other.account)


Items = Iterable[documents.Document | Record]
# Slow work on a record, which is skipped if the project already has the document.
Prepare = Callable[[Record], None]


def store_documents(
    project: Project, items: Items, *, gold: bool = False, filing: Filing | None = None
) -> Imported:
    return Store(project, gold=gold, filing=filing).add(items)


class Store:
    """Adds documents to a project. Without `gold` their labels are dropped."""

    def __init__(
        self, project: Project, *, gold: bool = False, filing: Filing | None = None
    ) -> None:
        self._project, self._gold, self._filing = project, gold, filing or Filing()
        self._roles = gold_roles(project)
        _discard(_hidden().filter(created_at__lt=timezone.now() - ABANDONED_AFTER))

    def add(
        self, items: Items, prepare: Prepare | None = None, *, at_once: bool = False
    ) -> Imported:
        """Stores all of them, or none if anything raises.

        `at_once` uses a single transaction. That is faster, but other writers wait for its end.
        """
        imported, players = Imported(), Players(self._project)
        try:
            with transaction.atomic() if at_once else nullcontext():
                self._write(items, prepare, imported, players, at_once)
        except BaseException as error:
            if not at_once:
                for document_id in imported.document_ids:
                    _discard(_hidden().filter(pk=document_id))
                players.discard()
            self._roles = gold_roles(self._project)
            if isinstance(error, IntegrityError):
                raise Malformed(_OVERTAKEN) from error
            raise
        return imported

    def _write(
        self,
        items: Items,
        prepare: Prepare | None,
        imported: Imported,
        players: Players,
        at_once: bool,
    ) -> None:
        project, doubts, exclusions = self._project, Doubts(self._project), []
        for record, leftover_id in self._new(items, imported):
            if leftover_id:
                _discard(_hidden().filter(pk=leftover_id))
            if prepare:
                prepare(record)
            role = self._role_of(record)
            document = write_document(project, record, role, self._filing, imported.document_ids)
            write_history(document, record, players, doubts)
            if record.document.machine:
                keep_detector_judgments(document, record.document.machine)
            exclusions += record.exclusions
            imported.markables += document.markable_count
            imported.judgments += sum(map(len, record.judgments.values()))
        with transaction.atomic(savepoint=not at_once):
            _show(imported.document_ids)
            write_exclusions(project, exclusions, players)
            doubts.write()

    def rehearse(self, items: Items, prepare: Prepare) -> Imported:
        """Finds which of them the project has already, and stores nothing."""
        imported = Imported()
        for record, _ in self._new(items, imported):
            prepare(record)
        return imported

    def _new(self, items: Items, imported: Imported) -> Iterator[tuple[Record, int | None]]:
        """Those that the project lacks, each with the id of any copy that a killed import left."""
        occurrences: Counter[str] = Counter()
        for item in items:
            record = item if isinstance(item, Record) else Record(item)
            digest = record.catalogue.digest or digest_of(record.document)
            occurrences[digest] += 1
            record.catalogue.digest = digest = digest_of_repeat(digest, occurrences[digest])
            ((pk, is_ready, role),) = _same(self._project.pk, digest) or [(None, False, "")]
            if is_ready:
                imported.duplicates.append(record.document.name)
                imported.not_made_gold += self._gold and role == Document.Role.WORK
            else:
                yield record, pk

    def _role_of(self, record: Record) -> str:
        role = record.catalogue.role or Document.Role.WORK
        if role != Document.Role.WORK:
            # It will have been stored by the time that the roles are counted again.
            self._roles = gold_roles(self._project)
        elif self._gold:
            return next(self._roles)
        return role


def discard_if_empty(project: Project) -> None:
    """For a project that was made for an import which then stored nothing."""
    if not project.documents.exists():
        project.delete()


@prepared
def _same(project_id: int, digest: str) -> Rows:
    same = Document.objects.filter(project=project_id, digest=digest)
    return same.values_list("pk", "is_ready", "role")


def _hidden() -> QuerySet[Document]:
    return Document.objects.filter(is_ready=False)


def _show(document_ids: list[int]) -> None:
    if show_documents(document_ids) < len(document_ids):
        raise Malformed(_OVERTAKEN)


def _discard(hidden: QuerySet[Document]) -> None:
    for document_id in list(hidden.values_list("pk", flat=True)):
        submissions = Submission.objects.filter(document_id=document_id)
        while batch := list(submissions.values_list("pk", flat=True)[:BATCH]):
            Submission.objects.filter(pk__in=batch).delete()
        Document.objects.filter(pk=document_id).only("pk").delete()
