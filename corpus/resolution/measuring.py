"""How well the resolver that is in use does on a project's gold, from its stored judgments."""

from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from django.core.cache import caches

from anaphora.resolver.rounds import GoldScores, gold_scores
from corpus.evidence import read_distributions
from corpus.judges.resolver import NAME, model_of, within_reach
from corpus.layout import load_layout
from corpus.models import FLATTERS_MACHINES, Document, Prediction, Project

# A page waits for the scoring, so it takes no further document after this many tokens.
MOST_TOKENS = 50_000
A_DAY = 24 * 60 * 60


class Measured(NamedTuple):
    scores: GoldScores
    # False where there is no gold in the dev split, and each half of the rest judged the other.
    on_dev: bool


def score_on_gold(project: Project) -> Measured | None:
    """None until the resolver has judged gold that would not flatter it."""
    gold = within_reach(project).exclude(role=Document.Role.WORK).exclude(FLATTERS_MACHINES)
    on_dev = gold.filter(split=Document.Split.DEV).exists()
    gold = gold.filter(split=Document.Split.DEV if on_dev else Document.Split.TRAIN)
    judged = Prediction.objects.filter(document__in=gold, judge=NAME, model=model_of(project))
    columns = ("document__token_count", "pk", "document", "document__revision", "created_at")
    rows = list(judged.order_by("document").values_list(*columns))
    before = accumulate((row[0] for row in rows), initial=0)
    rows = [row for row, tokens in zip(rows, before, strict=False) if tokens < MOST_TOKENS]
    if not rows:
        return None

    def score() -> GoldScores:
        pairs = []
        for prediction in judged.filter(pk__in=[row[1] for row in rows]):
            layout = load_layout(prediction.document_id)
            truth = [markable.label for markable in layout.document.markables]
            pairs.append((truth, read_distributions(layout, prediction.distributions)))
        return gold_scores(pairs)

    scores = caches["process"].get_or_set(
        f"gold-score:{sha256(repr(rows).encode()).hexdigest()}", score, A_DAY
    )
    return scores and Measured(scores, on_dev)
