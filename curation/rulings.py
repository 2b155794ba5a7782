"""A curator's word on a markable. It wins, is kept, and can be undone."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from anaphora.labels import Kind, Label
from corpus.changes import mark_changed, mark_revised
from corpus.layout import Layout, layout_of
from corpus.models import Document, Edit, Markable, Project, Ruling
from curation.access import Refused
from curation.models import Contradiction, OutrankedGold


def rulings_of(project: Project) -> QuerySet[Ruling]:
    rulings = Ruling.objects.filter(document__project=project, document__is_ready=True)
    return rulings.select_related("markable", "curator", "undone_by").order_by("-pk")


def edits_of(project: Project) -> QuerySet[Edit]:
    edits = Edit.objects.filter(document__project=project, document__is_ready=True)
    return edits.select_related("markable", "result", "curator").order_by("-pk")


def lock_document(document: Document) -> Document:
    """Keeps edits and other curators out until the transaction ends."""
    return Document.objects.select_for_update().defer(*Document.BULKY).get(pk=document.pk)


@transaction.atomic
def rule(document: Document, number: int, label: Label, curator: User, note: str = "") -> Ruling:
    """On gold it also changes what players are taught and checked against."""
    document = lock_document(document)
    layout = layout_of(document)
    if not all(map(layout.is_live, (number, *label.antecedents))):
        raise Refused(_("That phrase has been changed in the meantime."))
    index = layout.indices[number]
    ends = [layout.indices[antecedent] for antecedent in label.antecedents]
    if index in ends or (label.kind is Kind.DO and max(ends) > index):
        raise Refused(_("An antecedent must come before the phrase that points at it."))
    markable = document.markables.get(number=number)
    earlier = OutrankedGold.objects.filter(ruling__in=_standing(layout, index)).first()
    ruling = Ruling.objects.create(
        document=document, markable=markable, label=str(label), curator=curator, note=note
    )
    if not document.is_gold:
        mark_changed([document.pk])
        return ruling
    gold = earlier or OutrankedGold(label=markable.gold, explanation=markable.explanation)
    OutrankedGold.objects.create(ruling=ruling, label=gold.label, explanation=gold.explanation)
    _write_gold(layout, index, ruling.label, gold)
    Contradiction.objects.filter(document=document, number=number).delete()
    return ruling


@transaction.atomic
def undo_ruling(ruling: Ruling, curator: User) -> Ruling:
    """The ruling before it stands again or, if there is none, the crowd's label or the gold."""
    document = lock_document(Document(pk=ruling.document_id))
    if undo_rulings(Ruling.objects.filter(pk=ruling.pk), curator):
        layout = layout_of(document)
        index = layout.indices.get(ruling.markable.number)
        gold = OutrankedGold.objects.filter(ruling=ruling).first()
        if gold and index is not None:
            latest = _standing(layout, index).last()
            _write_gold(layout, index, (latest or gold).label, gold)
        mark_changed([document.pk])
    ruling.refresh_from_db()
    return ruling


def undo_rulings(rulings: QuerySet[Ruling], curator: User) -> int:
    return rulings.filter(undone_at=None).update(undone_by=curator, undone_at=timezone.now())


def versions_at(layout: Layout, index: int) -> list[int]:
    """The numbers that the markable has gone by."""
    return [number for number, at in layout.indices.items() if at == index]


def _standing(layout: Layout, index: int) -> QuerySet[Ruling]:
    rulings = Ruling.objects.filter(document=layout.document_id, undone_at=None).order_by("pk")
    return rulings.filter(markable__number__in=versions_at(layout, index))


def _write_gold(layout: Layout, index: int, label: str, gold: OutrankedGold) -> None:
    """An explanation goes with the label that it explains."""
    explanation = gold.explanation if label == gold.label else ""
    Markable.objects.filter(pk=layout.id_at(index)).update(gold=label, explanation=explanation)
    mark_revised(layout.document_id)
