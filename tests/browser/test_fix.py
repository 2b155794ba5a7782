import pytest
from playwright.sync_api import expect

from corpus.layout import layout_of
from corpus.models import Submission
from tests.factories import judge, make_document, make_project, make_user
from tests.players import Player, run_workers

STORY = (
    "A 🐕 sign creaked and a dog barked. [Ann] met [the miller yesterday] at [the old gate]. "
    "[It] was [his]."
)


@pytest.fixture
def document(open_page):
    """Its second markable is doubtful, and one player's word confirms a fix."""
    document = make_document(make_project(fix_confirmations=1), STORY)
    document.markables.filter(number=1).update(is_doubtful=True)
    return document


@pytest.fixture
def fixing(open_page, document):
    def start(**options):
        run_workers()
        page = open_page(Player(document.project).user, **options)
        page.goto(f"/play/{document.project.slug}/?games=fix")
        expect(page.locator("#panel .choices")).to_be_visible()
        return page

    return start


def button(page, name):
    return page.locator("#panel").get_by_role("button", name=name, exact=True)


def phrases_after(page, last_action, document):
    with page.expect_response("**/answer/") as answered:
        last_action()
    assert answered.value.ok
    run_workers()
    document.refresh_from_db()
    layout = layout_of(document)
    return [layout.words_at(index) for index in range(len(layout.numbers))]


def test_a_span_is_corrected_by_keyboard_alone(fixing, document, check_accessibility):
    page = fixing()
    check_accessibility(page)
    for key in ("2", "Escape", "2", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator('.markable[data-state="selected"]')).to_have_text("the miller")
    check_accessibility(page)
    found = phrases_after(page, lambda: page.keyboard.press("Enter"), document)
    assert found == ["Ann", "the miller", "the old gate", "It", "his"]


def test_a_missed_phrase_in_an_earlier_sentence_is_added_by_touch(
    fixing, document, check_accessibility
):
    document.markables.update(is_doubtful=False)
    flag = judge(make_user(), document, 3, "DN")
    Submission.objects.filter(pk=flag.pk).update(outcome="flagged", flag="missing")
    page = fixing(phone=True)
    for name in ("Add a missing phrase", "Earlier sentence", "gate"):
        button(page, name).tap()
    for name in ("Earlier sentence", "a", "dog"):
        button(page, name).tap()
    check_accessibility(page)
    assert phrases_after(page, button(page, "Save").tap, document)[:2] == ["a dog", "Ann"]


def drag(page, words):
    """From just inside the first character of `words` to just inside the last."""
    left, right, middle = page.evaluate(
        """(words) => {
          const walker = document.createTreeWalker(document.querySelector(".text-prose"), 4);
          while (!walker.nextNode().data.includes(words));
          const [range, at] = [new Range(), walker.currentNode.data.indexOf(words)];
          range.setStart(walker.currentNode, at);
          range.setEnd(walker.currentNode, at + words.length);
          const box = range.getBoundingClientRect();
          return [box.left + 1, box.right - 1, box.top + box.height / 2];
        }""",
        words,
    )
    page.mouse.move(left, middle)
    page.mouse.down()
    page.mouse.move(right, middle, steps=3)
    page.mouse.up()


def test_a_drag_over_whitespace_and_half_a_word_snaps_to_tokens(fixing, document):
    page = fixing()
    button(page, "Add a missing phrase").click()
    drag(page, " a do")
    expect(page.locator(".fix-status")).to_have_text("a dog")
    assert phrases_after(page, button(page, "Save").click, document)[0] == "a dog"


def test_a_span_that_cuts_another_cannot_be_saved(fixing, document):
    page = fixing()
    button(page, "Change where it starts or ends").click()
    button(page, "old").click()
    expect(page.locator(".fix-status")).to_contain_text("cuts through “the old gate”")
    expect(button(page, "Save")).to_be_disabled()
    button(page, "Cancel").click()
    expect(page.locator('.markable[data-state="target"]')).to_have_text("the miller yesterday")
    found = phrases_after(page, button(page, "Remove the highlight").click, document)
    assert found == ["Ann", "the old gate", "It", "his"]


def test_a_second_player_confirms_a_suggestion(fixing, document):
    document.project.fix_confirmations = 2
    document.project.save()
    start = document.text.index("the miller")
    Player(document.project).play(
        lambda task: {"fix": "move", "start": start, "end": start + 10}, games=["fix"]
    )
    page = fixing()
    button(page, "Highlight the miller instead").click()
    assert "the miller" in phrases_after(page, button(page, "Save").click, document)


def test_the_words_of_a_hebrew_sentence_run_from_right_to_left(open_page):
    project = make_project(fix_confirmations=1)
    document = make_document(project, "[דנה] פגשה את [הטוחן הזקן אתמול].", language="he")
    document.markables.filter(number=1).update(is_doubtful=True)
    run_workers()
    page = open_page(Player(project).user)
    page.goto(f"/play/{project.slug}/?games=fix")
    button(page, "Change where it starts or ends").press("2")
    assert button(page, "דנה").bounding_box()["x"] > button(page, "פגשה").bounding_box()["x"]
    for key in ("ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    found = phrases_after(page, lambda: page.keyboard.press("Enter"), document)
    assert found == ["דנה", "הטוחן הזקן"]
