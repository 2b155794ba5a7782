from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from anaphora.aggregation.routing import Rule
from corpus.changes import change_project
from corpus.models import Change, Judgment, Submission
from corpus.predictions import store_prediction
from corpus.reliability import refit
from curation.figures import planner
from games.routing.budget import move_bars
from games.routing.policies import adaptive
from studies.forecast import forecast
from tests.desk import Desk, crowd, judge_all, run_jobs
from tests.factories import make_document, story_labels
from tests.judges import LONG_TALE
from tests.players import Player, knowing, run_workers
from tests.workers import Worker, make_study, stage

POLICIES = ["adaptive", "fixed", "doubts"]
STORY = (
    "[Ann] met [Bo] at [a mill]. [She|DO:0] had [bread] and [wine]. "
    "[Rain] hit [a roof]. [She|DO:3] fed [him|DO:1] on [it|DO:7]."
)
LABELS = story_labels(STORY)
pytestmark = pytest.mark.django_db


@pytest.fixture
def little_will_do(monkeypatch):
    for name in ("FEWEST_ANSWERED", "FEWEST_GOLD", "FEWEST_TIMED"):
        monkeypatch.setattr(planner, name, 11)


@pytest.fixture
def no_samples(monkeypatch, proven_machine):
    """Audits and second opinions are drawn at random, and are valuable however sure they look."""
    monkeypatch.setattr(adaptive, "Rule", lambda: Rule(audit_share=0, second_opinion_share=0))


def predict(document, chance=0.7, doubtful=()):
    """The resolver is right, but gives the `doubtful` markables' labels only an even chance."""
    guesses = {"0": {"DN": 1.0}}
    for number, label in list(enumerate(LABELS))[1:]:
        sure = 0.5 if number in doubtful else chance
        guesses[str(number)] = {label: sure, "DO:0" if label == "DN" else "DN": 1 - sure}
    store_prediction(document.pk, guesses, "bundled")


def begun(has_machine=False, **settings):
    """One of three documents has an answer on each markable, and the gold has three."""
    desk = Desk(**settings)
    documents = [make_document(desk.project, STORY) for _ in range(3)]
    gold = make_document(desk.project, STORY, role="check")
    for document in [*documents, gold] if has_machine else ():
        predict(document)
    judge_all(documents[0], crowd(1), LABELS)
    judge_all(gold, crowd(3), LABELS)
    return desk


def test_with_few_answers_there_is_no_forecast_and_the_desk_says_why():
    desk = begun()
    plan = desk.dashboard()["plan"]
    assert (plan["by_policy"], plan["by_study"], plan["answered_markables"]) == ([], [], 22)
    assert "too little to go on" in desk.page("dashboard/")


@pytest.mark.parametrize("has_machine", [False, True])
@pytest.mark.parametrize("policy", POLICIES)
def test_more_answers_are_expected_to_give_a_better_corpus(little_will_do, policy, has_machine):
    desk = begun(has_machine, policy=policy)
    figures = desk.dashboard()
    now, *_, end = figures["plan"]["by_policy"]
    assert now["judgments"] == 0 and now["accuracy"] < end["accuracy"] < end["high"]
    assert (now["accuracy"] <= 1 / 3) != has_machine
    assert figures["forecast"]["judgments_needed"] == end["judgments"]
    assert policy != "fixed" or end["judgments"] == 8 * 33 - 11
    page = desk.page("dashboard/")
    assert "<polygon" in page and "rough guess" not in page


def test_unplayed_texts_count_with_the_confidence_that_the_machine_has_since_earned():
    desk = Desk()
    unplayed = make_document(desk.project, LONG_TALE)
    sure = {str(number): {label: 0.99} for number, label in enumerate(story_labels(LONG_TALE))}
    store_prediction(unplayed.pk, sure, "bundled")
    run_jobs()
    links = unplayed.consensuses.filter(label__startswith="DO", confidence__gt=0.9)
    assert links.count() == 0
    for _ in range(8):
        store_prediction(make_document(desk.project, LONG_TALE, role="check").pk, sure, "bundled")
    refit(desk.project)
    run_jobs()
    assert links.count() == 20
    refit(desk.project)
    assert not Change.objects.filter(document=unplayed).exists()


def test_gold_that_began_as_the_resolvers_guess_is_no_ground_for_a_forecast(little_will_do):
    desk = Desk()
    judge_all(make_document(desk.project, STORY), crowd(1), LABELS)
    judge_all(
        make_document(desk.project, STORY, role="check", gold_began_as_guess=True), crowd(2), LABELS
    )
    plan = desk.dashboard()["plan"]
    assert (plan["is_rough"], plan["gold_markables"]) == (True, 0)
    assert "only a rough guess" in desk.page("dashboard/")


def test_hours_follow_the_volunteers_pace_and_money_the_studys_own_forecast(little_will_do):
    desk, now = begun(), timezone.now()
    for turn, pk in enumerate(Submission.objects.values_list("pk", flat=True).order_by("pk")):
        Submission.objects.filter(pk=pk).update(created_at=now - timedelta(seconds=10 * turn))
    study = make_study(desk.project, documents=0, passages=1, workers_per_passage=2)
    figures = desk.dashboard()
    pace, plan = figures["engagement"]["volunteers"]["judgments_an_hour"], figures["plan"]
    end, paid = plan["by_policy"][-1], plan["by_study"][-1]
    assert end["hours"] == pytest.approx(end["judgments"] / pace)
    assert (paid["workers"], Decimal(paid["cost"])) == (6, forecast(study).cost)
    assert paid["judgments"] == 66 and paid["accuracy"] > plan["by_study"][0]["accuracy"]
    assert desk.page("dashboard/").count("<polygon") == 2
    assert desk.put("budget/", amount=2, unit="hours")["left"] == round(2 * pace)


@pytest.mark.parametrize("policy", POLICIES)
def test_dealing_stops_at_the_budget_and_starts_again_when_it_is_raised(policy):
    desk = Desk(policy=policy, is_public=True, games=["annotate"])
    for _ in range(5):
        make_document(desk.project, STORY)
    assert desk.put("budget/", amount=15) == {
        "judgments": 15,
        "spent": 0,
        "left": 15,
        "expected": None,
    }
    player = Player(desk.project)
    spent = len(player.play(knowing(LABELS)))
    assert 15 <= spent < 25 and player.next()["idle"] == "spent"
    assert Player(desk.project, newcomer=True).next()["idle"] == "spent"
    assert desk.dashboard()["budget"]["left"] == 0
    assert "is spent" in desk.page() and "is spent" in desk.page("dashboard/")

    assert desk.put("budget/", amount=1)["judgments"] == spent + 1
    assert 1 <= len(player.play(knowing(LABELS))) <= 10 and player.next()["idle"] == "spent"
    desk.delete("budget/")
    player.play(knowing(LABELS))
    assert Judgment.objects.count() == 55 and desk.dashboard()["budget"] is None


def test_what_has_been_dealt_is_held_against_the_budget():
    desk = Desk(is_public=True, games=["annotate"])
    for _ in range(3):
        make_document(desk.project, STORY)
    run_jobs()
    desk.put("budget/", amount=5)
    assert Player(desk.project).next()["task"]
    assert Player(desk.project).next()["idle"] == "waiting"


@pytest.mark.parametrize("follow", [False, True])
@pytest.mark.parametrize("policy", ["adaptive", "fixed"])
def test_a_budget_goes_first_to_the_doubts_and_then_to_the_rest(no_samples, policy, follow):
    desk = Desk(policy=policy, is_public=True, games=["annotate"])
    sure, unsure = make_document(desk.project, STORY), make_document(desk.project, STORY)
    predict(sure, 0.999)
    predict(unsure, 0.999, doubtful=(3, 8, 10))
    run_jobs()
    desk.put("budget/", amount=12)
    player = Player(desk.project)
    player.next(follow=follow)
    for _ in range(player.state["case"]["total"]):
        player.answer(knowing(LABELS)(player.task))
    asked = Submission.objects.values_list("document", "markable_number")
    assert set(asked) == {(unsure.pk, 3), (unsure.pk, 8), (unsure.pk, 10)}
    # The bar is still high, and this player has had all that is over it.
    player.play(knowing(LABELS), follow=follow)
    assert Judgment.objects.count() >= 12


def test_the_bar_falls_as_the_doubts_are_settled(no_samples):
    desk = Desk(is_public=True)
    predict(document := make_document(desk.project, STORY), 0.95, doubtful=(3,))
    change_project(desk.project, games=["annotate"])
    run_jobs()
    desk.put("budget/", amount=4)
    desk.project.refresh_from_db()
    before = desk.project.least_value
    judge_all(document, crowd(3), LABELS[:4])
    run_workers()
    change_project(desk.project, budget=16)
    move_bars()
    desk.project.refresh_from_db()
    assert 0 < desk.project.least_value < before


def test_a_budget_in_money_admits_the_workers_that_it_pays_for_and_lets_them_finish():
    desk = Desk()
    study = make_study(desk.project, documents=8, passages=2, places=10)
    pay = forecast(study).pay_per_worker
    desk.put("budget/", amount=str(round(pay * Decimal("2.5"), 2)), unit="money")
    workers = [Worker(study, f"w{number}").qualify() for number in range(2)]
    assert Worker(study, "late").arrive().status_code == 403
    desk.put("budget/", amount=0)
    for worker in workers * 2:
        worker.do_passage()
    assert {stage(worker.page()) for worker in workers} == {"feedback"}


@pytest.mark.parametrize(
    "body",
    [
        {"amount": "1.5"},
        {},
        {"amount": -1},
        {"amount": "NaN"},
        {"amount": 1e30},
        {"amount": 5, "unit": "days"},
        {"amount": 5, "unit": "hours"},
        {"amount": 5, "unit": "money"},
    ],
)
def test_a_budget_that_cannot_be_counted_is_refused_and_the_old_one_kept(desk, body):
    desk.put("budget/", amount=7)
    desk.put("budget/", expect=400, **body)
    assert desk.get("dashboard/")["budget"]["judgments"] == 7
