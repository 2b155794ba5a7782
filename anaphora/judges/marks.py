"""Whose accuracy is measured, and by which labels."""

from enum import StrEnum
from typing import NamedTuple

# The players together, and a single answer. No judge can have these names.
CROWD, PLAYER = "(crowd)", "(player)"


class Reference(StrEnum):
    GOLD = "gold"
    # People's labels of the markables that were drawn at random.
    AUDIT = "audit"
    # All the labels that people are sure of. These lean to hard cases, where more are asked.
    SETTLED = "settled"


class Mark(NamedTuple):
    who: str
    reference: Reference
    is_right: bool
