"""How a player's latest answers have fared against the consensus.

Hidden checks have no consensus, so they look like answers that are still waiting for one.
"""

from collections import Counter
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from anaphora.evidence import Act
from anaphora.labels import Kind, Label, parse_label
from anaphora.naming import best_name
from anaphora.quoting import BLANK
from corpus.layout import Layout, current_layout
from corpus.models import Consensus, Judgment
from games.career.confirmations import worths
from games.kinds.answers import phrase
from games.models import Career
from games.rewards import points
from scoring import ledger
from scoring.models import Entry

LATEST_JUDGMENTS = 500
# A player may never dismiss their news, and the front page must not read their whole ledger.
LATEST_LEDGER_LINES = 2_000
EXAMPLES = 3
CONTEXT = 55


class Fate(NamedTuple):
    judgment_id: int
    document_id: int
    number: int
    own: str
    agreed: str
    is_confirmed: bool


class Example(NamedTuple):
    title: str
    before: str
    words: str
    after: str
    own: str
    agreed: str


class News(NamedTuple):
    confirmed: int
    points: int
    confirmations: list[Example]
    differences: list[Example]
    difference_count: int


def fates(player: User) -> list[Fate]:
    """Their labels that others have since confirmed or overruled, latest first."""
    latest = player.submissions.order_by("-pk").values("pk")[:LATEST_JUDGMENTS]
    rows = list(
        Judgment.objects.filter(
            submission__in=latest,
            submission__take_back=None,
            act__in=[Act.ANNOTATE, Act.CORRECT, Act.GROUP],
            markable__consensus__status__in=Consensus.SETTLED,
        )
        .exclude(markable__consensus__backing=Consensus.Backing.MACHINE)
        .order_by("-pk")
        .values_list(
            "pk", "markable__document", "markable__number", "label", "markable__consensus__label"
        )[:LATEST_JUDGMENTS]
    )
    paid = ledger.paid_for(points.CONFIRMED, [row[0] for row in rows])
    found = [Fate(*row, row[0] in paid and paid[row[0]].points > 0) for row in rows]
    unpaid = [fate for fate in found if not fate.is_confirmed and fate.own != fate.agreed]
    overruled = {fate.judgment_id for fate in _differing_by_entity(unpaid)}
    return [fate for fate in found if fate.is_confirmed or fate.judgment_id in overruled]


def _differing_by_entity(unpaid: list[Fate]) -> list[Fate]:
    """Reads only the antecedents' rows, since their documents may be many and long."""
    named = {
        (fate.document_id, number)
        for fate in unpaid
        for label in (fate.own, fate.agreed)
        for number in parse_label(label).antecedents
    }
    entities = _entities_reached(named)

    def sense(fate: Fate, written: str) -> tuple[Kind, set[int]]:
        label = parse_label(written)
        return label.kind, {entities.get((fate.document_id, n), n) for n in label.antecedents}

    return [fate for fate in unpaid if sense(fate, fate.own) != sense(fate, fate.agreed)]


def _entities_reached(named: set[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """For each document and markable number. A description leads on to its subject's entity."""
    rows = _agreed(named)
    subjects = {
        (document, number): (document, label.antecedents[0])
        for (document, number), (label, _entity) in rows.items()
        if label.kind is Kind.PR and label.antecedents
    }
    rows |= _agreed(set(subjects.values()))
    found = {key: rows.get(subjects.get(key, key)) for key in named}
    return {key: row[1] for key, row in found.items() if row and row[1] is not None}


def _agreed(named: set[tuple[int, int]]) -> dict[tuple[int, int], tuple[Label, int | None]]:
    rows = Consensus.objects.filter(
        markable__document__in={document for document, _number in named},
        markable__number__in={number for _document, number in named},
    ).values_list("document_id", "markable__number", "label", "entity")
    return {(doc, number): (parse_label(label), entity) for doc, number, label, entity in rows}


def accuracy_by_kind(recent: list[Fate]) -> dict[Kind, tuple[int, int]]:
    """For each kind of consensus label, how many answers were right and how many there were."""
    total = Counter(parse_label(fate.agreed).kind for fate in recent)
    right = Counter(parse_label(fate.agreed).kind for fate in recent if fate.is_confirmed)
    return {kind: (right[kind], total[kind]) for kind in Kind}


def untold_points(career: Career) -> dict[str, int]:
    untold = Entry.objects.filter(player=career.player_id, pk__gt=career.told_entry)
    latest = untold.order_by("-pk").values("pk")[:LATEST_LEDGER_LINES]
    answers = worths(Entry.objects.filter(pk__in=latest))
    return {
        "confirmed": sum(worth.crossed(0) > 0 for worth in answers),
        "earned": sum(worth.after - worth.before for worth in answers),
    }


def news_for(career: Career, recent: list[Fate]) -> News:
    untold = untold_points(career)
    lately_paid = Entry.objects.filter(
        reason=points.CONFIRMED,
        subject__in=[fate.judgment_id for fate in recent if fate.is_confirmed],
        pk__gt=career.told_entry,
    )
    best = list(lately_paid.order_by("-points", "-pk").values_list("subject", flat=True)[:EXAMPLES])
    told = set(career.told_differences)
    differences = [f for f in recent if not f.is_confirmed and f.judgment_id not in told]
    return News(
        untold["confirmed"],
        untold["earned"],
        [_example(fate) for fate in recent if fate.judgment_id in best],
        [_example(fate) for fate in differences[:EXAMPLES]],
        len(differences),
    )


def mark_told(player: User) -> None:
    Career.objects.filter(player=player).update(
        told_entry=player.entries.aggregate(last=Max("pk", default=0))["last"],
        told_differences=[fate.judgment_id for fate in fates(player) if not fate.is_confirmed],
    )


def _example(fate: Fate) -> Example:
    layout = current_layout(fate.document_id)
    text, (_id, start, end) = layout.document.text, layout.versions[fate.number]
    return Example(
        layout.title,
        _lead_in(text, start),
        text[start:end] or f" {BLANK} ",
        _lead_out(text, end),
        _in_words(layout, fate.own),
        _in_words(layout, fate.agreed),
    )


def _lead_in(text: str, start: int) -> str:
    """Cut at a space, where the language has them."""
    if start <= CONTEXT:
        return text[:start]
    return "…" + text[start - CONTEXT : start].split(" ", 1)[-1]


def _lead_out(text: str, end: int) -> str:
    if len(text) - end <= CONTEXT:
        return text[end:]
    return text[end : end + CONTEXT].rsplit(" ", 1)[0] + "…"


def _name(layout: Layout, number: int) -> str:
    """The words that best name a markable's entity, as people have settled it."""
    key = layout.document_id, number
    entity = _entities_reached({key}).get(key)
    rows = Consensus.objects.filter(document=layout.document_id, entity=entity or 0)
    numbers = rows.exclude(backing=Consensus.Backing.MACHINE).values_list("markable__number")
    mentions = sorted(layout.indices[n] for (n,) in numbers if n in layout.indices)
    if entity is None or not mentions:
        return phrase(layout, number)["text"]
    return layout.words_at(best_name(layout.document, mentions))


def _in_words(layout: Layout, written: str) -> str:
    label = parse_label(written)
    quoted = (_("“%(words)s”") % {"words": _name(layout, number)} for number in label.antecedents)
    others = " + ".join(quoted)
    return {
        Kind.DN: _("something new"),
        Kind.DO: _("the same as %(others)s") % {"others": others},
        Kind.PR: _("a description of %(others)s") % {"others": others or "…"},
        Kind.NR: _("nothing at all"),
    }[label.kind]
