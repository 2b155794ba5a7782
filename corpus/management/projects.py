"""The project that a command's argument means."""

from django.core.management.base import CommandError
from django.utils.text import slugify

from corpus.models import Project


def slug_for(name: str) -> str:
    return slugify(name)[:60]


def find_project(name: str) -> Project | None:
    """By its slug, or by the name that the slug was made from."""
    projects = Project.objects.all()
    return projects.filter(slug=name).first() or projects.filter(slug=slug_for(name)).first()


def require_project(name: str) -> Project:
    if project := find_project(name):
        return project
    listed = Project.objects.exclude(purpose=Project.Purpose.LENDER).order_by("slug")
    known = ", ".join(listed.values_list("slug", flat=True)[:20])
    raise CommandError(f"There is no project {name!r}. There are: {known or 'none'}.")
