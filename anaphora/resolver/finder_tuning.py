"""Teaching the finder which phrases one project marks. The rest of the resolver stays as it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from anaphora.documents import Document, Markable, Span
from anaphora.labels import close_chains
from anaphora.resolver.examples import Example, example_of, findable_in
from anaphora.resolver.losses import with_heads
from anaphora.resolver.model import Resolver
from anaphora.resolver.training import train_finder
from anaphora.resolver.words import word_spans

STEPS, FEWEST_EPOCHS, MOST_EPOCHS, RATE = 200, 4, 20, 3e-4
# Gold in which fewer of the chains are singletons has left those out.
SINGLETON_SHARE = 0.1
Taught = tuple[Example, Tensor]


@torch.random.fork_rng(devices=[])
def tune_finder(
    start: Resolver, gold: Sequence[Document], fixed: Iterable[tuple[Document, Sequence[Span]]]
) -> Resolver:
    """Learn from all of the gold, and from each sentence in which people have fixed a span."""
    lessons = [lesson for document in gold for lesson in _windows(start, document)]
    if _leaves_out_singletons(gold):
        lessons = [(_with_own_finds(start, *lesson), lesson[1]) for lesson in lessons]
    lessons += [lesson for document, spans in fixed for lesson in _fixed(start, document, spans)]
    resolver = replace(start, finder=deepcopy(start.finder))
    if lessons:
        torch.manual_seed(0)
        epochs = min(max(STEPS // len(lessons), FEWEST_EPOCHS), MOST_EPOCHS)
        train_finder(resolver, lessons, epochs, RATE)
    return resolver


def _example(document: Document) -> Example:
    example = example_of(document, [None] * len(document.markables))
    has_zeros = any(markable.is_zero for markable in document.markables)
    return replace(example, findable=findable_in(example), marks_zeros=has_zeros)


def _windows(resolver: Resolver, document: Document) -> Iterator[Taught]:
    example, start = _example(document), 0
    for states in resolver.encoder.read(example.words):
        yield example.between(start, start + len(states)), states
        start += len(states)


def _fixed(resolver: Resolver, document: Document, spans: Sequence[Span]) -> Iterator[Taught]:
    """Only the windows that hold a fix are read."""
    example = _example(document)
    words = example.words
    tokens = word_spans(document, [Markable(*span) for span in spans])[:, 0]
    for window in resolver.encoder.windows(words):
        here = words.sentences[window.start : window.end]
        if not len(wanted := np.intersect1d(here, words.sentences[tokens])):
            continue
        with torch.no_grad():
            states = resolver.encoder([window])
        for sentence in wanted:
            first, end = np.searchsorted(here, [sentence, sentence + 1])
            yield example.between(window.start + first, window.start + end), states[first:end]


def _leaves_out_singletons(gold: Sequence[Document]) -> bool:
    sizes = [
        size
        for document in gold
        for size in Counter(close_chains([m.label for m in document.markables])).values()
    ]
    return sizes.count(1) < SINGLETON_SHARE * len(sizes)


@torch.no_grad()
def _with_own_finds(resolver: Resolver, example: Example, states: Tensor) -> Example:
    """Players need the singletons, so gold that lacks them must not teach the finder to."""
    marked = with_heads(resolver.ranker, states, example.words, findable_in(example))
    found = resolver.finder.find(states, example.words.sentences)
    others = [(it.first, it.last, it.head) for it in found if it.head not in marked[:, 2]]
    return replace(example, findable=np.vstack([marked, *others]))
