"""How many of a corpus's mentions a detector finds, and how fast.

python -m benchmarks.markables GOLD_FILE... [--raw] [--detector NAME]
"""

from __future__ import annotations

import argparse
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from anaphora.detection import DETECTORS, detect
from anaphora.documents import Document, Markable
from anaphora.formats import read_documents
from anaphora.formats.trees import trees_of
from anaphora.metrics import Match, Tally
from anaphora.metrics.matching import match_markables


def compare(key: Document, found: Document, match: Match) -> tuple[Tally, list[str], list[str]]:
    """The score, and the kind of head of each mention missed and of each false one."""
    words = dict(zip(key.tokens, chain.from_iterable(trees_of(key) or ()), strict=False))

    def kinds(markables: Iterable[Markable]) -> list[str]:
        heads = (words.get(markable.head) if markable.head else None for markable in markables)
        return [f"{head.upos} {head.deprel}" if head else "no head" for head in heads]

    key_names, found_names = match_markables(key, found, match)
    wanted, offered = set(key_names), set(found_names)
    missed = (m for m, name in zip(key.markables, key_names, strict=True) if name not in offered)
    false = (m for m, name in zip(found.markables, found_names, strict=True) if name not in wanted)
    return Tally.of_sets(wanted, offered), kinds(missed), kinds(false)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--raw", action="store_true", help="start from the text, not the trees")
    parser.add_argument("--detector", choices=DETECTORS, default="stanza")
    options = parser.parse_args()

    keys = [document for path in options.files for document in read_documents(path)]
    for key in keys:
        # The reader adds the expletives that a corpus leaves unmarked.
        key.markables = [markable for markable in key.markables if markable.entity is not None]
    found = [
        Document(key.name, key.text) if options.raw else replace(key, markables=[]) for key in keys
    ]
    if options.raw:
        detect([Document("warm-up", "The model loads.")], options.detector)
    started = time.process_time()
    detect(found, options.detector)
    seconds = time.process_time() - started
    tokens = sum(len(key.tokens) for key in keys)
    print(f"{len(keys)} documents, {tokens:,} tokens, {tokens / seconds:,.0f} tokens a CPU second")

    for match in Match:
        tallies, missed, false = zip(
            *(compare(*pair, match) for pair in zip(keys, found, strict=True)), strict=True
        )
        figures = sum(tallies, Tally()).as_dict()
        print(f"{match:6}", *(f"{name} {value:.3f}" for name, value in figures.items()))
    for title, kinds in (("missed", missed), ("false", false)):
        counts = Counter(chain.from_iterable(kinds))
        commonest = ", ".join(f"{kind} {count}" for kind, count in counts.most_common(8))
        print(f"{counts.total()} {title} by head: {commonest}")


if __name__ == "__main__":
    main()
