"""Trust as it is earned and lost through the play API."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from corpus.models import Consensus, Hold
from corpus.predictions import store_prediction
from games.models import Case
from games.trust.consequences import set_aside
from games.web import api
from tests.factories import make_document, make_project, story_labels
from tests.players import Player, always_new, knowing, run_workers

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("proven_machine")]


def tale(pairs):
    """Every other phrase is new, and the next repeats it."""
    return " ".join(f"[{n:04}th] met [{n:04}th|DO:{2 * n}]." for n in range(pairs))


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(api, "DEALING_SECONDS", 0)


def judged(project, pairs, role="work", is_wrong=lambda number: False):
    """A document that the resolver has right, but for where it `is_wrong`."""
    document, labels = make_document(project, tale(pairs), role), story_labels(tale(pairs))
    guesses = ["NR" if is_wrong(number) else label for number, label in enumerate(labels)]
    store_prediction(document.pk, {str(n): {x: 0.99} for n, x in enumerate(guesses)}, "test")
    return labels, guesses


def complete():
    return Consensus.objects.filter(status="complete").count()


def test_a_newcomer_completes_nothing_until_their_work_has_earned_trust():
    project = make_project(games=["annotate"])
    labels, _ = judged(project, 5)
    newcomer = Player(project, is_trusted=False)
    newcomer.play(knowing(labels), most=9)
    assert complete() == 0
    newcomer.play(knowing(labels))
    assert (newcomer.trust.level, complete()) == ("trusted", 10)


def test_a_player_who_turns_lazy_loses_the_bad_stretch_and_keeps_the_early_work():
    project = make_project(games=["annotate"])
    labels, _ = judged(project, 130)
    player = Player(project, is_trusted=False)
    player.play(knowing(labels), most=110)
    player.play(always_new, most=150)

    (lapse,) = project.lapses.all()
    answers = list(player.user.submissions.order_by("pk").values_list("pk", flat=True))
    kept = answers.index(lapse.after) + 1
    assert 10 <= kept <= 110
    assert (player.trust.level, complete()) == ("doubted", kept)
    confirmed = player.user.entries.filter(reason="confirmed").values_list("points", flat=True)
    assert sum(confirmed) == sum(2 if label == "DN" else 20 for label in labels[:kept])


def test_a_newcomer_gets_two_cases_of_finished_work_and_their_dissent_reopens_it():
    project = make_project(games=["annotate"])
    labels, _ = judged(project, 20)
    Player(project).play(knowing(labels))
    assert complete() == 40
    newcomer = Player(project, samples_left=2)
    assert len(newcomer.play(knowing(labels))) in range(20, 25), "and a few second opinions"

    dissenter = Player(project, samples_left=1)
    asked = {task["markable"]["id"] for task in dissenter.play(lambda task: {"label": "NR"})}
    follow_up = Player(project).play(knowing(labels))
    assert len(asked) >= 10
    assert asked <= {task["markable"]["id"] for task in follow_up}


def test_checks_favour_the_resolvers_mistakes_and_hold_whoever_repeats_them():
    project = make_project(games=["annotate"])
    judged(project, 20)
    labels, guesses = judged(project, 60, "check", is_wrong=lambda number: number % 10 == 9)
    honest, copier = (Player(project, is_trusted=False) for _ in range(2))
    for player, answers in ((honest, labels), (copier, guesses)):
        run_workers()
        for _ in range(4):
            Case.objects.filter(standing=player.standing).exclude(expires_at=None).delete()
            player.user.standings.update(cases_until_check=0)
            state = player.next()
            tasks = [state["task"], *state["upcoming"]]
            assert sum(guesses[task["markable"]["id"]] == "NR" for task in tasks) == 3
            for task in tasks:
                player.answer(knowing(answers)(task), task)
            run_workers()
    assert list(Hold.objects.values_list("player", "reason")) == [(copier.user.pk, "copies")]
    assert copier.trust.level == "doubted"


def test_trust_that_was_lost_is_not_won_back_by_the_work_before():
    project = make_project(games=["annotate"])
    labels, _ = judged(project, 30)
    player = Player(project, is_trusted=False)
    player.play(knowing(labels), most=30)
    set_aside(player.standing, player.user.submissions.order_by("pk")[19].pk, "checks")
    project.trusts.update(is_due=True)
    run_workers()
    assert (player.trust.level, complete()) == ("doubted", 20)
    player.play(knowing(labels), most=10)
    assert (player.trust.level, complete()) == ("trusted", 30)


def test_a_player_whose_work_is_set_aside_twice_in_a_day_must_rest():
    project = make_project(games=["annotate"])
    judged(project, 100)
    player = Player(project, is_trusted=False)
    assert len(player.play(always_new)) < 100
    assert (project.lapses.count(), player.next()["idle"]) == (2, "resting")
    with time_machine.travel(timezone.now() + timedelta(hours=12, seconds=1)):
        assert player.next()["task"]
