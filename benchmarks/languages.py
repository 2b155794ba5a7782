"""The multilingual resolver in each language, tuned on a little gold, and from raw text.

python -m benchmarks.languages DATA_FOLDER [--weights FILE] [--only PART...]
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from statistics import mean

from anaphora.documents import Document
from anaphora.metrics import Match, Tally
from anaphora.resolver import MULTILINGUAL_BUNDLE
from anaphora.resolver.adapting import labelled, tune_on_gold
from anaphora.resolver.bundle import read_folder
from anaphora.resolver.evaluation import evaluate
from anaphora.resolver.finder_tuning import tune_finder
from anaphora.resolver.model import Resolver
from anaphora.resolver.tokenising import tokenise
from benchmarks.precision import add_precision_option, use_precision
from benchmarks.resolver import mention_scores

AVERAGED = ("es", "fr", "nl", "ko")
UNSEEN = "he"
GOLD_LABELS = 450
CONLL = "CoNLL F1 without singletons"


def dev_of(data: Path, language: str) -> list[Document]:
    documents = read_folder(data / ("gum/dev" if language == "en" else f"languages/{language}/dev"))
    for document in documents:
        document.language = language
    return documents


def split_off_gold(documents: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """The first documents, which have about `GOLD_LABELS` between them, and the rest."""
    totals = list(accumulate(len(document.markables) for document in documents))
    count = 1 + min(range(len(totals)), key=lambda index: abs(totals[index] - GOLD_LABELS))
    return list(documents[:count]), list(documents[count:])


def tuned_on(resolver: Resolver, gold: Sequence[Document]) -> Resolver:
    with tempfile.TemporaryFile() as scratch:
        material = [labelled(resolver, scratch, d, [m.label for m in d.markables]) for d in gold]
        return tune_on_gold(resolver, material)[0]


def found_in_raw_text(resolver: Resolver, keys: Sequence[Document]) -> dict[str, Tally]:
    """Phrases are matched as `match_markables` describes, and zeros by their verbs."""
    tallies = dict.fromkeys((*Match, "zeros"), Tally())
    for key in keys:
        raw = Document(key.name, key.text, language=key.language)
        tokenise(raw)
        sides = key, resolver.read(raw, finds_zeros=True)
        phrases = [replace(s, markables=[m for m in s.markables if not m.is_zero]) for s in sides]
        for match in Match:
            tallies[match] += mention_scores(*phrases, match)
        verbs = ({m.head for m in side.markables if m.is_zero} for side in sides)
        tallies["zeros"] += Tally.of_sets(*verbs)
    return tallies


def _print_found(name: str, tallies: dict[str, Tally], matches: Sequence[str]) -> None:
    for match in matches:
        figures = (f"{key} {value:.3f}" for key, value in tallies[match].as_dict().items())
        print(f"{name}, {match}:", *figures, flush=True)


def main() -> None:
    parts = ("averaged", "others", "unseen", "raw")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--weights", type=Path, default=MULTILINGUAL_BUNDLE.weights)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    add_precision_option(parser)
    options = parser.parse_args()
    use_precision(options.precision)
    resolver, data = Resolver.load(options.weights), options.data
    gold, rest = split_off_gold(dev_of(data, UNSEEN))

    def report(name: str, judge: Resolver, keys: Sequence[Document]) -> float:
        figures = evaluate(judge, keys, join=True)
        print(f"{name}:", figures, flush=True)
        return figures[CONLL]

    if "averaged" in options.only:
        scores = [report(language, resolver, dev_of(data, language)) for language in AVERAGED]
        print(f"mean of {', '.join(AVERAGED)}: {mean(scores):.1f}")
    if "others" in options.only:
        for language in ("de", "en"):
            report(language, resolver, dev_of(data, language))
    if "unseen" in options.only:
        report(f"{UNSEEN}, unseen", resolver, gold + rest)
        labels = sum(len(document.markables) for document in gold)
        report(f"{UNSEEN}, the rest, unseen", resolver, rest)
        report(f"{UNSEEN}, the rest, tuned on {labels} labels", tuned_on(resolver, gold), rest)
    if "raw" in options.only:
        spans = ("exact", "head")
        _print_found("nl", found_in_raw_text(resolver, dev_of(data, "nl")), spans)
        _print_found(UNSEEN, found_in_raw_text(resolver, gold + rest), spans)
        tuned = tune_finder(resolver, gold, [])
        _print_found(f"{UNSEEN}, the rest, tuned", found_in_raw_text(tuned, rest), spans)
        _print_found("es", found_in_raw_text(resolver, dev_of(data, "es")), ["zeros"])


if __name__ == "__main__":
    main()
