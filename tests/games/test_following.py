"""Following a story to its end: chapters, the board, the ending, and what they must not reveal."""

import json
import random
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from corpus.changes import change_project
from corpus.layout import layout_of
from corpus.models import Submission
from games.cases.lifecycle import expire_cases
from games.cases.mixing import Level, level_of, mixed, skill_of
from games.kinds.validate.checks import label_to_check
from games.models import Bookmark, Case, Question
from games.play import dealing
from tests.factories import judge, make_document, make_project, make_user, story_labels
from tests.players import Player, as_answer, knowing, run_workers

pytestmark = pytest.mark.django_db

SCENE = (
    "Later that day [Ann|DO:0] took [a thing{n}] down to the river and, without a single word to "
    "anybody, [she|DO:0] gave [it|DO:{thing}] to [Bo|DO:1] for good. "
)
ENDING = "And so in the end it turned out that [Bo|DO:1] had been the thief all along."


def tale(chapters=3):
    scenes = [SCENE.format(n=n, thing=3 + 5 * n) for n in range(3 * chapters)]
    paragraphs = ("".join(scenes[first : first + 3]) for first in range(0, len(scenes), 3))
    return "[Ann] met [Bo]. " + "\n\n".join([*paragraphs, ENDING])


LABELS = story_labels(tale(12))


@pytest.fixture
def project():
    random.seed(0)
    return make_project(policy="fixed", games=["annotate", "validate", "group"])


def add(project, story=None, **fields):
    document = make_document(project, story or tale(), **fields)
    run_workers()
    return document


def follow(player, answerer=None):
    """Plays until a story is solved. Gives the state that opened each chapter."""
    openings = [player.next(follow=True)]
    while not player.state["ending"]:
        player.answer((answerer or knowing(LABELS))(player.task))
        if not player.state["ending"] and player.state["case"]["done"] == 0:
            openings.append(player.state)
    return openings


def call(player, what, story, **body):
    response = player.client.post(f"/api/stories/{story}/{what}/", body)
    assert response.status_code == 200, response.content
    return response.json()


def ending_of(player):
    return call(player, "ending", player.state["ending"])


def clues_of(state):
    return [task["markable"] for task in (state["task"], *state["upcoming"])]


def test_a_story_is_told_in_chapters_and_its_ending_only_once_it_is_solved(project):
    text = add(project, title="First").text
    add(project, title="Second")
    player = Player(project)
    openings = follow(player)

    chapters = [state["case"]["chapter"] for state in openings]
    assert [(c["number"], c["is_last"]) for c in chapters] == [(1, False), (2, False), (3, True)]
    assert [c["start"] for c in chapters] == [0, *(c["end"] for c in chapters[:-1])]
    for state, chapter in zip(openings, chapters, strict=True):
        assert all(chapter["start"] <= clue["start"] < chapter["end"] for clue in clues_of(state))
        assert state["case"]["excerpt"]["text"] == text[: chapter["end"]]
    assert "thief" not in json.dumps(openings)
    assert player.state["case"]["title"] == "Second"

    ending = ending_of(player)
    last_clue = clues_of(openings[-1])[-1]["start"]
    assert ending["ending_start"] == text.rindex("Later that day", 0, last_clue)
    assert ending["excerpt"]["text"].endswith("the thief all along.")
    assert len(ending["findings"]) == player.user.submissions.count() == 30
    assert player.next(follow=True)["ending"] is None
    shelf = Player(project).client
    shelf.force_login(player.user)
    assert re.findall("First|Second", shelf.get("/shelf/").text) == ["First"]


def test_a_story_is_its_readers_alone_and_only_when_solved(project):
    add(project)
    player = Player(project)
    follow(player)
    story = player.state["ending"]
    for what in ("ending", "notes", "leave"):
        assert Player(project).client.post(f"/api/stories/{story}/{what}/").status_code == 404
    Bookmark.objects.update(solved_at=None)
    for what in ("ending", "notes"):
        assert player.client.post(f"/api/stories/{story}/{what}/").status_code == 404


def test_the_board_holds_only_the_players_own_answers(project):
    document = add(project)
    for number in range(20):
        judge(make_user(), document, number, LABELS[number])
    run_workers()
    first, second, _ = follow(Player(project), lambda task: {"label": "NR"})

    assert first["case"]["board"]["findings"] == []
    assert second["case"]["board"]["findings"] == [
        {"markable": clue, "label": "NR", "antecedents": []} for clue in clues_of(first)
    ]


def test_a_gold_story_is_followed_and_ends_exactly_as_a_real_one_does(project):
    add(project, title="Tale")
    add(project, title="Tale", role="check")

    def transcript(player):
        player.user.standings.update(created_at="2026-01-01T00:00Z")
        told = [follow(player), ending_of(player), call(player, "notes", player.state["ending"])]
        purposes = set(player.user.submissions.values_list("purpose", flat=True))
        return purposes, re.sub(r"[0-9a-f-]{36}", "ID", json.dumps(told))

    work, check = (transcript(Player(project, cases_until_check=n)) for n in (1_000, 0))
    assert (work[0], check[0]) == ({"work"}, {"check"})
    assert check[1] == work[1]


def test_a_check_waits_for_the_end_of_the_story_however_the_player_twists(project):
    for title, role in (("First", "work"), ("Second", "work"), ("Gold", "check")):
        add(project, title=title, role=role)
    player = Player(project, cases_until_check=4)
    player.next(follow=True)
    player.user.standings.update(cases_until_check=0)
    player.answer({"label": "DN"})
    for genre in ("news", "", "news"):
        assert player.next(follow=True, genre=genre)["case"]["title"] == "First"
    assert {state["case"]["title"] for state in follow(player)} == {"First"}
    assert player.state["case"]["title"] == "Gold"


def test_a_gold_story_that_was_read_in_another_project_comes_last(project):
    other = make_project(policy="fixed")
    for each in (project, other):
        add(each, title="Work")
        for title in ("First", "Second"):
            add(each, title=title, role="check")
    for _ in range(4):
        player = Player(project, cases_until_check=0)
        read = follow(player)[0]["case"]["title"]
        again = Player(other, user=player.user, cases_until_check=0).next(follow=True)
        assert {read, again["case"]["title"]} == {"First", "Second"}


def test_late_answers_begin_no_story_that_would_not_count_towards_a_check(project):
    add(project)
    player = Player(project, cases_until_check=5)
    task = player.next(follow=True)["task"]
    player.next(games=["validate"])
    player.answer({"label": "DN"}, task)
    assert not Bookmark.objects.exists()


def test_a_story_with_few_questions_is_one_chapter_and_a_check_is_as_sparse(project):
    add(project, title="Work")
    add(project, title="Gold", role="check")
    Question.objects.exclude(game="annotate", subject__in=[5, 40]).delete()
    player = Player(project)
    (work,) = follow(player)
    check = Player(project, cases_until_check=0).next(follow=True)

    assert [clue["id"] for clue in clues_of(work)] == [5, 40]
    assert "thief" in ending_of(player)["excerpt"]["text"]
    assert (check["case"]["title"], check["case"]["chapter"]) == ("Gold", work["case"]["chapter"])


def test_where_questions_go_by_value_a_chapter_takes_the_best(project):
    add(project)
    change_project(project, policy="doubts")
    # Phrases that are simply new, which the mix alone would mostly pass over.
    Question.objects.filter(subject__in=[3, 8, 13]).update(value=9)
    assert {clue["id"] for clue in clues_of(Player(project).next(follow=True))} >= {3, 8, 13}


def test_a_story_ends_even_if_others_take_the_rest_of_its_clues(project):
    add(project)
    player = Player(project)
    chapter = player.next(follow=True)["case"]["chapter"]
    Question.objects.filter(start__gte=chapter["end"]).delete()
    assert len(follow(player)) == 1
    ending = ending_of(player)
    assert ending["ending_start"] < chapter["end"] and "thief" in ending["excerpt"]["text"]


def test_a_book_is_solved_part_by_part_and_its_cast_carries_over(project):
    add(project, title="Other")
    book = add(project, tale(12), title="Book", priority=1)
    player = Player(project)
    assert follow(player)[0]["case"]["chapter"]["parts"] == 3
    assert not ending_of(player)["is_the_end"]
    case = player.state["case"]
    assert (case["title"], case["chapter"]["part"]) == ("Book", 2)
    assert {f["antecedents"][0]["text"] for f in case["board"]["findings"]} >= {"Ann", "Bo"}

    Question.objects.filter(start__gte=case["chapter"]["story"]["end"]).delete()
    follow(player)
    ending = ending_of(player)
    assert (ending["is_the_end"], ending["excerpt"]["end"]) == (True, len(book.text))


def test_a_book_that_is_left_waits_until_the_other_stories_are_read(project):
    for title in ("Second", "Third"):
        add(project, tale(1), title=title)
    add(project, tale(12), title="Book", priority=1)
    player = Player(project)
    follow(player)
    story = player.state["ending"]
    ending_of(player)
    assert player.client.post(f"/api/stories/{story}/leave/").status_code == 204
    titles = []
    for _ in range(2):
        titles.append(follow(player)[0]["case"]["title"])
        ending_of(player)
    assert [*titles, player.state["case"]["title"]] == ["Second", "Third", "Book"]


def test_an_abandoned_chapter_is_taken_up_where_it_was_left(project):
    add(project)
    player = Player(project)
    first = player.next(follow=True)
    for _ in range(4):
        player.answer({"label": "DN"})
    Case.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    expire_cases()
    chapter = player.next(follow=True)["case"]["chapter"]
    assert (chapter["number"], chapter["start"]) == (1, clues_of(first)[4]["start"])


def test_taking_the_last_answer_back_opens_the_story_again(project):
    add(project)
    add(project)
    player = Player(project)
    last = follow(player)[-1]["upcoming"][-1]
    state = player.post(f"/api/tasks/{last['id']}/take-back/")
    assert (state["ending"], state["task"]["markable"]) == (None, last["markable"])
    assert Bookmark.objects.get().solved_at is None
    assert player.answer({"label": "DN"})["ending"] == str(Bookmark.objects.get().pk)


def test_loose_ends_never_come_from_a_story_that_was_only_dealt(project, monkeypatch):
    add(project)
    monkeypatch.setattr(dealing, "DETOUR_SHARE", 1)
    monkeypatch.setattr(dealing, "LOOSE_END_SHARE", 1)
    player = Player(project, cases_until_check=3, story=project.documents.get().pk)
    assert player.next(follow=True)["case"]["chapter"]["number"] == 1


def test_followers_between_them_finish_every_markable_and_none_is_asked_too_often(project):
    project.annotations_per_markable = 2
    project.save()
    document = add(project, tale(2))
    for _ in range(2):
        Player(project).play(knowing(story_labels(tale(2))), follow=True)
    document.refresh_from_db()
    assert document.completed_at
    assert set(Counter(Submission.objects.values_list("markable_number")).values()) == {2}


def test_a_newcomers_sample_of_finished_work_is_a_story_too(project):
    project.annotations_per_markable = 2
    project.save()
    add(project, tale(2))
    for _ in range(2):
        Player(project).play(knowing(story_labels(tale(2))))
    newcomer = Player(project, is_trusted=False, samples_left=2)
    assert [state["case"]["chapter"]["number"] for state in follow(newcomer)] == [1, 2]


def test_a_chapter_mixes_easy_and_hard_and_hardens_with_skill(project):
    scene = "[Ann] saw [a thing{n}] . [She] ran and [she] hid . [{other}] met [a friend{n}] . "
    others = ["He", "They", "We", "You"]
    story = "".join(scene.format(n=n, other=others[n % 4]) for n in range(8))
    layout = layout_of(add(project, story))

    def levels(rating, has_solved):
        chosen = mixed(layout, range(48), [], skill_of(rating, has_solved), 10, random.Random(0))
        counts = Counter(level_of(layout, index) for index in chosen)
        return counts[Level.FRESH], counts[Level.TURNING]

    players = [(None, False), (None, True), (0.9, True), (0.6, True)]
    assert [levels(*player) for player in players] == [(3, 1), (3, 3), (2, 5), (3, 1)]


def test_a_chapter_asks_about_those_who_come_back_before_passing_things(project):
    things = "".join(f"[Thing{n}] fell . " for n in range(20))
    layout = layout_of(add(project, f"{things}[Ann] met [Bo] . " + "[Ann] saw [Bo] . " * 3))
    for seed in range(10):
        assert {20, 21} <= set(mixed(layout, range(22), [], 0, 10, random.Random(seed)))


@pytest.mark.parametrize("slips", [["DN"], ["NR", "NR"]])
def test_a_slip_earlier_in_a_chain_makes_no_difference_appear(project, slips):
    project.annotations_per_markable, project.games = 3, ["annotate"]
    project.save()
    document = add(project, "[Ann] sang. [She] waved, and [she] left.")
    for label in slips:
        judge(make_user(), document, 1, label)
    for _ in range(2):
        judge(make_user(), document, 2, "DO:1")
    run_workers()
    player, answers = Player(project), [{"label": "DN"}, {"skip": True}, as_answer("DO:0")]
    follow(player, lambda task: answers[task["markable"]["id"]])
    run_workers()
    Question.objects.all().delete()
    assert call(player, "notes", player.state["ending"])["differences"] == []
    assert player.standing.disclosures.get().number == 2


def test_a_check_mostly_shows_a_link_to_a_name_as_players_give_it(project):
    story = "[Ann] sang. [She|DO:0] waved, and [she|DO:1] left."
    layout = layout_of(add(project, story, role="check"))
    shown = Counter(str(label_to_check(layout, 2, random.Random(seed))) for seed in range(200))
    assert shown["DO:0"] > 2 * shown["DO:1"] > 0


class TestComparingNotes:
    STORY = "[Ann] met [Bo]. [She|DO:0] waved, and [she|DO:2] left."

    @pytest.fixture
    def player(self, project):
        """Ties the first "she" to Bo and the second to Ann, after two people got them right."""
        project.annotations_per_markable, project.games = 3, ["annotate", "group"]
        project.save()
        add(project, self.STORY)
        for _ in range(2):
            Player(project).play(knowing(story_labels(self.STORY)))
        player = Player(project, screened_at=None)
        follow(player, knowing(["DN", "DN", "DO:1", "DO:0"]))
        return player

    def test_only_a_real_difference_is_shown_and_only_after_payday(self, player):
        story = player.state["ending"]
        assert call(player, "notes", story) == {"differences": [], "is_early": True}
        run_workers()
        [difference] = call(player, "notes", story)["differences"]
        said = [difference[who]["antecedents"][0]["text"] for who in ("yours", "theirs")]
        assert (difference["markable"]["id"], said) == (2, ["Bo", "Ann"])

    def test_a_clue_that_is_still_asked_is_not_shown(self, project, player):
        run_workers()
        Question.objects.create(
            document=project.documents.get(), game="validate", subject=2, start=12, end=13, needed=1
        )
        assert call(player, "notes", player.state["ending"])["differences"] == []

    @pytest.mark.parametrize("compares", [False, True])
    @pytest.mark.parametrize(("game", "subject", "end"), [("validate", 2, 13), ("group", 0, 30)])
    def test_what_was_shown_is_never_dealt_again(
        self, project, player, compares, game, subject, end
    ):
        run_workers()
        if compares:
            call(player, "notes", player.state["ending"])
        project.games = ["annotate", "validate", "group"]
        project.save()
        player.user.standings.update(screened_at=timezone.now())
        document = project.documents.get()
        question = {"game": game, "subject": subject, "label": "DO:0", "start": 12, "end": end}
        document.questions.create(**question, needed=1)
        document.queues.create(project=project, game=game, priority=0, is_started=True)
        assert (player.next(games=[game])["task"] is None) == compares
