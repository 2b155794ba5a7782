"""Labelled documents as the networks learn from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from anaphora.documents import Document, Markable
from anaphora.labels import Kind, Label, close_chains, old
from anaphora.resolver.ranker import Option
from anaphora.resolver.words import Words, word_spans

NONE = -1


@dataclass(slots=True)
class Example:
    """A stretch of text. The arrays have a row for each markable."""

    words: Words
    spans: np.ndarray
    heads: np.ndarray  # a token, or NONE
    entities: np.ndarray  # with predicatives in their subject's; NONE for a non-referring one
    options: np.ndarray  # which of `Option` are right
    subjects: np.ndarray  # the row that a predicative describes, or NONE if that is not said
    weights: np.ndarray
    # The first, last and head token of all that the finder should find, where that is known.
    findable: np.ndarray | None = None

    def between(self, start: int, end: int) -> Example:
        """The tokens from `start` to `end` as a text of their own."""
        first, last = np.searchsorted(self.spans[:, 0], [start, end])
        rows = slice(first, last)
        entities, options = self.entities[rows], self.options[rows].copy()
        opening = np.unique(entities, return_index=True)[1]
        options[opening, Option.NEW] |= options[opening, Option.SAME]
        findable = self.findable
        if findable is not None:
            findable = findable[(findable[:, 0] >= start) & (findable[:, 1] < end)] - start
        return Example(
            self.words[start:end],
            self.spans[rows].clip(max=end - 1) - start,
            (self.heads[rows] - start).clip(min=NONE),
            entities,
            options,
            (self.subjects[rows] - first).clip(min=NONE),
            self.weights[rows],
            findable,
        )


def example_of(
    document: Document,
    labels: Sequence[Label | None],
    weights: Sequence[float] | None = None,
    *,
    link_appositions: bool = False,
) -> Example:
    """Nothing is learnt from a markable without a label, except as another's antecedent."""
    count = len(labels)
    options, subjects = np.zeros((count, len(Option)), bool), np.full(count, NONE)
    links: list[Label | None] = [None] * count
    for index, label in enumerate(labels):
        if label is None:
            continue
        options[index, _options(label, link_appositions)] = True
        if len(label.antecedents) == 1 and label.antecedents[0] < index:
            links[index] = old(*label.antecedents)
            if label.kind is Kind.PR:
                subjects[index] = label.antecedents[0]
    entities = np.array(close_chains(links), np.int64)
    entities[options[:, Option.NON_REFERRING]] = NONE
    heads = [Markable(*(m.head or (m.start, m.end))) for m in document.markables]
    has_head = np.array([m.head is not None for m in document.markables], bool)
    return Example(
        Words.of(document),
        word_spans(document, document.markables),
        np.where(has_head, word_spans(document, heads)[:, 0], NONE),
        entities,
        options,
        subjects,
        np.ones(count, np.float32) if weights is None else np.array(weights, np.float32),
    )


def _options(label: Label, link_appositions: bool) -> list[Option]:
    if label.kind is Kind.NR:
        return [Option.NON_REFERRING]
    if label.kind is Kind.PR:
        return [Option.PREDICATE] if link_appositions else [Option.PREDICATE, Option.APPOSITION]
    if label.link is None:  # a split antecedent, too, starts a chain
        return [Option.NEW]
    return [Option.SAME, Option.APPOSITION] if link_appositions else [Option.SAME]


def without_speakers(example: Example) -> Example:
    words = example.words
    return replace(example, words=replace(words, speakers=np.full_like(words.speakers, NONE)))
