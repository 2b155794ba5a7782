import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Project


class Entry(models.Model):
    """A line of the points ledger. Its points never change: a reversal is another line."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries", db_index=False
    )
    # Points outlive the project that they were earned in.
    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="entries")
    points = models.IntegerField()
    # What was paid for, such as ("confirmed", a submission's id). With `revision`, which counts
    # the earlier lines about it, this is unique, so nothing is paid twice. The subject is negative
    # once that answer has been deleted (see `ledger.detach`).
    reason = models.CharField(max_length=20)
    subject = models.BigIntegerField()
    revision = models.PositiveIntegerField(default=0)
    # Groups the lines that are reviewed together, such as one document's.
    batch = models.BigIntegerField(null=True)
    on_site_board = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reason", "subject", "revision"], name="paid_once")
        ]
        indexes = [
            models.Index(fields=["player", "id"]),
            models.Index(
                fields=["batch"], condition=models.Q(batch__isnull=False), name="entry_batch"
            ),
        ]


class Total(models.Model):
    """The sum of a player's ledger lines on one board in one period."""

    # "site", or "project:" and its id.
    board = models.CharField(max_length=30)
    # "all", a month ("2027-01") or an ISO week ("2027-W01"), in UTC.
    period = models.CharField(max_length=10)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="totals")
    points = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "period", "player"], name="total_once")
        ]
        indexes = [models.Index(fields=["board", "period", "-points"])]


def new_team_code() -> str:
    return secrets.token_urlsafe(12)


class Team(models.Model):
    """A board of its own for friends or a club. Anyone with the link may join, and nobody leads."""

    name = models.CharField(max_length=60)
    code = models.CharField(max_length=20, unique=True, default=new_team_code)
    # Whose points count; without one, the site's.
    project = models.ForeignKey(
        Project, models.CASCADE, null=True, blank=True, related_name="teams"
    )
    founder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="teams")

    def __str__(self) -> str:
        return self.name
