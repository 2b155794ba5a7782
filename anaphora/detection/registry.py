"""The detectors, and which one a document gets. Each imports torch only when it is loaded."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Callable, Iterable
from functools import lru_cache

from anaphora.detection.base import DetectionError, Detector, Trees, Tuned, Wishes
from anaphora.detection.dropped import add_zeros, proposed_zeros, zeros_in_source
from anaphora.detection.rules import find_markables
from anaphora.documents import Document
from anaphora.formats.trees import trees_of
from anaphora.resolver import is_english

logger = logging.getLogger(__name__)

# A model that failed to load is not tried again so soon, or each document would wait for it.
RETRY_SECONDS = 600
_STANDING_IN = {
    "learned": "Stanza has no model here for the language {!r}, so the multilingual resolver "
    "found the markables.",
    "stanza": "The resolver could not be loaded, so Stanza found the markables in {!r}.",
}
# For each language whose first choice has failed, when it did.
_failed_at: dict[str, float] = {}


def _stanza(language: str) -> Detector:
    from anaphora.detection.parser import StanzaDetector

    return StanzaDetector(language)


def _learned(language: str) -> Detector:
    from anaphora.resolver.detector import LearnedDetector

    return LearnedDetector(language)


DETECTORS: dict[str, Callable[[str], Detector]] = {"learned": _learned, "stanza": _stanza}


def detect(
    documents: Iterable[Document],
    detector: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    *,
    proposes_zeros: bool = False,
    tuned: Tuned | None = None,
    note: Callable[[str], object] = logger.warning,
) -> None:
    """Give markables, and tokens and sentences if need be, to each document that has none.

    Unless the learned detector is asked for, a document's own trees are used. `progress` is told
    the characters done and their total. With `proposes_zeros`, any document that has trees and
    marks no dropped pronouns of its own gets one for each finite verb with no subject, and the
    learned detector proposes its own. `note` is told when one detector stands in for the other.
    """
    if detector is not None and detector not in DETECTORS:
        raise DetectionError(f"There is no detector {detector!r}. Choose {' or '.join(DETECTORS)}.")
    documents = list(documents)
    total = sum(len(document.text) for document in documents if not document.markables)
    done = 0

    def advance(offset: int) -> None:
        if progress:
            progress(done + offset, total)

    for document in documents:
        trees: Trees | None = None
        if not document.markables:
            if detector in (None, "stanza") and (trees := trees_of(document)):
                find_markables(document, trees)
            elif document.text.strip():
                language = document.language
                chosen = (
                    load_detector(detector, language)
                    if detector
                    else _default_detector(language, note)
                )
                trees = chosen.detect(document, advance, Wishes(proposes_zeros, tuned))
            add_zeros(document, zeros_in_source(document))
            done += len(document.text)
            advance(0)
        if proposes_zeros and not any(markable.is_zero for markable in document.markables):
            add_zeros(document, proposed_zeros(document, trees or trees_of(document) or ()))


@lru_cache(maxsize=2)
def load_detector(name: str, language: str) -> Detector:
    return DETECTORS[name](language)


def _default_detector(language: str, note: Callable[[str], object]) -> Detector:
    first, second = ("learned", "stanza") if is_english(language) else ("stanza", "learned")
    unavailable = ""
    if time.monotonic() > _failed_at.get(language, -math.inf) + RETRY_SECONDS:
        try:
            return load_detector(first, language)
        except DetectionError as error:
            unavailable = f"{error} "
    try:
        stand_in = load_detector(second, language)
    except DetectionError as error:
        _failed_at.pop(language, None)
        raise DetectionError(f"{unavailable}The other detector cannot stand in: {error}") from error
    if unavailable:
        _failed_at[language] = time.monotonic()
    note(_STANDING_IN[second].format(language))
    return stand_in
