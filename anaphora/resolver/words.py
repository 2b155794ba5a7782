"""What the resolver knows of each token before the encoder reads it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from anaphora.documents import Document, Markable
from anaphora.texts.spelling import plainly
from anaphora.turns import sentence_speakers

# The training corpora have plain punctuation, so a book's typography is read as they write it.
_PLAIN = str.maketrans(dict(zip("“”„«»‘’", '"""""' + "''", strict=True)))
_BRACKETS = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}
_QUOTATION_MARK = regex.compile(r"\p{Quotation_Mark}|``|''")
# These also stand for letters that are left out.
_APOSTROPHES = frozenset("'’")
UNKNOWN_SPEAKER = -1


@dataclass(slots=True)
class Words:
    forms: list[str]
    sentences: np.ndarray
    # Counts up at each quotation mark, so it is odd inside a quotation.
    quotes: np.ndarray
    speakers: np.ndarray
    # Counts up at each change of speaker.
    turns: np.ndarray

    def __len__(self) -> int:
        return len(self.forms)

    def __getitem__(self, part: slice) -> Words:
        return Words(*(getattr(self, name)[part] for name in self.__slots__))

    @classmethod
    def of(cls, document: Document) -> Words:
        written = [document.text[start:end] for start, end in document.tokens]
        plain = {
            word: _BRACKETS.get(word, plainly(word).translate(_PLAIN)) for word in set(written)
        }
        forms = [plain[word] for word in written]
        sentences = np.searchsorted(document.sentence_starts, np.arange(len(forms)), side="right")
        speakers = _number_speakers(document)[sentences]
        turns = np.cumsum(speakers != np.roll(speakers, 1))
        quotes = _count_quotes(document, written)
        return cls(forms, sentences, quotes, speakers, turns)

    def sentence_starts(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.sentences, prepend=-1))


def word_spans(document: Document, spans: Sequence[Markable]) -> np.ndarray:
    """The first and last token of each span. One that covers no token takes the next."""
    tokens = np.array(document.tokens, np.int64).reshape(-1, 2)
    first = np.searchsorted(tokens[:, 1], [span.start for span in spans], side="right")
    first = first.clip(max=len(tokens) - 1)
    last = np.searchsorted(tokens[:, 0], [span.end for span in spans], side="left") - 1
    return np.stack([first, np.maximum(first, last)], axis=1)


def verbs_of_zeros(document: Document) -> np.ndarray:
    """For each markable, the token that stands for it if it is a zero, and otherwise -1."""
    heads = [Markable(*(m.head or (m.start, m.end))) for m in document.markables]
    is_zero = np.array([markable.is_zero for markable in document.markables], bool)
    return np.where(is_zero, word_spans(document, heads)[:, 0], -1)


def _count_quotes(document: Document, written: list[str]) -> np.ndarray:
    """Languages point the same marks in opposite ways, so a mark's spacing decides what it does."""
    counts, count, opener = np.zeros(len(written), np.int64), 0, ""
    for index, word in enumerate(written):
        if _QUOTATION_MARK.fullmatch(word):
            start, end = document.tokens[index]
            inside = count % 2 == 1
            spaced_before = start == 0 or document.text[start - 1].isspace()
            spaced_after = not document.text[end : end + 1].strip()
            if spaced_before and not spaced_after:
                count, opener = count + (2 if inside else 1), word
            elif word in _APOSTROPHES:
                count += inside and not written[index - 1][-1:].isalnum()
            elif inside:  # a paired mark, repeated, opens the speech's next paragraph
                count += 2 if spaced_before and word == opener != '"' else 1
            elif spaced_before or not spaced_after:
                count, opener = count + 1, word
        counts[index] = count
    return counts


def _number_speakers(document: Document) -> np.ndarray:
    """Indexed by sentence, counting from 1."""
    numbers = np.full(len(document.sentence_starts) + 1, UNKNOWN_SPEAKER)
    known: dict[str, int] = {}
    for sentence, name in enumerate(sentence_speakers(document), start=1):
        if name:
            numbers[sentence] = known.setdefault(name, len(known))
    return numbers
