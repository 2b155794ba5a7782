"""Cut a document into parts that a player finishes at a sitting, and each part into chapters."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from anaphora.documents import Document
from anaphora.passages import sentence_breaks

PART_TOKENS, CHAPTER_TOKENS = 400, 95
# The last lines of a document are kept back as its ending.
SHORTEST_ENDING, LONGEST_ENDING = 12, 60
LONGEST_HEADING = 10
# How good a place to stop each kind of break is.
_AFTER_HEADING, _SENTENCE, _LINE, _PARAGRAPH, _HEADING = -2.0, 0.0, 0.3, 1.0, 2.0
# A cut may be this share of a piece's length from the even one, to reach a paragraph's end.
_LEEWAY = 0.45


class Part(NamedTuple):
    """Offsets count characters. Any text after its last chapter is the document's ending."""

    number: int
    start: int
    end: int
    chapter_ends: tuple[int, ...]


def cut_parts(document: Document) -> list[Part]:
    """They tile the text, cut no sentence or markable, and keep to headings and paragraphs."""
    total = len(document.tokens)
    strengths = _strengths(document)
    breaks = list(strengths)

    def offset(token: int) -> int:
        return len(document.text) if token == total else token and document.tokens[token].start

    def cut(first: int, last: int, size: int) -> list[int]:
        cuts = [first]
        while (pieces := round((last - cuts[-1]) / size)) > 1:
            ideal = cuts[-1] + (last - cuts[-1]) / pieces
            low = bisect_left(breaks, cuts[-1] + size // 3)
            high = bisect_right(breaks, last - size // 3)
            if low >= high:
                break
            near = breaks[low : max(low + 1, min(high, bisect_right(breaks, ideal + size)))]
            merits = {at: strengths[at] - abs(at - ideal) / (_LEEWAY * size) for at in near}
            cuts.append(max(merits, key=merits.__getitem__))
        return [*cuts, last]

    parts = []
    for number, (first, last) in enumerate(pairwise(cut(0, total, PART_TOKENS)), 1):
        body_end = _ending_start(strengths, first, last) if last == total else last
        ends = tuple(map(offset, cut(first, body_end, CHAPTER_TOKENS)[1:]))
        parts.append(Part(number, offset(first), offset(last), ends))
    return parts


def _ending_start(strengths: dict[int, float], first: int, last: int) -> int:
    """A text of only one chapter has no ending to keep back."""
    if last - first < 1.5 * CHAPTER_TOKENS:
        return last
    near = (
        at for at in range(last - LONGEST_ENDING, last - SHORTEST_ENDING + 1) if at in strengths
    )
    return max(near, key=lambda at: (strengths[at], at), default=last)


def _strengths(document: Document) -> dict[int, float]:
    """By the first token after it, each break between sentences, in order."""
    text, tokens = document.text, document.tokens
    turn_starts = {turn.start for turn in document.turns}
    breaks = sentence_breaks(document)
    strengths = dict.fromkeys(breaks, _SENTENCE)
    for at in filter(None, breaks):
        gap = text[tokens[at - 1].end : tokens[at].start]
        if gap.count("\n") > 1 or tokens[at].start in turn_starts:
            strengths[at] = _PARAGRAPH
        elif "\n" in gap:
            strengths[at] = _LINE
    for at, after in pairwise(breaks):
        stands_alone = (not at or strengths[at] >= _PARAGRAPH) and strengths[after] == _PARAGRAPH
        is_unfinished = text[tokens[after - 1].end - 1].isalnum()
        if stands_alone and is_unfinished and after - at <= LONGEST_HEADING and not turn_starts:
            strengths[at], strengths[after] = _HEADING, _AFTER_HEADING
    return strengths
