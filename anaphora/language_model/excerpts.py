"""Cut a document into excerpts of a bounded size, each with some markables to ask about.

An excerpt is made from the text and the spans alone. No label goes into it, so the model learns
nothing from it of the gold, the players or the resolver.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from anaphora.documents import Document, Span
from anaphora.quoting import BLANK, quote
from anaphora.turns import turns_within
from anaphora.zeros import word_beside

MOST_ASKED = 25
# In tokens: the stretch in which the asked markables start, and what is shown on either side.
ASKED_REACH, BEFORE, AFTER = 250, 300, 40
MOST_EARLIER = 30
LONGEST_QUOTE = 100
# Bounds an excerpt of a text whose tokens are very long, or very far apart.
_CHARACTERS_A_TOKEN = 12
# Square brackets mark the phrases, so the text's own must not look like them.
_WITHOUT_BRACKETS = str.maketrans("[]", "()")


@dataclass(frozen=True)
class Excerpt:
    # The index of each markable that is shown, in order. The model knows `shown[0]` as 1.
    shown: Sequence[int]
    # By those numbers, the words of the markables listed from before the text, and of those asked.
    earlier: dict[int, str]
    asked: dict[int, str]
    # With its markables written as `[7: the mill]`.
    text: str


def excerpts(document: Document, asked: Iterable[int]) -> Iterator[Excerpt]:
    """Each of the `asked` markables is asked about in exactly one."""
    starts = [markable.start for markable in document.markables]
    namesakes: dict[str, list[int]] = defaultdict(list)
    passed = 0
    for batch in _batches(document, sorted(set(asked))):
        start = _moved(document, starts[batch[0]], -BEFORE)
        end = _moved(document, starts[batch[-1]], AFTER)
        # A zero may stand after the last word.
        inside = range(
            bisect_left(starts, start), bisect_left(starts, end + (end == len(document.text)))
        )
        for index in range(passed, inside.start):
            if not document.markables[index].is_zero:
                namesakes[_head(document, index)].append(index)
        passed = inside.start
        earlier = _earlier(document, namesakes, batch, inside)
        numbers = {index: number for number, index in enumerate([*earlier, *inside], 1)}
        yield Excerpt(
            shown=list(numbers),
            earlier={numbers[index]: _words(document, index) for index in earlier},
            asked={numbers[index]: _words(document, index) for index in batch},
            text=_marked(document, Span(start, end), {index: numbers[index] for index in inside}),
        )


def _batches(document: Document, asked: list[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    reach = 0
    for index in asked:
        start = document.markables[index].start
        if batch and (len(batch) == MOST_ASKED or start > reach):
            yield batch
            batch = []
        if not batch:
            reach = _moved(document, start, ASKED_REACH)
        batch.append(index)
    if batch:
        yield batch


def _moved(document: Document, offset: int, tokens: int) -> int:
    """The offset that many tokens further on, or further back."""
    at = bisect_left(document.tokens, offset, key=lambda token: token.start) + tokens
    furthest = offset + tokens * _CHARACTERS_A_TOKEN
    if tokens < 0:
        return max(furthest, document.tokens[at].start if at > 0 else 0)
    is_past_the_end = at >= len(document.tokens)
    return min(furthest, len(document.text) if is_past_the_end else document.tokens[at].start)


def _earlier(
    document: Document, namesakes: dict[str, list[int]], batch: list[int], inside: range
) -> list[int]:
    """The likeliest antecedents from before the excerpt: the latest markable with each head.

    Heads that an asked markable repeats come first, and then the commonest.
    """
    in_sight = {_head(document, index) for index in range(inside.start, batch[0])}
    repeated = {_head(document, index) for index in batch}
    heads = nlargest(
        MOST_EARLIER,
        namesakes.keys() - in_sight,
        key=lambda head: (head in repeated, len(namesakes[head]), namesakes[head][-1]),
    )
    return sorted(namesakes[head][-1] for head in heads)


def _head(document: Document, index: int) -> str:
    """Folded for comparison; the last word where the head is not known."""
    markable = document.markables[index]
    start, end = markable.head or (markable.start, markable.end)
    words = document.text[max(start, end - LONGEST_QUOTE) : end].casefold().split()
    return words[-1] if words else ""


def _words(document: Document, index: int) -> str:
    markable = document.markables[index]
    verb = (markable.head or word_beside(document, markable.start)) if markable.is_zero else None
    parts = markable.parts or [Span(markable.start, markable.end)]
    words = " … ".join(quote(document, part, verb) for part in parts).translate(_WITHOUT_BRACKETS)
    return words if len(words) <= LONGEST_QUOTE else words[:LONGEST_QUOTE] + "…"


def _marked(document: Document, span: Span, numbers: dict[int, int]) -> str:
    closing, speaker, opening = range(3)
    marks = [
        (
            max(turn.start, span.start),
            speaker,
            0,
            f"\n{turn.speaker}: ".translate(_WITHOUT_BRACKETS),
        )
        for turn in turns_within(document.turns, *span)
    ]
    for index, number in numbers.items():
        markable = document.markables[index]
        if markable.is_zero:
            marks.append((markable.start, opening, number, f"[{number}: {BLANK}] "))
        else:
            marks.append((markable.start, opening, number, f"[{number}: "))
            marks.append((min(markable.end, span.end), closing, number, "]"))
    pieces, done = [], span.start
    for offset, _, _, mark in [*sorted(marks), (span.end, closing, 0, "")]:
        pieces += [document.text[done:offset].translate(_WITHOUT_BRACKETS), mark]
        done = offset
    return "".join(pieces).strip()
