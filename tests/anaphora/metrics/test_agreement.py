from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment, View
from anaphora.labels import parse_label
from anaphora.metrics import Alpha, chain_alpha, measure_agreement, nominal_alpha, pairwise_b3

passages = st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), min_size=2, max_size=3)


def alpha_by_definition(units):
    def distance(a, b):
        return 1 - len(a & b) / len(a | b) if a | b else 0

    values = [value for unit in units for value in unit]
    observed = sum(distance(*pair) / (len(u) - 1) for u in units for pair in permutations(u, 2))
    expected = sum(distance(*pair) for pair in permutations(values, 2)) / (len(values) - 1)
    return 1 - observed / expected if expected else None


def evidence_of(act, **answers):
    judgments = [
        Judgment(markable, player, act, parse_label(label), View(0) if act is Act.GROUP else None)
        for player, labels in answers.items()
        for markable, label in enumerate(labels.split())
        if label != "-"
    ]
    return Evidence(
        Document("d", "abcd", markables=[Markable(i, i + 1) for i in range(4)]), judgments
    )


def test_nominal_alpha_gives_krippendorffs_example_with_missing_values():
    observers = ["12332141 2...", "12332241 25.3", ".3332342 251.", "12332441 251."]
    columns = zip(*(row.replace(" ", "") for row in observers), strict=True)
    units = [[value for value in column if value != "."] for column in columns]
    assert nominal_alpha(units, general="12345").value == approx(0.743, abs=0.0005)


@given(st.lists(passages, min_size=1, max_size=2))
def test_chain_alpha_summed_over_passages_equals_its_definition(all_answers):
    units = [
        [{(p, i) for i in range(5) if i != m and answer[i] == answer[m]} for answer in answers]
        for p, answers in enumerate(all_answers)
        for m in range(5)
    ]
    alphas = (chain_alpha([dict(enumerate(a)) for a in answers]) for answers in all_answers)
    assert sum(alphas, Alpha()).value == approx(alpha_by_definition(units))


def test_opposite_chains_show_low_agreement_and_not_none():
    evidence = evidence_of(Act.GROUP, ann="DN DO:0 DN DO:2", bo="DN DN DO:0 DO:1")
    agreement = measure_agreement(evidence, [0, 0, 2, 2])
    assert agreement.b3.value == agreement.b3_without_singletons.value == 0.5
    assert agreement.passage_alpha.value == approx(-1 / 6)
    assert agreement.alpha.value < 0.1


def test_picking_different_mentions_of_one_entity_is_agreement():
    evidence = evidence_of(Act.ANNOTATE, ann="DN - DO:0 NR", bo="DN - DO:1 NR")
    agreement = measure_agreement(evidence, [0, 0, 0, 3])
    assert (agreement.b3.value, agreement.alpha.value) == (1, 1)


def test_annotators_with_nothing_in_common_have_no_agreement_figure():
    assert pairwise_b3([{0: "a"}, {1: "a"}]).value is None
    assert measure_agreement(evidence_of(Act.ANNOTATE, ann="DN DN"), [0, 1]).alpha.value is None
