"""Simulated players, who answer from a key and make mistakes at a set rate."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random

from anaphora.documents import Document, Span
from anaphora.labels import NEW, NON_REFERRING, Entities, Kind, Label, old, predicative
from anaphora.naming import by_name
from demo.sitting import Json, Page, span_of

# How far back a mistaken link reaches, in markables.
_REACH = 8


class AnswerKey:
    """A labelled document, as a reader who understood it would remember it."""

    def __init__(self, document: Document) -> None:
        self.name = document.name
        self.text = document.text
        self.spans = [Span(markable.start, markable.end) for markable in document.markables]
        self.indices = {span: index for index, span in reversed(list(enumerate(self.spans)))}
        self.labels = [markable.label or NEW for markable in document.markables]
        entities = Entities(self.labels)
        self.chains, self.same = entities.chains, entities.agree
        self.by_name = partial(by_name, document, entities)

    def plausible_mistake(self, index: int, random: Random) -> Label:
        """Mostly a missed link or a link to the wrong neighbour, as with people."""
        nearby = [i for i in range(max(0, index - _REACH), index) if self.labels[i].refers]
        choices = [NEW] * 4 + [NON_REFERRING, *map(old, nearby), *map(predicative, nearby[-1:])]
        return random.choice([c for c in choices if not self.same(c, self.labels[index])])


def disagreement(task: Json, own: Json) -> Json:
    """The answer to a validation by one whose own answer is `own`, which may prove the same."""
    shown = task["interpretation"]
    ids = {antecedent["id"] for antecedent in shown["antecedents"]}
    is_same = own["label"] == shown["label"] and set(own.get("antecedents", ())) == ids
    return {"agree": True} if is_same else {"agree": False, **own}


class KeyedPlayer:
    """Holds one belief about each markable, whichever game asks about it."""

    def __init__(self, keys: Sequence[AnswerKey], accuracy: float, seed: object) -> None:
        self.keys = keys
        self.accuracy = accuracy
        self.seed = seed

    def __call__(self, task: Json, page: Page) -> Json:
        key = next((key for key in self.keys if key.text.startswith(page.text, page.start)), None)
        if key is None:
            return {"skip": True}
        if task["game"] == "group":
            return self._group(task, page, key)
        index = key.indices.get(span_of(task["markable"]))
        if task["game"] == "fix":
            return self._mend(span_of(task["markable"]), key)
        if index is None:
            return {"skip": True}
        if task["game"] == "annotate":
            return self._point(self.belief(key, index), index, page, key)
        shown = task["interpretation"]
        antecedents = [key.indices.get(span_of(each)) for each in shown["antecedents"]]
        known = sorted(antecedent for antecedent in antecedents if antecedent is not None)
        if self.accepts(key, index, Label(Kind(shown["label"]), tuple(known))):
            return {"agree": True}
        own = self._point(self.belief(key, index), index, page, key)
        return disagreement(task, own)

    def belief(self, key: AnswerKey, index: int) -> Label:
        random = self.dice(key, index)
        if random.random() < self.accuracy:
            return key.labels[index]
        return key.plausible_mistake(index, random)

    def accepts(self, key: AnswerKey, index: int, shown: Label) -> bool:
        return key.same(shown, self.belief(key, index))

    def dice(self, key: AnswerKey, index: int) -> Random:
        return Random(f"{self.seed} {key.name} {index}")

    def _mend(self, shown: Span, key: AnswerKey) -> Json:
        if shown in key.indices:
            return {"fix": "keep"}
        shorter = [span for span in key.spans if span.start == shown.start and span.end < shown.end]
        return {"fix": "move", **shorter[0]._asdict()} if shorter else {"skip": True}

    def _point(self, label: Label, index: int, page: Page, key: AnswerKey) -> Json:
        if label.kind is Kind.PR and not label.antecedents:
            label = predicative(index - 1) if index else NEW
        spans = [key.spans[antecedent] for antecedent in label.antecedents]
        for span in spans:
            page.scroll_to(span.start)
        # An edit may have taken the antecedent away since the key was written.
        if any(span not in page.ids or span == key.spans[index] for span in spans):
            return {"label": "DN"}
        return {"label": label.kind.value, "antecedents": [page.ids[span] for span in spans]}

    def _group(self, task: Json, page: Page, key: AnswerKey) -> Json:
        # Each entity is filed under the key's chain for it, and is shown by one of its markables.
        entities: dict[int, Json] = {}
        shown_by: dict[int, int] = {}
        for member in task["cast"]:
            if (index := key.indices.get(span_of(member))) is not None:
                entities.setdefault(key.chains[index], {"markables": [], "cast": member["id"]})
                shown_by.setdefault(key.chains[index], member["id"])

        answer: Json = {"entities": [], "predicative": [], "non_referring": []}
        for markable in task["markables"]:
            index = key.indices.get(page.spans[markable])
            label = NEW if index is None else self.belief(key, index)
            chains = [key.chains[antecedent] for antecedent in label.antecedents]
            parts = [shown_by[chain] for chain in dict.fromkeys(chains) if chain in shown_by]
            if label.kind is Kind.NR:
                answer["non_referring"].append(markable)
            elif label.kind is Kind.PR and parts:
                answer["predicative"].append({"markable": markable, "of": parts[0]})
            elif label.link is not None and chains[0] in entities:
                entities[chains[0]]["markables"].append(markable)
            else:
                entity = {"markables": [markable], **({"parts": parts} if len(parts) > 1 else {})}
                answer["entities"].append(entity)
                if index is not None and key.chains[index] not in entities:
                    entities[key.chains[index]] = entity
                    shown_by[key.chains[index]] = markable
        answer["entities"] += [e for e in entities.values() if "cast" in e and e["markables"]]
        return answer
