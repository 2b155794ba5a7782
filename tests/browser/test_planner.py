from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from corpus.models import Submission
from tests.browser.desk import press
from tests.curation.test_planner import begun, little_will_do  # noqa: F401
from tests.desk import run_jobs
from tests.workers import make_study


def test_a_curator_reads_the_forecast_and_sets_a_budget(
    little_will_do,  # noqa: F811
    open_page,
    console,
    check_accessibility,
):
    console.expect("status of 400 .*/budget/")
    desk = begun(has_machine=True)
    for turn, pk in enumerate(Submission.objects.values_list("pk", flat=True)):
        at = timezone.now() - timedelta(days=3, seconds=15 * turn)
        Submission.objects.filter(pk=pk).update(created_at=at)
    make_study(desk.project, documents=0, passages=1)
    desk.dashboard()
    page = open_page(desk.user, phone=True)
    page.goto("/desk/mill/dashboard/")
    expect(page.locator("#planner polygon")).to_have_count(2)

    page.get_by_label("From now, allow").fill("0.5")
    page.get_by_label("Counted in").select_option("money")
    press(page, "Set the budget")
    expect(page.get_by_role("alert")).to_contain_text("less than one worker’s pay")
    page.get_by_label("From now, allow").fill("20")
    page.get_by_label("Counted in").select_option("judgments")
    # The figures arrive while the curator is typing.
    run_jobs()
    expect(page.locator("[data-busy]")).to_have_count(0)
    press(page, "Set the budget")
    expect(page.get_by_text("11 of 31 judgments are spent")).to_be_visible()
    check_accessibility(page)
    press(page, "Lift the budget")
    expect(page.get_by_text("There is none.")).to_be_visible()
