"""What has been said about one document's markables. Markables are named by their index."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from anaphora.documents import Document
from anaphora.labels import Entities, Label

Player = int | str
Distribution = dict[Label, float]


class Act(StrEnum):
    ANNOTATE = "annotate"
    AGREE = "agree"
    DISAGREE = "disagree"
    CORRECT = "correct"  # the label a validator gives after disagreeing
    GROUP = "group"  # part of a passage answer, linked to the nearest earlier mention

    @property
    def proposes(self) -> bool:
        """Whether the player chose the label, rather than validating somebody else's."""
        return self not in (Act.AGREE, Act.DISAGREE)


def act_meant(act: Act, label: Label, shown: Label | None, entities: Entities) -> Act:
    """Disagreeing with `shown`, and then naming another mention of its entity, is agreeing."""
    return Act.AGREE if act is Act.CORRECT and shown and entities.agree(label, shown) else act


class View(NamedTuple):
    """What a passage player could link to: the markables from `first` on, and the cast.

    Their DN says "none of these", and nothing about any other earlier markable.
    """

    first: int
    # One markable for each earlier entity that was listed.
    cast: frozenset[int] = frozenset()


class Judgment(NamedTuple):
    markable: int
    player: Player
    act: Act
    label: Label
    # None where the player could read all that came before.
    view: View | None = None


@dataclass(slots=True)
class Evidence:
    document: Document
    # By people only, in the order given.
    judgments: list[Judgment]
    # Labels that are not in question: a gold document's, and curators' rulings.
    known: Mapping[int, Label] = field(default_factory=dict)
    # The resolver's probabilities for each markable, one DO label standing for each entity.
    machine: Sequence[Distribution] | None = None
    # The (markable, player) of each judgment whose player has not earned trust.
    unproven: set[tuple[int, Player]] = field(default_factory=set)
    # The subset of `unproven` whose player is doubted.
    doubted: set[tuple[int, Player]] = field(default_factory=set)

    @property
    def is_gold(self) -> bool:
        """Whether most labels are known, so that they are a fair sample and not a few rulings."""
        return 2 * len(self.known) > len(self.document.markables)

    def by_markable(self) -> list[list[Judgment]]:
        grouped: list[list[Judgment]] = [[] for _ in self.document.markables]
        for judgment in self.judgments:
            grouped[judgment.markable].append(judgment)
        return grouped
