"""Why a file was refused."""

from __future__ import annotations


class FormatError(ValueError):
    """A file that cannot be read. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(name, line, cause)
        self.name = name
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        place = f"{self.name}, line {self.line}" if self.line else self.name
        return f"{place}: {self.cause}"


class Malformed(ValueError):
    """Raised by code that knows the cause but not the file. `read_documents` adds the name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def quoted(value: object) -> str:
    """A piece of the file, short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")
