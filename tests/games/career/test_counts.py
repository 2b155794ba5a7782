"""The profile, the front page and the download count the answers that stand, and no others."""

import json
from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone
from hypothesis import given, settings, strategies
from hypothesis.extra.django import TestCase

from anaphora.evidence import Act
from corpus.models import Judgment, Submission
from games.career.history import career_of
from games.career.recent import untold_points
from games.models import Career
from games.rewards import points
from games.rewards.lines import announce
from jobs.models import Event
from scoring import ledger
from tests.factories import judge, make_document, make_project, make_user
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db


@pytest.fixture
def project():
    project = make_project(policy="fixed", games=["annotate"], annotations_per_markable=3)
    make_document(project)
    run_workers()
    return project


def a_minute_later():
    return time_machine.travel(timezone.now() + timedelta(minutes=1))


def pay(project, user, judgment_id, due):
    paid = ledger.paid_for(points.CONFIRMED, [judgment_id])
    dues = {judgment_id: ledger.Due(user.pk, due)}
    announce(ledger.settle(project, points.CONFIRMED, None, dues, paid))


def last_news(user):
    return json.loads(Event.objects.filter(group=points.player_group(user.pk)).latest("pk").text)


def counts(client, user):
    """Answers given and confirmed, which every place must agree on."""
    client.force_login(user)
    profile = client.get("/profile/").context
    given, confirmed = profile["figures"].get("answers", 0), profile["figures"]["confirmed"]
    account, *records = map(json.loads, client.get("/profile/data/").streaming_content)
    assert profile["news"].confirmed == client.get("/").context["news"]["confirmed"] == confirmed
    assert (account["answers"], account["confirmed"]) == (given, confirmed)
    standing = [record for record in records if record.get("outcome") == "answered"]
    assert sum(len(record["judgments"]) for record in standing) == given
    return given, confirmed


def test_an_answer_taken_back_is_neither_counted_nor_said_to_be_overturned(client, project):
    player = Player(project)
    task = player.next()["task"]
    player.answer(knowing()(task))
    judgment = Judgment.objects.get()
    pay(project, player.user, judgment.pk, 20)
    assert counts(client, player.user) == (1, 1)

    player.post(f"/api/tasks/{task['id']}/take-back/")
    pay(project, player.user, judgment.pk, 0)
    news = last_news(player.user)
    assert (news["points"], news["answers"], news["overturned"]) == (-20, 0, 0)
    assert counts(client, player.user) == (0, 0)
    with a_minute_later():
        assert counts(client, player.user) == (0, 0)
    assert '"outcome":"taken_back"' in b"".join(client.get("/profile/data/")).decode()


def test_an_answer_that_others_overturn_is_given_but_no_longer_confirmed(client, project):
    player = Player(project)
    player.play(knowing(), most=1)
    judgment = Judgment.objects.get()
    for due, confirmed in [(30, 1), (0, 0), (20, 1), (30, 1)]:
        pay(project, player.user, judgment.pk, due)
        assert last_news(player.user)["overturned"] == 1 - confirmed
        assert counts(client, player.user) == (1, confirmed)


def test_a_passage_gives_an_answer_for_each_phrase(client, project):
    user, document = make_user(), project.documents.get()
    passage = judge(user, document, 0, "DN", Act.GROUP)
    Submission.objects.update(game="group")
    for markable in document.markables.filter(number__in=[1, 2]):
        judgment = passage.judgments.create(markable=markable, act=Act.GROUP, label="DN")
        pay(project, user, judgment.pk, 1)
    assert counts(client, user) == (3, 2)


def test_careers_stored_by_the_first_release_are_counted_again(client, project):
    player = Player(project)
    task = player.next()["task"]
    player.answer(knowing()(task))
    for due in (20, 0):
        pay(project, player.user, Judgment.objects.get().pk, due)
    player.post(f"/api/tasks/{task['id']}/take-back/")
    player.answer(knowing()(player.task))
    Career.objects.create(
        player=player.user,
        through_submission=Submission.objects.latest("pk").pk,
        through_entry=player.user.entries.latest("pk").pk,
        # Five of the answers were in a project that has since been deleted.
        tallies={"answers": 7, "passages": 0, "points": 1, "confirmed": 1, "stood_alone": 0},
    )
    import_module("games.migrations.0003_career_counts_what_stands").count_again(apps, None)
    tallies = career_of(player.user)[1]
    assert (tallies["answers"], tallies["confirmed"], tallies["points"]) == (6, 0, 1)


class TestFolding(TestCase):
    payments = strategies.tuples(
        strategies.integers(1, 3), strategies.sampled_from([0, 2, 20, 30]), strategies.booleans()
    )

    @settings(max_examples=25)
    @given(strategies.lists(payments, max_size=8))
    def test_the_tallies_do_not_depend_on_when_the_player_looked(self, payments):
        project, user, dues = make_project(), make_user(), {}
        for subject, due, looks in payments:
            pay(project, user, subject, due)
            dues[subject] = due
            if looks:
                with a_minute_later():
                    career_of(user)
        career, tallies = career_of(user)
        confirmed = sum(due > 0 for due in dues.values())
        assert (tallies["points"], tallies["confirmed"]) == (sum(dues.values()), confirmed)
        assert tallies["stood_alone"] == sum(due == 30 for due in dues.values())
        assert untold_points(career) == {"confirmed": confirmed, "earned": sum(dues.values())}
