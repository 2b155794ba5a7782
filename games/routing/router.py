"""Takes each changed document through aggregation, planning and payment."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Min, Q
from django.utils import timezone

from corpus.consensus import decide, store_consensus
from corpus.models import Change, Consensus, Document, Project
from corpus.reliability import judgment_count, needs_refit, refit
from games.confirmation import pay_confirmations
from games.lapses import standings_of
from games.models import Lease, Routing
from games.routing.fixes import review_fixes
from games.routing.plan import ACTIVE_FOR, Ask, plan_document
from games.routing.queue import store_questions, store_queues

logger = logging.getLogger(__name__)

CLAIMED_FOR = timedelta(seconds=60)
# A pass costs as much as the document is long. One that is slow then rests, so that a book in
# play takes at most a quarter of the worker.
SLOW, REST_FACTOR = timedelta(seconds=0.5), 4
# Learning the players' reliabilities holds all judgments in memory, which an export must not.
MOST_JUDGMENTS_TO_FIT = 1_000_000
RETRY_AFTER = timedelta(seconds=5)


def route_changed(seconds: float = math.inf) -> int:
    """Route what players have just answered, then the rest for up to `seconds`. Gives the count.

    The limit keeps a backlog, such as a refit leaves, from delaying the documents in play.
    """
    deadline = time.monotonic() + seconds
    answered = Lease.objects.filter(is_answered=True).values_list("document_id", flat=True)
    in_play = set(answered.distinct())
    changes = Change.objects.values_list("document_id").annotate(first=Min("pk")).order_by("first")
    reviews = Routing.objects.filter(review_at__lte=timezone.now()).values_list("pk", flat=True)
    backlog = dict.fromkeys([*(document_id for document_id, _ in changes), *reviews])

    routed = sum(
        _route_or_log(document_id, rests=seconds < math.inf) for document_id in sorted(in_play)
    )
    for document_id in backlog:
        if document_id not in in_play:
            routed += _route_or_log(document_id)
            if time.monotonic() > deadline:
                break
    return routed


def bring_up_to_date(project: Project) -> None:
    """Do for one project whatever the workers have yet to, since none may be running."""
    _route_pending(project)
    if needs_refit(project):
        refit(project)
        _route_pending(project)


def prepare_for_export(project: Project) -> bool:
    """As `bring_up_to_date`, but a large refit is left to the workers. False if one is due."""
    _route_pending(project)
    if judgment_count(project) > MOST_JUDGMENTS_TO_FIT:
        return not needs_refit(project)
    bring_up_to_date(project)
    return True


def _route_pending(project: Project) -> None:
    noted = Change.objects.filter(document__project=project).values_list("document_id")
    answered = Lease.objects.filter(document__project=project, is_answered=True)
    for (document_id,) in list(noted.union(answered.values_list("document_id"))):
        while not route_document(document_id) and Document.objects.filter(pk=document_id).exists():
            time.sleep(0.2)


def _route_or_log(document_id: int, rests: bool = False) -> bool:
    """One document's fault must not stop the others."""
    try:
        return route_document(document_id, rests)
    except Exception:
        logger.exception("Could not route document %s", document_id)
        return False


def route_document(document_id: int, rests: bool = False) -> bool:
    """False if another worker has it; the notes that asked for it stay, so it will be seen to."""
    documents = Document.objects.select_related("project").defer(*Document.BULKY)
    with _claim(document_id, rests) as is_ours:
        if not is_ours:
            return False
        # Read before the evidence: an answer that slips in between is then counted twice for a
        # moment, which can only hold a question back and never overfill it.
        changes = list(Change.objects.filter(document=document_id).values_list("pk", flat=True))
        leases = Lease.objects.filter(document=document_id, is_answered=True)
        answered = list(leases.values_list("pk", flat=True))

        document = documents.get(pk=document_id)
        asks: list[Ask] = []
        is_started = is_waiting = False
        if document.is_ready and not document.is_gold:
            fixes = review_fixes(document)
            decision = decide(document)
            standings = standings_of(
                document, (j.player for j in decision.dossier.evidence.judgments)
            )
            plan = plan_document(document.project, decision, standings)
            store_consensus(document, decision, plan.statuses, plan.audited)
            pay_confirmations(document, decision, plan.statuses, standings)
            asks, is_started = plan.asks + fixes, any(decision.judgments)
            is_waiting = any(
                judgments and status == Consensus.Status.OPEN
                for judgments, status in zip(decision.judgments, plan.statuses, strict=True)
            )

        with transaction.atomic():
            # Also locks the row, which keeps dealers out until the counts and leases agree.
            Routing.objects.filter(pk=document_id).update(
                review_at=timezone.now() + ACTIVE_FOR if is_waiting else None
            )
            store_questions(document, asks)
            store_queues(document, asks, is_started)
            Lease.objects.filter(pk__in=answered).delete()
            Change.objects.filter(pk__in=changes).delete()
    return True


@contextmanager
def _claim(document_id: int, rests: bool) -> Iterator[bool]:
    now = timezone.now()
    routing = Routing.objects.filter(pk=document_id)
    free = routing.filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    is_ours = bool(free.update(claimed_until=now + CLAIMED_FOR))
    if not is_ours and Document.objects.filter(pk=document_id).exists():
        is_ours = Routing.objects.get_or_create(
            pk=document_id, defaults={"claimed_until": now + CLAIMED_FOR}
        )[1]
    try:
        yield is_ours
    except Exception:
        routing.update(claimed_until=timezone.now() + RETRY_AFTER)
        raise
    if is_ours:
        took = timezone.now() - now
        routing.update(claimed_until=now + REST_FACTOR * took if rests and took > SLOW else None)
