"""The detectors, and which one a document gets. Each imports torch only when it is loaded."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from anaphora.detection.base import DetectionError, Detector
from anaphora.detection.rules import markables_from_trees
from anaphora.documents import Document
from anaphora.formats.trees import trees_of


def _stanza(language: str) -> Detector:
    from anaphora.detection.parser import StanzaDetector

    return StanzaDetector(language)


DETECTORS: dict[str, Callable[[str], Detector]] = {"stanza": _stanza}


def detect(
    documents: Iterable[Document],
    detector: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> None:
    """Give markables, and tokens and sentences if need be, to each document that has none.

    A document's own trees are used before Stanza's. `progress` is told the characters done and
    their total.
    """
    if detector is not None and detector not in DETECTORS:
        raise DetectionError(f"There is no detector {detector!r}. Choose {' or '.join(DETECTORS)}.")
    waiting = [document for document in documents if not document.markables]
    total = sum(len(document.text) for document in waiting)
    done = 0

    def advance(offset: int) -> None:
        if progress:
            progress(done + offset, total)

    for document in waiting:
        if detector in (None, "stanza") and (trees := trees_of(document)):
            document.markables = markables_from_trees(document.tokens, trees)
        elif document.text.strip():
            load_detector(detector, document.language).detect(document, advance)
        done += len(document.text)
        advance(0)


@lru_cache(maxsize=2)
def load_detector(name: str | None, language: str) -> Detector:
    return DETECTORS[name or "stanza"](language)
