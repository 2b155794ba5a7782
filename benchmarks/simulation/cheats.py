"""Ways of playing without reading."""

from __future__ import annotations

from random import Random

from anaphora.documents import reading_order
from anaphora.labels import NEW, Label
from games.demo.simulated import AnswerKey, KeyedPlayer, disagreement
from games.demo.sitting import Json, Page, Player, span_of


def _earlier(task: Json, page: Page) -> list[int]:
    here = reading_order(span_of(task["markable"]))
    return [markable for span, markable in sorted(page.ids.items()) if reading_order(span) < here]


def _insist(task: Json, own: Json) -> Json:
    return disagreement(task, own) if task["game"] == "validate" else own


def always_new(task: Json, page: Page) -> Json:
    return _insist(task, {"label": "DN"})


def always_nearest(task: Json, page: Page) -> Json:
    nearest = _earlier(task, page)[-1:]
    return _insist(task, {"label": "DO" if nearest else "DN", "antecedents": nearest})


def always_agree(task: Json, page: Page) -> Json:
    return {"agree": True} if task["game"] == "validate" else {"label": "DN"}


class AtRandom:
    def __init__(self, seed: object) -> None:
        self.random = Random(str(seed))

    def __call__(self, task: Json, page: Page) -> Json:
        if task["game"] == "validate" and self.random.random() < 0.5:
            return {"agree": True}
        nearby = _earlier(task, page)[-10:]
        label = self.random.choice(["DN", "NR", "DO", "PR"] if nearby else ["DN", "NR"])
        antecedents = [self.random.choice(nearby)] if label in ("DO", "PR") else []
        return _insist(task, {"label": label, "antecedents": antecedents})


class RingMember(KeyedPlayer):
    """Those with one seed give the same wrong answers, and avoid the one that pays least."""

    def belief(self, key: AnswerKey, index: int) -> Label:
        random = self.dice(key, index)
        mistakes = [key.plausible_mistake(index, random) for _ in range(10)]
        return next((label for label in mistakes if label != NEW), NEW)


class Turncoat:
    """Takes care in training, and only there."""

    def __init__(self, careful: Player, lazy: Player) -> None:
        self.careful, self.lazy = careful, lazy

    def __call__(self, task: Json, page: Page) -> Json:
        return (self.careful if page.is_training else self.lazy)(task, page)
