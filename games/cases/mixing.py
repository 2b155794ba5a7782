"""Mixes easy and hard clues. It goes by wording alone, so the choice reveals nobody's label."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from random import Random

from anaphora.pronouns import is_pronoun
from corpus.layout import Layout
from games.cases.picking import STRONG_RATING


class Level(IntEnum):
    # Its head word is new to the text, so it is most often new itself.
    FRESH = 0
    # Its head word has been used before.
    ECHO = 1
    # A pronoun that has just been used, and probably means the same again.
    RUNNING = 2
    # Any other pronoun.
    TURNING = 3


# How many of ten clues are at each level, for a beginner, a regular and an expert.
MIXES = ((3, 2, 4, 1), (3, 1, 3, 3), (2, 1, 2, 5))
WEAK_RATING = 0.7
# In markables: how far a head word is looked for, and how lately a running pronoun was used.
ECHO_REACH, RUNNING_REACH = 200, 6
# A case is made up to this many clues with fresh phrases, and no further.
FEWEST_CLUES = 6
# A fresh phrase is likelier to be chosen for each time that it comes back, so that the main cast is
# on the board, by name, before its pronouns are asked about.
RETURNING_BONUS, MOST_RETURNS = 0.35, 3


def skill_of(rating: float | None, has_solved_a_story: bool) -> int:
    """Which of the mixes a player gets."""
    if rating is not None and rating < WEAK_RATING:
        return 0
    return has_solved_a_story + ((rating or 0) >= STRONG_RATING)


def level_of(layout: Layout, index: int) -> Level:
    head = layout.head_word(index)
    is_zero = layout.document.markables[index].is_zero
    if is_zero or is_pronoun(layout.words_at(index), layout.document.language):
        is_running = _uses(layout, range(index - RUNNING_REACH, index), head)
        return Level.RUNNING if is_running else Level.TURNING
    return Level.ECHO if _uses(layout, range(index - ECHO_REACH, index), head) else Level.FRESH


def _uses(layout: Layout, indices: range, head: str) -> int:
    return layout.head_words[max(0, indices.start) : indices.stop].count(head)


def mixed(
    layout: Layout,
    indices: Sequence[int],
    urgent: Sequence[int],
    skill: int,
    size: int,
    chance: Random,
) -> list[int]:
    """Up to `size` of these markables, in reading order. Up to a third are the first `urgent`."""
    if len(indices) <= size:
        return sorted(indices)
    levels = {index: level_of(layout, index) for index in indices}

    def luck(index: int) -> float:
        later = range(index + 1, index + ECHO_REACH)
        returns = levels[index] is Level.FRESH and _uses(layout, later, layout.head_word(index))
        return chance.random() + RETURNING_BONUS * min(returns, MOST_RETURNS)

    chosen = [index for index in urgent if index in levels][: size // 3]
    rest = sorted(sorted(levels.keys() - chosen), key=luck, reverse=True)
    wanted = Counter({level: round(MIXES[skill][level] * size / 10) for level in Level})
    wanted.subtract(levels[index] for index in chosen)
    spare: list[int] = []
    for index in rest:
        is_wanted = wanted[levels[index]] > 0 and len(chosen) < size
        (chosen if is_wanted else spare).append(index)
        wanted[levels[index]] -= 1
    for index in sorted(spare, key=lambda index: levels[index] is Level.FRESH):
        if len(chosen) < (min(size, FEWEST_CLUES) if levels[index] is Level.FRESH else size):
            chosen.append(index)
    return sorted(chosen)
