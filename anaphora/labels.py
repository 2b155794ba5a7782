"""The annotation scheme: what can be said of a markable, and how links close into chains."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Kind(StrEnum):
    DN = "DN"  # discourse-new
    DO = "DO"  # discourse-old
    PR = "PR"  # predicative
    NR = "NR"  # non-referring


class Label(NamedTuple):
    """One interpretation of a markable, written `DN`, `NR`, `DO:7`, `DO:3+7` or `PR:7`.

    Antecedents are sorted. A bare `PR` is allowed, since some corpora name no subject.
    """

    kind: Kind
    antecedents: tuple[int, ...] = ()

    def __str__(self) -> str:
        if not self.antecedents:
            return self.kind.value
        return f"{self.kind.value}:{'+'.join(map(str, self.antecedents))}"

    @property
    def refers(self) -> bool:
        return self.kind in (Kind.DN, Kind.DO)

    @property
    def link(self) -> int | None:
        """The markable whose chain this one joins. A split antecedent starts a chain instead."""
        if self.kind is Kind.DO and len(self.antecedents) == 1:
            return self.antecedents[0]
        return None

    def renumbered(self, numbers: Mapping[int, int] | Sequence[int]) -> Label:
        if not self.antecedents:
            return self
        return Label(self.kind, tuple(sorted({numbers[a] for a in self.antecedents})))


NEW = Label(Kind.DN)
NON_REFERRING = Label(Kind.NR)

_WRITTEN_LABEL = re.compile(r"DN|NR|PR|(PR|DO):\d{1,9}(\+\d{1,9})*", re.ASCII)


def old(*antecedents: int) -> Label:
    return Label(Kind.DO, tuple(sorted(set(antecedents))))


def predicative(subject: int) -> Label:
    return Label(Kind.PR, (subject,))


@lru_cache(maxsize=65_536)
def parse_label(written: str) -> Label:
    if not _WRITTEN_LABEL.fullmatch(written):
        raise ValueError(f"{written!r} is not a label; labels look like DN, NR, DO:7, DO:3+7, PR:7")
    antecedents = {int(number) for number in written[3:].split("+") if number}
    return Label(Kind(written[:2]), tuple(sorted(antecedents)))


def is_possible(label: Label, markable: int, markables: int) -> bool:
    """Whether the markable at this index can have the label: only a predicative points forwards."""
    if not label.antecedents:
        return label.kind is not Kind.DO
    limit = markable if label.kind is Kind.DO else markables
    return label.antecedents[-1] < limit and markable not in label.antecedents


def close_chains(labels: Sequence[Label | None]) -> list[int]:
    """For each markable, the index of the first markable that its links connect it with."""
    first = list(range(len(labels)))

    def root(index: int) -> int:
        while first[index] != index:
            first[index] = first[first[index]]
            index = first[index]
        return index

    for index, label in enumerate(labels):
        if label is not None and (antecedent := label.link) is not None:
            earlier, later = sorted((root(index), root(antecedent)))
            first[later] = earlier
    return [root(index) for index in range(len(labels))]


def reached_entities(labels: Sequence[Label | None], chains: Sequence[int]) -> list[int]:
    """For each markable, the entity that a link to it reaches, named by its first markable.

    That is its own chain, except that a description leads on to what it describes. In "Ann is a
    librarian, and she reads", linking "she" to "a librarian" links her to Ann. Only an earlier
    subject is followed, so that no markable is ever explained by its own description.
    """
    reached = list(chains)
    for index, first in enumerate(chains):
        subject = described(labels[first], first)
        reached[index] = first if subject is None else reached[subject]
    return reached


def described(label: Label | None, markable: int) -> int | None:
    """The earlier markable that this one describes, if it does."""
    if label is None or label.kind is not Kind.PR or len(label.antecedents) != 1:
        return None
    return label.antecedents[0] if label.antecedents[0] < markable else None


def meaning(label: Label, chains: Sequence[int]) -> Label:
    """The label by entity: two labels that pick different mentions of one entity are equal."""
    return label.renumbered(chains)


class Entities:
    """Compares interpretations by entity, given one label for each markable of a document."""

    def __init__(self, labels: Sequence[Label | None]) -> None:
        self.labels = labels
        self.chains = close_chains(labels)
        self.reached = reached_entities(labels, self.chains)

    def direct(self, label: Label) -> Label:
        """The same link, but to the subject of any description that it points at."""
        if label.kind is not Kind.DO:
            return label
        return old(*map(self._past_descriptions, label.antecedents))

    def _past_descriptions(self, markable: int) -> int:
        while (subject := described(self.labels[markable], markable)) is not None:
            markable = subject
        return markable

    def sense(self, label: Label) -> Label:
        """Like `meaning`, but a link to a group also equals a link to all of its parts together."""
        label = meaning(label, self.reached)
        if label.link is not None:
            first = self.labels[label.link]
            if first is not None and first.kind is Kind.DO:
                return meaning(first, self.reached)
        return label

    def agree(self, one: Label, other: Label) -> bool:
        """Whether they mean the same by entity. A PR with no subject agrees with any PR."""
        if one == other:
            return True
        if one.kind is not other.kind:
            return False
        return not (one.antecedents and other.antecedents) or self.sense(one) == self.sense(other)
