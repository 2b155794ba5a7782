import re
from collections import Counter

import pytest

from anaphora.documents import reading_order
from demo.library import gold_stories, stories, unlabelled_stories


def test_gold_covers_every_label_and_explains_each_markable_without_jargon():
    markables = [m for document in gold_stories() for m in document.markables]
    kinds = Counter((m.label.kind, len(m.label.antecedents) > 1) for m in markables)

    assert len(markables) >= 400
    assert len(kinds) == 5
    assert min(kinds.values()) >= 10
    jargon = re.compile(r"markable|anteced|anaph|predicat|discourse|pronoun|\bnoun|corefer", re.I)
    assert [m for m in markables if not m.explanation or jargon.search(m.explanation)] == []


def test_half_of_the_stories_come_without_labels():
    bare = unlabelled_stories()

    assert len(bare) == len(gold_stories())
    assert {(m.label, m.entity) for d in bare for m in d.markables} == {(None, None)}


@pytest.mark.parametrize("document", [s.document for s in stories()], ids=lambda d: d.name)
def test_story_marks_every_personal_pronoun_and_links_backwards(document):
    pronouns = {"i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "it", "its"}
    pronouns |= {"we", "us", "our", "they", "them", "their"}
    marked = {(m.start, m.end) for m in document.markables}

    assert not re.search(r"[\[\]|*]", document.text)
    assert {t for t in document.tokens if document.text[slice(*t)].lower() in pronouns} <= marked
    assert document.markables == sorted(document.markables, key=reading_order)
    assert all(a < i for i, m in enumerate(document.markables) for a in m.label.antecedents)
