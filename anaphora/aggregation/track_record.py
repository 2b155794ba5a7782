"""Tests a machine's claims against gold and people. Until then it is not believed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import log, prod
from statistics import median
from typing import NamedTuple

import numpy as np

from anaphora.aggregation.standing import Sight
from anaphora.aggregation.voices import machine_guess
from anaphora.evidence import Evidence, Judgment, Player
from anaphora.labels import NEW, Entities, Kind, Label

# The machine is tested on the labels that it gives this probability, or on its surer half.
SURE = 0.9
# An untested machine is taken to be wrong this often, while claiming never to be. That counts as
# PRIOR_TESTS tests. Gold then counts as no more, so that the real work can outweigh it.
UNTESTED_ERROR, PRIOR_TESTS = 0.5, 30
# A machine that errs more often than this is no voice.
WORST_VOICE = 0.3
# A machine may seem this much worse than it claims, by chance.
TOLERANCE = 0.03
# At this shortfall a machine has no say left. People's votes are discounted for their shared
# mistakes, so a machine that kept more would still overrule them where it is confidently wrong.
WORST_SHORTFALL = 0.25
# On real work, only this many answers test a label. More would count shared mistakes as proof.
PANEL = 3
# Of a person's mistakes on a markable that is not new, the share that say "new".
MISSES_SAY_NEW = 0.7
# Where the machine's link is wrong, the share of people's links that are the same.
SHARES_MISTAKE = 0.15
ERRORS_TRIED = [step / 200 for step in range(1, 200)]

# How often a person gives the right label, when it is of each kind.
Skill = Mapping[Kind, float]
FAIR_SKILL = {Kind.DN: 0.86, Kind.DO: 0.65, Kind.PR: 0.55, Kind.NR: 0.55}


class TrackRecord(NamedTuple):
    """How often the labels that the machine is sure of are wrong, and how often it says so."""

    error: float
    claimed_error: float = 0.0
    # The markables that this rests on.
    tests: int = 0

    @classmethod
    def untested(cls) -> TrackRecord:
        return cls(UNTESTED_ERROR)

    @property
    def is_voice(self) -> bool:
        return self.error < WORST_VOICE

    @property
    def shortfall(self) -> float:
        """The share of its sure labels that are wrong, beyond those that it admits to."""
        return max(0.0, self.error - self.claimed_error - TOLERANCE)

    @property
    def distrust(self) -> float:
        """The share of its say that it loses."""
        return min(1.0, self.shortfall / WORST_SHORTFALL)


class _Said(NamedTuple):
    """One person's answer, beside the machine's label."""

    player: Player
    agrees: bool
    is_new: bool


class Examiner:
    """Looks over each document as an aggregator reads the project."""

    def __init__(self) -> None:
        # By whether it is on gold.
        self._tests, self._claimed_errors = {True: 0, False: 0}, {True: 0.0, False: 0.0}
        self._gold_errors = 0
        # On real work: the kind of the machine's label, and what people said.
        self._panels = Counter[tuple[Kind, tuple[_Said, ...]]]()

    def reading(self, project: Iterable[Evidence]) -> Iterator[Evidence]:
        for evidence in project:
            self._examine(evidence)
            yield evidence

    def record(self, skills: Mapping[Player, Skill]) -> TrackRecord:
        """`skills` say how much each person's disagreement means."""
        gold, work = self._tests[True], self._tests[False]
        error = (PRIOR_TESTS * UNTESTED_ERROR + self._gold_errors) / (PRIOR_TESTS + gold)
        claimed = self._claimed_errors[True] / (PRIOR_TESTS + gold)
        if work:
            error = self._likeliest_error(error, skills)
            claimed = (PRIOR_TESTS * claimed + self._claimed_errors[False]) / (PRIOR_TESTS + work)
        return TrackRecord(error, claimed, gold + work)

    def _likeliest_error(self, before: float, skills: Mapping[Player, Skill]) -> float:
        """By likelihood, which is not misled when disagreements get more answers than the rest."""
        odds = np.array([
            prod(_odds_of_error(kind, said, skills.get(said.player, FAIR_SKILL)) for said in panel)
            for kind, panel in self._panels
        ])  # fmt: skip
        counts = np.array(list(self._panels.values()))

        def log_posterior(error: float) -> float:
            prior = PRIOR_TESTS * (before * log(error) + (1 - before) * log(1 - error))
            return prior + counts @ np.log(1 - error + error * odds)

        return max(ERRORS_TRIED, key=log_posterior)

    def _examine(self, evidence: Evidence) -> None:
        chances = {m: max(d.values()) for m, d in enumerate(evidence.machine or ()) if d}
        if not chances:
            return
        sure, is_gold = min(SURE, median(chances.values())), evidence.is_gold
        guesses = [machine_guess(evidence, m) for m in range(len(evidence.document.markables))]
        entities = Entities([evidence.known.get(m, guess) for m, guess in enumerate(guesses)])
        sight = Sight(entities.chains)
        for markable, judgments in enumerate(evidence.by_markable()):
            guess, truth = guesses[markable], evidence.known.get(markable)
            # On real work a ruling is no fair test: curators rule on what has gone wrong.
            if guess is None or chances[markable] < sure or is_gold != (truth is not None):
                continue
            if truth is not None:
                self._gold_errors += not entities.agree(guess, truth)
            elif labels := _panel(evidence, judgments, guess, sight):
                panel = (_Said(p, entities.agree(x, guess), x == NEW) for p, x in labels.items())
                self._panels[guess.kind, tuple(panel)] += 1
            else:
                continue
            self._tests[is_gold] += 1
            self._claimed_errors[is_gold] += 1 - chances[markable]


def _odds_of_error(kind: Kind, said: _Said, skill: Skill) -> float:
    """How much likelier the answer is if the machine's label, of this kind, is wrong."""
    new, link, own = (min(max(skill[k], 0.02), 0.98) for k in (Kind.DN, Kind.DO, kind))
    if kind is Kind.DN:
        overlooks = (1 - link) * MISSES_SAY_NEW
        return overlooks / new if said.agrees else (1 - overlooks) / (1 - new)
    # If it is wrong, the truth is as likely to be "new" as another link.
    says_new = (new + (1 - link) * MISSES_SAY_NEW) / 2
    agrees = SHARES_MISTAKE * (1 - says_new)
    if said.agrees:
        return agrees / own
    if said.is_new:
        return says_new / ((1 - own) * MISSES_SAY_NEW)
    return (1 - says_new - agrees) / ((1 - own) * (1 - MISSES_SAY_NEW))


def _panel(
    evidence: Evidence, judgments: list[Judgment], guess: Label, sight: Sight
) -> dict[Player, Label]:
    """The own labels of the first trusted people who could have given the machine's."""
    labels: dict[Player, Label] = {}
    for markable, player, act, label, view in judgments:
        is_trusted = (markable, player) not in evidence.unproven
        if act.proposes and is_trusted and not sight.hides(view, guess, markable):
            labels.setdefault(player, label)
            if len(labels) == PANEL:
                break
    return labels
