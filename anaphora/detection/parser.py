"""Markables in raw text: Stanza's trees, then ezCoref's rules."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from anaphora.detection.base import Trees, Wishes
from anaphora.detection.rules import find_markables
from anaphora.detection.stanza_import import stanza
from anaphora.detection.stanza_models import load_pipeline
from anaphora.documents import Document
from anaphora.formats.trees import SurfaceToken, Word, store_parse
from anaphora.texts.paragraphs import paragraphs
from anaphora.texts.spelling import PlainView, plainly

# The parser's memory is quadratic in a sentence's length: 1,000 words take 3 GB.
LONGEST_SENTENCE = 200
# The tagger pads every word of a batch to the longest.
LONGEST_FORM = 60
CHARACTERS_AT_A_TIME = 20_000
SENTENCES_AT_A_TIME = 200
# Where to cut an overlong sentence, best first.
_PAUSES = (".!?。！？;:；", "—–,，、")
_LONE_RETURN = re.compile(r"\r(?!\n)")

_Sentence = list[SurfaceToken]


class StanzaDetector:
    def __init__(self, language: str, *, download: bool = True) -> None:
        self.pipeline = load_pipeline(language, download=download)

    def detect(self, document: Document, advance: Callable[[int], None], wishes: Wishes) -> Trees:
        sentences: list[_Sentence] = []
        for batch in _given(document) if document.tokens else self._tokenise(document.text):
            sentences += self._parse(batch)
            advance(batch[-1][-1].end)
        if not document.tokens:
            store_parse(document, sentences)
        trees = [[word for token in sentence for word in token.words] for sentence in sentences]
        find_markables(document, trees)
        return trees

    def trees(self, sentences: Iterable[Sequence[str]]) -> Trees:
        """A tree for each sentence of words. One that had to be cut has a root in each piece."""
        # Here a token's offsets count the words of its sentence.
        pieces = (
            piece
            for words in sentences
            for piece in _shorten([SurfaceToken(n, n + 1, [Word(w)]) for n, w in enumerate(words)])
        )
        trees: list[list[Word]] = []
        while batch := list(islice(pieces, SENTENCES_AT_A_TIME)):
            for piece in self._parse(batch):
                shift = piece[0].start
                if not shift:
                    trees.append([])
                words = (token.words[0] for token in piece)
                trees[-1] += (w._replace(head=w.head and w.head + shift) for w in words)
        return trees

    def _tokenise(self, text: str) -> Iterator[list[_Sentence]]:
        view = PlainView(text)
        text = _LONE_RETURN.sub("\n", view.text)
        ends = [paragraph.end for paragraph in paragraphs(text)]
        start = 0
        while start < len(text):
            end = start + CHARACTERS_AT_A_TIME
            found = self.pipeline(text[start:end], processors="tokenize").sentences
            parts = (part for one in found for part in _by_paragraph(_tokens(one, start), ends))
            batch = [piece for part in parts for piece in _shorten(part)]
            # The last sentence may go on beyond the window, so the next window starts with it.
            start = batch.pop()[0].start if end < len(text) and len(batch) > 1 else end
            if batch:
                yield [
                    [SurfaceToken(*view.span(a, b), words) for a, b, words in sentence]
                    for sentence in batch
                ]

    def _parse(self, batch: list[_Sentence]) -> Iterator[_Sentence]:
        forms = (
            [(plainly(word.form[:LONGEST_FORM]) or "_") for token in s for word in token.words]
            for s in batch
        )
        rows = [[{"id": n, "text": form} for n, form in enumerate(words, 1)] for words in forms]
        parsed = self.pipeline(stanza.Document(rows), processors="pos,lemma,depparse")
        for tokens, sentence in zip(batch, parsed.sentences, strict=True):
            words = (
                Word(w.text, w.lemma, w.upos, w.xpos, _sorted(w.feats), w.head, w.deprel)
                for w in sentence.words
            )
            yield [token._replace(words=list(islice(words, len(token.words)))) for token in tokens]


def _given(document: Document) -> Iterator[list[_Sentence]]:
    batch: list[_Sentence] = []
    for spans in filter(None, document.sentences()):
        if batch and spans[0].start - batch[0][0].start > CHARACTERS_AT_A_TIME:
            yield batch
            batch = []
        batch += _shorten([SurfaceToken(a, b, [Word(document.text[a:b] or "_")]) for a, b in spans])
    if batch:
        yield batch


def _tokens(sentence: Any, offset: int) -> _Sentence:
    return [
        SurfaceToken(offset + t.start_char, offset + t.end_char, [Word(w.text) for w in t.words])
        for t in sentence.tokens
    ]


def _by_paragraph(sentence: _Sentence, ends: list[int]) -> Iterator[_Sentence]:
    """Stanza ends a sentence at a blank line, but not after a heading on a line of its own."""
    for _, tokens in groupby(sentence, key=lambda token: bisect_right(ends, token.start)):
        yield list(tokens)


def _sorted(features: str | None) -> str:
    """CoNLL-U orders features without regard to case, and Stanza does not."""
    return "|".join(sorted((features or "_").split("|"), key=str.lower))


def _shorten(sentence: _Sentence) -> Iterator[_Sentence]:
    start = 0
    while len(sentence) - start > LONGEST_SENTENCE:
        ends = range(start + LONGEST_SENTENCE, start + LONGEST_SENTENCE // 2, -1)
        pauses = (e for marks in _PAUSES for e in ends if sentence[e - 1].words[0].form in marks)
        end = next(pauses, ends[0])
        yield sentence[start:end]
        start = end
    yield sentence[start:]
