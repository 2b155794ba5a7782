"""Which of a document's judgments count, and what a passage player could see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from anaphora.evidence import Act, Evidence, Judgment, View
from anaphora.labels import Entities, Label, close_chains, described, is_possible

VALIDATIONS = (Act.AGREE, Act.DISAGREE)


def standing_judgments(evidence: Evidence) -> list[list[Judgment]]:
    """A link to what most players call a description is counted as a link to its subject."""
    size = len(evidence.document.markables)
    standing = [still_standing(judgments, size) for judgments in evidence.by_markable()]
    entities = Entities(_plurality_labels(standing))
    detours = {m for m, label in enumerate(entities.labels) if described(label, m) is not None}
    for markable, judgments in enumerate(standing):
        if any(not detours.isdisjoint(j.label.antecedents) for j in judgments):
            direct = [j._replace(label=entities.direct(j.label)) for j in judgments]
            standing[markable] = still_standing(direct, size)
    return standing


def still_standing(judgments: list[Judgment], markables: int) -> list[Judgment]:
    """Of one markable's: each player's last own label, and last word on each label put to them.

    A validation of one's own label is left out.
    """
    own, validations = {}, {}
    for judgment in judgments:
        if not is_possible(judgment.label, judgment.markable, markables):
            continue
        if judgment.act in VALIDATIONS:
            validations[judgment.player, judgment.label] = judgment
        else:
            own[judgment.player] = judgment
    kept = list(own.values())
    for (player, label), validation in validations.items():
        if player not in own or own[player].label != label:
            kept.append(validation)
    return kept


def plurality_chains(standing: Sequence[Sequence[Judgment]]) -> list[int]:
    """A rough guess at the entities, from each markable's commonest label."""
    return close_chains(_plurality_labels(standing))


def _plurality_labels(standing: Sequence[Sequence[Judgment]]) -> list[Label | None]:
    labels: list[Label | None] = []
    for judgments in standing:
        votes = Counter(j.label for j in judgments if j.act is not Act.DISAGREE)
        labels.append(max(votes, key=votes.__getitem__, default=None))
    return labels


class Sight:
    """Tells which entities a view showed, given each markable's chain."""

    def __init__(self, chains: Sequence[int]) -> None:
        self.chains = chains
        self._casts: dict[frozenset[int], set[int]] = {}

    def hides(self, view: View | None, label: Label, markable: int) -> bool:
        """Whether a player with this view had no way of giving the label to the markable."""
        if view is None:
            return False
        return not all(self._shows(view, a, markable) for a in label.antecedents)

    def _shows(self, view: View, antecedent: int, markable: int) -> bool:
        if antecedent >= view.first:
            return True
        if view.cast not in self._casts:
            self._casts[view.cast] = {self.chains[member] for member in view.cast}
        chain = self.chains[antecedent]
        return chain in self._casts[view.cast] or chain in self.chains[view.first : markable]
