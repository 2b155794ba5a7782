"""How far each player has followed each story."""

import uuid

from django.db import models
from django.utils import timezone

from corpus.models import Document
from games.models.play import Standing


class Bookmark(models.Model):
    """A player's place in a story, which is a document or one part of a long one.

    Gold has bookmarks too, and nothing here tells it from real work.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="bookmarks", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="bookmarks")
    # The text that it covers, and where its next chapter starts.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    reached = models.PositiveIntegerField()
    chapters_done = models.PositiveSmallIntegerField(default=0)
    # Its clues are finished work, which a newcomer may overturn.
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    solved_at = models.DateTimeField(null=True)
    # When it was solved, the rest of the document had nothing to ask, and so is its ending.
    reads_on = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["standing", "document", "end"], name="bookmark_once")
        ]
        indexes = [models.Index(fields=["standing", "solved_at"])]


class Disclosure(models.Model):
    """A player has seen how others settled a markable, and is never asked about it again."""

    standing = models.ForeignKey(
        Standing, models.CASCADE, related_name="disclosures", db_index=False
    )
    document = models.ForeignKey(Document, models.CASCADE, related_name="disclosures")
    # The markable's number, and its first character.
    number = models.PositiveIntegerField()
    start = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["standing", "document", "number"], name="disclosure_once"
            )
        ]
