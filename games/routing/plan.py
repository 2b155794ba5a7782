"""Turns what a policy needs into the games' questions, and gives each markable its status."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from math import log2
from statistics import fmean

from anaphora.aggregation.value import BLANK_DOUBT
from corpus.consensus import Decision
from corpus.models import Consensus, Game, Project
from games.kinds.asking import AnswersNeeded, OpenMarkable, OpenPassage, PlannedQuestion
from games.kinds.registry import KINDS
from games.routing.crowd import Crowd, Skips
from games.routing.joins import doubtful_joins
from games.routing.policies.needs import Needs, Policy

MOST_SKIPS = 5
LEAST_VALUE = 2**-10


def _rounded(value: float) -> float:
    """To a power of √2, so that a wobble does not rewrite the question's row."""
    return 2 ** (round(2 * log2(max(value, LEAST_VALUE))) / 2)


@dataclass(slots=True)
class Plan:
    questions: list[PlannedQuestion]
    statuses: list[str]
    audited: set[int]


class Planner:
    """Plans one decision of a document, a passage at a time."""

    def __init__(self, project: Project, decision: Decision, crowd: Crowd, skips: Skips) -> None:
        self.project, self.decision, self.crowd, self.skips = project, decision, crowd, skips
        self.layout, self.known = decision.layout, decision.evidence.known
        self.joins = set(doubtful_joins(decision))
        # Annotating is always in: it asks what the project's other games cannot.
        self.kinds = [KINDS[game] for game in KINDS if game in (*project.games, Game.ANNOTATE)]
        module = import_module(f"games.routing.policies.{project.policy}")
        self.policy: Policy = module.policy(project, decision, self._askable)

    def _askable(self, index: int) -> set[int]:
        return self.crowd.graduates.difference(self.skips.markables.get(index, ()))

    def plan(self) -> Plan:
        plan = Plan([], [], set())
        for number in range(len(self.layout.passages)):
            self._add_passage(plan, number)
        return plan

    def _add_passage(self, plan: Plan, number: int) -> None:
        markables = self.layout.starting_in(*self.layout.passages[number])
        needs = self.policy(markables)
        passages = list(self._passage_questions(number, markables, needs))
        passage_can_move = any(not self.crowd.screened <= q.barred for q in passages)
        passage_will_do = bool(passages) and self.project.is_passages_only
        plan.questions += passages
        plan.audited |= needs.audited
        for index in markables:
            needed = self._needed(index, needs)
            if needed and self._is_given_up(index):
                plan.statuses.append(Consensus.Status.UNDECIDED)
                continue
            is_join = index in self.joins and not passage_can_move
            clues = list(self._clue_questions(index, needed, is_join, passage_will_do))
            can_move = passage_can_move or any(not self.crowd.graduates <= q.barred for q in clues)
            value = _rounded(self._value(index, needs)) if clues else 0
            plan.questions += [clue._replace(value=value) for clue in clues]
            plan.statuses.append(self._status(index, needs, bool(needed), can_move))

    def _passage_questions(
        self, number: int, markables: range, needs: Needs
    ) -> Iterator[PlannedQuestion]:
        passage = OpenPassage(
            self.layout, number, markables, self.decision.judgments, needs.players
        )
        for kind in self.kinds if needs.players else ():
            if question := kind.ask_about_passage(passage):
                question.barred.update(self.skips.passages.get(number, ()))
                values = [self._value(i, needs) * bool(needs.by_markable[i]) for i in markables]
                yield question._replace(value=_rounded(fmean(values or [0])))

    def _value(self, index: int, needs: Needs) -> float:
        verdict = self.decision.verdicts[index]
        return needs.values.get(index, 1 - verdict.confidence if verdict.label else BLANK_DOUBT)

    def _needed(self, index: int, needs: Needs) -> list[AnswersNeeded]:
        needed = needs.by_markable[index]
        if index in self.joins and all(each.label for each in needed):
            return [*needed, AnswersNeeded(1)]
        return needed

    def _is_given_up(self, index: int) -> bool:
        """When most trusted players can only skip or flag it, it is a curator's."""
        passed = len(self.skips.trusted.get(index, ()))
        is_shunned = passed >= MOST_SKIPS and passed > len(self.decision.heard[index])
        return is_shunned and index not in self.known

    def _clue_questions(
        self, index: int, needed: list[AnswersNeeded], is_join: bool, passage_will_do: bool
    ) -> Iterator[PlannedQuestion]:
        judgments, entities = self.decision.judgments[index], self.decision.entities
        is_left = passage_will_do and not is_join
        markable = OpenMarkable(self.layout, index, judgments, entities, is_join, is_left)
        for each in needed:
            for kind in self.kinds:
                if question := kind.ask_about_markable(markable, each):
                    question.barred.update(self.skips.markables.get(index, ()))
                    yield question

    def _status(self, index: int, needs: Needs, is_needed: bool, can_move: bool) -> str:
        is_judged = self.decision.judgments[index] and self.decision.verdicts[index].label
        if index in self.known:
            return Consensus.Status.COMPLETE
        if index in needs.machines and index not in self.joins:
            is_awaited = is_needed and (can_move or not is_judged)
            return Consensus.Status.OPEN if is_awaited else Consensus.Status.MACHINE
        if not is_judged or (is_needed and can_move):
            return Consensus.Status.OPEN
        if is_needed and (index not in needs.sure or index in self.joins):
            return Consensus.Status.EXHAUSTED
        return Consensus.Status.UNDECIDED if index in needs.undecided else Consensus.Status.COMPLETE
