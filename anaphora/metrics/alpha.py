"""Krippendorff's α, on labels and on chains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from anaphora.metrics.tally import Summable

# One annotator's entity for each markable. Entities' names mean nothing between annotators.
Grouping = Mapping[int, Hashable]
_ALONE = "alone"


@dataclass(frozen=True)
class Alpha(Summable):
    # The values that another annotator's value can be compared with.
    values: int = 0
    # Each value's mean distance from the others given to its markable, summed.
    disagreement: float = 0
    # How often each value occurs that means the same in every document.
    categories: Counter[Hashable] = field(default_factory=Counter)
    # One minus the distance, over all ordered pairs of a document's other values.
    likeness: float = 0

    @property
    def value(self) -> float | None:
        """1 is full agreement and 0 is chance. None without two values that differ."""
        alike = self.likeness + sum(count**2 for count in self.categories.values())
        unlike = self.values**2 - alike
        return 1 - (self.values - 1) * self.disagreement / unlike if unlike > 1e-9 else None


def nominal_alpha(units: Iterable[Sequence[Hashable]], general: Container[Hashable]) -> Alpha:
    """From the values given to each markable. Only `general` ones recur in other documents."""
    totals: Counter[Hashable] = Counter()
    disagreement = 0.0
    for unit in units:
        if (size := len(unit)) > 1:
            counts = Counter(unit)
            totals.update(counts)
            disagreement += (size**2 - sum(count**2 for count in counts.values())) / (size - 1)
    categories = Counter({value: count for value, count in totals.items() if value in general})
    likeness = sum(count**2 for value, count in totals.items() if value not in general)
    return Alpha(totals.total(), disagreement, categories, likeness)


def chain_alpha(groupings: Sequence[Grouping]) -> Alpha:
    """Over the markables that every annotator grouped.

    A markable's value is the set of the others in its chain, and two values are their Jaccard
    distance apart.
    """
    if len(groupings) < 2:
        return Alpha()
    markables = set(groupings[0]).intersection(*groupings[1:])
    entities = [[grouping[markable] for markable in markables] for grouping in groupings]
    sizes = [Counter(column) for column in entities]
    disagreement = likeness = 0.0
    for one, other in product(range(len(groupings)), repeat=2):
        for (a, b), shared in Counter(zip(entities[one], entities[other], strict=True)).items():
            size_a, size_b = sizes[one][a], sizes[other][b]
            if size_a == size_b == 1:
                continue
            disagreement += shared * (1 - _jaccard(shared - 1, size_a, size_b))
            if min(size_a, size_b) > 1:
                likeness += _likeness(shared, size_a, size_b)
    alone = sum(list(chains.values()).count(1) for chains in sizes)
    return Alpha(
        len(markables) * len(groupings),
        disagreement / (len(groupings) - 1),
        Counter({_ALONE: alone}),
        likeness,
    )


def _jaccard(common: int, size_a: int, size_b: int) -> float:
    """Of two chains that each lack one member, and then have `common` members in common."""
    return common / (size_a + size_b - 2 - common) if 0 < common < min(size_a, size_b) else 0.0


def _likeness(shared: int, size_a: int, size_b: int) -> float:
    """Summed over every choice of a markable from each of two chains, without listing them."""
    only_a, only_b = size_a - shared, size_b - shared
    choices_by_loss = (only_a * only_b, shared * (1 + only_a + only_b), shared * (shared - 1))
    return sum(
        choices * _jaccard(shared - loss, size_a, size_b)
        for loss, choices in enumerate(choices_by_loss)
    )
