"""Resolve-and-aggregate on a project. Only `running` imports torch, and only the job imports it."""
