"""What every detector of markables does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from anaphora.documents import Document
from anaphora.formats.trees import Word
from anaphora.resolver import Bundle

if TYPE_CHECKING:
    from anaphora.resolver.model import Resolver

# A word for each of a document's tokens, sentence by sentence.
Trees = Sequence[Sequence[Word]]
# Gives a bundled resolver with the finder that a project has taught.
Tuned = Callable[[Bundle], "Resolver"]


class DetectionError(Exception):
    """A detector cannot run. The message tells a curator what to do, and names no path."""


class Wishes(NamedTuple):
    """What a project asks of a detector that does not parse."""

    zeros: bool = False
    tuned: Tuned | None = None


class Detector(Protocol):
    def detect(
        self, document: Document, advance: Callable[[int], None], wishes: Wishes
    ) -> Trees | None:
        """Fill in the markables, and the tokens and sentences if there are none.

        Calls `advance` now and then with the offset it has reached in the text. Returns the
        trees, if it parsed.
        """
