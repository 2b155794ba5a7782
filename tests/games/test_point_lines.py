import json
import re

import pytest
from django.conf import settings

from games.rewards import points
from games.rewards.lines import Cause, announce
from jobs.models import Event
from scoring import ledger
from tests.factories import make_document, make_project
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    project = make_project(policy="fixed", games=["annotate"])
    make_document(project)
    run_workers()
    return Player(project)


def told(player, **worths):
    """The lines that are sent when these subjects, such as s1, come to be worth so much."""
    dues = {int(name[1:]): ledger.Due(player.user.pk, worth) for name, worth in worths.items()}
    paid = ledger.paid_for(points.CONFIRMED, dues)
    announce(ledger.settle(player.project, points.CONFIRMED, None, dues, paid))
    lines = json.loads(Event.objects.latest("pk").text)["lines"]
    return [tuple(line.values()) for line in lines]


def test_changes_that_cancel_out_still_have_their_lines(player):
    assert told(player, s1=20, s2=30) == [("held_up", 2, 50)]
    assert told(player, s1=0, s3=20) == [("overturned", 1, -20), ("held_up", 1, 20)]


def test_an_answer_that_only_loses_its_bonus_is_not_said_to_be_overturned(player):
    told(player, s1=30)
    assert told(player, s1=20) == [("revalued", 1, -10)]
    told(player, s1=0)
    assert told(player, s1=20) == [("held_up", 1, 20)]


def test_the_profile_s_lines_add_up_to_the_player_s_points(client, player):
    task = player.next()["task"]
    player.answer({"label": "NR"})
    player.post(f"/api/tasks/{task['id']}/take-back/")
    for each in (player, Player(player.project)):
        each.play(knowing())
    client.force_login(player.user)
    (day,) = client.get("/profile/").context["days"]
    assert [line["cause"] for line in day.lines] == ["answered", "taken_back", "held_up"]
    assert sum(line["points"] for line in day.lines) == player.points


def test_the_page_has_words_for_every_cause():
    script = (settings.STATICFILES_DIRS[0] / "js/play/receipts.js").read_text()
    assert set(re.findall(r"^  (\w+): \(n?\) =>", script, re.MULTILINE)) == set(Cause)
