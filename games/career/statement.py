"""A player's latest changes of points, by day and project, for their profile."""

from datetime import date, tzinfo
from typing import NamedTuple

from accounts.models import User
from corpus.models import Project
from games.rewards.lines import Cause, Line, add_to, causes_of

LATEST_ENTRIES = 1_000
MOST_DAYS = 10


class Day(NamedTuple):
    day: date
    # Blank if the project has been deleted, or is closed to them now.
    project: str
    lines: list[Line]


def latest_days(player: User, zone: tzinfo | None) -> list[Day]:
    """The latest first. A day is left out if the entries that were read cover only part of it."""
    entries = list(player.entries.order_by("-pk")[:LATEST_ENTRIES])
    days: dict[tuple[date, int | None], dict[Cause, Line]] = {}
    for entry, cause in zip(entries, causes_of(entries), strict=True):
        if entry.points:
            day = entry.created_at.astimezone(zone).date()
            add_to(days.setdefault((day, entry.project_id), {}), cause, entry)
    shown = list(days)[:MOST_DAYS]
    if len(entries) == LATEST_ENTRIES:
        cut = entries[-1].created_at.astimezone(zone).date()
        shown = [key for key in shown if key[0] > cut] or shown
    projects = Project.objects.visible_to(player).filter(pk__in=[pk for _, pk in shown if pk])
    names = dict(projects.values_list("pk", "name"))
    return [
        Day(day, names.get(pk or 0, ""), [days[day, pk][c] for c in Cause if c in days[day, pk]])
        for day, pk in shown
    ]
