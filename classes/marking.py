"""Pupils' answers on training gold, marked. These are the only answers that a teacher can see.

Real work and hidden checks are left out alike. A list of either would tell them apart, and a
class's majority on a check would be its answer.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from anaphora.evidence import Act
from anaphora.labels import Label
from classes.models import Classroom, Pupil, Round, Seat
from corpus.layout import Layout, cached_layout
from corpus.models import Document, Judgment, Submission
from games.models.tasks import split_task_id

# An answer that was given in time may still be committing for this long.
SETTLING = timedelta(seconds=10)


class Marked(NamedTuple):
    pupil: Pupil
    # None in training and in the daily case.
    round: Round | None
    at: datetime
    layout: Layout
    # The markable's index, and labels over indices.
    markable: int
    given: Label
    gold: Label

    @property
    def is_right(self) -> bool:
        return self.layout.gold.agree(self.given, self.gold)


def marked_answers(
    classroom: Classroom, pupils: QuerySet[Pupil], only: Round | None = None
) -> Iterator[Marked]:
    """What they have answered since joining, oldest first. A running round's answers wait."""
    by_player = {pupil.player_id: pupil for pupil in pupils}
    judgments = Judgment.objects.filter(
        act=Act.ANNOTATE,
        submission__player__in=list(by_player),
        submission__project=classroom.project_id,
        submission__purpose=Submission.Purpose.TRAINING,
        submission__key__isnull=False,
        submission__document__role=Document.Role.TRAINING,
        submission__document__is_ready=True,
    )
    # Seats in their other classes too, whose answers must not pass for training.
    seats = Seat.objects.filter(pupil__player__in=list(by_player))
    if only:
        judgments = judgments.filter(submission__created_at__range=(only.started_at, only.ends_at))
        seats = seats.filter(round=only)
    round_ids = dict(seats.values_list("case_id", "round"))
    rounds = {only.pk: only} if only else classroom.rounds.in_bulk()
    columns = ("player", "key", "created_at", "take_back__created_at", "document")
    rows = judgments.order_by("pk").values_list(
        *(f"submission__{column}" for column in (*columns, "document__revision")),
        *("markable", "label"),
    )
    for player, key, at, taken_back_at, document, revision, markable, stored in rows:
        round_id = round_ids.get(split_task_id(key)[0])
        pupil, round = by_player[player], rounds.get(round_id or 0)
        if round:
            counts = _stood_at_the_end(round, at, taken_back_at)
        else:
            counts = not (only or round_id or taken_back_at) and at >= pupil.joined_at
        layout = cached_layout(document, revision)
        if counts and (index := layout.judged_as.get(markable)) is not None:
            given, gold = layout.read(stored, index), layout.gold.labels[index]
            if given and gold:
                yield Marked(pupil, round, at, layout, index, given, gold)


def _stood_at_the_end(round: Round, at: datetime, taken_back_at: datetime | None) -> bool:
    """Nothing that a pupil does once the answers are on the screen changes their score."""
    was_withdrawn = taken_back_at is not None and taken_back_at <= round.ends_at
    return not round.seconds_left and at <= round.ends_at and not was_withdrawn


def score_rounds(classroom: Classroom) -> None:
    """Store the scores of the rounds that have ended. Call this before reading any seat."""
    now = timezone.now()
    for round in classroom.rounds.filter(ends_at__lte=now, is_scored=False):
        answers = list(marked_answers(classroom, classroom.pupils.all(), round))
        answered = Counter(answer.pupil.pk for answer in answers)
        right = Counter(answer.pupil.pk for answer in answers if answer.is_right)
        changed = []
        for seat in round.seats.order_by("pk"):
            score = answered[seat.pupil_id], right[seat.pupil_id]
            if score != (seat.answered, seat.right):
                seat.answered, seat.right = score
                changed.append(seat)
        is_final = now > round.ends_at + SETTLING
        if changed or is_final:
            with transaction.atomic():
                # This also locks the round, so that two requests do not write its seats at once.
                if Round.objects.filter(pk=round.pk, is_scored=False).update(is_scored=is_final):
                    Seat.objects.bulk_update(changed, ["answered", "right"])
