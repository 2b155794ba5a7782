"""Which players are active, and who has skipped which questions."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from corpus.layout import Layout
from corpus.models import Lapse, Project, Submission
from corpus.trust import is_set_aside, is_trusted
from database.prepared import Rows, prepared
from games.kinds.registry import GAMES_WITHOUT_JUDGMENTS
from games.models import Disclosure, Standing

ACTIVE_FOR = timedelta(minutes=30)
# With this many active players, no question lacks somebody to answer it.
MOST_ACTIVE_PLAYERS = 100


class Crowd(NamedTuple):
    """Those who have been playing lately."""

    # Graduates can be dealt clues, and screened players can be dealt passages.
    graduates: set[int]
    screened: set[int]


class Skips(NamedTuple):
    """The players who were dealt each markable or passage, and left no answer that counts.

    Those who have been shown a markable's label are among them, since they cannot be asked either.
    """

    markables: dict[int, set[int]]
    passages: dict[int, set[int]]
    # The trusted players who skipped or flagged each markable.
    trusted: dict[int, set[int]]


@prepared
def _active(project_id: int, since: datetime) -> Rows:
    active = Standing.objects.filter(project=project_id, last_active_at__gte=since)
    return active.values_list("player_id", "in_training", "screened_at")[:MOST_ACTIVE_PLAYERS]


def active_crowd(project: Project) -> Crowd:
    active = _active(project.pk, timezone.now() - ACTIVE_FOR)
    graduates = {
        player for player, in_training, _ in active if not in_training or project.is_passages_only
    }
    screened = {player for player, _, screened_at in active if screened_at}
    return Crowd(graduates, screened)


def load_skips(project: Project, layout: Layout) -> Skips:
    markables, passages, trusted = defaultdict(set), defaultdict(set), defaultdict(set)
    given = Submission.objects.filter(document_id=layout.document_id, take_back=None)
    given = given.exclude(game__in=GAMES_WITHOUT_JUDGMENTS).annotate(
        counts=is_trusted() & ~Q(is_set_aside())
    )
    passed = given.exclude(outcome=Submission.Outcome.ANSWERED)
    lapsed = Lapse.objects.filter(project=project).values("player")
    for rows in (passed, given.filter(is_set_aside(), player__in=lapsed)):
        for player, number, start, counts in rows.values_list(
            "player", "markable_number", "window_start", "counts"
        ):
            if number is None:
                passages[layout.passage_at(start)].add(player)
            elif layout.is_live(number):
                markables[layout.indices[number]].add(player)
                if counts:
                    trusted[layout.indices[number]].add(player)
    shown = Disclosure.objects.filter(document=layout.document_id)
    for player, number in shown.values_list("standing__player", "number"):
        if layout.is_live(number):
            markables[layout.indices[number]].add(player)
    return Skips(dict(markables), dict(passages), dict(trusted))
