"""Ratios kept as numerator and denominator, so that documents add up before dividing."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from typing import Self


class Summable:
    """For dataclasses that add field by field."""

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + vars(other)[name] for name, own in vars(self).items()})


@dataclass(frozen=True)
class Tally(Summable):
    recalled: float = 0
    in_key: float = 0
    correct: float = 0
    in_response: float = 0

    @classmethod
    def of_sets(cls, key: Set, response: Set) -> Tally:
        shared = len(key & response)
        return cls(shared, len(key), shared, len(response))

    @property
    def recall(self) -> float:
        return self.recalled / self.in_key if self.in_key else 0.0

    @property
    def precision(self) -> float:
        return self.correct / self.in_response if self.in_response else 0.0

    @property
    def f1(self) -> float:
        both = self.recall + self.precision
        return 2 * self.recall * self.precision / both if both else 0.0

    def as_dict(self) -> dict[str, float]:
        return {"recall": self.recall, "precision": self.precision, "f1": self.f1}


@dataclass(frozen=True)
class Mean(Summable):
    total: float = 0
    weight: float = 0

    @property
    def value(self) -> float | None:
        return self.total / self.weight if self.weight else None
