"""What every detector of markables does."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from anaphora.documents import Document


class DetectionError(Exception):
    """A detector cannot run. The message tells the user what to do."""


class Detector(Protocol):
    def detect(self, document: Document, advance: Callable[[int], None]) -> None:
        """Fill in the markables, and the tokens and sentences if there are none.

        Calls `advance` now and then with the offset it has reached in the text.
        """
