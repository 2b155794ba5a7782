"""What each worker did, and what they are owed at the pay that they agreed to."""

from __future__ import annotations

from decimal import ROUND_CEILING, Decimal
from typing import Any

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce
from django.utils import timezone

from anaphora.spreadsheets import as_csv
from corpus.models import Game, Judgment, Submission
from games.models import Screening
from studies.models import Enrolment, Reservation, Study

CENT, NOTHING = Decimal("0.01"), Decimal("0.00")
# Names a passage by one number, so that one handed in from two tabs counts once.
_PASSAGE = F("document_id") * 2**32 + F("window_start")
COLUMNS = (
    *("worker_id", "submission_id", "outcome", "code", "consented_at", "ended_at"),
    *("screening_tries", "best_screening_score", "passages", "phrases", "skipped"),
    *("active_minutes", "reward", "bonus", "feedback", "bonus_paid"),
)


def with_work(enrolments: QuerySet[Enrolment]) -> QuerySet[Any]:
    """Adds `passages`, `phrases`, `skipped`, `screening_tries` and `best_screening_score`."""

    def during(prefix: str = "") -> dict[str, object]:
        conditions = {
            "created_at__gte": OuterRef("consented_at"),
            "created_at__lte": Coalesce(OuterRef("ended_at"), timezone.now()),
            "player": OuterRef("player"),
            "project": OuterRef("study__project"),
            "game": Game.GROUP,
            "markable_number": None,
            "take_back": None,
        }
        return {prefix + name: value for name, value in conditions.items()}

    submissions = Submission.objects.filter(**during())
    answered = submissions.filter(outcome=Submission.Outcome.ANSWERED)
    deleted = Reservation.objects.filter(enrolment=OuterRef("pk"), document=None, is_credited=True)
    screenings = Screening.objects.filter(
        standing__player=OuterRef("player"),
        standing__project=OuterRef("study__project"),
        created_at__gte=OuterRef("consented_at"),
        created_at__lte=Coalesce(OuterRef("ended_at"), timezone.now()),
    )
    return enrolments.annotate(
        passages=_count(answered, _PASSAGE) + _count(deleted),
        skipped=_count(submissions.exclude(outcome=Submission.Outcome.ANSWERED), _PASSAGE),
        phrases=_count(Judgment.objects.filter(**during("submission__")), "markable"),
        screening_tries=_count(screenings),
        best_screening_score=Subquery(screenings.order_by("-score").values("score")[:1]),
    )


def pay_for_time(hourly_rate: Decimal, seconds: float) -> Decimal:
    return (hourly_rate * round(seconds) / 3600).quantize(CENT, ROUND_CEILING)


def reward(enrolment: Enrolment) -> Decimal:
    """What the platform itself pays."""
    if enrolment.outcome in Enrolment.REWARDED:
        return enrolment.reward
    if enrolment.outcome == Enrolment.Outcome.SCREENED_OUT:
        return enrolment.screened_out_reward or NOTHING
    return NOTHING


def bonus(enrolment: Enrolment, passages: int) -> Decimal:
    """A worker who did not finish gets a share of the reward, and nothing for their time alone."""
    if enrolment.outcome in (*Enrolment.REWARDED, Enrolment.Outcome.SCREENED_OUT):
        earned = pay_for_time(enrolment.hourly_rate, enrolment.active_seconds)
        return max(earned - reward(enrolment), NOTHING)
    promised = enrolment.study.passages
    return (enrolment.reward * min(passages, promised) / promised).quantize(CENT, ROUND_CEILING)


def work_of(study: Study, **which: Any) -> list[dict[str, Any]]:
    """A row for each of its enrolments that match, with `COLUMNS` and the `enrolment` itself."""
    rows, enrolments = [], study.enrolments.filter(**which).select_related("player")
    for enrolment in with_work(enrolments.order_by("pk")):
        row = {name: getattr(enrolment, name, None) for name in COLUMNS}
        score = row["best_screening_score"]
        rows.append(
            row
            | {
                "enrolment": enrolment,
                "code": "" if study.is_prolific else enrolment.code,
                "best_screening_score": score and round(score, 3),
                "active_minutes": round(enrolment.active_seconds / 60, 2),
                "reward": reward(enrolment),
                "bonus": bonus(enrolment, enrolment.passages),
            }
        )
    return rows


def work_csv(study: Study) -> str:
    return as_csv(COLUMNS, ([row[name] for name in COLUMNS] for row in work_of(study)))


def _count(rows: QuerySet, different: str | Combinable = "pk") -> Subquery:
    # Func and not Count, which would group by every column.
    count = Func(different, template="COUNT(DISTINCT %(expressions)s)", output_field=IntegerField())
    return Subquery(rows.annotate(n=count).values("n"))
