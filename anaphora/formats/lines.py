"""A file's lines, whichever system saved it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec

from anaphora.formats.errors import Malformed

Shape = TypeVar("Shape")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line without its ending. The last is always blank, which closes any open block."""
    if "\r" in text:
        for ending in ("\r\r\n", "\r\n", "\r"):
            text = text.replace(ending, "\n")
    # Files that were joined together have a byte-order mark at each seam.
    # `str.splitlines` would also break at U+2028 and the like, which a token may hold.
    return enumerate([*text.replace("\n\ufeff", "\n").split("\n"), ""], 1)


def json_lines(lines: Iterable[tuple[int, str]], shape: type[Shape]) -> Iterator[tuple[int, Shape]]:
    decoder = msgspec.json.Decoder(shape)
    for number, line in lines:
        if "\\u0000" in line.replace("\\\\", ""):
            raise Malformed("a string holds a NUL character", number)
        if line.strip():
            if not (line.lstrip().startswith("{") and line.rstrip().endswith("}")):
                raise Malformed("expected a whole JSON object on each line", number)
            try:
                yield number, decoder.decode(line)
            except msgspec.DecodeError as error:
                raise Malformed(str(error)[:300], number) from None
            except RecursionError:
                raise Malformed("the JSON is nested too deeply", number) from None
