"""Raw text in any language as tokens and sentences, with nothing to download."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

import regex
from icu4py.breakers import SentenceBreaker, WordBreaker

from anaphora.documents import Document, Span
from anaphora.languages import base_language
from anaphora.resolver import is_english
from anaphora.resolver.english_sentences import english_sentences
from anaphora.texts.paragraphs import paragraphs
from anaphora.texts.spelling import PlainView

LONGEST_SENTENCE = 200
_LINE_BREAK = regex.compile(r"[\r\n\x85\u2028\u2029]")
# ICU keeps "l'homme" and "qu'elle" whole, though either half may be a markable.
_ELIDED = regex.compile(r"\p{L}{1,6}['’](?=[haeiouyàâèéêîôœ]\p{L}*$)", regex.IGNORECASE)
# ICU ends a sentence at the stop of "M. Roy", and before the "he asked" that follows a question.
_INITIAL = regex.compile(r"(?<!\w)\p{Lu}\.\s*$")


def tokenise(document: Document) -> None:
    document.tokens, document.sentence_starts = [], []
    view, language = PlainView(document.text), document.language
    for paragraph in paragraphs(view.text):
        for sentence in (
            english_sentences(view.text, paragraph)
            if is_english(language)
            else _sentences(view.text, paragraph, base_language(language))
        ):
            spans = [span for piece in sentence if (span := view.span(*piece)).start < span.end]
            for start in range(0, len(spans), LONGEST_SENTENCE):
                document.sentence_starts.append(len(document.tokens))
                document.tokens += spans[start : start + LONGEST_SENTENCE]


def _sentences(text: str, paragraph: Span, language: str) -> Iterator[list[Span]]:
    """By Unicode's rules, and by ICU's dictionaries for scripts that leave no spaces."""
    unwrapped = _LINE_BREAK.sub(" ", text[paragraph.start : paragraph.end])
    tokens: list[Span] = []
    start, previous = paragraph.start, ""
    # The keyword turns on the language's list of abbreviations, where ICU has one.
    for sentence in SentenceBreaker(unwrapped, f"{language}@ss=standard"):
        if tokens and not (sentence[0].islower() or _INITIAL.search(previous[-4:])):
            yield tokens
            tokens = []
        tokens += _tokens(sentence, start, language)
        start, previous = start + len(sentence), sentence
    yield tokens


def _tokens(sentence: str, offset: int, language: str) -> Iterator[Span]:
    # ICU's own offsets count UTF-16 units, so they are made again from the words' lengths.
    words = list(WordBreaker(sentence, language))
    for start, word in zip(accumulate(map(len, words), initial=offset), words, strict=False):
        if word.isspace():
            continue
        cut = start + (elided.end() if (elided := _ELIDED.match(word)) else 0)
        if elided:
            yield Span(start, cut)
        yield Span(cut, start + len(word))
