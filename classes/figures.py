"""A class's own figures: what its pupils have done in its project since they joined."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet, Subquery

from classes.marking import marked_answers, score_rounds
from classes.models import Classroom, Pupil, Round, Seat
from corpus.models import Judgment, Submission
from games.rewards import points
from scoring.boards import Row, placed
from scoring.models import Entry

# These count on the class's board alone, or a teacher could pay out points without end.
FOR_A_ROUND_CLUE = 10


@dataclass(frozen=True)
class Accuracy:
    right: int
    marked: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.marked) if self.marked else None


@dataclass(frozen=True)
class Work:
    """One pupil's line of the roster."""

    pupil: Pupil
    points: int
    # In training and rounds too.
    answers: int
    # Real work and hidden checks together, as on their own profile.
    confirmed: int
    training: Accuracy
    rounds: Accuracy
    last_answered_at: datetime | None


def _over(rows: QuerySet[Any], function: str, column: str) -> Subquery:
    # Func and not an aggregate, which would group by every column.
    return Subquery(rows.annotate(figure=Func(F(column), function=function)).values("figure"))


def _ledger_lines(classroom: Classroom) -> QuerySet[Entry]:
    """The outer pupil's, less what is still being paid for answers from before they joined."""
    joined_at = OuterRef(OuterRef("joined_at"))
    judgments = Judgment.objects.filter(
        pk=OuterRef("subject"), submission__created_at__lt=joined_at
    )
    fixes = Submission.objects.filter(pk=OuterRef("subject"), created_at__lt=joined_at)
    is_old = (Q(reason=points.CONFIRMED) & Exists(judgments)) | (
        Q(reason=points.FIXED) & Exists(fixes)
    )
    return Entry.objects.filter(
        player=OuterRef("player"), pk__gt=OuterRef("after_entry"), project=classroom.project_id
    ).exclude(is_old)


def _with_points(classroom: Classroom, pupils: QuerySet[Pupil]) -> QuerySet[Any]:
    score_rounds(classroom)
    return pupils.annotate(
        earned=_over(_ledger_lines(classroom), "SUM", "points"),
        right=_over(Seat.objects.filter(pupil=OuterRef("pk")), "SUM", "right"),
    )


def _points(pupil: Any) -> int:
    return (pupil.earned or 0) + FOR_A_ROUND_CLUE * (pupil.right or 0)


def class_board(classroom: Classroom) -> list[Row]:
    """Everybody, with or without points."""
    pupils = _with_points(classroom, classroom.admitted.order_by("-pk"))
    scores = [(pupil.nickname, _points(pupil), False) for pupil in pupils]
    return placed(sorted(scores, key=lambda score: -score[1]))


def round_board(round: Round) -> list[Row]:
    """Those who got any right, with how many."""
    score_rounds(round.classroom)
    seats = round.seats.filter(pupil__state=Pupil.State.ADMITTED, right__gt=0)
    scores = seats.order_by("-right", "pk").values_list("pupil__nickname", "right")
    return placed((nickname, right, False) for nickname, right in scores)


def work_of(classroom: Classroom, pupils: QuerySet[Pupil]) -> list[Work]:
    """In the order of their nicknames."""
    answers = Submission.objects.filter(
        player=OuterRef("player"),
        project=classroom.project_id,
        created_at__gte=OuterRef("joined_at"),
        outcome=Submission.Outcome.ANSWERED,
        take_back=None,
    )
    later = Entry.objects.filter(
        reason=OuterRef("reason"), subject=OuterRef("subject"), revision__gt=OuterRef("revision")
    )
    # The latest line about an answer is a payment for as long as the answer stands confirmed.
    confirmations = _ledger_lines(classroom).filter(
        ~Exists(later), reason__in=(points.CONFIRMED, points.FIXED), points__gt=0
    )
    rows = _with_points(classroom, pupils).annotate(
        answers=_over(answers, "COUNT", "pk"),
        last_answered_at=_over(answers, "MAX", "created_at"),
        confirmed=_over(confirmations, "COUNT", "pk"),
        answered=_over(Seat.objects.filter(pupil=OuterRef("pk")), "SUM", "answered"),
    )
    training = [answer for answer in marked_answers(classroom, pupils) if not answer.round]
    marked = Counter(answer.pupil.pk for answer in training)
    right = Counter(answer.pupil.pk for answer in training if answer.is_right)
    return [
        Work(
            pupil=pupil,
            points=_points(pupil),
            answers=pupil.answers,
            confirmed=pupil.confirmed,
            training=Accuracy(right[pupil.pk], marked[pupil.pk]),
            rounds=Accuracy(pupil.right or 0, pupil.answered or 0),
            last_answered_at=pupil.last_answered_at,
        )
        for pupil in sorted(rows, key=lambda pupil: pupil.folded_nickname)
    ]
