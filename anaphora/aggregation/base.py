"""What every aggregation method takes and gives."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from anaphora.evidence import Distribution, Evidence, Player
from anaphora.labels import Label


@dataclass(slots=True)
class Reliability:
    """What a method has learnt about a crowd, as JSON values. Empty means nothing yet."""

    crowd: dict[str, Any] = field(default_factory=dict)
    players: dict[Player, list[float]] = field(default_factory=dict)


class Verdict(NamedTuple):
    # None where nothing speaks about the markable. A DO label points backwards.
    label: Label | None
    confidence: float
    distribution: Distribution
    # The evidence is ample, and it stays split.
    ambiguous: bool
    # For each player who judged the markable, the label that wins when their judgments of it are
    # left out; None where nothing else speaks.
    without: dict[Player, Label | None]


class Method(Protocol):
    def fit(self, project: Iterable[Evidence]) -> Reliability:
        """Learn the crowd from a whole project, which is read once and need not fit in memory."""

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        """Label one document quickly. Players whom `reliability` lacks count as average."""
