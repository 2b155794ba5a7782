"""The `learned` detector of markables. It judges them too, while the text is encoded."""

from __future__ import annotations

from collections.abc import Callable

from anaphora.detection.base import Wishes
from anaphora.documents import Document
from anaphora.resolver import bundle_for
from anaphora.resolver.model import Resolver
from anaphora.resolver.tokenising import tokenise


class LearnedDetector:
    def __init__(self, language: str) -> None:
        self.bundle = bundle_for(language)
        Resolver.bundled(self.bundle)

    def detect(self, document: Document, advance: Callable[[int], None], wishes: Wishes) -> None:
        if not document.tokens:
            tokenise(document)
        read = (wishes.tuned or Resolver.bundled)(self.bundle).read(
            document,
            finds_zeros=wishes.zeros,
            progress=lambda done, _: advance(document.tokens[done - 1].end),
        )
        document.markables, document.machine = read.markables, read.machine
