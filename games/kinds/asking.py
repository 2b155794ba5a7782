"""What the router tells a game, and the questions that it gets back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from anaphora.documents import Span
from anaphora.evidence import Judgment, Player
from anaphora.labels import Entities, Label
from corpus.layout import Layout


class AnswersNeeded(NamedTuple):
    """Players' own labels for a markable or, with a `label`, their verdicts on that one."""

    answers: int
    label: Label | None = None
    is_hard: bool = False


class OpenMarkable(NamedTuple):
    layout: Layout
    at: int  # its index
    judgments: Sequence[Judgment]
    entities: Entities
    # Passage players called it new, but could not see the earlier text that it may point at.
    is_doubtful_join: bool
    # A passage that is being asked will give it players' own labels, so no clue need ask for them.
    is_left_to_passage: bool


class OpenPassage(NamedTuple):
    layout: Layout
    number: int
    markables: range
    # For each markable of the document.
    judgments: Sequence[Sequence[Judgment]]
    players_needed: int


class PlannedQuestion(NamedTuple):
    """The fields of a `Question`. The router also bars those who have skipped its subject."""

    game: str
    subject: int
    label: str
    span: Span
    needed: int
    barred: set[Player]
    is_hard: bool = False
    brief: dict[str, Any] | None = None
    # What an answer is worth. The router sets it on the questions that a policy asks for.
    value: float = 0.5


class QueuedQuestion(NamedTuple):
    """A `Question` as dealing reads it."""

    pk: int
    game: str
    subject: int
    label: str
    start: int
    end: int
    is_hard: bool
    brief: dict[str, Any] | None
    value: float


def clue_span(layout: Layout, index: int) -> Span:
    """A clue, which is a task about one markable, covers only that markable's first character."""
    return Span(layout.starts[index], layout.starts[index] + 1)
