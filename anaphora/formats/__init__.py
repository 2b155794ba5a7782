"""Readers and writers for the field's file formats. See docs/formats.md."""

from anaphora.formats.errors import FormatError
from anaphora.formats.gold import without_gold
from anaphora.formats.reading import read_documents

__all__ = ["FormatError", "read_documents", "without_gold"]
