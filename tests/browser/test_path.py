"""A newcomer on the real demo is led from training to the passage game."""

from playwright.sync_api import expect

from anaphora.labels import old
from demo.loading import load_demo
from tests.browser.detective import solve_clue
from tests.browser.playing import Finger, on_screen
from tests.factories import make_user


def points_agree(page):
    expect(page.locator(".receipt .sum bdi")).to_have_text(page.locator("#points").inner_text())


def test_training_accepts_the_librarian_teaches_everything_and_leads_on(
    open_page, check_accessibility
):
    project = load_demo()
    page = open_page(make_user(), phone=True)
    hand, lessons = Finger(page), []
    page.goto(f"/play/{project.slug}/")
    on_screen(page)

    hand.answer(old(1))
    expect(page.locator(".verdict")).to_contain_text("she means Imogen Shah.")
    expect(page.locator(".verdict")).to_contain_text("describes Imogen Shah, so that counts")
    for to_go in range(11, 0, -1):
        expect(page.locator("#standing")).to_have_text(f"Training: {to_go} to go")
        hand.press("Continue")
        if to_go == 4:
            expect(page.locator(".receipt")).to_contain_text("8 right answers in training+16")
            points_agree(page)
            hand.press("Next case")
        on_screen(page)
        lessons += page.locator(".choice-lesson").all_inner_texts()
        solve_clue(hand)
        expect(page.locator(".verdict.good")).to_be_visible()
    hand.press("Continue")

    assert len(set(lessons)) == 6
    points_agree(page)
    expect(page.locator(".path [aria-current]")).to_contain_text("Clues")
    check_accessibility(page)
    page.get_by_role("link", name="Passage lesson").tap()
    expect(page.locator("#title")).to_have_text("Tie a thread")
