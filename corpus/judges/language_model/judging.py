"""The functions of `interface.Judge`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from anaphora.evidence import Distribution
from anaphora.language_model.replies import labels_of
from corpus.judges.interface import Judged, Progress
from corpus.judges.language_model.plans import Plan, agreed_uses, connected_endpoint
from corpus.judges.language_model.spending import Stopped
from corpus.layout import Layout, load_layout
from corpus.models import Document, ModelUse, Project
from jobs.running import Cancelled, Interrupted, JobFailed

if TYPE_CHECKING:
    from corpus.judges.language_model.asking import Asker

JOB = "judge-language-model"
TURN_SECONDS = 300


class TurnOver(Exception):
    """The job should go to the back of the queue, so that other projects are served too."""


def scope(project: Project) -> Q | None:
    use = agreed_uses().filter(project=project).first()
    return Plan.of(use).scope() if use else None


def outdated(project: Project) -> Q:
    """New guidelines or gold outdate nothing, since only a curator may decide to pay again."""
    by_another_model = ~Q(model=connected_endpoint().model)
    uses = ModelUse.objects.filter(project=project)
    before = uses.values_list("revisit_before", flat=True).first()
    return by_another_model | Q(created_at__lt=before) if before else by_another_model


def judge(project: Project, due: QuerySet[Document], progress: Progress) -> Iterator[Judged]:
    # Imported late, since the web process imports this module and the client is slow to load.
    from corpus.judges.language_model.asking import Asker

    if not (use := agreed_uses().filter(project=project).first()):
        return
    plan = Plan.of(use)
    # Gold comes first: the model has no weight until it has been measured.
    sizes = dict(due.order_by("role", "-priority", "pk").values_list("pk", "token_count"))
    done, total = 0, sum(sizes.values())
    turn_ends = time.monotonic() + TURN_SECONDS
    try:
        with closing(Asker(project.pk, plan.endpoint)) as asker:
            for document_id, size in sizes.items():
                progress(done, total)
                try:
                    layout = load_layout(document_id)
                except Document.DoesNotExist:
                    continue
                yield from _judge_document(
                    plan,
                    asker,
                    layout,
                    lambda share: progress(done + int(share * size), total),  # noqa: B023
                )
                done += size
                if time.monotonic() > turn_ends:
                    raise TurnOver
    except Stopped as stop:
        ModelUse.objects.filter(pk=use.pk).update(is_on=False, stopped_because=str(stop))
        raise JobFailed(str(stop)) from None


def _judge_document(
    plan: Plan, asker: Asker, layout: Layout, report: Callable[[float], object]
) -> Iterator[Judged]:
    judged: list[Distribution] = [{} for _ in layout.numbers]
    asked, done = plan.unanswered(layout), 0
    try:
        for excerpt, prompt in plan.prompts(layout, asked):
            # No more of a deleted document may leave the site.
            if not Document.objects.filter(pk=layout.document_id, is_ready=True).exists():
                return
            answers = asker.answers(
                layout.document_id,
                excerpt,
                prompt,
                lambda: report(done / len(asked)),  # noqa: B023
            )
            for index, label in labels_of(excerpt, answers).items():
                judged[index] = {label: 1.0}
            done += len(excerpt.asked)
    except (Stopped, JobFailed, Cancelled, Interrupted):
        # What has been paid for counts at once, however long the rest must wait.
        if any(judged):
            yield Judged(layout, judged, plan.endpoint.model, is_finished=False)
        raise
    yield Judged(layout, judged, plan.endpoint.model)
