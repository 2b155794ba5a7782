import json
import re

import pytest
from playwright.sync_api import expect

from anaphora.labels import Kind, Label, parse_label
from corpus.models import Document, Judgment, Submission, TakeBack
from games.models import Standing
from tests.browser.playing import Finger, Keyboard, Mouse, button, clue_number, frame, on_screen
from tests.factories import STORY, judge, make_document, make_project, make_user, story_labels
from tests.players import Player, run_workers
from tests.site import wait_for

LABELS = story_labels()
NEW = Label(Kind.DN)
HANDS = pytest.mark.parametrize("hand_type", [Mouse, Finger, Keyboard])


@pytest.fixture
def project(transactional_db):
    return make_project(policy="fixed", borrows_training=False, games=["annotate", "validate"])


@pytest.fixture
def sit_down(open_page, project):
    """Opens the play page as a graduate, who is asked every phrase of `story` in order."""

    def sit(story=STORY, hand_type=Mouse, query="?every=on", **fields):
        if story:
            make_document(project, story, **fields)
        run_workers()
        page = open_page(Player(project).user, phone=hand_type is Finger)
        page.goto(f"/play/{project.slug}/{query}")
        on_screen(page)
        return page, hand_type(page)

    return sit


def stored(**filters):
    judgments = Judgment.objects.filter(submission__take_back=None, **filters).order_by("pk")
    return list(judgments.values_list("markable__number", "act", "label"))


def test_the_first_phrase_of_a_story_does_not_ask_for_an_earlier_one(sit_down):
    page, hand = sit_down("[Ann] sang. [She|DO:0] left.")
    expect(page.locator(".answer-status")).to_contain_text("No phrase comes before")
    hand.answer(parse_label("DN"))
    expect(page.locator(".answer-status")).to_contain_text("Pick the earlier phrase")


@HANDS
def test_a_case_with_every_label_is_stored_as_given(sit_down, hand_type, check_accessibility):
    page, hand = sit_down(hand_type=hand_type)
    asked = []
    while on_screen(page) == "annotate":
        asked.append(clue_number(page))
        hand.answer(parse_label(LABELS[asked[-1]]))

    expect(page.locator("#points")).to_have_text(str(len(asked)))
    assert stored() == [(number, "annotate", LABELS[number]) for number in asked]
    assert {LABELS[number] for number in asked} >= {"DN", "NR", "PR:3", "DO:0", "DO:0+1"}
    if hand_type is Finger:
        check_accessibility(page)


@HANDS
def test_validation_takes_an_agreement_or_ones_own_answer(
    project, sit_down, hand_type, check_accessibility
):
    project.annotations_per_markable = 2
    project.save()
    document = make_document(project, "[Ann] met [Bo] and [Cy]. [She] left.")
    for last in ("DO:0", "DO:1"):
        player = make_user()
        for number, label in enumerate(["DN", "DN", "DN", last]):
            judge(player, document, number, label)
    verdicts = []
    for agrees in (True, False):
        page, hand = sit_down(None, hand_type, "?games=validate")
        shown = page.locator(".markable[data-state=selected]").get_attribute("data-id")
        expect(page.locator(".text-threads path")).to_have_count(1)
        if agrees:
            hand.press("Agree")
            verdicts.append((3, "agree", f"DO:{shown}"))
        else:
            hand.press("Disagree")
            if hand_type is Finger:
                check_accessibility(page)
            hand.answer(Label(Kind.DO, (2,)))
            verdicts += [(3, "disagree", f"DO:{shown}"), (3, "correct", "DO:2")]
        expect(page.locator("#points")).to_have_text("1")

    assert stored(submission__game="validate") == verdicts


def test_training_brings_in_one_choice_at_a_time_and_explains_mistakes(
    project, open_page, check_accessibility
):
    make_document(project, role=Document.Role.TRAINING)
    page = open_page(make_user())
    page.goto(f"/play/{project.slug}/")
    hand, offered = Mouse(page), []
    for step in range(4):
        number = clue_number(page)
        offered.append(
            (page.locator(".choice:visible").count(), page.locator(".choice-lesson").count())
        )
        hand.answer(Label(Kind.DO, (2,)) if step == 0 else parse_label(LABELS[number]))
        expect(page.locator(".verdict")).to_contain_text("That’s it" if step else "Not quite")
        expect(page.locator(".verdict")).to_contain_text(f"Secret reason {number}.")
        if step == 0:
            expect(frame(page, 2)).to_have_attribute("data-state", "wrong")
            check_accessibility(page)
        hand.press("Continue")

    assert offered == [(0, 1), (0, 0), (1, 1), (1, 0)]


def test_a_graduate_sent_back_to_training_is_told_kindly(project, open_page):
    make_document(project, role=Document.Role.TRAINING)
    page = open_page(Player(project, in_training=True).user)
    page.goto(f"/play/{project.slug}/")

    assert on_screen(page) == "refresher"
    button(page, "Start the refresher").click()
    assert on_screen(page) == "annotate"


def test_skips_and_flags_are_stored_without_judgments(sit_down, check_accessibility):
    page, hand = sit_down(hand_type=Keyboard)
    hand.press("Skip")
    clue_number(page)
    page.keyboard.press("f")
    page.get_by_label("more than one way").check()
    page.get_by_label("Anything to add").press_sequentially("so 1 or 2")
    check_accessibility(page)
    button(page, "Flag and move on").press("Enter")

    wait_for(lambda: Submission.objects.count() == 2)
    assert list(Submission.objects.order_by("pk").values_list("outcome", "flag", "comment")) == [
        ("skipped", "", ""),
        ("flagged", "ambiguous", "so 1 or 2"),
    ]
    assert stored() == []
    expect(page.get_by_role("listbox")).to_be_focused()


def test_an_answer_taken_back_is_asked_again(sit_down):
    page, hand = sit_down(hand_type=Keyboard)
    first = clue_number(page)
    hand.answer(Label(Kind.NR))
    assert clue_number(page) != first
    hand.press("Take back")

    assert clue_number(page) == first
    hand.answer(NEW)
    wait_for(lambda: stored() == [(first, "annotate", "DN")])
    assert TakeBack.objects.count() == 1
    expect(page.locator("#points")).to_have_text("1")


def wait_for_answers_to_leave(page):
    wait_for(lambda: page.evaluate("localStorage.length") == 0)


def answer_three(page, hand):
    asked = []
    for _ in range(3):
        asked.append(clue_number(page))
        hand.answer(NEW)
    return [(number, "annotate", "DN") for number in asked]


def test_play_goes_on_offline_and_the_answers_arrive_afterwards(sit_down, console):
    console.expect("ERR_INTERNET_DISCONNECTED")
    page, hand = sit_down()
    page.context.set_offline(True)
    given = answer_three(page, hand)
    expect(page.get_by_text("You are offline")).to_be_visible()
    assert stored() == []

    page.context.set_offline(False)
    expect(page.locator("#points")).to_have_text("3")
    expect(page.get_by_text("You are offline")).to_be_hidden()
    assert stored() == given


def test_answers_outlive_an_expired_session_and_a_reload(sit_down, project, console):
    console.expect("status of 403 .*/answer/")
    page, hand = sit_down()
    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    given = answer_three(page, hand)
    page.get_by_role("link", name="Sign in to send them").click()
    page.wait_for_url("**/accounts/login/**")
    assert stored() == []

    page.context.add_cookies(cookies)
    page.goto(f"/play/{project.slug}/?every=on")
    assert clue_number(page) == given[-1][0] + 1
    assert stored() == given
    assert page.evaluate("localStorage.length") == 0


def test_an_answer_whose_reply_is_lost_counts_once(sit_down, console):
    console.expect("ERR_FAILED .*/answer/")
    page, hand = sit_down()
    page.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    given = answer_three(page, hand)

    wait_for_answers_to_leave(page)
    assert stored() == given


def test_markup_in_a_document_or_guidelines_stays_text(project, sit_down, check_accessibility):
    attack = "<img src=x onerror=alert(1)><script>alert(2)</script>"
    project.guidelines = f"Mind **pronouns**. {attack} [link](javascript:alert(3))"
    project.save()
    page, _ = sit_down(f"[{attack}] met [Bo].", title=attack)

    expect(page.locator(".text-prose")).to_have_text(f"{attack} met Bo.")
    expect(page.locator("#story-title")).to_have_text(attack)
    page.keyboard.press("?")
    expect(page.locator("#guidelines strong")).to_have_text("pronouns")
    expect(page.locator("#guidelines")).to_contain_text(attack)
    assert page.locator("main img, main script:not([type]), #guidelines a").count() == 0
    check_accessibility(page)


def test_a_hebrew_story_runs_right_to_left_and_the_arrows_follow(sit_down):
    page, hand = sit_down("[דנה] פגשה את [יוסי]. [היא] חייכה.", Keyboard, language="he")
    assert frame(page, 0).bounding_box()["x"] > frame(page, 1).bounding_box()["x"]
    hand.answer(NEW)
    hand.answer(NEW)
    assert clue_number(page) == 2
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)

    wait_for(lambda: (2, "annotate", "DO:0") in stored())


def test_a_chosen_genre_is_dealt_and_survives_a_reload(project, sit_down, check_accessibility):
    make_document(project, genre="news", priority=1, title="The News")
    page, _ = sit_down(genre="fable", title="The Fable")
    expect(page.locator("#story-title")).to_have_text("The News")
    button(page, "Choose what to play").click()
    page.get_by_label("Kind of story").select_option("fable")
    page.get_by_label("every phrase").uncheck()
    check_accessibility(page)
    button(page, "Play").click()
    expect(page.locator("#story-title")).to_have_text("The Fable")

    page.reload()
    expect(page.locator("#story-title")).to_have_text("The Fable")
    case = Standing.objects.get().cases.get(expires_at__isnull=False)
    assert case.wishes == {"genre": "fable", "follow": True}


@pytest.mark.parametrize(("state", "card"), [("active", "waiting"), ("paused", "paused")])
def test_having_nothing_to_play_is_explained(project, sit_down, state, card, check_accessibility):
    project.state = state
    project.save()
    page, _ = sit_down(None)

    assert on_screen(page) == card
    check_accessibility(page)


def test_an_antecedent_far_back_is_a_scroll_away(project, sit_down):
    filler = "It was a long and uneventful day.\n\n" * 120
    document = make_document(project, f"[Ann] woke.\n\n{filler}[She] slept.")
    for _ in range(project.annotations_per_markable):
        judge(make_user(), document, 0, "DN")
    page, hand = sit_down(None)
    assert clue_number(page) == 1
    expect(page.locator(".markable")).to_have_count(1)

    page.locator("#text").evaluate("text => text.scrollTo(0, 0)")
    hand.answer(Label(Kind.DO, (0,)))
    wait_for_answers_to_leave(page)
    assert stored(submission__key__isnull=False) == [(1, "annotate", "DO:0")]
    assert Submission.objects.exclude(key=None).get().window_start == 0


def test_confirmations_that_arrive_during_play_add_to_the_score(project, open_page):
    make_document(project)
    run_workers()
    page, sockets = open_page(Player(project).user), []
    page.route_web_socket("**/ws/player/", lambda socket: sockets.append(socket))
    page.goto(f"/play/{project.slug}/")
    on_screen(page)
    for count, points in ((2, 40), (1, 2)):
        lines = [{"cause": "held_up", "count": count, "points": points}]
        sockets[0].send(json.dumps({"type": "points", "project": project.slug, "lines": lines}))

    expect(page.locator(".toast")).to_have_text([re.compile(r"^3 answers .*\+42$")])
    expect(page.locator("#points")).to_have_text("42")
