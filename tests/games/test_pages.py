import pytest

from corpus.models import Project
from tests.factories import make_document, make_project, make_user
from tests.players import Player

pytestmark = pytest.mark.django_db


def playable(**fields):
    project = make_project(**fields)
    make_document(project)
    return project


def shelved(client):
    return [shelf.project for shelf in client.get("/").context["shelves"]]


def test_the_front_page_lists_only_what_the_visitor_can_play(client):
    public, private = playable(), playable(is_public=False)
    playable(state=Project.State.PAUSED)
    playable(purpose=Project.Purpose.LENDER)
    make_project()
    assert shelved(client) == [public]

    member = make_user()
    private.members.add(member)
    client.force_login(member)
    assert shelved(client) == [public, private]


def test_the_front_page_leads_with_ones_own_project_and_then_with_real_work(client):
    demo, real = playable(purpose=Project.Purpose.DEMO), playable()
    assert shelved(client) == [real, demo]

    client.force_login(Player(demo).user)
    assert shelved(client) == [demo, real]


@pytest.mark.parametrize("projects", [1, 3])
def test_the_front_page_costs_the_same_for_any_number_of_projects(
    client, django_assert_num_queries, projects
):
    for _ in range(projects):
        playable()
    with django_assert_num_queries(4):
        client.get("/")


def test_a_private_project_looks_like_a_missing_one(client):
    paths = [f"/play/{playable(is_public=False).slug}/", "/play/missing/"]
    assert [client.get(path).url for path in paths] == [f"/accounts/login/?next={p}" for p in paths]

    client.force_login(make_user())
    assert [client.get(path).status_code for path in paths] == [404, 404]


def test_the_play_page_holds_no_story_and_no_invitation(client):
    project = playable()
    client.force_login(make_user())
    page = client.get(f"/play/{project.slug}/").text

    assert project.name in page
    assert project.invitation not in page
    assert "the mill" not in page
