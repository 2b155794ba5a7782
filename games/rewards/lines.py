"""Ledger entries as lines that a player can read: a cause, a count of answers and their points."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import TypedDict

from corpus.models import TakeBack
from games.rewards import points
from jobs.events import publish_many
from scoring.models import Entry


class Cause(StrEnum):
    """static/js/play/receipts.js has the words for each."""

    TRAINED = "trained"
    DAILY = "daily"
    SCREENED = "screened"
    ANSWERED = "answered"
    TAKEN_BACK = "taken_back"
    HELD_UP = "held_up"
    # It held up before and still does, but is now worth more or less.
    REVALUED = "revalued"
    OVERTURNED = "overturned"


class Line(TypedDict):
    cause: Cause
    count: int
    points: int


_PAID_AT_ONCE = {
    points.TRAINED: Cause.TRAINED,
    points.DAILY: Cause.DAILY,
    points.SCREENED: Cause.SCREENED,
    points.ANSWERED: Cause.ANSWERED,
    points.TAKEN_BACK: Cause.TAKEN_BACK,
}
# Keeps a query within SQLite's limit on parameters.
_SUBJECTS_AT_ONCE = 500


def causes_of(entries: Sequence[Entry]) -> list[Cause]:
    """Queries the database only about entries that revise an earlier payment."""
    revising = [entry for entry in entries if entry.revision and entry.reason not in _PAID_AT_ONCE]
    revised: dict[tuple[str, int, int], Cause] = {}
    for first in range(0, len(revising), _SUBJECTS_AT_ONCE):
        revised |= _revisions(revising[first : first + _SUBJECTS_AT_ONCE])
    return [
        _PAID_AT_ONCE.get(entry.reason)
        or revised.get((entry.reason, entry.subject, entry.revision), Cause.HELD_UP)
        for entry in entries
    ]


def _revisions(entries: Sequence[Entry]) -> dict[tuple[str, int, int], Cause]:
    causes = {}
    for reason in {entry.reason for entry in entries}:
        subjects = {entry.subject for entry in entries if entry.reason == reason}
        column = "submission__judgments" if reason == points.CONFIRMED else "submission"
        take_backs = TakeBack.objects.filter(**{f"{column}__in": subjects})
        withdrawn = set(take_backs.values_list(column, flat=True))
        history = Entry.objects.filter(reason=reason, subject__in=subjects).order_by("revision")
        balances: dict[int, int] = defaultdict(int)
        for subject, revision, change in history.values_list("subject", "revision", "points"):
            before = balances[subject]
            balances[subject] += change
            if balances[subject]:
                cause = Cause.REVALUED if before else Cause.HELD_UP
            else:
                cause = Cause.TAKEN_BACK if subject in withdrawn else Cause.OVERTURNED
            causes[reason, subject, revision] = cause
    return causes


def add_to(lines: dict[Cause, Line], cause: Cause, entry: Entry) -> None:
    line = lines.setdefault(cause, Line(cause=cause, count=0, points=0))
    line["count"] += 1
    line["points"] += entry.points


def announce(entries: Sequence[Entry]) -> None:
    """Tell each player what these entries, all of one project, did to their points."""
    if not entries or (project := entries[0].project) is None:
        return
    news: dict[int, dict[Cause, Line]] = defaultdict(dict)
    for entry, cause in zip(entries, causes_of(entries), strict=True):
        add_to(news[entry.player_id], cause, entry)
    publish_many(
        [(points.player_group(pk), _message(project.slug, lines)) for pk, lines in news.items()]
    )


def _message(slug: str, lines: dict[Cause, Line]) -> dict[str, object]:
    counts = defaultdict(int, {cause: line["count"] for cause, line in lines.items()})
    return {
        "type": "points",
        "project": slug,
        "points": sum(line["points"] for line in lines.values()),
        "answers": counts[Cause.HELD_UP],
        "overturned": counts[Cause.OVERTURNED],
        "lines": list(lines.values()),
    }
