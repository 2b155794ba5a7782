"""Following stories to their ends, at one tap a clue."""

import random

import pytest
from playwright.sync_api import expect

from anaphora.labels import NEW, NON_REFERRING, old
from corpus.models import Judgment, Submission
from demo.loading import load_demo
from tests.browser.detective import solve_story, train
from tests.browser.playing import Finger, Keyboard, Mouse, button, card_of, clue_number, on_screen
from tests.factories import make_document, make_project, story_labels
from tests.players import Player, knowing, run_workers
from tests.site import wait_for

MOST_TAPS_A_CLUE = 1.3
STORY = "[Ann] met [Bo]. [She|DO:0] waved, [he|DO:1] bowed and [they|DO:0+1] left."


def test_a_phone_goes_from_the_front_page_through_training_to_solved_stories(
    open_page, check_accessibility
):
    random.seed(0)
    load_demo()
    page = open_page(phone=True)
    page.goto("/")
    page.locator("a[data-as-guest]").first.tap()
    train(Finger(page))

    def look_around(clues):
        if clues == 12 and not titles:
            sheet = page.locator(".stage-sheet").bounding_box()
            assert sheet["height"] > 0.6 * page.viewport_size["height"]
            check_accessibility(page)

    hand, clues, titles = Finger(page), 0, []
    while len(titles) < 3:
        hand.hit(page.locator("[data-onward]"))
        clues += solve_story(hand, look_around)
        if on_screen(page) == "solved":
            titles.append(page.locator("#card h1").text_content())
            expect(page.get_by_text("The end", exact=True)).to_be_visible()
            assert page.locator(".is-finished .pin:not(.scrap)").count() >= 3
    print(f"{hand.moves} taps for {clues} clues")
    assert hand.moves <= MOST_TAPS_A_CLUE * clues
    check_accessibility(page)

    page.get_by_role("link", name="Your shelf").tap()
    expect(page.locator(".book-title")).to_have_text(titles[::-1])
    check_accessibility(page)
    page.locator(".book").last.tap()
    expect(page.get_by_role("heading", name=titles[0])).to_be_visible()
    expect(page.locator(".pin-threads path").first).to_be_attached()


def test_a_keyboard_solves_stories_at_about_one_key_a_clue(open_page):
    random.seed(0)
    load_demo()
    page = open_page()
    page.goto("/")
    page.locator("a[data-as-guest]").first.click()
    train(Keyboard(page))

    hand, clues, solved = Keyboard(page), 0, 0
    while solved < 3:
        page.locator("[data-onward]").press("Enter")
        hand.moves += 1
        clues += solve_story(hand)
        solved += on_screen(page) == "solved"
    print(f"{hand.moves} keys for {clues} clues")
    assert hand.moves <= MOST_TAPS_A_CLUE * clues


@pytest.fixture
def project(transactional_db):
    return make_project(policy="fixed", borrows_training=False, games=["annotate"])


def sit_down(open_page, project, story=STORY, phone=False, **fields):
    if story:
        make_document(project, story, **fields)
    run_workers()
    page = open_page(Player(project).user, phone=phone)
    page.goto(f"/play/{project.slug}/")
    on_screen(page)
    return page


def labels_given():
    given = Judgment.objects.filter(submission__take_back=None).order_by("pk")
    return list(given.values_list("label", flat=True))


def test_digits_pick_from_the_board_and_taking_back_unpins(open_page, project, check_accessibility):
    page = sit_down(open_page, project)
    hand = Keyboard(page)
    for label in (NEW, NEW):
        hand.answer(label)
    assert clue_number(page) == 2
    hand.type("2")
    expect(page.get_by_role("button", name="Bo 2 mentions")).to_be_visible()
    hand.press("Take back")
    expect(page.locator("#pinboard .pin-tally")).to_have_count(0)
    for label in (old(0), old(1), old(0, 1)):
        hand.answer(label, chains={0: 0, 1: 1})

    assert on_screen(page) == "solved"
    assert labels_given() == ["DN", "DN", "DO:0", "DO:1", "DO:0+1"]
    expect(page.locator(".is-finished .pin-name")).to_have_text(["Ann", "Bo", "Ann + Bo"])
    check_accessibility(page)


def test_letters_pick_phrases_that_have_no_card(open_page, project):
    page = sit_down(open_page, project, "[Ann] saw [it|NR] rain. [She|DO:0] left.")
    hand = Keyboard(page)
    for _ in range(2):
        hand.answer(NON_REFERRING)
    assert clue_number(page) == 2
    hand.type("Backspace")
    expect(page.locator("[data-letter]")).to_have_text(["Ann", "it"])
    for key in "lk":
        hand.type(key)
    wait_for(lambda: labels_given() == ["NR", "NR", "DO:0"])


def test_a_double_click_tap_or_key_answers_one_clue(open_page, project):
    page = sit_down(open_page, project, "[Ann] met [Bo]. " * 5, phone=True)
    button(page, "New here").dblclick()
    assert clue_number(page) == 1
    page.mouse.dblclick(*Mouse(page).own_point(0))
    assert clue_number(page) == 2
    card_of(page, [0]).dblclick()
    assert clue_number(page) == 3
    # Made by hand, since a busy machine could not press twice quickly enough.
    page.evaluate(
        """async () => {
            const press = () => new KeyboardEvent("keydown", {key: "x", bubbles: true});
            const tap = () => new PointerEvent("click", {pointerType: "touch", bubbles: true});
            for (const event of [press(), press(), tap(), tap()]) {
                document.querySelector(".choice").dispatchEvent(event);
                await new Promise((resolve) => setTimeout(resolve));
            }
        }"""
    )
    assert clue_number(page) == 5
    wait_for(lambda: labels_given() == ["DN", "DO:0", "DO:0", "NR", "DN"])


def test_a_board_runs_right_to_left_and_takes_dropped_pronouns(open_page, project):
    story = "[דנה] פגשה את [יוסי]. []חייכה ו[]הלכה."
    page = sit_down(open_page, project, story, phone=True, language="he")
    hand = Finger(page)
    for label in (NEW, NEW):
        hand.answer(label)
    hand.press("Show the whole board")
    for _ in range(2):
        hand.answer(old(0), chains={0: 0})

    assert on_screen(page) == "solved"
    assert labels_given() == ["DN", "DN", "DO:0", "DO:0"]
    name = page.locator(".is-finished .pin:not(.scrap) .pin-name")
    expect(name).to_have_text("דנה")
    expect(name).to_have_css("direction", "rtl")


def test_a_solved_story_shows_where_others_settled_a_clue_differently(open_page, project):
    project.annotations_per_markable = 3
    project.save()
    make_document(project, STORY)
    for _ in range(2):
        Player(project).play(knowing(story_labels(STORY)))
    page = sit_down(open_page, project, None)
    for label in (NEW, NEW, old(1), old(1), old(0, 1)):
        Mouse(page).answer(label)
    assert on_screen(page) == "solved"
    assert Submission.objects.count() == 15
    run_workers()
    button(page, "Compare notes").click()
    expect(page.locator(".notes dd")).to_have_text(["Same as Bo", "Same as Ann"])


def test_the_button_that_leads_on_hides_no_card_that_is_brought_into_view(open_page, project):
    page = sit_down(open_page, project, phone=True)
    for label in (NEW, NEW, old(0), old(1), old(0, 1)):
        Finger(page).answer(label)
    assert on_screen(page) == "solved"
    page.set_viewport_size({"width": 360, "height": 400})
    card, bar = page.locator(".is-finished .pin").last, page.locator(".ending-onward")
    card.evaluate("card => card.scrollIntoView({block: 'nearest'})")
    box = card.bounding_box()
    assert box["y"] + box["height"] <= bar.bounding_box()["y"]


def test_a_reload_keeps_the_ending_until_the_player_goes_on(open_page, project):
    make_document(project, "[Ann] left.")
    page = sit_down(open_page, project, "[Bo] came.")
    Mouse(page).answer(NEW)
    for _ in range(2):
        assert on_screen(page) == "solved"
        page.reload()
    button(page, "Next story").click()
    assert on_screen(page) == "annotate"
    page.reload()
    assert on_screen(page) == "annotate"


def test_points_that_are_earned_in_one_tab_reach_the_bar_of_another(open_page, project):
    page = sit_down(open_page, project)
    other = page.context.new_page()
    other.goto(page.url)
    for label in (NEW, NEW):
        Mouse(other).answer(label)
    expect(page.locator("#points")).to_have_text("2")
    Mouse(other).press("Take back")
    expect(page.locator("#points")).to_have_text("1")
