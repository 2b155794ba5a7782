"""Frozen, numbered zips of a project."""
