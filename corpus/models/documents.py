import uuid

from django.db import models
from django.db.models import F, Q

from corpus.models.projects import Project


class Document(models.Model):
    class Role(models.TextChoices):
        WORK = "work"
        # Gold is split, so that feedback in training gives no check away.
        TRAINING = "training"
        CHECK = "check"

    class Split(models.TextChoices):
        TRAIN = "train"
        DEV = "dev"
        TEST = "test"

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=255)
    title = models.CharField(max_length=255)
    # Identifies the content, so that importing it again adds nothing.
    digest = models.CharField(max_length=64)
    # False while an import is still writing it; nothing else may see it until then.
    is_ready = models.BooleanField(default=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.WORK)
    # A lent story that its pack no longer has. It is kept for the answers on it.
    is_withdrawn = models.BooleanField(default=False)
    # Gold that began as the resolver's guess must never measure the resolver.
    gold_began_as_guess = models.BooleanField(default=False)
    # Nor must gold on a text that the bundled weights were trained on.
    in_training_data = models.BooleanField(default=False)
    language = models.CharField(max_length=20, default="en")
    genre = models.CharField(max_length=100, blank=True)
    licence = models.CharField(max_length=200, blank=True)
    priority = models.SmallIntegerField(default=0)
    split = models.CharField(max_length=5, choices=Split, default=Split.TRAIN)
    created_at = models.DateTimeField(auto_now_add=True)
    # Renewed whenever markables or gold change: processes cache a document's layout under it.
    revision = models.UUIDField(default=uuid.uuid4)
    token_count = models.PositiveIntegerField(default=0)

    # Derived, and written with the consensus.
    markable_count = models.PositiveIntegerField(default=0)
    complete_count = models.PositiveIntegerField(default=0)
    # Those of the complete count that are left to the machine.
    machine_count = models.PositiveIntegerField(default=0)
    non_singleton_count = models.PositiveIntegerField(default=0)
    judgment_count = models.PositiveIntegerField(default=0)
    completed_at = models.DateTimeField(null=True, blank=True)

    # The bulky columns come last, where SQLite need not read past them. Defer them in lists.
    text = models.TextField()
    tokens = models.JSONField(default=list)  # [start, end] pairs
    sentence_starts = models.JSONField(default=list)
    passages = models.JSONField(default=list)  # [start, end] pairs, fixed at import
    extras = models.JSONField(default=dict)
    turns = models.JSONField(default=list)  # [start, end, speaker] triples

    BULKY = ("text", "tokens", "sentence_starts", "passages", "extras", "turns")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="document_once")]
        indexes = [models.Index(fields=["project", "role"])]

    def __str__(self) -> str:
        return self.title

    @property
    def is_gold(self) -> bool:
        return self.role != self.Role.WORK

    @property
    def flatters_machines(self) -> bool:
        return self.is_gold and (self.gold_began_as_guess or self.in_training_data)


# `Document.flatters_machines`, for queries.
FLATTERS_MACHINES = ~models.Q(role=Document.Role.WORK) & (
    models.Q(gold_began_as_guess=True) | models.Q(in_training_data=True)
)


class Markable(models.Model):
    """One version of a noun phrase. Its span never changes: an edit retires it for another."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="markables", db_index=False)
    # Names it in labels, APIs and exports. Database ids would reveal which markables are gold.
    number = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    head_start = models.PositiveIntegerField(null=True)
    head_end = models.PositiveIntegerField(null=True)
    parts = models.JSONField(null=True, blank=True)  # [start, end] pairs, if discontinuous
    extras = models.JSONField(null=True, blank=True)
    is_doubtful = models.BooleanField(default=False)

    is_retired = models.BooleanField(default=False)
    # The number of the version that inherits this one's judgments and links, if any does.
    successor = models.PositiveIntegerField(null=True, blank=True)
    # False where only the links to it pass on, and the successor is asked about afresh.
    passes_on_judgments = models.BooleanField(default=True)

    # A label over markable numbers; blank where there is no gold.
    gold = models.CharField(max_length=255, blank=True)
    # The source's own chain, which is what a gold document exports.
    gold_entity = models.IntegerField(null=True, blank=True)
    explanation = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "number"], name="markable_number_once"),
            models.CheckConstraint(condition=Q(start__lte=F("end")), name="markable_runs_forward"),
        ]
        indexes = [
            models.Index(
                fields=["document"],
                condition=Q(is_doubtful=True, is_retired=False),
                name="markable_doubtful",
            )
        ]
