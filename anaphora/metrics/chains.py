"""MUC, B³, CEAF-e and LEA, from the sparse table of how many mentions two chains share.

MUC, B³ and CEAF-e follow the CoNLL reference scorer (Pradhan et al. 2014); LEA follows Moosavi and
Strube (2016).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from anaphora.metrics.tally import Summable, Tally

Chains = Iterable[Iterable[Hashable]]


@dataclass(frozen=True)
class Scores(Summable):
    muc: Tally = field(default_factory=Tally)
    bcub: Tally = field(default_factory=Tally)
    ceafe: Tally = field(default_factory=Tally)
    lea: Tally = field(default_factory=Tally)
    # The mentions of the chains that were scored.
    mentions: Tally = field(default_factory=Tally)
    non_referring: Tally = field(default_factory=Tally)
    predicative: Tally = field(default_factory=Tally)

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def as_dict(self) -> dict[str, Any]:
        tallies = {name: tally.as_dict() for name, tally in vars(self).items()}
        return {**tallies, "conll": {"f1": self.conll}}


def score_chains(key: Chains, response: Chains, *, singletons: bool = True) -> Scores:
    """Compare two sets of chains. A mention given twice stays in the first chain that has it."""
    table = _Overlap(key, response, singletons)
    return Scores(table.muc(), table.b_cubed(), table.ceaf_e(), table.lea(), table.mentions())


def b_cubed(key: Chains, response: Chains, *, singletons: bool = True) -> Tally:
    return _Overlap(key, response, singletons).b_cubed()


class _Overlap:
    def __init__(self, key: Chains, response: Chains, singletons: bool) -> None:
        key_chain, self.key_sizes = _number(key, singletons)
        response_chain, self.response_sizes = _number(response, singletons)
        self.shared = Counter(
            (chain, response_chain[mention])
            for mention, chain in key_chain.items()
            if mention in response_chain
        )
        # For each two chains that meet: the mentions they share, and their sizes.
        self.cells = [
            (shared, self.key_sizes[k], self.response_sizes[r])
            for (k, r), shared in self.shared.items()
        ]

    def mentions(self) -> Tally:
        found = self.shared.total()
        return self._per_mention(found, found)

    def muc(self) -> Tally:
        links = self.shared.total() - len(self.shared)
        in_key = sum(self.key_sizes) - len(self.key_sizes)
        return Tally(links, in_key, links, sum(self.response_sizes) - len(self.response_sizes))

    def b_cubed(self) -> Tally:
        return self._per_mention(
            sum(shared * shared / k for shared, k, _ in self.cells),
            sum(shared * shared / r for shared, _, r in self.cells),
        )

    def lea(self) -> Tally:
        # A singleton has one link, to itself, which only the same singleton resolves.
        alone = self.cells.count((1, 1, 1))
        linked = [(shared * (shared - 1), k, r) for shared, k, r in self.cells if shared > 1]
        return self._per_mention(
            alone + sum(links / (k - 1) for links, k, _ in linked),
            alone + sum(links / (r - 1) for links, _, r in linked),
        )

    def ceaf_e(self) -> Tally:
        similarities = [2 * shared / (k + r) for shared, k, r in self.cells]
        best = _heaviest_matching(dict(zip(self.shared, similarities, strict=True)))
        return Tally(best, len(self.key_sizes), best, len(self.response_sizes))

    def _per_mention(self, recalled: float, correct: float) -> Tally:
        return Tally(recalled, sum(self.key_sizes), correct, sum(self.response_sizes))


def _number(chains: Chains, singletons: bool) -> tuple[dict[Hashable, int], list[int]]:
    """Each mention's chain number, and each chain's size."""
    numbers: dict[Hashable, int] = {}
    sizes: list[int] = []
    for chain in chains:
        fresh = {mention: len(sizes) for mention in chain if mention not in numbers}
        if len(fresh) >= (1 if singletons else 2):
            numbers.update(fresh)
            sizes.append(len(fresh))
    return numbers, sizes


def _heaviest_matching(weights: dict[tuple[int, int], float]) -> float:
    """The greatest total of weights, each at most 1, that share no row and no column."""
    total = 0.0
    # A pair that outweighs all its rivals together is in every best matching. Few others remain.
    while weights:
        row_sums: dict[int, float] = {}
        column_sums: dict[int, float] = {}
        for (row, column), weight in weights.items():
            row_sums[row] = row_sums.get(row, 0) + weight
            column_sums[column] = column_sums.get(column, 0) + weight
        sure = {
            row: column
            for (row, column), weight in weights.items()
            if 3 * weight > row_sums[row] + column_sums[column] + 1e-9
        }
        if 20 * len(sure) < len(weights):
            return total + _solve_matching(weights)
        total += sum(weights[pair] for pair in sure.items())
        taken = set(sure.values())
        weights = {
            pair: weight
            for pair, weight in weights.items()
            if pair[0] not in sure and pair[1] not in taken
        }
    return total


def _solve_matching(weights: dict[tuple[int, int], float]) -> float:
    # SciPy takes longer to import than most files take to score.
    import numpy as np
    from scipy.sparse import csr_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (
        np.unique(ids, return_inverse=True)[1].astype(np.int32)
        for ids in zip(*weights, strict=True)
    )
    # The solver matches every row, so each gets a spare column worth nothing. It reads zero as no
    # edge, so all weights are raised by one.
    real = csr_array((np.array(list(weights.values())) + 1, (rows, columns)))
    graph = hstack([real, eye_array(real.shape[0])], format="csr")
    chosen = min_weight_full_bipartite_matching(graph, maximize=True)
    return float((graph[chosen] - 1).sum())
