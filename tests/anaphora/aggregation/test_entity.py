from anaphora.aggregation import METHODS, Reliability
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, View
from anaphora.labels import NEW, Kind, close_chains, old, predicative
from tests.anaphora.aggregation.crowds import evidence, proven, said, simulated

ENTITY = METHODS["entity"]


def decide(given):
    return ENTITY.decide(given, Reliability())


def test_links_to_different_mentions_of_one_entity_add_up():
    given = evidence(
        5,
        said(1, "abcd", "DO:0") + said(2, "abcd", "DO:1"),
        said(4, "a", "DO:0") + said(4, "b", "DO:1") + said(4, "c", "DO:2"),
        said(4, "de", "DO:3"),
    )
    assert close_chains([verdict.label for verdict in decide(given)]) == [0, 0, 0, 3, 0]


def test_one_bad_link_does_not_fuse_two_characters():
    given = evidence(
        4,
        said(1, "abc", "DN") + said(2, "abc", "DO:0"),
        said(3, "ab", "DO:1") + said(3, "c", "DO:2"),
    )
    assert close_chains([verdict.label for verdict in decide(given)]) == [0, 1, 0, 1]


def test_a_link_to_a_predicative_means_its_subject():
    given = evidence(3, said(1, "abcd", "PR:0"), said(2, "abc", "DO:1"))
    assert [verdict.label for verdict in decide(given)] == [None, predicative(0), old(0)]


def test_only_the_resolver_can_make_a_label_win_that_nobody_gave():
    given = evidence(2, said(1, "a", "NR"))
    assert decide(given)[1].label.kind is Kind.NR
    given.machine = [{NEW: 1.0}, {old(0): 1.0}]
    assert ENTITY.decide(given, proven())[1].label == old(0)


def test_being_first_in_a_passage_leaves_a_join_with_a_hidden_namesake_in_doubt():
    document = Document("story", "Holmes. Holmes", markables=[Markable(0, 6), Markable(8, 14)])

    def confidence(cast):
        judgments = said(1, "abcde", "DN", Act.GROUP, View(1, frozenset(cast)))
        return decide(Evidence(document, judgments))[1].confidence

    assert confidence(cast=[]) < 0.5 < confidence(cast=[0])


def test_gold_shows_who_is_right_when_most_of_the_crowd_is_wrong_together():
    given, truth = simulated(["fair0", "lazy0", "lazy1", "lazy2"], each=4)
    given.known = dict(enumerate(truth))
    work = evidence(2, said(1, ["fair0"], "DO:0"), said(1, ["lazy0", "lazy1", "lazy2"], "DN"))
    assert decide(work)[1].label == NEW
    assert ENTITY.decide(work, ENTITY.fit([given]))[1].label == old(0)


def test_naming_a_group_and_naming_its_parts_add_up():
    given = evidence(
        4,
        said(2, "abcd", "DO:0+1"),
        said(3, "ab", "DO:2") + said(3, "cd", "DO:0+1") + said(3, "efg", "DO:1"),
    )
    assert decide(given)[3].label == old(2)


def test_correcting_a_link_to_another_mention_of_its_entity_is_no_disagreement():
    plain = evidence(3, said(1, "abcd", "DO:0"), said(2, "a", "DO:0"), said(2, "b", "DO:1"))
    quibbled = evidence(3, plain.judgments[:-1], said(2, "b", "DO:0", Act.DISAGREE))
    quibbled.judgments += said(2, "b", "DO:1", Act.CORRECT)
    assert decide(quibbled) == decide(plain)
