"""Plays clues on the play page as a person would: by mouse, finger or keyboard."""

import re
import time

from playwright.sync_api import expect

from anaphora.labels import Kind

CHOICES = {
    Kind.DN: "New here",
    Kind.NR: "Refers to nothing",
    Kind.PR: "Describes another",
}
DOUBLE_TAP_SECONDS, DOUBLE_KEY_SECONDS = 0.45, 0.27
MOST_STEPS_BACK = 8
KEYS = {Kind.DN: "n", Kind.NR: "x", Kind.PR: "d"}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def frame(page, number):
    return page.locator(f'.markable[data-id="{number}"]').first


def on_screen(page):
    """Waits until the player can act, and names the game or the card that is showing."""
    ready = "#stage:not([hidden]) #panel[data-game]:not([inert]):has(h2)"
    shown = page.locator(f"{ready}, #card[data-card]:not([data-card=loading])")
    return shown.evaluate("element => element.dataset.game ?? element.dataset.card")


def clue_number(page):
    on_screen(page)
    return int(page.locator(".markable[data-state=target]").first.get_attribute("data-id"))


def numbers_shown(page):
    """In reading order, which an edit makes differ from the numbers' own."""
    ids = page.locator("#text .markable").evaluate_all("all => all.map((one) => one.dataset.id)")
    return list(map(int, dict.fromkeys(ids)))


def card_of(page, numbers):
    """The card on the player's board, if they have one in sight for any of these markables."""
    cards = ", ".join(f'#pinboard .pin[data-mentions~="{number}"]' for number in numbers)
    card = page.locator(cards).and_(page.locator("[aria-disabled=false]")).first
    return card if card.is_visible() else None


class Mouse:
    """`moves` counts its clicks, taps or keys."""

    def __init__(self, page):
        self.page, self.moves = page, 0

    def hit(self, control):
        self.moves += 1
        control.click()

    def press(self, name):
        self.hit(button(self.page, name))

    def choose(self, kind):
        self.press(CHOICES[kind])

    def pick(self, number):
        self.moves += 1
        self.page.mouse.click(*self.own_point(number))

    def own_point(self, number):
        """A point on the phrase that is not on another inside it, if there is one."""
        return frame(self.page, number).evaluate(
            """frame => {
                frame.scrollIntoView({block: "center"});
                const own = [...frame.childNodes].find(node => node.data?.trim());
                const words = new Range();
                words.selectNodeContents(own ?? frame);
                const box = [...words.getClientRects()].find(box => box.width > 1);
                return [box.left + box.width / 2, box.top + box.height / 2];
            }"""
        )

    def answer(self, label, chains=None):
        """Gives `label`, whose antecedents are markable numbers.

        With the chain for each number, it picks from the board where it can.
        """
        on_screen(self.page)
        is_group = len(label.antecedents) > 1
        if label.kind is not Kind.DO:
            self.choose(label.kind)
        elif is_group:
            self.press("Several")
        for number in label.antecedents:
            mentions = [n for n, chain in (chains or {}).items() if chain == chains[number]]
            if mentions and (card := card_of(self.page, mentions)):
                self.pick_card(card)
            else:
                self.pick_one_of(mentions, number)
        if is_group:
            self.press("Done")

    def pick_card(self, card):
        self.hit(card)

    def pick_one_of(self, mentions, number):
        self.pick(number)


def pause_after(page, seconds, is_repeated=True):
    """The page ignores the second half of a double tap or key, so a script must be no quicker."""
    if is_repeated:
        time.sleep(max(0, getattr(page, "acted_at", 0) + seconds - time.monotonic()))


class Finger(Mouse):
    def hit(self, control):
        self.tap(control.tap)

    def tap(self, act, *point):
        pause_after(self.page, DOUBLE_TAP_SECONDS)
        act(*point)
        self.page.acted_at = time.monotonic()
        self.moves += 1

    def pick(self, number):
        self.tap(self.page.touchscreen.tap, *self.own_point(number))
        if self.page.locator(".text-chooser").is_visible():
            self.hit(self.page.locator(f'[data-choice="{number}"]'))


class Keyboard(Mouse):
    SHORTCUTS = {"Several": "g", "Agree": "y", "Disagree": "n", "Skip": "s", "Take back": "b"}

    def type(self, key):
        is_repeated = key == getattr(self.page, "last_key", None) and "Arrow" not in key
        pause_after(self.page, DOUBLE_KEY_SECONDS, is_repeated)
        self.page.keyboard.press(key)
        self.page.acted_at, self.page.last_key = time.monotonic(), key
        self.moves += 1

    def press(self, name):
        expect(button(self.page, name).first).to_be_visible()
        self.type(self.SHORTCUTS.get(name, "Enter"))

    def choose(self, kind):
        self.type(KEYS[kind])

    def pick(self, number):
        place = numbers_shown(self.page).index
        while (at := self.cursor) != number:
            self.type("ArrowLeft" if place(at) > place(number) else "ArrowRight")
            assert self.cursor != at, f"The keyboard cannot reach phrase {number}"
        self.type("Space")

    def pick_one_of(self, mentions, number):
        """By its letter, where some mention of the entity can get one."""
        frames = self.page.locator(", ".join(f'[data-id="{n}"]' for n in mentions or [number]))
        lettered = frames.and_(self.page.locator("[data-letter]"))
        place = numbers_shown(self.page).index
        is_earlier = mentions and place(number) < place(clue_number(self.page))
        if not (
            is_earlier and frames.and_(self.page.locator(".markable:not([data-badge])")).count()
        ):
            return self.pick(number)
        for _ in range(MOST_STEPS_BACK):
            if lettered.count():
                return self.type(lettered.first.get_attribute("data-letter").lower())
            self.type("Backspace")
        return self.pick(number)

    def pick_card(self, card):
        if digit := card.get_attribute("aria-keyshortcuts"):
            self.type(digit)
        else:
            mentions = list(map(int, card.get_attribute("data-mentions").split()))
            self.pick_one_of(mentions, mentions[0])

    @property
    def cursor(self):
        return self.page.evaluate("Number(document.querySelector('.is-cursor').dataset.id)")
