"""What the play API tells a player. Nothing here may differ between a check and real work."""

import unicodedata

from corpus.layout import Layout, current_layout
from games.cases.bookmarks import chapter_of
from games.cases.excerpts import excerpt
from games.kinds.answers import Json
from games.kinds.registry import KINDS, PASSAGE_GAMES
from games.models import Case, Standing
from games.models.tasks import task_id
from games.play.dealing import Idle
from games.play.findings import board_of
from games.trust import training


def play_state(standing: Standing, case: Case | Idle, shown: Layout | None = None) -> Json:
    """`shown` is the layout of a case whose text the player has already."""
    progress = training.progress(standing) | {"is_screened": standing.screened_at is not None}
    always = {"standing": progress, "ending": standing.ending and str(standing.ending)}
    if isinstance(case, Idle):
        return {"task": None, "upcoming": [], "case": None, "idle": case} | always

    layout = shown or current_layout(case.document_id)
    waiting = [(n, task) for n, task in enumerate(case.tasks) if not task.is_answered]
    waiting.sort(key=lambda pair: pair[1].redoes is None)
    current, *upcoming = (
        {
            "id": str(task_id(case.pk, position)),
            "game": task.game,
            **KINDS[task.game].present(task, layout),
        }
        for position, task in waiting
    )
    text = None if shown else excerpt(layout, case.window_start, case.window_end, case.unanswered)
    total = sum(task.redoes is None for task in case.tasks)
    return {
        "task": current,
        "upcoming": upcoming,
        "case": {
            "id": str(case.pk),
            "title": layout.title,
            "language": layout.document.language,
            "direction": direction_of(layout.document.text),
            "is_training": case.gives_feedback,
            "is_daily": case.is_daily,
            "done": total - len(waiting),
            "total": total,
            "excerpt": text,
            "chapter": _chapter(case, layout),
            "board": None if shown else _board(standing, case, layout),
        },
        "idle": None,
    } | always


def _chapter(case: Case, layout: Layout) -> Json | None:
    if (chapter := chapter_of(case)) is None:
        return None
    return {
        "number": chapter.number,
        "is_last": chapter.is_last,
        "start": chapter.start,
        "end": chapter.end,
        "story": {"start": chapter.story_start, "end": chapter.story_end},
        "part": layout.part_at(chapter.story_end - 1).number,
        "parts": len(layout.parts),
    }


def _board(standing: Standing, case: Case, layout: Layout) -> Json | None:
    if not case.wishes.get("follow") or case.is_practice or case.tasks[0].game in PASSAGE_GAMES:
        return None
    chapter = chapter_of(case)
    start = chapter.story_start if chapter else layout.part_at(case.tasks[0].start).start
    asked = [task.subject for task in case.unanswered]
    return board_of(standing, layout, start, case.window_end, without=asked)


def direction_of(text: str) -> str:
    """By most of the opening letters, since a right-to-left text may begin with a Latin word."""
    classes = list(map(unicodedata.bidirectional, text[:200]))
    return "rtl" if classes.count("R") + classes.count("AL") > classes.count("L") else "ltr"
