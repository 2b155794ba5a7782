"""The database numbers markables as they were made; an export, in reading order."""

from collections.abc import Sequence

from anaphora.labels import Label, parse_label
from corpus.layout import Layout


class Numbering:
    def __init__(self, layout: Layout, numbers: Sequence[int]) -> None:
        self.layout = layout
        self.positions = {number: position for position, number in enumerate(numbers)}
        # The position of the markable at each of the layout's indices.
        self.live = [self.positions[number] for number in layout.numbers]
        # With no edits and no zero mentions, which is usual, labels go out as they are stored.
        self.is_plain = list(numbers) == layout.numbers == list(range(len(numbers)))

    def as_given(self, stored: str) -> str:
        return stored if self.is_plain else str(parse_label(stored).renumbered(self.positions))

    def as_it_stands(self, stored: str, index: int) -> Label | None:
        """The label of the layout's markable `index` after edits; None if they voided it."""
        label = self.layout.read(stored, index)
        return label if label is None or self.is_plain else label.renumbered(self.live)

    def distribution(self, stored: dict[str, float], index: int) -> dict[str, float]:
        if self.is_plain:
            return stored
        standing: dict[str, float] = {}
        for option, probability in stored.items():
            if label := self.as_it_stands(option, index):
                standing[str(label)] = min(1.0, standing.get(str(label), 0) + probability)
        return standing
