"""The `learned` detector of markables. It judges them too, while the text is encoded."""

from __future__ import annotations

from collections.abc import Callable

from anaphora.detection.base import DetectionError
from anaphora.documents import Document
from anaphora.resolver import is_english
from anaphora.resolver.model import Resolver
from anaphora.resolver.tokenising import tokenise


class LearnedDetector:
    def __init__(self, language: str) -> None:
        if not is_english(language):
            raise DetectionError(
                f"The learned detector reads English only. For {language!r}, use stanza."
            )
        self.resolver = Resolver.bundled()

    def detect(self, document: Document, advance: Callable[[int], None]) -> None:
        if not document.tokens:
            tokenise(document)
        read = self.resolver.read(
            document, progress=lambda done, _: advance(document.tokens[done - 1].end)
        )
        document.markables, document.machine = read.markables, read.machine
