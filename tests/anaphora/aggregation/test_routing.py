from dataclasses import replace

import pytest

from anaphora.aggregation import METHODS, Reliability
from anaphora.aggregation.routing import Need, Rule, Step, needs_passage, next_steps
from anaphora.aggregation.voices import heard
from anaphora.evidence import Act
from anaphora.labels import NEW, NON_REFERRING, old
from tests.anaphora.aggregation.crowds import evidence, proven, said

RULE = Rule(audit_share=0, second_opinion_share=0)


def steps(given, rule=RULE):
    given = heard(given)
    verdicts = METHODS["entity"].decide(given, proven())
    return next_steps(given, verdicts, proven(), rule)


def test_the_resolver_alone_completes_nothing():
    given = evidence(1, machine=[{NEW: 1.0}])
    assert steps(given)[0].need is Need.ANNOTATE
    given.judgments += said(0, "a", "DN")
    assert steps(given)[0].need is Need.DONE


def test_a_higher_level_asks_for_more():
    given = evidence(2, said(1, "abc", "DO:0"))
    assert steps(given, replace(RULE, confidence=0.7))[1].need is Need.DONE
    assert steps(given, replace(RULE, confidence=0.999))[1].asks


def test_a_disputed_markable_is_harder_and_one_of_its_labels_is_validated():
    given = evidence(3, said(1, "abcd", "DN"), said(2, "ab", "DO:0") + said(2, "cd", "DO:1"))
    _, easy, hard = steps(given)
    assert hard.difficulty > easy.difficulty
    assert hard.need is Need.VALIDATE
    assert hard.label in (old(0), old(1))


def test_the_resolver_s_guess_is_never_put_to_a_player():
    given = evidence(2, said(1, "a", "DN"), machine=[{NEW: 1.0}, {old(0): 0.9, NEW: 0.1}])
    assert steps(given)[1].need is Need.ANNOTATE


def test_what_is_undecided_at_the_cap_goes_to_the_curator_and_a_ruling_ends_it():
    given = evidence(3, said(2, "ab", "DO:0") + said(2, "cd", "DO:1"))
    given.judgments += said(2, "e", "DO:0", Act.AGREE) + said(2, "f", "DO:1", Act.AGREE)
    assert steps(given, replace(RULE, cap=6))[2].need is Need.CURATOR
    given.known = {2: old(0)}
    assert steps(given, replace(RULE, cap=6))[2].need is Need.DONE


def test_a_small_sample_is_judged_in_full_however_sure():
    rule, size = Rule(), 3_000
    given = evidence(size, *(said(m, "abc", "DN") for m in range(size)))
    given.machine = [{NEW: 1.0}] * size
    asked = [step for step in steps(given, rule) if step.asks]
    assert all(step.audited and step.is_precaution for step in asked)
    assert 0.6 < len(asked) / size / rule.audit_share < 1.4


def test_a_passage_gets_another_player_while_much_of_it_is_in_doubt():
    done, doubt = Step(Need.DONE, 0.0), Step(Need.ANNOTATE, 0.4)
    assert needs_passage([doubt] * 10, 1, RULE)
    assert not needs_passage([doubt] + [done] * 49, 1, RULE)
    assert not needs_passage([doubt] * 10, RULE.passage_cap, RULE)


def test_a_markable_judged_in_full_with_no_dissent_is_done_at_any_level():
    given = evidence(1, said(0, "abcdefgh", "DN"))
    assert steps(given, replace(RULE, confidence=1.0))[0].need is Need.DONE
    given.judgments += said(0, "i", "DN", Act.DISAGREE)
    assert steps(given, replace(RULE, confidence=1.0))[0].asks


def test_one_player_s_repeats_neither_finish_a_markable_nor_reach_the_cap():
    assert steps(evidence(1, said(0, "a" * 30, "NR")))[0].need is Need.ANNOTATE


def test_a_clear_majority_at_the_cap_is_not_sent_to_the_curator():
    given = evidence(3, said(2, "abcdefg", "DO:0") + said(2, "hi", "DO:1"))
    assert steps(given, replace(RULE, confidence=0.999, cap=10))[2].asks
    assert steps(given, replace(RULE, confidence=0.999, cap=9))[2].need is Need.DONE


@pytest.mark.parametrize(
    ("people", "unproven", "has_machine", "is_done"),
    [
        ("a", "", False, False),
        ("a", "", True, True),
        ("a", "a", True, False),
        ("ab", "", False, True),
        ("ab", "b", False, True),
        ("abcdefghijklmnop", "abcdefghijklmnop", True, False),
    ],
)
def test_a_label_needs_two_voices_and_one_of_them_trusted(people, unproven, has_machine, is_done):
    given = evidence(1, said(0, people, "DN"), machine=[{NEW: 1.0}] if has_machine else None)
    given.unproven = {(0, player) for player in unproven}
    need = steps(given, replace(RULE, confidence=0.5))[0].need
    assert need is (Need.DONE if is_done else Need.ANNOTATE)


def test_a_label_that_no_person_gave_is_asked_about_and_then_goes_to_the_curator():
    given = evidence(2, said(1, "a", "DN"), machine=[{NEW: 1.0}, {old(0): 1.0}])
    assert METHODS["entity"].decide(given, proven())[1].label == old(0)
    assert steps(given, replace(RULE, confidence=0.5))[1].asks
    assert steps(given, replace(RULE, confidence=0.5, cap=1))[1].need is Need.CURATOR


def test_many_unproven_accounts_do_not_outvote_two_trusted_people():
    given = evidence(2, said(1, "uvwxyz", "DN") + said(1, "ab", "DO:0"))
    given.unproven = {(1, player) for player in "uvwxyz"}
    assert METHODS["entity"].decide(heard(given), Reliability())[1].label == old(0)


def test_some_labels_that_one_person_and_the_machine_agree_on_get_a_second_opinion():
    rule, size = replace(RULE, second_opinion_share=0.05), 3_000
    given = evidence(size, *(said(m, "a", "DN") for m in range(size)), machine=[{NEW: 1.0}] * size)
    asked = [m for m, step in enumerate(steps(given, rule)) if step.asks]
    assert 0.035 < len(asked) / size < 0.065
    given.judgments += [j for m in asked for j in said(m, "b", "DN")]
    assert not any(step.asks for step in steps(given, rule))


def test_a_dissent_from_a_sure_label_is_put_to_one_more_player():
    given = evidence(1, said(0, "abc", "DN") + said(0, "d", "NR"), machine=[{NEW: 1.0}])
    assert steps(given)[0].is_precaution
    given.judgments += said(0, "e", "DN")
    assert steps(given)[0].need is Need.DONE


def test_a_doubted_player_is_heard_only_where_nobody_else_has_spoken():
    given = evidence(2, said(0, "de", "DN") + said(1, "dua", "DN"))
    given.doubted = {(0, "d"), (0, "e"), (1, "d")}
    given.unproven = given.doubted | {(1, "u")}
    assert [j[:2] for j in heard(given).judgments] == [(0, "d"), (1, "u"), (1, "a")]


@pytest.mark.parametrize(("dissenters", "has_winner"), [("", True), ("d", False)])
def test_a_unanimous_small_crowd_wins_though_the_prior_is_against_it(dissenters, has_winner):
    given = evidence(1, said(0, "abc", "NR") + said(0, dissenters, "DN"))
    (verdict,) = METHODS["entity"].decide(given, Reliability())
    doubted = verdict._replace(label=NON_REFERRING, confidence=0.1, ambiguous=False)
    assert next_steps(given, [doubted], Reliability(), RULE)[0].has_winner == has_winner
