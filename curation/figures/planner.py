"""Puts the stored forecast into hours and money, and says where the budget falls on it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from corpus.models import Game, Project
from games.routing.budget import spending_of
from studies import supply
from studies.forecast import outlay_for
from studies.models import Study

Json = dict[str, Any]

# With fewer answered markables there is no forecast. With fewer of them gold, it is only rough.
FEWEST_ANSWERED, FEWEST_GOLD = 100, 100
# A pace is not taken from fewer judgments than this.
FEWEST_TIMED = 50
_POINT = ("judgments", "accuracy", "low", "high")


def plan_of(project: Project, figures: Json) -> Json | None:
    """`figures` are the stored ones. None until a worker has made a forecast."""
    if not (stored := figures.get("plan")):
        return None
    has_curves, pace = stored["answered_markables"] >= FEWEST_ANSWERED, pace_of(figures)
    by_policy, by_passages = (
        [dict(zip(_POINT, point, strict=True)) for point in stored[name] if has_curves]
        for name in ("by_policy", "by_passages")
    )
    study = study_to_price(project)
    return {
        **{key: stored[key] for key in ("from_judgments", "answered_markables", "gold_markables")},
        "is_rough": stored["gold_markables"] < FEWEST_GOLD,
        "by_policy": [p | {"hours": pace and p["judgments"] / pace} for p in by_policy],
        "by_study": _by_study(project, study, by_passages),
        "study": study and {"id": study.pk, "name": study.name, "currency": study.currency},
    }


def pace_of(figures: Json) -> float | None:
    """Volunteers' judgments an hour."""
    volunteers = figures.get("engagement", {}).get("volunteers", {})
    is_timed = volunteers.get("judgments", 0) >= FEWEST_TIMED
    return volunteers["judgments_an_hour"] if is_timed else None


def study_to_price(project: Project) -> Study | None:
    return project.studies.order_by("is_open", "pk").last()


def _by_study(project: Project, study: Study | None, points: list[Json]) -> list[Json]:
    """A point for each further worker on every passage that is on offer."""
    if not (study and points and points[-1]["judgments"] and Game.GROUP in project.games):
        return []
    size, rows = spending_of(project).passage_size, []
    for workers, point in enumerate(points[: supply.workers_per_passage(study) + 1]):
        outlay = outlay_for(study, round(point["judgments"] / size), workers)
        rows.append(point | outlay._asdict() | {"cost": str(outlay.cost)})
    return rows


def budget_of(project: Project, spent: int, plan: Json | None) -> Json | None:
    if project.budget is None:
        return None
    curve = plan["by_policy"] if plan else []
    return {
        "judgments": project.budget,
        "spent": spent,
        "left": max(0, project.budget - spent),
        "expected": _at(curve, project.budget - plan["from_judgments"]) if plan and curve else None,
    }


def _at(curve: Sequence[Json], judgments: int) -> Json:
    """The curve's point at so many further judgments, or its end if it is over by then."""
    judgments = max(0, judgments)
    for before, after in pairwise(curve):
        if judgments < after["judgments"]:
            share = (judgments - before["judgments"]) / (after["judgments"] - before["judgments"])
            point = {name: before[name] + share * (after[name] - before[name]) for name in _POINT}
            return point | {"judgments": judgments}
    return {name: curve[-1][name] for name in _POINT}
