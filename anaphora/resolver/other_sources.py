"""Corpora in other languages as training examples, each taught for what it marks."""

from __future__ import annotations

import random
from dataclasses import replace

import numpy as np

from anaphora.detection.dropped import add_zeros
from anaphora.detection.rules import markables_from_trees
from anaphora.documents import Document, Markable
from anaphora.formats.trees import trees_of
from anaphora.labels import NEW
from anaphora.resolver.examples import NONE, Example, example_of, findable_in
from anaphora.resolver.ranker import Option
from anaphora.resolver.words import word_spans

# A phrase with no more letters than this is taken for a pronoun, and so for no predicative.
LONGEST_PRONOUN = 5
# The share of a corpus's tokens that begin a markable, if it marks every noun phrase.
FULLY_MARKED = 0.2


class CorpusSource:
    """One document of a corpus that gives chains, and perhaps trees.

    `marks_everything` lets it teach the finder without trees. `marks_every_chain` says that a
    noun phrase which it leaves out is a singleton. `marks_zeros` also holds for a language that
    drops no pronouns.
    """

    def __init__(
        self,
        document: Document,
        *,
        marks_predicatives: bool = False,
        marks_everything: bool = False,
        marks_every_chain: bool = False,
        marks_zeros: bool = False,
    ) -> None:
        example = example_of(document, [markable.label for markable in document.markables])
        if not marks_predicatives:
            _allow_predicatives(example)
        example.marks_zeros = marks_zeros
        self.example = self.filled_in = example
        if marks_everything:
            example.findable = findable_in(example)
        elif trees := trees_of(document):
            parsed = markables_from_trees(document.tokens, trees)
            example.findable = _findable(document, example, parsed)
            if marks_every_chain:
                self.filled_in = _with_singletons(document, example, parsed)

    def __call__(self) -> Example:
        return self.filled_in if random.random() < 0.35 else self.example


def sometimes_thinned(example: Example) -> Example:
    """Without most singletons, so that the marking, not the language, tells what to expect."""
    if len(example.spans) < FULLY_MARKED * len(example.words) or random.random() > 0.12:
        return example
    sizes = np.bincount(example.entities - NONE)[example.entities - NONE]
    is_linked = (sizes > 1) & (example.entities != NONE)
    return example.keeping(is_linked | (np.random.random(len(sizes)) < random.uniform(0, 0.4)))


def _allow_predicatives(example: Example) -> None:
    """Such a corpus links "a baker" to "Bo" in "Bo is a baker", and does not say how."""
    seen = set()
    for row, (first, last) in enumerate(example.spans.tolist()):
        place = example.words.sentences[first], example.entities[row]
        letters = sum(map(len, example.words.forms[first : last + 1]))
        if place in seen and letters > LONGEST_PRONOUN and example.options[row, Option.SAME]:
            example.options[row, [Option.PREDICATE, Option.APPOSITION]] = True
        seen.add(place)


def _heads(document: Document, markables: list[Markable]) -> list[int]:
    heads = [Markable(*(m.head or (m.start, m.end))) for m in markables]
    return list(word_spans(document, heads)[:, 0])


def _findable(document: Document, example: Example, parsed: list[Markable]) -> np.ndarray:
    """The trees say which words head a phrase, and the corpus where some of those phrases end."""
    heads = set(_heads(document, parsed))
    marked = [row for row in findable_in(example).tolist() if row[2] in heads]
    unmarked = heads.difference(head for _, _, head in marked)
    return np.array(marked + [(NONE, NONE, head) for head in unmarked], np.int64).reshape(-1, 3)


def _with_singletons(document: Document, example: Example, parsed: list[Markable]) -> Example:
    taken = set(example.heads.tolist())
    added = [
        # A lone word may be a pronoun or part of a name, which the corpus has passed over.
        replace(
            markable, label=NEW if " " in document.text[markable.start : markable.end] else None
        )
        for markable, head in zip(parsed, _heads(document, parsed), strict=True)
        if head not in taken
    ]
    filled = replace(document)
    add_zeros(filled, added)
    labels = [markable.label for markable in filled.markables]
    result = example_of(filled, labels)
    return replace(result, findable=example.findable, marks_zeros=example.marks_zeros)
