"""Plays the group game and its tutorial as a person would."""

from playwright.sync_api import expect

from games.packs.exercises import read_exercise
from games.tutorial.content import tutorial_of
from games.tutorial.screening import screening_passage
from tests.browser import playing


class Keyboard(playing.Keyboard):
    SHORTCUTS = {
        **{
            "Next": "n",
            "Done": "n",
            "Back": "p",
            "Refers to nothing": "x",
            "Describes": "d",
            "Several": "g",
        },
        **{"Undo": "z", "Redo": "y", "The rest stand alone": "a", "Hand in": "h"},
        **{"Met before?": "c", "Put this thread down": "Escape", "Guide": "?"},
    }


class Finger(playing.Finger):
    def press_chip(self, name):
        self.hit(self.page.locator(".group-offers").get_by_role("button", name=name))


def held(page):
    """The first phrase of the thread in hand, or None."""
    ids = page.locator(".markable[data-state=target]").evaluate_all(
        "frames => frames.map(frame => Number(frame.dataset.id))"
    )
    return ids[0] if ids else None


def solve(hand, answer):
    """Settles the passage on screen as `answer` does, phrase by phrase."""
    page = hand.page
    expect(page.locator(".group-panel")).to_be_visible()
    entities = {entity["markables"][0]: entity for entity in answer["entities"]}
    subjects = {item["markable"]: item["of"] for item in answer["predicative"]}
    waiting = {*subjects, *answer["non_referring"]}
    waiting |= {first for first, entity in entities.items() if entity != {"markables": [first]}}

    def is_open():
        return page.locator(".group-panel").count() > 0

    while waiting:
        first = held(page)
        waiting.discard(first)
        if first in answer["non_referring"]:
            hand.press("Refers to nothing")
        elif first in subjects:
            hand.press("Describes")
            hand.pick(subjects[first])
        else:
            if parts := entities[first].get("parts"):
                hand.press("Several")
                for part in parts:
                    hand.pick(part)
                if is_open():
                    hand.press("Done")
            for mention in entities[first]["markables"][1:]:
                hand.pick(mention)
            if waiting:
                hand.press("Next")
    if is_open() and held(page) is not None:
        hand.press("The rest stand alone")


def take_steps(hand, project):
    for step in tutorial_of(project)["steps"]:
        expect(hand.page.locator("#title")).to_have_text(step["title"])
        if "given" in step:
            hand.pick(1)
            hand.pick(2)
        elif "earlier" in step:
            hand.pick(0)
            hand.press("Next")
            hand.pick(1)
        else:
            solve(hand, read_exercise(step["text"]).solution())
        hand.press("Continue")


def take_screening(hand, project, attempt=0, is_right=True):
    passage = screening_passage(project, attempt)
    expect(hand.page.locator("#title")).to_have_text(passage["title"])
    if is_right:
        solve(hand, read_exercise(passage["text"]).solution())
    else:
        hand.press("The rest stand alone")
    hand.press("Hand in")
    expect(hand.page.locator("#verdict")).to_contain_text("You passed" if is_right else "Not quite")
