"""The interpretation that a hidden check asks the player to validate."""

from random import Random

from anaphora.labels import NEW, Kind, Label, old
from anaphora.naming import by_name
from corpus.layout import Layout

# How many markables back a plausible wrong antecedent may be.
TEMPTING_DISTANCE = 12
# Gold links to the nearest mention, but players mostly pick the name on a card of their board.
NAMED_SHARE = 0.75


def label_to_check(layout: Layout, index: int, chance: Random) -> Label:
    """The gold half of the time, and otherwise a mistake that a player might make."""
    label = _gold_or_mistake(layout, index, chance)
    is_named = label.antecedents and chance.random() < NAMED_SHARE
    return by_name(layout.document, layout.gold, label, index) if is_named else label


def _gold_or_mistake(layout: Layout, index: int, chance: Random) -> Label:
    entities = layout.gold
    gold = entities.labels[index] or NEW
    # No player gives a PR without a subject, so showing one would mark the task as gold.
    can_be_shown = gold.kind is not Kind.PR or len(gold.antecedents) == 1
    if can_be_shown and chance.random() < 0.5:
        return gold
    earlier = [
        old(other)
        for other in range(max(0, index - TEMPTING_DISTANCE), index)
        if (label := entities.labels[other]) is not None
        and label.refers
        and not entities.agree(old(other), gold)
    ]
    head = layout.head_word(index)
    lookalikes = [label for label in earlier if layout.head_word(label.antecedents[0]) == head]
    mistakes = [*(lookalikes or earlier)[-2:], *([] if gold == NEW else [NEW, NEW])]
    return chance.choice(mistakes) if mistakes else gold
