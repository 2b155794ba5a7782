"""Train the multilingual weights that ship with the package, on two cores or fewer."""

from __future__ import annotations

import argparse
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from anaphora.documents import Document
from anaphora.resolver import MULTILINGUAL_BUNDLE
from anaphora.resolver.bundle import read_folder
from anaphora.resolver.calibration import Judged, best_temperature
from anaphora.resolver.encoder import Encoder, Window
from anaphora.resolver.examples import Example
from anaphora.resolver.lower_layers import LowerLayers
from anaphora.resolver.model import Resolver
from anaphora.resolver.other_sources import CorpusSource, sometimes_thinned
from anaphora.resolver.roles import RoleReader
from anaphora.resolver.sources import GumSource, LitBankSource
from anaphora.resolver.training import Lesson, adapting, train_networks, train_ranker
from anaphora.resolver.words import Words

Source = Callable[[], Example]
LAYERS, FROZEN_LAYERS, RANK = 8, 4, 32
HOLD_OUT = 12


class Corpus(NamedTuple):
    folder: str
    language: str
    source: Callable[[Document], Source]
    # How often it is read in each of the three stages.
    passes: tuple[float, float, float]


def _gum(document: Document) -> Source:
    source = GumSource(document)
    source.example.marks_zeros = True
    return source.redrawn


def _litbank(document: Document) -> Source:
    example = LitBankSource(document).example
    return lambda: example


_ancora = partial(CorpusSource, marks_predicatives=True, marks_every_chain=True, marks_zeros=True)
_openboek = partial(CorpusSource, marks_everything=True, marks_zeros=True)
CORPORA = [
    Corpus("languages/es/train", "es", _ancora, (5, 4, 2)),
    Corpus("languages/ko/train", "ko", CorpusSource, (5, 3, 2)),
    Corpus("languages/nl/train", "nl", _openboek, (5, 3.5, 4)),
    Corpus("languages/fr/train", "fr", CorpusSource, (2, 1, 2)),
    Corpus("languages/de/train", "de", CorpusSource, (3, 1.5, 2)),
    Corpus("gum/train", "en", _gum, (0, 3.5, 2)),
    Corpus("litbank/train", "en", _litbank, (0, 0.4, 1)),
]


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the model card's corpora")
    parser.add_argument("cache", type=Path, help="a folder for 3 GB of the lower layers' output")
    parser.add_argument("--out", type=Path, default=MULTILINGUAL_BUNDLE.weights)
    parser.add_argument(
        "--without-english", type=Path, help="also save the first stage, which has seen no English"
    )
    parser.add_argument("--encoder", default=MULTILINGUAL_BUNDLE.encoder)
    parser.add_argument("--effort", type=float, default=1, help="multiplies every corpus's passes")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(argv)


class Syllabus:
    """Documents as lessons of a few windows each. One in `HOLD_OUT` is kept for calibration."""

    def __init__(self, data: Path, lower: LowerLayers, effort: float) -> None:
        self.lower, self.effort = lower, effort
        self.held_out: list[Document] = []
        self.texts: dict[Corpus, list[tuple[Source, list[Window]]]] = {}
        for corpus in CORPORA:
            texts = self.texts[corpus] = []
            for number, document in enumerate(read_folder(data / corpus.folder), start=1):
                document.language = corpus.language
                if number % HOLD_OUT:
                    texts.append((corpus.source(document), self._windows(document)))
                elif corpus.passes[1] >= 1:
                    self.held_out.append(document)

    def _windows(self, document: Document) -> list[Window]:
        return list(self.lower.encoder.windows(Words.of(document)))

    def lessons(self, stage: int, depth: int, lengths: tuple[int, int]) -> list[Lesson]:
        lessons: list[Lesson] = []
        for corpus, texts in self.texts.items():
            passes = corpus.passes[stage] * self.effort
            for done in range(math.ceil(passes)):
                whole = [
                    partial(self._lesson, source, stretch, depth)
                    for source, windows in texts
                    for stretch in _stretches(windows, lengths)
                ]
                lessons += random.sample(whole, math.ceil(len(whole) * min(passes - done, 1)))
        return lessons

    def _lesson(
        self, source: Source, windows: list[Window], depth: int
    ) -> tuple[Example, torch.Tensor]:
        example = sometimes_thinned(source().between(windows[0].start, windows[-1].end))
        return example, torch.cat(self.lower.read(windows, depth))

    @torch.no_grad()
    def temperature(self, resolver: Resolver, depth: int) -> float:
        documents = [each for each in self.held_out if each.language != "en"]
        read = [(each, self.lower.read(self._windows(each), depth)) for each in documents]

        def judge(temperature: float) -> Iterator[Judged]:
            trial = replace(resolver, temperature=temperature)
            for document, encoded in read:
                yield [m.label for m in document.markables], trial.judge(document, encoded=encoded)

        return best_temperature(judge)


def _stretches(windows: list[Window], lengths: tuple[int, int]) -> Iterator[list[Window]]:
    while windows:
        length = random.randint(*lengths)
        yield windows[:length]
        windows = windows[length:]


def _train(resolver: Resolver, lessons: list[Lesson], rate: float, adapter_rate: float = 0) -> None:
    with tqdm(total=len(lessons), mininterval=30) as bar:
        train_networks(resolver, lessons, rate, adapter_rate, lambda *_: bar.update())


def first_stage(syllabus: Syllabus) -> Resolver:
    """Cheap, since the encoder is frozen. English is left out, to stand for an unseen language."""
    encoder = syllabus.lower.encoder
    resolver = replace(
        Resolver.untrained(encoder), roles=RoleReader(encoder.width).to(encoder.device)
    )
    lessons = syllabus.lessons(0, encoder.layers, (2, 5))
    resolver.standardise(torch.cat([lesson()[1] for lesson in lessons[:: len(lessons) // 60 + 1]]))
    _train(resolver, lessons, rate=1e-3)
    resolver.temperature = syllabus.temperature(resolver, encoder.layers)
    return resolver


def second_stage(syllabus: Syllabus, resolver: Resolver) -> None:
    frozen = _frozen_layers(resolver)
    with adapting(resolver, RANK, frozen):
        _train(resolver, syllabus.lessons(1, frozen, (2, 3)), rate=5e-4, adapter_rate=8e-4)


def third_stage(syllabus: Syllabus, resolver: Resolver) -> None:
    """The ranker alone, on long stretches: short ones have no distant links and few rivals."""
    frozen = _frozen_layers(resolver)
    train_ranker(replace(resolver, roles=None), syllabus.lessons(2, frozen, (6, 14)), 1, rate=4e-4)
    resolver.temperature = syllabus.temperature(resolver, frozen)


def _frozen_layers(resolver: Resolver) -> int:
    return resolver.encoder.layers * FROZEN_LAYERS // LAYERS


def main(argv: Sequence[str] | None = None) -> Resolver:
    options = _arguments(argv)
    random.seed(options.seed)
    np.random.seed(options.seed)
    torch.manual_seed(options.seed)
    layers = LAYERS if options.encoder == MULTILINGUAL_BUNDLE.encoder else None
    lower = LowerLayers(Encoder(options.encoder, layers, centred=True), options.cache)
    syllabus = Syllabus(options.data, lower, options.effort)
    resolver = first_stage(syllabus)
    if options.without_english:
        resolver.save(options.without_english)
    second_stage(syllabus, resolver)
    third_stage(syllabus, resolver)
    resolver.save(options.out)
    print(f"Temperature {resolver.temperature}.")
    return resolver


if __name__ == "__main__":
    main()
