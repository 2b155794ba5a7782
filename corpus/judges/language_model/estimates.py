"""What switching the model on would cost, from the real prompts for a sample of the documents."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from django.db.models import Q

from anaphora.language_model.endpoint import Usage
from corpus.judges.language_model.judging import outdated
from corpus.judges.language_model.plans import NAME, Plan, choose_examples, connected_endpoint
from corpus.layout import layout_of
from corpus.models import Document, ModelUse, Prediction, Project

SAMPLED_DOCUMENTS = 8
SAMPLED_PROMPTS = 30


@dataclass(frozen=True)
class Estimate:
    markables: int
    requests: int
    usage: Usage
    cost: int
    # Documents that the resolver has yet to read. They are counted as if it doubted everything.
    unread: int


def estimate(project: Project, doubts_only: bool) -> Estimate:
    """For what has not been asked yet."""
    plan = Plan(project, connected_endpoint(), doubts_only, choose_examples(project))
    documents = project.documents.filter(replace(plan, doubts_only=False).scope(), is_ready=True)
    use = ModelUse.objects.filter(project=project).first()
    if use and (doubts_only or not use.doubts_only):
        own = Prediction.objects.filter(judge=NAME, document__project=project)
        finished = own.filter(is_finished=True).exclude(outdated(project))
        documents = documents.exclude(pk__in=finished.values("document"))
    is_work = Q(role=Document.Role.WORK)
    totals = sum(
        _totals(plan, dict(documents.filter(part).order_by("pk").values_list("pk", "token_count")))
        for part in (is_work, ~is_work)
    )
    markables, requests, read, written = map(round, np.asarray(totals))
    unread = plan.awaiting_resolver().count() if doubts_only else 0
    usage = Usage(read, written)
    return Estimate(markables, requests, usage, plan.endpoint.cost(usage), unread)


def _totals(plan: Plan, sizes: dict[int, int]) -> np.ndarray:
    """Markables, requests, and tokens read and written."""
    ids, weights = list(sizes), np.maximum(list(sizes.values()), 1)
    if len(ids) <= SAMPLED_DOCUMENTS:
        return sum((_document_totals(plan, pk) for pk in ids), np.zeros(4))
    # The documents that hold evenly spaced tokens, so that long ones count for more.
    step = weights.sum() / SAMPLED_DOCUMENTS
    hit = np.searchsorted(weights.cumsum(), (np.arange(SAMPLED_DOCUMENTS) + 0.5) * step)
    shares = (
        _document_totals(plan, ids[at]) * times * step / weights[at]
        for at, times in zip(*np.unique(hit, return_counts=True), strict=True)
    )
    return sum(shares, np.zeros(4))


def _document_totals(plan: Plan, document_id: int) -> np.ndarray:
    layout = layout_of(Document.objects.only("revision").get(pk=document_id))
    asked, totals = plan.unanswered(layout), np.zeros(4)
    for _, prompt in islice(plan.prompts(layout, asked), SAMPLED_PROMPTS):
        totals += (prompt.answers, 1, *prompt.likely_usage(plan.endpoint.thinking_tokens))
    return totals * len(asked) / max(totals[0], 1)
