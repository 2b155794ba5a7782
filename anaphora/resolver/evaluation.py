"""The resolver's labels, scored against a corpus's own chains."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from anaphora.documents import Document
from anaphora.evidence import Distribution
from anaphora.formats import without_gold
from anaphora.metrics import Match, Scores, score_document
from anaphora.resolver.calibration import accuracy_and_calibration_error, likeliest
from anaphora.resolver.model import Resolver


def with_labels(document: Document, distributions: Sequence[Distribution]) -> Document:
    pairs = zip(document.markables, distributions, strict=True)
    return replace(document, markables=[replace(m, label=likeliest(d)) for m, d in pairs])


def score_corpus(
    keys: Sequence[Document], responses: Sequence[Document], *, join: bool, match: Match
) -> dict[str, float]:
    """Percentages. `join` puts predicatives in their subjects' chains, as GUM does."""
    full, chains = (
        sum(
            (
                score_document(key, response, singletons=kept, match=match, join_predicatives=join)
                for key, response in zip(keys, responses, strict=True)
            ),
            Scores(),
        )
        for kept in (True, False)
    )
    figures = {
        "CoNLL F1 without singletons": chains.conll,
        "CoNLL F1 with singletons": full.conll,
        "NR F1": full.non_referring.f1,
        "PR F1": full.predicative.f1,
    }
    return {name: round(100 * figure, 1) for name, figure in figures.items()}


def evaluate(resolver: Resolver, keys: Sequence[Document], *, join: bool) -> dict[str, float]:
    """With the keys' markables given."""
    blanks = [without_gold(key) for key in keys]
    judged = [resolver.judge(blank) for blank in blanks]
    responses = list(map(with_labels, blanks, judged))
    truths = ([markable.label for markable in key.markables] for key in keys)
    accuracy, error = accuracy_and_calibration_error(zip(truths, judged, strict=True))
    return score_corpus(keys, responses, join=join, match=Match.EXACT) | {
        "accuracy": round(100 * accuracy, 1),
        "calibration error": round(100 * error, 1),
    }
