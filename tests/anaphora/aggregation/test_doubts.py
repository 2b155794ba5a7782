from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from anaphora.aggregation import METHODS, Verdict
from anaphora.aggregation.doubts import Doubts
from anaphora.aggregation.routing import Need, next_steps
from anaphora.aggregation.track_record import TrackRecord
from anaphora.aggregation.value import question_values
from anaphora.labels import NEW, old
from benchmarks.replay.run import replay
from benchmarks.replay.spoiling import spoil_machine
from tests.anaphora.aggregation.crowds import accuracy, as_gold, evidence, judged_by_all, said

ENTITY = METHODS["entity"]
UNSAMPLED = Doubts(audit_share=0, second_opinion_share=0)


@cache
def gold():
    return [as_gold(*judged_by_all(99, size=300))]


@cache
def fitted():
    return ENTITY.fit(gold())


def steps(given, rule=UNSAMPLED):
    return next_steps(given, ENTITY.decide(given, fitted()), fitted(), rule)


def verdict(label, rival=None, doubt=0.1):
    distribution = {label: 1 - doubt, rival: doubt} if rival else {label: 1.0}
    return Verdict(label, distribution[label], distribution, False, {})


def two_chains(length):
    """The first mention of the second chain may belong to the first."""
    first = [verdict(NEW), *[verdict(old(0))] * (length - 1)]
    return [*first, verdict(NEW, old(0)), *[verdict(old(length))] * (length - 1)]


@pytest.mark.parametrize(("length", "value"), [(1, 0.1), (19, 1.0)])
def test_a_link_between_long_chains_is_worth_many_between_singletons(length, value):
    expected = [0] * length + [value] + [0] * (length - 1)
    assert question_values(two_chains(length)) == pytest.approx(expected)


def test_a_later_mention_puts_only_itself_at_stake():
    verdicts = two_chains(19)
    verdicts[25] = verdict(old(19), old(0))
    assert 0.1 < question_values(verdicts)[25] < 0.15


def test_people_are_asked_only_where_the_machine_doubts():
    given = evidence(3, machine=[{NEW: 0.99}, {NEW: 0.99}, {old(0): 0.5, old(1): 0.5}])
    assert [s.need for s in steps(given)] == [Need.MACHINE, Need.MACHINE, Need.ANNOTATE]
    assert [s.value > 0 for s in steps(given)] == [False, False, True]


@pytest.mark.parametrize(
    ("label", "is_trusted", "need"),
    [
        ("DN", True, Need.DONE),
        ("DN", False, Need.MACHINE),
        ("NR", True, Need.ANNOTATE),
        ("NR", False, Need.ANNOTATE),
    ],
)
def test_a_machines_label_is_confirmed_by_a_trusted_person_and_reopened_by_anybody(
    label, is_trusted, need
):
    given = evidence(1, said(0, "a", label), machine=[{NEW: 0.99}])
    given.unproven = set() if is_trusted else {(0, "a")}
    assert steps(given)[0].need is need


def test_a_doubt_that_outlasts_many_answers_is_given_up():
    split = [{NEW: 0.99}, {NEW: 0.99}, {old(0): 0.5, old(1): 0.5}]
    few, many = (
        steps(evidence(3, said(2, one, "DO:0") + said(2, other, "DO:1"), machine=split))[2]
        for one, other in (("a", "b"), ("abcd", "efgh"))
    )
    assert few.asks and many.need is Need.DONE


def test_a_doubt_is_pursued_further_when_the_machine_is_worse_than_it_claims():
    split = [{NEW: 0.99}, {NEW: 0.99}, {old(0): 0.5, old(1): 0.5}]
    given = evidence(3, said(2, "abcd", "DO:0"), said(2, "efgh", "DO:1"), machine=split)
    poor = replace(fitted(), crowd=fitted().crowd | {"machine": list(TrackRecord(0.25))})
    found = next_steps(given, ENTITY.decide(given, poor), poor, UNSAMPLED)
    assert [step.asks for step in found] == [True] * 3


def test_a_random_sample_of_the_sure_labels_is_scattered_through_the_queue():
    rule, size = Doubts(), 2_000
    asked = [s for s in steps(evidence(size, machine=[{NEW: 0.999}] * size), rule) if s.asks]
    assert 0.7 < len(asked) / size / (rule.audit_share + rule.second_opinion_share) < 1.3
    values = sorted(step.value for step in asked)
    assert 1 - rule.confidence <= values[0] < 0.2 and values[-1] > 1


def test_what_the_machine_has_not_judged_goes_to_people_and_an_unread_document_waits_its_turn():
    passed_over = steps(evidence(2, machine=[{NEW: 0.99}, {}]))[1]
    (unread,) = steps(evidence(1))
    assert passed_over.asks and unread.asks and unread.value < passed_over.value


def played(spoilt=0.0, rule=Doubts(), has_gold=True, has_machine=True, **options):  # noqa: B008
    """Judgments for each markable, and accuracy."""
    records, truths = zip(*(judged_by_all(seed, size=120) for seed in range(4)), strict=True)
    for record in records:
        spoil_machine(record, spoilt)
        record.machine = record.machine if has_machine else None
    outcomes = replay(records, gold() if has_gold else [], ENTITY, rule, **options)
    return (
        fmean(used for outcome in outcomes for used in outcome.used),
        fmean(accuracy(o.verdicts, truth) for o, truth in zip(outcomes, truths, strict=True)),
    )


@pytest.mark.slow
def test_the_audit_notices_a_machine_that_gold_vouched_for_and_the_corpus_recovers():
    (cost, right), (spoilt_cost, spoilt_right) = played(), played(spoilt=0.2)
    assert cost < 1 < 1.5 < spoilt_cost
    assert right > 0.96 and spoilt_right > right - 0.02


@pytest.mark.slow
def test_without_gold_people_test_the_machine_and_without_a_machine_they_do_everything():
    (cost, right), (alone_cost, alone_right) = (
        played(has_gold=False, has_machine=has_machine) for has_machine in (True, False)
    )
    assert cost < 1.5 < 2 <= alone_cost
    assert min(right, alone_right) > 0.95


def test_a_budget_goes_first_where_it_helps_most():
    (_, before), (cost, after) = played(budget=0), played(budget=120, rule=UNSAMPLED)
    assert cost == 0.25
    assert 1 - after < 0.75 * (1 - before)
