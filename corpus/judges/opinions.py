"""Loads what each machine judge says of a document, and the documents that can test them."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q, QuerySet

from anaphora.aggregation import Method, Reliability
from anaphora.aggregation.voices import heard
from anaphora.evidence import Distribution
from anaphora.judges.mentions import bridged
from anaphora.judges.trials import Trial
from anaphora.labels import parse_label
from corpus.evidence import load_evidence, read_distributions
from corpus.layout import Layout
from corpus.models import Document, Prediction, Project
from corpus.predictions import Stored

# Of each judge's labels, this many gold ones and this many of people's are plenty to weigh it.
MOST_LABELS = 10_000
CAN_TEST = Q(judgment_count__gt=0) | ~Q(role=Document.Role.WORK)


def load_opinions(layout: Layout) -> dict[str, list[Distribution]]:
    own = Prediction.objects.filter(document=layout.document_id).exclude(judge=Prediction.POOL)
    return {
        judge: (read_distributions if judge == Prediction.RESOLVER else _read)(layout, stored)
        for judge, stored in own.values_list("judge", "distributions")
    }


def _read(layout: Layout, stored: Stored) -> list[Distribution]:
    """Its links may pass through mentions that only it has found, or that an edit has removed."""
    said = {
        int(number): {parse_label(label): chance for label, chance in chances.items()}
        for number, chances in stored.items()
    }
    judged = sorted(number for number in said if number in layout.indices)
    written = {
        str(number): {str(label): chance for label, chance in chances.items()}
        for number, chances in bridged(said, judged, layout.indices).items()
    }
    return read_distributions(layout, written)


def trials_on(
    documents: QuerySet[Document], project: Project, method: Method, reliability: Reliability
) -> Iterator[tuple[Document, Layout, Trial]]:
    """The latest first, until every judge has been tried on enough labels."""
    tried: Counter[tuple[str | None, bool]] = Counter()
    for document in list(documents.filter(is_ready=True).defer(*Document.BULKY).order_by("-pk")):
        own = document.predictions.exclude(judge=Prediction.POOL).values_list("judge", flat=True)
        judges: list[str | None] = [*own] or [None]
        keys = [(judge, document.is_gold) for judge in judges]
        if all(tried[key] >= MOST_LABELS for key in keys):
            continue
        try:
            loaded = load_evidence(document, project)
        except Document.DoesNotExist:
            continue
        evidence = loaded.evidence if document.is_gold else heard(loaded.evidence)
        trial = Trial(evidence, load_opinions(loaded.layout), method, reliability)
        tried.update(dict.fromkeys(keys, len(trial.labelled)))
        yield document, loaded.layout, trial
