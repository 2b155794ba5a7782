"""An open case outlives edits to its document, and flags on its phrases."""

import pytest
from django.utils import timezone

from anaphora.documents import Span
from corpus.edits import Correction, edit_markable
from corpus.models import Fix, Judgment, Submission
from games.models import Question
from tests.factories import judge, make_document, make_project, make_user
from tests.players import Player, run_workers

pytestmark = pytest.mark.django_db
STORY = "[Old Ann] met [Bo] at the mill. [She] waved."
ALL_ALONE = {"entities": [{"markables": [number]} for number in range(3)]}
EDITS = pytest.mark.parametrize(
    "correction", [Correction(Fix.MOVE, Span(4, 7)), Correction(Fix.REMOVE)], ids=["move", "remove"]
)


@pytest.fixture
def document():
    document = make_document(make_project(policy="fixed"), STORY)
    run_workers()
    return document


def screened(project, **standing):
    return Player(project, screened_at=timezone.now(), **standing)


def flag(player, task=None, **body):
    url = f"/api/tasks/{(task or player.task)['id']}/flag/"
    return player.client.post(url, {"markable": 0, "flag": "span", **body})


@EDITS
@pytest.mark.parametrize("game", ["annotate", "validate", "group", "fix"])
def test_a_case_is_shown_as_it_was_dealt_after_an_edit(document, game, correction):
    if game == "fix":
        flagger = Player(document.project)
        flagger.next()
        flagger.answer({"flag": "span"})
    elif game == "validate":
        for label in ("DO:0", "DO:1") * (document.project.annotations_per_markable // 2):
            judge(make_user(), document, 2, label)
    run_workers()
    player = screened(document.project)
    dealt = player.next(games=[game])
    assert dealt["task"]["game"] == game
    edit_markable(document, 0, correction)
    run_workers()
    assert player.next(games=[game]) == dealt


@EDITS
def test_a_passage_taken_back_after_an_edit_can_be_handed_in_again(document, correction):
    player = screened(document.project)
    dealt = player.next(games=["group"])
    player.answer(ALL_ALONE)
    edit_markable(document, 0, correction)
    again = player.post(f"/api/tasks/{dealt['task']['id']}/take-back/")
    assert again["case"]["excerpt"] == dealt["case"]["excerpt"]
    player.answer(ALL_ALONE)
    assert Judgment.objects.filter(submission__take_back=None).count() == 3


def test_earlier_text_keeps_the_cast_that_was_dealt():
    story = "[Old Ann] woke. " + "Nothing at all happened for a while. " * 100 + "[She] slept."
    document = make_document(make_project(policy="fixed"), story)
    player = screened(document.project)
    player.play(lambda task: {"entities": [{"markables": [0]}]}, most=1, games=["group"])
    edit_markable(document, 0, Correction(Fix.MOVE, Span(4, 7)))
    case = player.state["case"]
    earlier = player.client.get(f"/api/cases/{case['id']}/text/?before={case['excerpt']['start']}")
    assert player.task["cast"][0]["id"] == 0
    assert earlier.json()["markables"] == [{"id": 0, "start": 0, "end": 7}]


def test_a_phrase_flagged_in_a_passage_reaches_the_fix_game_and_is_no_skip(document):
    player = screened(document.project)
    dealt = player.next(games=["group"])
    assert [flag(player, comment="Too long").status_code for _ in range(2)] == [204, 204]
    run_workers()

    stored = Submission.objects.values_list("outcome", "flag", "markable_number", "comment")
    assert list(stored) == [("flagged", "span", 0, "Too long")]
    assert Question.objects.get(game="group").barred == ""
    assert Player(document.project).next(games=["fix"])["task"]["markable"]["text"] == "Old Ann"
    assert player.next(games=["group"]) == dealt
    assert player.answer(ALL_ALONE)["result"]["points"] > 0


def test_a_player_removed_from_a_private_project_is_served_no_more_of_their_case(document):
    project, player = document.project, screened(document.project)
    task = player.next(games=["group"])["task"]
    project.is_public = False
    project.save()
    urls = [f"/api/tasks/{task['id']}/{verb}/" for verb in ("answer", "take-back")]
    assert [player.client.post(url, ALL_ALONE).status_code for url in urls] == [404, 404]
    assert flag(player).status_code == 404


def test_a_flag_is_taken_alike_in_a_check_and_in_real_work(document):
    make_document(document.project, STORY, role="check")
    players = [screened(document.project, cases_until_check=n) for n in (0, 9)]
    replies = []
    for player in players:
        player.next(games=["group"])
        replies.append(
            [(r.status_code, r.content) for r in (flag(player), flag(player, flag="other"))]
        )
    assert list(Submission.objects.order_by("pk").values_list("purpose", flat=True)) == [
        "check",
        "work",
    ]
    assert replies[0] == replies[1]


def test_only_a_phrase_of_ones_own_passage_can_be_flagged_and_only_once(document):
    player, other = screened(document.project), Player(document.project)
    player.next(games=["group"])
    other.next()
    assert flag(player, markable=7).status_code == 400
    assert flag(other).status_code == 400
    assert flag(other, player.task).status_code == 404
    assert not Submission.objects.exists()
    flag(player)
    assert "already flagged" in flag(player, flag="other").json()["detail"]


def test_one_of_the_cast_is_named_by_its_own_name_and_not_by_one_inside_a_description():
    story = "[A friend of Martha] came in, and [Tobias] sat. Much later on that day [he] left."
    document = make_document(make_project(policy="fixed"), story, passage_size=10)
    player = screened(document.project)
    player.play(lambda task: {"entities": [{"markables": [0, 1]}]}, most=1, games=["group"])
    (member,) = player.task["cast"]
    assert (member["name"], member["aliases"]) == ("Tobias", ["A friend of Martha"])
