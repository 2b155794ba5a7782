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
from anaphora.aggregation.value import BLANK_DOUBT
from anaphora.aggregation.voices import backers, is_backed
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import Entities, Label, meaning

# A validation's cost relative to an annotation. It is lower, with no antecedent to search for.
VALIDATION_COST = 0.6
VALIDATIONS_PER_LABEL = 4
# A clear winner has at least this many players: all of them, or two thirds if it is also likelier
# than not. The model's prior alone can make a unanimous label look unlikely, such as a dummy "it".
FEWEST_FOR_A_WINNER = 3
# A sampled question is worth up to this many times the least that is asked.
SAMPLES_SPREAD = 10


class Need(StrEnum):
    DONE = "done"
    ANNOTATE = "annotate"
    VALIDATE = "validate"
    CURATOR = "curator"  # still undecided at the cap
    MACHINE = "machine"  # left to the machine, with no trusted person behind it


class Step(NamedTuple):
    need: Need
    # From 0 to 1: the chance that the present label is wrong.
    difficulty: float
    # The label to validate, which is always one that a person gave.
    label: Label | None = None
    # In the random sample that is judged in full.
    audited: bool = False
    # Sure enough already: it is asked about only as a precaution, which a small crowd may forgo.
    is_precaution: bool = False
    # Not sure, but it has a clear winner, which will do if there is nobody left to ask.
    has_winner: bool = False
    # The label is the machine's, and will do if nobody takes the question.
    is_machines: bool = False
    # What an answer is worth, for ordering questions across documents. 0 if none is needed.
    value: float = 0.0

    @property
    def asks(self) -> bool:
        return self.need in (Need.ANNOTATE, Need.VALIDATE)


@dataclass(frozen=True)
class Rule:
    confidence: float = 0.9
    # The cap and the audit count distinct players, so one player's repeats finish nothing.
    cap: int = 15
    audit_share: float = 0.02
    audit_judgments: int = 8
    # Two people judge this share of markables, though the first and the machine agree.
    second_opinion_share: float = 0.05
    passage_cap: int = 5
    # Another player does a whole passage while this share of its markables is in doubt.
    passage_doubt: float = 0.39

    def adviser(self, evidence: Evidence, entities: Entities, reliability: Reliability) -> Adviser:
        return Adviser(evidence, entities, reliability, self)


def _draw(evidence: Evidence, markable: int) -> float:
    """A pseudo-random number from 0 to 1. It depends on the span, so other edits keep it."""
    span = evidence.document.markables[markable]
    place = f"{evidence.document.name}:{span.start}:{span.end}"
    return crc32(place.encode(errors="replace")) / 2**32


def _difficulty(verdict: Verdict, judgments: list[Judgment]) -> float:
    return 1 - verdict.confidence if verdict.label or judgments else BLANK_DOUBT


class Adviser:
    """Says what a markable needs now. Ask for one answer, decide again, and take a new adviser."""

    def __init__(
        self, evidence: Evidence, entities: Entities, reliability: Reliability, rule: Rule
    ) -> None:
        self._evidence, self._entities, self._rule = evidence, entities, rule
        self._crowd, self._machine = _Crowd.of(reliability), reliability.machine
        # A label with more doubt than this is not sure.
        self._bar = 1 - rule.confidence

    def step(self, markable: int, verdict: Verdict, judgments: list[Judgment]) -> Step:
        """`judgments` are the markable's, after `voices.heard` has filtered them."""
        if markable in self._evidence.known:
            return Step(Need.DONE, 0.0)
        draw, doubt = _draw(self._evidence, markable), self._doubt(markable, verdict, judgments)
        step = Step(
            Need.ANNOTATE,
            _difficulty(verdict, judgments),
            audited=draw < self._rule.audit_share,
            value=max(doubt, self._least_value(draw)),
        )
        step = self._advise(step, markable, verdict, judgments, doubt, draw)
        return step if step.asks else step._replace(value=0.0)

    def _advise(
        self,
        step: Step,
        markable: int,
        verdict: Verdict,
        judgments: list[Judgment],
        doubt: float,
        draw: float,
    ) -> Step:
        rule, players = self._rule, len({judgment.player for judgment in judgments})
        if self._is_left_to_machine(markable, verdict, judgments, doubt):
            unproven = self._evidence.unproven
            trusted = {j.player for j in judgments if (markable, j.player) not in unproven}
            is_sampled = len(trusted) < self._fewest_players(step, draw)
            need = Need.ANNOTATE if is_sampled else Need.MACHINE
            return step._replace(need=need, is_precaution=is_sampled, is_machines=True)
        if not judgments:
            return step
        backed = is_backed(
            self._evidence,
            markable,
            verdict.label,
            judgments,
            self._entities,
            self._machine.is_voice,
        )
        if backed and (doubt <= self._bar or self._is_unanimous(verdict, judgments, players)):
            is_challenged = players < rule.cap and self._is_challenged(verdict, judgments)
            if players < self._fewest_players(step, draw) or is_challenged:
                return step._replace(is_precaution=True)
            return step._replace(need=Need.DONE)
        step = step._replace(has_winner=backed and self._has_winner(markable, verdict, judgments))
        if players >= rule.cap:
            return step._replace(need=Need.DONE if step.has_winner else Need.CURATOR)
        if step.audited and players < rule.audit_judgments:
            return step
        if label := _worth_validating(verdict, judgments, self._entities.reached, self._crowd):
            return step._replace(need=Need.VALIDATE, label=label)
        return step

    def _doubt(self, markable: int, verdict: Verdict, judgments: list[Judgment]) -> float:
        return _difficulty(verdict, judgments)

    def _is_left_to_machine(
        self, markable: int, verdict: Verdict, judgments: list[Judgment], doubt: float
    ) -> bool:
        return False

    def _fewest_players(self, step: Step, draw: float) -> int:
        return self._rule.audit_judgments if step.audited else 1 + self._wants_second_opinion(draw)

    def _wants_second_opinion(self, draw: float) -> bool:
        return 1 - draw < self._rule.second_opinion_share

    def _least_value(self, draw: float) -> float:
        """The samples are scattered through the queue.

        A player then cannot tell them by when they come, and a budget does not starve them.
        """
        if draw < self._rule.audit_share:
            place = draw / self._rule.audit_share
        elif self._wants_second_opinion(draw):
            place = (1 - draw) / self._rule.second_opinion_share
        else:
            return self._bar
        return self._bar / max(place, 1 / SAMPLES_SPREAD)

    def _is_unanimous(self, verdict: Verdict, judgments: list[Judgment], players: int) -> bool:
        # More answers after so many without dissent would only say the same.
        return players >= self._rule.audit_judgments and all(
            self._gives(verdict, j) != (j.act is Act.DISAGREE) for j in judgments
        )

    def _has_winner(self, markable: int, verdict: Verdict, judgments: list[Judgment]) -> bool:
        """Whether the label is a clear winner. Unproven players' dissent is not counted."""
        players = {judgment.player for judgment in judgments}
        if verdict.label is None or verdict.ambiguous or len(players) < FEWEST_FOR_A_WINNER:
            return False
        backing = backers(verdict.label, judgments, self._entities)
        against = [p for p in players - backing if (markable, p) not in self._evidence.unproven]
        is_unopposed = not against and len(backing) >= FEWEST_FOR_A_WINNER
        return is_unopposed or (verdict.confidence > 0.5 and len(backing) >= 2 * len(against))

    def _gives(self, verdict: Verdict, judgment: Judgment) -> bool:
        return verdict.label is not None and self._entities.agree(judgment.label, verdict.label)

    def _is_challenged(self, verdict: Verdict, judgments: list[Judgment]) -> bool:
        """Whether the latest answer differs. Asking again lets newcomers overturn a label."""
        return judgments[-1].act.proposes and not self._gives(verdict, judgments[-1])


def next_steps(
    evidence: Evidence, verdicts: Sequence[Verdict], reliability: Reliability, rule: Rule
) -> list[Step]:
    entities = Entities([verdict.label for verdict in verdicts])
    adviser = rule.adviser(evidence, entities, reliability)
    return list(map(adviser.step, range(len(verdicts)), verdicts, evidence.by_markable()))


def needs_passage(steps: Sequence[Step], players: int, rule: Rule) -> bool:
    """Whether a passage that `players` have done needs one more. `steps` are its markables'."""
    doubtful = sum(step.asks and not step.is_precaution for step in steps)
    return players < rule.passage_cap and doubtful > rule.passage_doubt * len(steps)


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
