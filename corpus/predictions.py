"""What the resolver says of each document, and the job that judges those that it has not seen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from anaphora import documents
from anaphora.evidence import Distribution
from anaphora.labels import Label
from anaphora.resolver import BUNDLED_ENCODER, is_english
from corpus.changes import mark_changed
from corpus.evidence import machine_judgments
from corpus.layout import Layout, layout_of, load_layout
from corpus.models import Document, Prediction, Project
from jobs.models import Job
from jobs.queue import enqueue

if TYPE_CHECKING:
    from anaphora.resolver.model import Resolver

JUDGING = "judge"
BUNDLED = "bundled"
# As `Prediction.distributions` holds them.
Stored = dict[str, dict[str, float]]


def encoder_of(project: Project) -> str:
    return project.encoder or BUNDLED_ENCODER


def suits_bundled_weights(project: Project) -> bool:
    return is_english(project.language) and encoder_of(project) == BUNDLED_ENCODER


def folder_of(project: Project) -> Path:
    return settings.DATA_DIR / "resolvers" / str(project.pk)


def weights_of(project: Project) -> Path:
    """Where resolve-and-aggregate leaves its best resolver. Each encoder has a file of its own."""
    return folder_of(project) / f"{'--'.join(Path(encoder_of(project)).parts[-2:])}.safetensors"


def as_stored(layout: Layout, distributions: Sequence[Distribution]) -> Stored:
    return {
        str(number): {layout.write(label): round(p, 4) for label, p in distribution.items()}
        for number, distribution in zip(layout.numbers, distributions, strict=True)
    }


@transaction.atomic
def store_prediction(document_id: int, distributions: Stored, model: str) -> None:
    """A document deleted meanwhile is passed over."""
    if Document.objects.filter(pk=document_id).exists():
        defaults = {"distributions": distributions, "model": model}
        Prediction.objects.update_or_create(document_id=document_id, defaults=defaults)
        mark_changed([document_id])


def keep_detector_judgments(document: Document, machine: Sequence[Distribution]) -> None:
    """Store what the learned detector said as it read, unless judging afresh would differ."""
    project = document.project
    plain = suits_bundled_weights(project) and not project.links_appositions
    if plain and not weights_of(project).exists():
        store_prediction(document.pk, as_stored(load_layout(document.pk), machine), BUNDLED)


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


def unjudged_documents(project: Project) -> QuerySet[Document]:
    """Those that a resolver exists for."""
    waiting = project.documents.filter(is_ready=True, prediction=None).order_by("pk")
    if weights_of(project).exists():
        return waiting
    if not suits_bundled_weights(project):
        return waiting.none()
    return waiting.filter(language__iregex=r"^(en|eng|english)([-_]|$)")


def queue_judging(project: Project) -> Job | None:
    """Have the heavy worker judge the documents that lack a prediction, if there are any."""
    if not unjudged_documents(project).exists():
        return None
    return enqueue(JUDGING, f"project:{project.pk}", {"project_id": project.pk}, unique=True)


def judge_new_documents(project: Project, progress: Callable[[int, int], object]) -> int:
    """Returns how many it judged. `progress` is told tokens. Raises `EncoderUnavailable`."""
    resolver, judged, done = None, 0, 0
    # An import that ends meanwhile finds this job running, and leaves its documents to it.
    while sizes := dict(unjudged_documents(project).values_list("pk", "token_count")):
        resolver = resolver or _resolver_of(project)
        total = done + sum(sizes.values())
        for document_id, size in sizes.items():
            try:
                layout = load_layout(document_id)
            except Document.DoesNotExist:
                continue
            distributions = resolver.judge(
                with_speakers(layout),
                link_appositions=project.links_appositions,
                progress=lambda tokens, _: progress(done + tokens, total),  # noqa: B023
            )
            model = resolver.encoder.name if weights_of(project).exists() else BUNDLED
            store_prediction(document_id, as_stored(layout, distributions), model)
            judged, done = judged + 1, done + size
    return judged


def with_speakers(layout: Layout) -> documents.Document:
    """A layout leaves out the source's comments, which say who speaks."""
    stored = Document.objects.filter(pk=layout.document_id).values_list("extras", flat=True)
    blocks = (stored.first() or {}).get("conllu", ())
    comments = [block.partition("\n1\t")[0] for block in blocks]
    return replace(layout.document, extras={"conllu": comments})


def _resolver_of(project: Project) -> Resolver:
    # Deferred: it imports torch, which the web process never does.
    from anaphora.resolver.model import Resolver

    weights = weights_of(project)
    return Resolver.load(weights) if weights.exists() else Resolver.bundled()
