import itertools
from datetime import UTC, datetime

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.utils.html import escape

from corpus.models import Exclusion, Hold
from scoring import ledger
from scoring.models import Team
from scoring.ranks import rank_of
from scoring.sockets import BoardConsumer
from scoring.templatetags.rooms import qr_code
from tests.factories import make_document, make_project, make_user

pytestmark = pytest.mark.django_db

deeds = itertools.count(1)


def score(project, points, name=None, **fields):
    player = make_user(**({"username": name} if name else {}), **fields)
    ledger.pay(project, player, points, "answered", next(deeds))
    return player


def rows(client, key="site", span="week", part="top"):
    found = client.get(f"/api/boards/{key}/{span}/").json()[part]
    return [(row["place"], row["name"], row["points"]) for row in found]


def test_ties_share_a_place(client):
    project = make_project()
    for name, points in [("a", 5), ("b", 9), ("c", 9), ("d", 2)]:
        score(project, points, name)
    assert rows(client) == [(1, "b", 9), (1, "c", 9), (3, "a", 5), (4, "d", 2)]


def test_a_player_far_down_sees_their_place_and_neighbours(client):
    project = make_project()
    players = [score(project, 100 - n // 2, f"p{n}") for n in range(30)]
    client.force_login(players[25])
    assert rows(client, part="around") == [
        (23, "p23", 89),
        (25, "p24", 88),
        (25, "p25", 88),
        (27, "p26", 87),
        (27, "p27", 87),
    ]


def test_points_count_in_the_week_and_month_when_paid_and_past_winners_are_kept(client):
    project = make_project()
    with time_machine.travel(datetime(2026, 9, 30, tzinfo=UTC)):
        score(project, 7, "september")
    with time_machine.travel(datetime(2026, 12, 1, tzinfo=UTC)):
        score(project, 5, "earlier")
    with time_machine.travel(datetime(2026, 12, 9, tzinfo=UTC)):
        score(project, 3, "now")
        shown = [[name for _, name, _ in rows(client, span=s)] for s in ("week", "month", "all")]
        page, further = (client.get(f"/boards/site/week/?back={n}").text for n in (0, 1))
    assert shown == [["now"], ["earlier", "now"], ["september", "earlier", "now"]]
    assert "Week of Nov. 30, 2026" in page
    assert "?back=1" in page
    assert "september" in further
    assert "?back=2" not in further


def test_the_hidden_banned_held_excluded_and_paid_are_not_shown(client):
    project = make_project(is_listed=True)
    score(project, 1, "shown")
    score(project, 9, hides_from_boards=True)
    score(project, 9, is_active=False)
    score(project, 9, kind="worker")
    Hold.objects.create(project=project, player=score(project, 9), reason="speed", evidence={})
    Exclusion.objects.create(project=project, player=score(project, 9), curator=make_user())
    assert rows(client) == rows(client, f"project.{project.slug}") == [(1, "shown", 1)]


def test_a_lone_demo_opens_on_its_own_board_with_simulated_players_marked(client):
    score(make_project(purpose="demo"), 9, "Cog", kind="simulated")
    assert 'data-tag="simulated">simulated' in client.get("/boards/").text
    assert rows(client) == []


def test_a_private_projects_board_is_for_its_members_alone(client):
    project = make_project(is_public=False, name="Secret Archive")
    member = score(project, 9, "insider")
    project.members.add(member)
    key = f"project.{project.slug}"
    for url in (f"/boards/{key}/week/", f"/boards/{key}/week/room/", f"/api/boards/{key}/week/"):
        assert client.get(url).status_code == 404
    page = client.get("/boards/").text
    assert "Secret" not in page
    assert "insider" not in page
    assert BoardConsumer().authorised_groups(AnonymousUser(), key, "week") == []
    assert BoardConsumer().authorised_groups(member, key, "week") == [f"board.{key}.week"]


def test_a_team_is_founded_joined_by_its_link_and_left(client):
    project = make_project()
    teacher, pupil, stranger = (score(project, n, f"p{n}") for n in (1, 2, 3))
    client.force_login(teacher)
    client.post("/boards/teams/new/", {"name": "<i>5B</i>"})
    code = Team.objects.get().code
    client.force_login(stranger)
    assert client.get(f"/boards/team.{code}/week/").status_code == 404
    client.force_login(pupil)
    page = client.post(f"/boards/teams/{code}/join/", follow=True).text
    assert "&lt;i&gt;5B" in page
    assert rows(client, f"team.{code}") == [(1, "p2", 2), (2, "p1", 1)]
    client.post(f"/boards/teams/{code}/leave/")
    assert list(Team.objects.get().members.all()) == [teacher]


def test_a_rooms_screen_leads_to_its_own_board_at_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://thread.example"
    founder, project = make_user(), make_project(slug="mill")
    Team.objects.create(name="5B", code="5b", founder=founder).members.add(founder)
    client.force_login(founder)
    ways_in = {f"project.{project.slug}": "/play/mill/", "team.5b": "/boards/teams/5b/join/"}
    for key, path in ways_in.items():
        page = client.get(f"/boards/{key}/week/room/").text
        assert escape(qr_code(settings.PUBLIC_URL + path)) in page


def test_a_teams_link_does_not_open_its_private_project(client):
    team = Team.objects.create(
        name="5B", project=make_project(is_public=False), founder=make_user()
    )
    client.force_login(make_user())
    assert client.post(f"/boards/teams/{team.code}/join/").status_code == 404


def test_a_teams_progress_is_its_own_and_gives_no_hidden_score_away(client):
    project = make_project()
    make_document(project)
    members = [score(project, 4), score(project, 3), score(project, 50, hides_from_boards=True)]
    score(project, 900, "outsider")
    Team.objects.create(name="5B", code="5b", founder=members[0]).members.add(*members, make_user())
    client.force_login(members[0])
    progress = client.get("/api/boards/team.5b/week/").json()["progress"]
    assert progress == {"members": 4, "scorers": 2, "points": 7}
    assert "clues in all" not in client.get("/boards/team.5b/week/room/").text


@pytest.mark.parametrize("players", [1, 3])
def test_a_board_costs_the_same_queries_however_many_play(
    client, players, django_assert_num_queries
):
    project = make_project()
    for points in range(players):
        score(project, points + 1)
    with django_assert_num_queries(2):
        client.get("/api/boards/site/week/")


def test_ranks_follow_points():
    assert [str(rank_of(n).name) for n in (-5, 19, 20, 10**7)] == [
        "Passer-by",
        "Passer-by",
        "Witness",
        "Living Legend",
    ]
    assert rank_of(140).to_go == 10


def test_a_team_form_sent_twice_does_its_work_once(client):
    client.force_login(make_user())
    first, second = (client.post("/boards/teams/new/", {"name": "5B"}) for _ in range(2))
    assert first.url == second.url
    leave = f"/boards/teams/{Team.objects.get().code}/leave/"
    assert [client.post(leave).status_code for _ in range(2)] == [302, 302]


def test_an_unlisted_project_has_no_say_on_the_sites_board(client):
    player = score(make_project(is_listed=True), 4, "ann")
    unlisted = make_project(is_listed=False)
    make_document(unlisted)
    Exclusion.objects.create(project=unlisted, player=player, curator=make_user())
    assert rows(client) == [(1, "ann", 4)]
    assert client.get("/api/boards/site/week/").json()["progress"]["clues"] == 0
