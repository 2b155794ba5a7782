"""What every aggregation method takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from anaphora.aggregation.track_record import Examiner, TrackRecord
from anaphora.documents import Document
from anaphora.evidence import Distribution, Evidence, Player
from anaphora.labels import Kind, Label

# The resolver's key in `Reliability.players`. It is never in `Verdict.without`.
MACHINE: Player = "(resolver)"
AMPLE_PLAYERS = 5
# A refit reads the whole project, so it waits until there is this much more to learn from.
GROWTH_BEFORE_REFIT = 1.1


@dataclass(slots=True)
class Reliability:
    """What a method has learnt about a crowd, as JSON values. Empty means nothing yet."""

    crowd: dict[str, Any] = field(default_factory=dict)
    players: dict[Player, list[float]] = field(default_factory=dict)

    @property
    def machine(self) -> TrackRecord:
        stored = self.crowd.get("machine")
        return TrackRecord(*stored) if stored else TrackRecord.untested()


class Verdict(NamedTuple):
    # None if there is no evidence about the markable. A DO label always points backwards.
    label: Label | None
    confidence: float
    distribution: Distribution
    # Enough players have judged it, and they remain split.
    ambiguous: bool
    # For each player who judged the markable, the label that would win without their judgments of
    # it. None if there would be no evidence left.
    without: dict[Player, Label | None]


SILENCE = Verdict(None, 0.0, {}, False, {})


def ruling(label: Label, players: Iterable[Player]) -> Verdict:
    """The verdict on a markable whose label is not in question."""
    return Verdict(label, 1.0, {label: 1.0}, False, dict.fromkeys(players, label))


def is_split(winning_share: float, players: int) -> bool:
    return players >= AMPLE_PLAYERS and winning_share < 2 / 3


Decide = Callable[[Evidence, Reliability], list[Verdict]]


class Method(Protocol):
    def fit(self, project: Iterable[Evidence]) -> Reliability:
        """Learn the crowd and test the machine. The project is read once, a document at a time."""
        examiner = Examiner()
        reliability = self.learn(examiner.reading(project))
        reliability.crowd["machine"] = list(examiner.record(self.skills(reliability)))
        return reliability

    def learn(self, project: Iterable[Evidence]) -> Reliability:
        """The method's own part of `fit`. It must read every document."""

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        """Label one document quickly. Players whom `reliability` lacks count as average."""

    def follow(self, document: Document) -> Decide:
        """Return a `decide` for one document, which may cache its work between calls.

        Between calls, judgments may change and players may be added to the reliabilities. Nothing
        else may change.
        """
        return self.decide

    def skills(self, reliability: Reliability) -> dict[Player, dict[Kind, float]]:
        """For each player, how often they give the right label when it is of each kind."""
