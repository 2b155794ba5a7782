import json
import random
import re

import pytest

from corpus.models import Submission
from games.models import Case, Standing
from tests.factories import STORY, make_document, make_project, story_labels
from tests.players import Player, always_new, knowing, run_workers

pytestmark = pytest.mark.django_db


def repeated(times):
    """The usual story told again about new people each time, and its labels."""
    stories = [
        re.sub(r"\d+", lambda number, n=n: str(int(number[0]) + 11 * n), STORY)
        for n in range(times)
    ]
    return " ".join(stories), story_labels(" ".join(stories))


LONG_STORY, LABELS = repeated(12)


@pytest.fixture
def project():
    random.seed(0)
    project = make_project(policy="fixed", games=["annotate", "validate"])
    for role in ("training", "check", "work", "work"):
        make_document(project, LONG_STORY, role, title=role)
    run_workers()
    return project


def train(player, answerer, most):
    player.next()
    for count in range(1, most + 1):
        if player.answer(answerer(player.task))["result"]["graduated"]:
            return count
    return None


def test_the_first_lesson_starts_with_pronouns_and_brings_in_one_label_at_a_time(project):
    state = Player(project, newcomer=True).next()
    tasks = [state["task"], *state["upcoming"]]
    assert state["case"]["is_training"]
    assert state["task"]["markable"]["text"] == "She"
    assert [task.get("lesson") for task in tasks][::2] == ["DO", "DN", "NR", "PR"]


def test_training_explains_each_answer(project):
    player = Player(project, newcomer=True)
    player.next()
    assert player.answer({"label": "DN"})["result"]["feedback"] == {
        "is_right": False,
        "label": "DO",
        "antecedents": [{"id": 0, "start": 0, "end": 3, "text": "Ann"}],
        "names": [{"id": 0, "start": 0, "end": 3, "text": "Ann"}],
        "explanation": "Secret reason 3.",
        "training": {"to_go": 12, "unmastered": ["DO"], "needed": 12, "window": 16},
    }


def test_any_mention_of_the_entity_is_right(project):
    player = Player(project, newcomer=True)
    player.next()
    player.answer({"label": "DO", "antecedents": [0]})
    assert player.task["markable"]["text"] == "her"
    assert player.answer({"label": "DO", "antecedents": [0]})["result"]["feedback"]["is_right"]


def test_a_good_player_graduates_in_twelve_answers_and_goes_on_to_work(project):
    player = Player(project, newcomer=True)
    assert train(player, knowing(LABELS), 20) == 12
    assert not player.state["standing"]["in_training"]
    assert not player.state["case"]["is_training"]


def test_always_new_never_graduates_meets_its_weak_labels_and_is_not_locked_out(project):
    player = Player(project, newcomer=True)
    assert train(player, always_new, 160) is None
    asked = Submission.objects.values_list("markable_number", flat=True)
    assert sum(LABELS[number] == "DN" for number in asked) < 0.22 * len(asked)
    assert train(player, knowing(LABELS), 20) is not None


def test_training_answers_cannot_be_taken_back(project):
    player = Player(project, newcomer=True)
    task = player.next()["task"]
    player.answer({"label": "DN"})
    assert player.client.post(f"/api/tasks/{task['id']}/take-back/").status_code == 400


def test_an_english_project_without_gold_borrows_it_and_others_skip_training():
    make_document(make_project(purpose="lender", is_public=False), role="training", title="Lent")
    english, hebrew = make_project(), make_project(language="he")
    make_document(english, title="Own")
    make_document(hebrew, title="Own")
    run_workers()
    assert Player(english, newcomer=True).next()["case"]["title"] == "Lent"
    assert Player(hebrew, newcomer=True).next()["case"]["title"] == "Own"


def test_a_check_looks_like_work_and_gives_no_gold_away(project):
    worker, checked = Player(project), Player(project, cases_until_check=0)

    def transcript(player):
        states = [player.next()]
        states += [player.answer({"label": "NR"}) for _ in range(9)]
        text = json.dumps(states).replace('"title": "check"', '"title": "work"')
        return re.sub(r"[0-9a-f-]{36}", "ID", text)

    work, check = transcript(worker), transcript(checked)
    assert set(checked.user.submissions.values_list("purpose", flat=True)) == {"check"}
    assert check == work
    assert "Secret" not in check


def test_a_check_is_paid_later_and_raises_the_rating(project):
    player = Player(project, cases_until_check=0)
    player.next()
    for _ in range(10):
        player.answer(knowing(LABELS)(player.task))
    assert (player.points, player.standing.rating) == (10, None)
    run_workers()
    assert player.points == 10 + 4 * 2 + 6 * 20
    assert player.standing.rating > 0.9


def test_checks_are_not_repeated_while_unseen_ones_remain(project, monkeypatch):
    monkeypatch.setattr("games.trust.grading.TRUSTED_GAP", (2, 4))
    player = Player(project, cases_until_check=0)
    player.play(knowing(LABELS), most=160)
    checks = Submission.objects.filter(purpose="check").values_list("markable_number", flat=True)
    assert len(checks) >= 30
    assert len(set(checks)) == len(checks)
    assert not player.standing.in_training


def test_a_repeated_check_does_not_raise_the_rating():
    project = make_project(policy="fixed", games=["annotate"])
    make_document(project, "[Ann] sang. [She|DO:0] left.", "check")
    make_document(project, "[Ann] met [Bo]. " * 20)
    player = Player(project, cases_until_check=0)
    player.play(lambda task: {"label": "NR"}, most=2)
    before = player.standing.rating
    player.play(knowing(["DN", "DO:0", *["DN"] * 38]), most=40)
    assert Submission.objects.filter(purpose="check").count() > 2
    assert player.standing.rating == before


def test_half_of_the_gold_validations_are_plausible_mistakes(project):
    Player(project).play(lambda task: {"label": "NR"})
    Player(project).play(always_new, games=["annotate"])
    player, shown = Player(project, cases_until_check=0), []
    run_workers()
    for _ in range(8):
        Standing.objects.filter(player=player.user).update(cases_until_check=0)
        Case.objects.update(expires_at=None)
        player.next(games=["validate"])
        for _ in range(10):
            answer = knowing(LABELS)(player.task)
            shown.append(answer["agree"])
            player.answer(answer)
    assert Submission.objects.filter(player=player.user, purpose="check").count() == 80
    assert 0.35 < sum(shown) / len(shown) < 0.65


def test_a_graduate_who_turns_lazy_goes_back_to_training_and_keeps_no_confirmations(project):
    for _ in range(2):
        Player(project).play(knowing(LABELS), most=60)
    lazy = Player(project, cases_until_check=1)
    lazy.play(always_new, most=60)
    assert lazy.standing.in_training
    assert lazy.state["case"]["is_training"]
    on_work = lazy.user.entries.filter(reason="confirmed")
    assert on_work.filter(points__gt=0).exists()
    assert sum(on_work.values_list("points", flat=True)) == 0
