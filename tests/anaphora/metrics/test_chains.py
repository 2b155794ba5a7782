from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from anaphora.metrics import Scores, score_chains

groupings = st.dictionaries(st.integers(0, 14), st.integers(0, 4))


def chains(grouping):
    return [{m for m in grouping if grouping[m] == entity} for entity in set(grouping.values())]


def test_lea_gives_the_worked_example_of_its_paper():
    scores = score_chains(["abc", "defg"], ["ab", "cd", "fghi"])
    assert scores.lea.recall == approx((3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert scores.lea.precision == approx((2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)
    assert (round(scores.lea.recall, 2), round(scores.lea.precision, 2)) == (0.24, 0.33)


def test_lea_resolves_a_singleton_only_by_the_same_singleton():
    assert score_chains(["a", "b", "c"], ["a", "bc"]).lea.recall == approx(1 / 3)


def test_singletons_can_be_left_out_of_both_sides():
    key, response = ["ab", "c"], ["ab", "d"]
    assert score_chains(key, response).bcub.f1 == approx(2 / 3)
    assert score_chains(key, response, singletons=False).conll == 1


def test_nothing_scores_zero():
    assert score_chains([], []) == Scores()
    assert Scores().conll == 0


@given(groupings, groupings)
def test_ceaf_finds_the_best_of_all_alignments(key, response):
    few, many = sorted((chains(key), chains(response)), key=len)
    best = max(
        sum(2 * len(a & b) / (len(a) + len(b)) for a, b in zip(few, chosen, strict=True))
        for chosen in permutations(many, len(few))
    )
    assert score_chains(chains(key), chains(response)).ceafe.recalled == approx(best)


@given(groupings, groupings, groupings, groupings)
def test_adding_documents_equals_scoring_them_as_one(key, response, other_key, other_response):
    def shifted(grouping):
        return [{mention + 100 for mention in chain} for chain in chains(grouping)]

    added = score_chains(chains(key), chains(response))
    added += score_chains(chains(other_key), chains(other_response))
    joined = score_chains(
        chains(key) + shifted(other_key), chains(response) + shifted(other_response)
    )
    for name, figures in joined.as_dict().items():
        assert added.as_dict()[name] == approx(figures)
