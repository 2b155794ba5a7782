"""Teaching a resolver one project's texts and conventions. Its encoder stays as it is."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import IO, NamedTuple

import numpy as np
import torch
from torch import Tensor

from anaphora.documents import Document
from anaphora.evidence import Distribution
from anaphora.labels import Label
from anaphora.resolver import gold_level
from anaphora.resolver.calibration import Judged, best_temperature
from anaphora.resolver.encodings import Encoding
from anaphora.resolver.examples import Example, example_of
from anaphora.resolver.model import Progress, Resolver
from anaphora.resolver.training import Lesson, train_ranker
from anaphora.resolver.training_texts import is_training_text
from anaphora.resolver.words import Words

# A step's memory grows with the square of its markables, so long documents are taught in parts.
MARKABLES_A_LESSON = 400
# A little gold gets up to three times the epochs, to make up this many steps. A crowd's labels do
# not, since the ranker would learn their mistakes.
FEWEST_STEPS = 120
# Past this many steps a large project gets fewer epochs, and then a sample of its lessons.
MOST_STEPS = 3_000
GOLD_FOLDS = 2
# The temperature is fitted on no further document after this many labels.
CALIBRATING_LABELS = 2_000


class Regime(NamedTuple):
    epochs: int
    rate: float


FINE_TUNING = Regime(epochs=4, rate=2e-4)
FROM_NOTHING = Regime(epochs=20, rate=1e-3)


class Labelled(NamedTuple):
    document: Document
    encoding: Encoding
    labels: Sequence[Label | None]
    # How far each label is to be believed; None for gold.
    weights: Sequence[float] | None = None


def labelled(
    resolver: Resolver, scratch: IO[bytes], document: Document, labels: Sequence[Label | None]
) -> Labelled:
    """Encode a gold document into the scratch file."""
    return Labelled(document, Encoding(scratch, resolver.encoder.read(Words.of(document))), labels)


def adapt(
    start: Resolver,
    material: Sequence[Labelled],
    *,
    link_appositions: bool = False,
    progress: Progress | None = None,
) -> Resolver:
    """A copy of `start`, trained further. The same material always gives the same copy."""
    resolver = start.with_own_ranker()
    lessons = [lesson for each in material for lesson in _lessons(each, link_appositions)]
    if not lessons:
        return resolver
    epochs, rate = FINE_TUNING if start.is_trained else FROM_NOTHING
    if all(each.weights is None for each in material):
        epochs = min(max(epochs, FEWEST_STEPS // len(lessons)), 3 * epochs)
    lessons = random.Random(0).sample(lessons, min(len(lessons), MOST_STEPS))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        train_ranker(resolver, lessons, min(epochs, MOST_STEPS // len(lessons)), rate, progress)
    return resolver


def tune_on_gold(
    start: Resolver,
    gold: Sequence[Labelled],
    *,
    link_appositions: bool = False,
    progress: Progress | None = None,
) -> tuple[Resolver, dict[int, list[Distribution]]]:
    """The tuned resolver, and judgments of the gold documents by their index.

    Each is judged by a copy that learnt only from the other folds, and those judgments set the
    temperature, unless the bundled weights were trained on the text. With too few labels, this
    gives `start` itself and no judgments.
    """
    if not gold_level(sum(label is not None for each in gold for label in each.labels)):
        return start, {}
    learn = partial(adapt, start, link_appositions=link_appositions, progress=progress)
    strangers = [
        learn([each for n, each in enumerate(gold) if n % GOLD_FOLDS != fold])
        for fold in range(min(GOLD_FOLDS, len(gold)))
    ]

    def judge(index: int, temperature: float) -> list[Distribution]:
        stranger = replace(strangers[index % GOLD_FOLDS], temperature=temperature)
        document, encoding, *_ = gold[index]
        return stranger.judge(document, link_appositions=link_appositions, encoded=encoding)

    def sample(temperature: float) -> Iterator[Judged]:
        read = accumulate((len(gold[index].labels) for index in unseen), initial=0)
        for index, before in zip(unseen, read, strict=False):
            if before < CALIBRATING_LABELS:
                yield gold[index].labels, judge(index, temperature)

    unseen = [n for n, each in enumerate(gold) if not is_training_text(each.document.text)]
    temperature = best_temperature(sample) if unseen else start.temperature
    resolver = replace(learn(gold), temperature=temperature)
    return resolver, {index: judge(index, resolver.temperature) for index in range(len(gold))}


def _lessons(source: Labelled, link_appositions: bool) -> list[Lesson]:
    document, encoding, labels, weights = source
    if not document.tokens or not any(labels):
        return []
    example = example_of(document, labels, weights, link_appositions=link_appositions)

    def lesson(start: int, end: int) -> tuple[Example, Tensor]:
        return example.between(start, end), encoding.between(start, end)

    parts = np.array_split(example.spans, math.ceil(len(labels) / MARKABLES_A_LESSON))
    return [partial(lesson, int(spans.min()), int(spans.max()) + 1) for spans in parts]
