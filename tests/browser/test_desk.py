import re

import pytest
from playwright.sync_api import expect

from corpus.models import Document, Hold, Project, Proposal, Submission
from curation.models import Application, Invitation
from tests.browser.desk import desk_fixture, phrase, press  # noqa: F401
from tests.desk import crowd, judge_all, run_jobs, story_file
from tests.factories import make_document, make_user


def test_files_are_uploaded_with_live_progress_and_an_error_for_each(desk, open_page, console):
    console.expect("status of 400 .*/uploads/")
    page = open_page(desk.user)
    page.goto("/desk/mill/documents/add/")
    press(page, "Import")
    expect(page.get_by_role("alert")).to_have_text("Choose some files, or paste a text.")
    files = {"good.conllu": story_file(), "<b>empty.txt": b""}
    page.locator("[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    page.get_by_label("Genre").fill("mystery")
    press(page, "Import")
    expect(page.get_by_text("Waiting for the worker")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("1 document added")).to_be_visible()
    expect(page.locator("#uploads .notice.error")).to_contain_text("empty.txt")

    page.get_by_role("link", name="See the documents").click()
    page.get_by_label("Choose all on this page").check()
    press(page, "File the chosen")
    page.get_by_role("dialog").get_by_label("Split").select_option("dev")
    press(page, "Save")
    expect(page.get_by_role("row").last).to_contain_text(re.compile(r"mystery\s*dev"))


def test_settings_are_saved_and_a_project_is_deleted_after_a_warning(desk, open_page, console):
    console.expect("status of 400 .*/projects/mill/")
    make_document(desk.project)
    page = open_page(desk.user)
    page.goto("/desk/mill/settings/")
    page.get_by_label("How many people are asked").select_option("adaptive")
    page.get_by_label("Confidence to stop at").fill("7")
    page.get_by_label("Fix: correct").uncheck()
    press(page, "Save the settings")
    expect(page.get_by_role("alert")).to_contain_text("0.999")
    page.get_by_label("Confidence to stop at").fill("0.97")
    press(page, "Save the settings")
    expect(page.get_by_text("Saved.")).to_be_visible()
    saved = Project.objects.values_list("target_confidence", "games", "is_public").get()
    assert saved == (0.97, ["annotate", "validate", "group"], False)

    press(page, "Delete…")
    expect(page.get_by_role("dialog")).to_contain_text("Documents: 1")
    page.get_by_label("to confirm").fill("mill")
    press(page, "Delete for good")
    expect(page.get_by_text("No projects yet")).to_be_visible()
    press(page, "Make an API token")
    expect(page.get_by_label("Your API token")).to_have_value(re.compile("^[0-9a-f]{40}$"))


def test_a_curator_rules_undoes_and_mends_from_a_queue(desk, open_page):
    document = make_document(desk.project)
    judge_all(document, [make_user(username="one"), make_user(username="two")])
    asked = {"project": desk.project, "document": document}
    for number in (3, 2):
        flag = {"outcome": "flagged", "flag": "span" if number == 2 else "ambiguous"}
        Submission.objects.create(**asked, player=make_user(), markable_number=number, **flag)
    fix = Submission.objects.create(**asked, player=make_user(), markable_number=2, game="fix")
    Proposal.objects.create(submission=fix, fix="move", start=18, end=22)
    run_jobs()

    page = open_page(desk.user)
    page.goto("/desk/mill/review/")
    page.locator("a.place").first.click()
    expect(page.get_by_role("group", name="Refers to “")).to_contain_text(re.compile("one.*two"))
    press(page, "Refers to…")
    phrase(page, 1).click()
    press(page, "Rule this")
    press(page, "Make the ruling")
    expect(page.get_by_text("Ruled by")).to_be_visible()
    expect(phrase(page, 1)).to_have_attribute("data-state", "selected")
    press(page, "Undo")
    expect(phrase(page, 0)).to_have_attribute("data-state", "selected")

    page.get_by_role("link", name="Next in the queue").click()
    press(page, "Confirm")
    expect(page.locator("#panel h2")).to_have_text("mill")
    page.get_by_text("Mend the span").click()
    page.get_by_label("Drag over the words").fill("rained")
    press(page, "Add as another")
    expect(page.locator("#panel h2")).to_have_text("rained")
    assert list(document.edits.order_by("pk").values_list("fix", flat=True)) == ["move", "add"]


def test_a_long_hebrew_document_is_reviewed_a_part_at_a_time(desk, open_page):
    document = make_document(desk.project, "[דנה] הלכה. " * 50, passage_size=3, language="he")
    page = open_page(desk.user, phone=True)
    page.goto(f"/desk/mill/documents/{document.pk}/?markable=25")
    expect(page.locator(".text-prose")).to_have_attribute("dir", "rtl")
    press(page, "Refers to…")
    page.get_by_role("button", name="Read earlier").dispatch_event("click")
    phrase(page, 19).tap()
    press(page, "Rule this")
    expect(phrase(page, 19)).to_have_attribute("data-badge", "1")
    press(page, "Read on")
    expect(phrase(page, 49)).to_be_attached()


@pytest.mark.parametrize("phone", [False, True])
def test_every_page_is_accessible(desk, open_page, check_accessibility, phone):
    work, players = make_document(desk.project, genre="news"), crowd(3)
    gold = make_document(desk.project, role=Document.Role.CHECK)
    for document in (work, gold):
        judge_all(document, players, m3="DO:1")
    Hold.objects.create(project=desk.project, player=players[0], reason="speed", evidence={})
    desk.post("rulings/", document=work.pk, markable=3, label="DO:0")
    desk.upload({"empty.txt": b""})
    desk.release("corefud")
    Application.objects.create(user=players[1], message="Please")
    paths = [
        *("", "documents/", "documents/add/", "gold/", f"gold/{gold.pk}/explanations/"),
        *("dashboard/", "review/contradicted/", "log/rulings/", "players/", "resolver/"),
        *("releases/", "settings/", f"documents/{work.pk}/?markable=3", f"gold/{gold.pk}/"),
    ]
    page = open_page(make_user(is_superuser=True), phone=phone)
    welcome = f"/desk/-/welcome/{Invitation.objects.create().key}/"
    others = ["/desk/", "/desk/-/people/", welcome, f"/invited/{desk.project.invitation}/"]
    for url in [*(f"/desk/mill/{path}" for path in paths), *others]:
        page.goto(url)
        expect(page.locator("h2, h1").last).to_be_attached()
        expect(page.locator("#panel:not(:has(h2))")).to_have_count(0)
        check_accessibility(page)
