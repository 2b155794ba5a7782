"""The files that a curator means by some paths, folders and zip archives."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from anaphora.formats import limits
from anaphora.formats.errors import FormatError, Malformed
from anaphora.formats.reading import read_records
from anaphora.formats.records import Record

# What folders of texts hold besides texts.
_CLUTTER = re.compile(
    r"(^|/)(\.[^/]*|__MACOSX)(/|$)|\.(dtd|conf)$"
    r"|(^|/)(readme|licen[cs]e|copying|thumbs|desktop)(\.(txt|md|db|ini))?$",
    re.IGNORECASE,
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


@dataclass(frozen=True)
class SourceFile:
    name: str
    size: int
    # Archives are unpacked a file at a time. May raise `FormatError`.
    load: Callable[[], Path | bytes]
    brat_text: SourceFile | None = None

    def records(self, *, language: str = "en", link_appositions: bool = False) -> Iterator[Record]:
        return read_records(
            self.load(),
            self.name,
            brat_text=self.brat_text.load() if self.brat_text else None,
            language=language,
            link_appositions=link_appositions,
        )


def gather(given: Iterable[tuple[str, Path | bytes]]) -> list[SourceFile]:
    """Open the folders and archives among named paths or bytes, and pair up brat's files.

    One that cannot be opened is listed too, and fails when it is loaded.
    """
    files = [file for name, content in given for file in _files_in(name, content)]
    texts = {file.name[:-4]: file for file in files if file.name.lower().endswith(".txt")}
    annotated = {file.name[:-4] for file in files if file.name.lower().endswith(".ann")}
    return [
        replace(file, brat_text=texts.get(file.name[:-4]))
        if file.name.lower().endswith(".ann")
        else file
        for file in files
        if not (file.name.lower().endswith(".txt") and file.name[:-4] in annotated)
    ]


def _files_in(name: str, content: Path | bytes) -> Iterator[SourceFile]:
    # A name that is not in UTF-8 could be neither stored nor printed.
    name = name.encode(errors="backslashreplace").decode()
    if isinstance(content, Path) and content.is_dir():
        inside = [
            path.relative_to(content).as_posix() for path in content.rglob("*") if path.is_file()
        ]
        wanted = sorted(path for path in inside if not _CLUTTER.search(path))
        for path in wanted:
            yield from _files_in(str(PurePosixPath(name, path)), content / path)
        if not wanted:
            yield _refused(name, "there are no files in this folder")
    elif isinstance(content, Path) and not content.is_file():
        yield _refused(name, "there is no such file or folder")
    elif name.lower().endswith(".zip"):
        try:
            yield from _members(name, content)
        except Malformed as error:
            yield _refused(name, str(error))
        except _ZIP_ERRORS:
            yield _refused(name, "this is not a zip archive, or it is damaged")
    else:
        size = len(content) if isinstance(content, bytes) else content.stat().st_size
        yield SourceFile(name, size, lambda: content)


def _members(name: str, content: Path | bytes) -> list[SourceFile]:
    archive = zipfile.ZipFile(io.BytesIO(content) if isinstance(content, bytes) else content)
    members = [m for m in archive.infolist() if not m.is_dir() and not _CLUTTER.search(m.filename)]
    limits.check_archive(len(members), sum(member.file_size for member in members))
    if not members:
        raise Malformed("there are no files in this archive")
    named = sorted(((f"{name}/{m.filename}", m) for m in members), key=lambda pair: pair[0])
    return [SourceFile(path, m.file_size, partial(_unpack, archive, m, path)) for path, m in named]


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    try:
        limits.check_file_size(member.file_size)
        # Only with these methods does a read unpack no more than it was asked for.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Malformed("the archive uses an unusual compression; make an ordinary zip")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Malformed as error:
        raise FormatError(name, None, str(error)) from None
    except _ZIP_ERRORS:
        raise FormatError(name, None, "it is damaged or needs a password") from None


def _refused(name: str, cause: str) -> SourceFile:
    def refuse() -> NoReturn:
        raise FormatError(name, None, cause)

    return SourceFile(name, 0, refuse)
