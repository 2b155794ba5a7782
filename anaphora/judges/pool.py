"""The judges as one voice: one calibrated distribution for each markable."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from anaphora.evidence import Distribution
from anaphora.judges.ballots import UNNAMED, Opinion, Opinions, ballot, features, softmax

# The judge whose probabilities are taken as they are, until another is shown to add to them.
RESOLVER = "resolver"
NEGLIGIBLE = 0.001
# A weight that moves by less than this, in log odds, is not worth deciding the documents again.
WOBBLE = 0.1


@dataclass(frozen=True)
class Panel:
    """Judges of which each was shown to add to those before it, and their joint weights."""

    judges: list[str]
    weights: list[float]


@dataclass(frozen=True)
class Pool:
    # The best first. Each markable goes to the first whose judges have all judged it.
    panels: list[Panel] = field(default_factory=list)

    @property
    def heard(self) -> set[str]:
        """The judges besides the resolver that have any say."""
        return {name for panel in self.panels for name in panel.judges} - {RESOLVER}

    def is_much_like(self, other: Pool) -> bool:
        return len(self.panels) == len(other.panels) and all(
            one.judges == two.judges and np.allclose(one.weights, two.weights, 0, WOBBLE)
            for one, two in zip(self.panels, other.panels, strict=True)
        )

    def combine(self, opinions: Opinions) -> list[Distribution]:
        """What is missing from a distribution's total is the chance of some other entity."""
        size = max(map(len, opinions.values()), default=0)
        pooled = list(opinions.get(RESOLVER) or [{} for _ in range(size)])
        judges = {name: Opinion(opinions[name]) for name in {RESOLVER, *self.heard} & {*opinions}}
        by_speakers = defaultdict(list)
        for markable in range(size):
            speakers = frozenset(name for name, judge in judges.items() if judge.answers[markable])
            by_speakers[speakers].append(markable)
        for speakers, markables in by_speakers.items():
            if panel := self.panel_for(speakers):
                seated = [judges[name] for name in panel.judges]
                for markable, distribution in _weighed(markables, seated, panel.weights):
                    pooled[markable] = distribution
        return pooled

    def panel_for(self, speakers: Collection[str]) -> Panel | None:
        """Where the resolver has spoken, a judge is heard only for what it adds to that."""
        for panel in self.panels:
            is_present = all(name in speakers for name in panel.judges)
            if is_present and (RESOLVER in panel.judges) == (RESOLVER in speakers):
                return panel
        return None


def _weighed(
    markables: Sequence[int], panel: Sequence[Opinion], weights: Sequence[float]
) -> Iterator[tuple[int, Distribution]]:
    ballots = [ballot(markable, panel) for markable in markables]
    sizes = np.array([len(labels) for _, labels in ballots])
    chances = iter(softmax(features(ballots, panel) @ np.array(weights), sizes).tolist())
    for markable, labels in ballots:
        yield (
            markable,
            {
                label: chance
                for label, chance in zip(labels.values(), chances, strict=False)
                if chance >= NEGLIGIBLE and label != UNNAMED
            },
        )
