"""The policy of Phrase Detectives and ezCoref: a fixed number of answers for every markable."""

from functools import partial
from itertools import islice

from anaphora.aggregation.routing import Rule
from anaphora.evidence import Act, Judgment, Player
from anaphora.labels import Entities
from corpus.consensus import Decision
from corpus.models import Game, Project
from games.kinds.asking import AnswersNeeded
from games.routing.policies.needs import Askable, Needs, Policy, rivals


def policy(project: Project, decision: Decision, askable: Askable) -> Policy:
    return partial(_passage_needs, project, decision)


def _passage_needs(project: Project, decision: Decision, markables: range) -> Needs:
    groupers = {
        i: {j.player for j in decision.judgments[i] if j.act is Act.GROUP} for i in markables
    }
    by_markable = {
        index: []
        if index in decision.evidence.known or len(players) >= project.players_per_passage
        else _markable_needs(project, decision.judgments[index], decision.entities)
        for index, players in groupers.items()
    }
    needs = Needs(by_markable, 0)
    missing = max(0, project.players_per_passage - len(set().union(*groupers.values())))
    for index in markables:
        if not by_markable[index] and not decision.is_backed(index):
            if len({j.player for j in decision.heard[index]}) < _most_players(project):
                by_markable[index] = [AnswersNeeded(1)]
            else:
                needs.undecided.add(index)
    needs.players = missing if any(by_markable.values()) else 0
    return needs


def _most_players(project: Project) -> int:
    """A label that lacks its two voices goes to more players, up to this many."""
    return max(Rule().cap, project.annotations_per_markable, project.players_per_passage)


def _markable_needs(
    project: Project, judgments: list[Judgment], entities: Entities
) -> list[AnswersNeeded]:
    """Rivals are validated as soon as they appear, so a crowd of three gets validations too."""
    annotators = dict.fromkeys(j.player for j in judgments if j.act in (Act.ANNOTATE, Act.GROUP))
    asked_for = set(islice(annotators, project.annotations_per_markable))
    needs = [AnswersNeeded(project.annotations_per_markable - len(asked_for))]
    if Game.VALIDATE in project.games and any(j.act is Act.ANNOTATE for j in judgments):
        wordings = rivals(judgments, entities)
        for sense, label in wordings.items() if len(wordings) > 1 else ():
            about = [j for j in judgments if entities.sense(j.label) == sense]
            missing = project.validations_per_interpretation - len(_validators(about, asked_for))
            needs.append(AnswersNeeded(missing, label))
    return [need for need in needs if need.answers > 0]


def _validators(judgments: list[Judgment], asked_for: set[Player]) -> set[Player]:
    """The players who have validated the label that these judgments are about.

    Giving that label counts too, unless it was the first to do so or one of the annotations that
    were `asked_for`, since such a player can no longer be asked to validate it.
    """
    first = next(j.player for j in judgments if j.act.proposes)
    annotators = {j.player for j in judgments if j.act in (Act.ANNOTATE, Act.GROUP)}
    authors = {first, *(annotators & asked_for)}
    return {j.player for j in judgments if not j.act.proposes or j.player not in authors}
