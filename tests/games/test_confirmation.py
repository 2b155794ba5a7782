import json

import pytest
import time_machine
from django.utils import timezone

from corpus.changes import route_again
from corpus.models import Ruling
from games import tasks
from jobs.models import Event
from tests.factories import make_document, make_project, make_user
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db

STORY = "[Ann] met [Bo]. [She] took [her] cart."
LABELS = ["DN", "DN", "DO:0", "DO:2"]


@pytest.fixture
def project():
    project = make_project(policy="fixed", aggregator="mpa", games=["annotate"])
    make_document(project, STORY)
    return project


def confirmed(player):
    lines = player.user.entries.filter(reason="confirmed").order_by("pk")
    return list(lines.values_list("points", flat=True))


def test_nobody_confirms_their_own_answer(project):
    player = Player(project)
    player.play(knowing(LABELS))
    assert confirmed(player) == []


def test_points_arrive_while_the_player_is_away_and_go_by_entity(project):
    away = Player(project)
    away.play(knowing(LABELS))
    Player(project).play(knowing(LABELS, m3="DO:0"))
    assert confirmed(away) == [2, 2, 20, 20]
    event = Event.objects.get(group=f"player.{away.user.pk}")
    assert json.loads(event.text) == {
        "type": "points",
        "project": project.slug,
        "points": 44,
        "answers": 4,
        "overturned": 0,
        "lines": [{"cause": "held_up", "count": 4, "points": 44}],
    }


def test_routing_again_pays_nothing_twice(project):
    players = [Player(project) for _ in range(3)]
    for player in players:
        player.play(knowing(LABELS))
    route_again(project)
    run_workers()
    assert [sum(confirmed(player)) for player in players] == [44, 44, 44]


def test_a_lone_right_answer_that_wins_later_pays_most(project):
    wrong, lone, *followers = (Player(project) for _ in range(5))
    wrong.play(knowing(LABELS, m2="DO:1"))
    for player in (lone, *followers):
        player.play(knowing(LABELS))
    assert [sum(confirmed(player)) for player in (wrong, lone, followers[0])] == [24, 54, 44]


def test_a_reversal_is_a_new_line(project):
    player = Player(project)
    player.play(knowing(LABELS))
    Player(project).play(knowing(LABELS))
    document = project.documents.get()
    markable = document.markables.get(number=3)
    Ruling.objects.create(document=document, markable=markable, label="DO:1", curator=make_user())
    route_again(project)
    run_workers()
    assert confirmed(player) == [2, 2, 20, 20, -20]


def test_taking_an_answer_back_takes_back_its_confirmation(project):
    Player(project).play(knowing(LABELS))
    player = Player(project)
    *_, last = player.play(knowing(LABELS))
    player.post(f"/api/tasks/{last['id']}/take-back/")
    run_workers()
    assert (confirmed(player), player.points) == ([2, 2, 20, 20, -20], 3 + 24)


@pytest.mark.parametrize("cases_until_check", [0, 1_000])
def test_real_work_and_checks_are_paid_alike_a_while_after_the_case(project, cases_until_check):
    make_document(project, STORY.replace("She]", "She|DO:0]").replace("her]", "her|DO:2]"), "check")
    Player(project).play(knowing(LABELS))
    player = Player(project, cases_until_check=cases_until_check)

    def paid_after(seconds):
        clock.shift(seconds)
        tasks.route_changed()
        return sum(confirmed(player))

    with time_machine.travel(timezone.now(), tick=False) as clock:
        player.next()
        for _ in range(4):
            assert paid_after(60) == 0
            player.answer(knowing(LABELS)(player.task))
        assert [paid_after(seconds) for seconds in (1, 14, 16)] == [0, 0, 44]


def test_points_wait_until_their_player_has_earned_trust(project):
    players = _, newcomer = Player(project), Player(project, is_trusted=False)
    for player in players:
        player.play(knowing(LABELS))
    assert (newcomer.trust.level, confirmed(newcomer)) == ("unproven", [])
    make_document(project)
    for player in players:
        player.play(knowing())
    assert (newcomer.trust.level, sum(confirmed(newcomer))) == ("trusted", 44 + 148)
