import pytest
from django.core.cache import cache

from corpus.models import Lapse
from games.career.path import path_of, players_past, steps_of
from games.models import Standing
from games.rewards import points
from games.tutorial.content import tutorial_of
from tests.factories import make_document, make_project
from tests.players import Player, always_new, knowing, run_workers
from tests.workers import all_alone, screening_answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def project():
    cache.clear()
    project = make_project(policy="fixed")
    make_document(project, role="training")
    make_document(project)
    make_document(project, title="Another")
    run_workers()
    return project


def next_step(player):
    stop = path_of(player.project, player.user).next
    return stop and (stop.step.key, stop.url.removeprefix(f"/play/{player.project.slug}/"))


def pass_screening(player, attempt=0):
    answer = screening_answer(player.project, attempt)
    assert player.post(f"/api/projects/{player.project.slug}/screening/", answer)["is_passed"]


def open_tutorial(client, project, user):
    client.force_login(user)
    return client.get(f"/play/{project.slug}/tutorial/").context["tutorial"]["screening"]


def test_each_step_leads_to_the_next_that_has_work(project):
    Player(project).play(always_new, games=["annotate"])
    Player(project).play(knowing(), games=["annotate"])
    make_document(project, title="Untouched")
    player = Player(project, newcomer=True)
    assert next_step(player) == ("training", "")
    player.next()
    while not player.answer(knowing()(player.task))["result"]["graduated"]:
        assert next_step(player) == ("training", "")
    assert next_step(player) == ("clues", "")
    Standing.objects.update(cases_until_check=100, samples_left=0)
    player.play(knowing(), most=1, games=["annotate"])
    assert next_step(player) == ("validating", "?games=validate")
    player.play(knowing(), most=1, games=["validate"])
    assert next_step(player) == ("tutorial", "tutorial/")
    pass_screening(player)
    assert next_step(player) == ("passages", "?games=group")
    player.play(lambda task: all_alone(task["markables"]), most=1, games=["group"])
    assert next_step(player) is None

    flagger = Player(project)
    flagger.next(games=["annotate"])
    flagger.answer({"flag": "span"})
    run_workers()
    assert next_step(player) == ("fixing", "?games=fix")
    past = {step.key: player.user.pk in players_past(project, step) for step in steps_of(project)}
    assert [key for key, is_past in past.items() if not is_past] == ["fixing"]


def test_a_project_of_passages_starts_at_the_tutorial():
    player = Player(make_project(games=["group"]), newcomer=True)
    assert [step.key for step in steps_of(player.project)] == ["tutorial", "passages"]
    assert next_step(player) == ("tutorial", "tutorial/")


def test_the_front_page_and_the_cards_show_the_path(client, project):
    player = Player(project)
    player.play(knowing(), most=1, games=["annotate"])
    client.force_login(player.user)
    for url in ("/", f"/play/{project.slug}/path/"):
        assert "Learn the passage game" in client.get(url).text
    assert client.get(f"/play/{make_project(is_public=False).slug}/path/").status_code == 404


def test_the_tutorial_pays_once_even_if_it_is_passed_again(project):
    player = Player(project)
    pass_screening(player)
    Standing.objects.update(screened_at=None)
    pass_screening(player, attempt=1)
    assert player.points == points.FOR_THE_TUTORIAL


def test_a_pass_holds_in_projects_joined_before_and_after_it(client, project):
    player = Player(project)
    before, after = Player(make_project(), user=player.user), make_project()
    pass_screening(player)
    assert before.standing.screened_at
    offered = open_tutorial(client, after, player.user)
    assert (offered["is_passed"], offered["points"]) == (True, 0)


def test_a_project_with_its_own_tutorial_asks_for_it_and_pays_for_it(project):
    player = Player(project)
    own = Player(make_project(tutorial=tutorial_of(project)), user=player.user)
    pass_screening(player)
    assert own.standing.screened_at is None
    pass_screening(own)
    assert player.points == 2 * points.FOR_THE_TUTORIAL


def test_passing_a_project_s_own_tutorial_unlocks_no_other(project):
    own = Player(make_project(tutorial=tutorial_of(project)))
    player = Player(project, user=own.user)
    pass_screening(own)
    assert player.standing.screened_at is None


def test_a_pass_elsewhere_does_not_undo_being_sent_back(client, project):
    player = Player(project)
    pass_screening(Player(make_project(), user=player.user))
    Standing.objects.filter(project=project).update(screened_at=None)
    Lapse.objects.create(project=project, player=player.user, after=0, through=1, reason="checks")
    assert not open_tutorial(client, project, player.user)["is_passed"]
