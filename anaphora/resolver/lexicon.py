"""Words as numbers, so that the ranker can tell how alike two markables are spelt."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

STEM_LETTERS = 5
# Of each word, this many runs of three letters are kept.
TRIGRAMS = 16
TRIGRAM_BAG = 2048


class Lexicon(NamedTuple):
    """What a ranker is told of its language. It is saved with the weights, and may be empty."""

    function_words: tuple[str, ...] = ()
    plural: str = ""

    def spell(self, forms: Sequence[str]) -> np.ndarray:
        """For each form, a hash of it, one of its stem, and `TRIGRAMS` more. 0 stands for none."""
        return np.array([_hashes(self, form) for form in forms]).reshape(-1, 2 + TRIGRAMS)


ENGLISH = Lexicon(("the", "a", "an", "this", "that", "these", "those", "of", "and", "'s"), "s")


@lru_cache(maxsize=50_000)
def _hashes(lexicon: Lexicon, form: str) -> np.ndarray:
    hashes, form = np.zeros(2 + TRIGRAMS, np.int64), form.lower()
    if form in lexicon.function_words or not any(map(str.isalnum, form)):
        return hashes
    hashes[:2] = _hash(form), _hash(form.removesuffix(lexicon.plural)[:STEM_LETTERS])
    # Decomposing spells Korean in letters, and sheds the accents and vowel points that come and go.
    letters = f"<{''.join(filter(str.isalnum, unicodedata.normalize('NFD', form)))}>"
    for at in range(min(len(letters) - 2, TRIGRAMS)):
        hashes[2 + at] = 1 + _hash(letters[at : at + 3]) % (TRIGRAM_BAG - 1)
    return hashes


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
