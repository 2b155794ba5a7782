"""Cut a document into passages that one player can group at a sitting."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from anaphora.documents import Document, Span

PASSAGE_TOKENS = 175
# How many sentences either way are looked through for the start of a turn.
_TURN_REACH = 10


def cut_passages(document: Document, size: int = PASSAGE_TOKENS) -> list[Span]:
    """Runs of whole sentences, of about `size` tokens each, that tile the text.

    No markable is cut, and no passage is under a third of `size` unless the whole text is. A
    passage begins with a speaker's turn if one begins near enough.
    """
    if not document.tokens:
        return []
    total = len(document.tokens)
    shortest = max(1, size // 3)
    breaks = sentence_breaks(document)
    turn_starts = {turn.start for turn in document.turns}
    offsets = [0]
    done = 0
    while (passages_left := round((total - done) / size)) > 1:
        # Sharing the rest evenly, and not taking `size` each time, leaves no stub at the end.
        ideal = done + (total - done) / passages_left
        low = bisect_left(breaks, done + shortest)
        high = bisect_right(breaks, total - shortest)
        if low >= high:
            break
        after = bisect_left(breaks, ideal, low, high - 1)
        before = max(low, after - 1)
        done = breaks[before if ideal - breaks[before] <= abs(breaks[after] - ideal) else after]
        near = breaks[max(low, after - _TURN_REACH) : min(high, after + _TURN_REACH)]
        turns = [first for first in near if document.tokens[first].start in turn_starts]
        if turns := [first for first in turns if abs(first - ideal) <= size / 6]:
            done = min(turns, key=lambda first: abs(first - ideal))
        offsets.append(document.tokens[done].start)
    return list(map(Span, offsets, [*offsets[1:], len(document.text)]))


def sentence_breaks(document: Document) -> list[int]:
    """The first tokens of the sentences that no markable reaches into from before."""
    markables = iter(document.markables)
    upcoming = next(markables, None)
    reach = 0
    breaks = []
    for first in document.sentence_starts:
        offset = document.tokens[first].start
        while upcoming is not None and upcoming.start < offset:
            reach = max(reach, upcoming.end)
            upcoming = next(markables, None)
        if reach <= offset:
            breaks.append(first)
    return breaks
