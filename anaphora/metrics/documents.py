"""Score labels and whole documents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from anaphora.documents import Document
from anaphora.labels import Kind, Label, close_chains, old
from anaphora.metrics.chains import Scores, score_chains
from anaphora.metrics.matching import Match, match_markables
from anaphora.metrics.tally import Tally

Labels = Sequence[Label | None]


def chains_of(labels: Labels, *, join_predicatives: bool = False) -> list[list[int]]:
    """The markables of each entity. One without a label stands alone; NR and PR are in none."""
    if join_predicatives:
        labels = [
            old(*label.antecedents) if label and label.kind is Kind.PR else label
            for label in labels
        ]
    chains = defaultdict(list)
    for index, (label, first) in enumerate(zip(labels, close_chains(labels), strict=True)):
        if label is None or label.refers:
            chains[first].append(index)
    return list(chains.values())


def score_labels(
    key: Labels, response: Labels, *, singletons: bool = True, join_predicatives: bool = False
) -> Scores:
    """Compare two labellings of the same markables, over those that the key labels."""
    names = [index if label else None for index, label in enumerate(key)]
    key_chains, response_chains = (
        [
            [index for index in chain if key[index]]
            for chain in chains_of(labels, join_predicatives=join_predicatives)
        ]
        for labels in (key, response)
    )
    scores = score_chains(key_chains, response_chains, singletons=singletons)
    return _with_kinds(scores, key, names, response, names)


def score_document(
    key: Document,
    response: Document,
    *,
    singletons: bool = True,
    match: Match = Match.EXACT,
    join_predicatives: bool = False,
    skip_unjudged: bool = False,
) -> Scores:
    """Compare two annotations of one text, by their own entities where they give any.

    `join_predicatives` puts a predicative that is in no chain into its subject's, as GUM does.
    A markable with no label, no entity and no link to it is a singleton, unless `skip_unjudged`.
    """
    key_names, response_names = match_markables(key, response, match)
    key_chains, response_chains = (
        [[names[i] for i in chain] for chain in _chains(document, join_predicatives, skip_unjudged)]
        for document, names in ((key, key_names), (response, response_names))
    )
    scores = score_chains(key_chains, response_chains, singletons=singletons)
    return _with_kinds(scores, _labels(key), key_names, _labels(response), response_names)


def _labels(document: Document) -> Labels:
    return [markable.label for markable in document.markables]


def _chains(document: Document, join_predicatives: bool, skip_unjudged: bool) -> list[list[int]]:
    firsts: dict[int, int] = {}
    labels: list[Label | None] = []
    for index, markable in enumerate(document.markables):
        if markable.entity is None:
            labels.append(markable.label)
        else:
            labels.append(old(firsts.setdefault(markable.entity, index)))
    chains = chains_of(labels, join_predicatives=join_predicatives)
    return [c for c in chains if len(c) > 1 or labels[c[0]] or not skip_unjudged]


def _with_kinds(
    scores: Scores,
    key: Labels,
    key_names: Sequence[Hashable],
    response: Labels,
    response_names: Sequence[Hashable],
) -> Scores:
    def named(kind: Kind, labels: Labels, names: Sequence[Hashable]) -> set[Hashable]:
        pairs = zip(labels, names, strict=True)
        return {name for label, name in pairs if label and label.kind is kind} - {None}

    non_referring, predicative = (
        Tally.of_sets(named(kind, key, key_names), named(kind, response, response_names))
        for kind in (Kind.NR, Kind.PR)
    )
    return replace(scores, non_referring=non_referring, predicative=predicative)
