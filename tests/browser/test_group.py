import re

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from anaphora.labels import parse_label
from corpus.models import Judgment
from games.models import Case, Screening
from games.packs.exercises import passage_answer
from games.routing.router import route_changed
from tests.browser.grouping import Finger, Keyboard, held, solve, take_screening, take_steps
from tests.browser.playing import Mouse, button, frame, on_screen
from tests.factories import make_document, make_project, make_user, story_labels
from tests.players import Player

STORY_ANSWER = passage_answer(dict(enumerate(map(parse_label, story_labels()))))


@pytest.fixture
def project(open_page):
    return make_project(policy="fixed")


def judged(page):
    """The labels that the server has, once the page has moved past the last passage."""
    expect(page.locator("#card[data-card=summary]")).to_be_visible()
    page.keyboard.press("Enter")
    on_screen(page)
    return list(Judgment.objects.order_by("markable__number").values_list("label", flat=True))


def open_passage(open_page, project, **options):
    route_changed()
    player = Player(project, screened_at=timezone.now())
    page = open_page(player.user, **options)
    page.goto(f"/play/{project.slug}/?games=group")
    assert on_screen(page) == "group"
    return page, player


@pytest.mark.parametrize("way", [Keyboard, Finger])
def test_the_tutorial_and_a_passage_can_be_finished(open_page, project, way):
    make_document(project)
    route_changed()
    page = open_page(make_user(), phone=way is Finger)
    hand = way(page)
    page.goto(f"/play/{project.slug}/tutorial/")
    take_steps(hand, project)
    take_screening(hand, project)
    hand.press("Start on real passages")
    assert on_screen(page) == "group"
    solve(hand, STORY_ANSWER)
    hand.press("Hand in")
    assert judged(page) == story_labels()


def test_a_wrong_move_is_refused_with_a_hint(open_page, project, check_accessibility):
    page = open_page(make_user(), phone=True)
    hand = Finger(page)
    page.goto(f"/play/{project.slug}/tutorial/")
    hand.pick(3)
    expect(button(page, "Describes")).to_be_hidden()
    expect(page.locator("#hint")).to_contain_text("She is not the wind.")
    expect(frame(page, 3)).not_to_have_attribute("data-badge", "1")
    hand.press("Next")
    expect(page.locator("#hint")).to_contain_text("“She” still has to be tied to “Nora”.")
    check_accessibility(page)


def test_a_failed_screening_leads_to_another_passage(open_page, project, check_accessibility):
    page = open_page(make_user())
    hand = Mouse(page)
    page.goto(f"/play/{project.slug}/tutorial/")
    take_steps(hand, project)
    take_screening(hand, project, is_right=False)
    assert project.standings.get().screened_at is None
    check_accessibility(page)
    hand.press("Try another passage")
    take_screening(hand, project, attempt=1)
    assert list(Screening.objects.order_by("pk").values_list("is_passed", flat=True)) == [
        False,
        True,
    ]
    assert project.standings.get().screened_at is not None


def test_a_player_can_go_back_reassign_undo_and_redo(open_page, project):
    make_document(project)
    page, _ = open_passage(open_page, project)
    hand = Keyboard(page)
    hand.press("Next")
    hand.pick(3)
    expect(page.get_by_role("group", name="On this thread").locator("bdi")).to_have_text(
        ["Bo", "She"]
    )
    hand.press("Back")
    hand.pick(3)
    expect(page.locator("#announcer")).to_have_text("On this thread: Ann, She")
    for press, name in (("Undo", "Bo"), ("Redo", "Ann")):
        hand.press(press)
        expect(page.locator(".markable[data-badge]")).to_have_text([name, "She"])
    page.keyboard.press("h")
    expect(page.locator("#toasts")).to_contain_text("8 phrases are still loose.")


def test_loners_take_no_move_and_no_number(open_page, project, check_accessibility):
    story = (
        "[A moth] hit [a lamp] as [Ann], [a spy], woke. "
        "[She] saw [a cab], so [she] took [a coat] and [she] left [a note]."
    )
    make_document(project, story)
    page, _ = open_passage(open_page, project, phone=True)
    hand = Finger(page)
    for name in ("Ann", "every “she”", "a spy", "describes “Ann”"):
        hand.press_chip(name)
    check_accessibility(page)
    expect(page.locator(".markable[data-colour]")).to_have_text(["Ann", "She", "she", "she"])
    hand.press_chip("Hand in")
    assert judged(page) == ["DN", "DN", "DN", "PR:2", "DO:2", "DN", "DO:4", "DN", "DO:6", "DN"]


def test_two_tabs_on_one_passage_each_keep_their_own_draft(open_page, project):
    make_document(project)
    page, _ = open_passage(open_page, project)
    tab = page.context.new_page()
    tab.goto(page.url)
    assert on_screen(tab) == "group"
    Mouse(page).pick(3)
    Mouse(tab).pick(1)
    for each, tied in ((page, ["Ann", "She"]), (tab, ["Ann", "Bo"])):
        each.reload()
        expect(each.locator(".markable[data-badge]")).to_have_text(tied)


def test_a_draft_survives_a_reload_and_an_expired_session_and_lease(open_page, project):
    make_document(project)
    page, player = open_passage(open_page, project)
    hand = Mouse(page)
    hand.pick(3)
    hand.press("Next")
    page.reload()
    expect(frame(page, 3)).to_have_attribute("data-badge", "1")

    Session.objects.all().delete()
    Case.objects.update(expires_at=timezone.now())
    hand.pick(9)
    page.context.add_cookies(open_page(player.user).context.cookies())
    page.reload()
    expect(frame(page, 9)).to_have_attribute("data-badge", "2")
    assert (held(page), Case.objects.count()) == (1, 2)


@pytest.mark.parametrize("way", [Keyboard, Finger])
def test_a_thread_can_continue_one_of_the_cast(open_page, project, way, check_accessibility):
    story = "[Ann] met [Bo] by [the mill] today. Later on [she] saw [him] run far away."
    make_document(project, story, passage_size=8)
    page, _ = open_passage(open_page, project, phone=way is Finger)
    hand = way(page)
    hand.press("The rest stand alone")
    hand.press("Hand in")
    hand.press("Next case")
    expect(button(page, "Met before?")).to_be_visible()

    hand.pick(0)
    check_accessibility(page)
    hand.press("Next")
    hand.press("Met before?")
    if way is Keyboard:
        page.keyboard.type("bo\n")
    else:
        check_accessibility(page)
        page.locator("dialog.cast").get_by_role("button", name=re.compile("^Bo")).tap()
    hand.press("Next")
    hand.press("Hand in")
    assert judged(page) == ["DN", "DN", "DN", "DO:0", "DO:1"]


def test_the_guide_is_a_key_away_and_prints_on_one_page(open_page, project, check_accessibility):
    make_document(project)
    page, _ = open_passage(open_page, project)
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="Lookalikes")).to_be_visible()
    check_accessibility(page)
    page.goto(page.get_by_role("link", name="Open to print").get_attribute("href"))
    check_accessibility(page)
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, margin=margin))) == 1


def test_a_hebrew_passage_is_grouped_from_right_to_left(open_page, project):
    make_document(project, "[דנה] פגשה את [יוסי]. [היא] חייכה.", language="he")
    page, _ = open_passage(open_page, project)
    assert frame(page, 0).bounding_box()["x"] > frame(page, 1).bounding_box()["x"]
    for key in ("ArrowLeft", "ArrowLeft", "Space", "a", "h"):
        page.keyboard.press(key)
    assert judged(page) == ["DN", "DN", "DO:0"]
