"""Reads the stored figures, and draws from them what depends on today's date."""

from datetime import date, timedelta
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from corpus.models import Project, Submission
from curation.background import FIGURES, jobs_of, queue_figures
from curation.figures.planner import budget_of, plan_of
from curation.figures.shares import share
from curation.models import ProjectFigures
from curation.projects.setup import totals_of
from jobs.models import Job

Json = dict[str, Any]

# Markables with more judgments than this share the histogram's last column.
MOST_JUDGMENTS = 20
# The forecast goes by the pace of this many days.
PACE_DAYS = 14
# A calibrated resolver is wrong on at most this share of its confident labels.
TOLERATED_MISTAKES = 0.1


@transaction.atomic
def request_figures(project: Project) -> Job:
    # Every visit to the dashboard queues one of these jobs, so delete the old ones.
    long_ago = timezone.now() - timedelta(hours=1)
    jobs_of(project).filter(kind=FIGURES, finished_at__lt=long_ago).delete()
    return queue_figures(project)


def request_stale_figures() -> None:
    news = Submission.objects.filter(
        project=OuterRef("pk"), created_at__gt=OuterRef("figures__computed_at")
    )
    projects = Project.objects.filter(state=Project.State.ACTIVE)
    for project in projects.filter(Q(figures=None) | Exists(news)).exclude(
        purpose=Project.Purpose.LENDER
    ):
        request_figures(project)


def is_updating(project: Project) -> bool:
    return jobs_of(project).filter(kind=FIGURES, status__in=Job.UNFINISHED).exists()


def dashboard_of(project: Project) -> Json:
    stored = ProjectFigures.objects.filter(project=project).first()
    figures, totals = stored.figures if stored else {}, totals_of(project)
    gold = dict(figures.get("gold", {}))
    per_markable = {int(n): count for n, count in figures.get("per_markable", {}).items()}
    plan = plan_of(project, figures)
    return {
        "computed_at": stored and stored.computed_at,
        "is_updating": is_updating(project),
        "totals": totals,
        "players": figures.get("players"),
        "judgments_a_day": dict(sorted(figures.get("days", {}).items())),
        "judgments_per_markable": dict(sorted(per_markable.items())),
        "forecast": _forecast(figures, totals, plan, project.budget),
        "plan": plan,
        "budget": budget_of(project, totals["judgments"], plan),
        "accuracy": _accuracy(figures),
        "resolver": _resolver(figures),
        "funnel": figures.get("funnel", {}),
        "engagement": figures.get("engagement"),
        "agreement": figures.get("agreement"),
        "agreement_by_genre": figures.get("agreement_by_genre", []),
        "annotator_pairs": figures.get("annotator_pairs", []),
        "aggregator_against_gold": gold.pop("aggregator", None),
        "votes_against_gold": [{"tau": int(tau), **gold[tau]} for tau in sorted(gold, key=int)],
        "gold_sample": figures.get("gold_sample") or None,
        "sizes": figures.get("sizes", []),
    }


def _forecast(
    figures: Json, totals: dict[str, int], plan: Json | None, budget: int | None
) -> Json | None:
    """When play should end, at the recent pace. None without data, or if it has ended."""
    needed, days = _judgments_needed(figures, totals, plan), figures.get("days")
    if budget is not None:
        needed = min(needed, budget - totals["judgments"])
    if needed <= 0 or not days:
        return None
    today = timezone.now().date()
    since = max(date.fromisoformat(min(days)), today - timedelta(PACE_DAYS - 1))
    recent = sum(count for day, count in days.items() if day >= since.isoformat())
    pace = recent / max((today - since).days + 1, 1)
    days_left = ceil(needed / pace) if pace else None
    return {
        "judgments_needed": needed,
        "judgments_a_day": round(pace, 1),
        "finish": today + timedelta(days_left) if days_left and days_left < 365 * 100 else None,
    }


def _judgments_needed(figures: Json, totals: dict[str, int], plan: Json | None) -> int:
    """By the planner. Until it has enough to go on, the rest cost what the complete ones did."""
    left, complete = totals["markables"] - totals["complete"], figures.get("complete", {})
    if left and plan and plan["by_policy"]:
        return plan["by_policy"][-1]["judgments"]
    if not (left and complete.get("judgments")):
        return 0
    each = complete["judgments"] / complete["markables"]
    spent_on_the_rest = sum(figures["days"].values()) - complete["judgments"]
    return ceil(max(left, left * each - spent_on_the_rest))


def _accuracy(figures: Json) -> Json:
    complete, audit = figures.get("complete", {}), figures.get("audit", {})
    markables = complete.get("markables")
    return {
        "audited": share(audit.get("right", 0), audit.get("audited", 0)),
        "mean_confidence": complete["confidence"] / markables if markables else None,
        "complete": markables or 0,
    }


def _resolver(figures: Json) -> Json:
    audit = figures.get("audit", {})
    wrong = share(audit.get("confident_and_wrong", 0), audit.get("confident", 0))
    is_misleading = wrong is not None and wrong["low"] > TOLERATED_MISTAKES
    return {"confident_mistakes": wrong, "is_confidently_wrong": is_misleading}
