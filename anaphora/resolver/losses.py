"""How wrong the networks are about an example, summed over its markables."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anaphora.resolver.examples import NONE, Example
from anaphora.resolver.finder import SLOTS, Finder
from anaphora.resolver.linking import LARGEST_SIZE
from anaphora.resolver.ranker import ALONE, HEAD_REACH, IMPOSSIBLE, Mentions, Option, Ranker, bucket
from anaphora.resolver.roles import ROLE_COUNT, ROLES, RoleReader
from anaphora.resolver.words import Words

HEAD_WEIGHT = 0.3
COARSE_WEIGHT = 0.3


def ranking_loss(ranker: Ranker, states: Tensor, example: Example) -> Tensor:
    """Minus the log of the chance given to all right answers, with the true entities as history."""
    if not len(example.spans):
        return states.new_zeros((), requires_grad=True)

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(states.device)

    mentions, head_scores = ranker.embed(states, example.words, example.spans, example.verbs)
    entities, options = tensor(example.entities), tensor(example.options)
    numbers, subjects = mentions.number, tensor(example.subjects)[:, None]
    before = (numbers < numbers[:, None]) & (entities != NONE)
    together = entities == entities[:, None]
    beside = mentions.sentence == mentions.sentence[:, None]
    any_subject = torch.where(options[:, Option.SAME, None], together, beside)
    described = before & torch.where(subjects == NONE, any_subject, numbers == subjects)
    right = torch.stack([before & together, described, described], 2) & options[:, None, ALONE:]

    scores = ranker(mentions, mentions, right.any(2))
    fit = _entity_fit(ranker, mentions, before, together).gather(1, scores.candidates)
    chosen = right.gather(1, scores.candidates[..., None].expand_as(scores.related))
    answers = torch.cat([options[:, :ALONE], chosen.flatten(1)], 1)

    def fine(related: Tensor) -> Tensor:
        return _surprise(torch.cat([scores.alone, related.flatten(1)], 1), answers)

    coarse = _surprise(
        functional.pad(scores.coarse, (1, 0)),
        torch.cat([options[:, :ALONE].any(1, keepdim=True), right.any(2)], 1),
    )
    # The pairs must also do without the entities, which are less true in use than here.
    losses = (fine(scores.related + fit[..., None]) + fine(scores.related)) / 2
    loss = ((losses + COARSE_WEIGHT * coarse) * tensor(example.weights)).sum()

    heads, (firsts, lasts) = example.heads, example.spans.T
    known = (heads >= firsts) & (heads <= lasts) & (heads < firsts + HEAD_REACH)
    offsets = tensor(np.where(known, heads - firsts, NONE))
    return loss + HEAD_WEIGHT * functional.cross_entropy(
        head_scores, offsets, ignore_index=NONE, reduction="sum"
    )


def _entity_fit(ranker: Ranker, mentions: Mentions, before: Tensor, together: Tensor) -> Tensor:
    """For each markable and candidate, the score of the candidate's entity as it then stood."""
    query, key, liking = ranker.entity_terms(mentions)
    sizes = before.float() @ together.float()
    mean = (query @ key.T * before) @ together.float() / sizes.clamp(min=1)
    return mean + liking.gather(1, bucket(sizes.long().clamp(max=LARGEST_SIZE)))


def _surprise(scores: Tensor, right: Tensor) -> Tensor:
    """Zero for a row with no right answer."""
    surprise = scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    return surprise * right.any(1)


def role_loss(reader: RoleReader, states: Tensor, example: Example) -> Tensor:
    right = example.options @ np.eye(ROLE_COUNT, dtype=bool)[ROLES]
    chances = reader(states, example.words, example.spans)
    surprise = _surprise(chances, torch.from_numpy(right).to(states.device))
    return surprise @ torch.from_numpy(example.weights).to(states.device)


def finding_loss(finder: Finder, ranker: Ranker, states: Tensor, example: Example) -> Tensor:
    """The ranker supplies the heads that the example does not give."""
    if example.findable is None:
        return states.new_zeros(())
    findable = with_heads(ranker, states, example.words, example.findable)
    firsts, lasts, heads = findable.T
    findable = findable[np.lexsort((lasts - firsts, heads))]
    # The shortest markable with a head takes its first slot.
    slots = np.arange(len(findable)) - np.searchsorted(findable[:, 2], findable[:, 2])
    table = torch.from_numpy(np.column_stack([findable, slots])[slots < SLOTS]).to(states.device)
    sentences = torch.from_numpy(example.words.sentences).to(states.device)

    hidden, head_scores = finder(states, sentences)
    truth = torch.zeros_like(head_scores)
    truth[table[:, 2], table[:, 3]] = 1
    bounds = finder.bounds(hidden, sentences, table[:, 2], table[:, 3])
    loss = functional.binary_cross_entropy_with_logits(head_scores, truth, reduction="sum")
    loss = loss + 0.5 * functional.cross_entropy(
        bounds.flatten(0, 1), table[:, :2].flatten(), ignore_index=NONE, reduction="sum"
    )
    if example.marks_zeros:
        is_verb = np.isin(np.arange(len(hidden)), example.verbs)
        loss = loss + functional.binary_cross_entropy_with_logits(
            hidden @ finder.dropped, torch.from_numpy(is_verb).to(hidden), reduction="sum"
        )
    return loss


@torch.no_grad()
def with_heads(ranker: Ranker, states: Tensor, words: Words, findable: np.ndarray) -> np.ndarray:
    headless = findable[:, 2] == NONE
    if headless.any():
        spans, findable = findable[headless, :2], findable.copy()
        _, scores = ranker.embed(states, words, spans, np.full(len(spans), NONE))
        findable[headless, 2] = spans[:, 0] + scores.argmax(1).cpu().numpy()
    return findable
