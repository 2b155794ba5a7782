"""Finds the entities that begin a passage but may have been mentioned before it.

A passage player's "new" means only "none of those I was shown". That is taken as new in the
document unless there is a reason to doubt it; then somebody is asked with the whole text in reach.
"""

from collections import Counter, defaultdict
from functools import cache

from anaphora.evidence import Act, View
from anaphora.labels import NEW, Kind
from corpus.consensus import Decision

RECENT_MARKABLES = 40
MAIN_CHARACTERS = 10
# A player's "new" is doubted if their cast showed under this share of the recent and main entities.
ENOUGH_OF_THE_CAST = 0.75
MACHINE_SUSPICION = 0.5


def doubtful_joins(decision: Decision) -> list[int]:
    layout, evidence = decision.layout, decision.evidence
    chains, labels = decision.entities.reached, decision.entities.labels
    candidates = [
        index
        for index, judgments in enumerate(decision.judgments)
        if judgments
        and labels[index] in (NEW, None)
        and index not in evidence.known
        and all(j.act is Act.GROUP and j.view and j.view.first for j in judgments)
    ]
    if not candidates:
        return []
    referring = [index for index, label in enumerate(labels) if label is None or label.refers]
    main = [chain for chain, size in Counter(chains).most_common(MAIN_CHARACTERS) if size > 2]
    namesakes = defaultdict(list)
    for index in referring:
        namesakes[layout.head_word(index)].append(index)

    @cache
    def shown(view: View) -> set[int]:
        return {chains[member] for member in view.cast}

    @cache
    def was_informed(view: View) -> bool:
        recent = range(max(0, view.first - RECENT_MARKABLES), view.first)
        salient = {chains[i] for i in recent if (label := labels[i]) is None or label.refers}
        salient.update(chain for chain in main if chain < view.first)
        return len(salient & shown(view)) >= ENOUGH_OF_THE_CAST * len(salient)

    def is_doubtful(index: int) -> bool:
        views = [j.view for j in decision.judgments[index] if j.view and was_informed(j.view)]
        if not views:
            return True
        first = views[0].first
        earlier = [i for i in namesakes[layout.head_word(index)] if i < first][-RECENT_MARKABLES:]
        if any(all(chains[i] not in shown(view) for view in views) for i in earlier):
            return True
        words = layout.words_at(index)
        if _looks_like_a_name(words) and any(layout.words_at(i) == words for i in earlier):
            return True
        guesses = evidence.machine[index] if evidence.machine else {}
        suspicion = sum(
            p for x, p in guesses.items() if x.kind is Kind.DO and x.antecedents[0] < first
        )
        return suspicion >= MACHINE_SUSPICION

    return [index for index in candidates if is_doubtful(index)]


def _looks_like_a_name(words: str) -> bool:
    """Capitalised, and too long to be a pronoun at the start of a sentence."""
    return len(words) > 4 and words.rpartition(" ")[2].istitle()
