"""Brings documents into a project, all of a file or none of it."""

from corpus.importing.files import import_file
from corpus.importing.staging import Filing, Imported, store_documents

__all__ = ["Filing", "Imported", "import_file", "store_documents"]
