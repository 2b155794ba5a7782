"""What every method promises."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.aggregation import MACHINE, METHODS, Reliability
from anaphora.evidence import Act, Evidence, Judgment, View
from anaphora.labels import NEW, NON_REFERRING, Kind, Label, close_chains, old, predicative
from tests.anaphora.aggregation.crowds import accuracy, document, evidence, said, simulated

SIZE = 6
indices = st.integers(0, SIZE - 1)
labels = st.one_of(
    st.sampled_from([NEW, NON_REFERRING, Label(Kind.PR)]),
    st.lists(indices, min_size=1, max_size=2).map(lambda antecedents: old(*antecedents)),
    indices.map(predicative),
)
views = st.none() | st.builds(View, indices, st.frozensets(indices))
judgments = st.builds(Judgment, indices, st.integers(0, 3), st.sampled_from(Act), labels, views)
guesses = st.dictionaries(labels, st.floats(0, 0.3), max_size=3)
documents = st.builds(
    Evidence,
    st.just(document(SIZE)),
    st.lists(judgments, max_size=30),
    st.dictionaries(indices, st.sampled_from([NEW, NON_REFERRING]), max_size=2),
    st.none() | st.lists(guesses, min_size=SIZE, max_size=SIZE),
)


@pytest.fixture(params=METHODS, scope="module")
def method(request):
    return METHODS[request.param]


@pytest.fixture(params=["entity", "mpa"])
def learner(request):
    return METHODS[request.param]


def written(method, given, reliability=None):
    return [str(v.label) for v in method.decide(given, reliability or Reliability())]


@given(documents)
def test_any_evidence_gives_well_formed_verdicts(method, given):
    reliability = method.fit(iter([given]))
    json.dumps([reliability.crowd, list(reliability.players.values())], allow_nan=False)
    verdicts = method.decide(given, reliability)
    for markable, (verdict, heard) in enumerate(zip(verdicts, given.by_markable(), strict=True)):
        assert set(verdict.without) == {judgment.player for judgment in heard}
        assert 0 <= verdict.confidence <= 1 + 1e-9
        assert verdict.label == given.known.get(markable, verdict.label)
        if verdict.label is not None:
            assert sum(verdict.distribution.values()) == pytest.approx(1)
            for label in filter(None, [verdict.label, *verdict.without.values()]):
                if label.kind is Kind.DO:
                    assert max(label.antecedents) < markable


def test_nothing_said_gives_no_label(method):
    assert method.decide(evidence(0), method.fit([])) == []
    assert written(method, evidence(2), method.fit([evidence(2)])) == ["None", "None"]


@pytest.mark.parametrize("fitted", [False, True])
def test_two_of_three_players_win(method, fitted):
    given = evidence(
        4,
        said(0, "abc", "DN"),
        said(1, "ab", "DO:0") + said(1, "c", "DN"),
        said(2, "abc", "NR"),
        said(3, "abc", "DO:1"),
    )
    reliability = method.fit([given]) if fitted else Reliability()
    assert written(method, given, reliability) == ["DN", "DO:0", "NR", "DO:1"]


def test_repeating_an_answer_adds_no_weight(method):
    given = evidence(2, said(1, "aaaaa", "DN"), said(1, "bcd", "DO:0"))
    assert written(method, given)[1] == "DO:0"


def test_a_player_cannot_confirm_themselves(method):
    given = evidence(3, said(1, "a", "DO:0"), said(2, "a", "DN"), said(2, "b", "NR"))
    _, alone, split = method.decide(given, Reliability())
    assert alone.without == {"a": None}
    assert split.without["b"] == NEW
    assert split.without["a"] != split.without["b"]


def test_passage_and_single_answers_add_up(method):
    given = evidence(
        2, said(1, "ab", "DO:0", Act.GROUP, View(0)), said(1, "c", "DO:0"), said(1, "de", "DN")
    )
    assert written(method, given)[1] == "DO:0"


@pytest.mark.parametrize(
    ("cast", "label"), [(frozenset(), "DO:1"), (frozenset({0}), "DN")], ids=["hidden", "listed"]
)
def test_new_in_a_passage_speaks_only_of_what_was_in_view(method, cast, label):
    given = evidence(
        3,
        said(0, "fg", "DN") + said(1, "fg", "DO:0"),
        said(2, "abcdehi", "DN", Act.GROUP, View(2, cast)),
        said(2, "fg", "DO:1"),
    )
    assert written(method, given)[2] == label


def test_a_lasting_split_is_ambiguous(method):
    given = evidence(3, said(0, "abcdef", "DN"), said(1, "abcdef", "DN"))
    given.judgments += said(2, "abc", "DO:0") + said(2, "def", "DO:1")
    verdicts = method.decide(given, Reliability())
    assert [verdict.ambiguous for verdict in verdicts] == [False, False, True]


def test_validations_overturn_annotations(learner):
    given = evidence(
        2,
        said(1, "ab", "DN") + said(1, "c", "DO:0"),
        said(1, "defg", "DO:0", Act.AGREE) + said(1, "hijk", "DN", Act.DISAGREE),
    )
    assert written(learner, given)[1] == "DO:0"


def test_the_resolver_labels_what_nobody_judged(learner):
    given = evidence(2, machine=[{NEW: 1.0}, {old(0): 0.9, NEW: 0.1}])
    verdicts = learner.decide(given, Reliability())
    assert close_chains([verdict.label for verdict in verdicts]) == [0, 0]
    assert MACHINE not in verdicts[1].without


@pytest.mark.parametrize("spammer", ["lazy", "random"])
def test_a_third_of_spammers_is_found_out(learner, spammer):
    players = [f"fair{n}" for n in range(8)] + [f"{spammer}{n}" for n in range(4)]
    given, truth = simulated(players, each=8)
    reliability = learner.fit([given])
    skills = learner.skills(reliability)
    assert skills[f"{spammer}0"][Kind.DO] < 0.3 < 0.7 < skills["fair0"][Kind.DO]
    assert accuracy(learner.decide(given, reliability), truth) > 0.97
