"""The network that scores every interpretation of a markable.

A cheap score picks a few earlier markables, and a finer one weighs each (Lee et al. 2018). Each
candidate's whole entity then adds a score of its own (after Yu et al. 2020).
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.resolver.lexicon import Lexicon
from anaphora.resolver.likeness import Likeness, Looks, likeness, looks_of
from anaphora.resolver.words import UNKNOWN_SPEAKER, Words

WIDTH = 320
PAIR_WIDTH = 192
ENTITY_WIDTH = 32
CANDIDATES = 40
# The head of a phrase is looked for among its first words.
HEAD_REACH = 24
BAG_SIZE = 1024
BUCKETS = 12
DROPOUT = 0.2
IMPOSSIBLE = -1e4
# Features are few and telling, so they are scaled to be learnt sooner.
FEATURE_SCALE = 4


class Option(IntEnum):
    """The first two stand alone; the others relate the markable to a candidate."""

    NEW = 0
    NON_REFERRING = 1
    SAME = 2
    PREDICATE = 3
    APPOSITION = 4


ALONE = 2
RELATIONS = len(Option) - ALONE


class Mentions(NamedTuple):
    """Markables as the ranker compares them, one in each row."""

    vector: Tensor
    meaning: Tensor  # the encoder's vector for the head, of length 1
    bag: Tensor  # which hashed words it has
    number: Tensor
    first: Tensor
    last: Tensor
    sentence: Tensor
    quote: Tensor
    speaker: Tensor
    turn: Tensor
    wording: Tensor
    head: Tensor
    stem: Tensor
    letters: Tensor
    senses: Tensor

    def take(self, rows: Tensor | slice) -> Mentions:
        return Mentions(*(column[rows] for column in self))

    def followed_by(self, later: Mentions) -> Mentions:
        return Mentions(*map(torch.cat, zip(self, later, strict=True)))


class Scores(NamedTuple):
    alone: Tensor  # markable × ALONE
    candidates: Tensor  # markable × CANDIDATES, as rows of the earlier markables
    related: Tensor  # markable × CANDIDATES × RELATIONS
    coarse: Tensor  # markable × earlier markable


def bucket(counts: Tensor) -> Tensor:
    """0, 1, 2, 3, 4, 5–7, 8–15, 16–31 and so on."""
    counts = counts.clamp(min=0)
    doubling = counts.clamp(min=1).float().log2().long() + 3
    return torch.where(counts < 5, counts, doubling).clamp(max=BUCKETS - 1)


def _density(spans: np.ndarray) -> float:
    """Markables for each word, less the usual quarter. A short text counts as nearly usual."""
    return float(10 * ((len(spans) + 25) / (np.ptp(spans) + 100) - 0.25))


def _layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(DROPOUT))


class Ranker(nn.Module):
    PAIR_FEATURES = 9

    def __init__(self, encoder_width: int, lexicon: Lexicon) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.word = nn.Sequential(nn.LayerNorm(encoder_width), _layer(encoder_width, WIDTH))
        self.head_query = nn.Linear(WIDTH, WIDTH)
        self.head_offset = nn.Parameter(torch.zeros(HEAD_REACH))
        self.shape = nn.Embedding(2 * BUCKETS, 32)
        self.span = nn.Sequential(nn.Linear(3 * WIDTH + 32, WIDTH), nn.LayerNorm(WIDTH))
        self.dropout = nn.Dropout(DROPOUT)
        self.alone = nn.Sequential(_layer(WIDTH, PAIR_WIDTH), nn.Linear(PAIR_WIDTH, ALONE))
        self.coarse = nn.Linear(WIDTH, WIDTH)
        self.coarse_features = nn.Parameter(torch.zeros(self.PAIR_FEATURES * BUCKETS))
        self.fine_features = nn.Parameter(torch.zeros(self.PAIR_FEATURES * BUCKETS, PAIR_WIDTH))
        nn.init.normal_(self.fine_features, std=0.2)
        self.anaphor = nn.Linear(WIDTH, PAIR_WIDTH)
        self.antecedent = nn.Linear(WIDTH, PAIR_WIDTH)
        self.likeness = nn.Linear(WIDTH, PAIR_WIDTH)
        self.fine = nn.Sequential(
            nn.GELU(),
            nn.Dropout(DROPOUT / 2),
            nn.Linear(PAIR_WIDTH, PAIR_WIDTH),
            nn.GELU(),
            nn.Linear(PAIR_WIDTH, RELATIONS),
        )
        self.entity = nn.Linear(WIDTH, 2 * ENTITY_WIDTH + BUCKETS)
        self.alike = Likeness(WIDTH, PAIR_WIDTH)
        # For being a zero, and for how thickly the text is marked: a corpus that marks few phrases
        # has left out the singletons.
        self.setting = nn.Parameter(torch.zeros(2, WIDTH))

    def embed(
        self,
        states: Tensor,
        words: Words,
        spans: np.ndarray,
        verbs: np.ndarray,
        offset: int = 0,
        number: int = 0,
    ) -> tuple[Mentions, Tensor]:
        """Describe spans of the tokens from `offset` on; also score each word as their head."""

        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(states.device)

        is_zero = verbs >= 0
        spans = np.where(is_zero[:, None], verbs[:, None].clip(offset, len(words) - 1), spans)
        reach = spans[:, :1] + np.arange(HEAD_REACH)
        inside = reach <= spans[:, 1:]
        reach = np.minimum(reach, spans[:, 1:])
        spelt = self.lexicon.spell(words.forms[reach.min() : reach.max() + 1])[reach - reach.min()]
        spelt *= (inside & ~is_zero[:, None])[..., None]
        lexemes, stems = spelt[..., 0], spelt[..., 1]
        bag = np.zeros((len(spans), BAG_SIZE), np.float32)
        bag[np.arange(len(spans))[:, None], lexemes % BAG_SIZE] = 1
        bag[:, 0] = 0

        # A markable that runs past its window is read as far as the window goes.
        rows = tensor((reach - offset).clip(max=len(states) - 1))
        hidden = self.word(states)
        opening = hidden[rows[:, 0]]
        closing = hidden[tensor((spans[:, 1] - offset).clip(max=len(states) - 1))]
        head_scores = (self.head_query(opening) @ hidden.T).gather(1, rows) / WIDTH**0.5
        head_scores = (head_scores + self.head_offset).masked_fill(~tensor(inside), IMPOSSIBLE)
        importance = (hidden @ self.alike.importance)[rows].masked_fill(~tensor(inside), IMPOSSIBLE)
        weights = torch.stack([importance, head_scores], 1).softmax(2)
        attention = hidden.new_zeros(len(spans), 2, len(states))
        attention = attention.scatter_add(2, rows[:, None].expand_as(weights), weights)
        pooled = attention[:, 1] @ hidden
        normal = self.word[0](states).detach()
        senses = attention.detach() @ normal
        looks = looks_of(tensor(spelt[..., 2:]), weights, senses)
        best = head_scores.argmax(1, keepdim=True)

        first, last = tensor(spans).T
        quote = tensor(words.quotes[spans[:, 0]])
        shape = self.shape(bucket(last - first) + BUCKETS * (quote % 2))
        setting = np.stack([is_zero, np.full(len(spans), _density(spans))], 1).astype(np.float32)
        vector = self.span(torch.cat([opening, closing, pooled, shape], dim=1))
        mentions = Mentions(
            vector=vector + FEATURE_SCALE * tensor(setting) @ self.setting,
            meaning=functional.normalize(normal[rows.gather(1, best)[:, 0]]),
            bag=tensor(bag),
            number=torch.arange(number, number + len(spans), device=states.device),
            first=first,
            last=last,
            sentence=tensor(words.sentences[spans[:, 0]]),
            quote=quote,
            speaker=tensor(words.speakers[spans[:, 0]]),
            turn=tensor(words.turns[spans[:, 0]]),
            wording=tensor(lexemes.sum(axis=1)),
            head=tensor(lexemes).gather(1, best)[:, 0],
            stem=tensor(stems).gather(1, best)[:, 0],
            letters=looks.letters,
            senses=looks.senses,
        )
        return mentions, head_scores

    def forward(self, these: Mentions, earlier: Mentions, right: Tensor | None = None) -> Scores:
        """Training passes the `right` pairs, of which the best is always made a candidate."""
        features = _compare(these, earlier)
        mine, theirs = self.dropout(these.vector), self.dropout(earlier.vector)
        coarse = self.coarse(mine) @ theirs.T / WIDTH**0.5
        table = self.coarse_features.expand(len(mine), -1)
        possible = earlier.number < these.number[:, None]
        my_looks, their_looks = (Looks(m.letters, m.senses) for m in (these, earlier))
        alike = likeness(my_looks, their_looks, possible)
        matches = table.gather(1, features.flatten(1)).view_as(features).sum(2)
        coarse = coarse + FEATURE_SCALE * (matches + alike @ self.alike.coarse)
        coarse = coarse.masked_fill(~possible, IMPOSSIBLE)

        choice = coarse.detach()
        if right is not None:
            best = choice.masked_fill(~right, IMPOSSIBLE).argmax(1, keepdim=True)
            choice = choice.scatter_add(1, best, right.gather(1, best) * -IMPOSSIBLE)
        candidates = choice.topk(min(CANDIDATES, len(theirs)), dim=1).indices
        chosen = features.gather(1, candidates[..., None].expand(-1, -1, self.PAIR_FEATURES))
        one_hot = mine.new_zeros(*candidates.shape, len(self.fine_features)).scatter(2, chosen, 1)
        pairs = (
            self.anaphor(mine)[:, None]
            + functional.embedding(candidates, self.antecedent(theirs))
            + self.likeness(mine[:, None] * functional.embedding(candidates, theirs))
            + one_hot @ self.fine_features
            + alike.take_along_dim(candidates[..., None], 1) @ (FEATURE_SCALE * self.alike.fine)
        )
        related = self.fine(pairs) + coarse.gather(1, candidates)[..., None]
        return Scores(self.alone(mine), candidates, related, coarse)

    def entity_terms(self, mentions: Mentions) -> tuple[Tensor, Tensor, Tensor]:
        """Queries, keys and liking for each size of entity.

        An entity scores the query times the mean key of its members, plus the liking.
        """
        terms = self.entity(self.dropout(mentions.vector))
        query, key, liking = terms.split([ENTITY_WIDTH, ENTITY_WIDTH, BUCKETS], dim=1)
        return query / ENTITY_WIDTH**0.5, key, liking


@torch.no_grad()
def _compare(these: Mentions, earlier: Mentions) -> Tensor:
    """Each pair's features, as rows of the feature tables."""
    a = Mentions(*(column[:, None] for column in these))
    b = earlier
    shared = these.bag @ b.bag.T
    mine, theirs = these.bag.sum(1, keepdim=True), b.bag.sum(1)
    same_head = (a.head == b.head) & (a.head != 0)
    same_stem = (a.stem == b.stem) & (a.stem != 0)
    same_wording = (a.wording == b.wording) & (a.wording != 0)
    speakers_known = (a.speaker != UNKNOWN_SPEAKER) & (b.speaker != UNKNOWN_SPEAKER)
    # How many markables with this head lie between the two.
    repeats = same_head & (b.number < a.number)
    repeats = repeats.sum(1, keepdim=True) - repeats.cumsum(1)
    features = [
        bucket(a.number - b.number),
        bucket(a.sentence - b.sentence),
        torch.where(a.first <= b.last, (a.last == b.last).long(), bucket(a.first - b.last + 1)),
        same_wording * 4 + same_head * 2 + same_stem.long(),
        torch.where(shared > 0, 1 + (shared == mine) * 2 + (shared == theirs).long(), 0)
        + 5 * (shared > 1),
        speakers_known * (1 + (a.turn - b.turn).clamp(0, 4) * 2 + (a.speaker == b.speaker)),
        (a.quote - b.quote).clamp(0, 5) * 2 + a.quote % 2,
        ((these.meaning @ b.meaning.T) * BUCKETS).long().clamp(0, BUCKETS - 1),
        repeats.clamp(max=4) * 2 + same_head,
    ]
    return torch.stack([feature + n * BUCKETS for n, feature in enumerate(features)], dim=2)
