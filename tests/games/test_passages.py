import pytest
from django.utils import timezone

from corpus.models import Submission
from corpus.predictions import store_prediction
from tests.factories import make_document, make_project, story_labels
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db

WHOLE_STORY = {
    "entities": [
        {"markables": [8, 0, 3]},
        {"markables": [1, 9]},
        {"markables": [2]},
        {"markables": [6], "parts": [0, 1]},
        {"markables": [7, 10]},
    ],
    "predicative": [{"markable": 4, "of": 3}],
    "non_referring": [5],
}
TWO_PASSAGES = (
    "[Annabel] walked slowly home with [her] old brown dog. "
    "Much later on [she] went out to see [a film] alone."
)


def screened(project, **standing):
    return Player(project, screened_at=timezone.now(), **standing)


def consensus(document, column="label"):
    return list(document.consensuses.order_by("markable__number").values_list(column, flat=True))


def two_passages(**settings):
    project = make_project(policy="fixed", games=["group"], **settings)
    document = make_document(project, TWO_PASSAGES, passage_size=10)
    assert len(document.passages) == 2
    run_workers()
    return project, document


def test_passages_are_for_those_who_passed_the_screening_even_in_training():
    project = make_project()
    make_document(project)
    run_workers()
    assert Player(project).next(games=["group"])["idle"] == "screening"
    task = screened(project, in_training=True).next(games=["group"])["task"]
    assert (task["game"], task["markables"], task["cast"]) == ("group", list(range(11)), [])


def test_five_players_complete_a_passage():
    project = make_project(policy="fixed")
    document = make_document(project)
    done = [screened(project).play(lambda task: WHOLE_STORY, games=["group"]) for _ in range(6)]
    assert [len(tasks) for tasks in done] == [1, 1, 1, 1, 1, 0]
    assert consensus(document) == story_labels()
    assert set(consensus(document, "status")) == {"complete"}


@pytest.mark.parametrize(
    "change",
    [
        {"non_referring": []},
        {"non_referring": [5, 2]},
        {"non_referring": [5, 99]},
        {"predicative": [{"markable": 4, "of": 4}]},
        {"entities": [*WHOLE_STORY["entities"][:4], {"markables": [7, 10], "cast": 0}]},
        {"entities": [*WHOLE_STORY["entities"][:4], {"markables": [7, 10], "parts": [0, 9]}]},
    ],
)
def test_a_passage_that_is_not_properly_settled_is_refused(change):
    project = make_project()
    make_document(project)
    run_workers()
    player = screened(project)
    task = player.next(games=["group"])["task"]
    response = player.client.post(f"/api/tasks/{task['id']}/answer/", WHOLE_STORY | change)
    assert (response.status_code, Submission.objects.count()) == (400, 0)


def test_the_cast_carries_a_chain_across_passages_before_the_router_has_run():
    project, document = two_passages(players_per_passage=1)
    player = screened(project)
    player.next(games=["group"])
    (member,) = player.answer({"entities": [{"markables": [0, 1]}]})["task"]["cast"]
    assert (member["id"], member["name"], member["text"], member["mentions"]) == (
        1,
        "Annabel",
        "her",
        2,
    )
    player.answer({"entities": [{"markables": [2], "cast": 1}, {"markables": [3]}]})
    run_workers()
    assert consensus(document) == ["DN", "DO:0", "DO:1", "DN"]
    assert set(consensus(document, "status")) == {"exhausted"}, "one voice completes nothing"
    assert Submission.objects.latest("pk").cast == [1]


@pytest.mark.usefixtures("proven_machine")
def test_being_first_in_a_passage_without_a_cast_is_asked_about_and_outweighed():
    project, document = two_passages(players_per_passage=1)
    second_voice = {
        "0": {"DN": 0.6},
        "1": {"DO:0": 0.6},
        "2": {"DN": 0.5, "DO:1": 0.4},
        "3": {"DN": 0.6},
    }
    store_prediction(document.pk, second_voice, "test")
    early, blind = screened(project), screened(project)
    early.next(games=["group"])
    assert blind.next(games=["group"])["task"]["cast"] == []
    blind.answer({"entities": [{"markables": [2]}, {"markables": [3]}]})
    early.answer({"entities": [{"markables": [0, 1]}]})
    run_workers()
    assert consensus(document, "status") == ["complete", "complete", "open", "open"]

    asked = blind.play(knowing(["DN", "DO:0", "DO:0", "DN"]))
    assert [task["markable"]["text"] for task in asked] == ["she", "a film"]
    assert consensus(document, "entity") == [0, 0, 0, 3]
    early.play(knowing(["DN", "DO:0", "DO:0", "DN"]))
    assert set(consensus(document, "status")) == {"complete"}


@pytest.mark.parametrize("aggregator", ["entity", "mpa"])
def test_passage_answers_and_single_answers_confirm_each_other(aggregator):
    project = make_project(policy="fixed", aggregator=aggregator)
    document = make_document(project)
    grouper, annotator = screened(project), Player(project)
    grouper.play(lambda task: WHOLE_STORY, games=["group"])
    annotator.play(knowing())
    assert consensus(document, "judgment_count") == [2] * 11
    assert (grouper.points, annotator.points) == (10 + 4 * 1 + 7 * 10, 11 + 4 * 2 + 7 * 20)


def test_failing_passage_checks_leads_back_to_the_tutorial():
    project = make_project(policy="fixed")
    make_document(project)
    for _ in range(3):
        make_document(project, role="check")
    player = screened(project, cases_until_check=0)
    for _ in range(3):
        make_document(project)
    alone = {"entities": [{"markables": [number]} for number in range(11)]}
    player.play(lambda task: alone, games=["group"])
    assert player.state["idle"] == "screening"
    assert not player.standing.in_training


def test_where_passages_are_the_only_game_their_players_finish_the_document():
    project = make_project(games=["group"])
    document = make_document(project, name="mill")
    for _ in range(10):
        player = screened(project, in_training=True)
        player.play(lambda task: WHOLE_STORY if task["game"] == "group" else knowing()(task))
    assert consensus(document) == story_labels()
    assert set(consensus(document, "status")) == {"complete"}
