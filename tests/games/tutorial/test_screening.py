import pytest
from django.core.cache import cache

from games.models import Screening
from games.tutorial.content import bundled_tutorial
from tests.factories import make_project, make_user
from tests.players import Player
from tests.workers import screening_answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    cache.clear()
    return Player(make_project(), newcomer=True)


def send(player, answer):
    return player.client.post(f"/api/projects/{player.project.slug}/screening/", answer)


def test_a_right_answer_qualifies_the_player(player):
    result = send(player, screening_answer(player.project, 0)).json()
    assert result == {"score": 1.0, "needed": 0.9, "is_passed": True}
    assert player.standing.screened_at is not None


def test_no_bundled_passage_is_passed_by_leaving_all_alone_or_tying_all_together(player):
    for attempt in range(2 * len(bundled_tutorial()["screening"])):
        answer = screening_answer(player.project, attempt, is_right=False)
        if attempt % 2:
            answer["entities"] = [{"markables": list(range(len(answer["entities"])))}]
        assert send(player, answer).json()["score"] < 0.7
    assert player.standing.screened_at is None


@pytest.mark.parametrize("attempt", range(3))
def test_one_missed_link_still_passes_each_bundled_passage(player, attempt):
    player.project.tutorial = bundled_tutorial() | {
        "screening": [bundled_tutorial()["screening"][attempt]]
    }
    player.project.save()
    answer = screening_answer(player.project, 0)
    longest = max(answer["entities"], key=lambda entity: len(entity["markables"]))
    answer["entities"].append({"markables": [longest["markables"].pop()]})
    assert send(player, answer).json()["is_passed"]


def test_the_bar_is_the_projects(player):
    player.project.screening_b3 = 0.4
    player.project.save()
    assert send(player, screening_answer(player.project, 0, is_right=False)).json()["is_passed"]


def test_a_try_counts_once_and_cannot_be_improved_or_chosen(player):
    failed = send(player, screening_answer(player.project, 0, is_right=False)).json()
    assert send(player, screening_answer(player.project, 0)).json() == failed
    assert send(player, screening_answer(player.project, 2)).status_code == 400
    assert Screening.objects.count() == 1


def test_an_incomplete_answer_costs_no_try(player):
    assert send(player, {"attempt": 0, "non_referring": [0]}).status_code == 400
    assert not Screening.objects.exists()


def test_a_passage_is_scored_as_it_was_shown_after_the_tutorial_is_replaced(client, player):
    project = player.project
    client.force_login(player.user)
    shown = client.get(f"/play/{project.slug}/tutorial/").context["tutorial"]["screening"]
    answer = screening_answer(project, 0) | {"passage": shown["passage"]}
    project.tutorial = bundled_tutorial() | {"screening": [{"title": "T", "text": "[a|a] [b|a]"}]}
    project.save()
    assert send(Player(project), answer).status_code == 400
    assert send(player, answer).json() == {"score": 1.0, "needed": 0.9, "is_passed": True}


def test_the_page_is_the_same_whatever_the_screening_key(client):
    project = make_project()
    client.force_login(make_user())
    sent = []
    for text in ("[Bo|secret] met [Al] and [he|secret] left", "[Bo] met [Al|x] and [he|x] left"):
        project.tutorial = bundled_tutorial() | {"screening": [{"title": "T", "text": text}]}
        project.save()
        page = client.get(f"/play/{project.slug}/tutorial/")
        # A form's token is masked afresh in every reply.
        sent.append(page.content.replace(str(page.context["csrf_token"]).encode(), b""))
    assert sent[0] == sent[1]
    assert b"Bo met Al and he left" in sent[0]


def test_a_private_projects_tutorial_guide_and_screening_are_hidden(client):
    project = make_project(is_public=False)
    client.force_login(make_user())
    for page in ("tutorial", "guide"):
        assert client.get(f"/play/{project.slug}/{page}/").status_code == 404
    assert client.post(f"/api/projects/{project.slug}/screening/").status_code == 404


def test_script_in_a_tutorial_stays_text(client):
    script = "<script>alert(1)</script>"
    entry = {"title": script, "rule": script, "example": f"[{script}]"}
    screening = [{"title": script, "text": f"[{script}|a] [b|a]"}]
    project = make_project(tutorial={"steps": [], "screening": screening, "guidelines": [entry]})
    client.force_login(make_user())
    for page in ("tutorial", "guide"):
        content = client.get(f"/play/{project.slug}/{page}/").content.decode()
        assert "alert(1)" in content
        assert script not in content
