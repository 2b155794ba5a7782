"""What a question is worth: the harm to the chains that its present label is expected to do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from anaphora.aggregation.base import Verdict
from anaphora.labels import Entities, Label

# The chance of being wrong, where there is no label yet.
BLANK_DOUBT = 0.5


def stake(moved: int, others: int) -> float:
    """The harm of wrongly joining or parting two groups of mentions, where one link is 1.

    Half is for the label itself. Half is the loss in B³, summed over the mentions, which is the
    harmonic mean of the two sizes.
    """
    return (1 + 2 * moved * others / (moved + others)) / 2


class Stakes:
    def __init__(self, entities: Entities) -> None:
        self._chains, self._sizes = entities.chains, Counter(entities.chains)

    def value(self, markable: int, verdict: Verdict, more_doubt: float = 0.0) -> float:
        """Each rival label's chance times its stake. `more_doubt` goes to unnamed rivals."""
        chain = self._chains[markable]
        # A first mention takes its chain with it. Later ones leave theirs, which holds together.
        moved = self._sizes[chain] if chain == markable else 1
        left = self._sizes[chain] - moved
        unnamed_stake = stake(moved, moved)
        if verdict.label is None:
            return BLANK_DOUBT * unnamed_stake
        # The distribution leaves out the entities that nobody has named, and still adds up to 1.
        scale = verdict.confidence / (verdict.distribution.get(verdict.label) or 1)
        rivals = {x: p * scale for x, p in verdict.distribution.items() if x != verdict.label}
        named = sum(p * stake(moved, max(left, self._size(x))) for x, p in rivals.items())
        unnamed = max(0.0, 1 - verdict.confidence - sum(rivals.values())) + more_doubt
        return named + unnamed * unnamed_stake

    def _size(self, label: Label) -> int:
        return 0 if label.link is None else self._sizes[self._chains[label.link]]


def question_values(verdicts: Sequence[Verdict]) -> list[float]:
    """For each markable of a document. Values can be compared across documents."""
    stakes = Stakes(Entities([verdict.label for verdict in verdicts]))
    return list(map(stakes.value, range(len(verdicts)), verdicts))
