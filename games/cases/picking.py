"""Picks a run of real questions for a player from the prepared queue."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from corpus.layout import Layout, cached_layout
from corpus.models import Project
from database.prepared import Rows, prepared
from games.kinds.asking import QueuedQuestion
from games.kinds.registry import KINDS, PASSAGE_GAMES
from games.models import Case, Disclosure, Lease, Question, Queue, Routing, Standing
from games.models.queue import player_list
from games.models.tasks import Task

CLUES_PER_CASE = 10
# A case is chosen among so many open questions. A few more are read, since some may be blocked.
QUESTIONS_WEIGHED, QUESTIONS_READ = 80, 100
# Reading is the player's real cost, so a case keeps within this many characters.
LONGEST_STRETCH = 2_500
# Documents whose questions are all leased are passed over, but only so many in one request.
MOST_DOCUMENTS_TRIED = 300
STRONG_RATING = 0.8


class Chapter(NamedTuple):
    """Where a case stands in the story that its player follows."""

    # As in the story's bookmark, which is made when the first chapter closes.
    story_start: int
    story_end: int
    is_sample: bool
    opens_story: bool
    number: int
    start: int
    end: int
    is_last: bool


class Run(NamedTuple):
    """The tasks of a case that has not been opened yet, with their document's layout."""

    layout: Layout
    tasks: list[Task]
    chapter: Chapter | None = None


class Search(NamedTuple):
    standing: Standing
    games: Collection[str]
    genre: str
    previous: Case | None
    # Their story comes first if they stay with it, and last on a detour.
    stay: bool
    is_detour: bool
    # Questions that are worth less are passed over.
    least_value: float = 0.0


# Takes a document's id and revision.
Picker = Callable[[int, UUID], Run | None]


def find_clues(search: Search) -> Run | None:
    """Call this in the transaction that leases the run: it leaves the document locked."""
    pick = _most_valuable_clues if goes_by_value(search) else _clues
    for document_id in queued_documents(search):
        if run := pick_in(search, document_id, partial(pick, search)):
            return run
    return None


def goes_by_value(search: Search) -> bool:
    project = search.standing.project
    return project.policy == Project.Policy.DOUBTS or project.budget is not None


def pick_in(search: Search, document_id: int, pick: Picker, after: int = -1) -> Run | None:
    """What `pick` makes of a document that has questions past `after`, which it leaves locked."""
    # Look without the lock first, so that a fully leased document is cheap to pass over.
    return (
        _locked(document_id, pick) if _any_unfilled(document_id, after, *_asker(search)) else None
    )


def find_passage(search: Search) -> Run | None:
    """As `find_clues`. A passage whose cast is not known yet is the last resort."""
    documents = queued_documents(search._replace(stay=True) if _after_passage(search) else search)
    for may_be_blind in (False, True):
        for document_id in documents:
            if run := _locked(document_id, partial(_passage, search, may_be_blind)):
                return run
    return None


@prepared
def _queued(
    project_id: int,
    games: tuple[str, ...],
    tag: str,
    least: float,
    by_value: bool,
    genre: str | None,
) -> Rows:
    """By the curator's priority. Then by value, or those already begun, to get them finished."""
    queues = Queue.objects.filter(project=project_id, game__in=games, value__gte=least)
    queues = queues.exclude(barred__contains=tag)
    if genre is not None:
        queues = queues.filter(genre=genre)
    ordered = queues.order_by("-priority", "-value" if by_value else "-is_started", "document_id")
    return ordered.values_list("document_id", "genre")[:MOST_DOCUMENTS_TRIED]


def queued_documents(search: Search) -> list[int]:
    standing, games = search.standing, tuple(search.games)
    tag = player_list([standing.player_id])
    queued = partial(
        _queued, standing.project_id, games, tag, search.least_value, goes_by_value(search)
    )
    found = [pk for (pk, _) in queued(search.genre or None)]
    if search.is_detour and found:
        # A check ignores the genre that the player wished for, so a detour must ignore it too.
        anywhere = queued(None) if search.genre else ()
        found = [pk for pk, genre in anywhere if genre != search.genre] + found
        found.sort(key=lambda pk: pk == standing.story)
    elif search.stay and standing.story and (standing.story in found or not search.genre):
        found.insert(0, standing.story)
    return list(dict.fromkeys(found))


@prepared
def _lock_for_revision(document_id: int) -> Rows:
    routing = Routing.objects.select_for_update(of=("self",)).filter(pk=document_id)
    return routing.values_list("document__revision", "pk")


def _locked(document_id: int, pick: Picker) -> Run | None:
    """Holding one document's lock at a time means that two dealers never wait for each other."""
    with transaction.atomic():
        rows = _lock_for_revision(document_id)
        run = pick(document_id, rows[0][0]) if rows else None
        transaction.set_rollback(run is None)
    return run


def _asker(search: Search) -> tuple[str, tuple[str, ...], float]:
    return player_list([search.standing.player_id]), tuple(search.games), search.least_value


def _unfilled(
    document_id: int, tag: str, games: tuple[str, ...], least: float
) -> QuerySet[Question]:
    leases = Lease.objects.filter(question=OuterRef("pk")).values("question")
    taken = Coalesce(Subquery(leases.annotate(count=Count("pk")).values("count")), 0)
    questions = Question.objects.filter(document=document_id, game__in=games, value__gte=least)
    return questions.exclude(barred__contains=tag).filter(needed__gt=taken)


@prepared
def _any_unfilled(document_id: int, after: int, *asker: Any) -> Rows:
    return _unfilled(document_id, *asker).filter(start__gt=after).values_list("pk")[:1]


@prepared
def _next_unfilled(document_id: int, after: int, *asker: Any) -> Rows:
    questions = _unfilled(document_id, *asker).filter(start__gt=after).order_by("start", "pk")
    return questions.values_list(*QueuedQuestion._fields)[:QUESTIONS_READ]


@prepared
def _blocked_spans(document_id: int, player_id: int, standing_id: int, is_adaptive: bool) -> Rows:
    # Until the router has seen an answer, its lease is what keeps the player off that text.
    blocking = Q(player=player_id)
    if is_adaptive:
        # Somebody's passage may settle these clues, so they wait for it.
        blocking |= Q(end__gt=F("start") + 1)
    leased = Lease.objects.filter(blocking, document=document_id).values_list("start", "end")
    # Nor are they asked about a markable whose label they have been shown, alone or in a passage.
    shown = Disclosure.objects.filter(standing=standing_id, document=document_id)
    return leased.union(shown.values_list("start", F("start") + 1), all=True)


def open_questions(search: Search, document_id: int, after: int = -1) -> Iterator[QueuedQuestion]:
    """Those that the player may take, in reading order.

    Spans are compared here: the database would read the leases again for every question.
    """
    standing = search.standing
    is_adaptive = standing.project.policy != Project.Policy.FIXED
    blocked = _blocked_spans(document_id, standing.player_id, standing.pk, is_adaptive)
    while rows := list(
        map(QueuedQuestion._make, _next_unfilled(document_id, after, *_asker(search)))
    ):
        yield from (q for q in rows if not any(q.start < b and a < q.end for a, b in blocked))
        if len(rows) < QUESTIONS_READ:
            return
        after = rows[-1].start


def _clues(search: Search, document_id: int, revision: UUID) -> Run | None:
    rows = list(islice(open_questions(search, document_id), QUESTIONS_WEIGHED))
    if not rows:
        return None
    layout = cached_layout(document_id, revision)
    # Hard clues go to strong players and easy ones to the rest, as long as there is a choice.
    is_strong = (search.standing.rating or 0) >= STRONG_RATING
    anchor = next((row for row in rows if row.is_hard == is_strong), rows[0])
    nearby = [row for row in rows if 0 <= row.start - anchor.start < LONGEST_STRETCH]

    in_order = [row for _, row in sorted(one_for_each_markable(layout, nearby).items())]
    chosen = sorted(in_order, key=lambda row: row.is_hard != is_strong)[:CLUES_PER_CASE]
    chosen.sort(key=lambda row: layout.indices[row.subject])
    return run_of(search, layout, chosen)


@prepared
def _most_valuable_start(document_id: int, *asker: Any) -> Rows:
    questions = _unfilled(document_id, *asker).order_by("-value", "start")
    return questions.values_list("start")[:1]


def _most_valuable_clues(search: Search, document_id: int, revision: UUID) -> Run | None:
    """The best clues of the richest stretch near the document's most valuable question."""
    layout = cached_layout(document_id, revision)
    # The best may be closed to this player, so the start of the text is the last resort.
    for (start,) in [*_most_valuable_start(document_id, *_asker(search)), (0,)]:
        found = open_questions(search, document_id, start - LONGEST_STRETCH // 2)
        rows = list(one_for_each_markable(layout, islice(found, QUESTIONS_WEIGHED)).values())
        if rows:
            cases = (_best_from(first.start, rows) for first in rows)
            chosen = max(cases, key=lambda case: sum(row.value for row in case))
            chosen.sort(key=lambda row: layout.indices[row.subject])
            return run_of(search, layout, chosen)
    return None


def _best_from(start: int, rows: list[QueuedQuestion]) -> list[QueuedQuestion]:
    nearby = (row for row in rows if 0 <= row.start - start < LONGEST_STRETCH)
    return sorted(nearby, key=lambda row: -row.value)[:CLUES_PER_CASE]


def one_for_each_markable(
    layout: Layout, questions: Iterable[QueuedQuestion]
) -> dict[int, QueuedQuestion]:
    """By index, since a case asks only one thing of a markable."""
    best: dict[int, QueuedQuestion] = {}
    for question in sorted(questions, key=lambda question: KINDS[question.game].precedence):
        if question.subject in layout.indices:
            best.setdefault(layout.indices[question.subject], question)
    return best


def run_of(search: Search, layout: Layout, questions: list[QueuedQuestion]) -> Run | None:
    tasks = []
    for question in questions:
        if task := KINDS[question.game].task_for(layout, question, search.standing.player_id):
            # As in the question, though an edit may have replaced its markable since.
            task.subject, task.start, task.end = question.subject, question.start, question.end
            task.question = question.pk
            tasks.append(task)
    return Run(layout, tasks) if tasks else None


def _after_passage(search: Search) -> bool:
    return search.previous is not None and search.previous.tasks[0].game in PASSAGE_GAMES


def _passage(search: Search, may_be_blind: bool, document_id: int, revision: UUID) -> Run | None:
    # The player's own last answer supplies the cast for the passage after it.
    previous = search.previous if _after_passage(search) else None
    follows = previous and previous.document_id == document_id and previous.tasks[0].subject + 1
    informed = (
        question
        for question in open_questions(search, document_id)
        if may_be_blind or not question.is_hard or (follows and question.subject == follows)
    )
    if (found := next(informed, None)) is None:
        return None
    return run_of(search, cached_layout(document_id, revision), [found])
