"""The resolver's accuracy with markables given, without speakers' names, and from raw text.

python -m benchmarks.resolver GUM_FOLDER LITBANK_FOLDER [--weights FILE]
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

from anaphora.documents import Document
from anaphora.formats import without_gold
from anaphora.formats.trees import trees_of
from anaphora.labels import Kind
from anaphora.metrics import Match, Tally, score_labels
from anaphora.metrics.matching import match_markables
from anaphora.resolver import ENGLISH_BUNDLE
from anaphora.resolver.bundle import read_folder
from anaphora.resolver.calibration import likeliest
from anaphora.resolver.evaluation import evaluate, score_corpus, with_labels
from anaphora.resolver.model import Resolver
from anaphora.resolver.tokenising import tokenise
from anaphora.resolver.words import word_spans
from benchmarks.precision import add_precision_option, use_precision


def predicatives(resolver: Resolver, key: Document) -> Tally:
    """Leaving out the markables that have no label in our scheme, such as clauses."""
    guesses = list(map(likeliest, resolver.judge(without_gold(key))))
    return score_labels([markable.label for markable in key.markables], guesses).predicative


def pred_links(resolver: Resolver, key: Document) -> Tally:
    """Predicatives without appositions, which are the easier half of PR."""
    judged = resolver.judge(without_gold(key), link_appositions=True)
    links = (markable.extras.get("attributes", {}).get("link") for markable in key.markables)
    return Tally.of_sets(
        {index for index, link in enumerate(links) if link == "pred"},
        {index for index, guesses in enumerate(judged) if likeliest(guesses).kind is Kind.PR},
    )


def from_raw_text(resolver: Resolver, key: Document) -> Document:
    """Each span's head is its top token in the key's tree, whatever the detector took it for."""
    raw = Document(key.name, key.text)
    tokenise(raw)
    found = resolver.read(raw)
    parents = [
        start + word.head - 1 if word.head else -1
        for start, tree in zip(key.sentence_starts, trees_of(key) or (), strict=True)
        for word in tree
    ]

    def depth(token: int) -> int:
        return 0 if parents[token] < 0 else 1 + depth(parents[token])

    for markable, (first, last) in zip(
        found.markables, word_spans(key, found.markables), strict=True
    ):
        markable.head = key.tokens[min(range(first, last + 1), key=depth)]
    return with_labels(found, found.machine or [])


def mention_scores(key: Document, found: Document, match: Match) -> Tally:
    """Every markable counts, expletives too."""
    key_names, found_names = match_markables(key, found, match)
    return Tally.of_sets(set(key_names), set(found_names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("litbank", type=Path)
    parser.add_argument("--weights", type=Path, default=ENGLISH_BUNDLE.weights)
    add_precision_option(parser)
    options = parser.parse_args()
    use_precision(options.precision)
    resolver = Resolver.load(options.weights)
    gum, litbank = read_folder(options.gum), read_folder(options.litbank)

    print("GUM, markables given:", evaluate(resolver, gum, join=True))
    for name, score in (("labelled markables", predicatives), ("pred links", pred_links)):
        print(f"  PR F1 over {name}: {sum((score(resolver, key) for key in gum), Tally()).f1:.3f}")
    print("  without speakers:", evaluate(resolver, [replace(d, turns=[]) for d in gum], join=True))
    print("LitBank, markables given:", evaluate(resolver, litbank, join=False))

    found = [from_raw_text(resolver, key) for key in gum]
    for match in Match:
        pairs = zip(gum, found, strict=True)
        figures = sum((mention_scores(*pair, match) for pair in pairs), Tally()).as_dict()
        print(
            f"GUM from raw text, {match} match:", score_corpus(gum, found, join=True, match=match)
        )
        print("  markables:", *(f"{name} {value:.3f}" for name, value in figures.items()))
    markables = [markable for document in found for markable in document.markables]
    print(f"  doubtful: {sum(markable.doubtful for markable in markables) / len(markables):.3f}")


if __name__ == "__main__":
    main()
