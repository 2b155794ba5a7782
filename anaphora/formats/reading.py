"""From a file to documents, in whichever format it turns out to be."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePath

from anaphora.documents import Document
from anaphora.formats import (
    brat,
    conll2012,
    conll_ua,
    corefud_reader,
    gold,
    jsonl,
    jsonlines,
    limits,
    masxml_reader,
    webanno,
)
from anaphora.formats.decoding import decode
from anaphora.formats.errors import FormatError, Malformed
from anaphora.formats.lines import numbered_lines
from anaphora.formats.recognition import recognise
from anaphora.formats.records import Record

_DOCUMENT_READERS: dict[str, Callable[[str, str], Iterator[Document]]] = {
    "corefud": corefud_reader.read,
    "conll-ua": conll_ua.read,
    "conll2012": conll2012.read,
    "jsonlines": jsonlines.read,
    "webanno": webanno.read,
    "text": lambda text, name: iter([Document(name, text)]),
}


def read_documents(
    source: Path | str | bytes, name: str = "", *, link_appositions: bool = False
) -> Iterator[Document]:
    """The documents of a file, given as its path or its bytes. Raises `FormatError`."""
    for record in read_records(source, name, link_appositions=link_appositions):
        yield record.document


def read_records(
    source: Path | str | bytes,
    name: str = "",
    *,
    brat_text: Path | bytes | None = None,
    language: str = "en",
    link_appositions: bool = False,
) -> Iterator[Record]:
    """The documents with any judgments they bring.

    `language` is for those that name none, and says which Latin code page a file may be in.
    """
    if not isinstance(source, bytes):
        source = Path(source)
        name = name or source.name
        if brat_text is None:
            source, brat_text = _brat_pair(source)
    empty = True
    try:
        for record in _records(source, name, brat_text, language):
            limits.check_document(record.document)
            record.document.language = record.document.language or language
            if link_appositions:
                gold.link_appositions(record.document.markables)
            empty = False
            yield record
    except Malformed as error:
        raise FormatError(name, error.line, str(error)) from None
    except OSError as error:
        raise FormatError(name, None, error.strerror or str(error)) from None
    if empty:
        raise FormatError(name, None, "there is no text in this file")


def _brat_pair(path: Path) -> tuple[Path, Path | None]:
    """Either of brat's two files stands for both."""
    if path.suffix in (".ann", ".txt"):
        pair = path.with_suffix(".ann"), path.with_suffix(".txt")
        if all(map(Path.is_file, pair)):
            return pair
    return path, None


def _records(
    source: Path | bytes, name: str, brat_text: Path | bytes | None, language: str
) -> Iterator[Record]:
    stem = PurePath(name).stem or "document"
    if isinstance(source, Path) and _is_our_export(source):
        yield from jsonl.read(_lines_of_export(source, language), stem)
        return
    text = _text_of(source, language)
    if brat_text is None and not text.strip():
        return
    format = recognise(text, name) if brat_text is None else "brat"
    if format == "jsonl":
        yield from jsonl.read(numbered_lines(text), stem)
        return
    if format == "masxml":
        found = masxml_reader.read(text, stem)
    elif format != "brat":
        found = map(Record, _DOCUMENT_READERS[format](text, stem))
    elif brat_text is not None:
        found = map(Record, brat.read(text, _text_of(brat_text, language), stem))
    else:
        raise Malformed(f"brat annotations need their text, {stem}.txt, beside them")
    for record in found:
        record.document.language = language
        yield record


def _text_of(source: Path | bytes, language: str) -> str:
    limits.check_file_size(len(source) if isinstance(source, bytes) else source.stat().st_size)
    return decode(source if isinstance(source, bytes) else source.read_bytes(), language)


def _is_our_export(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(jsonl.SIGNATURE)) == jsonl.SIGNATURE


def _lines_of_export(path: Path, language: str) -> Iterator[tuple[int, str]]:
    """Our own jsonl is read a line at a time, so that a corpus of any size can come back."""
    with path.open("rb") as file:
        for number, line in enumerate(
            iter(partial(file.readline, limits.MAX_FILE_BYTES + 1), b""), 1
        ):
            try:
                yield number, _text_of(line, language)
            except Malformed as error:
                raise Malformed(str(error), number) from None
