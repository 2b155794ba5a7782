"""What the records add up to. All of it can be rebuilt."""

from django.conf import settings
from django.db import models
from django.db.models import OuterRef, Q, QuerySet

from corpus.models.documents import Document, Markable
from corpus.models.projects import Project


class Consensus(models.Model):
    """A live markable's present label. A markable with no evidence has no row."""

    class Status(models.TextChoices):
        OPEN = "open"
        # Every active player has seen it, so its label stands for now.
        EXHAUSTED = "exhausted"
        # Past the policy's cap and still unsure: a curator's to decide.
        UNDECIDED = "undecided"
        COMPLETE = "complete"
        # Left to the machine by the `doubts` policy. No trusted person has judged it.
        MACHINE = "machine"

    # The statuses in which answers are confirmed and paid.
    SETTLED = (Status.COMPLETE, Status.EXHAUSTED)

    class Backing(models.TextChoices):
        PEOPLE = "people"
        MACHINE = "machine"
        BOTH = "both"
        CURATOR = "curator"

    markable = models.OneToOneField(
        Markable, models.CASCADE, primary_key=True, related_name="consensus"
    )
    document = models.ForeignKey(Document, models.CASCADE, related_name="consensuses")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Labels are over markable numbers.
    label = models.CharField(max_length=255)
    # The number of its chain's first markable; null if it is in no chain.
    entity = models.PositiveIntegerField(null=True)
    confidence = models.FloatField()
    distribution = models.JSONField()
    is_ambiguous = models.BooleanField(default=False)
    backing = models.CharField(max_length=10, choices=Backing)
    # Players' judgments, without those that were taken back or excluded.
    judgment_count = models.PositiveIntegerField()
    # In the random sample that people judge in full, to estimate the corpus's accuracy.
    is_audited = models.BooleanField(default=False)

    class Meta:
        # For the curator's queues.
        indexes = [
            models.Index(
                fields=["document", "confidence"],
                condition=Q(status="exhausted"),
                name="consensus_exhausted",
            ),
            models.Index(
                fields=["document"], condition=Q(status="undecided"), name="consensus_undecided"
            ),
            models.Index(
                fields=["document"], condition=Q(is_ambiguous=True), name="consensus_ambiguous"
            ),
        ]


class Prediction(models.Model):
    """One machine judge's probabilities for a document that it was not trained on."""

    RESOLVER = "resolver"
    # The judges together, as one voice. A document that only the resolver has judged has none.
    POOL = ""

    document = models.ForeignKey(
        Document,
        models.CASCADE,
        related_name="predictions",
        related_query_name="prediction",
        db_index=False,
    )
    judge = models.CharField(max_length=50, default=RESOLVER)
    # Which version of the judge it was.
    model = models.CharField(max_length=200)
    # {markable number: {label over markable numbers: probability}}, for those that it judged.
    distributions = models.JSONField()
    # False while the judge has more to say of this document.
    is_finished = models.BooleanField(default=True)
    # How many of the document's labels people had settled by then.
    settled_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "judge"], name="prediction_once")
        ]

    @classmethod
    def heard(cls, document: int | OuterRef) -> "QuerySet[Prediction]":
        """The one row that speaks for the machines on a document, if there is any."""
        voices = cls.objects.filter(document=document, judge__in=(cls.POOL, cls.RESOLVER))
        return voices.order_by("judge")[:1]


class JudgePool(models.Model):
    """How a project's machine judges are weighed. A project with only the resolver has none."""

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="judge_pool"
    )
    # As `anaphora.judges.pool.Pool` has them.
    panels = models.JSONField()
    weighed_at = models.DateTimeField()


class CrowdReliability(models.Model):
    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="crowd_reliability"
    )
    aggregator = models.CharField(max_length=10)
    parameters = models.JSONField()
    judgment_count = models.PositiveIntegerField()
    fitted_at = models.DateTimeField(auto_now=True)


class PlayerReliability(models.Model):
    project = models.ForeignKey(
        Project, models.CASCADE, related_name="player_reliabilities", db_index=False
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    aggregator = models.CharField(max_length=10)
    parameters = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "player"], name="player_reliability_once")
        ]


class Change(models.Model):
    """Tells the router that a document has changed.

    It is a row and not a flag, so that the router cannot clear a change made while it is at work.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="changes")
