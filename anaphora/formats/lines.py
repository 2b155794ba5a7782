"""A file's lines, whichever system saved it."""

from __future__ import annotations

import re
from collections.abc import Iterator

# `str.splitlines` also breaks at U+2028 and the like, which a token may hold.
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line without its ending. The last is always blank, which closes any open block."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        # Files that were joined together have a byte-order mark at each seam.
        yield number, match[1].lstrip("\ufeff")
