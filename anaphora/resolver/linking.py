"""Reading a document left to right: each markable is ranked against the entities so far."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from anaphora.evidence import Distribution
from anaphora.labels import NEW, NON_REFERRING, Kind, Label
from anaphora.resolver import SMALLEST_CHANCE
from anaphora.resolver.ranker import (
    ALONE,
    ENTITY_WIDTH,
    IMPOSSIBLE,
    Mentions,
    Option,
    Ranker,
    bucket,
)
from anaphora.resolver.roles import RoleReader, with_second_opinion
from anaphora.resolver.words import Words

# Memory holds the latest markables, and some older ones that stand for recurring entities.
RECENT = 512
LASTING = 256
BLOCK = 192
_SIZE_BUCKETS = bucket(torch.arange(32)).numpy()
LARGEST_SIZE = len(_SIZE_BUCKETS) - 1


class Linker:
    """Give it a document's markables in order, with the vectors of the window they start in."""

    def __init__(
        self,
        ranker: Ranker,
        roles: RoleReader | None,
        words: Words,
        temperature: float,
        link_appositions: bool,
        settled: Mapping[int, Label],
    ) -> None:
        self.ranker, self.roles, self.words, self.temperature = ranker, roles, words, temperature
        self.link_appositions, self.settled = link_appositions, settled
        self.distributions: list[Distribution] = []
        self._memory: Mentions | None = None
        # For each markable, the first markable of its entity. A predicative takes its subject's,
        # since what is said of an entity helps to recognise it later.
        self._entity = np.zeros(0, np.int64)
        self._kind: list[Kind] = []
        # For each entity, by its first markable.
        self._size = np.zeros(0, np.int64)
        self._key_sum = np.zeros((0, ENTITY_WIDTH), np.float32)
        self._latest: dict[int, int] = {}

    def add(self, states: Tensor, offset: int, spans: np.ndarray, verbs: np.ndarray) -> None:
        for start in range(0, len(spans), BLOCK):
            part = slice(start, start + BLOCK)
            block, number = spans[part], len(self.distributions)
            self._make_room(number + len(block))
            these, _ = self.ranker.embed(states, self.words, block, verbs[part], offset, number)
            known = these if self._memory is None else self._memory.followed_by(these)
            scores = self.ranker(these, known)
            terms = [scores.alone, known.number[scores.candidates], scores.related]
            terms += self.ranker.entity_terms(these)
            if self.roles:
                terms.append(self.roles(states, self.words, block, offset))
            for row in zip(*(term.cpu().numpy() for term in terms), strict=True):
                self._link(*row)
            self._memory = self._worth_remembering(known)

    def _make_room(self, markables: int) -> None:
        if markables > len(self._entity):
            self._entity = np.pad(self._entity, (0, markables))
            self._size = np.pad(self._size, (0, markables))
            self._key_sum = np.pad(self._key_sum, ((0, markables), (0, 0)))

    def _link(
        self,
        alone: np.ndarray,
        candidates: np.ndarray,
        related: np.ndarray,
        query: np.ndarray,
        key: np.ndarray,
        liking: np.ndarray,
        roles: np.ndarray | None = None,
    ) -> None:
        entities = self._entity[candidates]
        sizes = self._size[entities]
        fit = self._key_sum[entities] @ query / np.maximum(sizes, 1)
        fit += liking[_SIZE_BUCKETS[np.minimum(sizes, LARGEST_SIZE)]]
        # Only a non-referring markable has an entity without members.
        related = related + np.where(sizes > 0, fit, IMPOSSIBLE)[:, None]
        scores = np.concatenate([alone, related.ravel()]) / self.temperature
        if roles is not None:
            scores = with_second_opinion(scores, roles)
        chances = np.exp(scores - scores.max())
        distribution = self._by_entity(chances / chances.sum(), candidates)

        # What people have settled shapes the later judgments, and never this one.
        number = len(self.distributions)
        best = self.settled.get(number) or max(distribution, key=distribution.__getitem__)
        entity = number
        if len(best.antecedents) == 1 and self._is_entity(best.antecedents[0], number):
            entity = int(self._entity[best.antecedents[0]])
        elif best.kind is Kind.PR:  # with no subject to stand for it
            best = NON_REFERRING
        self._entity[number] = entity
        if best.kind is not Kind.NR:
            self._size[entity] += 1
            self._key_sum[entity] += key
        if best.refers:
            self._latest[entity] = number
        self._kind.append(best.kind)
        self.distributions.append(distribution)

    def _is_entity(self, antecedent: int, number: int) -> bool:
        return antecedent < number and self._kind[antecedent] is not Kind.NR

    def _by_entity(self, chances: np.ndarray, candidates: np.ndarray) -> Distribution:
        """Pool the candidates of each entity, and let the likeliest of them name it."""
        shares = {NEW: float(chances[0]), NON_REFERRING: float(chances[1])}
        names: dict[tuple[Kind, int], Label] = {}
        related = chances[ALONE:].reshape(len(candidates), -1)
        rows, columns = np.nonzero(related > SMALLEST_CHANCE / 10)
        links = zip(related[rows, columns].tolist(), rows.tolist(), columns.tolist(), strict=True)
        for chance, row, column in sorted(links, reverse=True):
            option, candidate = column + ALONE, int(candidates[row])
            same = option == Option.SAME or (option == Option.APPOSITION and self.link_appositions)
            kind, entity = Kind.DO if same else Kind.PR, int(self._entity[candidate])
            if self._kind[candidate] is Kind.PR:
                candidate = self._latest[entity]
            label = names.setdefault((kind, entity), Label(kind, (candidate,)))
            shares[label] = shares.get(label, 0.0) + chance
        kept = {label: share for label, share in shares.items() if share >= SMALLEST_CHANCE}
        total = sum(kept.values())
        return {label: share / total for label, share in kept.items()}

    def _worth_remembering(self, known: Mentions) -> Mentions:
        older = len(known.number) - RECENT
        if older <= LASTING:
            return known
        numbers = known.number[:older].cpu().numpy()
        entities = self._entity[numbers]
        # The latest markable with each wording stands for it, and large entities last longest.
        wordings = zip(entities.tolist(), known.wording[:older].tolist(), strict=True)
        rows = np.array(list({wording: row for row, wording in enumerate(wordings)}.values()))
        named = [self.words.forms[last][:1].isupper() for last in known.last[rows].tolist()]
        age = len(self.distributions) - numbers[rows]
        worth = np.sqrt(self._size[entities[rows]]) * np.where(named, 8, 1) / age
        lasting = np.sort(rows[np.argsort(-worth, kind="stable")[:LASTING]])
        kept = np.concatenate([lasting, np.arange(older, older + RECENT)])
        return known.take(torch.from_numpy(kept).to(known.number.device))
