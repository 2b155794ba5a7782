"""Keeps a running summary of each player's play, so that a refresh reads only the new answers."""

from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec
from django.db.models import Q

from accounts.models import User
from corpus.models import Project, Submission
from corpus.reliability import WRITE_BATCH
from curation.models import PlayerFigures
from games.kinds.registry import PASSAGE_GAMES

DAY = 24 * 3600
RETURN_DAYS = (1, 7)
# In seconds. A longer silence before an answer is a break, and not play.
LONGEST_CLUE, LONGEST_PASSAGE = 3 * 60, 20 * 60
# An answer is dated before it is committed, so reading resumes this many seconds early.
OVERLAP = 5 * 60
READ_BATCH = 50_000
NOT_PLAYERS = (User.Kind.SIMULATED, User.Kind.IMPORTED)
_TRAINING, _ANSWERED = Submission.Purpose.TRAINING.value, Submission.Outcome.ANSWERED.value


class Play(msgspec.Struct, array_like=True):
    # When they gave their first and latest answers, as Unix time. Training and skips count.
    first: float
    last: float = 0
    seconds: float = 0
    # Those of `RETURN_DAYS` on which they answered. Day 1 begins 24 hours after `first`.
    returns: set[int] = set()
    # The games that they have answered in outside training.
    games: set[str] = set()

    def add(self, at: float, duration_ms: int | None, game: str, is_real: bool) -> None:
        longest = LONGEST_PASSAGE if game in PASSAGE_GAMES else LONGEST_CLUE
        gap = at - self.last
        self.seconds += gap if gap <= longest else min((duration_ms or 0) / 1000, longest)
        self.last = at
        if (day := int((at - self.first) // DAY)) in RETURN_DAYS:
            self.returns.add(day)
        if is_real:
            self.games.add(game)


def stored_plays(project: Project) -> dict[int, Play]:
    rows = project.player_figures.filter(play__isnull=False).values_list("player", "play")
    return msgspec.convert(dict(rows), dict[int, Play])


def follow_play(project: Project, plays: dict[int, Play]) -> Iterator[None]:
    """Brings `plays` up to date. Yields whenever some are stored, and can be begun again there."""
    read_until = max((play.last for play in plays.values()), default=OVERLAP)
    for rows in _answers_since(project, datetime.fromtimestamp(read_until - OVERLAP, UTC)):
        changed = set()
        for created_at, _, player, duration_ms, game, purpose, outcome in rows:
            at = created_at.timestamp()
            if (play := plays.get(player)) is None:
                play = plays[player] = Play(at)
            if at > play.last:
                play.add(at, duration_ms, game, purpose != _TRAINING and outcome == _ANSWERED)
                changed.add(player)
        if changed:
            _store(project, {player: plays[player] for player in changed})
            yield


def _answers_since(project: Project, since: datetime) -> Iterator[list[tuple]]:
    answers = project.submissions.exclude(player__kind__in=NOT_PLAYERS)
    columns = ("created_at", "pk", "player", "duration_ms", "game", "purpose", "outcome")
    ordered = answers.order_by("created_at", "pk").values_list(*columns)
    unread = Q(created_at__gte=since)
    while rows := list(ordered.filter(unread)[:READ_BATCH]):
        yield rows
        since, pk = rows[-1][:2]
        unread = Q(created_at__gte=since) & ~Q(created_at=since, pk__lte=pk)


def _store(project: Project, plays: dict[int, Play]) -> None:
    """In one transaction: a reader that resumes takes the latest `last` as everybody's."""
    PlayerFigures.objects.bulk_create(
        (
            PlayerFigures(
                project=project,
                player_id=player,
                judgments=0,
                skills={},
                play=msgspec.to_builtins(play),
            )
            for player, play in plays.items()
        ),
        batch_size=WRITE_BATCH,
        update_conflicts=True,
        unique_fields=["project", "player"],
        update_fields=["play"],
    )
