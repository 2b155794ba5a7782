"""MPA as a method: turns evidence into the model's votes, and its posteriors into verdicts."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy.special import expit

from anaphora.aggregation.base import (
    MACHINE,
    SILENCE,
    Method,
    Reliability,
    Verdict,
    is_split,
    ruling,
)
from anaphora.aggregation.mpa_core import NO, TRUE, YES, Counts, Said, Votes, infer, vote_weights
from anaphora.aggregation.standing import Sight, plurality_chains, standing_judgments
from anaphora.evidence import Act, Evidence, Judgment, Player
from anaphora.labels import NEW, Kind, Label, close_chains, is_possible, meaning

CLASSES = {kind: number for number, kind in enumerate(Kind)}
# Between fits, `decide` meets players and classes with few votes. Their counts are topped up to
# this many from the crowd's rates, and the crowd's counts from FAIR_PLAYER's.
FEWEST_VOTES = 8
FAIR_PLAYER = np.array([[0.8, 0.2], [0.15, 0.85]])
# The rates of a machine that has not passed its test: little better than a coin.
DOUBTFUL_MACHINE = np.array([[0.55, 0.45], [0.45, 0.55]])

# A player, their act (ANNOTATE, AGREE or DISAGREE) and the position of its label.
Vote = tuple[Player, Act, int]


class Ballot:
    """Collects the items and votes of any number of documents."""

    def __init__(self) -> None:
        self.players: dict[Player, int] = defaultdict(lambda: len(self.players))
        self._markables = 0
        self._item_markable, self._item_class = array("i"), array("i")
        self._said = {act: array("i") for act in (Act.ANNOTATE, Act.AGREE, Act.DISAGREE)}

    def add(self, labels: Sequence[Label], votes: Iterable[Vote]) -> None:
        first = len(self._item_class)
        for label in labels:
            self._item_markable.append(self._markables)
            self._item_class.append(CLASSES[label.kind])
        for player, act, position in votes:
            self._said[act].extend((first + position, self.players[player]))
        self._markables += 1

    def votes(self) -> Votes:
        said = (Said(*np.asarray(pairs).reshape(-1, 2).T) for pairs in self._said.values())
        items = np.asarray(self._item_markable), np.asarray(self._item_class)
        return Votes.of(*items, len(self.players), len(CLASSES), *said)


def _polls(evidence: Evidence) -> Iterable[tuple[list[Label], list[Vote]]]:
    """Each markable's distinct interpretations, and the votes on them."""
    standing = standing_judgments(evidence)
    by_entity = evidence.machine or any(judgment.view for judgment in evidence.judgments)
    sight = Sight(plurality_chains(standing) if by_entity else [])
    for markable, judgments in enumerate(standing):
        if evidence.machine and (guesses := evidence.machine[markable]):
            guess = max(guesses, key=guesses.__getitem__)
            if is_possible(guess, markable, len(standing)):
                guess = _as_players_put_it(guess, judgments, sight.chains)
                judgments.append(Judgment(markable, MACHINE, Act.ANNOTATE, guess))
        labels = list(dict.fromkeys(j.label for j in judgments if j.act is not Act.DISAGREE))
        positions = {label: position for position, label in enumerate(labels)}
        annotators = {j.player for j in judgments if j.act.proposes}
        votes: list[Vote] = []
        for _, player, act, label, view in judgments:
            if act is Act.AGREE or act is Act.DISAGREE:
                # A player's own label already says no to its rivals.
                implied = act is Act.DISAGREE and player in annotators
                if label in positions and not implied:
                    votes.append((player, act, positions[label]))
            elif view and label == NEW and any(sight.hides(view, x, markable) for x in labels):
                # The player could not see some antecedent, so their "new" only rejects the labels
                # that they could see.
                seen = (x for x in labels if x != NEW and not sight.hides(view, x, markable))
                votes += [(player, Act.DISAGREE, positions[rival]) for rival in seen]
            else:
                votes.append((player, Act.ANNOTATE, positions[label]))
        yield labels, votes


def _as_players_put_it(guess: Label, judgments: list[Judgment], chains: Sequence[int]) -> Label:
    """Respell the resolver's guess with the mention of its entity that most players picked."""
    entity = meaning(guess, chains)
    same = [
        j.label
        for j in judgments
        if j.act is not Act.DISAGREE and meaning(j.label, chains) == entity
    ]
    return max(same, key=same.count, default=guess)


def _topped_up(counts: np.ndarray, rates: np.ndarray) -> np.ndarray:
    return counts + rates * (FEWEST_VOTES - counts.sum(axis=-1, keepdims=True)).clip(0)


class MPA(Method):
    def learn(self, project: Iterable[Evidence]) -> Reliability:
        ballot = Ballot()
        for evidence in project:
            for labels, votes in _polls(evidence):
                if labels:
                    ballot.add(labels, votes)
        if not ballot.players:
            return Reliability()
        _, counts = infer(ballot.votes())
        crowd = {"items": counts.items.tolist(), "votes": counts.players.sum(axis=0).tolist()}
        rows = counts.players.reshape(len(ballot.players), -1).round(4).tolist()
        return Reliability({"mpa": crowd}, dict(zip(ballot.players, rows, strict=True)))

    def decide(self, evidence: Evidence, reliability: Reliability) -> list[Verdict]:
        polls = list(_polls(evidence))
        ballot = Ballot()
        for labels, votes in polls:
            ballot.add(labels, votes)
        counts = _counts_for(ballot.players, reliability)
        weights = dict(zip(ballot.players, vote_weights(counts.players).tolist(), strict=True))
        all_odds = iter(ballot.votes().log_odds(counts).tolist() if ballot.players else ())
        odds = [[next(all_odds) for _ in labels] for labels, _ in polls]
        winners = [
            evidence.known.get(markable) or _winner(labels, votes, odds[markable])
            for markable, (labels, votes) in enumerate(polls)
        ]
        chains = close_chains(winners)
        verdicts = []
        for markable, ((labels, votes), winner) in enumerate(zip(polls, winners, strict=True)):
            without = _without_each(labels, votes, odds[markable], weights)
            if winner is None:
                verdicts.append(SILENCE)
            elif markable in evidence.known:
                verdicts.append(ruling(winner, without))
            else:
                verdicts.append(_verdict(winner, labels, odds[markable], chains, without))
        for judgment in evidence.judgments:
            verdict = verdicts[judgment.markable]
            if judgment.player not in verdict.without:
                without = {**verdict.without, judgment.player: verdict.label}
                verdicts[judgment.markable] = verdict._replace(without=without)
        return verdicts

    def skills(self, reliability: Reliability) -> dict[Player, dict[Kind, float]]:
        counts = _counts_for(reliability.players, reliability).players[:, :, TRUE]
        rates = (counts[..., YES] / counts.sum(axis=-1)).tolist()
        return {
            player: dict(zip(Kind, row, strict=True))
            for player, row in zip(reliability.players, rates, strict=True)
        }


def _counts_for(players: Collection[Player], reliability: Reliability) -> Counts:
    shape = (len(CLASSES), 2, 2)
    fitted = reliability.crowd.get("mpa")
    learnt = reliability.players if fitted else {}
    crowd = _topped_up(np.array(fitted["votes"]) if fitted else np.zeros(shape), FAIR_PLAYER)
    items = np.array(fitted["items"]) if fitted else np.zeros(shape[:2])
    unseen = [0.0] * crowd.size
    own = np.array([learnt.get(player, unseen) for player in players]).reshape(-1, *shape)
    if MACHINE in players and not reliability.machine.is_voice:
        own[list(players).index(MACHINE)] = FEWEST_VOTES * DOUBTFUL_MACHINE
    rates = crowd / crowd.sum(axis=-1, keepdims=True)
    return Counts(_topped_up(own, rates), _topped_up(items, np.array([0.5, 0.5])))


def _winner(labels: list[Label], votes: Iterable[Vote], odds: list[float]) -> Label | None:
    backed = sorted({position for _, act, position in votes if act is not Act.DISAGREE})
    return labels[max(backed, key=odds.__getitem__)] if backed else None


def _without_each(
    labels: list[Label], votes: list[Vote], odds: list[float], weights: dict[Player, list]
) -> dict[Player, Label | None]:
    by_player: dict[Player, list[Vote]] = defaultdict(list)
    backers: list[set[Player]] = [set() for _ in labels]
    for vote in votes:
        by_player[vote[0]].append(vote)
        if vote[1] is not Act.DISAGREE:
            backers[vote[2]].add(vote[0])
    classes = [CLASSES[label.kind] for label in labels]
    without: dict[Player, Label | None] = {}
    for player, own in by_player.items():
        rest = {i: odds[i] for i, who in enumerate(backers) if len(who) > (player in who)}
        if len(rest) > 1:
            for _, act, position in own:
                for i in rest:
                    if i == position or act is Act.ANNOTATE:
                        answer = YES if i == position and act is not Act.DISAGREE else NO
                        rest[i] -= weights[player][classes[i]][answer]
        without[player] = labels[max(rest, key=rest.__getitem__)] if rest else None
    without.pop(MACHINE, None)
    return without


def _verdict(
    winner: Label,
    labels: list[Label],
    odds: list[float],
    chains: list[int],
    without: dict[Player, Label | None],
) -> Verdict:
    posteriors = dict(zip(labels, expit(np.clip(odds, -500, None)).tolist(), strict=True))
    total = sum(posteriors.values())
    distribution = {label: posterior / total for label, posterior in posteriors.items()}
    entity = meaning(winner, chains)
    share = sum(p for label, p in distribution.items() if meaning(label, chains) == entity)
    confidence = min(posteriors[winner], share)
    return Verdict(winner, confidence, distribution, is_split(share, len(without)), without)
