"""Labelled documents as the networks learn from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from anaphora.documents import Document, Markable
from anaphora.labels import Kind, Label, close_chains, old
from anaphora.resolver.ranker import Option
from anaphora.resolver.words import Words, verbs_of_zeros, word_spans

NONE = -1


@dataclass(slots=True)
class Example:
    """A stretch of text. The arrays have a row for each markable."""

    words: Words
    spans: np.ndarray
    heads: np.ndarray  # a token, or NONE
    verbs: np.ndarray  # the token that stands for a zero, or NONE
    entities: np.ndarray  # with predicatives in their subject's; NONE for a non-referring one
    options: np.ndarray  # which of `Option` are right
    subjects: np.ndarray  # the row that a predicative describes, or NONE if that is not said
    weights: np.ndarray
    # The first, last and head token of all that the finder should find, where that is known.
    # Either the head or both ends may be NONE.
    findable: np.ndarray | None = None
    # Whether a verb with no zero is known to have none.
    marks_zeros: bool = False

    def between(self, start: int, end: int) -> Example:
        """The tokens from `start` to `end` as a text of their own."""
        first, last = np.searchsorted(self.spans[:, 0], [start, end])
        rows = slice(first, last)
        entities, options = self.entities[rows], self.options[rows].copy()
        opening = np.unique(entities, return_index=True)[1]
        options[opening, Option.NEW] |= options[opening, Option.SAME]
        findable = self.findable
        if findable is not None:
            within = (findable == NONE) | ((findable >= start) & (findable < end))
            findable = (findable[within.all(1)] - start).clip(min=NONE)
        return Example(
            self.words[start:end],
            self.spans[rows].clip(max=end - 1) - start,
            (self.heads[rows] - start).clip(min=NONE),
            (self.verbs[rows] - start).clip(min=NONE),
            entities,
            options,
            (self.subjects[rows] - first).clip(min=NONE),
            self.weights[rows],
            findable,
            self.marks_zeros,
        )

    def keeping(self, kept: np.ndarray) -> Example:
        """With only these markables to rank."""
        rows = np.append(np.where(kept, np.cumsum(kept) - 1, NONE), NONE)
        columns = ("spans", "heads", "verbs", "entities", "options", "weights")
        fewer = {name: getattr(self, name)[kept] for name in columns}
        return replace(self, subjects=rows[self.subjects[kept]], **fewer)


def findable_in(example: Example) -> np.ndarray:
    """Its own markables, less those that the finder cannot give."""
    (firsts, lasts), heads, sentences = example.spans.T, example.heads, example.words.sentences
    heads = np.where((heads >= firsts) & (heads <= lasts), heads, NONE)
    possible = (example.verbs == NONE) & (sentences[firsts] == sentences[lasts])
    return np.column_stack([firsts, lasts, heads])[possible]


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
    has_head = np.array([m.head is not None and not m.is_zero for m in document.markables], bool)
    return Example(
        Words.of(document),
        word_spans(document, document.markables),
        np.where(has_head, word_spans(document, heads)[:, 0], NONE),
        verbs_of_zeros(document),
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
