"""The demo's simulated players. They begin ahead of a visitor, and then play only as people do."""

from __future__ import annotations

from datetime import timedelta
from functools import cache
from random import Random
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from anaphora.evidence import Act
from anaphora.labels import Label
from corpus.layout import current_layout
from corpus.models import Game, Judgment, Project, Submission
from demo.library import stories
from demo.simulated import AnswerKey, KeyedPlayer
from demo.sitting import Json, Sitting
from games.cases.excerpts import excerpt_before
from games.cases.lifecycle import close_case, open_case
from games.kinds.validate.checks import NAMED_SHARE
from games.models import Case, Queue
from games.models.queue import player_list
from games.play.answering import answer_task
from games.play.dealing import lock_standing, next_case
from games.play.state import play_state
from games.routing.router import bring_up_to_date
from games.trust.closing import note_work
from scoring.ledger import project_board, week_of
from scoring.models import Total


class Regular(NamedTuple):
    name: str
    accuracy: float
    # They annotate this many markables, and then `pace` more for each of the keenest person's.
    head_start: int
    pace: float = 0
    # Where they do that; blank is the first story.
    genre: str = ""
    # They also work through every story that a visitor is on.
    is_partner: bool = False


# With a visitor, the three partners make up the four annotations that a markable needs. The other
# two play elsewhere, and their disagreements give the visitor something to validate.
REGULARS = (
    Regular("Inspector Cog", 0.93, 60, is_partner=True),
    Regular("Miss Sprocket", 0.88, 50, is_partner=True),
    Regular("Doctor Widget", 0.88, 30, is_partner=True),
    Regular("Constable Bolt", 0.84, 30, 0.4, "spy mystery"),
    Regular("Young Rivet", 0.84, 20, 0.3, "spy mystery"),
)
PARTNERS_GAMES = [Game.ANNOTATE, Game.VALIDATE, Game.FIX]
# They keep company with whoever has played this recently.
COMPANY_FOR = timedelta(minutes=10)
# Limits the time that start-up takes if a player is stuck in training.
MOST_OPENING_ROUNDS = 20
NO_CHECK_SOON = 100


class _BoardUser(KeyedPlayer):
    """Mostly links to a name, so that a visitor is not asked whether "she" means "her"."""

    def belief(self, key: AnswerKey, index: int) -> Label:
        label = super().belief(key, index)
        is_named = Random(f"{self.seed} names {index}").random() < NAMED_SHARE
        return key.by_name(label, index) if is_named else label


def give_head_start(project: Project) -> None:
    bring_up_to_date(project)
    for _ in range(MOST_OPENING_ROUNDS):
        if not play_round(project):
            break
    bring_up_to_date(project)


def keep_company() -> None:
    """Play a round in the demo project, if there is one and somebody is at it."""
    since = timezone.now() - COMPANY_FOR
    for project in Project.objects.filter(purpose=Project.Purpose.DEMO):
        visits = Case.objects.filter(standing__project=project, created_at__gte=since)
        people = visits.exclude(standing__player__kind=User.Kind.SIMULATED)
        if people.exists():
            work = people.filter(purpose=Submission.Purpose.WORK).order_by("-created_at")
            _follow(project, list(dict.fromkeys(work.values_list("document", flat=True))))
            play_round(project)


def _follow(project: Project, stories: list[int]) -> None:
    """One case for each partner, in the first of these stories that still asks them something."""
    for regular in (regular for regular in REGULARS if regular.is_partner):
        player = _account(regular)
        queues = Queue.objects.filter(document__in=stories, game__in=PARTNERS_GAMES)
        open_to_them = queues.exclude(barred__contains=player_list([player.pk]))
        asking = set(open_to_them.values_list("document", flat=True))
        for story in (story for story in stories if story in asking):
            if _play_case(project, regular, player, story, games=PARTNERS_GAMES, stay=True):
                break


def play_round(project: Project) -> int:
    """One case each for those who are behind, or not on this week's board. Counts the answers.

    They only annotate here, which leaves the validations in these stories to people.
    """
    games = [Game.ANNOTATE]
    players = {regular: _account(regular) for regular in REGULARS}
    annotated = _annotations(project)
    ours = {player.pk for player in players.values()}
    keenest = max((count for pk, count in annotated.items() if pk not in ours), default=0)
    week = Total.objects.filter(board=project_board(project.pk), period=week_of(timezone.now()))
    on_the_board = set(week.filter(player__in=ours, points__gt=0).values_list("player", flat=True))
    return sum(
        _play_case(project, regular, player, games=games, genre=regular.genre)
        or _play_case(project, regular, player, games=games)
        for regular, player in players.items()
        if annotated.get(player.pk, 0) < regular.head_start + regular.pace * keenest
        or player.pk not in on_the_board
    )


def _account(regular: Regular) -> User:
    """The account has no password, token or address, so nobody can sign in to it."""
    return User.objects.get_or_create(
        username=regular.name, kind=User.Kind.SIMULATED, defaults={"password": make_password(None)}
    )[0]


def _annotations(project: Project) -> dict[int, int]:
    judgments = Judgment.objects.filter(
        # By document: on a large site, the project alone sends SQLite through every judgment.
        submission__document__in=project.documents.values("pk"),
        submission__purpose=Submission.Purpose.WORK,
        act__in=[Act.ANNOTATE, Act.GROUP],
    )
    return dict(judgments.values_list("submission__player").annotate(Count("pk")))


@cache
def _keys() -> list[AnswerKey]:
    return [AnswerKey(story.document) for story in stories()]


@transaction.atomic
def _play_case(
    project: Project, regular: Regular, player: User, story: int | None = None, **wishes: object
) -> int:
    """With a `story`, a case from any other is given back unplayed."""
    # Their skill is known, and a hidden check would keep them from the visitor's story.
    project.standings.filter(player=player).update(
        cases_until_check=NO_CHECK_SOON, samples_left=0, story=story
    )
    mind = _BoardUser(_keys(), regular.accuracy, seed=regular.name)
    sitting = Sitting(_DirectApi(project, player), mind, **wishes)
    dealt = sitting.look() and Case.objects.get(pk=sitting.state["case"]["id"])
    answered = sitting.finish_case() if dealt and story in (None, dealt.document_id) else 0
    # The last answer dealt another case, whose clues should not be kept from people.
    standing = lock_standing(project, player)
    if case := open_case(standing):
        close_case(case)
    # They need not wait for their points either, since that delay only serves to hide checks.
    standing.cases.exclude(due_at=None).update(due_at=None)
    note_work(standing)
    return answered


class _DirectApi(NamedTuple):
    """The functions behind the play API, without HTTP."""

    project: Project
    player: User

    def next(self, wishes: Json) -> Json:
        return play_state(*next_case(self.project, self.player, wishes))

    def answer(self, task_id: str, answer: Json) -> Json:
        outcome = answer_task(self.player, UUID(task_id), answer)
        return play_state(outcome.standing, outcome.case, outcome.layout)

    def text_before(self, case_id: str, offset: int) -> Json:
        return excerpt_before(current_layout(Case.objects.get(pk=case_id).document_id), offset)
