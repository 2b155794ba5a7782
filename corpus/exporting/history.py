"""Everything that was said of a stored document, under pseudonyms."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet, Subquery

from anaphora.evidence import Act
from anaphora.formats import records
from anaphora.formats.records import Record
from anaphora.labels import Label
from corpus.annotators.links import WholeChains
from corpus.evidence import counted_submissions
from corpus.exporting.numbering import Numbering
from corpus.models import (
    Document,
    Edit,
    Exclusion,
    Judgment,
    Lapse,
    Prediction,
    Proposal,
    Submission,
    TakeBack,
)
from corpus.privacy import People
from corpus.trust import is_set_aside, is_trusted, lapses_over

_ACTS = {act.value: act for act in Act}
_SUBMISSION = (
    *("pk", "player_id", "game", "created_at", "purpose", "outcome", "markable_number", "flag"),
    *("comment", "duration_ms", "window_start", "window_end", "cast", "trusted"),
)


def add_history(record: Record, document: Document, numbering: Numbering, people: People) -> None:
    submissions = document.submissions.filter(project=document.project)
    rows = list(submissions.annotate(trusted=is_trusted()).order_by("pk").values_list(*_SUBMISSION))
    players = {row[1] for row in rows}
    people.meet(players)
    record.simulated = {people[pk].pseudonym for pk in players if people[pk].is_simulated}

    by_id = {row[0]: _submission(row, numbering.positions, people) for row in rows}
    record.submissions = list(by_id.values())
    _add_afterthoughts(by_id, document)
    if Lapse.objects.filter(project=document.project, undone_at=None).exists():
        _add_lapses(by_id, submissions)
    _add_decisions(record, document, numbering, people, players)
    _add_judgments(record, document, numbering, by_id)
    _add_predictions(record, document, numbering)


def _submission(row: Any, positions: dict[int, int], people: People) -> records.Submission:
    _, player, game, at, purpose, outcome, number, flag, comment, ms, start, end, cast, trust = row
    return records.Submission(
        people[player].pseudonym,
        game,
        at,
        purpose,
        outcome,
        positions.get(number),
        flag,
        comment and people.redacted(comment, player),
        ms,
        (start, end),
        cast and [positions[number] for number in cast if number in positions],
        trusted=bool(trust),
    )


def _add_afterthoughts(by_id: dict[int, records.Submission], document: Document) -> None:
    take_backs = TakeBack.objects.filter(submission__document=document)
    for pk, at in take_backs.values_list("submission_id", "created_at"):
        if pk in by_id:
            by_id[pk].taken_back_at = at
    if any(submission.game == "fix" for submission in by_id.values()):
        proposals: Any = Proposal.objects.filter(submission__document=document)
        for pk, *fields in proposals.values_list("pk", "fix", "start", "end", "means_the_same"):
            if pk in by_id:
                by_id[pk].proposal = records.Proposal(*fields)


def _add_lapses(by_id: dict[int, records.Submission], submissions: QuerySet[Submission]) -> None:
    rows = submissions.filter(is_set_aside()).annotate(
        reason=Subquery(lapses_over().values("reason")[:1])
    )
    for pk, reason in rows.values_list("pk", "reason"):
        if pk in by_id:
            by_id[pk].set_aside = reason


def _add_decisions(
    record: Record, document: Document, numbering: Numbering, people: People, players: set[int]
) -> None:
    def decision(row: Any, *about: int) -> dict[str, Any]:
        people.meet((row.curator_id, row.undone_by_id))
        return {
            "curator": people.pseudonym(row.curator_id),
            "at": row.created_at,
            "note": people.redacted(row.note, row.curator_id, *about),
            "undone_by": people.pseudonym(row.undone_by_id),
            "undone_at": row.undone_at,
        }

    position_of: dict[int | None, int] = {
        version.id: numbering.positions[number]
        for number, version in numbering.layout.versions.items()
    }
    record.rulings = [
        records.Ruling(
            markable=position_of[ruling.markable_id],
            label=numbering.as_given(ruling.label),
            **decision(ruling),
        )
        for ruling in document.rulings.order_by("pk")
        if ruling.markable_id in position_of
    ]
    record.exclusions = [
        records.Exclusion(
            player=people[exclusion.player_id].pseudonym, **decision(exclusion, exclusion.player_id)
        )
        for exclusion in Exclusion.objects.filter(project=document.project).order_by("pk")
        if exclusion.player_id in players
    ]
    edits: Any = Edit.objects.filter(document=document).order_by("pk")
    order = {edit.pk: index for index, edit in enumerate(edits)}
    for edit in edits:
        people.meet([edit.curator_id])
        note = people.redacted(edit.note, edit.curator_id)
        ends = position_of.get(edit.markable_id), position_of.get(edit.result_id)
        curator, undoes = people.pseudonym(edit.curator_id), order.get(edit.undoes_id)
        record.edits.append(records.Edit(edit.fix, edit.created_at, *ends, curator, note, undoes))


def _add_judgments(
    record: Record, document: Document, numbering: Numbering, by_id: dict[int, records.Submission]
) -> None:
    """After an edit, a judgment goes under the markable's successor if it still counts there."""
    layout = numbering.layout
    counting = counted_submissions(document.project).filter(document=document)
    counted_ids = set(counting.values_list("pk", flat=True))
    order = {pk: index for index, pk in enumerate(by_id)}
    numbers = {version.id: number for number, version in layout.versions.items()}
    rows = Judgment.objects.filter(markable__document=document).values_list(
        "submission_id", "pk", "markable_id", "act", "label"
    )
    # Only edits can break a person's chain.
    grouped = () if numbering.is_plain else (row for row in rows if row[3] == Act.GROUP)
    chains = WholeChains(layout, ((row[0], row[2], row[4]) for row in grouped))
    for submission_id, _, markable_id, act, stored in sorted(rows):
        submission, number = by_id.get(submission_id), numbers.get(markable_id)
        if submission is None or number is None:
            continue  # given after this export read the document
        player, position = submission.player, numbering.positions[number]
        counted = submission_id in counted_ids
        judgment = records.Judgment(
            player, _ACTS[act], stored, order[submission_id], counted, player in record.simulated
        )
        if not numbering.is_plain:
            position = _follow_edits(
                judgment, number, numbering, partial(chains.read, submission_id)
            )
        record.judgments.setdefault(position, []).append(judgment)


def _follow_edits(
    judgment: records.Judgment,
    number: int,
    numbering: Numbering,
    read: Callable[[str, int], Label | None],
) -> int:
    stored = judgment.label or ""
    given = records.Given(numbering.positions[number], numbering.as_given(stored))
    index = numbering.layout.judged_as.get(numbering.layout.versions[number].id)
    if index is None:
        judgment.label, judgment.counted = given.label, False
        return given.markable
    label = read(stored, index)
    judgment.label = str(label) if label else None
    judgment.counted = judgment.counted and label is not None
    if (index, judgment.label) != (given.markable, given.label):
        judgment.given = given
    return index


def _add_predictions(record: Record, document: Document, numbering: Numbering) -> None:
    for prediction in document.predictions.exclude(judge=Prediction.POOL).order_by("judge"):
        distributions = {
            numbering.positions[int(number)]: {numbering.as_given(k): p for k, p in options.items()}
            for number, options in prediction.distributions.items()
        }
        record.judges[prediction.judge] = records.Prediction(
            prediction.model, dict(sorted(distributions.items())), prediction.is_finished
        )
    record.prediction = record.judges.pop(Prediction.RESOLVER, None)
