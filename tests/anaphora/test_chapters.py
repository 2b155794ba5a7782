import random
import re
from itertools import pairwise

import pytest

from anaphora.chapters import CHAPTER_TOKENS, PART_TOKENS, cut_parts
from anaphora.documents import Document, Markable, Span

SENTENCE = "The old dog slept by the door all day. "


def document_of(text, markables=()):
    tokens = [Span(*match.span()) for match in re.finditer(r"\w+|\S", text)]
    ends = [
        at + 1
        for at, (token, after) in enumerate(pairwise(tokens))
        if text[token.start] == "." or "\n\n" in text[token.end : after.start]
    ]
    return Document("", text, tokens, [0, *ends], list(markables))


def cuts_of(parts):
    return sorted({end for part in parts for end in (*part.chapter_ends, part.end)})


@pytest.mark.parametrize("seed", range(20))
def test_parts_tile_any_text_in_chapters_of_a_readable_length(seed):
    dice = random.Random(seed)
    sentences = (
        "word " * dice.randint(2, 30) + dice.choice([". ", ". ", ".\n\n"])
        for _ in range(dice.choice([1, 5, 20, 300]))
    )
    document = document_of("".join(sentences))
    parts = cut_parts(document)

    assert [part.start for part in parts] == [0, *(part.end for part in parts[:-1])]
    assert parts[-1].end == len(document.text)
    starts = {document.tokens[at].start for at in document.sentence_starts}
    assert set(cuts_of(parts)[:-1]) <= starts
    for edges, longest in (
        (cuts_of(parts), 2 * CHAPTER_TOKENS),
        ([part.end for part in parts], 2 * PART_TOKENS),
    ):
        sizes = [len(document.text[a:b].split()) for a, b in pairwise([0, *edges])]
        assert 0 < min(sizes) <= max(sizes) <= longest


def test_a_books_parts_begin_at_its_headings():
    text = "".join(
        f"Chapter {number}\n\n" + f"{SENTENCE * 5}\n\n" * paragraphs
        for number, paragraphs in enumerate((7, 9, 8))
    )
    parts = cut_parts(document_of(text))
    assert [text[part.start : part.start + 9] for part in parts] == [f"Chapter {n}" for n in "012"]


def test_the_last_paragraph_is_kept_back_as_the_ending():
    text = f"{SENTENCE * 9}\n\n" * 2 + "It was the butler. " * 4
    [part] = cut_parts(document_of(text))
    assert len(part.chapter_ends) == 2
    assert text[part.chapter_ends[-1] :] == "It was the butler. " * 4


def test_no_markable_is_cut():
    text = SENTENCE * 30
    [part] = cut_parts(document_of(text, [Markable(0, len(text) - 2)]))
    assert part.chapter_ends == (len(text),)
