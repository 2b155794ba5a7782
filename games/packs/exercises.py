"""A tutorial's bracketed text, as a passage that the group game can show and its solution."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from anaphora.documents import Span
from anaphora.labels import Kind, Label, close_chains
from games.packs.markup import ZERO, read_marked_text

MOST_PHRASES = 200


@dataclass(frozen=True)
class Exercise:
    text: str
    spans: list[Span]
    labels: list[Label]

    def excerpt(self) -> dict[str, Any]:
        """Shaped like the play API's excerpt. It says nothing of the solution."""
        markables = [{"id": i, **span._asdict()} for i, span in enumerate(self.spans)]
        return {"start": 0, "end": len(self.text), "text": self.text, "markables": markables}

    def solution(self) -> dict[str, Any]:
        return passage_answer(dict(enumerate(self.labels)))

    def phrases_named(self, name: str) -> list[int]:
        """Every phrase with the words `name`, or with `name#2` only the second."""
        match = re.fullmatch(r"(.*?)(?:#([1-9]\d{0,3}))?", name, re.DOTALL)
        assert match
        wordings = (self.text[start:end] or ZERO for start, end in self.spans)
        found = [phrase for phrase, words in enumerate(wordings) if words == match[1]]
        return found[int(match[2]) - 1 :][:1] if match[2] else found


def read_exercise(marked: str) -> Exercise:
    """Raises ValueError with a message for the tutorial's author."""
    if "*" in marked:
        raise ValueError("an asterisk cannot be used here")
    document = read_marked_text("\n".join(map(str.strip, marked.splitlines())), MOST_PHRASES)
    spans = [Span(markable.start, markable.end) for markable in document.markables]
    labels = [markable.label for markable in document.markables if markable.label]
    return Exercise(document.text, spans, labels)


def step_text(step: dict[str, Any]) -> str:
    return f"{step['earlier']}\n\n{step['text']}" if "earlier" in step else step["text"]


def passage_answer(labels: Mapping[int, Label]) -> dict[str, Any]:
    """Labels by markable id, in reading order, as the answer that the group game starts from.

    Markables that are left out stay loose, and links to them are dropped.
    """
    ids = list(labels)
    index = {markable: position for position, markable in enumerate(ids)}
    known = {
        markable: Label(label.kind, tuple(a for a in label.antecedents if a in index))
        for markable, label in labels.items()
    }
    chains = close_chains(
        [known[m].renumbered(index) if labels[m].link is not None else None for m in ids]
    )
    entities: dict[int, dict[str, list[int]]] = defaultdict(lambda: {"markables": []})
    predicative, non_referring = [], []
    for (markable, label), chain in zip(known.items(), chains, strict=True):
        if label.kind is Kind.NR:
            non_referring.append(markable)
        elif label.kind is Kind.PR:
            predicative.append({"markable": markable, "of": next(iter(label.antecedents), None)})
        else:
            entities[chain]["markables"].append(markable)
            if len(label.antecedents) > 1:
                entities[chain]["parts"] = list(label.antecedents)
    return {
        "entities": list(entities.values()),
        "predicative": predicative,
        "non_referring": non_referring,
    }
