"""The resolver outside the game: from a text or a document to its chains."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from anaphora.detection import detect
from anaphora.detection.base import Tuned
from anaphora.documents import Document, Span
from anaphora.formats import without_gold
from anaphora.formats.records import Record, Standing
from anaphora.labels import close_chains
from anaphora.quoting import quote
from anaphora.resolver import bundle_for
from anaphora.resolver.evaluation import with_labels
from anaphora.resolver.model import Resolver


def resolve(
    text: str | Document,
    resolver: Resolver | None = None,
    *,
    language: str = "en",
    link_appositions: bool = False,
    proposes_zeros: bool = False,
    tuned: Tuned | None = None,
) -> Document:
    """A copy in which each markable has its likeliest label, and `machine` has the probabilities.

    A document keeps its markables and its language, and loses its own chains. Where it has no
    markables, they are found.
    """
    document = (
        Document("text", text, language=language) if isinstance(text, str) else without_gold(text)
    )
    document.machine = None
    detect([document], proposes_zeros=proposes_zeros, tuned=tuned)
    # The learned detector has judged as it read, with the bundled weights and the usual scheme.
    machine = None if resolver or link_appositions else document.machine
    if machine is None:
        judge = (resolver or Resolver.bundled(bundle_for(document.language))).judge
        machine = judge(document, link_appositions=link_appositions)
    return replace(with_labels(document, machine), machine=machine)


def chains_of(document: Document) -> list[list[str]]:
    """The words of each entity that is mentioned more than once, in reading order."""
    labels = [markable.label for markable in document.markables]
    chains = defaultdict(list)
    for markable, chain in zip(document.markables, close_chains(labels), strict=True):
        chains[chain].append(quote(document, Span(markable.start, markable.end), markable.head))
    return [chain for chain in chains.values() if len(chain) > 1]


def as_record(resolved: Document) -> Record:
    """For export, with every label in the machine's own name."""
    standings = {
        index: Standing(
            source="machine",
            status="open",
            confidence=round(max(guesses.values()), 3),
            distribution={str(label): round(chance, 3) for label, chance in guesses.items()},
        )
        for index, guesses in enumerate(resolved.machine or ())
    }
    return Record(resolved, standings)
