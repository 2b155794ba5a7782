"""Whether the game works: how fast people play, for how long, and where they leave."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from corpus.models import Game, Project
from curation.figures.play import DAY, NOT_PLAYERS, RETURN_DAYS, Play
from curation.figures.shares import share
from studies.models import Enrolment

Json = dict[str, Any]

# With fewer people than this behind it, a figure is marked as too few to go by.
FEWEST_PEOPLE = 20
# Whoever has been away for this many seconds has stopped, at least for now.
GONE_AFTER = DAY
# Each of these implies those before it.
FIRST_STEPS = ("visited", "answered", "graduated", "contributed")
GAME_STEPS = {Game.VALIDATE: "validated", Game.GROUP: "grouped", Game.FIX: "fixed"}


class Person(NamedTuple):
    play: Play | None
    judgments: int
    # In the order of the path.
    steps: list[str]
    last_seen: float


def engagement_of(
    project: Project, plays: Mapping[int, Play], judgments: Mapping[int, int]
) -> Json:
    """`judgments` are each player's on real work, as the rest of the desk counts them."""
    # A worker who has deleted their account is known only by their enrolment.
    paid = set(Enrolment.objects.filter(study__project=project).values_list("player", flat=True))
    later = {game: step for game, step in GAME_STEPS.items() if game in project.games}
    groups: dict[str, list[Person]] = {"volunteers": [], "paid_workers": []}
    for player, arrived, reached in _arrivals(project, plays):
        play, count = plays.get(player), judgments.get(player, 0)
        steps = list(FIRST_STEPS[: 4 if count else max(reached, 2 if play else 1)])
        steps += [step for game, step in later.items() if play and game in play.games]
        person = Person(play, count, steps, play.last if play else arrived)
        groups["paid_workers" if player in paid else "volunteers"].append(person)
    now, path = timezone.now().timestamp(), [*FIRST_STEPS, *later.values()]
    return {name: _measures(people, path, now) for name, people in groups.items()}


def _arrivals(project: Project, plays: Mapping[int, Play]) -> Iterator[tuple[int, float, int]]:
    """Each person, when they came, and how many of the first steps their standing shows."""
    standings = project.standings.exclude(player__kind__in=NOT_PLAYERS).annotate(
        has_tried=~Q(training_results=[]),
        has_passed=Q(graduated_at__isnull=False) | Q(screened_at__isnull=False),
    )
    rows = list(standings.values_list("player", "created_at", "has_tried", "has_passed"))
    for player, created_at, has_tried, has_passed in rows:
        yield player, created_at.timestamp(), 3 if has_passed else 1 + has_tried
    for player in plays.keys() - {row[0] for row in rows}:
        yield player, plays[player].first, 1


def _measures(people: Sequence[Person], path: Sequence[str], now: float) -> Json:
    plays = [person.play for person in people if person.play]
    counts = [person.judgments for person in people if person.play]
    minutes = [play.seconds / 60 for play in plays]
    hours = sum(minutes) / 60
    reached = Counter(step for person in people for step in person.steps)
    stopped = Counter(p.steps[-1] for p in people if now - p.last_seen >= GONE_AFTER)
    return {
        "players": len(plays),
        "is_enough": len(plays) >= FEWEST_PEOPLE,
        "judgments": sum(counts),
        "hours": hours,
        "judgments_an_hour": sum(counts) / hours if hours else None,
        "lifetime_judgments": _averages(counts),
        "lifetime_minutes": _averages(minutes),
        "returns": [_returns(plays, day, now) for day in RETURN_DAYS],
        "steps": [{"step": s, "reached": reached[s], "stopped": stopped[s]} for s in path],
        "most_stop_at": max(path, key=stopped.__getitem__)
        if stopped.total() >= FEWEST_PEOPLE
        else None,
    }


def _averages(values: Sequence[float]) -> Json | None:
    """A few devotees do most of the work, so the mean alone would mislead."""
    return {"mean": sum(values) / len(values), "median": median(values)} if values else None


def _returns(plays: Sequence[Play], day: int, now: float) -> Json:
    """Only those for whom that day is over, whether or not the others have come back yet."""
    cohort = [play for play in plays if now - play.first >= (day + 1) * DAY]
    returned = sum(day in play.returns for play in cohort)
    return {
        "day": day,
        "returned": returned,
        "rate": share(returned, len(cohort)),
        "is_enough": len(cohort) >= FEWEST_PEOPLE,
    }
