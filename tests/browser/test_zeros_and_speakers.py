import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from anaphora.labels import old
from corpus.layout import layout_of
from corpus.models import Judgment
from tests.browser.playing import Finger, Keyboard, Mouse, button, clue_number, frame
from tests.browser.test_fix import phrases_after
from tests.factories import make_document, make_project, parse_story
from tests.players import Player, run_workers

pytestmark = pytest.mark.slow

SPANISH = {"Inés": "[]Remé hasta [la isla].", "<b>Bo</b>": "¿Y[] llegaste tarde? Dímelo."}
HEBREW = {"דנה": "[]הלכתי אל [הטחנה].", "Dr. Lee": "למה[] חזרת?"}


def conversation(said, language, **settings):
    story, turns = "\n\n".join(said.values()), []
    text = parse_story(story)[0]
    for speaker, words in said.items():
        start = text.index(plain := parse_story(words)[0])
        turns.append([start, start + len(plain), speaker])
    project = make_project(language=language, fix_confirmations=1, **settings)
    return make_document(project, story, language=language, turns=turns)


def start(open_page, document, game, **options):
    run_workers()
    page = open_page(Player(document.project, screened_at=timezone.now()).user, **options)
    page.goto(f"/play/{document.project.slug}/?games={game}")
    expect(page.locator("#panel h2")).to_be_visible()
    return page


class Tapping(Finger):
    def pick(self, number):
        frame(self.page, number).tap()


@pytest.mark.parametrize(
    ("hand", "said", "language"), [(Keyboard, SPANISH, "es"), (Tapping, HEBREW, "he")]
)
def test_a_zero_is_linked_to_a_zero_in_a_conversation(
    open_page, check_accessibility, hand, said, language
):
    page = start(open_page, conversation(said, language), "annotate", phone=hand is Tapping)
    expect(page.locator(".speaker")).to_have_text(list(said))
    name, words = (page.locator(s).first.bounding_box() for s in (".speaker bdi", ".text-prose"))
    assert (name["x"] > words["x"] + words["width"] / 2) == (language == "he")
    for number in (0, 1):
        expect(frame(page, number)).to_have_attribute("data-state", "target")
        with page.expect_response("**/answer/"):
            Mouse(page).press("New here")
    expect(frame(page, 2)).to_have_attribute("data-state", "target")
    assert clue_number(page) == 2
    heard = page.get_by_role("option").text_content()
    assert heard.startswith("dropped pronoun, ___ ")
    assert re.search(f"said by \u2068?{list(said)[1]}", heard)
    check_accessibility(page)
    with page.expect_response("**/answer/"):
        hand(page).answer(old(0))
    assert Judgment.objects.get(markable__number=2).label == "DO:0"


def test_a_dropped_pronoun_is_added_by_pointing_at_its_verb(open_page, check_accessibility):
    document = conversation(SPANISH, "es")
    document.markables.filter(number=2).update(is_doubtful=True)
    page = start(open_page, document, "fix")
    expect(button(page, "Change where")).to_have_count(0)
    for name in ("Add a dropped pronoun", "llegaste"):
        button(page, name).click()
    expect(button(page, "Save")).to_be_disabled()
    for name in ("Later sentence", "Dímelo"):
        button(page, name).click()
    expect(page.locator(".slot")).to_have_count(3)
    check_accessibility(page)
    assert phrases_after(page, button(page, "Save").click, document)[-1] == "___ Dímelo"


def test_a_curator_sees_speakers_and_adds_and_removes_a_zero(open_page, console):
    # A markable that has been removed has no report.
    console.expect("status of 404")
    document = conversation(SPANISH, "es")
    curator = Player(document.project).user
    type(curator).objects.filter(pk=curator.pk).update(is_curator=True)
    document.project.curators.add(curator)
    page = open_page(curator)
    page.goto(f"/desk/{document.project.slug}/documents/{document.pk}/?markable=0")
    expect(page.locator(".speaker")).to_have_text(list(SPANISH))
    page.get_by_text("Mend the span").click()
    page.locator("#span-words").fill("Dímelo")
    button(page, "Add a dropped pronoun").click()
    expect(page.locator("#panel h2")).to_contain_text("___ Dímelo")
    frame(page, 0).click()
    expect(page.locator("#panel h2")).to_contain_text("___ Remé")
    page.get_by_text("Mend the span").click()
    button(page, "Remove").click()
    expect(page.locator(".slot")).to_have_count(2)
    document.refresh_from_db()
    assert layout_of(document).numbers == [1, 2, 3]
