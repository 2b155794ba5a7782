"""The text that a player is sent: whole passages or chapters, so that no markable is cut."""

from collections.abc import Sequence

from anaphora.documents import Span, reading_order
from anaphora.turns import turns_within
from corpus.concerns import span_of
from corpus.layout import Layout
from games.kinds.answers import Json
from games.kinds.registry import KINDS
from games.models.tasks import Task

# Characters of earlier text that come with a case, and with each scroll further back.
CONTEXT = 2_000
EARLIER_TEXT = 6_000


def window_for(layout: Layout, tasks: list[Task], chapter: Span | None = None) -> Span:
    """A chapter is shown whole, and what follows it is kept back."""
    starts = [task.start for task in tasks]
    # A task may name a later markable: the subject of a predicative that is to be validated.
    for task in tasks:
        named = (layout.versions[number].start for number in task.markables_named())
        starts += (start for start in named if start > task.start)
    first = layout.passages[layout.passage_at(min(starts) - CONTEXT)]
    last = layout.passages[layout.passage_at(max(starts))]
    if chapter is None:
        return Span(first.start, last.end)
    return Span(
        min(first.start, chapter.start), chapter.end if max(starts) < chapter.end else last.end
    )


def excerpt(layout: Layout, start: int, end: int, tasks: Sequence[Task] = ()) -> Json:
    """The markables that `tasks` name are shown as they were dealt, whatever edits came since."""
    dealt = {number: span_of(layout, number) for task in tasks for number in task.markables_named()}
    for task in tasks:
        dealt |= KINDS[task.game].altered_spans(task)
    covered = {layout.indices.get(number) for number in dealt}
    others = (layout.numbers[i] for i in layout.starting_in(start, end) if i not in covered)
    spans = {number: span_of(layout, number) for number in others} | dealt
    return {
        "start": start,
        "end": end,
        "text": layout.document.text[start:end],
        "markables": [
            _markable(layout, number, spans[number])
            for number in sorted(spans, key=lambda n: (reading_order(spans[n]), n))
            if start <= spans[number].start < layout.reach(end)
        ],
        "turns": [turn._asdict() for turn in turns_within(layout.document.turns, start, end)],
    }


def _markable(layout: Layout, number: int, span: Span) -> Json:
    """It has a `text` only where the page could not cut that out for itself."""
    shown: Json = {"id": number, "start": span.start, "end": span.end}
    if (words := layout.words(*span)).split() != layout.document.text[slice(*span)].split():
        shown["text"] = words
    return shown


def excerpt_before(layout: Layout, offset: int, tasks: Sequence[Task] = ()) -> Json:
    start = layout.passages[layout.passage_at(offset - EARLIER_TEXT)].start
    return excerpt(layout, start, offset, tasks)
