"""Makes a machine confidently wrong, to see whether the audit notices."""

from __future__ import annotations

import random

from anaphora.aggregation.voices import machine_guess
from anaphora.evidence import Evidence
from anaphora.labels import NEW, Entities, old

SURE = 0.99
REACH = 10


def spoil_machine(evidence: Evidence, share: float) -> None:
    """On this share of the markables, the machine becomes sure of a label that it did not give."""
    dice, machine = random.Random(evidence.document.name), list(evidence.machine or ())
    guesses = [machine_guess(evidence, markable) for markable in range(len(machine))]
    entities = Entities(guesses)
    for markable, guess in enumerate(guesses):
        labels = [NEW] * REACH + [old(a) for a in range(max(0, markable - REACH), markable)]
        others = [label for label in labels if guess and not entities.agree(label, guess)]
        if others and dice.random() < share:
            machine[markable] = {dice.choice(others): SURE}
    evidence.machine = machine
