"""The resolver as a judge: the project's own weights, or the bundled ones tuned on its gold.

What needs torch is imported late, since the web process imports this module.
"""

from __future__ import annotations

import tempfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from anaphora.resolver import BUNDLED_ENCODER, ENGLISH, gold_level, is_english
from anaphora.resolver.errors import EncoderUnavailable
from corpus.gold import gold_documents
from corpus.judges.interface import Judged, Progress
from corpus.layout import layout_of, load_layout
from corpus.models import Document, Markable, Prediction, Project
from jobs.running import JobFailed

if TYPE_CHECKING:
    from anaphora.resolver.model import Resolver

NAME = Prediction.RESOLVER
JOB = "judge"
BUNDLED = "bundled"
_IN_ENGLISH = Q(language__iregex=ENGLISH)


def scope(project: Project) -> Q | None:
    if weights_of(project).exists():
        return Q()
    return _IN_ENGLISH if suits_bundled_weights(project) else None


def outdated(project: Project) -> Q:
    """Those that the bundled weights judged when the project had other gold or another scheme."""
    return Q(model__startswith=BUNDLED) & ~Q(model=model_of(project))


def judge(project: Project, due: QuerySet[Document], progress: Progress) -> Iterator[Judged]:
    with telling_the_curator():
        model = model_of(project)
        resolver = _ready_resolver(project, model, due)
        if resolver is None:
            resolver = yield from _tune(project, model, progress)
        sizes = dict(due.values_list("pk", "token_count"))
        done, total = 0, sum(sizes.values())
        for document_id, size in sizes.items():
            try:
                layout = load_layout(document_id)
            except Document.DoesNotExist:
                continue
            distributions = resolver.judge(
                layout.document,
                link_appositions=project.links_appositions,
                progress=lambda tokens, of: progress(done + tokens, total),  # noqa: B023
            )
            yield Judged(layout, distributions, model)
            done += size
        yield from _judge_borrowed_checks(project)


def encoder_of(project: Project) -> str:
    return project.encoder or BUNDLED_ENCODER


def suits_bundled_weights(project: Project) -> bool:
    return is_english(project.language) and encoder_of(project) == BUNDLED_ENCODER


def judges_like_the_detector(project: Project) -> bool:
    """The learned detector judges as it reads, with the bundled weights as they are."""
    return suits_bundled_weights(project) and model_of(project) == BUNDLED


def folder_of(project: Project) -> Path:
    return settings.DATA_DIR / "resolvers" / str(project.pk)


def weights_of(project: Project) -> Path:
    """Where resolve-and-aggregate leaves its best resolver. Each encoder has a file of its own."""
    return folder_of(project) / f"{'--'.join(Path(encoder_of(project)).parts[-2:])}.safetensors"


def learnt_weights(project: Project) -> Path | None:
    """What has learnt from this project: its own weights, or the bundled ones tuned on its gold."""
    candidates = (weights_of(project), _tuned_weights(project, model_of(project)))
    return next(filter(Path.exists, candidates), None)


def tuning_gold(project: Project) -> QuerySet[Document]:
    gold = project.documents.exclude(role=Document.Role.WORK)
    return gold.filter(_IN_ENGLISH, is_ready=True).order_by("pk")


def model_of(project: Project) -> str:
    """Names the weights that should judge now: `bundled`, `bundled+gold2` or an encoder's name."""
    if weights_of(project).exists():
        return encoder_of(project)
    live = Markable.objects.filter(document__in=tuning_gold(project), is_retired=False)
    level = gold_level(live.exclude(gold="").count())
    tuned = f"+gold{level}" if level else ""
    return BUNDLED + tuned + ("+appositions" if project.links_appositions else "")


@contextmanager
def telling_the_curator() -> Iterator[None]:
    try:
        yield
    except EncoderUnavailable as error:
        raise JobFailed(f"{_('The games go on without the resolver.')} {error}") from error


def _ready_resolver(project: Project, model: str, due: QuerySet[Document]) -> Resolver | None:
    """None if it must be tuned first."""
    from anaphora.resolver.model import Resolver

    if (own := weights_of(project)).exists():
        return Resolver.load(own)
    if "+gold" not in model:
        return Resolver.bundled()
    # Gold must be judged by copies that did not learn from it, and only tuning makes those.
    tuned = _tuned_weights(project, model)
    if tuned.exists() and not (due & tuning_gold(project)).exists():
        return Resolver.load(tuned)
    return None


def _tuned_weights(project: Project, model: str) -> Path:
    return folder_of(project) / f"{model}.safetensors"


def _tune(project: Project, model: str, progress: Progress) -> Generator[Judged, None, Resolver]:
    """Yields its judgments of the gold, and returns the tuned resolver once that is saved."""
    from anaphora.resolver.adapting import labelled, tune_on_gold
    from anaphora.resolver.model import Resolver

    bundled = Resolver.bundled()
    layouts = list(map(load_layout, list(tuning_gold(project).values_list("pk", flat=True))))
    with tempfile.TemporaryFile() as scratch:
        gold = []
        for done, layout in enumerate(layouts):
            progress(done, len(layouts))
            text = layout.document
            gold.append(labelled(bundled, scratch, text, [m.label for m in text.markables]))
        resolver, judged = tune_on_gold(
            bundled, gold, link_appositions=project.links_appositions, progress=progress
        )
    for index, distributions in judged.items():
        yield Judged(layouts[index], distributions, model)

    weights = _tuned_weights(project, model)
    weights.parent.mkdir(parents=True, exist_ok=True)
    for older in weights.parent.glob(f"{BUNDLED}*"):
        older.unlink()
    resolver.save(unfinished := weights.with_suffix(".part"))
    unfinished.replace(weights)
    return resolver


def _judge_borrowed_checks(project: Project) -> Iterator[Judged]:
    """Hidden checks are drawn mostly from what the resolver gets wrong, so it judges these too."""
    from anaphora.resolver.model import Resolver

    borrowed = gold_documents(project, Document.Role.CHECK).exclude(project=project)
    for layout in list(map(layout_of, borrowed.exclude(prediction__judge=NAME))):
        yield Judged(layout, Resolver.bundled().judge(layout.document), BUNDLED)
