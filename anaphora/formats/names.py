"""Document names that are safe as file names, column values and spreadsheet cells."""

from __future__ import annotations

import re


class SafeNames:
    """Gives each document of an export a name of its own, which starts with a letter or digit."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def take(self, name: str) -> str:
        stem = re.sub(r"^[\W_]+", "", re.sub(r"[^\w.-]+", "_", name))
        stem = stem.encode()[:200].decode(errors="ignore") or "document"
        safe = stem
        while safe.casefold() in self._uses:
            self._uses[stem.casefold()] += 1
            safe = f"{stem}-{self._uses[stem.casefold()]}"
        self._uses[safe.casefold()] = 1
        return safe
