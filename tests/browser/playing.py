"""Plays clues on the play page as a person would: by mouse, finger or keyboard."""

import re

from playwright.sync_api import expect

from anaphora.labels import Kind

CHOICES = {
    Kind.DO: "Mentioned before",
    Kind.DN: "New here",
    Kind.NR: "Refers to nothing",
    Kind.PR: "Describes another",
}
DOUBLE_TAP_MS = 450
KEYS = {Kind.DO: "1", Kind.DN: "2", Kind.NR: "3", Kind.PR: "4"}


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


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, name):
        button(self.page, name).click()

    def choose(self, kind):
        self.press(CHOICES[kind])

    def pick(self, number):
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

    def answer(self, label):
        """Gives `label`, whose antecedents are markable numbers."""
        if label.kind is not Kind.DO:
            self.choose(label.kind)
        for place, number in enumerate(label.antecedents):
            if place == 1:
                self.press("Several")
            self.pick(number)
        self.press("Confirm")


class Finger(Mouse):
    def press(self, name):
        if name == "Continue":
            # It comes up where Confirm was, and the page ignores the second half of a double tap.
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        button(self.page, name).tap()

    def pick(self, number):
        self.page.touchscreen.tap(*self.own_point(number))
        if self.page.locator(".text-chooser").is_visible():
            self.page.locator(f'[data-choice="{number}"]').tap()


class Keyboard(Mouse):
    SHORTCUTS = {"Several": "g", "Agree": "y", "Disagree": "n", "Skip": "s", "Take back": "b"}

    def press(self, name):
        expect(button(self.page, name).first).to_be_visible()
        self.page.keyboard.press(self.SHORTCUTS.get(name, "Enter"))

    def choose(self, kind):
        self.page.keyboard.press(KEYS[kind])

    def pick(self, number):
        while (at := self.cursor) != number:
            self.page.keyboard.press("ArrowLeft" if at > number else "ArrowRight")
            assert self.cursor != at, f"The keyboard cannot reach phrase {number}"
        self.page.keyboard.press("Space")

    @property
    def cursor(self):
        return self.page.evaluate("Number(document.querySelector('.is-cursor').dataset.id)")
