import re

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classes.discussion import clues_to_discuss
from classes.figures import class_board
from classes.pages import room
from corpus.changes import change_documents, change_project
from corpus.evidence import counted_submissions
from corpus.models import Hold, Submission
from curation.projects.removal import erase_document
from games.models import Case, Question
from games.trust.holds import hold_suspects
from scoring import ledger
from scoring.models import Entry
from tests.classes.school import Child, Teacher, client_of, minutes_on
from tests.factories import make_document, make_project, make_user
from tests.players import Player, knowing, run_workers

pytestmark = pytest.mark.django_db

# Every phrase of the story but its first.
CLUES = list(range(1, 11))


@pytest.fixture
def teacher():
    return Teacher()


def board(teacher):
    return {row.name: row.points for row in class_board(teacher.classroom)}


def test_everybody_gets_the_same_clues_whatever_their_training_and_the_queue(teacher):
    graduate = Player(teacher.project)
    children = [
        Child(teacher, "Ana"),
        Child(teacher, "Bo", client_of(graduate.user), keeps_account=1),
    ]
    round = teacher.start_round(size=5)
    late = Child(teacher, "Cy")
    assert late.reply.url == f"/classes/{teacher.pk}/rounds/1/"
    assert not Question.objects.exists()
    assert [child.play_round(round) for child in (*children, late)] == [round.clues] * 3
    assert len(round.clues) == 5
    assert "Finished: 3 of 3" in teacher.get("room/").text


def test_a_room_that_errs_alike_harms_no_corpus_earns_no_points_and_is_not_held(teacher):
    make_document(teacher.project)
    children, round = [Child(teacher, name) for name in "ABC"], teacher.start_round()
    for child in children:
        child.play_round(round, m3="DO:1", m5="DO:2", m6="DO:2", m8="DO:1", m9="DO:0", m10="DO:2")
    run_workers()
    hold_suspects()
    assert Submission.objects.count() == 30
    assert not counted_submissions(teacher.project).exists()
    assert not Entry.objects.exists()
    assert not Hold.objects.exists()


def test_a_pupil_is_called_to_a_round_once(teacher):
    ana, round = Child(teacher, "Ana"), teacher.start_round()
    url = f"/classes/{teacher.pk}/rounds/1/"
    assert ana.client.get("/classes/running/").json()["rounds"] == [
        {"url": url, "is_opened": False}
    ]
    assert ana.open_round(round)["task"] == ana.open_round(round)["task"]
    assert ana.client.get("/classes/running/").json()["rounds"] == [{"url": url, "is_opened": True}]


def test_starting_twice_starts_one_round(teacher):
    assert teacher.start_round() == teacher.start_round()


def test_nothing_tells_right_from_wrong_while_the_round_runs(teacher):
    ana, round = Child(teacher, "Ana"), teacher.start_round()
    task = ana.open_round(round)["task"]
    result = ana.answer(task, knowing()(task))["result"]
    assert (result["feedback"], result["points"]) == (None, 0)
    ana.play_round(round)
    assert board(teacher) == {"Ana": 0}
    assert teacher.table("answers.csv") == []
    assert "Right" not in ana.get().text
    teacher.end_round()
    assert board(teacher) == {"Ana": 100}
    assert "Round 1: 10 of 10 right" in ana.get().text


def test_a_pupil_sees_the_answers_only_after_the_time_for_discussion(teacher):
    ana = Child(teacher, "Ana")
    ana.play_round(teacher.start_round(), m3="NR")
    teacher.end_round()
    assert "The answer:" not in ana.get().text
    with time_machine.travel(minutes_on(16)):
        assert "The answer: The same as “Ann”" in ana.get().text


def test_only_what_stood_when_time_ran_out_counts(teacher):
    ana, round = Child(teacher, "Ana"), teacher.start_round()
    task = ana.open_round(round)["task"]
    ana.answer(task, {"label": "NR"})
    task = ana.call(f"/api/tasks/{task['id']}/take-back/")["task"]
    task = ana.answer(task, knowing()(task))["task"]
    ana.answer(task, {"label": "NR"})
    teacher.end_round()

    state = ana.call(f"/api/tasks/{task['id']}/take-back/")
    while task := state["task"]:
        state = ana.answer(task, knowing()(task))
    assert teacher.figures("round_answers", "round_right", "training_answers") == {
        "Ana": ["2", "1", "0"]
    }


def test_a_round_ends_by_itself_and_its_scores_outlive_its_cases_and_its_story(teacher):
    ana, bo, round = Child(teacher, "Ana"), Child(teacher, "Bo"), teacher.start_round()
    ana.play_round(round, m3="DN")
    with time_machine.travel(minutes_on(4)):
        assert bo.get("rounds/1/").status_code == 302
        Case.objects.all().delete()
        assert board(teacher) == {"Ana": 90, "Bo": 0}
        list(erase_document(round.document_id))
        assert board(teacher) == {"Ana": 90, "Bo": 0}
        assert "its clues cannot be shown" in teacher.get("room/1/").text


def test_the_most_divided_clues_come_first_and_mentions_of_one_person_are_one_answer(teacher):
    round = teacher.start_round()
    Child(teacher, "Ana").play_round(round, m5="DN")
    Child(teacher, "Bo").play_round(round, m5="DN", m3="DO:1", m8="DO:0", m10="DO:2")
    Child(teacher, "Cy").play_round(round, m5="DN", m10="NR")
    teacher.end_round()
    round.refresh_from_db()
    shown = [
        (clue.words, [(option.words, option.pupils, option.is_right) for option in clue.options])
        for clue in clues_to_discuss(round)
    ]
    cart, mill = "The same as “her cart”", "The same as “the mill”"
    assert shown == [
        ("it", [(cart, 1, True), (mill, 1, False), ("Refers to nothing", 1, False)]),
        ("She", [("The same as “Ann”", 2, True), ("The same as “Bo”", 1, False)]),
        ("It", [("New here", 3, False)]),
    ]
    page = teacher.get("room/1/?clue=2").text
    assert "<mark>She</mark>" in page
    assert "Secret reason 3." in page
    assert "Ana" not in page


def test_the_results_leave_out_nobody_who_ties_for_the_last_row(teacher, monkeypatch):
    monkeypatch.setattr(room, "ROWS_SHOWN", 1)
    round = teacher.start_round()
    for name, mistakes in (("Ana", {}), ("Dee", {}), ("Eve", {"m3": "DN"})):
        Child(teacher, name).play_round(round, **mistakes)
    assert re.findall(r'"nickname">(\w+)', teacher.end_round().text) == ["Ana", "Dee"]


def test_later_rounds_ask_what_the_class_has_not_had(teacher):
    first = teacher.start_round(size=5)
    teacher.end_round()
    assert sorted(first.clues + teacher.start_round(size=5).clues) == CLUES


def test_a_teacher_is_shown_nothing_of_real_work_or_of_hidden_checks(teacher):
    project = teacher.project
    hidden = [make_document(project, role=role, title="Zanzibar") for role in ("check", "work")]
    ana = Player(project, user=Child(teacher, "Ana").pupil.player, cases_until_check=0)
    ana.play(knowing())
    assert set(ana.user.submissions.values_list("purpose", flat=True)) == {"check", "work"}
    for document in hidden:
        assert teacher.start_round(story=document.pk) is None
    assert teacher.table("answers.csv") == []
    for path in ("roster/", "room/", "roster.csv", f"pupils/{ana.user.pupils.get().pk}/"):
        assert "Zanzibar" not in teacher.get(path).text
    assert teacher.figures("answers", "points") == {
        "Ana": [str(ana.user.submissions.count()), str(ana.points)]
    }


def test_a_story_that_becomes_a_check_leaves_the_teachers_pages(teacher):
    ana, round = Child(teacher, "Ana"), teacher.start_round()
    ana.play_round(round, m3="DN")
    teacher.end_round()
    change_documents([round.document_id], role="check")
    assert teacher.table("answers.csv") == []
    for page in (teacher.get("room/1/?clue=1"), ana.get()):
        assert "Ann" not in page.text


def test_a_round_that_cannot_be_played_is_refused_with_the_reason(teacher):
    change_project(teacher.project, state="paused")
    assert "has paused" in teacher.post("room/start/", size=5, minutes=1).text
    without_gold = Teacher(make_project(borrows_training=False))
    assert "needs a training story" in without_gold.post("room/start/", size=5, minutes=1).text


def test_the_figures_leave_out_other_projects_and_earlier_work(teacher):
    project, member = teacher.project, make_user()
    change_project(project, annotations_per_markable=2, validations_per_interpretation=0)
    make_document(project)
    early = Player(project, user=member)
    early.play(knowing())
    Child(teacher, "Ana", client_of(member), keeps_account="on")
    ledger.pay(make_project(), member, 500, "test", 1)
    before = early.points

    bo = Player(project, user=Child(teacher, "Bo").pupil.player)
    bo.play(knowing())
    assert early.points > before
    assert teacher.figures("points", "answers", "confirmed") == {
        "Ana": ["0", "0", "0"],
        "Bo": [str(bo.points), "11", "11"],
    }
    assert teacher.table("roster.csv")[1]["last_answered"].endswith("+00:00")


def test_training_is_marked_and_a_nickname_stays_text_in_a_spreadsheet(teacher):
    ana = Child(teacher, "=1+1;@A1")
    task = ana.call(f"/api/projects/{teacher.project.slug}/next/")["task"]
    task = ana.answer(task, knowing()(task))["task"]
    ana.answer(task, {"label": "DN" if knowing()(task)["label"] == "NR" else "NR"})
    safe = "'=1+1;'@A1"
    assert teacher.figures("training_answers", "training_percent") == {safe: ["2", "50"]}
    Child(teacher, "Bo").play_round(teacher.start_round())
    teacher.end_round()
    rows = teacher.table(f"pupils/{ana.pupil.pk}/answers.csv")
    assert [(row["nickname"], row["round"], row["right"]) for row in rows] == [
        (safe, "", "1"),
        (safe, "", "0"),
    ]


@pytest.mark.parametrize("path", ["roster/", "room/", "room/1/", "roster.csv", "answers.csv"])
def test_the_teachers_pages_take_no_more_queries_for_more_pupils(path):
    def queries(pupils):
        teacher = Teacher()
        round = teacher.start_round(size=1)
        for n in range(pupils):
            Child(teacher, f"P{n}").play_round(round)
        teacher.end_round()
        with CaptureQueriesContext(connection) as made:
            teacher.get(path)
        return len(made)

    assert queries(1) == queries(3)
