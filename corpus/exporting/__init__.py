"""Streams a project out in any format, holding one document in memory at a time."""

from corpus.exporting.projects import export_name, export_project, project_records

__all__ = ["export_name", "export_project", "project_records"]
