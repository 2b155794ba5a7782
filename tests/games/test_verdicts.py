"""What training tells a player, and what it teaches."""

import random

import pytest

from games.models import Standing
from games.trust import training
from tests.factories import make_document, make_project, story_labels
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db

LIBRARY = "[Imogen] was [a librarian|PR:0], and [she|DO:0] saw [Tom]."


def trainee(story, **project):
    project = make_project(policy="fixed", **project)
    make_document(project, story, "training", language=project.language)
    player = Player(project, newcomer=True)
    player.next()
    return player


def verdict(player, *antecedents):
    return player.answer({"label": "DO", "antecedents": antecedents})["result"]["feedback"]


def test_a_link_through_a_description_is_right_and_explained():
    feedback = verdict(trainee(LIBRARY), 1)
    assert feedback["is_right"]
    assert [each["text"] for each in feedback["description"].values()] == ["a librarian", "Imogen"]


@pytest.mark.parametrize("role", ["check", "work"])
def test_a_link_through_a_description_is_paid_like_the_direct_one(role):
    project = make_project(policy="fixed", games=["annotate"])
    make_document(project, LIBRARY, "check")
    make_document(project, LIBRARY)
    run_workers()
    gap = {"cases_until_check": 0} if role == "check" else {}
    direct, roundabout = Player(project, **gap), Player(project, **gap)
    direct.play(knowing(story_labels(LIBRARY)), most=4)
    roundabout.play(knowing(story_labels(LIBRARY), m2="DO:1"), most=4)
    assert roundabout.points == direct.points == 4 + 2 + 20 + 20 + 2


@pytest.mark.parametrize(
    ("language", "story", "name"),
    [
        ("en", "[Tom] lost [his|DO:0] hat. “[You|DO:1] fool!”", "Tom"),
        ("en", "“[I] knew [I|DO:0] had lost [my|DO:1] hat,” said [Tom|DO:2].", "Tom"),
        ("de", "“[Ich] weiß, [ich|DO:0] irre [mich|DO:1]”, sagte [der Koch|DO:2].", "der Koch"),
        ("fi", "[Hän] tuli, [hän|DO:0] näki ja [hän|DO:1] lähti. [Liisa|DO:2] nauroi.", "Liisa"),
    ],
)
def test_a_verdict_names_the_person_and_not_the_last_pronoun(language, story, name):
    player = trainee(story, language=language)
    names = [verdict(player, 0)["names"][0]["text"] for _ in range(2)]
    assert names == [name, name]


def test_a_verdict_does_not_give_away_a_name_that_comes_later():
    player = trainee("[The stranger] knocked, and [she|DO:0] waited. [Ada|DO:1] was cold.")
    assert verdict(player, 0)["names"][0]["text"] == "The stranger"


def test_even_a_flawless_newcomer_is_taught_agreeing_and_several():
    story = (
        "[It|NR] snowed and [it|NR] froze. [Ann], [a spy|PR:2], met [Bo], [a cook|PR:4]. "
        "[She|DO:2] saw [him|DO:4], [he|DO:7] saw [her|DO:6], and [they|DO:8+9] ate [a pie]."
    )
    player, taught = trainee(story), []
    while player.state["standing"]["in_training"]:
        taught.append((player.task["game"], player.task.get("lesson")))
        answer = knowing(story_labels(story))(player.task)
        assert player.answer(answer)["result"]["feedback"]["is_right"]
    assert len(taught) == 12
    assert taught[8:11] == [
        ("validate", "agree"),
        ("validate", "disagree"),
        ("annotate", "several"),
    ]


@pytest.mark.parametrize("answer", [{"agree": True}, {"agree": False, "label": "NR"}])
def test_a_wrong_answer_is_not_put_right_by_agreeing_or_by_another_wrong_one(answer):
    player = trainee("[Ann] sang, [she|DO:0] sat and [she|DO:1] slept.")
    player.standing.cases.update(expires_at=None)
    Standing.objects.update(training_results=[["DN", True]] * 8)
    player.next()
    player.answer({"agree": True})
    assert player.task["lesson"] == "disagree"
    assert not player.answer(answer)["result"]["feedback"]["is_right"]


def test_every_right_answer_takes_one_off_the_counter():
    chance, standing = random.Random(0), Standing(project=make_project())
    for _ in range(2_000):
        before, is_right = training.answers_to_go(standing), chance.random() < 0.6
        standing.training_results = [*standing.training_results, ["DO", is_right]][-16:]
        after = training.answers_to_go(standing)
        assert after == max(0, before - 1) if is_right else after >= before
        assert (after == 0) == (training.answers_right(standing) >= 12)
