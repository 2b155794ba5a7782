"""Raw English as tokens and sentences: syntok's, adjusted to how the training corpora cut words."""

from __future__ import annotations

from collections.abc import Iterator

import regex
from syntok.segmenter import segment
from syntok.tokenizer import Token, Tokenizer

from anaphora.documents import Span

# syntok leaves these inside a word, as in "wife—_really_".
_INNER_MARKS = r"--+|[—–…“”\"_]"
# It cuts these up instead: addresses, handles, names such as my_var, and words with an accent
# that has no composed form.
_WHOLE = (
    r"(?<![\p{L}\p{N}\p{M}])(?:"
    r"[\p{L}\p{N}][\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
    r"|[@#]?[\p{L}\p{N}]++(?:(?:_[\p{L}\p{N}]++)++|\p{M}[\p{L}\p{N}\p{M}]*+))"
)
_OWN_TOKENS = regex.compile(f"{_WHOLE}|{_INNER_MARKS}")
_TRAILING = frozenset(["…", "...", "—", "--"])
_CLOSING = frozenset("”’\"'»")
_CLITICS = frozenset(["s", "m", "d", "re", "ve", "ll", "em"])
_TOKENIZER = Tokenizer(emit_hyphen_or_underscore_sep=True, replace_not_contraction=False)


def english_sentences(text: str, paragraph: Span) -> Iterator[list[Span]]:
    return map(_rejoined, _sentences(_tokens(text, paragraph)))


def _sentences(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    """syntok does not see that speech which trails off or is broken off can end a sentence."""
    for sentence in segment(tokens):
        start = 0
        for index in range(2, len(sentence)):
            mark, quote, word = sentence[index - 2 : index + 1]
            is_closed = mark.value in _TRAILING and quote.value in _CLOSING and not quote.spacing
            if is_closed and word.spacing and word.value[0].isupper():
                yield sentence[start:index]
                start = index
        yield sentence[start:]


def _tokens(text: str, paragraph: Span) -> Iterator[Token]:
    start, end = paragraph
    for mark in [*_OWN_TOKENS.finditer(text, start, end), None]:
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
