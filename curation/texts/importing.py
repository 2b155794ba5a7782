"""The worker's part of an upload: it imports or previews the files one at a time."""

import shutil
from typing import Any

from django.db.models import Max

from anaphora.adjudication.attribution import attribute
from anaphora.detection import DetectionError
from anaphora.formats import FormatError
from anaphora.formats.sources import SourceFile, gather
from corpus.importing import Filing, Importer
from corpus.importing.choices import choices_from
from corpus.models import Document, Project
from curation.access import Refused
from curation.models import FileOutcome, Upload
from curation.people.curators import over_quota, owner_of, room_for
from curation.texts.outcomes import outcome_of, outcome_of_refusal, whole_report
from database.prepared import Rows, insert, prepared
from jobs.running import Cancelled, Run

FILES_WITH_SAMPLES = 100
SAMPLES_OF_A_FILE = 3


def import_upload(run: Run, upload: Upload) -> None:
    """A file that fails leaves nothing behind, and does not stop the others."""
    skipped: dict[str, str] = {}
    given = [(name, upload.folder / str(n)) for n, name in enumerate(upload.names)]
    files = attribute(
        gather(given, on_skip=skipped.__setitem__),
        annotator=upload.options.get("annotator", ""),
        by_path=upload.options.get("annotators", False),
        on_skip=skipped.__setitem__,
    )
    FileOutcome.objects.bulk_create(
        (
            FileOutcome(upload=upload, position=position, name=name, skipped=why)
            for position, (name, why) in enumerate(skipped.items(), len(files))
        ),
        ignore_conflicts=True,
    )
    finished = set(upload.outcomes.values_list("position", flat=True))
    meter = _Meter(run, upload.project, sum(file.size for file, _ in files))
    try:
        with _importer(upload) as importer:
            for position, (file, annotator) in enumerate(files):
                if position not in finished:
                    samples = SAMPLES_OF_A_FILE if position < FILES_WITH_SAMPLES else 0
                    outcome = _import(importer, file, annotator, meter, samples)
                    insert(FileOutcome(upload=upload, position=position, name=file.name, **outcome))
                meter.bytes_done += file.size
    except Cancelled:
        _finish(upload, is_held=False)
        raise
    _finish(upload, upload.is_preview or upload.outcomes.filter(question__isnull=False).exists())


def _importer(upload: Upload) -> Importer:
    options = upload.options
    filing = {name: options[name] for name in Filing.__annotations__ if name in options}
    return Importer(
        upload.project,
        gold=options.get("gold", False),
        language=options.get("language", ""),
        encoding=options.get("encoding", ""),
        choices=choices_from(options.get("choose", ()), verbatim=options.get("verbatim", False)),
        detector=options.get("detector") or None,
        filing=Filing(**filing),
        preview=upload.is_preview,
        judge=options.get("judge", ""),
    )


def _finish(upload: Upload, is_held: bool) -> None:
    Upload.objects.filter(pk=upload.pk).update(is_held=is_held, report=whole_report(upload))
    if not is_held:
        shutil.rmtree(upload.folder, ignore_errors=True)


class _Meter:
    """Reports an import's progress, and stops a file that would pass the owner's quota."""

    def __init__(self, run: Run, project: Project, total_bytes: int) -> None:
        self.run, self.project = run, project
        self.bytes_done, self.total_bytes = 0, total_bytes
        self.room = room_for(owner_of(project), "tokens")
        self.counted_through = Document.objects.aggregate(last=Max("pk", default=0))["last"]

    def advance(self, file: SourceFile, done: int, total: int) -> None:
        within = file.size * done // total if total else 0
        self.run.progress(self.bytes_done + within, self.total_bytes, file.name)
        for pk, project_id, tokens in _documents_after(self.counted_through):
            self.room -= tokens if project_id == self.project.pk else 0
            self.counted_through = max(self.counted_through, pk)
        if self.room < 0:
            raise over_quota("tokens")


@prepared
def _documents_after(last_id: int) -> Rows:
    """Those of every project: asking by project would have the database walk all its documents."""
    return Document.objects.filter(pk__gt=last_id).values_list("pk", "project", "token_count")


def _import(
    importer: Importer, file: SourceFile, annotator: str, meter: _Meter, samples: int
) -> dict[str, Any]:
    room = meter.room
    try:
        meter.advance(file, 0, 0)
        imported = importer.take(
            file, lambda done, of, _: meter.advance(file, done, of), samples, annotator
        )
    except (FormatError, DetectionError, Refused) as error:
        meter.room = room
        return outcome_of_refusal(file.name, error)
    return outcome_of(imported)
