from collections.abc import Iterable

from msgspec import Struct

from anaphora.documents import Span
from corpus.concerns import span_of
from corpus.edits import Correction
from corpus.layout import Layout
from corpus.models import Fix, Game
from games.kinds.answers import Json
from games.models.tasks import Task

MOST_SUGGESTIONS = 3


class Brief(Struct, omit_defaults=True):
    """Why the markable is in question, and what others have proposed."""

    reason: str
    # Each has a `fix` and, unless that is a removal, a `start` and an `end`.
    suggestions: list[Json]
    # A hidden check may show its markable with a wrong edge.
    shown: Span | None = None
    # The mention that a machine judge has found nearby, if the question is whether to add that.
    found: Span | None = None


class FixTask(Task, tag=Game.FIX.value, kw_only=True):
    brief: Brief

    def shown_span(self, layout: Layout) -> Span:
        return self.brief.shown or span_of(layout, self.subject)


def brief_of(reason: str, proposed: Iterable[Correction], shown: Span | None = None) -> Brief:
    """Suggestions come in no order of popularity."""
    changes = [correction for correction in proposed if correction.fix is not Fix.KEEP]
    suggestions = [
        {"fix": fix.value, **(span._asdict() if span else {})}
        for fix, span in sorted(changes[:MOST_SUGGESTIONS])
    ]
    return Brief(reason, suggestions, shown)
