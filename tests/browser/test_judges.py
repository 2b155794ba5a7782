from playwright.sync_api import expect

from tests.annotators import file_of, phrases
from tests.desk import Desk, crowd, judge_all, run_jobs
from tests.factories import make_document, make_project, story_labels
from tests.judges import LONG_TALE, give_output
from tests.players import Player, run_workers


def test_a_player_accepts_a_mention_that_only_a_judge_has_found(open_page, check_accessibility):
    project = make_project(fix_confirmations=1)
    document = make_document(project, "[Ann] met [the miller]. The girl smiled. [She] paid.")
    give_output(project, "corpipe", "[Ann] met [the miller]. [The girl|DO:0] smiled. [She] paid.")
    run_workers()
    page = open_page(Player(project).user, phone=True)
    page.goto(f"/play/{project.slug}/?games=fix")
    panel = page.locator("#panel")
    expect(panel.get_by_role("heading")).to_contain_text("The girl")
    check_accessibility(page)

    panel.get_by_role("button", name="Yes, but with other words").click()
    expect(panel.get_by_role("button", name="Save")).to_be_enabled()
    panel.get_by_role("button", name="Cancel").click()
    with page.expect_response("**/answer/"):
        panel.get_by_role("button", name="Yes, highlight it").click()
    run_workers()
    assert phrases(document) == ["Ann", "the miller", "The girl", "She"]


def test_a_curator_adds_a_system_reads_its_accuracy_and_removes_it(
    open_page, console, check_accessibility, settings, tmp_path
):
    console.expect("status of 404")
    settings.MEDIA_ROOT = tmp_path
    desk = Desk()
    gold = make_document(desk.project, LONG_TALE, role="check")
    judge_all(gold, crowd(1), story_labels(LONG_TALE), m1="DN")
    page = open_page(desk.user)
    page.goto(f"/desk/{desk.project.slug}/resolver/")
    page.get_by_role("link", name="Add a system’s output").click()
    output = {"name": "out.conllu", "mimeType": "text/plain", "buffer": file_of(LONG_TALE)}
    page.locator("input[type=file]").set_input_files(output)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_label("System", exact=True)).to_be_focused()
    page.get_by_label("System", exact=True).fill("CorPipe")
    with page.expect_response("**/uploads/"):
        page.get_by_role("button", name="Import", exact=True).click()
    run_jobs()
    expect(page.locator("#uploads")).to_contain_text("corpipe judged 40 markables")

    page.goto(f"/desk/{desk.project.slug}/resolver/")
    run_jobs()
    row = page.locator("#judges").get_by_role("row", name="corpipe")
    expect(row).to_contain_text("100.0%")
    check_accessibility(page)
    page.set_viewport_size({"width": 360, "height": 740})
    check_accessibility(page)
    other_tab = open_page(desk.user)
    other_tab.goto(page.url)
    for tab, outcome in ((page, "The judge is removed."), (other_tab, "nothing was done")):
        tab.get_by_role("button", name="Remove corpipe").click()
        tab.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(tab.locator("#toasts")).to_contain_text(outcome)
        expect(tab.get_by_role("row", name="corpipe")).to_have_count(0)
