"""What each machine judge says of each document, and what it has yet to judge."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from anaphora.evidence import Distribution
from anaphora.labels import Label
from corpus.changes import Changed, queue_refit, record_change
from corpus.evidence import machine_judgments, read_distributions
from corpus.judges import resolver
from corpus.judges.found import withdraw_unclaimed
from corpus.judges.interface import Judge, Judged, Progress
from corpus.judges.registry import JUDGES
from corpus.layout import Layout, layout_of, load_layout
from corpus.models import Document, Prediction, Project, Submission, Trust
from jobs.models import Job
from jobs.queue import enqueue

JUDGING = resolver.JOB
FORGOTTEN_AT_ONCE = 50
# As `Prediction.distributions` holds them.
Stored = dict[str, dict[str, float]]


def as_stored(layout: Layout, distributions: Sequence[Distribution]) -> Stored:
    return {
        str(number): {layout.write(label): round(p, 4) for label, p in distribution.items()}
        for number, distribution in zip(layout.numbers, distributions, strict=True)
        if distribution
    }


@transaction.atomic
def store_prediction(
    document_id: int,
    distributions: Stored,
    model: str,
    judge: str = Prediction.RESOLVER,
    is_finished: bool = True,
) -> None:
    """A document deleted meanwhile is passed over."""
    counts = Document.objects.filter(pk=document_id).values("complete_count", "machine_count")
    if found := counts.first():
        defaults = {
            "distributions": distributions,
            "model": model,
            "is_finished": is_finished,
            "settled_count": max(found["complete_count"] - found["machine_count"], 0),
        }
        Prediction.objects.update_or_create(document_id=document_id, judge=judge, defaults=defaults)
        is_pool = judge == Prediction.POOL
        record_change(Changed.POOL if is_pool else Changed.PREDICTION, [document_id])
        # Players who had nobody to be compared with can now be compared with the machine.
        players = Submission.objects.filter(document=document_id).values("player")
        waiting = Trust.objects.filter(project__documents=document_id, player__in=players)
        waiting.exclude(level=Trust.Level.TRUSTED).update(is_due=True)


def further_predictions(project: Project) -> QuerySet[Prediction]:
    """Those of the judges besides the resolver."""
    own = Prediction.objects.filter(document__project=project, document__is_ready=True)
    return own.exclude(judge__in=(Prediction.POOL, Prediction.RESOLVER))


def forget_predictions(
    project: Project, judge: str, document_ids: Collection[int] | None = None
) -> int:
    """Remove what a judge has said, and return of how many documents.

    Until they are pooled again, only the resolver speaks for the machines on them.
    """
    own = Prediction.objects.filter(document__project=project, judge=judge)
    judged = own.values_list("document", flat=True)
    forgotten = [pk for pk in judged if document_ids is None or pk in document_ids]
    for first in range(0, len(forgotten), FORGOTTEN_AT_ONCE):
        batch = forgotten[first : first + FORGOTTEN_AT_ONCE]
        with transaction.atomic():
            Prediction.objects.filter(
                document__in=batch, judge__in=(judge, Prediction.POOL)
            ).delete()
            withdraw_unclaimed(batch)
            record_change(Changed.PREDICTION, batch)
            queue_refit(project.pk)
    return len(forgotten)


def keep_detector_judgments(document: Document, machine: Sequence[Distribution]) -> None:
    """Store what the learned detector said as it read, unless judging afresh would differ."""
    if model := resolver.detector_model(document.project, document.language):
        store_prediction(document.pk, as_stored(load_layout(document.pk), machine), model)


def resolver_guess(document: Document) -> dict[int, Label] | None:
    """The likeliest label for each markable, all over markable numbers. Never for players' eyes."""
    layout = layout_of(document)
    if (machine := machine_judgments(layout)) is None:
        return None
    return {
        number: max(guesses, key=guesses.__getitem__).renumbered(layout.numbers)
        for number, guesses in zip(layout.numbers, machine, strict=True)
        if guesses
    }


def judged_so_far(layout: Layout, judge: str, model: str) -> list[Distribution]:
    """What this version of the judge has said. A markable that it has not judged has `{}`."""
    own = Prediction.objects.filter(document=layout.document_id, judge=judge, model=model)
    return read_distributions(layout, own.values_list("distributions", flat=True).first() or {})


def _judgeable(project: Project, judge: Judge) -> QuerySet[Document]:
    ready, scope = project.documents.filter(is_ready=True).order_by("pk"), judge.scope(project)
    return ready.none() if scope is None else ready.filter(scope)


def _judged(project: Project, judge: Judge, which: Q) -> Q:
    own = Prediction.objects.filter(which, document__project=project, judge=judge.NAME)
    return Q(pk__in=own.values("document"))


def unjudged_documents(project: Project, judge: Judge = resolver) -> QuerySet[Document]:
    """Those that the judge can judge, and has not finished."""
    return _judgeable(project, judge).exclude(_judged(project, judge, Q(is_finished=True)))


def outdated_documents(project: Project, judge: Judge = resolver) -> QuerySet[Document]:
    if judge.scope(project) is None:
        return Document.objects.none()
    return _judgeable(project, judge).filter(_judged(project, judge, judge.outdated(project)))


def due_documents(project: Project, judge: Judge = resolver) -> QuerySet[Document]:
    return unjudged_documents(project, judge) | outdated_documents(project, judge)


def queue_judge(project: Project, judge: Judge) -> Job | None:
    """Have the heavy worker judge the documents that are due, if there are any."""
    if not due_documents(project, judge).exists():
        return None
    return enqueue(judge.JOB, f"project:{project.pk}", {"project_id": project.pk}, unique=True)


def queue_judging(project: Project) -> Job | None:
    """Queue every judge that has documents due, and return the first one's job."""
    jobs = [queue_judge(project, judge) for judge in JUDGES]
    return next(filter(None, jobs), None)


def judge_due_documents(project: Project, progress: Progress, judge: Judge = resolver) -> int:
    """The job that `queue_judge` asks for. Returns how many predictions it finished."""
    finished = 0
    # An import that ends meanwhile finds this job running, and leaves its documents to it.
    while (due := due_documents(project, judge)).exists():
        before = finished
        for judged in judge.judge(project, due, progress):
            _add_judged(judge, judged)
            finished += judged.is_finished
        if finished == before:
            break
    return finished


def _add_judged(judge: Judge, judged: Judged) -> None:
    layout, distributions, model, is_finished = judged
    if not all(distributions):
        earlier = judged_so_far(layout, judge.NAME, model)
        distributions = [new or old for new, old in zip(distributions, earlier, strict=True)]
    stored = as_stored(layout, distributions)
    store_prediction(layout.document_id, stored, model, judge.NAME, is_finished)
