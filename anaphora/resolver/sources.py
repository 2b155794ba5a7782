"""GUM and LitBank as training examples, each taught for what it marks."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from anaphora.documents import Document, Markable
from anaphora.formats.trees import Word, trees_of
from anaphora.labels import Kind
from anaphora.resolver.examples import NONE, Example, example_of, without_speakers
from anaphora.resolver.ranker import Option

# A singleton that follows one of these words closely may be a predicative.
_CUES = {",", "--", "—", "as", "became", "become", "be", "been", "being"}
_CUES |= {"am", "is", "are", "was", "were", "'s", "'m", "'re"}


@dataclass(slots=True)
class _Phrase:
    first: int
    last: int
    head: int
    chain: Hashable
    option: Option
    findable: bool = True


class GumSource:
    """One document, with its markables drawn now by GUM's conventions and now by others'."""

    def __init__(self, document: Document) -> None:
        self.example = example_of(document, [None] * len(document.markables))
        # The trees as one list, with heads as token numbers.
        self.tree: list[Word] = [
            word._replace(head=start + word.head - 1 if word.head else NONE)
            for start, words in zip(document.sentence_starts, trees_of(document) or (), strict=True)
            for word in words
        ]
        places = zip(self.example.spans.tolist(), self.example.heads.tolist(), strict=True)
        self.phrases = [
            _Phrase(first, last, head, m.entity, _option(m), findable=not _is_clause(m))
            for m, ((first, last), head) in zip(document.markables, places, strict=True)
        ]
        self.phrases += self._unmarked_its()
        sentences = self.example.words.sentences
        self.example.findable = np.array(
            [
                (phrase.first, phrase.last, phrase.head)
                for phrase in self.phrases
                if phrase.findable
                and phrase.first <= phrase.head <= phrase.last
                and sentences[phrase.first] == sentences[phrase.last]
            ],
            np.int64,
        ).reshape(-1, 3)

    def __call__(self) -> Example:
        example = self.redrawn()
        return _sometimes_cut(without_speakers(example) if random.random() < 0.3 else example)

    def redrawn(self) -> Example:
        """The whole text as it is, with markables by conventions chosen at random."""
        phrases = self.phrases
        if random.random() < 0.4:
            phrases = phrases + self._relative_pronouns()
        if (draw := random.random()) < 0.25:
            phrases = [self._shortened(phrase) for phrase in phrases]
        elif draw < 0.4:
            phrases = self._over_appositions(phrases)
        return self._example(sorted(phrases, key=lambda phrase: (phrase.first, -phrase.last)))

    def _unmarked_its(self) -> list[_Phrase]:
        """GUM's trees call the "it" of "it rains" a subject, and only its absence gives it away."""
        heads = {phrase.head for phrase in self.phrases}
        return [
            _Phrase(index, index, index, None, Option.NON_REFERRING)
            for index, word in enumerate(self.tree)
            if word.form.lower() == "it" and word.upos == "PRON" and index not in heads
        ]

    def _relative_pronouns(self) -> list[_Phrase]:
        """Other corpora and our own rules mark the "who" of "a girl who sang"."""
        by_head = {phrase.head: phrase for phrase in self.phrases}
        pronouns = []
        for index, word in enumerate(self.tree):
            if word.upos != "PRON" or "PronType=Rel" not in word.feats or index in by_head:
                continue
            clause = word
            while clause.head != NONE and not clause.deprel.endswith(":relcl"):
                clause = self.tree[clause.head]
            if (described := by_head.get(clause.head)) and described.first < index:
                pronouns.append(_Phrase(index, index, index, described.chain, Option.SAME))
        return pronouns

    def _shortened(self, phrase: _Phrase) -> _Phrase:
        """Without its clauses, as ezCoref's rules would mark it."""
        if not phrase.findable:
            return phrase
        for index in range(phrase.head + 1, phrase.last + 1):
            word = self.tree[index]
            while phrase.head < word.head <= phrase.last and not word.deprel.startswith("acl"):
                word = self.tree[word.head]
            if word.deprel.startswith("acl"):
                return replace(phrase, last=index - 1)
        return phrase

    @staticmethod
    def _over_appositions(phrases: list[_Phrase]) -> list[_Phrase]:
        """Phrase Detectives marks "[her father, [Dennis]]"."""
        reach = {
            (phrase.chain, phrase.first - gap): phrase.last
            for phrase in phrases
            if phrase.option is Option.APPOSITION
            for gap in (1, 2)
        }
        return [replace(p, last=reach.get((p.chain, p.last), p.last)) for p in phrases]

    def _example(self, phrases: list[_Phrase]) -> Example:
        count = len(phrases)
        options = np.zeros((count, len(Option)), bool)
        entities, subjects = np.full(count, NONE), np.full(count, NONE)
        latest: dict[Hashable, int] = {}
        for row, phrase in enumerate(phrases):
            option, earlier = phrase.option, latest.get(phrase.chain)
            if option is not Option.NON_REFERRING:
                option = Option.NEW if earlier is None else option
                entities[row] = row if earlier is None else entities[earlier]
                if option in (Option.NEW, Option.SAME):
                    latest[phrase.chain] = row
                else:
                    subjects[row] = earlier
            options[row, option] = True
        # GUM makes some empty "it"s singletons ("it's never below zero"), so either answer will do.
        sizes = Counter(phrase.chain for phrase in phrases)
        options[:, Option.NON_REFERRING] |= np.array(
            [sizes[p.chain] == 1 and self.tree[p.head].form.lower() == "it" for p in phrases], bool
        )
        places = np.array([(p.first, p.last, p.head) for p in phrases], np.int64).reshape(-1, 3)
        return replace(
            self.example,
            spans=places[:, :2],
            heads=places[:, 2],
            verbs=np.full(count, NONE),
            entities=entities,
            options=options,
            subjects=subjects,
            weights=np.ones(count, np.float32),
        )


class LitBankSource:
    """LitBank marks too few phrases to teach the finder, and leaves predicatives as singletons."""

    def __init__(self, document: Document) -> None:
        self.example = example = example_of(document, [m.label for m in document.markables])
        alone = np.bincount(example.entities)[example.entities] == 1
        forms = example.words.forms
        cued = [not _CUES.isdisjoint(forms[max(at - 2, 0) : at]) for at in example.spans[:, 0]]
        example.weights[alone & np.array(cued, bool)] = 0

    def __call__(self) -> Example:
        return _sometimes_cut(self.example)


def _option(markable: Markable) -> Option:
    """SAME stands for any referring markable; the first of its chain becomes NEW."""
    kind = markable.label and markable.label.kind
    if kind is Kind.PR:
        return Option.APPOSITION if markable.extras.get("apposition") else Option.PREDICATE
    return Option.NON_REFERRING if kind is Kind.NR else Option.SAME


def _is_clause(markable: Markable) -> bool:
    return markable.label is None and markable.extras.get("attributes", {}).get("link") == "disc"


def _sometimes_cut(example: Example) -> Example:
    """A passage may begin in the middle of things, with pronouns that are new."""
    if random.random() < 0.7:
        return example
    starts = example.words.sentence_starts()
    passage = example.between(random.choice(starts[: len(starts) // 2 + 1]), len(example.words))
    return passage if len(passage.spans) else example
