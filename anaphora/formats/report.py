"""What an export could not hold, and how often."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum


class Loss(StrEnum):
    UNJUDGED = "markables that nobody has judged"
    MACHINE = "labels that only the machine has given"
    NON_REFERRING = "non-referring markables"
    PREDICATIVE = "predicative markables"
    SUBJECT = "links from a predicative to what it describes"
    CHAIN = "places of predicative and non-referring markables in the source's chains"
    SPLIT = "split antecedents"
    BRIDGE = "bridging links"
    SIDE_COLUMNS = "cells of CoNLL-UA's bridging, discourse deixis and semantic columns"
    ZERO = "zero mentions"
    DISCONTINUOUS = "discontinuous mentions"
    CROSSING = "mentions that cross another"
    TREE = "dependency trees"
    JUDGMENT = "single judgments"
    VALIDATION = "validations"
    UNCOUNTED = "judgments taken back, given in training or given by excluded players"
    HISTORY = "edits and rulings"


class Caveat(StrEnum):
    ANTECEDENT = "unjudged markables are in a chain only because a judged one points at them"
    MACHINE = "labels are the machine's alone"
    PROVISIONAL = "labels are provisional"
    SIMULATED = "documents were judged by simulated players"


@dataclass(slots=True)
class Report:
    documents: int = 0
    left_out: Counter[Loss] = field(default_factory=Counter)
    caveats: Counter[Caveat] = field(default_factory=Counter)

    def lose(self, loss: Loss, count: int = 1) -> None:
        if count:
            self.left_out[loss] += count

    def warn(self, caveat: Caveat, count: int = 1) -> None:
        if count:
            self.caveats[caveat] += count

    def lines(self) -> list[str]:
        return [
            *(f"Left out: {count:,} {loss}" for loss, count in self.left_out.most_common()),
            *(f"Note: {count:,} {caveat}" for caveat, count in self.caveats.most_common()),
        ]
