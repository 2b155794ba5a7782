"""The default policy: ask one question at a time, until the label is sure enough."""

from anaphora.aggregation.routing import Need, Rule, Step, next_steps, wants_passage
from anaphora.evidence import Act, Judgment
from anaphora.labels import Entities
from corpus.consensus import Decision
from corpus.models import Game, Project
from games.routing.wants import Want, Wants, rivals

# Past this chance of being wrong, a label that people have already tried is for strong players.
HARD = 0.3


def rule_of(project: Project) -> Rule:
    return Rule(confidence=project.target_confidence) if project.target_confidence else Rule()


def adaptive_wants(project: Project, decision: Decision, active: set[int]) -> Wants:
    rule, layout = rule_of(project), decision.dossier.layout
    steps = next_steps(decision.dossier.evidence, decision.verdicts, decision.reliability, rule)
    validates = Game.VALIDATE in project.games
    by_markable = []
    for step, judgments in zip(steps, decision.judgments, strict=True):
        wants = [_want(step, judgments, rule, validates)] if step.asks else []
        if wants and validates and judgments and active <= {j.player for j in judgments}:
            wants = _for_a_small_crowd(wants[0], judgments, decision.entities)
        by_markable.append(wants)

    by_passage = []
    for passage in layout.passages:
        markables = layout.starting_in(*passage)
        players = {j.player for i in markables for j in decision.judgments[i] if j.act is Act.GROUP}
        own_steps = steps[markables.start : markables.stop]
        by_passage.append(int(wants_passage(own_steps, len(players), rule)))
    return Wants(
        by_markable,
        by_passage,
        undecided={index for index, step in enumerate(steps) if step.need is Need.CURATOR},
        audited={index for index, step in enumerate(steps) if step.audited},
        sure={i for i, s in enumerate(steps) if s.audited and 1 - s.difficulty >= rule.confidence},
    )


def _want(step: Step, judgments: list[Judgment], rule: Rule, validates: bool) -> Want:
    answers = (
        max(1, rule.audit_judgments - len({j.player for j in judgments})) if step.audited else 1
    )
    is_hard = bool(judgments) and step.difficulty > HARD
    return Want(answers, step.label if validates else None, is_hard)


def _for_a_small_crowd(want: Want, judgments: list[Judgment], entities: Entities) -> list[Want]:
    """Everybody has had a say, so all that is left is to put each other's answers to them."""
    labels = list(rivals(judgments, entities).values())
    validations = [want._replace(answers=1, label=label) for label in labels]
    return [want._replace(label=None), *(validations if len(labels) > 1 else ())]
