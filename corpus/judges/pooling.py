"""Weighs a project's machine judges, and stores what they say together as one more prediction."""

import hashlib
from collections import defaultdict
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from anaphora.aggregation import Method, Reliability
from anaphora.judges.learning import learn_pool
from anaphora.judges.pool import Panel, Pool
from corpus.changes import Changed, record_change
from corpus.judges.opinions import CAN_TEST, load_opinions, trials_on
from corpus.layout import load_layout
from corpus.models import FLATTERS_MACHINES, Document, JudgePool, Prediction, Project
from corpus.predictions import as_stored, further_predictions, store_prediction

# Weighing reads much of the project, so it waits until this share of a judge's output is new.
NEWS_BEFORE_WEIGHING = 0.1


def pool_of(project: Project) -> Pool:
    stored = JudgePool.objects.filter(project=project).values_list("panels", flat=True).first()
    return Pool(msgspec.convert(stored or [], list[Panel]))


def needs_weighing(project: Project) -> bool:
    """People's new answers need no such check, since every refit weighs the judges."""
    testable = further_predictions(project).filter(document__in=project.documents.filter(CAN_TEST))
    weighed = JudgePool.objects.filter(project=project).values_list("weighed_at", flat=True).first()
    if weighed is None:
        return testable.exists()
    is_new = Q(created_at__gt=weighed)
    counts = testable.values_list("judge").annotate(
        stored=Count("pk"),
        new=Count("pk", filter=is_new),
        new_gold=Count("pk", filter=is_new & ~Q(document__role=Document.Role.WORK)),
    )
    return any(gold or new >= NEWS_BEFORE_WEIGHING * stored for _, stored, new, gold in counts)


def weigh_judges(project: Project, method: Method, reliability: Reliability) -> None:
    """Learn the pool from gold and from people, and bring every document up to date with it."""
    began, further = timezone.now(), further_predictions(project)
    if not further.exists():
        if JudgePool.objects.filter(project=project).delete()[0]:
            pool_documents(project)
        return
    documents = project.documents.filter(
        CAN_TEST, ~FLATTERS_MACHINES, pk__in=further.values("document")
    )
    pool = learn_pool([trial for *_, trial in trials_on(documents, project, method, reliability)])
    if pool.is_much_like(before := pool_of(project)):
        pool = before
    defaults = {"panels": msgspec.to_builtins(pool.panels), "weighed_at": began}
    JudgePool.objects.update_or_create(project=project, defaults=defaults)
    pool_documents(project)


def pool_documents(project: Project) -> None:
    """Pool the documents whose judges, markables or weights have changed.

    A pooled row's `model` is a digest of those three.
    """
    pool = pool_of(project)
    rows = Prediction.objects.filter(
        document__project=project,
        document__is_ready=True,
        judge__in=[Prediction.POOL, Prediction.RESOLVER, *pool.heard],
    ).order_by("judge")
    pooled, spoken_of = {}, set()
    sources: dict[int, list[Any]] = defaultdict(list)
    for document_id, judge, model, *stamps in rows.values_list(
        "document", "judge", "model", "created_at", "document__revision"
    ):
        if judge == Prediction.POOL:
            pooled[document_id] = model
        else:
            sources[document_id].append((judge, *map(str, stamps)))
        if judge in pool.heard:
            spoken_of.add(document_id)
    for document_id in pooled.keys() - spoken_of:
        _unpool(document_id)
    for document_id in sorted(spoken_of):
        digest = hashlib.sha256(repr((pool, sources[document_id])).encode()).hexdigest()
        if digest != pooled.get(document_id):
            _pool_document(document_id, pool, digest)


def _pool_document(document_id: int, pool: Pool, digest: str) -> None:
    try:
        layout = load_layout(document_id)
    except Document.DoesNotExist:
        return
    if any(distributions := pool.combine(load_opinions(layout))):
        store_prediction(document_id, as_stored(layout, distributions), digest, Prediction.POOL)
    else:
        _unpool(document_id)


@transaction.atomic
def _unpool(document_id: int) -> None:
    deleted, _ = Prediction.objects.filter(document=document_id, judge=Prediction.POOL).delete()
    record_change(Changed.POOL, [document_id] if deleted else [])
