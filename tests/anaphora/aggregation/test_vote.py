import pytest

from anaphora.aggregation import Reliability, ThresholdVote
from anaphora.labels import NEW, old
from tests.anaphora.aggregation.crowds import evidence, said


def last_label(method, given):
    return method.decide(given, Reliability())[-1].label


def test_a_threshold_sets_how_many_players_make_a_link():
    given = evidence(2, said(1, "ab", "DO:0"), said(1, "cde", "DN"))
    assert last_label(ThresholdVote(), given) == NEW
    assert last_label(ThresholdVote(tau=2), given) == old(0)


def test_a_pair_counts_when_a_player_links_it_through_a_third_markable():
    given = evidence(
        3,
        said(1, "a", "DO:0") + said(1, "bc", "DN"),
        said(2, "a", "DO:1") + said(2, "b", "DO:0") + said(2, "c", "DN"),
    )
    assert last_label(ThresholdVote(), given) == old(0)


def test_a_threshold_below_one_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        ThresholdVote(tau=0)
