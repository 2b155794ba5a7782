"""A story on a player's shelf, for the pages that show one."""

from django.utils import timezone

from corpus.layout import layout_of


def solved_bookmark(standing, document):
    part = layout_of(document).parts[0]
    place = {"start": 0, "reached": part.chapter_ends[-1], "solved_at": timezone.now()}
    return standing.bookmarks.update_or_create(document=document, end=part.end, defaults=place)[0]
