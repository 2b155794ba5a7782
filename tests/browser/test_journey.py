"""A newcomer's whole way through the real site, with its workers and sockets."""

from playwright.sync_api import expect

from tests.browser.detective import solve_clue, solve_story, train
from tests.browser.playing import Keyboard, Mouse, button, on_screen


def sign_up(page, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(name)
    page.locator("input[type=password]").fill("a long red thread")
    page.get_by_label("My answers may be published").check()
    page.locator("main").get_by_role("button", name="Sign up").click()
    expect(button(page, "Sign out")).to_be_visible()


def test_a_newcomer_trains_graduates_plays_and_watches_the_board(
    site, open_page, check_accessibility
):
    site.start("demo")
    page = open_page(url=site.url)
    sign_up(page, "marple")
    page.get_by_role("link", name="Take a case").click()

    train(Mouse(page))
    check_accessibility(page)
    page.locator("[data-onward]").click()

    page.goto("/play/demo/?games=annotate")
    clues = solve_story(Keyboard(page))
    expect(page.get_by_text("Story solved")).to_be_visible()
    expect(page.locator("[data-ending=clues] strong")).to_have_text(str(clues))

    page.goto("/play/demo/?games=validate")
    assert on_screen(page) == "validate"
    before = int(page.locator("#points").text_content())
    solve_clue(Keyboard(page))
    expect(page.locator("#points")).not_to_have_text(str(before))
    games = site.shell(
        "print(*sorted(set(Judgment.objects.filter(submission__player__username='marple')"
        ".exclude(submission__purpose='training').values_list('submission__game', flat=True))))"
    )
    assert games == "annotate validate"

    page.goto("/boards/")
    rows = page.locator("#board-top tr")
    expect(rows.filter(has_text="marple")).to_be_visible()
    page.evaluate("window.wasNotReloaded = true")
    rival = open_page(url=site.url)
    sign_up(rival, "poirot")
    rival.goto("/play/demo/")
    solve_clue(Mouse(rival))
    expect(rival.locator(".verdict")).to_contain_text("That’s it")

    earned = rival.locator("#points").text_content()
    assert int(earned) > 0
    expect(rows.filter(has_text="poirot").locator(".number")).to_have_text(earned)
    assert page.evaluate("window.wasNotReloaded")
