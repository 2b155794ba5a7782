from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from classes import codes, nicknames
from corpus.models import Document, Project


def teachable_projects(teacher: User) -> QuerySet[Project]:
    """A class lets its pupils into its project, so a private one takes a curator."""
    curated = Project.objects.curated_by(teacher).values("pk")
    return Project.objects.visible_to(teacher).filter(Q(is_public=True) | Q(pk__in=curated))


class Classroom(models.Model):
    name = models.CharField(max_length=60)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classrooms")
    # They do all that the teacher does, except delete the class and choose its co-teachers.
    co_teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_classrooms")
    project = models.ForeignKey(Project, models.CASCADE, related_name="classrooms")
    code = models.CharField(max_length=codes.CODE_LENGTH, unique=True, default=codes.new_code)
    # Newcomers wait until the teacher lets them in.
    asks_teacher = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def shown_code(self) -> str:
        return codes.as_shown(self.code)

    @property
    def admitted(self) -> QuerySet["Pupil"]:
        return self.pupils.filter(state=Pupil.State.ADMITTED)

    def is_open(self) -> bool:
        """False once the teacher is banned, or may no longer bring people to the project."""
        projects = teachable_projects(self.teacher)
        return self.teacher.is_active and projects.filter(pk=self.project_id).exists()

    def running_round(self) -> "Round | None":
        return self.rounds.filter(ends_at__gt=timezone.now()).first()


class Pupil(models.Model):
    """A player's place in a class."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ADMITTED = "admitted"
        # The row stays, so that neither the account nor the nickname can come back unasked.
        REMOVED = "removed"

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="pupils", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="pupils")
    nickname = models.CharField(max_length=nicknames.LONGEST)
    folded_nickname = models.TextField()
    state = models.CharField(max_length=10, choices=State)
    # With the nickname, it signs them in again. The teacher can read it, so it is blank unless
    # the account was made by joining this class.
    key = models.CharField(max_length=codes.KEY_LENGTH, blank=True)
    # They are a member of the private project only through this class.
    was_let_into_project = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    # The id of their last ledger line before joining.
    after_entry = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["classroom", "player"], name="pupil_once"),
            models.UniqueConstraint(fields=["classroom", "folded_nickname"], name="nickname_once"),
        ]

    @property
    def shown_key(self) -> str:
        """Blank once the account has a password, or opens more than this class and its project."""
        player = self.player
        if not (self.key and player.kind == User.Kind.GUEST and player.is_active):
            return ""
        projects = player.joined_projects.exclude(pk=self.classroom.project_id)
        goes_further = projects.exists() or player.pupils.exclude(pk=self.pk).exists()
        return "" if goes_further else codes.as_shown(self.key)


class Round(models.Model):
    """The same clues for the whole class, against the clock."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    # The scores outlive the story.
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")
    # Markable numbers, in reading order.
    clues = models.JSONField()
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # Its seats' scores are final.
    is_scored = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "number"], name="round_once")]

    @property
    def seconds_left(self) -> float:
        return max(0, (self.ends_at - timezone.now()) / timedelta(seconds=1))


class Seat(models.Model):
    """A pupil's part in a round, from the moment that they open it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="seats")
    # No foreign key: a case is deleted after a month, but its answers' keys go on naming it.
    case_id = models.UUIDField()
    # Written when the round is over.
    answered = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "pupil"], name="seat_once")]
