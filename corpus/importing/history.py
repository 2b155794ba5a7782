"""Writes what people and the machine have said of an imported document."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils import timezone

from anaphora.formats import records
from anaphora.formats.records import Record
from corpus.importing.players import Players
from corpus.importing.rows import BATCH, insert_rows
from corpus.importing.trust import Doubts
from corpus.models import (
    Consensus,
    Document,
    Edit,
    Exclusion,
    Judgment,
    Prediction,
    Project,
    Proposal,
    Ruling,
    Submission,
    TakeBack,
)

_DECISION = ("curator_id", "note", "created_at", "undone_by_id", "undone_at")


def write_history(document: Document, record: Record, players: Players, doubts: Doubts) -> None:
    _write_predictions(document, record)
    if not (record.submissions or record.rulings or record.edits or record.standings):
        return
    players.admit(filter(None, _names(record)), record.simulated)
    ids = list(document.markables.order_by("number").values_list("pk", flat=True))
    submission_ids = _write_submissions(document, record, players)
    _write_judgments(record, ids, submission_ids)
    doubts.note(submission_ids, record.submissions, players)
    insert_rows(
        Ruling,
        ("markable_id", "label", *_DECISION),
        ((ids[r.markable], r.label, *_decision(r, players)) for r in record.rulings),
        document_id=document.pk,
    )
    _write_edits(document, record, ids, players)
    if not document.is_gold:
        _write_consensus(document, record, ids)


def write_exclusions(
    project: Project, exclusions: Iterable[records.Exclusion], players: Players
) -> None:
    """An exclusion is listed with each document that its player judged, and stored once."""
    for exclusion in {(e.player, e.at): e for e in exclusions}.values():
        players.admit(filter(None, (exclusion.player, exclusion.curator, exclusion.undone_by)))
        same = {"project": project, "player_id": players[exclusion.player]}
        if not Exclusion.objects.filter(**same, created_at=exclusion.at).exists():
            decision = dict(zip(_DECISION, _decision(exclusion, players), strict=True))
            Exclusion.objects.create(**same, **decision)


def _write_predictions(document: Document, record: Record) -> None:
    resolvers = {Prediction.RESOLVER: record.prediction} if record.prediction else {}
    for judge, said in (record.judges | resolvers).items():
        Prediction.objects.create(
            document=document,
            judge=judge,
            model=said.model,
            distributions=said.distributions,
            is_finished=said.finished,
        )


def _names(record: Record) -> Iterator[str | None]:
    yield from (submission.player for submission in record.submissions)
    yield from (edit.curator for edit in record.edits)
    for ruling in record.rulings:
        yield from (ruling.curator, ruling.undone_by)


def _decision(decision: records.Decision, players: Players) -> tuple[Any, ...]:
    undone_by = players.get(decision.undone_by or "")
    return players[decision.curator], decision.note, decision.at, undone_by, decision.undone_at


def _write_submissions(document: Document, record: Record, players: Players) -> list[int]:
    now = timezone.now()
    insert_rows(
        Submission,
        (
            *("player_id", "game", "purpose", "outcome", "markable_number", "flag", "comment"),
            *("created_at", "duration_ms", "window_start", "window_end", "cast"),
        ),
        (
            (
                *(players[s.player], s.game, s.purpose, s.outcome, s.markable, s.flag, s.comment),
                *(s.at or now, s.duration_ms, *s.window, s.cast),
            )
            for s in record.submissions
        ),
        project_id=document.project_id,
        document_id=document.pk,
    )
    # Nobody else writes to a hidden document, so its ids rise in the order of insertion.
    ids = list(document.submissions.order_by("pk").values_list("pk", flat=True))
    stored = list(zip(ids, record.submissions, strict=False))
    taken_back = ((pk, s.taken_back_at) for pk, s in stored if s.taken_back_at)
    insert_rows(TakeBack, ("submission_id", "created_at"), taken_back)
    insert_rows(
        Proposal,
        ("submission_id", "fix", "start", "end", "means_the_same"),
        ((pk, p.fix, p.start, p.end, p.means_the_same) for pk, s in stored if (p := s.proposal)),
    )
    return ids


def _write_edits(
    document: Document, record: Record, markable_ids: list[int], players: Players
) -> None:
    id_of: dict[int | None, int] = dict(enumerate(markable_ids))
    insert_rows(
        Edit,
        ("fix", "markable_id", "result_id", "curator_id", "note", "created_at"),
        (
            (
                *(e.fix, id_of.get(e.markable), id_of.get(e.result)),
                *(players.get(e.curator or ""), e.note, e.at),
            )
            for e in record.edits
        ),
        document_id=document.pk,
    )
    if undoings := [(i, e.undoes) for i, e in enumerate(record.edits) if e.undoes is not None]:
        ids = list(document.edits.order_by("pk").values_list("pk", flat=True))
        rows = [Edit(pk=ids[index], undoes_id=ids[undone]) for index, undone in undoings]
        Edit.objects.bulk_update(rows, ["undoes"], BATCH)


def _write_judgments(record: Record, markable_ids: list[int], submission_ids: list[int]) -> None:
    rows = [
        (
            submission_ids[judgment.submission or 0],
            markable_ids[judgment.given.markable if judgment.given else index],
            judgment.act.value,
            judgment.given.label if judgment.given else judgment.label,
        )
        for index, judgments in record.judgments.items()
        for judgment in judgments
    ]
    rows.sort(key=lambda row: row[0])
    insert_rows(Judgment, ("submission_id", "markable_id", "act", "label"), rows)


def _write_consensus(document: Document, record: Record, markable_ids: list[int]) -> None:
    """The labels stand as they were exported until the router has looked at them."""
    markables = record.document.markables
    insert_rows(
        Consensus,
        (
            *("markable_id", "label", "entity", "backing", "status", "confidence"),
            *("distribution", "is_ambiguous", "is_audited", "judgment_count"),
        ),
        (
            (
                *(markable_ids[index], str(markables[index].label), markables[index].entity),
                *(s.source, s.status, s.confidence, s.distribution, s.ambiguous, s.audited),
                s.judgment_count,
            )
            for index, s in record.standings.items()
        ),
        document_id=document.pk,
    )
