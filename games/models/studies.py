"""Screening for the group game, and the paid studies that lead through it."""

import secrets
from decimal import Decimal

from django.conf import settings
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corpus.models import Project
from corpus.models.projects import between
from games.models.play import Standing

PLATFORM_ID = RegexValidator(r"\A[A-Za-z0-9][A-Za-z0-9_-]*\Z", _("Use only letters and digits."))


def new_key() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return secrets.token_hex(5).upper()


def money() -> models.DecimalField:
    return models.DecimalField(
        max_digits=7, decimal_places=2, validators=[MinValueValidator(Decimal(0))]
    )


class Screening(models.Model):
    """One try at a screening passage."""

    standing = models.ForeignKey(
        Standing, models.CASCADE, related_name="screenings", db_index=False
    )
    # The player's tries are counted from 0, so that a repeated request counts once.
    attempt = models.PositiveIntegerField()
    score = models.FloatField()
    is_passed = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["standing", "attempt"], name="screening_once")
        ]


class Study(models.Model):
    class Platform(models.TextChoices):
        PROLIFIC = "prolific", "Prolific"
        MTURK = "mturk", "Mechanical Turk"

    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    # Its link, which cannot be guessed, since it admits to a private project too.
    key = models.CharField(max_length=40, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=200)
    platform = models.CharField(max_length=10, choices=Platform, default=Platform.PROLIFIC)
    consent = models.TextField(max_length=20_000)
    passages = models.PositiveSmallIntegerField(default=5, validators=between(1, 200))
    screening_tries = models.PositiveSmallIntegerField(default=2, validators=between(1, 10))
    places = models.PositiveIntegerField(default=50, validators=between(1, 10_000))
    is_open = models.BooleanField(default=True)
    # In the currency of the curator's account on the platform.
    reward = money()
    screened_out_reward = money()
    hourly_rate = money()
    # Prolific's, copied from its study form.
    completion_code = models.CharField(max_length=40, blank=True, validators=[PLATFORM_ID])
    screened_out_code = models.CharField(max_length=40, blank=True, validators=[PLATFORM_ID])
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Enrolment(models.Model):
    """A worker who agreed to a study. This is the only table that holds a worker's id."""

    class Outcome(models.TextChoices):
        UNFINISHED = "unfinished", _("Unfinished")
        COMPLETED = "completed", _("Completed")
        OUT_OF_WORK = "out_of_work", _("Ran out of passages")
        SCREENED_OUT = "screened_out", _("Failed the screening")

    study = models.ForeignKey(Study, models.CASCADE, related_name="enrolments", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="enrolments")
    # Null once the worker has deleted their account.
    worker_id = models.CharField(max_length=255, null=True)  # noqa: DJ001
    # Prolific's SESSION_ID, or Mechanical Turk's assignmentId.
    submission_id = models.CharField(max_length=255, blank=True)
    # What the worker carries back to Mechanical Turk.
    code = models.CharField(max_length=10, default=new_code)
    consented_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(default=timezone.now)
    active_seconds = models.FloatField(default=0)
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.UNFINISHED)
    # When the outcome was settled, and when the worker was then shown the way back.
    ended_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    feedback = models.TextField(max_length=5_000, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "worker_id"], name="enrolment_once")
        ]
