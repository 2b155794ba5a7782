"""A project's use of the operator's language model. Money is in millionths of the currency."""

from django.db import models

from corpus.models.documents import Document
from corpus.models.projects import Project


class ModelUse(models.Model):
    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="model_use"
    )
    is_on = models.BooleanField(default=False)
    # For the curator, if it switched itself off.
    stopped_because = models.TextField(default="")
    # A digest of the address and the model that a curator agreed to send the texts to.
    terms = models.CharField(max_length=64)
    doubts_only = models.BooleanField(default=True)
    # The gold that it is shown, and so is never asked about.
    examples = models.ManyToManyField(Document, related_name="+")
    # Documents that it finished before this are looked through again for what it left out.
    revisit_before = models.DateTimeField(null=True)
    cap = models.BigIntegerField(default=0)
    spent = models.BigIntegerField(default=0)


class SiteSpending(models.Model):
    """One row. It is not a sum over projects, since deleting one must give no money back."""

    spent = models.BigIntegerField(default=0)


class ModelReply(models.Model):
    """What was read from one reply, so that no prompt is paid for twice.

    The reply's own text is never kept, since a server may put anything in it.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="+", db_index=False)
    # Of the model and the prompt.
    digest = models.CharField(max_length=64)
    # {number in the prompt: label over those numbers}. Empty for a bad reply.
    answers = models.JSONField()
    is_bad = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "digest"], name="reply_once")]
