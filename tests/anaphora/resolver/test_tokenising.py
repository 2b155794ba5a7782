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


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "El Sr. Gil llegó.\nSe fue 😀 ya.", "El|Sr|.|Gil|llegó|. / Se|fue|😀|ya|."),
        ("fr-CA", "L'homme qu’elle voit, M. Roy.", "L'|homme|qu’|elle|voit|,|M|.|Roy|."),
        ("nl", "'Kom je?' vroeg hij. Zo'n dag.", "'|Kom|je|?|'|vroeg|hij|. / Zo'n|dag|."),
        ("zh", "张三看见了猫。它很可爱。", "张三|看见|了|猫|。 / 它|很|可爱|。"),
        ("ar", "هل رأيتَها؟ نعم.", "هل|رأيتَها|؟ / نعم|."),
        ("made up", "Um dia. Outro.", "Um|dia|. / Outro|."),
    ],
)
def test_other_languages_are_cut_by_unicodes_rules(language, text, expected):
    document = Document("d", text, language=language)
    tokenise(document)
    sentences = ("|".join(text[slice(*token)] for token in each) for each in document.sentences())
    assert " / ".join(sentences) == expected


@given(st.text(st.characters(codec="utf-8"), max_size=60), st.sampled_from(["fr", "th", "he"]))
def test_tokens_in_any_language_are_in_order_and_lose_no_letter(text, language):
    document = Document("d", text, language=language)
    tokenise(document)
    assert all(start < end for start, end in document.tokens)
    assert all(a.end <= b.start for a, b in pairwise(document.tokens))
    kept = "".join(text[start:end] for start, end in document.tokens)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))
