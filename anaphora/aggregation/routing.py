"""The adaptive policy: when a label is sure enough, and what to ask while it is not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log2
from typing import NamedTuple
from zlib import crc32

from anaphora.aggregation.base import Reliability, Verdict
from anaphora.aggregation.entity.model import IF_FALSE, IF_TRUE, Model
from anaphora.aggregation.entity.polls import DO
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import Label, close_chains, meaning

# What a validation costs a player, in annotations: there is no antecedent to hunt for.
VALIDATION_COST = 0.6
VALIDATIONS_PER_LABEL = 4


class Need(StrEnum):
    DONE = "done"
    ANNOTATE = "annotate"
    VALIDATE = "validate"
    CURATOR = "curator"  # still undecided at the cap


class Step(NamedTuple):
    need: Need
    # From 0 to 1: the chance that the present label is wrong.
    difficulty: float
    # The label to validate, which is always one that a person gave.
    label: Label | None = None
    # In the random sample that is judged in full.
    audited: bool = False

    @property
    def asks(self) -> bool:
        return self.need in (Need.ANNOTATE, Need.VALIDATE)


@dataclass(frozen=True)
class Rule:
    confidence: float = 0.9
    # The cap and the audit count different players: one player's repeats finish nothing.
    cap: int = 15
    audit_share: float = 0.02
    audit_judgments: int = 8
    passage_cap: int = 5
    # Another player does a whole passage while this share of its markables is in doubt.
    passage_doubt: float = 0.39


def is_audited(evidence: Evidence, markable: int, rule: Rule) -> bool:
    """Drawn from the markable's place in the text, so that edits elsewhere leave it be."""
    span = evidence.document.markables[markable]
    place = f"{evidence.document.name}:{span.start}:{span.end}"
    return crc32(place.encode(errors="replace")) < rule.audit_share * 2**32


class Adviser:
    """Says what a markable needs now. Ask for one answer, decide again, and take a new adviser."""

    def __init__(
        self, evidence: Evidence, chains: list[int], reliability: Reliability, rule: Rule
    ) -> None:
        self._evidence, self._chains, self._rule = evidence, chains, rule
        self._crowd = _Crowd.of(reliability)

    def step(self, markable: int, verdict: Verdict, judgments: list[Judgment]) -> Step:
        if markable in self._evidence.known:
            return Step(Need.DONE, 0.0)
        chains, rule, difficulty = self._chains, self._rule, 1 - verdict.confidence
        audited = is_audited(self._evidence, markable, rule)
        players = len({judgment.player for judgment in judgments})
        in_full = players >= rule.audit_judgments
        need, label = Need.ANNOTATE, None
        if verdict.label is None and not judgments:
            difficulty = 0.5
        elif judgments and (in_full or not audited):
            # More answers after so many without dissent would only say the same.
            settled = in_full and _is_unanimous(verdict.label, judgments, chains)
            if settled or verdict.confidence >= rule.confidence:
                need = Need.DONE
            elif players >= rule.cap:
                need = Need.DONE if _has_clear_winner(verdict, judgments, chains) else Need.CURATOR
            elif label := _worth_validating(verdict, judgments, chains, self._crowd):
                need = Need.VALIDATE
        return Step(need, difficulty, label, audited)


def next_steps(
    evidence: Evidence, verdicts: Sequence[Verdict], reliability: Reliability, rule: Rule
) -> list[Step]:
    chains = close_chains([verdict.label for verdict in verdicts])
    adviser = Adviser(evidence, chains, reliability, rule)
    return list(map(adviser.step, range(len(verdicts)), verdicts, evidence.by_markable()))


def wants_passage(steps: Sequence[Step], players: int, rule: Rule) -> bool:
    """Whether to give a passage, whose markables' steps these are, to one more than `players`."""
    doubtful = sum(step.asks for step in steps)
    return players < rule.passage_cap and doubtful > rule.passage_doubt * len(steps)


def _is_unanimous(label: Label | None, judgments: list[Judgment], chains: list[int]) -> bool:
    entity = label and meaning(label, chains)
    return all((meaning(j.label, chains) == entity) != (j.act is Act.DISAGREE) for j in judgments)


def _has_clear_winner(verdict: Verdict, judgments: list[Judgment], chains: list[int]) -> bool:
    """The model's choice, and two thirds of the players': a curator's time is for the rest."""
    if verdict.label is None or verdict.ambiguous:
        return False
    entity = meaning(verdict.label, chains)
    backs = {
        j.player: meaning(j.label, chains) == entity for j in judgments if j.act is not Act.DISAGREE
    }
    return 3 * sum(backs.values()) >= 2 * len({judgment.player for judgment in judgments})


class _Crowd(NamedTuple):
    """How often an average player is right, and agrees with a true and with a false label."""

    right: float
    agrees_if_true: float
    agrees_if_false: float

    @classmethod
    def of(cls, reliability: Reliability) -> _Crowd:
        rates = Model.of(reliability).crowd[: DO + 1]
        agrees = (rates[:, columns][:, 0].mean() for columns in (IF_TRUE, IF_FALSE))
        return cls(*map(float, (rates.diagonal().mean(), *agrees)))


def _entropy(*chances: float) -> float:
    return -sum(p * log2(p) for p in chances if p > 0)


def _worth_validating(
    verdict: Verdict, judgments: list[Judgment], chains: list[int], crowd: _Crowd
) -> Label | None:
    """The label whose validation tells most for its cost, if that beats an annotation."""
    proposed = [j.label for j in judgments if j.act.proposes]
    backing = Counter(meaning(label, chains) for label in proposed)
    if len(backing) < 2:
        return None
    spelling = {meaning(label, chains): label for label in proposed}
    asked = Counter(meaning(j.label, chains) for j in judgments if not j.act.proposes)
    chances = dict.fromkeys(backing, 0.0)
    for label, chance in verdict.distribution.items():
        if (entity := meaning(label, chains)) in chances:
            chances[entity] += chance
    # Annotators who have split on this markable will go on splitting.
    right = (crowd.right + max(backing.values())) / (1 + len(proposed))
    choice, most = None, _annotation_bits(list(chances.values()), min(right, crowd.right))
    for entity, chance in chances.items():
        worth = _validation_bits(chance, crowd) / VALIDATION_COST
        if worth > most and asked[entity] < VALIDATIONS_PER_LABEL:
            choice, most = spelling[entity], worth
    return choice


def _annotation_bits(chances: list[float], right: float) -> float:
    astray = (1 - right) / len(chances)
    answers = [chance * right + (1 - chance) * astray for chance in chances]
    return _entropy(*answers, 1 - sum(answers)) - _entropy(right, *[astray] * len(chances))


def _validation_bits(chance: float, crowd: _Crowd) -> float:
    yes, no = crowd.agrees_if_true, crowd.agrees_if_false
    agrees = chance * yes + (1 - chance) * no
    noise = chance * _entropy(yes, 1 - yes) + (1 - chance) * _entropy(no, 1 - no)
    return _entropy(agrees, 1 - agrees) - noise
