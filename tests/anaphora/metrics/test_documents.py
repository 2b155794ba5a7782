import re

import pytest

from anaphora.documents import Document, Markable, Span
from anaphora.labels import NEW, NON_REFERRING, old, predicative
from anaphora.metrics import DifferentTexts, Match, Tally, score_document, score_labels

TEXT = "the cat and the dog saw it ."


def document(*markables, text=TEXT):
    tokens = [Span(*found.span()) for found in re.finditer(r"\w+|\S", text)]
    return Document("d", text, tokens, [0], list(markables))


def test_spacing_does_not_change_the_score():
    key = document(Markable(0, 7, entity=1), Markable(24, 26, entity=1))
    spaced = "  the  cat and the dog saw it."
    response = document(Markable(2, 10, label=NEW), Markable(27, 29, label=old(0)), text=spaced)
    assert score_document(key, response).conll == 1


def test_other_words_are_refused():
    with pytest.raises(DifferentTexts, match="8 tokens"):
        score_document(document(), document(text="something else"))


@pytest.mark.parametrize("head", [Span(4, 7), None])
def test_head_matching_forgives_the_edges(head):
    key, response = document(Markable(0, 7, Span(4, 7))), document(Markable(4, 7, head))
    assert score_document(key, response).mentions.f1 == 0
    assert score_document(key, response, match=Match.HEAD).mentions.f1 == 1
    assert score_document(response, key, match=Match.HEAD).mentions.f1 == 1


def test_head_matching_is_one_to_one_and_takes_the_closest_span():
    cat = Span(4, 7)
    key = document(Markable(0, 19, cat, entity=1), Markable(0, 7, cat, entity=2))
    key.markables.append(Markable(24, 26, entity=2))
    response = document(Markable(4, 7, cat, entity=5), Markable(24, 26, entity=5))
    scores = score_document(key, response, match=Match.HEAD)
    assert (scores.mentions, scores.muc.f1) == (Tally(2, 3, 2, 2), 1)


def test_zero_and_discontinuous_mentions_are_told_apart():
    gapped = Markable(0, 19, parts=(Span(0, 7), Span(16, 19)))
    key = document(gapped, Markable(19, 19), Markable(19, 19))
    response = document(Markable(0, 19), Markable(19, 19))
    assert score_document(key, response).mentions == Tally(1, 3, 1, 2)


def test_predicatives_join_their_subjects_on_request():
    key = document(Markable(0, 7, entity=1), Markable(12, 19, entity=1))
    response = document(Markable(0, 7, entity=1), Markable(12, 19, label=predicative(0)))
    assert score_document(key, response).muc.f1 == 0
    assert score_document(key, response, join_predicatives=True).conll == 1


def test_labels_are_scored_where_the_key_has_one():
    key = [NON_REFERRING, NEW, None, old(1), NON_REFERRING]
    response = [NON_REFERRING, NEW, NON_REFERRING, old(1), NEW]
    scores = score_labels(key, response)
    assert (scores.non_referring, scores.mentions) == (Tally(1, 2, 1, 1), Tally(2, 2, 2, 3))


def test_unjudged_markables_can_be_left_out_unless_pointed_at():
    key = document(Markable(0, 7, entity=1), Markable(24, 26, entity=1))
    response = document(Markable(0, 7), Markable(12, 19), Markable(24, 26, label=old(0)))
    assert score_document(key, response).mentions == Tally(2, 2, 2, 3)
    assert score_document(key, response, skip_unjudged=True).conll == 1
