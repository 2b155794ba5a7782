"""The gold editor, and rulings on gold."""

import pytest
from playwright.sync_api import expect

from corpus.models import Document
from corpus.predictions import store_prediction
from tests.browser.desk import desk_fixture, phrase, press  # noqa: F401
from tests.factories import make_document, story_labels

STORY = "[Ann] met old [Bo]. [She|DO:0] smiled, and [she|DO:2] took a cart."
GUESS = story_labels(STORY)
BO_SMILED = ["DN", "DN", "DO:1", "DO:0"]


@pytest.fixture
def guessed(desk):
    document = make_document(desk.project, STORY)
    store_prediction(document.pk, {str(n): {g: 0.9} for n, g in enumerate(GUESS)}, "bundled")
    return document


@pytest.fixture
def gold(desk):
    return make_document(desk.project, STORY, role=Document.Role.TRAINING)


def editor(page, document):
    page.goto(f"/desk/mill/gold/{document.pk}/")
    return page


def tie(page, thread, number):
    phrase(page, thread).click()
    press(page, "Tie phrases")
    phrase(page, number).click()
    press(page, "Right, next")


def save(page):
    page.get_by_role("button", name="Save as gold").dblclick()
    expect(page.get_by_text("The gold is saved.")).to_be_visible()


def test_the_guess_comes_with_a_warning_and_is_checked_thread_by_thread(
    desk, guessed, open_page, check_accessibility
):
    page = editor(open_page(desk.user, phone=True), guessed)
    expect(page.locator("#panel")).to_contain_text("cannot measure the resolver")
    expect(page.locator(".markable[data-badge]")).to_have_count(0)
    press(page, "Start from the guess")
    for number in (1, 2, 3, 1):
        phrase(page, number).click()
    check_accessibility(page)
    press(page, "Put this thread down")
    expect(page.locator("#panel h2")).to_have_text("2 threads are still to be checked")
    expect(page.get_by_role("button", name="Save as gold")).to_be_hidden()
    press(page, "Next")
    page.get_by_role("button", name="Right, next").dblclick()
    page.reload()
    expect(phrase(page, 0)).to_have_attribute("data-badge", "1")
    expect(phrase(page, 1)).to_have_attribute("data-badge", "?")
    press(page, "Right, next")
    save(page)
    assert desk.labels(guessed) == GUESS
    assert desk.get(f"documents/{guessed.pk}/")["gold_began_as_guess"]


def test_a_blank_start_ties_loose_phrases_as_the_game_does(desk, guessed, open_page):
    page = editor(open_page(desk.user), guessed)
    page.get_by_role("button", name="Start from the guess").dblclick()
    expect(page.locator("#panel h2")).to_have_text("Is the thread of Ann right?")
    press(page, "Start again")
    press(page.get_by_role("dialog"), "Start again")
    press(page, "Start blank")
    expect(page.locator("#panel h2")).to_have_text("What else means Ann?")
    phrase(page, 3).click()
    press(page, "Next")
    phrase(page, 2).click()
    press(page, "Next")
    save(page)
    assert desk.labels(guessed) == BO_SMILED
    assert not desk.get(f"documents/{guessed.pk}/")["gold_began_as_guess"]


def test_the_editor_reopens_on_what_was_saved_last(desk, gold, open_page):
    page = open_page(desk.user)
    for thread in (1, 0):
        tie(editor(page, gold), thread, 2)
        save(page)
    page.go_back()
    save(page)
    assert desk.labels(gold) == GUESS


def test_older_work_undoes_no_correction_unasked(desk, gold, open_page, console):
    console.expect("status of 409")
    page = editor(open_page(desk.user), gold)
    tie(page, 1, 2)
    desk.post("rulings/", document=gold.pk, markable=3, label="NR")
    press(page, "Save as gold")
    for _ in range(2):
        expect(page.locator("#panel")).to_contain_text("older than what is saved")
        page.reload()
    press(page, "Use what is saved")
    save(page)
    assert desk.labels(gold) == [*GUESS[:3], "NR"]


def test_spans_are_mended_in_the_editor_and_the_work_stays(desk, gold, open_page):
    page = editor(open_page(desk.user), gold)
    tie(page, 1, 2)
    phrase(page, 1).click()
    page.get_by_text("Mend the span").click()
    page.get_by_label("Drag over the words").fill("old Bo")
    press(page, "Change to this")
    expect(phrase(page, 4)).to_have_text("old Bo")
    page.get_by_text("Mend the span").click()
    page.get_by_label("Drag over the words").fill("a cart")
    press(page, "Add as another")
    expect(phrase(page, 5)).to_have_text("a cart")
    page.reload()
    press(page, "Next")
    save(page)
    assert desk.labels(gold) == ["DN", "DN", "DO:4", "DO:0", "DN"]


def test_a_ruling_shows_what_will_move_and_keeps_the_explanation(
    desk, gold, open_page, check_accessibility
):
    page = open_page(desk.user, phone=True)
    page.goto(f"/desk/mill/documents/{gold.pk}/?markable=2")
    press(page, "Refers to…")
    phrase(page, 1).click()
    page.get_by_role("button", name="Rule this").dblclick()
    page.get_by_label("Does it still hold?").fill("Bo is a woman.")
    page.get_by_label("This and the later one").check()
    expect(phrase(page, 3)).to_have_attribute("data-state", "selected")
    check_accessibility(page)
    page.get_by_label("This mention").check()
    expect(phrase(page, 3)).not_to_have_attribute("data-state", "selected")
    press(page, "Make the ruling")
    expect(page.get_by_text("Ruled by")).to_be_visible()
    assert desk.labels(gold) == BO_SMILED
    assert gold.markables.get(number=2).explanation == "Bo is a woman."
