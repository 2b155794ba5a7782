"""A perfect player of the demo, who knows its answers and sees only the page."""

from anaphora.labels import Entities, Kind, Label
from demo.library import stories
from tests.browser.playing import clue_number, numbers_shown, on_screen

KEY = {story.document.name: [m.label for m in story.document.markables] for story in stories()}


def solve_clue(hand):
    page, game = hand.page, on_screen(hand.page)
    if game == "fix":
        return hand.press("Skip")
    labels = KEY[page.locator("#story-title").text_content()]
    # A demo story is short enough to be shown from its start.
    numbers, entities = numbers_shown(page), Entities(labels)
    indices = {number: index for index, number in enumerate(numbers)}
    truth = labels[indices[clue_number(page)]]
    if game == "validate":
        if entities.agree(suggested(page).renumbered(indices), truth):
            return hand.press("Agree")
        hand.press("Disagree")
    return hand.answer(truth.renumbered(numbers), dict(zip(numbers, entities.chains, strict=False)))


def suggested(page):
    threaded = page.locator(".markable[data-state=selected]")
    numbers = threaded.evaluate_all("frames => frames.map(frame => Number(frame.dataset.id))")
    claim = page.locator(".claim").text_content()
    kinds = {"new here": "DN", "nothing.": "NR", "describes": "PR"}
    kind = next((kind for words, kind in kinds.items() if words in claim), "DO")
    return Label(Kind(kind), tuple(sorted(set(numbers))))


def train(hand):
    """Until the graduate's card is showing."""
    while (showing := on_screen(hand.page)) != "graduated":
        if showing == "summary":
            hand.hit(hand.page.locator("[data-onward]"))
        else:
            solve_clue(hand)
            hand.press("Continue")


def solve_story(hand, before_each=lambda clues: None):
    """Until a card is showing. Gives the number of clues."""
    clues = 0
    while on_screen(hand.page) in ("annotate", "validate", "fix"):
        before_each(clues)
        solve_clue(hand)
        clues += 1
    return clues
