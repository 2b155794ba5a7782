from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from anaphora.evidence import Act
from corpus.changes import route_again
from corpus.models import Consensus, Exclusion, Judgment, Ruling
from curation.projects.readiness import lacks_of
from curation.review.queues import queue_sizes
from games.cases.lifecycle import expire_cases
from games.models import Case, Question, Routing, Standing
from games.routing.router import route_changed
from tests.factories import judge, make_document, make_project, make_user, story_labels
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db


def fixed_project(**fields):
    return make_project(policy="fixed", aggregator="mpa", **fields)


def consensus(document, column):
    return list(document.consensuses.order_by("markable__number").values_list(column, flat=True))


def validations(document):
    questions = document.questions.filter(game="validate")
    return sorted(questions.values_list("subject", "label", "needed"))


def test_eight_agreeing_players_complete_a_document_and_a_ninth_gets_nothing():
    project = fixed_project()
    document = make_document(project)
    for _ in range(8):
        assert len(Player(project).play(knowing())) == 11
    document.refresh_from_db()
    assert consensus(document, "label") == story_labels()
    assert consensus(document, "entity") == [0, 1, 2, 0, None, None, 6, 7, 0, 1, 7]
    assert set(consensus(document, "status")) == {"complete"}
    assert (document.complete_count, document.judgment_count) == (11, 88)
    assert document.completed_at is not None
    assert Player(project).next()["idle"] == "finished"


def test_each_rival_gets_four_validations_and_never_from_its_own_backers():
    project = fixed_project()
    document = make_document(project)
    for _ in range(7):
        judge(make_user(), document, 3, "DO:0")
    dissenter = Player(project)
    judge(dissenter.user, document, 3, "DO:1")
    run_workers()
    assert validations(document) == [(3, "DO:0", 4), (3, "DO:1", 4)]

    asked = dissenter.play(lambda task: {"skip": True}, games=["validate"])
    assert [task["interpretation"]["antecedents"][0]["text"] for task in asked] == ["Ann"]
    for _ in range(5):
        Player(project).play(knowing(), games=["validate"])
    given = Counter(
        Judgment.objects.filter(act__in=["agree", "disagree"]).values_list("act", "label")
    )
    assert given == {("agree", "DO:0"): 4, ("disagree", "DO:1"): 4}
    assert (consensus(document, "label"), consensus(document, "status")) == (["DO:0"], ["complete"])


def test_twelve_players_are_enough_though_the_validators_meet_the_wrong_rival_first():
    project = fixed_project()
    document = make_document(project, "[Ann] met [Bo]. [She] left.")
    for label in ["DO:1", *["DO:0"] * 7]:
        judge(make_user(), document, 2, label)
    for _ in range(4):
        Player(project).play(knowing(["DN", "DN", "DO:0"]), games=["validate"])
    assert consensus(document, "status") == ["complete"]


@pytest.mark.parametrize("dissent_at", [0, 7, 11])
def test_annotations_past_the_count_validate_their_label(dissent_at):
    """Newcomers' samples can use up a whole crowd, and leave nobody to validate the winner."""
    document = make_document(fixed_project(), "[Ann] met [Bo]. [She] left.")
    for turn in range(13):
        judge(make_user(), document, 2, "DO:1" if turn == dissent_at else "DO:0")
    run_workers()
    assert validations(document) == [(2, "DO:1", 4)]


def test_different_mentions_of_one_entity_need_no_validating():
    document = make_document(fixed_project())
    for antecedent in (0, 3):
        judge(make_user(), document, 3, "DO:0")
        judge(make_user(), document, 8, f"DO:{antecedent}")
    run_workers()
    assert validations(document) == []


def test_validators_own_labels_are_validated_only_up_to_a_cap():
    document = make_document(fixed_project())
    judge(make_user(), document, 10, "DN")
    for label in ("DO:0", "DO:1", "DO:2", "NR"):
        judge(make_user(), document, 10, label, Act.CORRECT)
    run_workers()
    assert [label for _, label, _ in validations(document)] == ["DN", "DO:0", "DO:1"]


def test_three_players_get_validations_provisional_labels_and_points():
    project = fixed_project()
    document = make_document(project)
    players = [Player(project) for _ in range(3)]
    answerers = [knowing(), knowing(), knowing(m3="DO:1")]
    games = Counter(
        task["game"]
        for _ in range(2)
        for player, answerer in zip(players, answerers, strict=True)
        for task in player.play(answerer)
    )
    assert games["annotate"] == 33
    assert games["validate"] >= 3
    assert set(consensus(document, "status")) == {"exhausted"}
    assert consensus(document, "label") == story_labels()
    assert all(player.user.entries.filter(reason="confirmed").exists() for player in players)


def test_a_markable_waits_for_an_active_player_until_they_have_left():
    project = fixed_project()
    document = make_document(project)
    absent = Player(project, last_active_at=timezone.now())
    Player(project).play(knowing())
    assert set(consensus(document, "status")) == {"open"}
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Standing.objects.filter(player=absent.user).update(last_active_at=an_hour_ago)
    assert Routing.objects.exclude(review_at=None).update(review_at=an_hour_ago) == 1
    run_workers()
    assert set(consensus(document, "status")) == {"exhausted"}


def test_an_abandoned_task_comes_back():
    project = fixed_project(annotations_per_markable=1)
    make_document(project, "[Ann] left.")
    run_workers()
    leaver, other = Player(project), Player(project)
    leaver.next()
    assert other.next()["idle"] == "waiting"
    Case.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    expire_cases()
    assert other.next()["task"]["markable"]["text"] == "Ann"


def test_with_the_workers_down_nobody_is_asked_twice_and_no_cap_is_passed():
    project = fixed_project(annotations_per_markable=2)
    make_document(project, "[Ann] met [Bo].")
    run_workers()
    for player in (Player(project) for _ in range(3)):
        player.next()
        while player.task:
            player.answer({"label": "DN"})
    assert sorted(Judgment.objects.values_list("markable__number", flat=True)) == [0, 0, 1, 1]


@pytest.mark.django_db(transaction=True)
def test_sixteen_simultaneous_players_never_push_a_task_past_its_cap():
    project = fixed_project()
    make_document(project, "[Ann] met [Bo]. " * 8)
    run_workers()
    players = [Player(project) for _ in range(16)]

    def play(player):
        player.next()
        while player.task:
            player.answer({"label": "DN"})
        connection.close()

    with ThreadPoolExecutor(16) as pool:
        playing = [pool.submit(play, player) for player in players]
        while not all(future.done() for future in playing):
            route_changed()
    for future in playing:
        future.result()
    # A question can look full for a moment when it is not, so some may have stopped early.
    for player in players:
        player.play(lambda task: {"label": "DN"})
    counts = Judgment.objects.values("markable").annotate(count=Count("pk"))
    assert [row["count"] for row in counts] == [8] * 16


def test_documents_go_by_priority_then_begun_ones_first():
    project = fixed_project()
    make_document(project, "[Ann] left.", title="Fresh")
    judge(make_user(), make_document(project, "[Ann] left.", title="Begun"), 0, "DN")
    make_document(project, "[Ann] left.", title="Urgent", priority=1)
    run_workers()
    player, titles = Player(project), []
    player.next()
    while player.task:
        titles.append(player.state["case"]["title"])
        player.answer({"label": "DN"})
    assert titles == ["Urgent", "Begun", "Fresh"]


def test_a_player_can_choose_a_genre_and_stay_with_a_story():
    project = fixed_project()
    make_document(project, title="Report", genre="news", priority=1)
    make_document(project, "[Ann] met [Bo]. " * 12, title="Tale", genre="fiction")
    run_workers()
    player = Player(project)
    assert player.next(genre="fiction")["case"]["title"] == "Tale"
    assert player.next(stay=True)["case"]["title"] == "Tale"
    assert player.next(genre="news", stay=True)["case"]["title"] == "Report"


def test_a_change_of_story_does_not_mark_a_check_and_the_story_goes_on_after_it(monkeypatch):
    project = fixed_project(games=["annotate"])
    for title, role in (("First", "work"), ("Second", "work"), ("Check", "check")):
        make_document(project, "[Ann] met [Bo]. " * 30, role, title=title)
    run_workers()
    player = Player(project, cases_until_check=4)
    titles = [player.next(stay=True)["case"]["title"]]
    for detour_share in (1, 0, 0, 0, 0):
        monkeypatch.setattr("games.play.dealing.DETOUR_SHARE", detour_share)
        for _ in range(10):
            player.answer({"label": "DN"})
        titles.append(player.state["case"]["title"])
    assert titles == ["First", "Second", "First", "First", "Check", "First"]


def test_changing_ones_wishes_does_not_shake_off_a_check():
    project = fixed_project()
    make_document(project, title="Work")
    make_document(project, role="check", title="Check")
    run_workers()
    player = Player(project, cases_until_check=0)
    assert player.next()["case"]["title"] == "Check"
    assert player.next(games=["annotate"])["case"]["title"] == "Check"


def test_a_ruling_wins_and_closes_the_markable():
    project = fixed_project()
    document = make_document(project)
    judge(make_user(), document, 3, "DN")
    markable = document.markables.get(number=3)
    Ruling.objects.create(document=document, markable=markable, label="DO:0", curator=make_user())
    run_workers()
    assert list(Consensus.objects.values_list("label", "status", "backing")) == [
        ("DO:0", "complete", "curator")
    ]
    assert not Question.objects.filter(game="annotate", subject=3).exists()


def test_excluding_a_player_reopens_their_work_and_deletes_nothing():
    project = fixed_project(annotations_per_markable=1)
    document = make_document(project, "[Ann] left.")
    player = Player(project)
    player.play(knowing())
    Exclusion.objects.create(project=project, player=player.user, curator=make_user())
    route_again(project)
    run_workers()
    assert (consensus(document, "label"), Judgment.objects.count()) == ([], 1)
    assert player.next()["idle"] == "waiting"
    assert Player(project).next()["task"]["markable"]["text"] == "Ann"


def test_a_document_that_a_dead_worker_claimed_is_routed_when_the_claim_ends():
    document = make_document(fixed_project())
    Routing.objects.create(document=document, claimed_until=timezone.now() + timedelta(minutes=1))
    assert route_changed() == 0
    Routing.objects.update(claimed_until=timezone.now())
    assert route_changed() == 1
    assert document.questions.filter(game="annotate").count() == 11


def test_a_task_that_was_taken_back_still_holds_its_place():
    project = fixed_project(annotations_per_markable=1, games=["annotate"])
    make_document(project, "[Ann] left.")
    player = Player(project)
    (task,) = player.play(lambda task: {"label": "NR"})
    player.post(f"/api/tasks/{task['id']}/take-back/")
    run_workers()
    assert Player(project).next()["idle"] == "waiting"


def test_a_markable_that_everybody_flags_stops_being_asked():
    project = make_project(games=["annotate"])
    make_document(project, "[That] was odd.")
    asked = [len(Player(project).play(lambda task: {"flag": "outside"})) for _ in range(7)]
    assert asked == [1, 1, 1, 1, 1, 0, 0]


def test_a_genre_wish_does_not_make_the_check_the_only_case_from_another_genre(monkeypatch):
    monkeypatch.setattr("games.play.dealing.DETOUR_SHARE", 1)
    project = fixed_project()
    for title, genre in (("Tale", "fiction"), ("Fable", "fiction"), ("Report", "news")):
        make_document(project, title=title, genre=genre)
    run_workers()
    assert Player(project, cases_until_check=2).next(genre="fiction")["case"]["title"] == "Report"


def test_skips_decide_nothing_until_the_skippers_are_trusted():
    project = make_project(games=["annotate"])
    make_document(project, "[That] was odd.")
    skippers = [Player(project, is_trusted=False) for _ in range(7)]
    assert [len(player.play(lambda task: {"skip": True})) for player in skippers] == [1] * 7


def test_players_and_curator_are_told_when_waiting_would_be_for_ever():
    def told():
        return [lack.message[:13] for lack in lacks_of(project) if lack.code == "stalled"]

    project = make_project(games=["annotate"])
    make_document(project, "[That] was odd.")
    lone = Player(project, is_trusted=False)
    run_workers()
    assert told() == []
    lone.play(knowing())
    assert (lone.next()["idle"], told()) == ("stalled", ["Nothing can b"])
    Player(project).play(lambda task: {"skip": True})
    assert (lone.next()["idle"], told()) == ("stalled", ["Your players "])
    for _ in range(4):
        Player(project).play(lambda task: {"skip": True})
    assert (Player(project).next()["idle"], told()) == ("stalled", ["Only you can "])
    assert queue_sizes(project)["undecided"] == 1


def test_a_markable_that_everybody_skips_is_put_before_the_curator():
    project = make_project(games=["annotate"])
    make_document(project, "[That] was odd.")
    for _ in range(5):
        Player(project).play(lambda task: {"skip": True})
    assert {name for name, size in queue_sizes(project).items() if size == 1} == {"skipped"}
