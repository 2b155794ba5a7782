"""CPU time to score one long document, made by joining a corpus's, against a noisy copy.

python -m benchmarks.measures GOLD_FILE...
"""

from __future__ import annotations

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path

from anaphora.documents import Document, Markable
from anaphora.formats import read_documents
from anaphora.metrics import score_document


def joined(documents: list[Document]) -> Document:
    book = Document("book", "".join(document.text for document in documents))
    offset = 0
    for document in documents:
        first = len(book.markables)
        book.markables += [
            Markable(offset + m.start, offset + m.end, entity=first + m.entity)
            for m in document.markables
            if m.entity is not None
        ]
        offset += len(document.text)
    return book


def noisy(key: Document) -> Document:
    """A fifth of the mentions move to the entity of another, anywhere in the text."""
    chance = random.Random(0)
    markables = [
        replace(m, entity=chance.choice(key.markables).entity) if chance.random() < 0.2 else m
        for m in key.markables
    ]
    return replace(key, markables=markables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    documents = [d for path in parser.parse_args().files for d in read_documents(path)]
    score_document(documents[0], noisy(documents[0]))
    for share in (documents[:1], documents[:10], documents):
        key = joined(share)
        response = noisy(key)
        started = time.process_time()
        scores = score_document(key, response)
        seconds = time.process_time() - started
        print(f"{len(key.markables):7,} mentions {seconds:7.3f} s  CoNLL {100 * scores.conll:.1f}")


if __name__ == "__main__":
    main()
