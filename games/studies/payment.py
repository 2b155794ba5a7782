"""What each worker did, and the bonus that brings them to the study's hourly rate."""

from __future__ import annotations

import csv
import io
import re
from datetime import datetime
from decimal import ROUND_CEILING, Decimal
from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from corpus.models import Game, Judgment, Submission
from games.models.studies import Enrolment, Screening, Study

CENT = Decimal("0.01")
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@])")
COLUMNS = (
    *("worker_id", "submission_id", "outcome", "code", "consented_at", "ended_at"),
    *("screening_tries", "best_screening_score", "passages", "phrases", "skipped"),
    *("active_minutes", "reward", "bonus", "feedback"),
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
            "take_back": None,
        }
        return {prefix + name: value for name, value in conditions.items()}

    submissions = Submission.objects.filter(**during())
    screenings = Screening.objects.filter(
        standing__player=OuterRef("player"),
        standing__project=OuterRef("study__project"),
        created_at__gte=OuterRef("consented_at"),
        created_at__lte=Coalesce(OuterRef("ended_at"), timezone.now()),
    )
    return enrolments.annotate(
        passages=_count(submissions.filter(outcome=Submission.Outcome.ANSWERED)),
        skipped=_count(submissions.exclude(outcome=Submission.Outcome.ANSWERED)),
        phrases=_count(Judgment.objects.filter(**during("submission__"))),
        screening_tries=_count(screenings),
        best_screening_score=Subquery(screenings.order_by("-score").values("score")[:1]),
    )


def reward(enrolment: Enrolment) -> Decimal:
    """What the platform itself pays. Mechanical Turk has one reward for every submission."""
    study = enrolment.study
    if enrolment.outcome == Enrolment.Outcome.UNFINISHED:
        return Decimal(0)
    if enrolment.outcome == Enrolment.Outcome.SCREENED_OUT:
        if study.platform == Study.Platform.MTURK:
            return study.reward
        return study.screened_out_reward if study.screened_out_code else Decimal(0)
    return study.reward


def bonus(enrolment: Enrolment) -> Decimal:
    earned = enrolment.study.hourly_rate * round(enrolment.active_seconds) / 3600
    return max(earned - reward(enrolment), Decimal(0)).quantize(CENT, ROUND_CEILING)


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
                "code": enrolment.code if study.platform == Study.Platform.MTURK else "",
                "best_screening_score": score and round(score, 3),
                "active_minutes": round(enrolment.active_seconds / 60, 2),
                "reward": reward(enrolment).quantize(CENT),
                "bonus": bonus(enrolment),
            }
        )
    return rows


def work_csv(study: Study) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    writer.writerows([_cell(row[name]) for name in COLUMNS] for row in work_of(study))
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, str):
        # A spreadsheet that splits on another separator starts cells in mid-text too.
        return _FORMULA.sub(r"\1'", value)
    return value


def _count(rows: QuerySet) -> Subquery:
    # Func and not Count, which would group by every column.
    return Subquery(rows.annotate(n=Func("pk", function="COUNT")).values("n"), IntegerField())
