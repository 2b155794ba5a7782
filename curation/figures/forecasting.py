"""Gives the planner a project's gold and answers, and returns its curves as JSON."""

from collections.abc import Mapping
from typing import Any

from anaphora.aggregation import Method, Reliability
from anaphora.evidence import Evidence
from anaphora.planning.forecast import Worlds
from anaphora.planning.tallies import Asking, Present, Tallies, tally_history, tally_present
from corpus.layout import Layout
from corpus.models import Consensus, Document, Game, Project
from curation.review.labelling import Labelling
from games.routing.policies.adaptive import rule_of

Json = dict[str, Any]

_ASKED_ABOUT = (Consensus.Status.OPEN, Consensus.Status.EXHAUSTED)
# With fewer complete markables than this, their cost says little about the rest.
FEWEST_COMPLETE = 100


def history_of(
    project: Project,
    layout: Layout,
    evidence: Evidence,
    method: Method,
    reliability: Reliability,
    is_gold: bool,
) -> Tallies:
    passages = layout.passages if project.is_passages_only else ()
    asking = Asking(rule_of(project), [layout.starting_in(*passage) for passage in passages])
    return tally_history(evidence, method, reliability, asking, is_gold)


def present_of(document: Document, labelling: Labelling, counts: Mapping[int, int]) -> Tallies:
    """`counts` are each markable's judgments."""
    layout, asked = labelling.layout, document.questions.filter(game=Game.GROUP)
    offered = {i for span in asked.values_list("start", "end") for i in layout.starting_in(*span)}

    def state(index: int) -> Present:
        if index in labelling.ruled:
            return Present(counts[index], 1.0, False, index in offered)
        if (row := labelling.consensus.get(index)) is None:
            return Present(counts[index], None, True, index in offered)
        return Present(counts[index], row.confidence, row.status in _ASKED_ABOUT, index in offered)

    return tally_present(map(state, range(len(labelling.labels))))


def curves_of(project: Project, tallies: Tallies, complete: Mapping[str, int], spent: int) -> Json:
    """`complete` has the complete markables and their judgments, and `spent` is all judgments."""
    worlds = Worlds(tallies)
    return {
        "from_judgments": spent,
        "answered_markables": round(tallies.moves[0].sum()),
        "gold_markables": round((tallies.right + tallies.wrong)[1].sum()),
        "by_policy": worlds.by_policy(rule_of(project), _fixed_number(project, complete)),
        "by_passages": worlds.by_passages(),
    }


def _fixed_number(project: Project, complete: Mapping[str, int]) -> float | None:
    """The judgments that a markable gets under the fixed policy. Validations follow disputes."""
    if project.policy != Project.Policy.FIXED:
        return None
    if project.is_passages_only:
        return project.players_per_passage
    is_known = complete["markables"] >= FEWEST_COMPLETE
    so_far = complete["judgments"] / complete["markables"] if is_known else 0
    return max(project.annotations_per_markable, so_far)
