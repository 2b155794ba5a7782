"""Recognises the texts that the bundled weights were trained on, on which they do too well."""

import argparse
import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from anaphora.resolver import TRAINING_SENTENCES

# Shorter sentences recur by chance.
FEWEST_LETTERS = 30
# Where this share of a text's sentences is known, the text is.
KNOWN_SHARE = 0.25
_SENTENCE_END = re.compile(r"[.!?]")
_NOT_LETTERS = re.compile(r"[^\w.!?]+|_")


def is_training_text(text: str) -> bool:
    checksums = _checksums(text)
    return len(checksums & _known()) > KNOWN_SHARE * len(checksums)


def _checksums(text: str) -> set[int]:
    """One for each sentence, which neither its tokenisation nor its typography changes."""
    bare = _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())
    sentences = _SENTENCE_END.split(bare)
    return {zlib.crc32(each.encode()) for each in sentences if len(each) >= FEWEST_LETTERS}


@cache
def _known() -> frozenset[int]:
    return frozenset(np.load(TRAINING_SENTENCES).tolist())


def save_checksums(texts: Iterable[str], path: Path) -> None:
    np.save(path, np.array(sorted(set().union(*map(_checksums, texts))), "<u4"))


def main() -> None:
    # Imported late because it loads torch, and the web process imports this module.
    from anaphora.resolver.bundle import read_folder

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    folders = parser.parse_args().folders
    save_checksums(
        (each.text for path in folders for each in read_folder(path)), TRAINING_SENTENCES
    )


if __name__ == "__main__":
    main()
