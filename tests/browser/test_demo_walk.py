"""Every page of the real demo. A new address must show a page to somebody, or be excused here."""

import re

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.playing import on_screen

NOT_WALKED = {
    "enter": "signs the operator in, and leads to the desk",
    "set_language": "leads back to the page",
    "study-work|study-resume": "for a paid worker: see test_studies.py",
    "class-(?!list|new).*": "need a class: see test_class.py",
    "openid_connect_.*|socialaccount_signup": "need an identity provider",
    "account_.*_code": "signing in by a code is switched off",
}
# What a page's address can ask of it besides.
VARIANTS = {
    "daily": ["?play"],
    "play": ["?games=annotate", "?games=validate", "?games=group", "?games=fix"],
    "desk-document": ["?markable=3"],
    "study": ["?PROLIFIC_PID=5fa1&SESSION_ID=7c"],
}
CARDS = "main .card:visible, #panel:visible"
ANY_WORD = re.compile(r"\w")


def assert_shows_something(page):
    if page.locator("#play-data").count():
        on_screen(page)
    expect(page.locator(".skeleton:visible"), page.url).to_have_count(0)
    expect(page.get_by_role("heading").first, page.url).to_have_text(ANY_WORD)
    expect(page.locator(CARDS).filter(has_not_text=ANY_WORD), page.url).to_have_count(0)


def walk(page, addresses, too_wide):
    """Opens whatever is a page to this user. Gives those names, and the ones that are no page."""
    walked, no_pages = set(), set()
    for name, path in addresses:
        reply = page.request.get(path, max_redirects=0)
        assert reply.status < 500, path
        is_html = "html" in reply.headers.get("content-type", "")
        # A study's link with no worker's id is 400, and a failed single sign-on 401.
        if is_html and reply.status in (200, 400, 401):
            page.goto(path)
            assert_shows_something(page)
            if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                too_wide.append(path)
            walked.add(name)
        elif reply.ok or reply.status == 405:
            no_pages.add(name)
    return walked, no_pages


def test_every_page_shows_something_to_a_visitor_a_player_or_a_curator(site, open_page, console):
    site.start("demo")
    routes, team, sessions = site.call("tests.browser.demo_scene.set_scene")
    routes = {
        name: path
        for name, path in routes.items()
        if not path.startswith("/api/") or name == "api-docs"
    }
    addresses = [
        *routes.items(),
        *((f"{n}{query}", routes[n] + query) for n in VARIANTS for query in VARIANTS[n]),
        ("team", f"/boards/team.{team}/week/"),
    ]
    # Opening somebody else's confirmation link signs one out.
    addresses.sort(key=lambda address: address[0] == "account_confirm_email")
    console.expect(r"status of 40[01] .*(/study/[\w-]+/|/login/error/)$")
    walked, no_pages, too_wide = {}, set(), []
    for role in ("visitor", "player", "curator"):
        page = open_page(url=site.url, phone=role != "curator")
        if role in sessions:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": sessions[role]}
            page.context.add_cookies([cookie | {"url": site.url}])
        walked[role], others = walk(page, addresses, too_wide)
        no_pages |= others
        page.close()

    missed = {name for name, _path in addresses} - no_pages.union(*walked.values())
    assert [n for n in sorted(missed) if not re.fullmatch("|".join(NOT_WALKED), n)] == []
    assert too_wide == []
    assert walked["visitor"] >= {"home", "play", "daily", "boards", "account_signup"}
    assert walked["player"] >= {"play", "daily?play", "tutorial", "profile", "team"}
    assert walked["curator"] >= {"play", "daily?play", "desk", "desk-dashboard", "desk-editor"}
