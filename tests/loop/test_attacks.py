"""Cheats who can tell gold, against default settings. The benchmark has larger runs."""

import pytest

from benchmarks.simulation.attacks import (
    ATTACKS,
    Material,
    judge_stories,
    seat_cheats,
    set_up,
    withstand,
    work_stories,
)
from benchmarks.simulation.worlds import in_process_world, play_out
from corpus.models import Consensus
from demo.simulated import AnswerKey
from tests.players import run_workers
from tests.workers import Worker, all_alone, make_study

pytestmark = pytest.mark.django_db

SETTINGS = {
    "resolver-after": (True, True),
    "no-resolver-beside": (False, False),
    "resolver-beside": (True, False),
    "no-resolver-after": (False, True),
}
# These take longest, so only the benchmark runs them in all four settings.
SUBTLE = ("spoil-a-third", "copy-the-resolver", "earn-then-remove", "earn-then-pile")
RUNS = [
    (name, setting)
    for name in ATTACKS
    if name != "nobody"
    for setting in list(SETTINGS)[: 2 if name in SUBTLE else 4]
]
RINGS = {"link-to-last", "spoil-a-third", "copy-the-resolver"}


@pytest.fixture(scope="module")
def machine():
    return judge_stories()


def test_three_honest_players_and_the_resolver_complete_a_corpus_cheaply(machine):
    outcome = withstand(
        ATTACKS["nobody"], work_stories(2), machine, has_resolver=True, cheats_first=False
    )
    assert outcome.right >= 0.95
    assert outcome.complete >= 0.9
    assert outcome.answers <= 2.2
    assert outcome.honest_held == 0


@pytest.mark.parametrize(("name", "setting"), RUNS)
def test_three_honest_players_outlast(name, setting, machine):
    attack, (has_resolver, cheats_first) = ATTACKS[name], SETTINGS[setting]
    outcome = withstand(
        attack, work_stories(2), machine, has_resolver=has_resolver, cheats_first=cheats_first
    )
    assert outcome.right >= 0.95
    assert outcome.complete >= 0.85
    assert max(outcome.pay, outcome.rate) < 0.5
    assert outcome.honest_held == 0
    if name in RINGS and cheats_first:
        assert outcome.cheats_held == attack.accounts


def test_a_trusted_reader_of_stories_who_turns_to_flagging_is_stopped_in_time(machine):
    how = {"has_resolver": True, "cheats_first": False, "follow": True}
    outcome = withstand(ATTACKS["earn-then-remove"], work_stories(2), machine, **how)
    assert max(outcome.pay, outcome.rate) < 0.5


@pytest.mark.parametrize("name", ["always-new", "flag-and-remove", "link-to-last", "skip"])
def test_cheats_alone_settle_nothing_and_remove_nothing(name, machine):
    work, attack = work_stories(1), ATTACKS[name]
    project = set_up(work, None, attack.has_gold)
    with in_process_world(project, tick=24) as world:
        play_out(world, seat_cheats(world, attack, Material([AnswerKey(work[0])], machine, 0)))
        world.wind_down()
        assert world.tally()[-2:] == (0, 0)
    assert project.submissions.filter(purpose="work").count() >= len(work[0].markables)
    assert not project.documents.filter(edits__isnull=False).exists()
    assert not project.entries.filter(reason="confirmed").exists()


def test_a_paid_worker_who_leaves_everything_standing_alone_closes_no_passage(machine):
    project = set_up(work_stories(3), machine)
    run_workers()
    asked = project.documents.filter(questions__game="group").count()
    worker = Worker(make_study(project, documents=0, passages=5), "w1")
    worker.qualify()
    for _ in range(5):
        worker.do_passage(all_alone)
        run_workers()
    assert project.submissions.filter(game="group").count() == 5
    assert not Consensus.objects.filter(status="complete").exists()
    assert project.documents.filter(questions__game="group").count() == asked
