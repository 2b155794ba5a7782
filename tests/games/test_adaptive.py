import pytest

from anaphora.aggregation.routing import Rule
from corpus.models import Judgment, Prediction
from corpus.predictions import store_prediction
from games.routing.router import bring_up_to_date
from tests.factories import judge, make_document, make_project, make_user, story_labels
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db


def column(document, name):
    return list(document.consensuses.order_by("markable__number").values_list(name, flat=True))


def judgments_to_finish(**settings):
    project = make_project(**settings)
    document = make_document(project, name="mill")
    while Player(project).play(knowing()):
        pass
    assert column(document, "label") == story_labels()
    assert set(column(document, "status")) == {"complete"}
    return Judgment.objects.filter(markable__document=document).count()


def test_by_default_an_agreeing_crowd_finishes_with_under_half_the_fixed_policys_judgments():
    assert judgments_to_finish() < judgments_to_finish(policy="fixed") / 2


def test_a_higher_level_asks_more():
    assert judgments_to_finish(target_confidence=0.999) > judgments_to_finish(target_confidence=0.6)


def test_the_machine_alone_completes_nothing_and_is_not_put_to_players():
    project = make_project()
    document = make_document(project, "[Ann] sang. [She] left.")
    sure = {"0": {"DN": 1.0}, "1": {"DO:0": 0.9999, "DN": 0.0001}}
    Prediction.objects.create(document=document, model="test", distributions=sure)
    run_workers()
    assert column(document, "status") == ["open", "open"]
    assert column(document, "backing") == ["machine", "machine"]
    assert set(document.questions.values_list("game", flat=True)) == {"annotate", "group"}


def test_a_markable_that_stays_split_past_the_cap_goes_to_the_curator():
    project = make_project()
    document = make_document(project, "[Ann] met [Bo]. [She] left.")
    for number in range(3):
        for turn in range(Rule().cap):
            judge(make_user(), document, number, f"DO:{turn % 2}" if number == 2 else "DN")
    bring_up_to_date(project)
    assert column(document, "status") == ["complete", "complete", "undecided"]
    assert not document.questions.filter(game__in=["annotate", "validate"]).exists()


@pytest.mark.parametrize("skippers", [0, 1])
def test_two_players_who_differ_get_to_validate_each_other(skippers):
    project = make_project()
    make_document(project, "[Ann] met [Bo]. [She] left.")
    for _ in range(skippers):
        Player(project).play(lambda task: {"skip": True})
    one, other = Player(project), Player(project)
    one.play(knowing(["DN", "DN", "DO:0"]))
    other.play(knowing(["DN", "DN", "DO:1"]), most=3)
    for player, rival in ((one, "Bo"), (other, "Ann")):
        assert player.next()["task"]["interpretation"]["antecedents"][0]["text"] == rival


def test_hard_clues_go_first_to_strong_players_and_easy_ones_to_newcomers():
    project = make_project(games=["annotate"])
    document = make_document(project, " ".join(f"[N{n}] left." for n in range(60)))
    for number in range(2, 14):
        judge(make_user(), document, number, "DO:0")
        judge(make_user(), document, number, "DO:1")
    run_workers()

    def dealt(player):
        state = player.next()
        return {task["markable"]["id"] for task in [state["task"], *state["upcoming"]]}

    hard = set(document.questions.filter(is_hard=True).values_list("subject", flat=True))
    assert dealt(Player(project)).isdisjoint(hard)
    assert len(dealt(Player(project, rating=0.9)) & hard) == min(len(hard), 10) > 0


@pytest.mark.parametrize("aggregator", ["entity", "mpa", "vote"])
@pytest.mark.usefixtures("proven_machine")
def test_one_answer_completes_a_markable_and_is_paid_only_with_the_machine_behind_it(aggregator):
    project = make_project(target_confidence=0.5, games=["annotate"], aggregator=aggregator)
    document = make_document(project, "[Ann] sang. [She] left.", name="alone")
    player = Player(project)
    player.play(knowing(["DN", "DO:0"]))
    assert (column(document, "status"), player.points) == (["exhausted"] * 2, 2)

    store_prediction(document.pk, {"0": {"DN": 0.9}, "1": {"DO:0": 0.9}}, "test")
    run_workers()
    assert (column(document, "status"), player.points) == (["complete"] * 2, 2 + 2 + 20)


def test_two_against_one_will_do_when_nobody_is_left_and_a_newcomer_is_still_asked():
    project = make_project(target_confidence=0.999, games=["annotate"])
    document = make_document(project, "[Ann] met [Bo]. [She] left.", name="split")
    for label in ("DO:0", "DO:1"):
        Player(project).play(knowing(["DN", "DN", label]))
    assert column(document, "status") == ["exhausted"] * 3
    Player(project).play(knowing(["DN", "DN", "DO:0"]))
    assert column(document, "status") == ["complete"] * 3
    assert Player(project).next()["task"]


def test_the_audit_does_not_keep_a_small_crowds_document_from_completing():
    project = make_project(games=["annotate"])
    document = make_document(project, " ".join(f"[N{n}] left." for n in range(150)), name="long")
    for _ in range(4):
        Player(project).play(knowing(["DN"] * 150))
    assert any(column(document, "is_audited"))
    assert set(column(document, "status")) == {"complete"}
