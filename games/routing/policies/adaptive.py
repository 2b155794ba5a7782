"""The default policy: ask one question at a time, until the label is sure enough."""

from anaphora.aggregation.doubts import Doubts
from anaphora.aggregation.routing import Need, Rule, Step, needs_passage
from anaphora.evidence import Act, Judgment, Player
from anaphora.labels import Entities
from corpus.consensus import Decision
from corpus.models import Game, Project
from games.kinds.asking import AnswersNeeded
from games.routing.policies.needs import Askable, Needs, Policy, rivals

# A judged markable whose label is likelier than this to be wrong goes first to strong players.
HARD = 0.3


def rule_of(project: Project) -> Rule:
    rule = Doubts if project.policy == Project.Policy.DOUBTS else Rule
    return rule(confidence=project.target_confidence) if project.target_confidence else rule()


def policy(project: Project, decision: Decision, askable: Askable) -> Policy:
    rule, validates = rule_of(project), Game.VALIDATE in project.games
    adviser = rule.adviser(decision.evidence, decision.entities, decision.reliability)

    def needs_of(markables: range) -> Needs:
        needs, steps, groupers = Needs({}, 0), [], set[Player]()
        for index in markables:
            judgments = decision.heard[index]
            steps.append(step := adviser.step(index, decision.verdicts[index], judgments))
            groupers.update([j.player for j in judgments if j.act is Act.GROUP])
            needed = [_answers_needed(step, judgments, rule, validates)] if step.asks else []
            can_validate = needed and validates and judgments and not step.is_precaution
            if can_validate and askable(index) <= {j.player for j in decision.judgments[index]}:
                needed = _for_a_small_crowd(needed[0], judgments, decision.entities)
            needs.by_markable[index] = needed
            if step.need is Need.CURATOR:
                needs.undecided.add(index)
            if step.audited:
                needs.audited.add(index)
            if step.asks:
                needs.values[index] = step.value
            if step.is_machines:
                needs.machines.add(index)
            elif step.is_precaution or step.has_winner:
                needs.sure.add(index)
        needs.players = int(needs_passage(steps, len(groupers), rule))
        return needs

    return needs_of


def _answers_needed(
    step: Step, judgments: list[Judgment], rule: Rule, validates: bool
) -> AnswersNeeded:
    answers = (
        max(1, rule.audit_judgments - len({j.player for j in judgments})) if step.audited else 1
    )
    is_hard = bool(judgments) and step.difficulty > HARD
    return AnswersNeeded(answers, step.label if validates else None, is_hard)


def _for_a_small_crowd(
    need: AnswersNeeded, judgments: list[Judgment], entities: Entities
) -> list[AnswersNeeded]:
    """All who can be asked have answered, so ask them to validate each other's labels."""
    labels = list(rivals(judgments, entities).values())
    validations = [need._replace(answers=1, label=label) for label in labels]
    return [need._replace(label=None), *(validations if len(labels) > 1 else ())]
