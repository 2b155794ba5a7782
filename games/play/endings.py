"""What a player is given of a story that they have solved, whether or not it is gold."""

from django.db import transaction

from corpus.layout import Layout, current_layout
from games.cases.excerpts import excerpt
from games.cases.lifecycle import open_case, set_aside
from games.kinds.answers import Json
from games.models import Bookmark
from games.play.dealing import lock_standing
from games.play.findings import board_of
from games.play.state import direction_of

# An ending that is the rest of a long document comes about this many characters at a time.
PAGE = 6_000


def tell_ending(bookmark: Bookmark, after: int | None = None) -> Json:
    """The story with its finished board or, with `after`, the next page of its text."""
    layout = current_layout(bookmark.document_id)
    length = len(layout.document.text)
    last = length if bookmark.reads_on else bookmark.end
    start = bookmark.start if after is None else min(after, last)
    end = min(last, layout.part_at(max(start, bookmark.end) + PAGE).end)
    board = board_of(bookmark.standing, layout, bookmark.start, bookmark.end)
    return {
        "title": layout.title,
        "language": layout.document.language,
        "direction": direction_of(layout.document.text),
        "part": layout.part_at(bookmark.end - 1).number,
        "parts": len(layout.parts),
        "excerpt": excerpt(layout, start, end),
        "ending_start": _ending_start(layout, bookmark, board),
        "has_more": end < last,
        "is_the_end": last == length,
        **board,
    }


@transaction.atomic
def leave_document(bookmark: Bookmark) -> None:
    """The player wants another story, and not this one's next part, which may have been dealt."""
    standing = lock_standing(bookmark.standing.project, bookmark.standing.player)
    if (case := open_case(standing)) and case.document_id == bookmark.document_id:
        set_aside(case)
    standing.story = None
    standing.save(update_fields=["story"])


def _ending_start(layout: Layout, bookmark: Bookmark, board: Json) -> int:
    """The sentence of the last clue, since answering it took the rest of its chapter away."""
    clues = (finding["markable"]["start"] for finding in board["findings"])
    last_clue = max(clues, default=bookmark.start)
    tokens, sentences = layout.document.tokens, layout.document.sentence_starts
    starts = (tokens[at].start for at in sentences if tokens[at].start <= last_clue)
    return max(bookmark.start, max(starts, default=0))
