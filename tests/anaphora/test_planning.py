import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from anaphora.aggregation import METHODS
from anaphora.aggregation.routing import Rule
from anaphora.labels import Entities
from anaphora.planning.forecast import Worlds
from anaphora.planning.tallies import Asking, Present, Tallies, tally_history, tally_present
from tests.anaphora.aggregation.crowds import simulated

FAIR = [f"fair{number}" for number in range(8)]
METHOD = METHODS["entity"]


def rehearsed(evidence, truth=None):
    """With `truth`, as gold."""
    gold = replace(evidence, known=dict(enumerate(truth or ())))
    return tally_history(gold, METHOD, METHOD.fit([evidence]), Asking(Rule()), truth is not None)


def unjudged(markables):
    return tally_present([Present(0, None, True, True)] * markables)


@pytest.fixture(scope="module")
def gold():
    evidence, truth = simulated(FAIR, size=300, each=5)
    return rehearsed(evidence, truth)


@pytest.mark.parametrize("each", [1, 3])
def test_gold_foretells_what_a_fixed_number_of_answers_gives_on_other_text(gold, each):
    work, truth = simulated(FAIR, size=1_000, each=each, seed=1)
    verdicts = METHOD.decide(work, METHOD.fit([simulated(FAIR, size=300, each=5)[0]]))
    agree = Entities(truth).agree
    reached = np.mean(
        [bool(v.label) and agree(v.label, t) for v, t in zip(verdicts, truth, strict=True)]
    )
    worlds = Worlds(gold + unjudged(1_000))
    start, *_, end = worlds.by_policy(Rule(), each)
    assert start == (0, 0, 0, 0) and end.judgments == 1_000 * each
    # Two standard errors of so little gold.
    assert end.accuracy == pytest.approx(reached, abs=0.04)
    assert worlds.by_passages()[each] == pytest.approx(end, abs=0.005)


def test_a_crowd_that_agrees_on_what_the_gold_denies_is_not_believed():
    evidence, truth = simulated(FAIR, size=300, each=5)
    other = simulated(FAIR, size=300, each=1, seed=2)[1]
    trusting, warned = (
        Worlds(rehearsed(evidence, labels) + unjudged(300)).by_policy(Rule())[-1]
        for labels in (truth, other)
    )
    assert warned.high < 0.6 and trusting.low > 0.8


def test_the_band_is_wider_without_gold(gold):
    evidence, _ = simulated(FAIR, size=300, each=5)
    doubtful = tally_present([Present(2, 0.8, False)] * 5_000)
    checked, unchecked = (
        Worlds(doubtful + history).by_policy(Rule())[0] for history in (gold, rehearsed(evidence))
    )
    assert checked.high - checked.low < unchecked.high - unchecked.low


def test_the_doubtful_come_first_and_a_higher_level_costs_more():
    markables = [Present(1, 0.5, True)] * 200 + [Present(1, 0.88, True)] * 800
    worlds = Worlds(tally_present(markables))
    curve = worlds.by_policy(Rule())
    gains = [point.accuracy - curve[0].accuracy for point in curve]
    assert gains[len(gains) // 2] > 0.6 * gains[-1] > 0
    assert worlds.by_policy(Rule(confidence=0.97))[-1].judgments > curve[-1].judgments


@pytest.mark.parametrize("seed", range(8))
def test_any_tallies_give_an_ordered_curve_within_its_band_and_survive_json(seed):
    random = np.random.default_rng(seed)
    scale = [0, 0.02, 1, 1_000][seed % 4]
    tallies = Tallies(
        **{n: 1.0 * random.poisson(scale, x.shape) for n, x in vars(Tallies()).items()}
    )
    tallies.offered = tallies.open.copy()
    restored = Tallies()
    restored.add_packed(json.loads(json.dumps(tallies.packed())))
    curve = Worlds(tallies).by_policy(Rule(), [None, 40][seed // 4])
    assert Worlds(restored).by_policy(Rule(), [None, 40][seed // 4]) == curve
    spent = [point.judgments for point in curve]
    assert spent == sorted(set(spent)) and spent[0] == 0 and spent[-1] >= tallies.open.sum()
    assert all(a.accuracy <= b.accuracy for a, b in pairwise(curve))
    assert all(0 <= p.low <= p.accuracy + 1e-9 <= p.high + 2e-9 <= 1 + 2e-9 for p in curve)
