"""From a file's bytes to documents, in whichever format it turns out to be."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath

from anaphora.documents import Document
from anaphora.formats import conll2012, corefud_reader, gold
from anaphora.formats.decoding import decode
from anaphora.formats.errors import FormatError, Malformed


def _read_text(text: str, name: str) -> Iterator[Document]:
    yield Document(name, text)


READERS: dict[str, Callable[[str, str], Iterator[Document]]] = {
    "corefud": corefud_reader.read,
    "conll2012": conll2012.read,
    "text": _read_text,
}


def recognise(text: str) -> str:
    if re.search(r"^#\s*begin document", text[:65536], re.M | re.I):
        return "conll2012"
    if re.search(r"^1(-\d+)?(\t[^\t\n]+){9}", text[:65536], re.M):
        return "corefud"
    return "text"


def read_documents(
    source: Path | str | bytes, name: str = "", *, link_appositions: bool = False
) -> Iterator[Document]:
    if not isinstance(source, bytes):
        name, source = name or Path(source).name, Path(source).read_bytes()
    text = decode(source)
    try:
        for document in READERS[recognise(text)](text, PurePath(name).stem):
            if link_appositions:
                gold.link_appositions(document.markables)
            yield document
    except Malformed as error:
        raise FormatError(name, error.line, str(error)) from None
