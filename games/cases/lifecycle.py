"""A case's life: opened with its leases, and closed when it is done or abandoned."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from anaphora.documents import Span
from corpus.layout import Layout, cached_layout
from corpus.models import Project
from database.prepared import insert, prepared, update
from games.cases.bookmarks import chapter_of, move_bookmark
from games.cases.excerpts import window_for
from games.cases.picking import Run
from games.kinds.registry import KINDS
from games.models import Case, Lease, Standing
from games.models.tasks import Task, new_case_id, split_task_id, task_id

# How long a closed case still takes a late answer.
KEPT_FOR = timedelta(days=30)


def lease_end(tasks: list[Task]) -> datetime:
    """Each answer starts the clock again."""
    return timezone.now() + KINDS[tasks[0].game].lease


def lease_for(case: Case, position: int) -> Lease:
    task = case.tasks[position]
    return Lease(
        id=task_id(case.pk, position),
        case=case,
        question_id=task.question,
        document_id=case.document_id,
        player_id=case.standing.player_id,
        start=task.start,
        end=task.end,
        is_answered=task.is_answered,
    )


def new_case(standing: Standing, run: Run, purpose: str) -> Case:
    """Unsaved, and not open."""
    chapter = run.chapter
    window = window_for(run.layout, run.tasks, chapter and Span(chapter.start, chapter.end))
    return Case(
        id=new_case_id(),
        standing=standing,
        document_id=run.layout.document_id,
        purpose=purpose,
        tasks=run.tasks,
        chapter=chapter and chapter._asdict(),
        window_start=window.start,
        window_end=window.end,
    )


def start_case(standing: Standing, run: Run, purpose: str, wishes: dict[str, object]) -> Case:
    case = new_case(standing, run, purpose)
    case.wishes, case.expires_at = wishes, lease_end(run.tasks)
    insert(case)
    insert(*(lease_for(case, position) for position in range(len(run.tasks))))
    return case


@prepared
def _open_cases(standing_id: int) -> QuerySet[Case]:
    return Case.objects.filter(standing=standing_id, expires_at__isnull=False)


def open_case(standing: Standing) -> Case | None:
    for case in _open_cases(standing.pk):
        case.standing = standing
        return case
    return None


@prepared
def _own_cases(player_id: int, case_id: UUID, lock: bool) -> QuerySet[Case]:
    cases = Case.objects.filter(pk=case_id, standing__player=player_id)
    if lock:
        # Lock the standing first, as everywhere. Locking the case too makes the database read it
        # after that lock is won.
        cases = cases.select_for_update(of=("standing", "self")).select_related("standing__project")
        cases = cases.defer(*(f"standing__project__{field}" for field in Project.BULKY))
    return cases.annotate(revision=F("document__revision"))


def find_task(player: User, key: UUID, lock: bool = False) -> tuple[Case, int]:
    """The case, which comes with its document's `revision`, and the task's position in it."""
    case_id, position = split_task_id(key)
    for case in _own_cases(player.pk, case_id, lock):
        if position < len(case.tasks):
            return case, position
    raise Http404


def layout_for(case: Case) -> Layout:
    """For a case from `find_task`."""
    return cached_layout(case.document_id, vars(case)["revision"])


def close_case(case: Case) -> None:
    """Gives back what was not answered. The caller holds the standing's lock."""
    if unanswered := case.unanswered:
        for task in unanswered:
            task.is_late = True
        case.leases.filter(is_answered=False).delete()
    if case.expires_at:
        move_bookmark(case)
    case.expires_at = None
    case.due_at = None if case.is_practice else timezone.now()
    update(case, "tasks", "expires_at", "due_at")


def set_aside(case: Case) -> None:
    """Close an unfinished case, so that leaving it neither avoids a check nor brings one sooner."""
    close_case(case)
    standing, chapter = case.standing, chapter_of(case)
    # A story counts as one case towards a check, and did so when it was begun.
    if chapter and not (chapter.opens_story and all(task.is_late for task in case.tasks)):
        return
    if case.purpose == Case.Purpose.CHECK:
        standing.cases_until_check = 0
    elif case.purpose == Case.Purpose.WORK and all(t.is_late for t in case.tasks):
        standing.cases_until_check += 1
    update(standing, "cases_until_check")


def expire_cases() -> None:
    now = timezone.now()
    abandoned = Case.objects.filter(expires_at__lt=now)
    for case_id, standing_id in abandoned.values_list("pk", "standing_id"):
        with transaction.atomic():
            Standing.objects.select_for_update().filter(pk=standing_id).first()
            if case := abandoned.filter(pk=case_id).first():
                set_aside(case)
    old = Case.objects.filter(created_at__lt=now - KEPT_FOR, expires_at=None, due_at=None)
    Case.objects.filter(pk__in=list(old.values_list("pk", flat=True)[:500])).delete()
