from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

from django.db import connection
from playwright.sync_api import expect

from jobs.queue import next_waiting
from jobs.running import run_job
from tests.browser.desk import desk_fixture, press  # noqa: F401
from tests.factories import make_document
from tests.language_model import standing_in


def work():
    """In a thread, since the client needs an event loop and Playwright has this thread's."""
    with ThreadPoolExecutor(1) as worker:
        worker.submit(lambda: (run_job(next_waiting("remote")), connection.close())).result()


def test_a_curator_agrees_meets_the_cap_resumes_and_switches_off(
    desk, open_page, console, settings, check_accessibility
):
    console.expect("status of 400")
    make_document(desk.project, language="cy")
    with standing_in() as server:
        settings.LANGUAGE_MODEL, settings.LANGUAGE_MODEL_BUDGET = server.endpoint(), Decimal(50)
        page = open_page(desk.user, phone=True)
        page.goto("/desk/mill/language-model/")
        expect(page.get_by_text("will leave this site")).to_be_visible()
        page.get_by_label("may be sent there").check()
        press(page, "Switch it on")
        expect(page.get_by_role("alert")).to_contain_text("Set a spending cap")
        check_accessibility(page)
        page.get_by_label("Spending cap, in USD").fill("0.001")
        page.get_by_role("button", name="Switch it on").dblclick()
        expect(page.get_by_text("Waiting for the worker")).to_be_visible()
        work()
        expect(page.get_by_text("might pass the spending cap")).to_be_visible()

        page.get_by_label("Spending cap").fill("1")
        page.get_by_label("may be sent there").check()
        press(page, "Resume")
        expect(page.get_by_text("Waiting for the worker")).to_be_visible()
        work()
        expect(page.get_by_text("spent, of 1.00")).to_contain_text("0.0012")
        press(page, "Switch it off")
        expect(page.get_by_role("button", name="Resume")).to_be_visible()
        assert len(server.requests) == 1
