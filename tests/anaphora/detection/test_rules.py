from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.detection import DetectionError, detect
from anaphora.detection.rules import markables_from_trees
from anaphora.documents import reading_order
from anaphora.formats import read_documents
from anaphora.formats.tokenized import document_from_words
from anaphora.formats.trees import Word
from anaphora.metrics import Match, Scores, score_document


def found_in(tree):
    document = document_from_words("d", [[word.form for word in tree]])
    return document.text, markables_from_trees(document.tokens, [tree])


def phrases(written):
    """From words written as form/UPOS/head/relation. A doubtful phrase ends in a question mark."""
    cells = (word.split("/") for word in written.split())
    text, markables = found_in([Word(f, upos=u, head=int(h), deprel=r) for f, u, h, r in cells])
    return [text[m.start : m.end] + "?" * m.doubtful for m in markables]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "two/NUM/4/nummod old/ADJ/4/amod garden/NOUN/4/compound gates/NOUN/0/root",
            ["two old garden gates"],
        ),
        ("Dr./PROPN/2/nmod:desc Ann/PROPN/0/root Lee/PROPN/2/flat", ["Dr. Ann Lee"]),
        (
            "her/PRON/3/nmod:poss Paris/PROPN/3/compound office/NOUN/0/root",
            ["her Paris office", "her", "Paris"],
        ),
        (
            "friends/NOUN/0/root of/ADP/3/case Ann/PROPN/1/nmod and/CCONJ/5/cc Bo/PROPN/3/conj",
            ["friends of Ann and Bo", "Ann and Bo", "Ann", "Bo"],
        ),
        (
            "the/DET/2/det man/NOUN/0/root who/PRON/4/nsubj left/VERB/2/acl:relcl",
            ["the man", "who"],
        ),
        (
            "bakers/NOUN/0/root and/CCONJ/5/cc we/PRON/5/nsubj are/AUX/5/cop cooks/NOUN/1/conj",
            ["bakers", "we", "cooks"],
        ),
        (
            "a/DET/3/det big/ADJ/4/amod cat/NOUN/0/root dog/NOUN/3/appos",
            ["a big cat dog?"],
        ),
    ],
)
def test_rules_find_the_phrases_of_a_tree(tree, expected):
    assert phrases(tree) == expected


words = st.builds(
    Word,
    form=st.just("w"),
    upos=st.sampled_from(["NOUN", "PROPN", "PRON", "VERB"]),
    head=st.integers(0, 9),
    deprel=st.sampled_from(["nmod", "conj", "compound", "det", "obj"]),
)


@given(st.lists(words, min_size=1, max_size=9))
def test_markables_nest_and_are_distinct_whatever_the_tree(tree):
    _, markables = found_in(tree)
    assert markables == sorted(markables, key=reading_order)
    for one, later in combinations(markables, 2):
        assert later.start > one.end or later.end <= one.end
        assert (one.start, one.end) != (later.start, later.end)
    assert all(m.start <= m.head.start < m.head.end <= m.end for m in markables)


def test_an_unknown_detector_is_refused():
    with pytest.raises(DetectionError, match="stanza"):
        detect([], "spacy")


def test_rules_reach_the_papers_figures_on_gum(shared_data):
    total = Scores()
    for path in sorted((shared_data / "gum" / "dev").iterdir()):
        [key], [bare] = read_documents(path), read_documents(path)
        key.markables = [m for m in key.markables if m.entity is not None]
        bare.markables = []
        detect([bare])
        total += score_document(key, bare, match=Match.HEAD)
    assert total.mentions.recall >= 0.906
    assert total.mentions.precision >= 0.848
