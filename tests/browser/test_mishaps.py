"""Play goes on through edits, stray keys, second tabs and small screens, and loses no work."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from anaphora.documents import Span
from anaphora.labels import NEW, NON_REFERRING
from corpus.edits import Correction, edit_markable
from corpus.models import Fix, Submission
from demo.loading import load_demo
from games.models import Case
from games.packs.exercises import read_exercise
from games.tutorial.content import bundled_tutorial
from tests.browser.grouping import solve
from tests.browser.playing import Mouse, button, clue_number, frame, on_screen
from tests.browser.test_group import judged, open_passage
from tests.factories import make_document, make_project, make_user
from tests.players import Player, run_workers
from tests.site import wait_for

STORY = "[Old Ann] met [Bo] at the mill. [She] waved."
SMALL_PHONE = {"phone": True, "viewport": {"width": 320, "height": 568}}


@pytest.fixture
def project(open_page):
    return make_project(policy="fixed")


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_the_demos_daily_case_is_played_to_its_result_across_a_reload(open_page):
    load_demo()
    page = open_page()
    page.goto("/play/demo/daily/")
    page.get_by_role("link", name="Open the case").click()
    hand = Mouse(page)
    for step in range(5):
        assert on_screen(page) == "annotate"
        expect(page.locator("#standing")).to_be_hidden()
        hand.answer(NEW)
        expect(page.locator(".verdict")).to_be_visible()
        page.reload() if step == 1 else page.keyboard.press("Enter")
    expect(page.locator(".daily-result li")).to_have_count(5)


@pytest.mark.parametrize("comes_back_by", ["reload", "take-back", "new lease"])
def test_a_draft_survives_an_edit_to_its_passage(open_page, project, comes_back_by):
    document = make_document(project, STORY)
    page, _ = open_passage(open_page, project)
    hand = Mouse(page)
    hand.pick(2)
    hand.press("The rest stand alone")
    edit_markable(document, 0, Correction(Fix.MOVE, Span(4, 7)))
    run_workers()
    if comes_back_by == "take-back":
        hand.press("Hand in")
        hand.press("Take back")
    else:
        if comes_back_by == "new lease":
            Case.objects.update(expires_at=timezone.now())
        page.reload()
    assert on_screen(page) == "group"
    name = "Ann" if comes_back_by == "new lease" else "Old Ann"
    expect(page.locator(".markable[data-badge='1']")).to_have_text([name, "She"])


def test_a_flag_in_a_passage_names_its_phrase_and_keeps_the_work(
    open_page, project, check_accessibility
):
    make_document(project, STORY)
    page, _ = open_passage(open_page, project, phone=True)
    hand = Mouse(page)
    hand.pick(2)
    hand.press("Flag")
    page.get_by_role("combobox", name="Which phrase?").select_option("1")
    page.get_by_label("covers the wrong words").check()
    check_accessibility(page)
    hand.press("Flag this phrase")
    hand.press("The rest stand alone")
    hand.press("Hand in")
    assert judged(page) == ["DN", "DN", "DO:0"]
    assert Submission.objects.get(flag="span").markable_number == 1


def test_a_stray_key_does_not_give_up_a_passage(open_page, project):
    make_document(project, STORY)
    page, _ = open_passage(open_page, project)
    Mouse(page).pick(2)
    for key in ("s", "s", "Enter"):
        page.keyboard.press(key)
    expect(frame(page, 2)).to_be_visible()
    assert not Submission.objects.exists()

    page.keyboard.press("s")
    button(page, "Give up the passage").click()
    expect(page.locator("#card h1")).to_have_text("Nothing handed in")
    button(page, "Take back").click()
    assert on_screen(page) == "group"
    expect(frame(page, 2)).to_have_attribute("data-badge", "1")


def test_a_double_click_presses_nothing_that_its_first_half_brought_up(open_page, project):
    make_document(project, "[Ann] met [Bo]. " * 30)
    page, _ = open_passage(open_page, project, phone=True)
    hand = Mouse(page)
    hand.press("Flag")
    page.get_by_label("covers the wrong words").check()
    page.locator("main").evaluate(
        "main => main.addEventListener('click', ({detail}) => (main.dataset.clicks = detail))"
    )
    button(page, "Flag this phrase").dblclick()
    expect(page.locator("main")).to_have_attribute("data-clicks", "1")
    hand.press("The rest stand alone")
    hand.press("Back")
    button(page, "Next").dblclick()
    expect(button(page, "Hand in")).to_be_visible()
    assert not Submission.objects.filter(outcome="answered").exists()


def test_a_second_tab_is_told_that_its_answer_came_too_late_and_catches_up(open_page, project):
    make_document(project)
    run_workers()
    page = open_page(Player(project).user)
    page.goto(f"/play/{project.slug}/?every=on")
    on_screen(page)
    tab = second_tab(page)
    assert clue_number(tab) == 0
    for _ in range(3):
        on_screen(page)
        Mouse(page).answer(NEW)
    wait_for(lambda: Submission.objects.count() == 3)

    Mouse(tab).answer(NON_REFERRING)
    expect(tab.locator("#warning")).to_contain_text("Your first answer stands.")
    expect(frame(tab, 3)).to_have_attribute("data-state", "target")
    notice, toasts = (tab.locator(name).bounding_box() for name in ("#warning", "#toasts"))
    assert toasts["y"] >= notice["y"] + notice["height"]
    tab.get_by_label("Close this notice").click()
    expect(tab.locator("#warning")).to_be_hidden()


def only_screening(project, text, steps=()):
    screening = [{"title": "Test", "text": text}]
    project.tutorial = bundled_tutorial() | {"steps": list(steps), "screening": screening}
    project.save()


def test_a_screening_draft_survives_a_replaced_tutorial_and_a_second_tab_is_told(
    open_page, project
):
    text = "[Ann|a] met [Bo|b]. [She|a] liked [him|b]."
    only_screening(project, text)
    page = open_page(make_user())
    page.goto(f"/play/{project.slug}/tutorial/")
    hand = Mouse(page)
    hand.pick(2)
    only_screening(project, "[Cy|c] ran, and [he|c] fell.", bundled_tutorial()["steps"])
    page.reload()
    tab = second_tab(page)
    expect(frame(tab, 2)).to_have_attribute("data-badge", "1")
    hand.press("Next")
    solve(hand, {"entities": [{"markables": [1, 3]}], "predicative": [], "non_referring": []})
    hand.press("Hand in")
    expect(page.locator("#verdict")).to_contain_text("You scored 100")

    Mouse(tab).press("The rest stand alone")
    Mouse(tab).press("Hand in")
    expect(tab.locator("#hint")).to_contain_text("already handed this passage in")


def test_a_hebrew_tutorial_runs_right_to_left(open_page, project):
    step = {
        "title": "קשרו חוט",
        "instruction": "“Next” ממשיך הלאה. בחרו כל ביטוי שמכוון לדנה.",
        "text": "[דנה|a] פגשה את [יוסי]. [היא|a] חייכה.",
        "hint": "מי חייכה?",
        "praise": "יפה מאוד.",
    }
    only_screening(project, "[Ann|a] ran, and [she|a] fell.", [step])
    page = open_page(make_user())
    page.goto(f"/play/{project.slug}/tutorial/")
    hand = Mouse(page)
    expect(page.locator("#lesson").get_by_text(step["instruction"])).to_have_css("direction", "rtl")
    assert frame(page, 0).bounding_box()["x"] > frame(page, 1).bounding_box()["x"]
    hand.pick(1)
    expect(page.locator("#hint").get_by_text(step["hint"])).to_have_css("direction", "rtl")
    solve(hand, read_exercise(step["text"]).solution())
    expect(page.locator("#verdict").get_by_text(step["praise"])).to_have_css("direction", "rtl")


def test_cast_suggestions_are_whole_likely_and_all_different(open_page, project):
    story = (
        "[Martha Reed] met [the man] and paid [the man] for [Tobias Reed] today. "
        "Much later on that very same day [Martha] went far away from there."
    )
    make_document(project, story, passage_size=14)
    page, _ = open_passage(open_page, project)
    hand = Mouse(page)
    for name in ("The rest stand alone", "Hand in", "Next case"):
        hand.press(name)
    chips = page.locator(".group-cast .group-chip")
    expect(chips.first).to_have_text("Martha Reed")
    hand.press("Met before?")
    expect(page.locator("dialog.cast li")).to_have_count(4)
    assert len(set(chips.all_inner_texts())) == 3


def test_on_a_small_phone_the_sign_in_notice_closes_and_answers_are_in_sight(open_page, project):
    make_document(project, role="training")
    user = make_user(password="a long enough password")
    page = open_page(**SMALL_PHONE)
    page.goto(f"/accounts/login/?next=/play/{project.slug}/")
    page.locator("[name=login]").fill(user.username)
    page.locator("[name=password]").fill("a long enough password")
    page.keyboard.press("Enter")
    for _ in range(8):
        number = clue_number(page)
        expect(page.locator("#panel")).to_be_in_viewport(ratio=1)
        expect(frame(page, number)).to_be_in_viewport()
        button(page, "Skip").click()
        expect(button(page, "Continue")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        if page.locator("#card[data-card]").count():
            break
    page.get_by_role("button", name="Close this notice").tap()
    expect(page.get_by_text("Successfully signed in")).to_be_hidden()


def test_on_a_small_phone_a_tutorials_hint_can_be_read_whole(open_page, project):
    only_screening(project, "[Ann|a] ran, and [she|a] fell.", bundled_tutorial()["steps"][2:3])
    page = open_page(make_user(), **SMALL_PHONE)
    page.goto(f"/play/{project.slug}/tutorial/")
    expect(page.locator("#lesson")).to_be_in_viewport(ratio=1)
    for phrase in (2, 1):
        Mouse(page).pick(phrase)
    expect(page.locator("#hint")).to_contain_text("“Ida” and “Ben” are not the same.")
    hint, panel = (page.locator(part).bounding_box() for part in ("#hint .notice", "#panel"))
    assert hint["y"] + hint["height"] <= panel["y"]


def test_on_a_small_phone_no_labels_of_the_passage_panel_overlap(open_page, project):
    make_document(project, "[Ann] met [Bo]. " * 30)
    page, _ = open_passage(open_page, project, **SMALL_PHONE)
    overlapping = page.locator(".stage-panel").evaluate(
        """panel => {
            const all = [...panel.querySelectorAll(".button, summary")]
                .filter(e => e.checkVisibility());
            const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
            const box = e => e.getBoundingClientRect();
            return all.filter(a => a.scrollWidth > a.clientWidth + 1
                || all.some(b => a !== b && meet(box(a), box(b)))).map(e => e.innerText);
        }"""
    )
    assert overlapping == []
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
