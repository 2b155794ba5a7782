"""Making gold: in the gold editor, or by promoting a finished document."""

import hashlib
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from anaphora.labels import Entities, Label, close_chains, meaning
from corpus.changes import change_documents
from corpus.gold import next_gold_role
from corpus.layout import Layout, layout_of
from corpus.models import Consensus, Document, Prediction
from corpus.predictions import resolver_guess
from curation.access import Refused
from curation.gold.explanations import set_aside
from curation.models import Contradiction, OutrankedGold
from curation.review.labelling import Labelling, load_labelling
from curation.review.rulings import standing_rulings, undo_rulings
from curation.texts.documents import lock_document, update_markables
from games.cases.excerpts import excerpt
from games.kinds.group.answers import passage_labels
from games.packs.exercises import passage_answer
from games.play.state import direction_of

# The editor holds a whole document. Longer gold is corrected in the review, a ruling at a time.
MOST_MARKABLES = 2_000


def fits_editor(document: Document) -> bool:
    return 0 < document.markable_count <= MOST_MARKABLES


def basis_of(document: Document) -> str:
    """A digest of the gold and the rulings, by which a stale draft is recognised."""
    layout = layout_of(document)
    gold = [
        (number, layout.write(markable.label))
        for number, markable in zip(layout.numbers, layout.document.markables, strict=True)
        if markable.label
    ]
    rulings = document.rulings.filter(undone_at=None).order_by("pk").values_list("pk", flat=True)
    return hashlib.sha256(repr((gold, list(rulings))).encode()).hexdigest()


def gold_draft(document: Document, blank: bool = False) -> dict[str, Any]:
    """Where the editor starts: the gold, or else the players' labels over the resolver's."""
    if not fits_editor(document):
        message = _("The editor takes from 1 to %(most)s markables. Paste an excerpt instead.")
        raise Refused(message % {"most": f"{MOST_MARKABLES:,}"})
    # Read the basis before the labels, so that a ruling made in between marks the draft as stale.
    basis = basis_of(document)
    layout, labels, *_rest = load_labelling(document)
    guess = None if blank or document.is_gold else resolver_guess(document)
    start = (
        {}
        if blank
        else {
            number: known
            for number, label in zip(layout.numbers, labels, strict=True)
            if (known := label.renumbered(layout.numbers) if label else (guess or {}).get(number))
        }
    )
    return {
        "revision": document.revision,
        "basis": basis,
        "is_gold": document.is_gold,
        "began_as_guess": guess is not None,
        "language": document.language,
        "direction": direction_of(layout.document.text),
        "excerpt": excerpt(layout, 0, len(layout.document.text)),
        **passage_answer(start),
    }


@transaction.atomic
def save_gold(
    document: Document,
    answer: dict[str, Any],
    curator: User,
    revision: UUID | None = None,
    began_as_guess: bool | None = None,
) -> None:
    """`answer` is shaped like a player's for a passage, and covers the whole document."""
    document = lock_document(document)
    if revision not in (None, document.revision):
        raise Refused(_("The document has changed since you opened it. Reload the page."))
    labelling = load_labelling(document)
    layout = labelling.layout
    labels = passage_labels(answer, layout.numbers, ())
    if began_as_guess is None:
        began_as_guess = not document.is_gold and _has_prediction(document)
    by_index = [labels[number].renumbered(layout.indices) for number in layout.numbers]
    _make_gold(document, layout, _with_rulings(labelling, by_index, curator), began_as_guess)


@transaction.atomic
def promote(document: Document) -> None:
    document = lock_document(document)
    if document.is_gold or not document.completed_at:
        raise Refused(_("Only a document that the players have finished can be promoted."))
    labelling = load_labelling(document)
    statuses = list(map(labelling.status_at, range(len(labelling.labels))))
    if unseen := statuses.count(Consensus.Status.MACHINE):
        message = ngettext(
            "No person has confirmed %(n)s of its labels. Rule on it first.",
            "No person has confirmed %(n)s of its labels. Rule on them first.",
            unseen,
        )
        raise Refused(message % {"n": unseen})
    if split := sum(status not in ("complete", "ruled") for status in statuses):
        message = ngettext(
            "Players would be checked on %(n)s markable that is ambiguous. Rule on it first.",
            "Players would be checked on %(n)s markables that are ambiguous. Rule on them first.",
            split,
        )
        raise Refused(message % {"n": split})
    # The resolver had a say in these labels, so they must not measure it.
    _make_gold(document, labelling.layout, labelling.labels, _has_prediction(document))


@transaction.atomic
def set_gold_role(document: Document, role: str) -> None:
    if role == document.role:
        return
    if not document.is_gold or role == Document.Role.WORK:
        raise Refused(_("Only gold can move between training and checks."))
    change_documents([document.pk], role=role)


@transaction.atomic
def return_to_play(document: Document) -> None:
    """Drops the gold labels. Rulings stay, and so does what players said of it."""
    document = lock_document(document)
    if not document.is_gold:
        raise Refused(_("This document is not gold."))
    layout = layout_of(document)
    set_aside(layout, range(len(layout.numbers)))
    OutrankedGold.objects.filter(ruling__document=document).delete()
    document.markables.update(gold="", gold_entity=None, explanation="")
    change_documents(
        [document.pk],
        role=Document.Role.WORK,
        gold_began_as_guess=False,
        completed_at=None,
        complete_count=0,
        machine_count=0,
    )
    Contradiction.objects.filter(document=document).delete()


def _has_prediction(document: Document) -> bool:
    return Prediction.heard(document.pk).exists()


def _make_gold(
    document: Document,
    layout: Layout,
    labels: Sequence[Label | None],
    began_as_guess: bool,
) -> None:
    agree, changes, overturned = Entities(labels).agree, {}, []
    for index, (markable, label) in enumerate(zip(layout.document.markables, labels, strict=True)):
        if label and label != markable.label:
            changes[layout.numbers[index]] = {"gold": layout.write(label)}
            if markable.label and not agree(markable.label, label):
                changes[layout.numbers[index]]["explanation"] = ""
                overturned.append(index)
    set_aside(layout, overturned)
    update_markables(document, changes)
    if overturned:
        # Forget the imported chains, or exports would use them instead of the new labels.
        document.markables.update(gold_entity=None)
    change_documents(
        [document.pk],
        role=document.role if document.is_gold else next_gold_role(document.project),
        gold_began_as_guess=began_as_guess or document.gold_began_as_guess,
    )
    document.consensuses.all().delete()
    Contradiction.objects.filter(document=document).delete()


def _with_rulings(labelling: Labelling, labels: list[Label], curator: User) -> list[Label]:
    """Keep each ruling that the labels agree with, with its own antecedent. Undo the others."""
    chains, labels, overruled = close_chains(labels), list(labels), set()
    for index in labelling.ruled:
        ruled, label = labelling.labels[index], labels[index]
        is_alike = ruled is not None and len(ruled.antecedents) == len(label.antecedents)
        if ruled and is_alike and meaning(ruled, chains) == meaning(label, chains):
            labels[index] = ruled
        else:
            overruled.add(index)
    undo_rulings(standing_rulings(labelling.layout, overruled), curator)
    return labels
