"""Sets a player's real work beside everybody else's, the machine's and the curator's."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from anaphora.evidence import Act
from anaphora.labels import Entities, Kind, Label
from anaphora.trust.sheets import Answer, Sheet, links_by_wording
from corpus.evidence import known_labels, read_distribution
from corpus.layout import Layout, cached_layout
from corpus.models import (
    Consensus,
    Document,
    Exclusion,
    Markable,
    Prediction,
    Project,
    Submission,
    TakeBack,
)
from corpus.predictions import Stored
from corpus.trust import is_set_aside, is_trusted
from database.prepared import Rows, prepared

_OWN_ACTS = [act for act in Act if act.proposes]


class Given(NamedTuple):
    submission_id: int
    markable_id: int


class _Setting(NamedTuple):
    layout: Layout
    entities: Entities
    rulings: dict[int, Label]
    prediction: Stored
    seem_linked: list[bool | None]


class Comparer:
    """Reads each document once, so take a new one for each batch of players."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._setting = cache(_load_setting)

    def latest(self, player_id: int, count: int, before: int | None = None) -> list[Given]:
        """The labels that the player gave, the latest first."""
        return list(map(Given._make, _latest(count)(self._project.pk, player_id, before)))

    def sheets(self, markable_ids: Collection[int]) -> dict[int, Sheet]:
        rows = _answers.for_ids(markable_ids, self._project.pk)
        by_markable = defaultdict(list)
        for _, document_id, markable_id, *answer in sorted(rows):
            by_markable[document_id, markable_id].append(answer)
        sheets = {}
        for (document_id, markable_id), answers in by_markable.items():
            setting = self._setting(document_id)
            if setting and (index := setting.layout.judged_as.get(markable_id)) is not None:
                sheets[markable_id] = sheet = _blank_sheet(setting, index)
                for stored, player, *standing in answers:
                    if label := setting.layout.read(stored, index):
                        sheet.answers[player] = Answer(_sense(setting, label), *standing)
        return sheets


def _real_work() -> QuerySet[Submission]:
    """Written as exclusions, or on a young site PostgreSQL expects one row and reads them all."""
    others = [purpose for purpose in Submission.Purpose if purpose != Submission.Purpose.WORK]
    taken_back = TakeBack.objects.filter(submission=OuterRef("pk"))
    return Submission.objects.exclude(purpose__in=others).exclude(Exists(taken_back))


@cache
def _latest(count: int) -> Callable[..., list[Any]]:
    @prepared
    def rows(project_id: int, player_id: int, before: int | None) -> Rows:
        work = _real_work().filter(player=player_id, project=project_id)
        if before is not None:
            work = work.filter(pk__lt=before)
        own = work.filter(judgments__act__in=_OWN_ACTS).order_by("-pk")
        return own.values_list("pk", "judgments__markable")[:count]

    return rows


@prepared
def _answers(markable_ids: tuple[int, ...], project_id: int) -> Rows:
    excluded = Exclusion.objects.filter(project=project_id, undone_at=None).values("player")
    markables = Markable.objects.filter(pk__in=markable_ids).values("pk")
    return (
        _real_work()
        .filter(judgments__markable__in=markables, judgments__act__in=_OWN_ACTS)
        .exclude(player__in=excluded)
        .annotate(is_trusted=is_trusted(), is_set_aside=is_set_aside())
        .values_list(
            *("pk", "document", "judgments__markable", "judgments__label", "player"),
            *("is_trusted", "is_set_aside"),
        )
    )


@prepared
def _ready_documents(document_id: int) -> Rows:
    documents = Document.objects.filter(pk=document_id, is_ready=True)
    heard = Subquery(Prediction.heard(OuterRef("pk")).values("distributions"))
    return documents.values_list("revision", heard)


@prepared
def _agreed_labels(document_id: int) -> Rows:
    return Consensus.objects.filter(document=document_id).values_list("markable", "label")


def _load_setting(document_id: int) -> _Setting | None:
    if not (found := _ready_documents(document_id)):
        return None
    ((revision, prediction),) = found
    layout = cached_layout(document_id, revision)
    labels: list[Label | None] = [None] * len(layout.numbers)
    for markable_id, stored in _agreed_labels(document_id):
        if (index := layout.judged_as.get(markable_id)) is not None:
            labels[index] = layout.read(stored, index)
    known = known_labels(layout)
    return _Setting(
        layout,
        Entities([known.get(index, label) for index, label in enumerate(labels)]),
        known,
        prediction or {},
        _seem_linked(document_id, revision),
    )


@lru_cache(maxsize=128)
def _seem_linked(document_id: int, revision: UUID) -> list[bool | None]:
    return links_by_wording(cached_layout(document_id, revision).document)


def _blank_sheet(setting: _Setting, index: int) -> Sheet:
    sheet = Sheet(seems_linked=setting.seem_linked[index])
    if ruling := setting.rulings.get(index):
        sheet.ruling = _sense(setting, ruling)
    stored = setting.prediction.get(str(setting.layout.numbers[index]), {})
    if guesses := read_distribution(setting.layout, stored, index):
        guess = max(guesses, key=guesses.__getitem__)
        sheet.machine, sheet.machine_doubt = _sense(setting, guess), 1 - guesses[guess]
    return sheet


def _sense(setting: _Setting, label: Label) -> Label:
    """Readers differ harmlessly on what a predicative describes."""
    return Label(Kind.PR) if label.kind is Kind.PR else setting.entities.sense(label)
