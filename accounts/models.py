import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models

# An imported account's name and pseudonym end in this and its project's id, to keep them unique.
# Nobody can type it into a name.
PROJECT_MARK = "~"


def shown_name(username: str) -> str:
    return username.rpartition(PROJECT_MARK)[0] or username


def new_pseudonym() -> str:
    return f"player-{secrets.token_hex(6)}"


class User(AbstractUser):
    class Kind(models.TextChoices):
        MEMBER = "member"
        GUEST = "guest"
        WORKER = "worker"
        SIMULATED = "simulated"
        # Came with another corpus's judgments or an annotator's file, and never logs in.
        IMPORTED = "imported"
        DELETED = "deleted"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MEMBER)
    # The only name that an export may hold.
    pseudonym = models.CharField(max_length=64, unique=True, default=new_pseudonym, editable=False)
    is_curator = models.BooleanField(default=False)
    # When they agreed that their answers may be published.
    consented_at = models.DateTimeField(null=True, blank=True)
    hides_from_boards = models.BooleanField(default=False)
    # An IANA name; blank follows the browser.
    time_zone = models.CharField(max_length=64, blank=True)
    # Of the pages; blank follows the browser.
    language = models.CharField(max_length=20, blank=True)

    @property
    def name(self) -> str:
        return shown_name(self.username)


class Attempts(models.Model):
    """The table of Django's database cache, in which all web processes count towards one limit."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)
