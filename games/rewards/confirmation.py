"""Pays for answers that agree with the consensus, and takes points back when it changes."""

import math
from collections.abc import Collection, Container, Iterable, Iterator, Sequence

from accounts.models import User
from anaphora.evidence import Act, Judgment, Player, act_meant
from anaphora.labels import Label
from corpus import models
from corpus.consensus import Decision
from corpus.evidence import counted_submissions
from corpus.models import Consensus, Document
from games.models import Standing
from games.rewards import points
from games.rewards.lines import announce
from scoring import ledger
from scoring.ledger import Due

# Past so many judgments, reading the document's whole ledger is quicker than looking up each.
MOST_LOOKED_UP = 1_000


def payees_among(document: Document, players: Iterable[Player]) -> set[int]:
    """Players who came with an imported corpus earn nothing here.

    Nor do the demo's simulated players, who answer far more than a visitor and would top its board.
    """
    standings = Standing.objects.filter(
        project=document.project_id, player__in={int(player) for player in players}
    )
    unpaid = (User.Kind.IMPORTED, User.Kind.SIMULATED)
    return set(standings.exclude(player__kind__in=unpaid).values_list("player", flat=True))


def pay_confirmations(
    document: Document,
    decision: Decision,
    statuses: Sequence[str],
    payees: Container[Player],
    unpaid: Container[int],
    indices: Collection[int],
) -> None:
    """For the judgments of these markables. While one is open, what was paid for it stands.

    `unpaid` are the submissions whose payday has not come.
    """
    dues = dict(_dues(decision, statuses, payees, unpaid, indices))
    if len(indices) < len(statuses) and len(dues) <= MOST_LOOKED_UP:
        paid = ledger.paid_for(points.CONFIRMED, dues)
    else:
        paid = ledger.paid_in_batch(points.CONFIRMED, document.pk)
        # Of the paid judgments that no longer count, those lost to a span edit keep their points.
        if missing := paid.keys() - decision.loaded.judgment_ids:
            counted = counted_submissions(document.project)
            void = models.Judgment.objects.filter(pk__in=missing).exclude(submission__in=counted)
            dues |= {pk: Due(paid[pk].player_id, 0) for pk in void.values_list("pk", flat=True)}
    announce(ledger.settle(document.project, points.CONFIRMED, document.pk, dues, paid))


def _dues(
    decision: Decision,
    statuses: Sequence[str],
    payees: Container[Player],
    unpaid: Container[int],
    indices: Collection[int],
) -> Iterator[tuple[int, Due]]:
    loaded = decision.loaded
    judgments = loaded.evidence.judgments
    first_submission: dict[tuple[int, int], int] = {}
    rejected: dict[int, Label] = {}
    validated = set()
    rows = zip(judgments, loaded.judgment_ids, loaded.submission_ids, strict=True)
    for judgment, judgment_id, submission_id in rows:
        if judgment.markable not in indices or (player := int(judgment.player)) not in payees:
            continue
        markable, act, label = judgment.markable, judgment.act, judgment.label
        if act is Act.DISAGREE:
            rejected[submission_id] = label
            continue
        shown = rejected.get(submission_id, label)
        if first_submission.setdefault((markable, player), submission_id) == submission_id:
            is_agreement = act_meant(act, label, shown, decision.entities) is not act
            most = points.FOR_THE_SAFE_GUESS if is_agreement else math.inf
        elif act in (Act.AGREE, Act.CORRECT) and (markable, player, shown) not in validated:
            most = points.FOR_THE_SAFE_GUESS
        else:
            most = 0
        if act in (Act.AGREE, Act.CORRECT):
            validated.add((markable, player, shown))

        if (markable, player) in loaded.evidence.unproven:
            yield judgment_id, Due(player, 0)
        elif (status := statuses[markable]) in Consensus.SETTLED and submission_id not in unpaid:
            yield judgment_id, Due(player, int(min(most, _worth(decision, judgment, status))))


def _worth(decision: Decision, judgment: Judgment, status: str) -> int:
    """Judged by entity, against what the others say without this player.

    An answer that completed a markable with the machine as its second voice is paid too.
    """
    if not decision.is_backed(judgment.markable):
        return 0
    verdict, entities = decision.verdicts[judgment.markable], decision.entities
    is_alone = all(j.player == judgment.player for j in decision.judgments[judgment.markable])
    others = verdict.without.get(judgment.player)
    if is_alone and status == Consensus.Status.COMPLETE:
        others = verdict.label
    if not all(
        truth and entities.agree(judgment.label, truth) for truth in (others, verdict.label)
    ):
        return 0
    reward = points.reward(judgment.act, judgment.label)
    is_finding = judgment.act is Act.ANNOTATE and reward == points.FOR_A_FINDING
    return reward + points.FOR_STANDING_ALONE * (is_finding and _stood_alone(decision, judgment))


def _stood_alone(decision: Decision, judgment: Judgment) -> bool:
    """Whether others had answered before this player, and all of them differently."""
    judgments = decision.judgments[judgment.markable]
    earlier = [j for j in judgments[: judgments.index(judgment)] if j.act.proposes]
    return bool(earlier) and not any(
        decision.entities.agree(j.label, judgment.label) for j in earlier
    )
