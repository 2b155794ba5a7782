"""Whether the game works: how fast people play, for how long, and where they leave."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

from django.utils import timezone

from corpus.models import Project
from curation.figures.play import DAY, NOT_PLAYERS, RETURN_DAYS, Play
from curation.figures.shares import share
from games.career.path import players_past, steps_of
from games.models import Bookmark
from studies.models import Enrolment

Json = dict[str, Any]

# With fewer people than this behind it, a figure is marked as too few to go by.
FEWEST_PEOPLE = 20
# Whoever has been away for this many seconds has stopped, at least for now.
GONE_AFTER = DAY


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
    standings = project.standings.exclude(player__kind__in=NOT_PLAYERS)
    arrivals = {
        player: at.timestamp() for player, at in standings.values_list("player", "created_at")
    }
    path = dict(_path(project, plays, arrivals))
    groups: dict[str, list[Person]] = {"volunteers": [], "paid_workers": []}
    for player in path["visited"]:
        play, steps = plays.get(player), [step for step, past in path.items() if player in past]
        person = Person(
            play, judgments.get(player, 0), steps, play.last if play else arrivals[player]
        )
        groups["paid_workers" if player in paid else "volunteers"].append(person)
    now = timezone.now().timestamp()
    return {name: _measures(people, list(path), now) for name, people in groups.items()}


def _path(
    project: Project, plays: Mapping[int, Play], arrivals: Iterable[int]
) -> Iterator[tuple[str, set[int]]]:
    """Each step, and the players who have taken it."""
    yield "visited", {*arrivals, *plays}
    yield "answered", set(plays)
    for step in steps_of(project):
        if step.passed_at:
            yield step.key, set(players_past(project, step))
        else:
            # `players_past` would read all of the project's answers again.
            yield step.key, {player for player, play in plays.items() if step.game in play.games}
        if step.key == "clues":
            solved = Bookmark.objects.filter(standing__project=project, solved_at__isnull=False)
            yield "story", set(solved.values_list("standing__player", flat=True))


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
