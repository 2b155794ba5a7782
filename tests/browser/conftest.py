"""Chromium, driven against the site. Any console error or uncaught error fails the test."""

import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.browser.console import Console

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 20_000
CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
# The same engine without the desktop program around it. It takes about half the CPU.
HEADLESS_SHELL = "chromium-headless-shell"
# A bar that sticks to the foot of the screen half covers whatever is scrolling past, which axe
# takes for a small target. So such bars are checked where they come to rest.
RUN_AXE = """async () => {
    const bars = [...document.querySelectorAll("*")].filter((element) => {
        const { position, bottom } = getComputedStyle(element);
        return position === "sticky" && bottom !== "auto";
    });
    for (const bar of bars) bar.style.position = "relative";
    const rules = { "target-size": { enabled: true } };
    const report = await axe.run({ resultTypes: ["violations"], rules });
    for (const bar of bars) bar.style.position = "";
    return report;
}"""


def go_without(reason):
    """Skip the test, except in CI, where a missing tool must not go unnoticed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def launch_chromium(playwright, programs=CHROMIUM):
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        go_without("Chromium is not on the PATH")
    return playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = launch_chromium(playwright, (HEADLESS_SHELL, *CHROMIUM))
        yield chromium
        chromium.close()


@pytest.fixture
def console():
    """Chromium also logs each refused or dropped call: `console.expect("status of 409")`."""
    console = Console()
    yield console
    assert console.unexpected() == []


@pytest.fixture
def open_page(browser, transactional_db, console, request):
    """`open_page(user=None, phone=False, url=None, **context options)`: a page of its own.

    It talks to `url`, or else to a server in this process that shares the test's database.
    """
    if "site" not in request.fixturenames:
        own_url = request.getfixturevalue("live_server").url
        # Django's test server speaks no WebSocket.
        console.expect(f"WebSocket connection to '{own_url.replace('http', 'ws', 1)}/ws/")
    contexts = []

    def open_one(user=None, phone=False, url=None, **options):
        url = url or own_url
        options = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"} | options
        context = browser.new_context(base_url=url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        console.watch(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def check_accessibility():
    """`check_accessibility(page)`: nothing serious for axe in either theme, nothing too wide."""
    if not AXE.exists():
        go_without("axe-core is not installed: run `npm ci`")
    source = AXE.read_text()

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        found = []
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            report = page.evaluate(RUN_AXE)
            found += [
                f"{theme}: {rule['id']}: {node['html'][:150]}: {node['failureSummary']}"
                for rule in report["violations"]
                if rule["impact"] in ("serious", "critical")
                for node in rule["nodes"]
            ]
        assert not found, "\n".join(found)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check
