import random
from dataclasses import replace

import pytest

from anaphora.aggregation import METHODS, Reliability
from anaphora.evidence import Evidence
from anaphora.judges.learning import learn_pool
from anaphora.judges.pool import RESOLVER, Pool
from anaphora.judges.trials import Trial
from anaphora.labels import NEW, Entities, is_possible, old
from tests.anaphora.aggregation.crowds import at_random, document, simulated, true_labels

SIZE = 500
PLAYERS = [f"fair{number}" for number in range(6)]


def hard_judge(truth, right, rng):
    return [{x if rng.random() < right else at_random(m, rng): 1.0} for m, x in enumerate(truth)]


def soft_judge(truth, rng):
    """Calibrated: it gives the truth its first place as often as it says."""
    said = []
    for markable, label in enumerate(truth):
        sure, other = rng.uniform(0.5, 1), at_random(markable, rng)
        first, second = (label, other) if rng.random() < sure else (other, label)
        said.append({first: 1.0} if first == second else {first: sure, second: 1 - sure})
    return said


def text(seed):
    """The truth, and what each judge says."""
    rng = random.Random(seed)
    truth, resolver = (truth := true_labels(SIZE, rng)), soft_judge(truth, rng)
    good = hard_judge(truth, 0.93, rng)
    return truth, {
        RESOLVER: resolver,
        "copy": resolver,
        "hard copy": [{max(said, key=said.get): 1.0} for said in resolver],
        "good": good,
        "good again": good,
        "random": hard_judge(truth, 0, rng),
        "lazy": [{NEW: 1.0}] * SIZE,
    }


def only(opinions, *names):
    return {name: opinions[name] for name in names}


def pool_of(*names, seed=0):
    truth, opinions = text(seed)
    gold = Evidence(document(SIZE), [], dict(enumerate(truth)))
    return learn_pool([Trial(gold, only(opinions, *names), METHODS["entity"], Reliability())])


def right_and_sure(distributions, truth):
    agree = Entities(truth).agree
    pairs = zip(distributions, truth, strict=True)
    right = sum(agree(max(said, key=said.get), label) for said, label in pairs)
    return right / SIZE, sum(max(said.values()) for said in distributions) / SIZE


@pytest.mark.parametrize("seed", range(3))
def test_copies_and_useless_judges_leave_the_resolver_exactly_as_it_is(seed):
    names = (RESOLVER, "copy", "hard copy", "random", "lazy")
    opinions = only(text(9)[1], *names)
    assert pool_of(*names, seed=seed).combine(opinions) == opinions[RESOLVER]


def test_a_good_judge_improves_on_the_resolver_and_its_copy_adds_nothing():
    truth, opinions = text(9)
    pooled = pool_of(RESOLVER, "good").combine(opinions)
    right, sure = right_and_sure(pooled, truth)
    assert right > right_and_sure(opinions[RESOLVER], truth)[0] + 0.1
    assert sure == pytest.approx(right, abs=0.03)
    assert pool_of(RESOLVER, "good", "good again").combine(opinions) == pooled


def test_bare_labels_become_chances_that_match_how_often_they_are_right():
    truth, opinions = text(9)
    pooled = pool_of("good", "random").combine(only(opinions, "good", "random"))
    right, sure = right_and_sure(pooled, truth)
    assert right > 0.9 and sure == pytest.approx(right, abs=0.03)
    for markable, said in enumerate(pooled):
        assert sum(said.values()) <= 1 + 1e-9
        assert all(is_possible(label, markable, SIZE) for label in said)


def test_a_judge_that_is_untested_or_useless_says_nothing():
    opinions = only(text(9)[1], "good", "random", "lazy")
    assert Pool().combine(opinions) == [{}] * SIZE
    assert pool_of("random", "lazy").combine(opinions) == [{}] * SIZE


def test_where_a_judge_is_silent_the_others_count_as_they_do_without_it():
    _, opinions = text(9)
    pool = pool_of(RESOLVER, "good")
    half = [said if m % 2 else {} for m, said in enumerate(opinions["good"])]
    pooled = pool.combine({RESOLVER: opinions[RESOLVER], "good": half})
    assert pooled[::2] == opinions[RESOLVER][::2] and pooled[1::2] != opinions[RESOLVER][1::2]
    assert all(pool.combine(only(opinions, "good")))


def test_people_alone_can_test_the_judges_with_one_answer_a_markable():
    evidence, truth = simulated(PLAYERS, size=SIZE, each=1)
    rng = random.Random(1)
    opinions = {"good": hard_judge(truth, 0.93, rng), "random": hard_judge(truth, 0, rng)}
    # The machine in the evidence has no part in the labels that test the judges.
    biased = replace(evidence, machine=opinions["random"])
    pool = learn_pool([Trial(biased, opinions, METHODS["entity"], Reliability())])
    assert pool.heard == {"good"}
    right, sure = right_and_sure(pool.combine(opinions), truth)
    # Some of the players' own mistakes are laid at its door, so it claims too little.
    assert right > 0.9 and 0.85 < sure < right


def test_links_to_different_mentions_of_one_entity_are_one_hypothesis():
    chain = [{NEW: 1.0}, {old(0): 1.0}]
    opinions = {RESOLVER: [*chain, {old(1): 0.7, NEW: 0.3}], "good": [*chain, {old(0): 1.0}]}
    last = pool_of(RESOLVER, "good").combine(opinions)[2]
    assert [label for label in last if label.link is not None] == [old(0)]
    assert last[old(0)] > 0.9
