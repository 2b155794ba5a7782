"""The `doubts` policy: people get the doubts that matter to the chains, and a random sample."""

from __future__ import annotations

from dataclasses import dataclass

from anaphora.aggregation.base import Reliability, Verdict
from anaphora.aggregation.routing import Adviser, Rule, Step
from anaphora.aggregation.value import Stakes
from anaphora.aggregation.voices import backers, machine_guess
from anaphora.evidence import Evidence, Judgment
from anaphora.labels import Entities

# The machine's label is not kept against a dissent until this many people have been heard.
FEWEST_TO_OVERRULE = 2
# A doubt that has outlasted many answers will outlast the next, so its value fades to nothing.
MOST_USEFUL_JUDGMENTS = 8


@dataclass(frozen=True)
class Doubts(Rule):
    """A question is asked while its value is over `1 - confidence`.

    So `confidence` is the level for a label with one link at stake, and longer chains need more.
    The second opinion is a person's on the machine's label.
    """

    confidence: float = 0.85
    audit_share: float = 0.01

    def adviser(self, evidence: Evidence, entities: Entities, reliability: Reliability) -> Adviser:
        return _DoubtsAdviser(evidence, entities, reliability, self)


class _DoubtsAdviser(Adviser):
    def __init__(
        self, evidence: Evidence, entities: Entities, reliability: Reliability, rule: Rule
    ) -> None:
        super().__init__(evidence, entities, reliability, rule)
        self._stakes = Stakes(entities)
        # Only the entity model gives the machine's labels a confidence that has been calibrated.
        self._may_settle = self._machine.is_voice and "entity" in reliability.crowd
        # People alone need more answers, so a doubt fades only as far as the machine has a say.
        self._fading = (1 - self._machine.distrust) / MOST_USEFUL_JUDGMENTS

    def _doubt(self, markable: int, verdict: Verdict, judgments: list[Judgment]) -> float:
        if judgments:
            hope = max(0.0, 1 - len(judgments) * self._fading)
            return hope * self._stakes.value(markable, verdict)
        if self._may_settle and self._evidence.machine is None:
            # The machine has yet to read this document, and may spare people most of it.
            return self._bar
        return self._stakes.value(markable, verdict, self._machine.shortfall)

    def _is_left_to_machine(
        self, markable: int, verdict: Verdict, judgments: list[Judgment], doubt: float
    ) -> bool:
        """Whether the label is sure enough, though only the machine stands behind it."""
        guess, label = machine_guess(self._evidence, markable), verdict.label
        if not (self._may_settle and guess and label and doubt <= self._bar):
            return False
        if not judgments:
            return True
        players = {judgment.player for judgment in judgments}
        backing = backers(label, judgments, self._entities)
        if any((markable, player) not in self._evidence.unproven for player in backing):
            return False
        is_lone_dissent = len(players) < FEWEST_TO_OVERRULE and not backing
        return self._entities.agree(guess, label) and not is_lone_dissent

    def _is_challenged(self, verdict: Verdict, judgments: list[Judgment]) -> bool:
        """A dissent that matters has already raised the question's value."""
        return False

    def _fewest_players(self, step: Step, draw: float) -> int:
        """The sample's second opinion is the first person's, on the machine's label."""
        if step.audited:
            return self._rule.audit_judgments
        return int(self._wants_second_opinion(draw))
