"""The queue that the router prepares and requests take from. All of it is derived."""

from collections.abc import Iterable

from django.db import models

from corpus.models import Document, Project


def player_list(players: Iterable[int | str]) -> str:
    """Player ids as text that both databases can search with a plain `LIKE`."""
    return "".join(f"<{player}>" for player in sorted(players))


class Question(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="questions", db_index=False)
    game = models.CharField(max_length=10)
    # A markable's number or, in the group game, a passage's index.
    subject = models.PositiveIntegerField()
    # The interpretation to validate.
    label = models.CharField(max_length=255, blank=True)
    # The text that it covers: a passage, or a markable's first character.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    # How many more answers are wanted; leases count against it.
    needed = models.PositiveSmallIntegerField()
    # The `player_list` of those who may not be asked.
    barred = models.TextField(blank=True)
    # Better left for a strong player or, for a passage, until the cast before it is known.
    is_hard = models.BooleanField(default=False)
    # Further details for the task, such as the fixes proposed so far.
    brief = models.JSONField(null=True)
    # What one more judgment is worth to the corpus; a doubt of 1 in a lone label is worth 1.
    value = models.FloatField(default=0.5)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["document", "game", "subject", "label"], name="question_once"
            )
        ]
        indexes = [models.Index(fields=["document", "start"])]


class Queue(models.Model):
    """A document with open questions in one game.

    A player who has done all of them passes over it in one step, which keeps dealing cheap for
    those with a hundred thousand answers.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="queues", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="queues", db_index=False)
    game = models.CharField(max_length=10)
    priority = models.SmallIntegerField()
    # That of its most valuable question.
    value = models.FloatField(default=0.5)
    genre = models.CharField(max_length=100, blank=True)
    is_started = models.BooleanField()
    # Those barred from every one of its questions.
    barred = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "game"], name="queue_once")]
        indexes = [
            models.Index(fields=["project", "-priority", "-is_started", "document"]),
            models.Index(fields=["project", "-priority", "-value", "document"]),
        ]


class Routing(models.Model):
    """The router's claim on a document. Dealing locks this row too."""

    document = models.OneToOneField(
        Document, models.CASCADE, primary_key=True, related_name="routing"
    )
    # A worker that dies loses its claim at this time.
    claimed_until = models.DateTimeField(null=True)
    # Changed by any worker that routes the document from scratch, so that other workers know that
    # their memory of it is stale.
    memory_key = models.UUIDField(null=True)
    # When to route it again even without a change: points fall due, or players may have left.
    review_at = models.DateTimeField(null=True, db_index=True)
