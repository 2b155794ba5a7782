"""Forms that were opened before somebody else's change."""

from playwright.sync_api import expect

from accounts.moderation import rename
from corpus.models import Document
from tests.browser.desk import desk_fixture, press  # noqa: F401
from tests.desk import run_jobs, story_file
from tests.factories import make_document, make_user


def test_old_settings_save_only_what_was_edited_and_ask_about_a_clash(desk, open_page, console):
    console.expect("status of 409")
    desk.patch(is_public=True)
    page = open_page(desk.user)
    page.goto("/desk/mill/settings/")
    desk.patch(
        is_public=False, guidelines="Their rules", description="Their words", games=["group"]
    )
    page.get_by_label("Name", exact=True).fill("My mill")
    page.get_by_label("Description").fill("My words")
    page.get_by_label("Fix: correct").uncheck()
    page.get_by_role("button", name="Save the settings").dblclick()
    words, games = page.get_by_role("alert").first, page.get_by_role("alert").last
    expect(words).to_contain_text("Their words")
    assert desk.get()["name"] == "Mill"
    press(games, "Use that")
    expect(page.get_by_label("Annotate:")).not_to_be_checked()
    press(words, "Keep mine")
    press(page, "Save the settings")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    names = ("name", "description", "guidelines", "is_public", "games")
    assert [*map(desk.get().get, names)] == ["My mill", "My words", "Their rules", False, ["group"]]


def test_going_back_to_the_settings_shows_them_as_they_are(desk, open_page, console):
    console.expect("status of 409")
    desk.patch(is_public=True)
    page = open_page(desk.user)
    page.goto("/desk/mill/settings/")
    page.get_by_role("link", name="Gold", exact=True).click()
    desk.patch(is_public=False)
    page.go_back()
    expect(page.get_by_label("Open to everyone")).not_to_be_checked()

    desk.patch(state="archived")
    press(page, "Pause")
    expect(page.get_by_text("so nothing was done")).to_be_visible()
    expect(page.get_by_text("Archived", exact=True)).to_be_visible()


def test_lists_and_dialogs_say_what_changed_under_them(desk, open_page, console):
    console.expect("status of 409")
    gold = make_document(desk.project, role=Document.Role.TRAINING)
    page = open_page(make_user(is_superuser=True))
    page.goto(f"/desk/mill/gold/{gold.pk}/explanations/")
    gold.markables.filter(number=0).update(explanation="Theirs")
    page.get_by_label("Explanation of Ann").fill("Mine")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Theirs")
    press(page, "Keep mine")
    press(page, "Save")
    expect(page.get_by_text("The explanations are saved.")).to_be_visible()

    page.goto("/desk/mill/documents/")
    desk.patch(f"documents/{gold.pk}/", genre="news")
    page.get_by_label("Choose all on this page").check()
    press(page, "File the chosen")
    page.get_by_role("dialog").get_by_label("Genre").fill("tale")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("nothing was done")
    press(page, "Save")
    expect(page.get_by_role("row").last).to_contain_text("tale")

    page.goto("/desk/-/people/")
    press(page, "Quota")
    page.get_by_label("Projects").fill("3")
    press(page, "Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    assert desk.user.quota.projects == 3


def test_a_refused_paste_comes_back_into_the_box(desk, open_page):
    page, broken = open_page(desk.user), story_file().decode().replace("\n2\t", "\ntwo\t", 1)
    page.goto("/desk/mill/documents/add/")
    box = page.get_by_label("Text", exact=True)
    page.get_by_role("textbox", name="Title").fill("Tale")
    box.fill(broken)
    page.get_by_role("button", name="Import").dblclick()
    expect(page.get_by_text("Waiting for the worker")).to_have_count(1)
    page.reload()
    run_jobs()
    expect(box).to_have_value(broken)
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Tale")

    box.fill(story_file().decode())
    press(page, "Import")
    expect(page.get_by_text("Waiting for the worker")).to_be_visible()
    run_jobs()
    expect(page.get_by_text("1 document added")).to_be_visible()
    expect(box).to_have_value("")


def test_renaming_and_deleting_from_an_old_page_lose_nothing(desk, open_page, console):
    console.expect("status of 409")
    document, page = make_document(desk.project), open_page(make_user(is_superuser=True))
    page.goto(f"/desk/mill/documents/{document.pk}/")
    desk.patch(f"documents/{document.pk}/", title="Their title")
    press(page, "Details")
    page.get_by_role("dialog").get_by_label("Title").fill("My title")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Their title")

    page.goto("/desk/-/people/?search=" + desk.user.username)
    rename(desk.user, "their-name")
    page.get_by_role("button", name="Rename").first.click()
    page.get_by_label("New name").fill("my-name")
    press(page.get_by_role("dialog"), "Rename")
    expect(page.get_by_role("alert")).to_contain_text("their-name")
    press(page, "Keep mine")
    with page.expect_navigation():
        press(page.get_by_role("dialog"), "Rename")
    desk.user.refresh_from_db()
    assert desk.user.username == "my-name"

    page.goto("/desk/mill/settings/")
    make_document(desk.project)
    for outcome in ("so nothing was done", "The project is deleted."):
        press(page, "Delete…")
        page.get_by_label("to confirm").fill("mill")
        press(page, "Delete for good")
        expect(page.get_by_text(outcome)).to_be_visible()
