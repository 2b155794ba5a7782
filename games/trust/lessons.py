"""The tasks of a lesson: one idea at a time, then more of whatever this player gets wrong."""

import random
from collections import defaultdict
from collections.abc import Mapping

from anaphora.labels import NEW, Kind
from anaphora.naming import identifies
from corpus.layout import Layout
from corpus.models import Game
from games.kinds.registry import KINDS
from games.models import Standing
from games.models.tasks import Task

CLUES_PER_LESSON = 8
FIRST_LESSON = (Kind.DO, Kind.DO, Kind.DN, Kind.DN, Kind.NR, Kind.NR, Kind.PR, Kind.PR)
# The second lesson opens with these, so that even a flawless player meets them before graduating.
# Like the four kinds, they are the keys of a language pack's `lessons`.
SECOND_LESSON = SEVERAL, AGREE, DISAGREE = "several", "agree", "disagree"
# The extra weight of a kind of label that the player always gets wrong.
DWELLING = 3
# A lesson keeps within this many characters, and an easy antecedent is this close.
LONGEST_STRETCH = 12_000
NEARBY = 400

# For each kind, its markables by index, with the best last.
Pools = dict[Kind, list[int]]


def lesson_in(
    layout: Layout, standing: Standing, times_seen: Mapping[int | None, int]
) -> list[Task]:
    """Either opening lesson is repeated for a player who left it before it was half over."""
    answered, is_newcomer = len(standing.training_results), standing.graduated_at is None
    is_first = is_newcomer and answered < FIRST_LESSON.index(Kind.NR)
    if not (pools := _pools(layout, times_seen, easy_first=is_first)):
        return []
    if is_first:
        return _first_lesson(layout, pools)
    is_second = is_newcomer and answered < len(FIRST_LESSON) + len(SECOND_LESSON) - 1
    tasks = _second_lesson(layout, pools, standing.project.games) if is_second else []
    kinds = _kinds_to_practise(standing, list(pools), CLUES_PER_LESSON - len(tasks))
    practice = sorted(pools[kind].pop() for kind in kinds if pools[kind])
    return tasks + [KINDS[Game.ANNOTATE].clue(layout, index) for index in practice]


def _first_lesson(layout: Layout, pools: Pools) -> list[Task]:
    tasks, taught = [], set()
    for kind in FIRST_LESSON:
        if pools.get(kind):
            lesson = None if kind in taught else kind
            tasks.append(KINDS[Game.ANNOTATE].clue(layout, pools[kind].pop(), lesson=lesson))
            taught.add(kind)
    return tasks


def _second_lesson(layout: Layout, pools: Pools, games: list[str]) -> list[Task]:
    """Takes the markables that it uses out of the pools."""
    gold, links, tasks = layout.gold.labels, pools.get(Kind.DO, []), []
    if Game.VALIDATE in games:
        # The first is shown with its right link, and the second as if it were new.
        single = [i for i in reversed(links) if (label := gold[i]) and label.link is not None]
        for index, lesson in zip(single, (AGREE, DISAGREE), strict=False):
            label = gold[index] if lesson == AGREE else NEW
            written = layout.write(label or NEW)
            tasks.append(KINDS[Game.VALIDATE].clue(layout, index, label=written, lesson=lesson))
            links.remove(index)
    if groups := [i for i in links if (label := gold[i]) and len(label.antecedents) > 1]:
        tasks.append(KINDS[Game.ANNOTATE].clue(layout, groups[-1], lesson=SEVERAL))
        links.remove(groups[-1])
    return tasks


def _pools(layout: Layout, times_seen: Mapping[int | None, int], easy_first: bool) -> Pools:
    """Unseen and early markables are best."""
    markables = layout.document.markables
    labelled = {i: m.label for i, m in enumerate(markables) if m.label is not None}
    if not labelled:
        return {}
    anchor = layout.starts[min(labelled, key=lambda i: times_seen[layout.numbers[i]])]

    def awkwardness(index: int) -> tuple[int, bool, bool, int]:
        markable, label = markables[index], labelled[index]
        is_far = any(markable.start - layout.starts[a] > NEARBY for a in label.antecedents)
        is_pronoun = label.link is not None and not identifies(layout.document, index)
        return times_seen[layout.numbers[index]], is_far, easy_first and not is_pronoun, index

    pools = defaultdict(list)
    within = (i for i in labelled if abs(layout.starts[i] - anchor) < LONGEST_STRETCH)
    for index in sorted(within, key=awkwardness, reverse=True):
        pools[labelled[index].kind].append(index)
    return dict(pools)


def _kinds_to_practise(standing: Standing, kinds: list[Kind], count: int) -> list[Kind]:
    """Each kind once, so that no fixed answer can pass. The rest favour the player's weak kinds."""

    def weight(kind: Kind) -> float:
        results = [right for seen, right in standing.training_results if seen == kind]
        return 1 + DWELLING * (1 - sum(results) / len(results) if results else 0.5)

    return kinds + random.choices(kinds, list(map(weight, kinds)), k=count - len(kinds))
