from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from corpus.models import Document, Project
from games.models.queue import Question
from games.models.tasks import Task, TasksField


class Standing(models.Model):
    """A player's progress in one project. Locking this row serialises that player's requests."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="standings", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings")
    created_at = models.DateTimeField(default=timezone.now)
    in_training = models.BooleanField(default=True)
    # When they first graduated, and when they passed the passage game's screening.
    graduated_at = models.DateTimeField(null=True)
    screened_at = models.DateTimeField(null=True)
    # How many more cases of finished work they are to be dealt as a newcomer.
    samples_left = models.PositiveSmallIntegerField(default=2)
    # They are dealt nothing until then. Set when their answers are set aside twice in a short time.
    rests_until = models.DateTimeField(null=True)
    # When they were last dealt real work.
    last_active_at = models.DateTimeField(null=True)
    # The id of the document that they are working through, checks and detours aside.
    story = models.BigIntegerField(null=True)
    # The id of a bookmark that they have solved, until they have been shown its ending.
    ending = models.UUIDField(null=True)
    # The latest training answers, as [kind, was right] pairs.
    training_results = models.JSONField(default=list)
    # The latest hidden checks, kept by games.trust.rating.
    check_results = models.JSONField(default=dict)
    rating = models.FloatField(null=True)
    cases_until_check = models.SmallIntegerField(default=0)
    # The id of the last submission that a passed check vouches for.
    vouched_through = models.BigIntegerField(default=0)
    # For the resolver's latest mistakes in their checks: "1" where they made the same, else "0".
    copied_mistakes = models.CharField(max_length=50, blank=True, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "player"], name="standing_once")]
        indexes = [models.Index(fields=["project", "last_active_at"])]


class Case(models.Model):
    """A short run of tasks from one document, dealt to one player."""

    class Purpose(models.TextChoices):
        WORK = "work"
        TRAINING = "training"
        CHECK = "check"
        # Never the player's open case. It leases no questions, and is played on its own page.
        DAILY = "daily"
        # A class's round. It is like a daily case, but gives neither feedback nor points.
        ROUND = "round"

    id = models.UUIDField(primary_key=True)
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="cases", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, related_name="cases")
    purpose = models.CharField(max_length=10, choices=Purpose)
    # For a daily case, the player's own date.
    day = models.DateField(null=True)
    tasks: "models.Field[list[Task], list[Task]]" = TasksField()
    # What the player asked for, which the next case follows too.
    wishes = models.JSONField(default=dict)
    # If it is a chapter of a story that they follow, the fields of a `Chapter`.
    chapter = models.JSONField(null=True)
    window_start = models.PositiveIntegerField()
    window_end = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    # Null once the case is closed. A late answer to a closed case is still kept.
    expires_at = models.DateTimeField(null=True)
    # When a worker must next process a closed case: at once to grade it, and later to pay for it.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["standing"], condition=Q(expires_at__isnull=False), name="one_open_case"
            )
        ]
        indexes = [
            models.Index(fields=["standing", "created_at"]),
            models.Index(fields=["expires_at", "created_at"]),
        ]

    @property
    def is_daily(self) -> bool:
        return self.purpose == self.Purpose.DAILY

    @property
    def is_round(self) -> bool:
        return self.purpose == self.Purpose.ROUND

    @property
    def has_own_page(self) -> bool:
        return self.is_daily or self.is_round

    @property
    def gives_feedback(self) -> bool:
        return self.purpose in (self.Purpose.TRAINING, self.Purpose.DAILY)

    @property
    def is_practice(self) -> bool:
        """If so, its answers are stored as training and do not count."""
        return self.gives_feedback or self.is_round

    @property
    def unanswered(self) -> list[Task]:
        return [task for task in self.tasks if not task.is_answered]


class Lease(models.Model):
    """Reserves one answer to a question, from dealing until the router has counted that answer.

    A question is full when it has as many leases as it needs answers, so no separate counter can
    drift. An answered lease also tells the router that there is a new answer.
    """

    # The task's id.
    id = models.UUIDField(primary_key=True)
    case = models.ForeignKey(Case, models.CASCADE, related_name="leases")
    # No constraint: the router drops a question without waiting for its leases.
    question = models.ForeignKey(
        Question, models.DO_NOTHING, null=True, db_constraint=False, related_name="leases"
    )
    document = models.ForeignKey(Document, models.CASCADE, related_name="leases", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    # As in the question.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    is_answered = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["document", "player"])]
