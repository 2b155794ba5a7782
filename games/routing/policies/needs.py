"""What a policy gives: how many more answers it needs, and to which questions."""

from collections.abc import Callable
from dataclasses import dataclass, field

from anaphora.evidence import Act, Judgment
from anaphora.labels import Entities, Label
from games.kinds.asking import AnswersNeeded

# Validators who disagree give labels of their own. Validating them all could go on for ever.
MOST_CORRECTIONS_VALIDATED = 2


@dataclass(slots=True)
class Needs:
    """For one passage, whose markables are named by their index in the document.

    One with no needs is settled, unless it is undecided.
    """

    by_markable: dict[int, list[AnswersNeeded]]
    # How many more players should do the whole passage.
    players: int
    undecided: set[int] = field(default_factory=set)
    audited: set[int] = field(default_factory=set)
    # Still asked about, but complete if there is nobody left to ask.
    sure: set[int] = field(default_factory=set)
    # Left to the machine, unless a question about it is answered.
    machines: set[int] = field(default_factory=set)
    # What an answer is worth. Where the policy does not say, it is the doubt in the label.
    values: dict[int, float] = field(default_factory=dict)


# The active players who may be asked about a markable, whether or not they have answered it.
Askable = Callable[[int], set[int]]
# A policy's module has `policy(project, decision, askable)`, which returns one of these.
Policy = Callable[[range], Needs]


def rivals(judgments: list[Judgment], entities: Entities) -> dict[Label, Label]:
    """For each distinct label by entity, the form in which it was first given.

    The first is used so that later answers cannot change what a validation shows.
    """
    wordings: dict[Label, Label] = {}
    annotated = set()
    for judgment in judgments:
        if judgment.act.proposes:
            sense = entities.sense(judgment.label)
            wordings.setdefault(sense, judgment.label)
            if judgment.act is not Act.CORRECT:
                annotated.add(sense)
    corrections = [sense for sense in wordings if sense not in annotated]
    for sense in corrections[MOST_CORRECTIONS_VALIDATED:]:
        del wordings[sense]
    return wordings
