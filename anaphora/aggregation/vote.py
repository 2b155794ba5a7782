"""ezCoref's threshold voting: link markables that enough players put together."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from anaphora.aggregation.base import SILENCE, Method, Reliability, Verdict, is_split, ruling
from anaphora.aggregation.standing import Sight, plurality_chains, standing_judgments
from anaphora.evidence import Act, Evidence, Judgment, Player
from anaphora.labels import NEW, Kind, Label, meaning, old

# A markable is paired with at most this many earlier ones in a player's cluster. That is more than
# a passage holds, and keeps the work linear for a book's long chains.
LOOK_BACK = 64

Answers = dict[Player, Judgment]


@dataclass(frozen=True)
class ThresholdVote(Method):
    # None: a majority of those who answered.
    tau: int | None = None

    def __post_init__(self) -> None:
        if self.tau is not None and self.tau < 1:
            raise ValueError("The voting threshold must be at least 1.")

    def learn(self, project: Iterable[Evidence]) -> Reliability:
        """Every vote weighs the same, so there is nothing to learn."""
        deque(project, maxlen=0)
        return Reliability()

    def skills(self, reliability: Reliability) -> dict[Player, dict[Kind, float]]:
        return {}

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        standing = standing_judgments(evidence)
        if not standing:
            return []
        # A player's own label comes first in `standing`, and so outlasts their agreements.
        answers = [{j.player: j for j in js[::-1] if j.act is not Act.DISAGREE} for js in standing]
        links = self._links(answers, Sight(plurality_chains(standing)))
        links = [link for link in links if link[0] not in evidence.known]
        links += [(m, label.link) for m, label in evidence.known.items() if label.link is not None]
        components = _components(len(answers), links).tolist()
        firsts: dict[int, int] = {}
        chains = [firsts.setdefault(component, m) for m, component in enumerate(components)]
        sizes = Counter(chains)
        latest: dict[int, int] = {}
        verdicts = []
        for markable, judgments in enumerate(evidence.by_markable()):
            chain, players = chains[markable], [judgment.player for judgment in judgments]
            if markable in evidence.known:
                verdicts.append(ruling(evidence.known[markable], players))
            elif answers[markable] or chain in latest:
                label = _label(answers[markable], latest.get(chain), alone=sizes[chain] == 1)
                verdicts.append(_verdict(label, answers[markable], players, chains))
            else:
                verdicts.append(SILENCE._replace(without=dict.fromkeys(players)))
            latest[chain] = markable
        return verdicts

    def _links(self, answers: list[Answers], sight: Sight) -> list[tuple[int, int]]:
        links = []
        for later, earlier, votes in _pair_votes(answers):
            voters = answers[later].values()
            if self.tau is not None:
                enough = votes >= self.tau
            elif not (enough := 2 * votes > len(voters)) and _limited(voters):
                blind = (
                    j.label == NEW and sight.hides(j.view, old(earlier), later) for j in voters
                )
                enough = 2 * votes > len(voters) - sum(blind)
            if enough:
                links.append((later, earlier))
        return links


def _limited(voters: Iterable[Judgment]) -> bool:
    return any(judgment.view and judgment.label == NEW for judgment in voters)


def _components(size: int, edges: Sequence[tuple[int, int]]) -> np.ndarray:
    ends = np.array(edges, dtype=int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(edges)), tuple(ends)), shape=(size, size))
    return connected_components(graph, directed=False)[1]


def _pair_votes(answers: list[Answers]) -> Iterable[tuple[int, int, int]]:
    """(later, earlier, players who put the two in one cluster)."""
    nodes: dict[tuple[Player, int], int] = defaultdict(lambda: len(nodes))
    edges = [
        (nodes[player, markable], nodes[player, judgment.label.link])
        for markable, given in enumerate(answers)
        for player, judgment in given.items()
        if judgment.label.link is not None
    ]
    if not edges:
        return []
    clusters = _components(len(nodes), edges)
    markables = np.array([markable for _, markable in nodes])
    order = np.lexsort((markables, clusters))
    clusters, markables = clusters[order], markables[order]
    pairs = []
    for gap in range(1, LOOK_BACK + 1):
        together = clusters[gap:] == clusters[:-gap]
        pairs.append(markables[gap:][together] * len(answers) + markables[:-gap][together])
    distinct, votes = np.unique(np.concatenate(pairs), return_counts=True)
    later, earlier = np.divmod(distinct, len(answers))
    return zip(later.tolist(), earlier.tolist(), votes.tolist(), strict=True)


def _label(answers: Answers, antecedent: int | None, alone: bool) -> Label:
    if antecedent is not None:
        return old(antecedent)
    unlinked = Counter(j.label for j in answers.values() if j.label.link is None)
    allowed = [label for label in unlinked if alone or label.refers]
    return max(allowed, key=unlinked.__getitem__, default=NEW)


def _verdict(label: Label, answers: Answers, players: list[Player], chains: list[int]) -> Verdict:
    meanings = {player: meaning(judgment.label, chains) for player, judgment in answers.items()}
    entity = meaning(label, chains)
    spelling = {meanings[player]: judgment.label for player, judgment in answers.items()}
    spelling[entity] = label
    votes = Counter({entity: 0})
    votes.update(meanings.values())
    without: dict[Player, Label | None] = {}
    for player in players:
        rest = {m: left for m, n in votes.items() if (left := n - (meanings.get(player) == m))}
        without[player] = spelling[max(rest, key=rest.__getitem__)] if rest else None
    distribution = {spelling[m]: n / len(answers) for m, n in votes.items() if n} or {label: 1.0}
    share = votes[entity] / max(len(answers), 1)
    return Verdict(label, share, distribution, is_split(share, len(answers)), without)
