"""Keeps a player's bookmark in step with the chapters that they answer."""

from games.cases.picking import Chapter
from games.models import Bookmark, Case


def chapter_of(case: Case) -> Chapter | None:
    return Chapter(**case.chapter) if case.chapter else None


def _bookmark_key(case: Case, chapter: Chapter) -> dict[str, int]:
    return {
        "standing_id": case.standing_id,
        "document_id": case.document_id,
        "end": chapter.story_end,
    }


def move_bookmark(case: Case) -> None:
    """For a case that is closing. An unfinished chapter is taken up at its first open clue."""
    chapter = chapter_of(case)
    # Late answers begin no story, or a player could begin one without its counting towards a check.
    if chapter is None or all(task.is_late for task in case.tasks):
        return
    left = [task.start for task in case.unanswered]
    bookmark, _is_new = Bookmark.objects.get_or_create(
        {"start": chapter.story_start, "reached": chapter.start, "is_sample": chapter.is_sample},
        **_bookmark_key(case, chapter),
    )
    bookmark.reached = max(bookmark.reached, min(left, default=chapter.end))
    bookmark.chapters_done = max(bookmark.chapters_done, chapter.number - bool(left))
    bookmark.save(update_fields=["reached", "chapters_done"])


def unsolve(case: Case) -> None:
    """For a case that is opened again, since its last answer was taken back."""
    if chapter := chapter_of(case):
        Bookmark.objects.filter(**_bookmark_key(case, chapter)).update(solved_at=None)
        case.standing.ending = None
        case.standing.save(update_fields=["ending"])
