"""Who stands behind a label. One person may hold many accounts, so accounts are not voices."""

from __future__ import annotations

from dataclasses import replace

from anaphora.evidence import Act, Evidence, Judgment, Player
from anaphora.labels import Entities, Label


def heard(evidence: Evidence) -> Evidence:
    """Players without trust share one voice: on each markable, only the first of them is heard.

    A doubted player is heard only where nobody else has spoken.
    """
    if not evidence.unproven:
        return evidence
    undoubted, doubted = set[int](), evidence.doubted
    if doubted:
        undoubted = {j.markable for j in evidence.judgments if j[:2] not in doubted}
    speakers: dict[int, Player] = {}

    def is_heard(markable: int, player: Player) -> bool:
        if (markable, player) not in evidence.unproven:
            return True
        if markable in undoubted and (markable, player) in doubted:
            return False
        return speakers.setdefault(markable, player) == player

    return replace(evidence, judgments=[j for j in evidence.judgments if is_heard(*j[:2])])


def backers(label: Label, judgments: list[Judgment], entities: Entities) -> set[Player]:
    """Those who gave the label or agreed with it, and have not gone back on that."""
    backs: dict[Player, bool] = {}
    for _, player, act, said, _ in judgments:
        is_same = entities.agree(said, label)
        if is_same or act.proposes:
            backs[player] = is_same and act is not Act.DISAGREE
    return {player for player, does in backs.items() if does}


def machine_guess(evidence: Evidence, markable: int) -> Label | None:
    guesses = evidence.machine[markable] if evidence.machine else None
    return max(guesses, key=guesses.__getitem__) if guesses else None


def is_backed(
    evidence: Evidence,
    markable: int,
    label: Label | None,
    judgments: list[Judgment],
    entities: Entities,
    machine_is_voice: bool,
) -> bool:
    """Whether a trusted person gives the label, and so does another person or the machine."""
    if label is None:
        return False
    people = backers(label, judgments, entities)
    if all((markable, player) in evidence.unproven for player in people):
        return False
    if len(people) > 1:
        return True
    guess = machine_guess(evidence, markable) if machine_is_voice else None
    return guess is not None and entities.agree(guess, label)
