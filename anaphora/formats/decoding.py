"""Bytes to text."""

from __future__ import annotations

import chardet

from anaphora.formats.errors import Malformed

# Unicode, Windows-1252, and the Windows code pages of other scripts. Further Latin code pages are
# left out: a short text in Windows-1252 is mistaken for them.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1255", "cp1256", "gb18030", "cp932", "cp949"),
)


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise Malformed("this is not a text file; save it as plain text in UTF-8")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"this is not valid {encoding}; save the file as UTF-8", line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Malformed("there is a NUL character; is this a text file?", line)
    return text
