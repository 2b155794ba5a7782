import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.moderation import erase
from corpus.models import Submission
from curation.figures import play
from games.models import Standing
from studies.models import Enrolment, Study
from tests.desk import crowd, run_jobs
from tests.factories import judge, make_document, make_user

MINUTE, HOUR, DAY = 60, 3600, 86_400


@pytest.fixture
def answer(desk):
    """Stores an answer from so many seconds ago. With a markable's number, it is a judgment."""
    document, now = make_document(desk.project), timezone.now()

    def answer(player, ago, number=None, **fields):
        fields |= {"created_at": now - timedelta(seconds=ago)}
        if number is not None:
            Submission.objects.filter(pk=judge(player, document, number, "DN").pk).update(**fields)
            return
        usual = {"game": "annotate", "purpose": "training"}
        desk.project.submissions.create(document=document, player=player, **usual | fields)

    answer.document = document
    return answer


def volunteers(desk):
    return desk.dashboard()["engagement"]["volunteers"]


def test_throughput_is_real_work_over_all_the_time_played_without_breaks(desk, answer):
    keen, brief, trainee = crowd(3)
    answer(keen, 2 * HOUR, duration_ms=30_000)
    answer(keen, 2 * HOUR - 30, 0, duration_ms=1_000)
    answer(keen, 2 * HOUR - 60, 1, duration_ms=1_000)
    # After a break, with the tab left open.
    answer(keen, 0, 2, duration_ms=3_600_000)
    answer(brief, HOUR, 0, duration_ms=60_000)
    answer(trainee, HOUR, duration_ms=30_000)
    found = volunteers(desk)
    assert (found["players"], found["judgments"], found["is_enough"]) == (3, 4, False)
    assert found["judgments_an_hour"] == pytest.approx(40)
    assert found["lifetime_judgments"] == pytest.approx({"mean": 4 / 3, "median": 1})
    assert found["lifetime_minutes"] == pytest.approx({"mean": 2, "median": 1})
    assert "3 people have answered, which is too few" in desk.page("dashboard/")


def test_returns_count_whole_days_from_the_first_answer_and_only_days_that_are_over(desk, answer):
    visits = [
        (9 * DAY, [25 * HOUR, 7 * DAY + HOUR]),
        (9 * DAY, [23 * HOUR, 2 * DAY + HOUR, 8 * DAY + HOUR]),
        (7 * DAY + 2 * HOUR, [47 * HOUR, 7 * DAY + HOUR]),
        (30 * HOUR, [25 * HOUR]),
    ]
    for player, (first, later) in zip(crowd(4), visits, strict=True):
        for after in [0, *later]:
            answer(player, first - after)
    found = [(r["day"], r["returned"], r["rate"]["of"]) for r in volunteers(desk)["returns"]]
    assert found == [(1, 2, 3), (7, 1, 2)]
    assert "2 of 3: too few" in desk.page("dashboard/")


def test_paid_workers_are_kept_apart_and_those_who_are_no_players_left_out(desk, answer):
    study = Study.objects.create(
        project=desk.project, name="Pilot", reward=1, screened_out_reward=0, hourly_rate=9
    )
    people = [make_user(kind=k) for k in ("guest", "simulated", "imported", "worker", "worker")]
    for player in people:
        Standing.objects.create(project=desk.project, player=player)
        answer(player, HOUR, 0)
    for worker in people[-2:]:
        Enrolment.objects.create(study=study, player=worker)
    erase(people[-1])
    figures = desk.dashboard()
    found = {
        name: (group["players"], group["judgments"], group["steps"][0]["reached"])
        for name, group in figures["engagement"].items()
    }
    assert found == {"volunteers": (1, 1, 1), "paid_workers": (2, 2, 2)}
    assert figures["funnel"]["visited"] == 3 and "Paid workers" in desk.page("dashboard/")


def test_the_steps_show_where_newcomers_stop_but_not_those_still_playing(desk, answer):
    desk.patch(games=["annotate", "validate"])
    Standing.objects.create(
        project=desk.project, player=make_user(), created_at=timezone.now() - timedelta(2)
    )
    for player in crowd(20):
        answer(player, 3 * DAY)
    veteran, now = make_user(), timezone.now()
    standing = Standing.objects.create(project=desk.project, player=veteran, graduated_at=now)
    standing.bookmarks.create(document=answer.document, start=0, end=9, reached=9, solved_at=now)
    answer(veteran, 4 * DAY, 0)
    answer(veteran, 3 * DAY, 1, game="validate")
    answer(make_user(), HOUR, 0)
    found = volunteers(desk)
    assert [(s["step"], s["reached"], s["stopped"]) for s in found["steps"]] == [
        ("visited", 23, 1),
        ("answered", 22, 20),
        ("training", 1, 0),
        ("clues", 2, 0),
        ("story", 1, 0),
        ("validating", 1, 1),
    ]
    assert found["most_stop_at"] == "answered" and found["is_enough"]
    page = desk.page("dashboard/")
    assert "Most stop here" in page and "1 of 21; 0% to 23%" in page


def test_play_read_in_pieces_adds_up_as_if_read_at_once(desk, answer, monkeypatch):
    monkeypatch.setattr(play, "READ_BATCH", 3)
    draw, players, ago = random.Random(0), crowd(4), 30 * DAY
    for _ in range(60):
        ago -= draw.choice([1, 20, 4 * MINUTE, DAY])
        # Two answer in the same instant.
        for player in draw.sample(players, 2):
            answer(player, ago, duration_ms=draw.randrange(9_000))
        if draw.random() < 0.3:
            next(play.follow_play(desk.project, play.stored_plays(desk.project)))
    in_pieces = volunteers(desk)
    monkeypatch.undo()
    desk.project.player_figures.all().delete()
    again = volunteers(desk)
    assert again.pop("returns") == in_pieces.pop("returns")
    assert again["hours"] == pytest.approx(in_pieces["hours"]) != 0


def test_the_hours_spent_on_a_deleted_document_go_with_its_judgments(desk, answer):
    answer(make_user(), HOUR, 0, duration_ms=9_000)
    assert volunteers(desk)["hours"]
    desk.delete(f"documents/{answer.document.pk}/")
    run_jobs()
    assert volunteers(desk)["hours"] == 0
