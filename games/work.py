"""Picks a run of real questions for a player from the prepared queue."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from corpus.layout import cached_layout
from corpus.models import Game, Project
from corpus.prepared import Rows, prepared
from games.cast import passage_task
from games.models import Case, Lease, Question, Queue, Routing, Standing
from games.models.queue import player_list
from games.task import Run, Task

CLUES_PER_CASE = 10
# Reading is the player's real cost, so a case keeps within this many characters.
LONGEST_STRETCH = 2_500
# Documents whose questions are all leased are passed over, but only so many in one request.
MOST_DOCUMENTS_TRIED = 300
STRONG_RATING = 0.8
# A case asks one thing of a markable. It is mended before it is judged, and annotated before a
# validation gives an answer away.
_PRECEDENCE = (Game.FIX, Game.ANNOTATE, Game.VALIDATE)


class Search(NamedTuple):
    standing: Standing
    games: Collection[str]
    genre: str
    previous: Case | None
    # Their story comes first if they stay with it, and last on a detour.
    stay: bool
    is_detour: bool


class _Clue(NamedTuple):
    pk: int
    game: str
    subject: int
    label: str
    start: int
    end: int
    is_hard: bool
    brief: dict[str, Any] | None


def find_clues(search: Search) -> Run | None:
    """Call this in the transaction that leases the run: it leaves the document locked."""
    for document_id in _documents(search):
        # Where every question is leased, a look without the lock is all that it costs.
        if _any_question(document_id, *_asker(search)) and (
            run := _locked(document_id, partial(_clues, search))
        ):
            return run
    return None


def find_passage(search: Search) -> Run | None:
    """As `find_clues`. A passage whose cast is not known yet is the last resort."""
    documents = _documents(search._replace(stay=True) if _after_passage(search) else search)
    for may_be_blind in (False, True):
        for document_id in documents:
            if run := _locked(document_id, partial(_passage, search, may_be_blind)):
                return run
    return None


@prepared
def _queued(project_id: int, games: tuple[str, ...], tag: str, genre: str | None) -> Rows:
    """By the curator's priority, then those already begun, so that documents get finished."""
    queues = Queue.objects.filter(project=project_id, game__in=games).exclude(barred__contains=tag)
    if genre is not None:
        queues = queues.filter(genre=genre)
    ordered = queues.order_by("-priority", "-is_started", "document_id")
    return ordered.values_list("document_id")[:MOST_DOCUMENTS_TRIED]


def _documents(search: Search) -> list[int]:
    standing, games = search.standing, tuple(search.games)
    tag = player_list([standing.player_id])
    found = [pk for (pk,) in _queued(standing.project_id, games, tag, search.genre or None)]
    if search.is_detour:
        found.sort(key=lambda pk: pk == standing.story)
    elif search.stay and standing.story and (standing.story in found or not search.genre):
        found.insert(0, standing.story)
    return list(dict.fromkeys(found))


@prepared
def _lock_for_revision(document_id: int) -> Rows:
    routing = Routing.objects.select_for_update(of=("self",)).filter(pk=document_id)
    return routing.values_list("document__revision", "pk")


def _locked(document_id: int, pick: Callable[[int, UUID], Run | None]) -> Run | None:
    """Holding one document's lock at a time means that two dealers never wait for each other."""
    with transaction.atomic():
        rows = _lock_for_revision(document_id)
        run = pick(document_id, rows[0][0]) if rows else None
        transaction.set_rollback(run is None)
    return run


def _asker(search: Search) -> tuple[int, str, tuple[str, ...], bool]:
    """What `_open_questions` needs to know of a search."""
    player_id, policy = search.standing.player_id, search.standing.project.policy
    return (
        player_id,
        player_list([player_id]),
        tuple(search.games),
        policy == Project.Policy.ADAPTIVE,
    )


def _open_questions(
    document_id: int, player_id: int, tag: str, games: tuple[str, ...], is_adaptive: bool
) -> QuerySet[Question]:
    leases = Lease.objects.filter(question=OuterRef("pk")).values("question")
    taken = Coalesce(Subquery(leases.annotate(count=Count("pk")).values("count")), 0)
    # Until the router has seen an answer, its lease is what keeps the player off that text.
    blocking = Q(player=player_id)
    if is_adaptive:
        # Somebody's passage may settle these clues, so they wait for it.
        blocking |= Q(end__gt=F("start") + 1)
    covering = Lease.objects.filter(
        blocking, document=document_id, start__lt=OuterRef("end"), end__gt=OuterRef("start")
    )
    return (
        Question.objects.filter(document=document_id, game__in=games)
        .exclude(barred__contains=tag)
        .filter(~Exists(covering), needed__gt=taken)
    )


@prepared
def _any_question(document_id: int, *asker: Any) -> Rows:
    return _open_questions(document_id, *asker).values_list("pk")[:1]


@prepared
def _first_questions(document_id: int, *asker: Any) -> Rows:
    questions = _open_questions(document_id, *asker).order_by("start", "pk")
    return questions.values_list(*_Clue._fields)[: 8 * CLUES_PER_CASE]


def _clues(search: Search, document_id: int, revision: UUID) -> Run | None:
    rows = list(map(_Clue._make, _first_questions(document_id, *_asker(search))))
    if not rows:
        return None
    layout = cached_layout(document_id, revision)
    # Hard clues go to strong players and easy ones to the rest, as long as there is a choice.
    is_strong = (search.standing.rating or 0) >= STRONG_RATING
    anchor = next((row for row in rows if row.is_hard == is_strong), rows[0])
    nearby = [row for row in rows if 0 <= row.start - anchor.start < LONGEST_STRETCH]

    best: dict[int, _Clue] = {}
    for row in sorted(nearby, key=lambda row: _PRECEDENCE.index(row.game)):
        if row.subject in layout.indices:
            best.setdefault(row.subject, row)
    in_order = sorted(best.values(), key=lambda row: layout.indices[row.subject])
    chosen = sorted(in_order, key=lambda row: row.is_hard != is_strong)[:CLUES_PER_CASE]
    tasks = []
    for row in sorted(chosen, key=lambda row: layout.indices[row.subject]):
        task = Task(game=row.game, subject=row.subject, start=row.start, end=row.end)
        task["question"], task["label"] = row.pk, row.label
        if row.brief:
            task["brief"] = row.brief
        tasks.append(task)
    return Run(layout, tasks) if tasks else None


def _after_passage(search: Search) -> bool:
    return search.previous is not None and search.previous.tasks[0]["game"] == Game.GROUP


def _passage(search: Search, may_be_blind: bool, document_id: int, revision: UUID) -> Run | None:
    questions = _open_questions(document_id, *_asker(search)).order_by("start")
    if not may_be_blind:
        informed = Q(is_hard=False)
        previous = search.previous
        if previous and previous.document_id == document_id and _after_passage(search):
            # The player's own last answer supplies the cast.
            informed |= Q(subject=previous.tasks[0]["subject"] + 1)
        questions = questions.filter(informed)
    found = questions.values_list("pk", "subject").first()
    if found is None:
        return None
    layout = cached_layout(document_id, revision)
    task = passage_task(layout, found[1], search.standing.player_id)
    task["question"] = found[0]
    return Run(layout, [task]) if task["markables"] else None
