"""Labels one document. Each markable joins at most one earlier entity, so no link fuses two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from anaphora.aggregation.base import SILENCE, Verdict, is_split, ruling
from anaphora.aggregation.entity.entities import Entities, Wording
from anaphora.aggregation.entity.model import Model, Worth, discount
from anaphora.aggregation.entity.polls import (
    ANY_GROUP,
    BARE,
    DO,
    ELSEWHERE,
    INNER_MARKABLES,
    KINDS,
    SIGNALS,
    Poll,
    Reader,
)
from anaphora.documents import Document
from anaphora.evidence import Act, Evidence, Judgment, Player

NEGLIGIBLE = 0.001


class _Finding(NamedTuple):
    """A verdict, and all that it rests on besides the model."""

    verdict: Verdict
    judgments: list[Judgment]
    twin: int | None = None
    consulted: Sequence[int] = ()
    candidates: Sequence[int] = ()

    def holds(self, twin: int | None, moved: set[int], shaken: set[int | None]) -> bool:
        """Whether it is still valid.

        `moved` are the markables whose entity has changed, and `shaken` the entities whose members
        have.
        """
        return (
            twin == self.twin
            and moved.isdisjoint(self.consulted)
            and shaken.isdisjoint(self.candidates)
        )


class Decoder:
    """Labels a document as its judgments change, looking again only where they can matter.

    Nothing else may change between calls, except that the model may come to know more players.
    """

    def __init__(self, document: Document) -> None:
        self._wording = Wording(document)
        self._findings: list[_Finding] = []
        self._entities = Entities(self._wording)

    def decode(self, evidence: Evidence, model: Model) -> list[Verdict]:
        judge = _Judge(model, list({judgment.player: None for judgment in evidence.judgments}))
        before, entities = self._entities, Entities(self._wording)
        reader, findings = Reader(evidence, entities), []
        stale, moved = self._touched(reader.judgments)
        shaken: set[int | None] = set()
        for markable, old in enumerate(self._findings or [None] * len(reader.judgments)):
            if old and markable not in stale and old.holds(entities.twin(markable), moved, shaken):
                findings.append(old)
            else:
                findings.append(_find(markable, evidence, reader, judge))
            entities.settle(findings[-1].verdict.label)
            if old and (
                entities.reached[-1] != before.reached[markable]
                or entities.mentions[-1] != before.mentions[markable]
            ):
                moved.add(markable)
                shaken.update((entities.reached[-1], before.reached[markable]))
        self._findings, self._entities = findings, entities
        return [finding.verdict for finding in findings]

    def _touched(self, judgments: list[list[Judgment]]) -> tuple[set[int], set[int]]:
        """The markables whose votes have changed, and those whose clusters may have."""
        markables, stale, moved = self._wording.markables, set[int](), {ANY_GROUP}
        for markable, finding in enumerate(self._findings):
            if finding.judgments != judgments[markable]:
                nearby = range(max(0, markable - INNER_MARKABLES), markable)
                stale.update(m for m in nearby if markables[m].end > markables[markable].start)
                stale.add(markable)
                if any(j.act is Act.GROUP for j in (*finding.judgments, *judgments[markable])):
                    moved.add(markable)
        return stale, moved


def _find(markable: int, evidence: Evidence, reader: Reader, judge: _Judge) -> _Finding:
    judgments = reader.judgments[markable]
    players = [judgment.player for judgment in judgments]
    twin = reader.entities.twin(markable)
    if (known := evidence.known.get(markable)) is not None:
        return _Finding(ruling(known, players), judgments, twin)
    if not players and not evidence.machine:
        return _Finding(SILENCE, judgments, twin)
    poll = reader.poll(markable)
    if poll.backers or poll.machine:
        verdict = judge.verdict(poll, players)
    else:
        verdict = SILENCE._replace(without=dict.fromkeys(players))
    candidates = [entity for hypothesis in poll.positions for entity in hypothesis.antecedents]
    return _Finding(verdict, judgments, twin, poll.consulted, candidates)


def _chances(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def _named(poll: Poll) -> list[int]:
    return [position for position in poll.positions.values() if position != ELSEWHERE]


class _Judge:
    def __init__(self, model: Model, players: list[Player]) -> None:
        self._model = model
        self._numbers = {player: number for number, player in enumerate(players)}
        worth = Worth.of(model.rates(players), model.trust)
        self._by_kind = worth.by_kind.reshape(-1, len(KINDS))
        self._if_true = worth.if_true.ravel().tolist()
        self._if_hidden = worth.if_hidden.tolist()

    def verdict(self, poll: Poll, players: list[Player]) -> Verdict:
        cast = Counter(player for player, _, _ in poll.votes)
        rows = {player: row for row, player in enumerate(cast)}
        each = self._log_likelihoods(poll, rows)
        # Row i leaves out player i, and the last row counts everybody.
        heard = len(poll.votes) - np.array([*cast.values(), 0])
        scores = (each.sum(axis=0) - each) * discount(heard)[:, None]
        priors = self._model.weights @ np.array(poll.features, float).T
        scores += self._prior(*priors) if poll.machine else priors[0]
        chances = _chances(scores[-1]).tolist()

        may_win = self._may_win(poll, rows)
        if poll.machine and not self._model.machine.is_voice:
            # Where nobody else is heard its label still stands, with a low confidence.
            may_win[~may_win.any(axis=1), max(_named(poll), key=priors[1].__getitem__)] = True
        *winners, best = np.where(may_win, scores, -np.inf).argmax(axis=1).tolist()
        labels = [poll.label(position) for position in range(len(chances))]
        without = dict.fromkeys(players, labels[best]) | {
            player: labels[winner] if may_win[row, winner] else None
            for (player, row), winner in zip(rows.items(), winners, strict=True)
        }
        listed = {
            labels[position]: chance
            for position, chance in enumerate(chances)
            if chance >= NEGLIGIBLE and position != ELSEWHERE
        } | {labels[best]: max(chances[best], NEGLIGIBLE)}
        total = sum(listed.values())
        distribution = {label: chance / total for label, chance in listed.items()}
        ambiguous = is_split(chances[best], len(rows))
        return Verdict(labels[best], chances[best], distribution, ambiguous, without)

    def _prior(self, by_cues: np.ndarray, by_machine: np.ndarray) -> np.ndarray:
        """The cues take over whatever share of its say the machine has lost."""
        if not (distrust := self._model.machine.distrust):
            return by_machine
        mixed = distrust * _chances(by_cues) + (1 - distrust) * _chances(by_machine)
        return np.log(mixed.clip(1e-12))

    def _log_likelihoods(self, poll: Poll, rows: dict[Player, int]) -> np.ndarray:
        """The log likelihood of each player's votes under each hypothesis, then a row of zeros."""
        kinds = [*KINDS, *[DO] * (len(poll.positions) - len(BARE))]
        each = np.zeros((len(rows) + 1, len(kinds)))
        columns = [self._numbers[player] * SIGNALS + signal for player, signal, _ in poll.votes]
        voters = [rows[player] for player, _, _ in poll.votes]
        np.add.at(each, voters, self._by_kind[columns][:, kinds])
        for row, column, (_, _, shares) in zip(voters, columns, poll.votes, strict=True):
            if worth := self._if_true[column]:
                for position, share in shares:
                    each[row, position] += share * worth
        for player, position in poll.hidden:
            each[rows[player], position] += self._if_hidden[self._numbers[player]]
        return each

    def _may_win(self, poll: Poll, rows: dict[Player, int]) -> np.ndarray:
        """Without a machine's voice, a label needs a backer other than the player left out."""
        has_machine = bool(poll.machine) and self._model.machine.is_voice
        may_win = np.full((len(rows) + 1, len(poll.positions)), has_machine)
        if not has_machine:
            for position, backers in poll.backers.items():
                may_win[:, position] = True
                if len(backers) == 1:
                    may_win[rows[next(iter(backers))], position] = False
            if self._model.cues_tested:
                may_win[may_win.any(axis=1), len(BARE) :] = True
        may_win[:, ELSEWHERE] = False
        return may_win
