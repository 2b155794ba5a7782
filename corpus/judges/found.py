"""Mentions that only a machine judge has found.

Each is stored as a retired markable, so that it changes nothing, and the judge's labels can name
it. It is doubtful while it waits for the fix game. If players add its span, it is succeeded by the
new markable like any other that was put back, and the judge's labels apply to that.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from anaphora.labels import parse_label
from corpus.changes import BATCH, Changed, record_change
from corpus.layout import Layout
from corpus.models import Edit, Judgment, Markable, Prediction


def _waiting(document_ids: list[int]) -> QuerySet[Markable]:
    return Markable.objects.filter(
        ~Exists(Edit.objects.filter(markable=OuterRef("pk"))),
        document__in=document_ids,
        is_retired=True,
        is_doubtful=True,
        successor=None,
    )


def found_mentions(layout: Layout) -> list[int]:
    """The numbers of those that wait. A document with no retired markable costs no query."""
    if len(layout.versions) == len(layout.indices):
        return []
    return list(_waiting([layout.document_id]).order_by("number").values_list("number", flat=True))


@transaction.atomic
def dismiss(document_id: int, number: int) -> None:
    """It stays on record, so that importing the judge's file again does not bring it back."""
    Markable.objects.filter(document=document_id, number=number).update(is_doubtful=False)
    record_change(Changed.RULINGS, [document_id])


@transaction.atomic
def withdraw_unclaimed(document_ids: list[int]) -> None:
    """Delete those that no judge speaks of any longer."""
    judged = Exists(Judgment.objects.filter(markable=OuterRef("pk")))
    rows = _waiting(document_ids).exclude(judged).values_list("document", "number", "pk")
    waiting = {(document_id, number): pk for document_id, number, pk in rows}
    predictions = Prediction.objects.filter(document__in={key[0] for key in waiting})
    for document_id, distributions in predictions.values_list("document", "distributions"):
        for number, labels in distributions.items():
            for named in (int(number), *(a for x in labels for a in parse_label(x).antecedents)):
                waiting.pop((document_id, named), None)
    unclaimed = list(waiting.values())
    for first in range(0, len(unclaimed), BATCH):
        Markable.objects.filter(pk__in=unclaimed[first : first + BATCH]).delete()
    record_change(Changed.MARKABLES, {document_id for document_id, _ in waiting})
