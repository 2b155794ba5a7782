"""Gradient descent, on the ranker alone or on the encoder's adapters too."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from anaphora.resolver import adapters
from anaphora.resolver.examples import Example
from anaphora.resolver.losses import finding_loss, ranking_loss, role_loss
from anaphora.resolver.model import Progress, Resolver
from anaphora.resolver.roles import RoleReader

# An example, made when it is needed, with the encoder's vectors for its tokens.
Lesson = Callable[[], tuple[Example, Tensor]]
WARM_UP = 0.06
# Hiding some of the text keeps the adapters from learning a small corpus by heart.
MASKED_SHARE = 0.08


def train_ranker(
    resolver: Resolver,
    lessons: Sequence[Lesson],
    epochs: int,
    rate: float,
    progress: Progress | None = None,
) -> None:
    """Train the ranker and any role reader in place, and leave the encoder as it is."""

    def loss(index: int) -> Tensor:
        example, states = lessons[index]()
        return ranking_loss(
            resolver.ranker, states.to(resolver.encoder.device, torch.float32), example
        )

    _descend([(resolver.ranker, rate)], loss, len(lessons), epochs, progress)
    if resolver.roles:
        train_roles(resolver.roles, lessons, epochs, rate)
    resolver.is_trained = True


def train_roles(reader: RoleReader, lessons: Sequence[Lesson], epochs: int, rate: float) -> None:
    def loss(index: int) -> Tensor:
        example, states = lessons[index]()
        return role_loss(reader, states.to(next(reader.parameters())), example)

    _descend([(reader, rate)], loss, len(lessons), epochs, None)


def train_finder(
    resolver: Resolver, lessons: Sequence[tuple[Example, Tensor]], epochs: int, rate: float
) -> None:
    def loss(index: int) -> Tensor:
        example, states = lessons[index]
        return finding_loss(resolver.finder, resolver.ranker, states, example)

    _descend([(resolver.finder, rate)], loss, len(lessons), epochs, None)


def train_everything(
    resolver: Resolver,
    sources: Sequence[Callable[[], Example]],
    epochs: int,
    rank: int,
    rate: float,
    adapter_rate: float,
    progress: Progress | None = None,
) -> None:
    """Train the ranker, the finder and new adapters in place. A source may vary its example."""
    encoder = resolver.encoder

    def loss(index: int) -> Tensor:
        example = sources[index]()
        windows = list(encoder.windows(example.words, first_share=random.uniform(0.4, 1)))
        for window in windows:
            hidden = np.random.random(len(window.pieces) - 2) < MASKED_SHARE
            window.pieces[1:-1][hidden] = encoder.tokenizer.mask_token_id
        with encoder.mixed_precision():
            states = encoder(windows)
        ranking = ranking_loss(resolver.ranker, states, example)
        return ranking + finding_loss(resolver.finder, resolver.ranker, states, example)

    with adapting(resolver, rank):
        parts = [(resolver.ranker, rate), (resolver.finder, rate), (encoder, adapter_rate)]
        _descend(parts, loss, len(sources), epochs, progress)
    resolver.is_trained = True


def train_networks(
    resolver: Resolver,
    lessons: Sequence[Lesson],
    rate: float,
    adapter_rate: float = 0,
    progress: Progress | None = None,
) -> None:
    """One pass for the ranker, the finder, the role reader and any adapters that lessons use."""
    ranker, finder, roles = resolver.ranker, resolver.finder, resolver.roles

    def loss(index: int) -> Tensor:
        example, states = lessons[index]()
        total = ranking_loss(ranker, states, example)
        total = total + finding_loss(finder, ranker, states, example)
        if roles and len(example.spans):
            # The role reader does not shape the encoder, so that its mistakes are its own.
            total = total + role_loss(roles, states.detach(), example)
        return total

    parts: list[tuple[nn.Module, float]] = [(it, rate) for it in (ranker, finder, roles) if it]
    if adapter_rate:
        # As a list, so that the encoder's dropout stays off: it is slow on a CPU.
        parts.append((nn.ParameterList(_trainable([resolver.encoder])), adapter_rate))
    _descend(parts, loss, len(lessons), 1, progress)
    resolver.is_trained = True


@contextmanager
def adapting(resolver: Resolver, rank: int, frozen: int = 0) -> Iterator[None]:
    """Within this, the encoder has trainable adapters. They are then merged into it."""
    adapters.attach(resolver.encoder, rank, frozen)
    yield
    resolver.adapters = adapters.detach(resolver.encoder)
    adapters.merge(resolver.encoder, resolver.adapters)
    resolver.encoder.freeze()


def _descend(
    parts: Sequence[tuple[nn.Module, float]],
    loss: Callable[[int], Tensor],
    examples: int,
    epochs: int,
    progress: Progress | None,
) -> None:
    """AdamW on one example a step, at a rate that rises and then falls to nothing."""
    groups = [{"params": _trainable([part]), "lr": rate} for part, rate in parts]
    weights = _trainable(part for part, _ in parts)
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    order = [index for _ in range(epochs) for index in torch.randperm(examples).tolist()]
    steps = max(len(order), 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (steps * WARM_UP), 1 - step / steps)
    )
    for part, _ in parts:
        part.train()
    for step, index in enumerate(order, start=1):
        loss(index).backward()
        nn.utils.clip_grad_norm_(weights, 50, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if progress:
            progress(step, steps)
    for part, _ in parts:
        part.eval()


def _trainable(parts: Iterable[nn.Module]) -> list[nn.Parameter]:
    return [weight for part in parts for weight in part.parameters() if weight.requires_grad]
