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
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from anaphora.labels import Label
from anaphora.resolver import (
    ENGLISH,
    ENGLISH_BUNDLE,
    MULTILINGUAL_BUNDLE,
    Bundle,
    bundle_for,
    gold_level,
)
from anaphora.resolver.errors import EncoderUnavailable
from corpus.gold import gold_documents
from corpus.judges.interface import Judged, Progress
from corpus.layout import Layout, layout_of, load_layout
from corpus.models import Consensus, Document, Markable, Prediction, Project
from jobs.running import JobFailed

if TYPE_CHECKING:
    from anaphora.resolver.model import Resolver

NAME = Prediction.RESOLVER
JOB = "judge"
BUNDLED = "bundled"
# A document in play is judged again each time that people have settled this much more of it.
REJUDGING_STEPS, FEWEST_NEWLY_SETTLED = 4, 10
_IN_ENGLISH = Q(language__iregex=ENGLISH)


def scope(project: Project) -> Q | None:
    bundle = bundle_of(project)
    if bundle == MULTILINGUAL_BUNDLE or weights_of(project).exists():
        return Q()
    return _IN_ENGLISH if bundle else None


def outdated(project: Project) -> Q:
    """Those that the bundled weights judged with other gold, another scheme or less settled.

    A project's own weights have learnt its players' labels, so they never judge a second time.
    """
    return Q(model__startswith=BUNDLED) & (~Q(model=model_of(project)) | _more_is_settled())


def _more_is_settled() -> Q:
    by_people = F("document__complete_count") - F("document__machine_count")
    step = Greatest(F("document__markable_count") / REJUDGING_STEPS, Value(FEWEST_NEWLY_SETTLED))
    in_play = Q(document__role=Document.Role.WORK, document__completed_at=None)
    return in_play & Q(settled_count__lte=by_people - step)


def _settled(layout: Layout) -> dict[int, Label]:
    rows = Consensus.objects.filter(
        document=layout.document_id,
        document__role=Document.Role.WORK,
        status=Consensus.Status.COMPLETE,
    )
    return {
        index: label
        for number, stored in rows.values_list("markable__number", "label")
        if (index := layout.indices.get(number)) is not None
        and (label := layout.read(stored, index))
    }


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
                settled=_settled(layout),
                progress=lambda tokens, of: progress(done + tokens, total),  # noqa: B023
            )
            yield Judged(layout, distributions, model)
            done += size
        yield from _judge_borrowed_checks(project)


def encoder_of(project: Project) -> str:
    return project.encoder or bundle_for(project.language).encoder


def bundle_of(project: Project) -> Bundle | None:
    """The bundled weights that suit its language and its encoder, if any do."""
    suitable = (bundle_for(project.language), MULTILINGUAL_BUNDLE)
    return next((each for each in suitable if each.encoder == encoder_of(project)), None)


def detector_model(project: Project, language: str) -> str | None:
    """The learned detector judges as it reads. This names it, if judging afresh would agree."""
    model = _untuned(bundle_for(language))
    return model if bundle_of(project) and model_of(project) == model else None


def folder_of(project: Project) -> Path:
    return settings.DATA_DIR / "resolvers" / str(project.pk)


def weights_of(project: Project) -> Path:
    """Where resolve-and-aggregate leaves its best resolver. Each encoder has a file of its own."""
    return folder_of(project) / f"{'--'.join(Path(encoder_of(project)).parts[-2:])}.safetensors"


def learnt_weights(project: Project) -> Path | None:
    """What has learnt from this project: its own weights, or the bundled ones tuned on its gold."""
    candidates = (weights_of(project), _tuned_weights(project, model_of(project)))
    return next(filter(Path.exists, candidates), None)


def within_reach(project: Project) -> QuerySet[Document]:
    """The documents in languages that its resolver knows."""
    return project.documents.filter(scope(project) or Q(), is_ready=True).order_by("pk")


def tuning_gold(project: Project) -> QuerySet[Document]:
    """The dev and test splits are left to measure it."""
    return within_reach(project).exclude(role=Document.Role.WORK).filter(split=Document.Split.TRAIN)


def gold_labels(project: Project) -> int:
    live = Markable.objects.filter(document__in=tuning_gold(project), is_retired=False)
    return live.exclude(gold="").count()


def model_of(project: Project) -> str:
    """Names the weights that should judge now: `bundled`, `bundled+gold2` or an encoder's name."""
    if weights_of(project).exists():
        return encoder_of(project)
    level = gold_level(gold_labels(project))
    tuned = f"+gold{level}" if level else ""
    appositions = "+appositions" if project.links_appositions else ""
    return _untuned(bundle_of(project) or ENGLISH_BUNDLE) + tuned + appositions


def bundled_resolver(project: Project) -> Resolver:
    from anaphora.resolver.model import Resolver

    return Resolver.bundled(bundle_of(project) or bundle_for(project.language))


def _untuned(bundle: Bundle) -> str:
    return BUNDLED if bundle == ENGLISH_BUNDLE else f"{BUNDLED}-{bundle.name}"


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
        return bundled_resolver(project)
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

    bundled = bundled_resolver(project)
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
        bundle = bundle_for(layout.document.language)
        yield Judged(layout, Resolver.bundled(bundle).judge(layout.document), _untuned(bundle))
