"""From a curator's raw Spanish text to a player's first link, on the real site with no Stanza."""

import json
import re

import polib
import pytest
from playwright.sync_api import expect

from anaphora.labels import NEW, Entities, Kind, Label, old
from games.packs.library import bundled_pack
from games.packs.stories import read_story
from gwap.catalogues import DOMAINS, catalogue_path
from tests.browser.desk import press
from tests.browser.playing import Mouse, clue_number, frame, numbers_shown, on_screen
from tests.site import Site

# The worker first loads the encoder, and may have to download it.
IMPORT_MS = 400_000
PROJECT, TITLE = "Cuentos del pueblo", "La panadera"
TEXT = (
    "Marta abrió la panadería al amanecer. Encendió el horno y preparó la masa. "
    "Después salió a la calle, porque había oído un ruido. Encontró un gato junto a la puerta."
)
PACK = bundled_pack("es")
KEY = {s["title"]: [m.label for m in read_story(s, "es").markables] for s in PACK["stories"]}
STRINGS = [entry for domain in DOMAINS for entry in polib.pofile(catalogue_path("es", domain))]
SPANISH = {entry.msgid: entry.msgstr for entry in STRINGS}
# The product, the licence, and the languages as the switch names them.
NAMES = "Red Thread CC BY English Español Français Deutsch العربيّة"

# Reports all that a page ever holds for eye or ear, shown or hidden, and however briefly.
LISTEN = """
const spoken = ["alt", "aria-description", "aria-label", "aria-valuetext", "placeholder", "title"];
const heard = new Set();
const read = (node) => {
  if (node.matches?.("script, style, noscript")) return [];
  if (node.nodeType === Node.TEXT_NODE) return [node.data];
  const children = [...(node.localName === "template" ? node.content : node).childNodes];
  return [...spoken.map((name) => node.getAttribute?.(name) ?? ""), ...children.flatMap(read)];
};
new MutationObserver(() => {
  const news = read(document).filter((text) => !heard.has(text) && heard.add(text));
  if (news.length) hear(news);
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""


def words_in(*texts):
    """A single letter is a key's name."""
    return set(re.findall(r"[^\W\d_]{2,}", " ".join(texts).lower()))


def not_spanish(texts):
    """Every word that neither the translations, the pack's wording nor the curator supplied."""
    translated = [form for e in STRINGS for form in (e.msgstr, *e.msgstr_plural.values())]
    unfilled = re.sub(r"%\(\w+\)\w|<[^>]*>", " ", " ".join(translated))
    stories = [read_story(story, "es") for story in PACK["stories"]]
    known = words_in(
        *(unfilled, PROJECT, TITLE, TEXT, NAMES, *PACK["lessons"].values()),
        *(f"{story.name} {story.text}" for story in stories),
        # A phrase may be part of a word, and the page then holds "verla" as "ver" and "la".
        *(
            f"{story.text[: m.start]} {story.text[m.start :]}"
            for story in stories
            for m in story.markables
        ),
        *(markable.explanation for story in stories for markable in story.markables),
    )
    return words_in(*texts) - known


def listen_to(page):
    texts = []
    page.expose_function("hear", lambda news: texts.extend(news))
    page.add_init_script(LISTEN)
    return texts


class SpanishMouse(Mouse):
    def press(self, name):
        super().press(SPANISH[name])

    def pick(self, number):
        blank = frame(self.page, number).and_(self.page.locator(".slot"))
        return blank.click() if blank.count() else super().pick(number)


def suggested(page):
    """The answer that a clue asks the player to agree with."""
    threaded = page.locator(".markable[data-state=selected]")
    numbers = threaded.evaluate_all("frames => frames.map(frame => Number(frame.dataset.id))")
    claim = page.locator(".claim").text_content()
    kinds = {"primera vez.": "DN", "a nada.": "NR", " describe ": "PR"}
    kind = next((kind for words, kind in kinds.items() if words in claim), "DO")
    return Label(Kind(kind), tuple(sorted(set(numbers))))


def solve_known_clue(hand):
    game = on_screen(hand.page)
    labels = KEY[hand.page.locator("#story-title").text_content()]
    truth = labels[clue_number(hand.page)]
    if game == "validate":
        if Entities(labels).agree(suggested(hand.page), truth):
            return hand.press("Agree")
        hand.press("Disagree")
    return hand.answer(truth)


def train(hand):
    """Its first answer is wrong, so that the player is also told why."""
    page = hand.page
    on_screen(page)
    hand.pick(2)
    expect(page.locator(".verdict.warn")).to_contain_text("No exactamente")
    hand.press("Continue")
    while (showing := on_screen(page)) != "graduated":
        if showing == "summary":
            page.locator("[data-onward]").click()
        else:
            solve_known_clue(hand)
            hand.press("Continue")


def play_up_to_a_zero(hand):
    """Hidden checks may come first."""
    page = hand.page
    while True:
        showing = on_screen(page)
        if showing not in ("annotate", "validate", "fix"):
            page.locator("[data-onward]").click()
        elif showing == "fix":
            hand.press("Skip")
        elif page.locator("#story-title").text_content() in KEY:
            solve_known_clue(hand)
        elif page.locator(".slot[data-state=target]").count():
            return
        else:
            hand.answer(NEW)


@pytest.fixture
def site(tmp_path):
    """Stanza's list of models is empty, so it neither finds one nor asks for one."""
    (tmp_path / "resources.json").write_text("{}")
    with Site(tmp_path / "site", STANZA_RESOURCES_DIR=str(tmp_path)) as site:
        yield site.start()


def test_a_spanish_player_trains_graduates_and_links_a_zero_with_no_english(site, open_page):
    curator = open_page(url=site.url)
    curator.goto(site.curator_url)
    press(curator, "New project")
    curator.get_by_label("Name", exact=True).fill(PROJECT)
    curator.get_by_label("Language", exact=True).fill("es")
    expect(curator.get_by_label("Propose dropped pronouns")).to_be_checked()
    press(curator, "Create")
    curator.get_by_role("textbox", name="Title").fill(TITLE)
    curator.get_by_label("Text", exact=True).fill(TEXT)
    press(curator, "Import")
    expect(curator.get_by_text("1 document added")).to_be_visible(timeout=IMPORT_MS)
    expect(curator.get_by_text("the multilingual resolver found")).to_be_attached()
    curator.get_by_role("link", name="Overview", exact=True).click()
    invitation = curator.get_by_label("Invitation link").input_value()

    page = open_page(url=site.url, locale="es-ES")
    texts, hand = listen_to(page), SpanishMouse(page)
    page.goto(invitation)
    press(page, "Empezar a jugar")
    train(hand)
    expect(page.get_by_role("heading", name="¡El caso es tuyo!")).to_be_visible()
    play_up_to_a_zero(hand)
    expect(page.locator("#panel h2")).to_contain_text("¿Quién o qué es ___ ")
    zero, marta = clue_number(page), numbers_shown(page)[0]
    with page.expect_response("**/answer/"):
        hand.answer(old(marta))

    links = site.shell(
        "import json; from django.db.models import F;"
        "print(json.dumps(list(Judgment.objects.filter("
        f"markable__document__title={TITLE!r}, markable__start=F('markable__end'))"
        ".values_list('markable__number', 'label'))))"
    )
    assert json.loads(links) == [[zero, f"DO:{marta}"]]
    expect(page.locator(f'.markable[data-id="{marta}"]')).to_have_text("Marta")
    assert words_in(*texts) >= {"entrenamiento", "omitido", "idioma"}
    assert not_spanish(texts) == set()

    english = open_page(url=site.url, locale="en-GB")
    texts = listen_to(english)
    english.goto(invitation)
    expect(english.get_by_role("button", name="Start playing")).to_be_visible()
    assert not_spanish(texts) >= {"start", "playing", "language"}
