"""What only the desk needs: who may curate, what came in and went out, and the worker's figures."""

import uuid
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Document, Markable, Project, Ruling, Submission
from corpus.models.projects import new_invitation
from jobs.models import Job

USER = settings.AUTH_USER_MODEL


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(days=14)


def folder_of(project_id: int) -> Path:
    """Holds the project's waiting uploads and its releases."""
    return Path(settings.MEDIA_ROOT) / "projects" / str(project_id)


class Invitation(models.Model):
    """A link from the operator that makes one person a curator."""

    key = models.CharField(max_length=40, unique=True, default=new_invitation)
    note = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField(default=in_two_weeks)


class Application(models.Model):
    """A member's request to become a curator, until the operator answers it."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="application")
    message = models.TextField(max_length=2_000)
    created_at = models.DateTimeField(default=timezone.now)


class Quota(models.Model):
    """Limits the projects that a curator owns. Without a row, the defaults hold."""

    curator = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="quota")
    projects = models.PositiveIntegerField(default=10)
    tokens = models.PositiveIntegerField(default=5_000_000)
    releases = models.PositiveIntegerField(default=100)


class Ownership(models.Model):
    """Whose quota a project counts against. One made by command has no owner and no limit."""

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="ownership"
    )
    owner = models.ForeignKey(USER, models.CASCADE, related_name="ownerships")


class FormerCurator(models.Model):
    """A project that a dismissed curator had, and gets back if they are appointed again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    user = models.ForeignKey(USER, models.CASCADE, related_name="former_projects")


class Removal(models.Model):
    """Hides a project from the desk while a worker deletes it."""

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="removal"
    )


class Upload(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    key = models.UUIDField(default=uuid.uuid4)
    # The files wait in `folder` under their positions in this list, never under their names.
    names = models.JSONField()
    options = models.JSONField()
    # The latest reading of the files.
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    # That reading stores nothing.
    is_preview = models.BooleanField(default=False)
    # The files are kept for the curator, who has a preview to accept or a question to answer.
    is_held = models.BooleanField(default=False)
    # What all the files together were understood to hold, as lines of text.
    report = models.JSONField(default=list)

    @property
    def folder(self) -> Path:
        return folder_of(self.project_id) / "uploads" / self.key.hex


class FileOutcome(models.Model):
    """What came of one file of an upload, or of its archives."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="outcomes", db_index=False)
    position = models.PositiveIntegerField()
    name = models.TextField()
    error = models.TextField(blank=True)
    # Why it was passed over unread, if it was.
    skipped = models.TextField(blank=True, default="")
    documents = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    markables = models.PositiveIntegerField(default=0)
    # The fields of its `anaphora.formats.Account`, if it was read.
    account = models.JSONField(null=True, blank=True)
    # The `topic` and `candidates` of a question, if `error` is one.
    question = models.JSONField(null=True, blank=True)
    # The openings of its first documents, as `corpus.importing.samples` makes them.
    samples = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "position"], name="outcome_once")]


class Export(models.Model):
    """A download, with what its format could not hold. That is known only once it has ended."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="exports")
    format = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)
    documents = models.PositiveIntegerField(null=True)
    notes = models.JSONField(default=list)


class Release(models.Model):
    """A zip file that is written once. It has a number and a checksum when it is whole."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    formats = models.JSONField()
    notes = models.TextField(max_length=5_000, blank=True)
    # For the citation file, one a line.
    authors = models.TextField(max_length=2_000, blank=True, default="")
    with_predicatives = models.BooleanField(default=False)
    number = models.PositiveIntegerField(null=True)
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.PositiveBigIntegerField(null=True)
    card = models.TextField(blank=True)
    # Whether the zip holds players' comments or curators' notes, as the earliest releases may.
    holds_comments = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="release_once")]

    @property
    def path(self) -> Path:
        return folder_of(self.project_id) / "releases" / f"{self.pk}.zip"


class DeletedRelease(models.Model):
    """People may have cited it, so its number is never given again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="deleted_releases")
    number = models.PositiveIntegerField()


class OutrankedGold(models.Model):
    """The gold label that a ruling replaced. It is restored when no ruling stands."""

    ruling = models.OneToOneField(
        Ruling, models.CASCADE, primary_key=True, related_name="outranked"
    )
    label = models.CharField(max_length=255, blank=True)
    explanation = models.CharField(max_length=500, blank=True)


class Relink(models.Model):
    """A ruling that was made to keep a chain whole around another, and is undone with it."""

    ruling = models.OneToOneField(Ruling, models.CASCADE, primary_key=True, related_name="relink")
    cause = models.ForeignKey(Ruling, models.CASCADE, related_name="relinks")


class FormerExplanation(models.Model):
    """Written for a gold label that has since changed. The curator sees it, and players do not."""

    markable = models.OneToOneField(
        Markable, models.CASCADE, primary_key=True, related_name="former_explanation"
    )
    text = models.CharField(max_length=500)


class Dismissal(models.Model):
    """A flag that a curator has read and set aside."""

    flag = models.OneToOneField(
        Submission, models.CASCADE, primary_key=True, related_name="dismissal"
    )


class DocumentFigures(models.Model):
    """A document's share of the dashboard. Borrowed gold has a row for each borrower."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    # Sums up what the figures were computed from, so that they are redone only when that changes.
    stamp = models.CharField(max_length=64)
    figures = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "document"], name="figures_once")]


class ProjectFigures(models.Model):
    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="figures"
    )
    figures = models.JSONField()
    computed_at = models.DateTimeField(auto_now=True)


class PlayerFigures(models.Model):
    project = models.ForeignKey(
        Project, models.CASCADE, related_name="player_figures", db_index=False
    )
    player = models.ForeignKey(USER, models.CASCADE, related_name="+")
    judgments = models.PositiveIntegerField()
    # {kind of label: the chance that they give the right one}
    skills = models.JSONField()
    # A `curation.figures.play.Play`. Null until they have answered, and for those who never play.
    play = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "player"], name="player_figures_once")
        ]


class Contradiction(models.Model):
    """Gold that a unanimous crowd, or most of the strong players, answered otherwise."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="contradictions")
    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    against = models.PositiveIntegerField()
    players = models.PositiveIntegerField()
    is_unanimous = models.BooleanField()
