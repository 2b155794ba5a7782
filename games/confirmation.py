"""Pays for the answers that a markable has settled on, and reverses those it has left."""

from collections.abc import Iterator, Sequence

from anaphora.evidence import Act, Judgment
from corpus import models
from corpus.consensus import Decision
from corpus.evidence import counted_submissions
from corpus.models import Consensus, Document
from games import points
from games.models import Standing
from scoring import ledger
from scoring.ledger import Due


def pay_confirmations(document: Document, decision: Decision, statuses: Sequence[str]) -> None:
    """While a markable is open, what was paid for it stands."""
    paid = ledger.paid_in_batch(points.CONFIRMED, document.pk)
    dues = dict(_dues(document, decision, statuses))
    # Of the paid judgments that no longer count, those lost to a span edit keep their points.
    if missing := paid.keys() - decision.dossier.judgment_ids:
        counted = counted_submissions(document.project)
        void = models.Judgment.objects.filter(pk__in=missing).exclude(submission__in=counted)
        dues |= {pk: Due(paid[pk].player_id, 0) for pk in void.values_list("pk", flat=True)}
    points.announce(ledger.settle(document.project, points.CONFIRMED, document.pk, dues, paid))


def _dues(
    document: Document, decision: Decision, statuses: Sequence[str]
) -> Iterator[tuple[int, Due]]:
    dossier = decision.dossier
    judgments = dossier.evidence.judgments
    # Players who came with an imported corpus have no standing, and earn nothing.
    standings = Standing.objects.filter(
        project=document.project_id, player__in={int(j.player) for j in judgments}
    )
    standing_of = {standing.player_id: standing for standing in standings.only("player", "lapses")}
    first_submission: dict[tuple[int, int], int] = {}
    rows = zip(judgments, dossier.judgment_ids, dossier.submission_ids, strict=True)
    for judgment, judgment_id, submission_id in rows:
        player = int(judgment.player)
        if player not in standing_of:
            continue
        first = first_submission.setdefault((judgment.markable, player), submission_id)
        if standing_of[player].has_lapsed(submission_id):
            yield judgment_id, Due(player, 0)
        elif statuses[judgment.markable] in Consensus.SETTLED:
            yield judgment_id, Due(player, _worth(decision, judgment, first == submission_id))


def _worth(decision: Decision, judgment: Judgment, is_first_look: bool) -> int:
    """Judged by entity, against what the others say without this player."""
    verdict = decision.verdicts[judgment.markable]
    others = verdict.without.get(judgment.player)
    if others is None or verdict.label is None:
        return 0
    act, label, entities = judgment.act, judgment.label, decision.entities
    if not (points.is_right(act, label, others, entities) and entities.agree(label, verdict.label)):
        return 0
    reward = points.reward(act, label)
    if not is_first_look:
        return min(reward, points.FOR_THE_SAFE_GUESS)
    if act is Act.ANNOTATE and reward == points.FOR_A_FINDING and _stood_alone(decision, judgment):
        return reward + points.FOR_STANDING_ALONE
    return reward


def _stood_alone(decision: Decision, judgment: Judgment) -> bool:
    """Whether others had answered before, and all of them otherwise."""
    judgments = decision.judgments[judgment.markable]
    earlier = [j for j in judgments[: judgments.index(judgment)] if j.act.proposes]
    return bool(earlier) and not any(
        decision.entities.agree(j.label, judgment.label) for j in earlier
    )
