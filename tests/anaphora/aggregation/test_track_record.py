from dataclasses import replace

import pytest

from anaphora.aggregation import METHODS, Reliability
from anaphora.aggregation.doubts import Doubts
from anaphora.aggregation.routing import Need, Rule, next_steps
from anaphora.labels import NEW, old
from benchmarks.replay.spoiling import spoil_machine
from tests.anaphora.aggregation.crowds import as_gold, evidence, judged_by_all, proven, said

every_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


@every_method
@pytest.mark.parametrize("rule", [Rule(confidence=0.5), Doubts(confidence=0.5)])
def test_an_untested_machine_settles_nothing_even_beside_a_person(method, rule):
    given = evidence(2, said(0, "a", "DN"), machine=[{NEW: 1.0}, {old(0): 1.0}])
    reliability = method.fit([given])
    assert not reliability.machine.is_voice
    steps = next_steps(given, method.decide(given, reliability), reliability, rule)
    assert [step.need for step in steps] == [Need.ANNOTATE] * 2


@pytest.mark.parametrize("name", ["entity", "mpa"])
def test_an_untested_machine_loses_to_one_person_and_a_proven_one_has_its_say(name):
    given = evidence(2, said(1, "a", "DN"), machine=[{NEW: 1.0}, {old(0): 1.0}])
    untested, tested = (METHODS[name].decide(given, r)[1] for r in (Reliability(), proven()))
    assert untested.label == NEW
    assert tested.distribution[old(0)] > 1.5 * untested.distribution[old(0)]


def test_an_untested_machines_label_stands_unsure_where_nobody_has_answered():
    given = evidence(2, machine=[{NEW: 1.0}, {old(0): 1.0}])
    verdict = METHODS["entity"].decide(given, Reliability())[1]
    assert verdict.label == old(0) and verdict.confidence < 0.5


@every_method
@pytest.mark.parametrize("by_gold", [False, True])
@pytest.mark.parametrize("spoilt", [0, 0.5])
def test_gold_or_people_show_whether_a_machine_is_as_good_as_it_says(method, by_gold, spoilt):
    given, truth = judged_by_all(0, size=300, each=3)
    spoil_machine(given, spoilt)
    record = method.fit([as_gold(given, truth) if by_gold else given]).machine
    assert record.is_voice == (not spoilt)
    assert record.shortfall > 0.3 if spoilt else record.shortfall < 0.04


def test_asking_again_only_after_a_disagreement_does_not_wrong_the_machine():
    given, truth = judged_by_all(1, size=1_000, each=3)
    followed_up = [
        judgment
        for judgments, label in zip(given.by_markable(), truth, strict=True)
        for judgment in (judgments[:1] if judgments[0].label == label else judgments)
    ]
    assert METHODS["entity"].fit([replace(given, judgments=followed_up)]).machine.shortfall < 0.02


def test_accounts_without_trust_and_rulings_on_real_work_test_nothing():
    given, truth = judged_by_all(2, each=3)
    given.unproven = {judgment[:2] for judgment in given.judgments}
    given.known = dict(enumerate(truth[:50]))
    assert METHODS["vote"].fit([given]).machine == Reliability().machine


def test_a_machine_that_is_never_very_sure_is_tested_on_its_surer_half():
    given, truth = judged_by_all(3)
    given.machine = [{label: 0.85} for label in truth]
    assert METHODS["vote"].fit([as_gold(given, truth)]).machine.is_voice
