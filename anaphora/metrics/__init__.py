"""Coreference measures. Every result adds up over documents with `+`."""

from anaphora.metrics.agreement import Agreement, measure_agreement, pairwise_b3
from anaphora.metrics.alpha import Alpha, chain_alpha, nominal_alpha
from anaphora.metrics.chains import Scores, b_cubed, score_chains
from anaphora.metrics.documents import chains_of, score_document, score_labels
from anaphora.metrics.matching import DifferentTexts, Match
from anaphora.metrics.tally import Mean, Tally

__all__ = [
    "Agreement",
    "Alpha",
    "DifferentTexts",
    "Match",
    "Mean",
    "Scores",
    "Tally",
    "b_cubed",
    "chain_alpha",
    "chains_of",
    "measure_agreement",
    "nominal_alpha",
    "pairwise_b3",
    "score_chains",
    "score_document",
    "score_labels",
]
