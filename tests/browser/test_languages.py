"""Stories and pages in different languages and directions."""

import pytest
from playwright.sync_api import expect

from games.packs.lending import lend_bundled_stories
from games.packs.library import bundled_pack
from games.packs.stories import read_story
from tests.browser.playing import Finger, Mouse, clue_number, frame
from tests.factories import make_document, make_project, make_user
from tests.players import run_workers


@pytest.fixture
def training(open_page, settings):
    """`training(language, **options)`: a newcomer's page at its first clue, and the gold."""
    settings.LANGUAGES = [("en", "English"), ("es", "Español"), ("ar", "العربية")]

    def begin(language, **options):
        lend_bundled_stories([language])
        project = make_project(language=language)
        make_document(project)
        run_workers()
        page = open_page(make_user(), **options)
        page.goto(f"/play/{project.slug}/")
        story = read_story(bundled_pack(language)["stories"][0], language)
        return page, [markable.label for markable in story.markables]

    return begin


def direction(page, selector):
    return page.locator(selector).first.evaluate("element => getComputedStyle(element).direction")


def test_an_arabic_story_is_played_by_finger_on_an_english_page(training, check_accessibility):
    page, gold = training("ar", phone=True)
    clue = clue_number(page)

    assert (direction(page, "html"), direction(page, ".markable")) == ("ltr", "rtl")
    assert frame(page, clue).evaluate("frame => frame.closest('[lang]').lang") == "ar"
    expect(page.locator("#panel")).to_contain_text(bundled_pack("ar")["lessons"]["DO"])
    check_accessibility(page)
    Finger(page).answer(gold[clue])
    expect(page.locator(".verdict.good")).to_be_visible()


def test_the_pages_turn_round_for_arabic_and_the_story_does_not(training, check_accessibility):
    page, gold = training("es")
    clue = clue_number(page)

    page.locator("[data-open=language-dialog]").click()
    check_accessibility(page)
    page.get_by_role("button", name="العربيّة").click()
    expect(page.locator("html")).to_have_attribute("lang", "ar")

    assert clue_number(page) == clue
    assert (direction(page, "html"), direction(page, ".markable")) == ("rtl", "ltr")
    check_accessibility(page)
    Mouse(page).pick(*gold[clue].antecedents)
    expect(page.locator(".verdict.good")).to_be_visible()


def test_a_shortcut_works_by_its_place_on_an_arabic_keyboard(training):
    page, _ = training("ar")
    clue_number(page)

    page.locator("#main").dispatch_event("keydown", {"key": "ب", "code": "KeyF"})

    expect(page.locator("#flag-dialog")).to_be_visible()


@pytest.mark.parametrize("language", ["es", "ar"])
def test_a_blank_stays_on_the_line_of_its_verb(training, language):
    page, _ = training(language, phone=True)
    clue_number(page)

    gaps = page.locator(".slot").evaluate_all(
        """blanks => blanks.map(blank => {
            const verb = new Range();
            verb.selectNode(blank.nextSibling);
            return Math.abs(verb.getClientRects()[0].top - blank.getBoundingClientRect().top);
        })"""
    )
    assert len(gaps) > 5
    assert max(gaps) < 10
