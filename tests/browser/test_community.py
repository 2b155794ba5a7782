import pytest
from playwright.sync_api import expect

from scoring.models import Team
from tests.factories import make_document, make_project, make_user
from tests.players import Player, knowing


@pytest.fixture
def veteran(transactional_db):
    project = make_project(slug="mill", policy="fixed", games=["annotate"])
    make_document(project, role="training")
    make_document(project)
    player = Player(project, user=make_user(username="a_detective_with_a_long_name"))
    player.play(knowing(m3="DO:1"))
    for _ in range(2):
        Player(project).play(knowing())
    Team.objects.create(name="5B", code="5b", founder=player.user).members.add(player.user)
    return player.user


@pytest.mark.parametrize("phone", [False, True])
def test_the_account_board_and_profile_pages_are_accessible(
    open_page, veteran, check_accessibility, phone
):
    visitor, member = open_page(phone=phone), open_page(veteran, phone=phone)
    for path in ("login", "signup", "password/reset"):
        visitor.goto(f"/accounts/{path}/")
        check_accessibility(visitor)
    for path in (
        *("/boards/team.5b/week/", "/boards/site/all/room/", "/boards/teams/new/"),
        *("/profile/", "/profile/settings/", "/accounts/email/", "/play/mill/daily/"),
    ):
        assert member.goto(path).ok
        check_accessibility(member)


def test_a_visitor_plays_the_daily_case_shares_it_and_keeps_it_on_signing_up(open_page, veteran):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/play/mill/daily/")
    page.get_by_role("link", name="Open the case").click()
    for _ in range(5):
        page.get_by_role("button", name="New here").click()
        page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Share your result").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Red Thread 20")

    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("marple")
    page.get_by_label("Password").fill("a long red thread")
    page.get_by_label("My answers may be published").check()
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Done for today.")).to_be_visible()


def test_a_double_click_on_a_slow_link_sends_a_form_once(open_page):
    page = open_page(make_user())
    page.goto("/boards/teams/new/")
    page.get_by_label("Team name").fill("5B")
    # Holds the page, as a reply that is slow to come does.
    page.evaluate(
        "window.sent = 0; addEventListener('submit', (event) => (sent++, event.preventDefault()))"
    )
    page.locator("main button").dblclick()
    assert page.evaluate("sent") == 1
