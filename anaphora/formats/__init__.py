"""Readers and writers for the field's file formats. See docs/formats.md."""

from anaphora.formats.errors import FormatError
from anaphora.formats.gold import without_gold
from anaphora.formats.reading import read_documents, read_records
from anaphora.formats.report import Report
from anaphora.formats.writing import FORMATS, write_records

__all__ = [
    "FORMATS",
    "FormatError",
    "Report",
    "read_documents",
    "read_records",
    "without_gold",
    "write_records",
]
