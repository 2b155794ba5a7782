from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from benchmarks.simulation.api import InProcessApi
from corpus.models import Document, Project, Submission
from curation.people.trust import vouch
from demo.library import stories
from demo.loading import load_demo
from demo.regulars import REGULARS, keep_company
from demo.simulated import AnswerKey, KeyedPlayer
from demo.sitting import Sitting
from games.models import Lease
from games.packs.lending import lend_bundled_stories
from games.rewards import points
from scoring.ledger import project_board, week_of
from scoring.models import Total
from tests.factories import make_document, make_project, make_user
from tests.players import Player, run_workers

pytestmark = pytest.mark.django_db


def visit(project, accuracy=1, **wishes):
    user = make_user()
    reader = KeyedPlayer([AnswerKey(story.document) for story in stories()], accuracy, seed=0)
    sitting = Sitting(InProcessApi(project.slug, user), reader, **wishes)
    while sitting.look() and sitting.state["standing"]["in_training"]:
        sitting.answer()
    return user, sitting


def play_with_company(sitting, cases):
    for _ in range(cases):
        sitting.finish_case()
        keep_company()
        run_workers()


def board_this_week(project):
    totals = Total.objects.filter(board=project_board(project.pk), period=week_of(timezone.now()))
    return dict(totals.values_list("player__username", "points"))


def test_demo_loads_once_with_simulated_players_who_then_wait_for_a_visitor():
    other = make_project(slug="demo")
    make_document(other)
    project = load_demo()
    answers = Submission.objects.count()

    assert load_demo() == project != other
    keep_company()

    assert sorted(project.documents.values_list("role", flat=True)) == sorted(
        3 * [Document.Role.TRAINING, Document.Role.CHECK] + 6 * [Document.Role.WORK]
    )
    assert Submission.objects.count() == project.submissions.count() == answers
    assert set(board_this_week(project)) == {regular.name for regular in REGULARS}
    assert {(user.kind, user.has_usable_password()) for user in User.objects.all()} == {
        (User.Kind.SIMULATED, False)
    }
    assert not Lease.objects.filter(is_answered=False).exists()
    assert not Total.objects.filter(board="site").exists()


@pytest.mark.parametrize("wishes", [{}, {"genre": "spy mystery"}])
def test_lone_visitor_annotates_validates_and_is_confirmed_within_a_few_cases(wishes):
    user, sitting = visit(load_demo(), **wishes)

    # A newcomer's first two cases are samples of finished work.
    play_with_company(sitting, cases=2 + 6)

    work = user.submissions.filter(purpose=Submission.Purpose.WORK)
    assert set(work.values_list("game", flat=True)) >= {"annotate", "validate"}
    confirmed = user.entries.filter(reason=points.CONFIRMED, batch__isnull=False, points__gt=0)
    assert confirmed.count() >= 10


def test_a_good_newcomer_tops_the_board_within_a_hundred_answers():
    project = load_demo()
    user, sitting = visit(project, accuracy=0.9, follow=True)

    while user.submissions.count() < 90:
        play_with_company(sitting, cases=1)

    board = board_this_week(project)
    assert max(board, key=board.get) == user.username


def test_the_demo_has_highlights_to_mend_and_a_lone_visitor_can_mend_them():
    project = load_demo()
    user, sitting = visit(project, games=["fix"])
    project.standings.update(cases_until_check=100, samples_left=0)
    vouch(project, user, user)

    play_with_company(sitting, cases=3)

    assert user.entries.filter(reason=points.FIXED, points__gt=0).exists()


def test_visitor_in_a_later_week_finds_a_board_to_climb():
    project = load_demo()

    with time_machine.travel(timezone.now() + timedelta(weeks=3)):
        assert board_this_week(project) == {}
        user, sitting = visit(project)
        play_with_company(sitting, cases=1)

        assert set(board_this_week(project)) == {user.username, *(r.name for r in REGULARS)}


def test_lender_trains_the_players_of_a_project_without_gold():
    lend_bundled_stories(["en"])
    lend_bundled_stories(["en"])
    project = make_project()
    make_document(project)

    case = Player(project, newcomer=True).next()["case"]

    assert Project.objects.get(purpose=Project.Purpose.LENDER).documents.count() == 6
    assert (case["title"], case["is_training"]) == ("The Last Pages", True)
