"""Bytes to text."""

from __future__ import annotations

import re

import chardet

from anaphora.formats.errors import Malformed

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_SCRIPTS = (
    *("cp1251", "koi8-r", "koi8-u", "iso8859-5", "cp866", "cp1253", "iso8859-7", "cp1255"),
    *("cp1256", "iso8859-6", "cp874", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
# Latin code pages differ in too few letters for the bytes alone to tell them apart, so the
# language must agree. Those that no language claims are known only so as to be refused.
_CENTRAL = ("cp1250", "iso8859-2")
_LATIN = (*_CENTRAL, "cp1252", "cp1254", "cp1257", "cp1258", "cp850", "cp852", "mac-roman")
_LATIN_BY_LANGUAGE = {
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sr"), _CENTRAL),
    **dict.fromkeys(("et", "lt", "lv"), ("cp1257",)),
    "tr": ("cp1254",),
}
# A guess whose confidence leads by less than this is chance, as with the one accent of "naïve".
_CLEAR_LEAD = 0.02


def decode(data: bytes, language: str = "en") -> str:
    encoding = _encoding_of(data, language)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(f"this is not valid {encoding}; save the file as UTF-8", line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Malformed("there is a NUL character; is this a text file?", line)
    return text


def _encoding_of(data: bytes, language: str) -> str:
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=_UNICODE + _OTHER_SCRIPTS + _LATIN,
    )
    native = _LATIN_BY_LANGUAGE.get(re.split("[-_]", language.lower())[0], ("cp1252",))
    foreign = set(_LATIN).difference(native)
    fitting = next((guess for guess in guesses if guess["encoding"] not in foreign), guesses[0])
    best, chosen = guesses[0]["encoding"], fitting["encoding"]
    if best is None or chosen is None:
        raise Malformed("this is not a text file; save it as plain text in UTF-8")
    if chosen not in _UNICODE and _is_mostly_utf8(data):
        return "utf-8"
    lead = guesses[0]["confidence"] - fitting["confidence"]
    if lead > _CLEAR_LEAD and data.decode(best, "replace") != data.decode(chosen, "replace"):
        raise Malformed(
            f"this seems to be in the code page {best}, which is not that of the language "
            f"{language!r}; save the file as UTF-8"
        )
    return chosen


def _is_mostly_utf8(data: bytes) -> bool:
    """One stray byte makes UTF-8 pass for a code page, in which every accent would be garbled."""
    text = data.decode(errors="replace")
    beyond_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return 2 * text.count("\ufffd") <= beyond_ascii
