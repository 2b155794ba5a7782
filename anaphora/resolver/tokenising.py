"""Raw English as tokens and sentences: syntok's, adjusted to how the training corpora cut words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from syntok.segmenter import segment
from syntok.tokenizer import Token, Tokenizer

from anaphora.documents import Document, Span

LONGEST_SENTENCE = 200
# A blank line. A single line break may be hard wrapping.
_PARAGRAPH_BREAK = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*){2,}|[\f\u2029]")
_LINE = re.compile(r"[^\r\n]+")
# No text is wrapped this wide, so one with such lines has a paragraph on each.
_UNWRAPPED_LINE = 200
# syntok leaves these inside a word, as in "wife—_really_".
_INNER_MARKS = re.compile(r"--+|[—–…“”\"_]")
_CLITICS = frozenset(["s", "m", "d", "re", "ve", "ll", "em"])
_TOKENIZER = Tokenizer(emit_hyphen_or_underscore_sep=True, replace_not_contraction=False)


def tokenise(document: Document) -> None:
    document.tokens, document.sentence_starts = [], []
    for paragraph in _paragraphs(document.text):
        for sentence in segment(_tokens(document.text, paragraph)):
            spans = _rejoined(sentence)
            for start in range(0, len(spans), LONGEST_SENTENCE):
                document.sentence_starts.append(len(document.tokens))
                document.tokens += spans[start : start + LONGEST_SENTENCE]


def _paragraphs(text: str) -> Iterator[Span]:
    start = 0
    for end, next_start in [
        *(gap.span() for gap in _PARAGRAPH_BREAK.finditer(text)),
        (len(text),) * 2,
    ]:
        lines = [Span(*line.span()) for line in _LINE.finditer(text, start, end)]
        if any(line.end - line.start > _UNWRAPPED_LINE for line in lines):
            yield from lines
        else:
            yield Span(start, end)
        start = next_start


def _tokens(text: str, paragraph: Span) -> Iterator[Token]:
    start, end = paragraph
    for mark in [*_INNER_MARKS.finditer(text, start, end), None]:
        reached = start
        for token in _TOKENIZER.tokenize(text[start : mark.start() if mark else end]):
            if token.value:
                yield Token(text[reached : start + token.offset], token.value, start + token.offset)
                reached = start + token.offset + len(token.value)
        if mark:
            # Underscores are a plain text's italics, and no part of any word.
            if mark[0] != "_":
                yield Token(text[reached : mark.start()], mark[0], mark.start())
            start = mark.end()


def _rejoined(sentence: list[Token]) -> list[Span]:
    spans: list[Span] = []
    for number, token in enumerate(sentence):
        start, end = token.offset, token.offset + len(token.value)
        after = sentence[number + 1].value if number + 1 < len(sentence) else ""
        touches = spans and spans[-1].end == start
        if touches and _continues(sentence[number - 1].value, token.value, after):
            start = spans.pop().start
        spans.append(Span(start, end))
    return spans


def _continues(before: str, piece: str, after: str) -> bool:
    """syntok cuts "Mr.", "McDonald" and "o'clock" in two."""
    if not before[-1].isalpha():
        return False
    if piece == ".":
        return len(before) <= 5 and (after[:1].isalnum() or after == ",")
    if piece[0] in "'’":
        return len(piece) > 1 and piece[1:].lower() not in _CLITICS
    return piece[0].isupper() and before[-1].islower()
