"""The markables that wait for a curator."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import CharField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest, Least, Substr
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from anaphora.quoting import BLANK
from corpus.models import (
    Consensus,
    Dispute,
    Document,
    Edit,
    Fix,
    Game,
    Markable,
    Project,
    Ruling,
    Submission,
)
from corpus.trust import is_doubted, is_set_aside
from curation.access import documents_of
from curation.models import Dismissal

Row = dict[str, Any]
CONTEXT = 70
LONGEST_PHRASE = 200
_ABOUT_THE_SPAN = (Submission.Flag.SPAN, Submission.Flag.MISSING)


class Queue(NamedTuple):
    title: Promise
    about: Promise
    # Each row has a `document` and a markable's `number`.
    rows: Callable[[Project], QuerySet[Any, Any]]


def _passes(documents: QuerySet[Document]) -> QuerySet[Submission]:
    """Skips and flags, except those of doubted players and those that are set aside."""
    given = Submission.objects.filter(~is_doubted(), ~is_set_aside(), take_back=None)
    # Written exactly like the partial index's condition, so that the database uses the index.
    return given.filter(document__in=documents).exclude(outcome=Submission.Outcome.ANSWERED)


def open_flags(project: Project) -> QuerySet[Submission]:
    """An edit closes a flag about a span, a ruling closes any other, and dismissal closes both."""
    same = {"document": OuterRef("document"), "markable__number": OuterRef("markable_number")}
    later = {**same, "created_at__gte": OuterRef("created_at")}
    retired = Markable.objects.filter(
        document=OuterRef("document"), number=OuterRef("markable_number"), is_retired=True
    )
    about_span = Q(flag__in=_ABOUT_THE_SPAN)
    return (
        _passes(documents_of(project))
        .filter(~Exists(retired), outcome=Submission.Outcome.FLAGGED, dismissal=None)
        .exclude(about_span & Exists(Edit.objects.filter(**later, fix=Fix.KEEP)))
        .exclude(~about_span & Exists(Ruling.objects.filter(**later, undone_at=None)))
    )


def dismiss_flag(flag: Submission) -> None:
    Dismissal.objects.get_or_create(flag=flag)


def _unsettled(project: Project, condition: Q) -> QuerySet[Any, Any]:
    ruled = Ruling.objects.filter(markable=OuterRef("markable"), undone_at=None)
    work = documents_of(project).filter(role=Document.Role.WORK)
    return (
        Consensus.objects.filter(condition, ~Exists(ruled), document__in=work)
        .order_by("confidence", "markable")
        .values("document", "confidence", "judgment_count", number=F("markable__number"))
    )


def _flagged(project: Project) -> QuerySet[Any, Any]:
    return (
        open_flags(project)
        .order_by("document", "pk")
        .values("document", "flag", "comment", number=F("markable_number"), flag_id=F("pk"))
    )


def _skipped(project: Project) -> QuerySet[Any, Any]:
    """Skipped markables may have no consensus, so the other queues would miss them."""
    live = Markable.objects.filter(
        document=OuterRef("document"), number=OuterRef("markable_number"), is_retired=False
    )
    is_answered = Q(consensus__judgment_count__gt=0) | Q(
        consensus__status__in=(Consensus.Status.COMPLETE, Consensus.Status.MACHINE)
    )
    work = documents_of(project).filter(role=Document.Role.WORK)
    return (
        _passes(work)
        .filter(outcome=Submission.Outcome.SKIPPED)
        .exclude(game=Game.FIX)
        .filter(Exists(live.exclude(is_answered)))
        .order_by("document", "markable_number")
        .values("document", number=F("markable_number"))
        .distinct()
    )


def _doubtful(project: Project) -> QuerySet[Any, Any]:
    kept = Edit.objects.filter(markable=OuterRef("pk"), fix=Fix.KEEP)
    doubtful = Markable.objects.filter(is_doubtful=True, is_retired=False)
    return (
        doubtful.filter(~Exists(kept), document__in=documents_of(project))
        .order_by("document", "pk")
        .values("document", "number")
    )


def _disputed(project: Project) -> QuerySet[Any, Any]:
    work = documents_of(project).filter(role=Document.Role.WORK)
    return (
        Dispute.objects.filter(document__in=work, markable__is_retired=False)
        .order_by("document", "markable__start", "-markable__end", "pk")
        .values("document", "about_span", "about_link", number=F("markable__number"))
    )


def _contradicted(project: Project) -> QuerySet[Any, Any]:
    return (
        project.contradictions.filter(document__is_ready=True)
        .order_by("-is_unanimous", "-against", "document", "number")
        .values("document", "number", "against", "players", "is_unanimous")
    )


QUEUES = {
    "disputed": Queue(
        _("Disputed"),
        _("Annotators’ files disagree on these. Open one to adjudicate its document."),
        _disputed,
    ),
    "undecided": Queue(
        _("Undecided"),
        _("Players have been asked as often as the policy allows, and the label is still unsure."),
        lambda project: _unsettled(project, Q(status=Consensus.Status.UNDECIDED)),
    ),
    "exhausted": Queue(
        _("Out of players"),
        _("More answers are wanted, but every active player has seen these. Least sure first."),
        lambda project: _unsettled(project, Q(status=Consensus.Status.EXHAUSTED)),
    ),
    "ambiguous": Queue(
        _("Ambiguous"),
        _("Many players have answered, and stay split. Left alone, these export as ambiguous."),
        lambda project: _unsettled(project, Q(is_ambiguous=True)),
    ),
    "flagged": Queue(_("Flagged"), _("Players have reported a problem with these."), _flagged),
    "skipped": Queue(
        _("Skipped"), _("Players have skipped these, and nobody has answered them."), _skipped
    ),
    "doubtful": Queue(
        _("Doubtful spans"),
        _("The detector was unsure that these are markables. The fix game asks players too."),
        _doubtful,
    ),
    "contradicted": Queue(
        _("Contradicted gold"),
        _("A unanimous crowd, or most of your strong players, answered otherwise than the gold."),
        _contradicted,
    ),
}


def queue_sizes(project: Project) -> dict[str, int]:
    return {name: queue.rows(project).count() for name, queue in QUEUES.items()}


def in_context(rows: Iterable[Row]) -> list[Row]:
    """Adds the document's title and the words around each markable, without loading any text."""
    rows = list(rows)
    wanted = {(row["document"], row["number"]) for row in rows}
    documents = {document for document, _number in wanted}
    near = Markable.objects.filter(document__in=documents, number__in={n for _d, n in wanted})
    ids = [pk for pk, *key in near.values_list("pk", "document", "number") if tuple(key) in wanted]

    def cut(start: Any, length: Any) -> Substr:
        return Substr("document__text", start + 1, length, output_field=CharField())

    places = Markable.objects.filter(pk__in=ids).values(
        "document",
        "number",
        before=cut(Greatest(F("start") - CONTEXT, 0), Least("start", CONTEXT)),
        text=cut(F("start"), Least(F("end") - F("start"), LONGEST_PHRASE)),
        after=cut(F("end"), CONTEXT),
    )
    found = {(place["document"], place["number"]): whole_words({**place}) for place in places}
    titles = dict(Document.objects.filter(pk__in=documents).values_list("pk", "title"))
    blank = {"before": "", "text": "", "after": ""}
    return [
        row
        | found.get((row["document"], row["number"]), blank)
        | {"title": titles[row["document"]]}
        for row in rows
    ]


def whole_words(place: Row) -> Row:
    """Drops the word that a cut went through, in scripts that have spaces."""
    before, after = place["before"], place["after"]
    if len(before) == CONTEXT:
        before = "… " + re.sub(r"^\S{0,20}\s", "", before)
    if len(after) == CONTEXT:
        after = re.sub(r"\s\S{0,20}$", "", after) + " …"
    return place | {"before": before, "text": place["text"] or BLANK, "after": after}
