from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphora.documents import Document
from anaphora.resolver.tokenising import LONGEST_SENTENCE, tokenise
from anaphora.resolver.words import Words


def tokenised(text):
    document = Document("raw", text)
    tokenise(document)
    return document


def sentences(text):
    return [" ".join(text[a:b] for a, b in spans) for spans in tokenised(text).sentences()]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_blank_line_ends_a_sentence_and_a_wrapped_line_does_not(newline):
    text = "CHAPTER I\n \nThe old\nMiller left. He ran.\n".replace("\n", newline)
    assert sentences(text) == ["CHAPTER I", "The old Miller left .", "He ran ."]


def test_each_line_is_a_paragraph_where_the_text_is_not_wrapped():
    assert sentences("A title\n" + "word " * 50)[0] == "A title"


def test_words_are_cut_as_in_the_training_corpora():
    text = "“I don’t,” said Mr. McDonald’s well-known wife—_really_--at six o'clock."
    assert sentences(text) == [
        "“ I do n’t , ” said Mr. McDonald ’s well - known wife — really -- at six o'clock ."
    ]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "''"])
def test_a_quotation_is_recognised_in_any_typography(marks):
    words = Words.of(tokenised(f"{marks[0]}Boys’ toys,{marks[1]} she said"))
    assert (words.quotes % 2).tolist() == [1, 1, 1, 1, 1, 0, 0, 0]


def test_an_endless_sentence_is_cut():
    lengths = [len(spans) for spans in tokenised("word " * 450).sentences()]
    assert lengths == [LONGEST_SENTENCE, LONGEST_SENTENCE, 50]


@given(st.text("aAn't.’-—_ \n\r(\"😀ש3"))
def test_tokens_run_forward_and_hold_every_letter(text):
    tokens = tokenised(text).tokens
    assert all(start < end for start, end in tokens)
    assert all(one.end <= other.start for one, other in pairwise(tokens))
    kept = "".join(text[start:end] for start, end in tokens)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
